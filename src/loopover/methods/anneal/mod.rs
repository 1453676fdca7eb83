//! Undoes a scramble by annealing the whole list of moves, at every point of it.
//!
//! A search from one end fails once the scramble's moves cross, as no single move then looks right.
//! Here a list of drags is always whole, and leaves some strays, each with a price. Sweeps run
//! along it and try edits: insert a drag, delete one, or let two crossing drags change places,
//! which changes the fate of just three tiles. Metropolis's rule accepts them, at a falling
//! temperature. The right drags gather first, and then find their order. All arithmetic is in
//! integers.

mod gap;
mod list;
mod prices;
mod weave;

pub(super) use list::List;
pub(super) use prices::{BIT, log, luck};

use crate::loopover::model::{Board, Move, Shape, Shift, Tidy};
use crate::loopover::search::{Meter, Poll, Step};
use crate::memory::Fallible;
use prices::Prices;
use weave::Weave;

/// The first and the last temperature.
const HOT: i32 = BIT;
const COLD: i32 = BIT / 8;

/// How far the cooling has come is counted in this many steps.
const STEPS: u64 = 1024;

/// A short list cools in fewer sweeps than its work would pay for: one for this much work, and a
/// few more.
const WORK_PER_SWEEP: u64 = 1500;
const LEAST_SWEEPS: u64 = 100;

/// If the list is empty after this many sweeps running, no drag is of any use on this board.
const EMPTY_SWEEPS: u32 = 40;

/// What a stray counts as, in moves, when lists are compared.
const MOVES_PER_STRAY: usize = 2;

/// The cooling starts afresh when the strays have fallen by one part in this many.
const PROGRESS_PARTS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Anneal {
    /// In about nanoseconds, besides setting up.
    pub(crate) work: u64,
    /// How much more it may take, for as long as the strays keep falling.
    pub(crate) overtime: u64,
    pub(crate) seed: u64,
}

/// The best lists that annealing came by.
pub(crate) struct Annealed {
    pub(crate) solution: Option<Vec<Move>>,
    /// A list that leaves strays, if finishing it might give a shorter solution.
    pub(crate) draft: Option<Vec<Move>>,
}

/// The best list so far by some rating.
struct Kept {
    rating: usize,
    drags: Vec<Shift>,
}

impl Kept {
    fn moves(self, shape: Shape) -> Fallible<Vec<Move>> {
        Tidy::of(shape, self.drags.into_iter())
    }
}

impl Anneal {
    /// It ends early with a solution as short as `lower_bound`.
    pub(crate) fn run(
        self,
        board: &Board,
        start: &[Move],
        lower_bound: usize,
        poll: Poll<'_>,
    ) -> Step<Annealed> {
        let meter = &mut Meter::new(poll);
        let prices = Prices::new(board, meter)?;
        let mut weave = Weave::new(board, prices, Shift::merged(start), self.seed, meter)?;
        let [mut solution, mut draft] =
            [(); 2].map(|()| Kept { rating: usize::MAX, drags: Vec::new() });
        let (set_up, sweeps) = (meter.spent(), LEAST_SWEEPS + self.work / WORK_PER_SWEEP);
        // A draft is of use if it brings more strays home than moving no line would by luck.
        let lucky = board.shape.rows.min(board.shape.columns) / 2;
        let useful = if start.is_empty() {
            weave.strays().saturating_sub(lucky) * MOVES_PER_STRAY
        } else {
            usize::MAX
        };
        let (mut heated_at, mut strays_then, mut empty_sweeps) = (set_up, weave.strays(), 0);
        for sweep in 0.. {
            let (length, strays, now) = (weave.list.length(), weave.strays(), meter.spent());
            let rating = length + MOVES_PER_STRAY * strays;
            let kept = if strays == 0 { &mut solution } else { &mut draft };
            if rating < kept.rating {
                kept.rating = rating;
                weave.list.copy_to(&mut kept.drags)?;
            }
            let is_gathering =
                strays > length && strays < strays_then - strays_then / PROGRESS_PARTS;
            if is_gathering && now - set_up < self.overtime {
                (heated_at, strays_then) = (now, strays);
            }
            empty_sweeps = if weave.list.before.drags.is_empty() { empty_sweeps + 1 } else { 0 };
            let cooled = ((now - heated_at) * STEPS / self.work).max(sweep * STEPS / sweeps);
            if cooled >= STEPS || empty_sweeps > EMPTY_SWEEPS || solution.rating <= lower_bound {
                break;
            }
            weave.sweep(HOT - (HOT - COLD) * cooled as i32 / STEPS as i32, meter)?;
        }
        let (is_solved, is_promising) =
            (solution.rating < usize::MAX, draft.rating < solution.rating.min(useful));
        Ok(Annealed {
            solution: is_solved.then(|| solution.moves(board.shape)).transpose()?,
            draft: is_promising.then(|| draft.moves(board.shape)).transpose()?,
        })
    }
}
