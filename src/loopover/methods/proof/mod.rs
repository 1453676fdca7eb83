//! Proves a solution shortest, or finds one that is. One search serves every board, under one of
//! three bounds.

mod bound;
mod deepening;
mod distance;
mod repeated;
mod symmetry;
#[cfg(test)]
mod tests;
mod walker;
mod walking;

use crate::loopover::model::{Board, Goal, Measure};
use crate::loopover::search::{Meter, Search, Step};
use deepening::Deepening;
use distance::Distance;
use repeated::Repeated;
use walking::Walking;

/// The least work, for each tile, that repays copying the board and summing its keys.
const SETUP_WORK_PER_TILE: u64 = 100;

/// The bound for repeated tiles has an entry for each kind, line and step, and allows this many.
const MAX_KINDS_ON_LINES: usize = 1 << 22;

/// With moves that go further than this, one step of a search would take too long.
const MAX_REACH: usize = 64;

pub(crate) struct Proof<'a>(Under<'a>);

enum Under<'a> {
    Distance(Deepening<Distance<'a>>),
    Walking(Deepening<Walking<false>>),
    WalkingInDrags(Deepening<Walking<true>>),
    Repeated(Deepening<Repeated<'a>>),
}

impl<'a> Proof<'a> {
    /// The work of making tables, which are a far stronger bound. `None` if this board has none.
    pub(crate) fn table_work(board: &Board) -> Option<u64> {
        walking::table_work(board.shape, board.measure).filter(|_| board.picture().is_none())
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

    pub(crate) fn new(board: &'a Board, with_tables: bool, meter: &mut Meter<'_>) -> Step<Self> {
        let shape = board.shape;
        Ok(Self(match (board.measure, &board.goal) {
            (measure, Goal::Kinds(picture)) => Under::Repeated(Deepening::new(
                shape,
                None,
                Repeated::new(picture, measure, meter)?,
            )?),
            (measure, Goal::Distinct(tiles)) if !with_tables => {
                Under::Distance(Deepening::new(shape, Some(tiles), Distance::new(tiles, measure)?)?)
            }
            (Measure::Shifts, Goal::Distinct(tiles)) => {
                Under::Walking(Deepening::new(shape, Some(tiles), Walking::new(tiles, meter)?)?)
            }
            (Measure::Drags, Goal::Distinct(tiles)) => Under::WalkingInDrags(Deepening::new(
                shape,
                Some(tiles),
                Walking::new(tiles, meter)?,
            )?),
        }))
    }

    pub(crate) fn has_tables(&self) -> bool {
        matches!(self.0, Under::Walking(_) | Under::WalkingInDrags(_))
    }

    /// Goes on for about `work` nanoseconds.
    pub(crate) fn advance(&mut self, work: u64, search: &mut Search<'_>) -> Step {
        match &mut self.0 {
            Under::Distance(deepening) => deepening.advance(work, search),
            Under::Walking(deepening) => deepening.advance(work, search),
            Under::WalkingInDrags(deepening) => deepening.advance(work, search),
            Under::Repeated(deepening) => deepening.advance(work, search),
        }
    }
}
