//! The board to solve, and the few facts about it that many methods need.

use std::borrow::Cow;

use super::{matching, order};
use crate::loopover::model::{Board, Matched, Path};
use crate::loopover::search::{Meter, Step};

/// The extra work that annealing and finishing get on an orderly board, so that even the lowest
/// efforts undo a few drags.
const ORDERLY_BONUS_WORK: u64 = 500_000;

pub(crate) struct Task<'a> {
    pub(crate) board: &'a Board,
    /// The board itself if its tiles are distinct, and else one way of telling equal tiles apart.
    pub(crate) matched: Cow<'a, Matched>,
    /// How many tiles of `matched` are not at home, blanks included.
    pub(crate) misplaced: usize,
    /// Whether the board is nearer to solved, or more regular, than a random one.
    pub(crate) is_orderly: bool,
    pub(crate) has_known_moves: bool,
}

impl<'a> Task<'a> {
    pub(crate) fn new(
        board: &'a Board,
        has_known_moves: bool,
        meter: &mut Meter<'_>,
    ) -> Step<Self> {
        let matched = matching::along(board, &Path::default(), meter)?;
        let misplaced = matched.misplaced_count();
        let is_orderly = order::is_orderly(board, &matched)?;
        Ok(Self { board, matched, misplaced, is_orderly, has_known_moves })
    }

    pub(crate) fn tiles(&self) -> usize {
        self.board.shape.tiles()
    }

    /// `work`, plus `ORDERLY_BONUS_WORK` if the board is orderly and `work` is not 0.
    pub(crate) fn with_bonus(&self, work: u64) -> u64 {
        work + ORDERLY_BONUS_WORK * u64::from(self.is_orderly && work > 0)
    }
}
