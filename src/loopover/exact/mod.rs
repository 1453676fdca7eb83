//! Proves a solution shortest, or finds one that is. One search serves every board, under one of
//! three bounds.

mod bound;
mod deepening;
mod distance;
mod repeated;
mod slots;
mod symmetry;
#[cfg(test)]
mod tests;
mod tree;
mod walker;

use crate::loopover::model::{Board, Goal, Length};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::Fallible;
use deepening::{Deepening, Parity};
use distance::Distance;
use repeated::Repeated;
use slots::{Homes, MOST_LINES, Slots};

/// The least work, for each tile, that repays copying the board and summing its keys.
const SETUP_WORK_PER_TILE: u64 = 100;

/// The bound for repeated tiles has an entry for each kind, line and step, and allows this many.
const MAX_KINDS_ON_LINES: usize = 1 << 22;

/// With moves that go further than this, one step of a search would take too long.
const MAX_REACH: usize = 64;

/// The slot bound passes over tiles that repeat. It serves if so many others are there for each.
const OTHERS_PER_REPEAT: usize = 3;

pub(crate) struct Proof<'a>(Under<'a>);

#[expect(clippy::large_enum_variant, reason = "a call has only one")]
enum Under<'a> {
    Slots(Deepening<Slots<'a>>),
    Distance(Deepening<Distance<'a>>),
    Repeated(Deepening<Repeated<'a>>),
}

impl<'a> Proof<'a> {
    /// The work of `slot_bound`, in about nanoseconds.
    pub(crate) fn bound_work(board: &Board) -> u64 {
        Homes::work(board.shape)
    }

    /// The slot bound of the board itself, whatever its size.
    pub(crate) fn slot_bound(board: &Board, meter: &mut Meter<'_>) -> Step<Length> {
        let homes = Homes::new(board)?;
        Ok(if homes.count() == 0 {
            Length(0)
        } else {
            Parity::of(board).total(homes.bound(meter)?)
        })
    }

    /// Whether the search goes by the slot bound, which is by far the quickest.
    pub(crate) fn has_slots(board: &Board) -> Fallible<bool> {
        if board.shape.rows.max(board.shape.columns) > MOST_LINES {
            return Ok(false);
        }
        let homes = Homes::new(board)?;
        Ok(OTHERS_PER_REPEAT * homes.repeated().count() <= homes.count())
    }

    /// Less work than this would not repay setting up. `None` if no proof can be set up.
    pub(crate) fn least_work(board: &Board) -> Option<u64> {
        let (shape, kinds) = (board.shape, board.picture().map_or(0, |picture| picture.kinds));
        let reach = board.measure.reach(shape.rows.max(shape.columns));
        let entries = kinds
            .checked_mul(reach * (shape.rows + shape.columns))
            .filter(|&entries| entries <= MAX_KINDS_ON_LINES && reach <= MAX_REACH)?;
        Some(SETUP_WORK_PER_TILE * (shape.tiles() + entries) as u64)
    }

    pub(crate) fn new(board: &'a Board, meter: &mut Meter<'_>) -> Step<Self> {
        Ok(Self(match &board.goal {
            _ if Self::has_slots(board)? => {
                Under::Slots(Deepening::new(board, Slots::new(&Homes::new(board)?, meter)?)?)
            }
            Goal::Distinct(tiles) => {
                Under::Distance(Deepening::new(board, Distance::new(tiles, board.measure)?)?)
            }
            Goal::Kinds(picture) => Under::Repeated(Deepening::new(
                board,
                Repeated::new(picture, board.measure, meter)?,
            )?),
        }))
    }

    /// Goes on for about `work` nanoseconds.
    pub(crate) fn advance(&mut self, work: u64, search: &mut Search<'_>) -> Step {
        match &mut self.0 {
            Under::Slots(deepening) => deepening.advance(work, search),
            Under::Distance(deepening) => deepening.advance(work, search),
            Under::Repeated(deepening) => deepening.advance(work, search),
        }
    }
}
