//! All that differs between the beams for each goal.

use fearless_simd::Level;

use super::changes::Changes;
use super::ending::Distance;
use super::geometry::Geometry;
use super::looks::Looks;
use super::pairs::Pairs;
use crate::loopover::model::{Board, Goal};
use crate::memory::Fallible;

pub(super) enum Scorer {
    Distinct(Pairs),
    Repeated(Looks),
}

impl Scorer {
    pub(super) fn new(board: &Board, level: Level) -> Fallible<Self> {
        Ok(match &board.goal {
            Goal::Distinct(_) => Self::Distinct(Pairs::new(board.shape, board.measure, level)?),
            Goal::Kinds(picture) => Self::Repeated(Looks::new(picture, board.measure, level)?),
        })
    }

    pub(super) fn changes(&self, geometry: &Geometry, boards: &[u8]) -> Fallible<Changes> {
        let mut changes = Changes::new(geometry.moves.len(), boards.len() / geometry.bytes)?;
        match self {
            Self::Distinct(pairs) => pairs.score(boards, &mut changes)?,
            Self::Repeated(looks) => looks.score(boards, &mut changes)?,
        }
        Ok(changes)
    }

    /// How far insertions would have to go from this board, if they could finish it.
    pub(super) fn distance(&self, board: &[u8]) -> Option<Distance> {
        match self {
            Self::Distinct(_) => Distance::of_permutation(board),
            Self::Repeated(looks) => Some(Distance::of_looks(board, &looks.target, looks.blank)),
        }
    }
}
