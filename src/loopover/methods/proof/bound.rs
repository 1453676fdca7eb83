//! What the search needs of a lower bound.

use crate::loopover::model::Axis;

/// A bound on the row shifts and one on the column shifts that a board still needs.
///
/// Each is a function of a *key*, which a shift along that axis changes by what its line alone adds.
/// A line is given as its tiles, in order.
pub(super) trait Bound {
    type Tile: Copy;

    /// The work of branching out from a board, for each of its tiles, in about nanoseconds.
    const WORK_PER_TILE: u64;

    /// The keys after the line moves backward, and forward.
    fn keys_after(
        &mut self,
        axis: Axis,
        key: i64,
        line: impl Iterator<Item = Self::Tile> + Clone,
    ) -> [i64; 2];

    fn shifts(&self, axis: Axis, key: i64) -> usize;

    /// Hears of a shift that is about to be played.
    fn play(&mut self, axis: Axis, is_forward: bool, line: impl Iterator<Item = Self::Tile>);

    /// Whether a board that needs no shifts by either bound is solved.
    fn is_solved(&self, tiles: &[Self::Tile]) -> bool;
}

/// A board, and where a bound stands on it.
pub(super) struct Start<B: Bound> {
    pub(super) bound: B,
    pub(super) tiles: Vec<B::Tile>,
    pub(super) keys: [i64; 2],
}
