//! Finishes moves that leave a few tiles misplaced, by inserting 3-cycles.
//!
//! A commutator that cycles three tiles changes where those three end, and no others, wherever it
//! is put in a list of moves. So it can go at the point where they happen to stand close together,
//! or where its own moves cancel against their neighbours. This is a beam search. Each *step* takes
//! the best few partial solutions that need the most 3-cycles, and inserts one 3-cycle into each. A
//! *survey* of a partial solution finds its cheapest insertions.

mod commutator;
mod partial;
mod survey;

pub(crate) use partial::PartialSolution;

use super::remainder::Remainder;
use crate::loopover::model::{Board, Length, Measure, Path};
use crate::loopover::search::{Poll, Search, Step, parallel};
use crate::memory::{TryGrow, collected};
use survey::{Findings, MAX_FOLLOWED, Survey};

/// The most insertions that are tried on one partial solution.
const MAX_CHILDREN: usize = 8;

/// The most partial solutions kept at each step, and the most moves in them all. Both bound the
/// memory.
const MAX_WIDTH: usize = 4096;
const MAX_MOVES_KEPT: usize = 1 << 20;

/// The work of making one partial solution and readying its survey: a fixed part, a part for each
/// move, and a part for each misplaced tile.
const WORK_PER_PARTIAL: u64 = 1000;
const WORK_PER_MOVE: u64 = 25;
const WORK_PER_MISPLACED: u64 = 50;

/// A first guess at a survey's work at one point, for each misplaced tile that it follows.
const FIRST_WORK_PER_PROBE: u64 = 20;

/// How many children are made for each that the next step keeps, as some turn out to be the same.
const MADE_PER_KEPT: usize = 2;

/// The least work that a step gets, as a multiple of the work of making one partial solution.
const MIN_STEP_WORK_FACTOR: u64 = 3;

/// The extra work that insertions may take, as a multiple of `Limits::spent`.
const EXTRA_WORK_FACTOR: u64 = 2;

/// Limits on finishing by insertions.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) work: u64,
    /// The work that went into the partial solutions.
    pub(crate) spent: u64,
    /// A solution must be shorter than this.
    pub(crate) ceiling: Length,
}

impl Limits {
    /// What insertions may take besides `work`, so that the work `spent` is not wasted.
    fn extra_work(self) -> u64 {
        EXTRA_WORK_FACTOR * self.spent
    }

    /// Whether the limits pay for the narrowest search that would finish `remainder`.
    pub(super) fn affords(self, remainder: &Remainder, measure: Measure) -> bool {
        let misplaced = remainder.misplaced_count();
        // Each step brings two tiles home, so half of the tiles are left at the average step.
        let steps = misplaced as u64 / 2;
        let mean_length = measure.of(&remainder.path).0 + misplaced;
        let per_step = MIN_STEP_WORK_FACTOR * work_to_make(misplaced / 2, mean_length);
        steps * per_step < self.work + self.extra_work()
    }
}

/// The work of making one partial solution and readying its survey.
fn work_to_make(misplaced: usize, moves: usize) -> u64 {
    let per_move = WORK_PER_MOVE + misplaced.min(MAX_FOLLOWED) as u64;
    WORK_PER_PARTIAL + WORK_PER_MISPLACED * misplaced as u64 + per_move * moves as u64
}

/// The shortest solution that insertions make of `partials`. A partial solution is dropped once its
/// length reaches the ceiling.
pub(super) fn finish(
    &Board { shape, measure, .. }: &Board,
    mut partials: Vec<PartialSolution>,
    limits: Limits,
    search: &mut Search<'_>,
) -> Step<Option<Path>> {
    let Some(hardest) = partials.iter().max_by_key(|partial| partial.three_cycles) else {
        return Ok(None);
    };
    let extra_work = limits.extra_work();
    let mut work = limits.work + extra_work;
    // A survey's work at each point is guessed at first, and then taken from the last step.
    let mut per_point = FIRST_WORK_PER_PROBE * hardest.misplaced.len().min(MAX_FOLLOWED) as u64;
    for needed in (1..=hardest.three_cycles).rev() {
        let mut beam =
            collected(partials.extract_if(.., |partial| partial.three_cycles == needed))?;
        beam.retain(|partial| measure.of(&partial.path) < limits.ceiling);
        beam.sort_unstable_by_key(|partial| {
            (partial.fingerprint, partial.rating(measure), tie_break(partial))
        });
        beam.dedup_by_key(|partial| partial.fingerprint);
        beam.sort_unstable_by_key(|partial| (partial.rating(measure), partial.fingerprint));
        let Some(best) = beam.first() else {
            continue;
        };

        // Share the work among the steps to come. This step spends its share first on surveying
        // more points, and then on a wider beam.
        let followed = best.misplaced.len().min(MAX_FOLLOWED) as u64;
        let length = measure.of(&best.path).0 as u64 + 1;
        let per_partial = work_to_make(best.misplaced.len(), length as usize);
        let even_share = work.saturating_sub(extra_work) / needed as u64;
        let share = even_share.max(MIN_STEP_WORK_FACTOR * per_partial);
        let points = (share.saturating_sub(per_partial) / per_point).clamp(1, length);
        let cost = per_partial + points * per_point;
        let affordable = (share / cost) as usize;
        let width = affordable.min(MAX_MOVES_KEPT / length as usize).clamp(1, MAX_WIDTH);
        beam.truncate(width);
        if work < cost {
            break;
        }

        let mut surveys = collected(beam.iter().map(|partial| (partial, Findings::default())))?;
        parallel::for_each(search, &mut surveys, cost, |(partial, found), meter| {
            *found = Survey::best_insertions(
                shape,
                measure,
                partial,
                width.min(MAX_CHILDREN),
                points as usize,
                meter,
            )?;
            Ok(())
        })?;
        let count = beam.len() as u64;
        let spent: u64 = surveys.iter().map(|(_, found)| found.work).sum();
        work = work.saturating_sub(count * per_partial + spent);
        // Carrying the tiles through the moves takes the same work for any number of points.
        let carrying_work = count * length * followed;
        per_point = 1 + spent.saturating_sub(carrying_work) / (count * points);

        let ranked = surveys.iter().enumerate().flat_map(|(parent, (partial, found))| {
            found.best.iter().enumerate().map(move |(index, (change, _))| {
                let rating = partial.rating(measure) as i64 + i64::from(*change);
                (rating, index, parent)
            })
        });
        let mut ranked = collected(ranked)?;
        ranked.sort_unstable();
        for &(_, index, parent) in ranked.iter().take(MADE_PER_KEPT * width) {
            let (partial, found) = &surveys[parent];
            let child = partial.with_insertion(shape, &found.best[index].1)?;
            debug_assert!(child.three_cycles < needed, "an insertion made no progress");
            partials.try_push(child)?;
            search.poll()?;
        }
    }
    let finished = partials.into_iter().filter(|partial| partial.three_cycles == 0);
    Ok(finished.map(|partial| partial.path).min_by_key(|path| measure.of(path)))
}

/// A hash of the moves. It orders partial solutions that are otherwise alike, so that no result
/// depends on how a sort treats equal items.
fn tie_break(partial: &PartialSolution) -> impl Ord + use<> {
    partial.path.drags().fold(0_u64, |hash, drag| {
        let bits = (drag.amount as u64) << 17 | u64::from(drag.line) << 1 | drag.axis as u64;
        hash.wrapping_mul(0x100_0000_01b3).wrapping_add(bits)
    })
}
