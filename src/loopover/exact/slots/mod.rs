//! The slot bound: the steps that tiles must make, and some that they must waste.
//!
//! This is the argument for row moves on rows of `n` cells. The same, transposed, bounds the column
//! moves, and the two add up. A row move makes `n` *steps*, one for each of its tiles. In drags, a
//! step goes any distance. A tile's *waste* is the steps that it makes beyond the fewest that would
//! reach its home column. So `n` times the row moves is the fewest steps, plus all the waste.
//!
//! A column is a ring of *slots*, which a column move turns with their tiles in them. If a column
//! turns by `v` in all, each slot starts with a known tile, its *leaver*, and must end with
//! another, its *arriver*. Take any solution, and charge its tiles:
//!
//! - In shifts, a tile pays `c` steps for each time that it turns round. It pays `c` if its first
//!   step goes the long way, and `c` if its last does, but only if the long way wastes `2c` or
//!   more. Such a tile has a *direction*. With `c` at most 1, it pays no more than it wastes. Each
//!   stretch against the way that it ends up going wastes 2 and has two ends, and the long way pays
//!   for itself.
//! - In drags, a tile that makes `k` steps, and more than one, pays `c` for each of the `k + 1`
//!   slots that it is in. With `c` at most a third, that is no more than the `k - 1` that it
//!   wastes. Its direction is how far it has to go.
//! - A tile that starts in its home column has no direction. If it leaves its slot, it pays
//!   `2 - c`, and `c` for each turn, or each slot between its first and its last. It must go out
//!   and come back, and all of that is waste, so it can afford this too.
//! - A *loose* tile, which has no one home, pays only for those turns and slots. All its steps
//!   count as waste.
//!
//! A row move takes a slot's tile out by the very step that brings the next one in. So if a slot's
//! leaver and arriver have different directions, they *clash*: one of them does not go its own way
//! there, or a tile in between changes its way there. Either way, some tile has paid `c` in that
//! slot. And a tile in its home column leaves its slot unless `v` takes that slot home.
//!
//! So a column's waste is at least `c` for each clash, and `2 - c` for each such tile. Nothing is
//! known of `v`, so the bound takes the least over all its values. A column move only renames `v`,
//! and leaves the bound on row moves as it was. An axis's *sum* is the fewest steps plus that least
//! waste. All sums are in units of `c`.
//!
//! The bound is admissible, but not consistent: on lines of six, one shift can change it by more
//! than a move. So a board may be ruled out by its own bound, but never by a neighbour's plus or
//! minus one.

mod block;
mod costs;
mod depth_first;
mod field;
mod homes;
mod play;
mod score;
mod stage;
mod tables;
#[cfg(test)]
mod tests;

pub(super) use homes::Homes;
pub(super) use tables::{MAX_LINES, Slots};
