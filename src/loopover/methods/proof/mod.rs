//! Proves a solution shortest, or finds one that is. One search serves distinct and repeated tiles,
//! each with its own bound.

mod bound;
mod deepening;
mod distinct;
mod repeated;
mod walking;

use crate::loopover::model::{Axis, Board, Shape, with_parity};
use crate::loopover::search::{Search, Step};
use crate::memory::Fallible;
use deepening::Deepening;
use distinct::Distinct;
use repeated::Repeated;

/// The least work, for each tile, that repays copying the board and summing its keys.
const SETUP_WORK_PER_TILE: u64 = 100;

/// The bound for repeated tiles has an entry for each kind on each line, and allows this many.
const MAX_KINDS_ON_LINES: usize = 1 << 22;

pub(crate) struct Proof {
    first_bound: usize,
    search: Tiles,
}

#[expect(clippy::large_enum_variant, reason = "there is one proof, and a box cannot fail gently")]
enum Tiles {
    Distinct(Deepening<Distinct>),
    Repeated(Deepening<Repeated>),
}

impl Proof {
    /// Whether the bounds for distinct tiles come from tables, which are far stronger than distances.
    pub(crate) fn has_tables(shape: Shape) -> bool {
        Axis::BOTH.iter().all(|&axis| walking::fits(shape, axis))
    }

    /// Less work than this would not repay setting up. `None` if no proof can be set up.
    pub(crate) fn least_work(board: &Board) -> Option<u64> {
        let (shape, kinds) = (board.shape, board.kinds.as_ref().map_or(0, |kinds| kinds.count));
        let entries = kinds
            .checked_mul(shape.rows + shape.columns)
            .filter(|&entries| entries <= MAX_KINDS_ON_LINES)?;
        Some(SETUP_WORK_PER_TILE * (shape.tiles() + entries) as u64)
    }

    pub(crate) fn new(board: &Board) -> Fallible<Self> {
        let shape = board.shape;
        if let Some(kinds) = &board.kinds {
            let search = Deepening::new(shape, Repeated::start(board, kinds)?, 1);
            return Ok(Self {
                first_bound: search.first_shifts().iter().sum(),
                search: Tiles::Repeated(search),
            });
        }
        // Where every shift is an odd permutation, the parity of the length is known.
        let step = 1 + usize::from(Axis::BOTH.iter().all(|&axis| shape.shift_is_odd(axis)));
        let search = Deepening::new(shape, Distinct::start(board)?, step);
        Ok(Self {
            first_bound: with_parity(board, search.first_shifts()),
            search: Tiles::Distinct(search),
        })
    }

    /// Goes on for about `work` nanoseconds.
    pub(crate) fn advance(&mut self, work: u64, search: &mut Search<'_>) -> Step {
        search.raise_bound(self.first_bound)?;
        match &mut self.search {
            Tiles::Distinct(deepening) => deepening.advance(work, search),
            Tiles::Repeated(deepening) => deepening.advance(work, search),
        }
    }
}
