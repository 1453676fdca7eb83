//! For a board that is out of order only in part: brings its misplaced tiles home, and leaves the
//! rest.

use super::shared::finish::{finish, max_misplaced};
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{Length, Path};
use crate::loopover::search::{Search, Step};

/// The percentage of a budget that a run takes.
const WORK_PERCENT: u64 = 35;

/// The thousandths of the length that each doubling of the work saves.
const GAIN: u64 = 30;

#[derive(Default)]
pub(crate) struct Repair(History);

impl Method for Repair {
    fn estimate(&self, task: &Task<'_>, budget: Budget, _: &Search<'_>) -> Option<Length> {
        (task.misplaced <= max_misplaced(task.board))
            .then(|| self.0.extrapolate(budget, GAIN).unwrap_or(Length(task.misplaced)))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let reached = finish(task, &[Path::default()], budget.percent(WORK_PERCENT), 0, search)?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}
