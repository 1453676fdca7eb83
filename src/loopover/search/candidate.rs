//! The one form in which solutions are compared and kept.

use super::halt::{Meter, Step};
use super::idle::without_idle_moves;
use crate::loopover::model::{Board, Length, Path};

/// A solution with no idle move: none that leaves the board looking as it did.
pub(super) struct Candidate {
    pub(super) path: Path,
    pub(super) length: Length,
}

impl Candidate {
    pub(super) fn new(board: &Board, path: Path, meter: &mut Meter<'_>) -> Step<Self> {
        let path = match board.picture() {
            Some(picture) => without_idle_moves(picture, path, meter)?,
            None => path,
        };
        debug_assert!(board.is_solved_by(&path) != Ok(false), "a solution is wrong");
        Ok(Self { length: board.measure.of(&path), path })
    }
}
