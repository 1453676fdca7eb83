//! What a method is asked, and the few facts about it that many of them need.

use std::borrow::Cow;

use super::{matching, order};
use crate::loopover::model::{Board, Matched, Path};
use crate::loopover::search::{Meter, Step};

/// Annealing and mending get this much besides their share where there is order to find, so that
/// the least effort undoes a few drags.
const LEAST_ORDERLY_WORK: u64 = 500_000;

/// Where a question came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Caller,
    CallerWithMoves,
    Draft,
    OtherMeasure,
}

pub(crate) struct Question<'a> {
    /// The caller's board, the moves that a solution opens with, and the board that they leave.
    pub(crate) whole: &'a Board,
    pub(crate) opening: &'a Path,
    pub(crate) board: &'a Board,
    /// That board itself, or one way of telling its equal tiles apart.
    pub(super) matched: Cow<'a, Matched>,
    pub(crate) strays: usize,
    pub(crate) is_orderly: bool,
    pub(crate) origin: Origin,
}

impl<'a> Question<'a> {
    pub(crate) fn new(
        [whole, board]: [&'a Board; 2],
        opening: &'a Path,
        origin: Origin,
        meter: &mut Meter<'_>,
    ) -> Step<Self> {
        let matched = matching::along(board, &Path::default(), meter)?;
        let (strays, is_orderly) = (matched.strays(), order::is_orderly(board, &matched)?);
        Ok(Self { whole, opening, board, matched, strays, is_orderly, origin })
    }

    pub(crate) fn tiles(&self) -> usize {
        self.board.shape.tiles()
    }

    pub(crate) fn is_the_callers(&self) -> bool {
        matches!(self.origin, Origin::Caller | Origin::CallerWithMoves)
    }

    /// Some work, and more if the board is orderly.
    pub(crate) fn topped_up(&self, work: u64) -> u64 {
        work + LEAST_ORDERLY_WORK * u64::from(self.is_orderly && work > 0)
    }
}
