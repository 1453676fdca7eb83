//! Simulated annealing over a whole list of drags.
//!
//! A search from one end fails once many moves cross, as no single move then looks right. Here the
//! list always runs from the board towards the target, and leaves some tiles misplaced. Each drag
//! and each misplaced tile has a cost. A *sweep* carries a point along the list, and tries three
//! edits:
//!
//! ```text
//! insertion  a . b  to  a x b       moves the tiles of a whole line
//! deletion   a x b  to  a . b       the same
//! passing    x a    to  a x         x crosses a, so only three tiles end elsewhere
//!            a      to  x' a x      a passing by a new drag: a wrap
//! ```
//!
//! Passings are the fine adjustment: they cost no moves, so a list is a network full of free
//! switches. The Metropolis rule accepts edits, and a `Schedule` raises the tiles' costs until few
//! or none are misplaced. A `Gap` holds the board. All arithmetic is in integers.

mod gap;
mod labels;
mod list;
mod metropolis;
mod schedule;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use gap::{Gap, Metric};
pub(crate) use labels::{
    CELL, by_colour, by_home, by_nearest_home, nearest_home_work, straight_line,
};
pub(crate) use metropolis::{BIT, log};
pub(crate) use schedule::{ALWAYS, Edits, STAGES, Schedule};
pub(crate) use sweep::Annealer;

use crate::loopover::model::{Length, Measure, Path};
use crate::loopover::search::{Meter, Step};

/// A short list needs fewer sweeps than its work would pay for. It gets at most one for each
/// `WORK_PER_SWEEP`, and `EXTRA_SWEEPS` more.
const WORK_PER_SWEEP: u64 = 1500;
const EXTRA_SWEEPS: u64 = 100;

/// Until a run has used its `overtime`, its count of work starts again whenever the misplaced tiles
/// fall below `PROGRESS_PERCENT` of their number at the last such restart. That reheats the run,
/// though not to a stage before the one that its count of sweeps gives.
const PROGRESS_PERCENT: usize = 94;

/// The work of setting a stage, for each entry of its tables.
const WORK_PER_STAGE_ENTRY: u64 = 4;

/// The limits of one run of the annealer, and how it rates lists.
#[derive(Clone, Copy)]
pub(crate) struct RunSettings {
    pub(crate) work: u64,
    /// How much more work the run may take, for as long as the misplaced tiles keep falling.
    pub(crate) overtime: u64,
    pub(crate) measure: Measure,
    /// A list is rated by its length, plus `moves_per_misplaced` for each tile that it leaves
    /// misplaced.
    pub(crate) moves_per_misplaced: usize,
    /// A solution of at most this length ends the run.
    pub(crate) stop_length: Length,
    /// The run ends if its list stays empty for more than `max_empty_sweeps` sweeps in a row.
    pub(crate) max_empty_sweeps: u64,
}

/// The best lists that a run found.
pub(crate) struct Annealed {
    pub(crate) solution: Option<Path>,
    /// A list that leaves tiles misplaced, if it is rated better than the solution.
    pub(crate) partial: Option<Path>,
    /// The rating of the better of `solution` and `partial`.
    pub(crate) rating: usize,
    /// How many tiles the first list left misplaced. Blanks never count.
    pub(crate) first_misplaced: usize,
    /// Whether the run ended early, because its list stayed empty.
    pub(crate) stayed_empty: bool,
}

/// The best solution, or the best partial solution, so far.
struct Best {
    rating: usize,
    path: Option<Path>,
}

impl<M: Metric> Annealer<M> {
    /// Sweeps through the schedule's stages.
    pub(crate) fn anneal(
        mut self,
        schedule: &dyn Schedule,
        settings: RunSettings,
        meter: &mut Meter<'_>,
    ) -> Step<Annealed> {
        let RunSettings { work, overtime, measure, moves_per_misplaced, stop_length, .. } =
            settings;
        let unrated = || Best { rating: usize::MAX, path: None };
        let (mut solution, mut partial) = (unrated(), unrated());
        let began = meter.spent();
        let max_sweeps = EXTRA_SWEEPS + work / WORK_PER_SWEEP;
        let first_misplaced = self.gap.misplaced();
        let (mut reheated_at, mut misplaced_when_reheated) = (began, first_misplaced);
        let mut current_stage = None;
        let mut empty_sweeps = 0;
        for sweep in 0.. {
            let Length(length) = self.list.length(measure);
            let misplaced = self.gap.misplaced();
            let rating = length + moves_per_misplaced * misplaced;
            let best = if misplaced == 0 { &mut solution } else { &mut partial };
            if rating < best.rating {
                *best = Best { rating, path: Some(self.path()?) };
            }

            let now = meter.spent();
            // With fewer misplaced tiles than moves, the drags have been found, and reheating is
            // not needed.
            let is_gaining =
                length < misplaced && 100 * misplaced < PROGRESS_PERCENT * misplaced_when_reheated;
            if is_gaining && now - began < overtime {
                (reheated_at, misplaced_when_reheated) = (now, misplaced);
            }
            empty_sweeps = if length == 0 { empty_sweeps + 1 } else { 0 };
            let stages = STAGES as u64;
            let stage_by_work = (now - reheated_at) * stages / work;
            let stage_by_sweeps = sweep * stages / max_sweeps;
            let stage = stage_by_work.max(stage_by_sweeps);
            if stage >= stages
                || empty_sweeps > settings.max_empty_sweeps
                || solution.rating <= stop_length.0
            {
                break;
            }
            if current_stage.replace(stage) != Some(stage) {
                self.stage.set(schedule, stage as i32);
                let entries = self.stage.tile_costs.len() + self.shape.rows + self.shape.columns;
                meter.spend(WORK_PER_STAGE_ENTRY * entries as u64)?;
            }
            self.sweep(meter)?;
        }
        Ok(Annealed {
            solution: solution.path,
            partial: partial.path.filter(|_| partial.rating < solution.rating),
            rating: solution.rating.min(partial.rating),
            first_misplaced,
            stayed_empty: empty_sweeps > settings.max_empty_sweeps,
        })
    }
}
