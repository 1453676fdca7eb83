//! One cooling, from hot to cold, and the best lists that it comes by.

use super::gap::Gap;
use super::homes::Homes;
use super::looks::Looks;
use super::prices::Prices;
use super::weave::Weave;
use crate::loopover::methods::cooling::BIT;
use crate::loopover::methods::{matching, order};
use crate::loopover::model::{Board, Drag, Length, Measure, Path, Shape, Tidy};
use crate::loopover::search::{Meter, Step};
use crate::memory::Fallible;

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

/// A scramble is too deep if this percentage of the tiles are strays, and no list is rated below
/// this percentage of the empty one.
const DEEP_STRAYS_PERCENT: usize = 95;
const DEEP_RATING_PERCENT: usize = 80;

#[derive(Clone, Copy)]
pub(super) struct Anneal {
    /// In about nanoseconds, besides setting up.
    pub(super) work: u64,
    /// How much more it may take, for as long as the strays keep falling.
    pub(super) overtime: u64,
    pub(super) seed: u64,
    pub(super) measure: Measure,
}

/// The best lists that annealing came by.
pub(super) struct Annealed {
    pub(super) solution: Option<Path>,
    /// A list that leaves strays, if finishing it might give a shorter solution.
    pub(super) draft: Option<Path>,
    /// Whether the scramble seems too deep to be found, even with several times the work.
    pub(super) is_too_deep: bool,
    /// Whether no drag was of any use.
    pub(super) is_barren: bool,
}

/// The best list so far by some rating.
struct Kept {
    rating: usize,
    drags: Vec<Drag>,
}

impl Kept {
    fn path(self, shape: Shape) -> Fallible<Path> {
        Tidy::of(shape, self.drags.into_iter())
    }
}

impl Anneal {
    /// Edits a path for this board, whether it solves the board or not. It ends early with a
    /// solution as short as `lower_bound`.
    pub(super) fn improve(
        self,
        board: &Board,
        start: &Path,
        lower_bound: Length,
        meter: &mut Meter<'_>,
    ) -> Step<Annealed> {
        if let Some(picture) = order::by_looks(board) {
            let prices = Prices::by_looks(board.shape, self.measure)?;
            return self.cool(
                board.shape,
                Looks::new(picture, meter)?,
                prices,
                start,
                lower_bound,
                meter,
            );
        }
        let matched = matching::along(board, start, meter)?;
        let prices = Prices::by_homes(board, &matched, meter)?;
        let gap = Homes::new(board, &matched, meter)?;
        drop(matched);
        self.cool(board.shape, gap, prices, start, lower_bound, meter)
    }

    fn cool(
        self,
        shape: Shape,
        gap: impl Gap,
        prices: Prices,
        start: &Path,
        lower_bound: Length,
        meter: &mut Meter<'_>,
    ) -> Step<Annealed> {
        let mut weave = Weave::new(shape, gap, prices, start.drags(), self.seed, meter)?;
        let [mut solution, mut draft] =
            [(); 2].map(|()| Kept { rating: usize::MAX, drags: Vec::new() });
        let (set_up, sweeps) = (meter.spent(), LEAST_SWEEPS + self.work / WORK_PER_SWEEP);
        // A draft is of use if it brings more strays home than moving no line would by luck.
        let lucky = shape.rows.min(shape.columns) / 2;
        let first_strays = weave.strays();
        let useful = if start.is_empty() {
            first_strays.saturating_sub(lucky) * MOVES_PER_STRAY
        } else {
            usize::MAX
        };
        let (mut heated_at, mut strays_then, mut empty_sweeps) = (set_up, weave.strays(), 0);
        for sweep in 0.. {
            let (length, strays, now) =
                (weave.list.length(self.measure).0, weave.strays(), meter.spent());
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
            if cooled >= STEPS || empty_sweeps > EMPTY_SWEEPS || solution.rating <= lower_bound.0 {
                break;
            }
            weave.sweep(HOT - (HOT - COLD) * cooled as i32 / STEPS as i32, meter)?;
        }
        let (is_solved, is_promising) =
            (solution.rating < usize::MAX, draft.rating < solution.rating.min(useful));
        Ok(Annealed {
            is_barren: empty_sweeps > EMPTY_SWEEPS,
            is_too_deep: first_strays >= shape.tiles() * DEEP_STRAYS_PERCENT / 100
                && solution.rating.min(draft.rating) / MOVES_PER_STRAY
                    >= first_strays * DEEP_RATING_PERCENT / 100,
            solution: is_solved.then(|| solution.path(shape)).transpose()?,
            draft: is_promising.then(|| draft.path(shape)).transpose()?,
        })
    }
}
