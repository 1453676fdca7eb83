//! What the solver gives back.

use super::model::Move;
use super::text::{Notation, format_moves};
use crate::error::Result;
use crate::memory::{Fallible, reserved};

/// Moves that turn a board into its target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Within a run of row moves, or of column moves, each line moves one way, the short way. Each
    /// move is a single shift, unless drags are counted. No move leaves the board looking as it
    /// did.
    pub moves: Vec<Move>,
    /// No solution is shorter than this. If it equals the number of moves, they are the fewest.
    pub lower_bound: usize,
    /// Whether the time limit, the callback or a lack of memory ended the search.
    pub stopped: bool,
}

impl Solution {
    /// The moves, as [`format_moves`] writes them.
    pub fn text(&self, notation: Notation) -> Result<String> {
        format_moves(&self.moves, notation)
    }
}

/// A solution in the layout of some interface. Room for it is set aside before the search, so that
/// an answer is never lost for a lack of memory.
pub(crate) trait Answer: Sized {
    fn with_room(moves: usize, are_drags: bool) -> Fallible<Self>;

    /// Writes the solution into the room that `with_room` set aside, without allocating.
    fn fill(self, moves: impl Iterator<Item = Move>, lower_bound: usize, stopped: bool) -> Self;
}

impl Answer for Solution {
    fn with_room(moves: usize, _: bool) -> Fallible<Self> {
        Ok(Self { moves: reserved(moves)?, lower_bound: 0, stopped: false })
    }

    fn fill(
        mut self,
        moves: impl Iterator<Item = Move>,
        lower_bound: usize,
        stopped: bool,
    ) -> Self {
        moves.for_each(|each| self.moves.push(each));
        Self { lower_bound, stopped, ..self }
    }
}
