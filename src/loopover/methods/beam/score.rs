//! All that differs between a beam for distinct tiles and one for repeated tiles.

use fearless_simd::Level;

use super::changes::Changes;
use super::ending::Distance;
use super::looks::Looks;
use super::pairs::Pairs;
use crate::loopover::model::Board;
use crate::memory::Fallible;

#[expect(
    clippy::large_enum_variant,
    reason = "there is one for a beam, and a box cannot fail gently"
)]
pub(super) enum Scorer {
    Distinct(Pairs),
    Repeated(Looks),
}

impl Scorer {
    pub(super) fn new(board: &Board, level: Level) -> Fallible<Self> {
        Ok(match &board.kinds {
            Some(kinds) => Self::Repeated(Looks::new(board.shape, kinds, level)?),
            None => Self::Distinct(Pairs::new(board.shape, level)?),
        })
    }

    pub(super) fn changes(&self, boards: &[u8]) -> Fallible<Changes> {
        match self {
            Self::Distinct(pairs) => pairs.changes(boards),
            Self::Repeated(looks) => looks.changes(boards),
        }
    }

    /// How far insertions would have to go from this board, if they could finish it.
    pub(super) fn distance(&self, board: &[u8]) -> Option<Distance> {
        match self {
            Self::Distinct(_) => Distance::of_permutation(board),
            Self::Repeated(looks) => Some(Distance::of_looks(board, &looks.target)),
        }
    }
}
