//! Simulated annealing over a whole list of drags.
//!
//! A search from one end fails once many moves cross, as no single move then looks right. Here the
//! list always runs from the board towards the target, and leaves some tiles misplaced. Each drag and
//! each misplaced tile has a cost. A *sweep* carries a point along the list, and tries three edits:
//!
//! ```text
//! insert   a . b    to  a x b       moves the tiles of a whole line
//! delete   a x b    to  a . b       the same
//! pass     x a      to  a x         x crosses a, so only three tiles end elsewhere
//!          a        to  x' a x      a pass by a new drag: a wrap
//! ```
//!
//! Passes are the fine adjustment: they cost no moves, so a list is a network full of free switches.
//! The Metropolis rule accepts edits, and a `Schedule` raises the tiles' costs until few or none are
//! misplaced. A `Gap` holds the board. All arithmetic is in integers.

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

/// Until a run has used its `overtime`, its count of work starts again whenever the misplaced tiles have
/// fallen to this percentage. That reheats it, though not past the stage that its sweeps have reached.
const PROGRESS_PERCENT: usize = 94;

/// The work of setting a stage, for each entry of its tables.
const WORK_PER_STAGE_ENTRY: u64 = 4;

/// The terms of one run of the annealer.
#[derive(Clone, Copy)]
pub(crate) struct RunSettings {
    pub(crate) work: u64,
    /// How much more work the run may take, for as long as the misplaced tiles keep falling.
    pub(crate) overtime: u64,
    pub(crate) measure: Measure,
    /// A list is rated by its length, plus this many moves for each tile that it leaves misplaced.
    pub(crate) moves_per_misplaced: usize,
    /// A solution this short ends the run.
    pub(crate) enough: Length,
    /// So does a list that stays empty for more sweeps in a row than this.
    pub(crate) max_empty_sweeps: u64,
}

/// The best lists that a run came by.
pub(crate) struct Annealed {
    pub(crate) solution: Option<Path>,
    /// A list that leaves tiles misplaced, if it is rated better than the solution.
    pub(crate) partial: Option<Path>,
    /// The rating of the better of the two.
    pub(crate) rating: usize,
    /// How many tiles the first list left misplaced. Blanks never count.
    pub(crate) first_misplaced: usize,
    /// Whether the run ended early, because its list stayed empty.
    pub(crate) stayed_empty: bool,
}

/// The best list so far of some kind.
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
        let RunSettings { work, overtime, measure, moves_per_misplaced, enough, .. } = settings;
        let unrated = || Best { rating: usize::MAX, path: None };
        let (mut solution, mut partial) = (unrated(), unrated());
        let (began, max_sweeps) = (meter.spent(), EXTRA_SWEEPS + work / WORK_PER_SWEEP);
        let first_misplaced = self.gap.misplaced();
        let (mut reheated, mut misplaced_when_reheated) = (began, first_misplaced);
        let (mut current_stage, mut empty_sweeps) = (None, 0);
        for sweep in 0.. {
            let (Length(length), misplaced) = (self.list.length(measure), self.gap.misplaced());
            let rating = length + moves_per_misplaced * misplaced;
            let best = if misplaced == 0 { &mut solution } else { &mut partial };
            if rating < best.rating {
                *best = Best { rating, path: Some(self.path()?) };
            }

            let now = meter.spent();
            // With fewer misplaced tiles than moves, the drags are found and need only cooling.
            let is_gaining =
                length < misplaced && 100 * misplaced < PROGRESS_PERCENT * misplaced_when_reheated;
            if is_gaining && now - began < overtime {
                (reheated, misplaced_when_reheated) = (now, misplaced);
            }
            empty_sweeps = if length == 0 { empty_sweeps + 1 } else { 0 };
            let stages = STAGES as u64;
            let stage = ((now - reheated) * stages / work).max(sweep * stages / max_sweeps);
            if stage >= stages
                || empty_sweeps > settings.max_empty_sweeps
                || solution.rating <= enough.0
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
