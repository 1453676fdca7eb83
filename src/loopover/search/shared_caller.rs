//! One clock and one callback, shared by all the searches of a call such as a level or a review.

use std::ops::ControlFlow;
use std::time::Duration;

use super::halt::{Halt, Poll, Step};
use super::state::{Caller, REPORT_EVERY, Search};
use crate::loopover::model::{Board, Length, Path};
use crate::loopover::options::{Options, Progress};

pub(crate) struct SharedCaller<'a> {
    options: &'a Options,
    clock: &'a dyn Fn() -> Duration,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    /// What the callback is told, in place of any one search's own progress.
    pub(crate) shown: Progress,
    reported_at: Option<Duration>,
    has_stopped: bool,
}

impl<'a> SharedCaller<'a> {
    pub(crate) fn new(
        options: &'a Options,
        clock: &'a dyn Fn() -> Duration,
        progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let shown = Progress { best: 0, lower_bound: 0, pass_percent: None };
        Self { options, clock, progress, shown, reported_at: None, has_stopped: false }
    }

    /// The `Caller` for a search that will never `report`, and so cannot be stopped.
    pub(crate) fn for_silent_search(&mut self) -> Caller<'_> {
        Caller::new(self.options, self.clock, self.progress)
    }

    /// Calls `run` on a new search that may be stopped from the start, so `run` should first offer
    /// it a solution. At each report, `is_enough` gets the search's progress, and may change
    /// `shown`. If it returns true, the search ends without an error.
    ///
    /// Gives how the search ended, its best solution if it has one, and its lower bound.
    pub(crate) fn search(
        &mut self,
        board: &Board,
        is_enough: impl Fn(Progress, &mut Progress) -> bool,
        run: impl FnOnce(&mut Search<'_>) -> Step,
    ) -> (Step, Option<Path>, Length) {
        let Self { options, clock, .. } = *self;
        let progress = &mut |now| {
            let has_enough = is_enough(now, &mut self.shown);
            let must_stop = self.poll().is_err();
            if has_enough || must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let Ok(mut search) = Search::new(board, Caller::new(options, clock, progress)) else {
            return (Err(Halt::Memory), None, Length(0));
        };
        let outcome = search.report().and_then(|()| run(&mut search));
        let has_solution = search.best() < Length(usize::MAX);
        let lower_bound = search.lower_bound();
        let solution = has_solution.then(|| search.into_path());
        let outcome = match outcome {
            Ok(()) | Err(Halt::Finished) => Ok(()),
            // If only `is_enough` stopped the search, this poll succeeds.
            Err(Halt::Stopped) => self.poll(),
            Err(Halt::Memory) => Err(Halt::Memory),
        };
        (outcome, solution, lower_bound)
    }
}

impl Poll for SharedCaller<'_> {
    fn poll(&mut self) -> Step {
        let now = (self.clock)();
        // A search reports once in each `REPORT_EVERY`. Waiting only half as long here makes sure
        // that none of those reports is skipped.
        let is_due = self.reported_at.is_none_or(|then| now >= then + REPORT_EVERY / 2);
        if is_due && !self.has_stopped {
            self.has_stopped = (self.progress)(self.shown).is_break();
            self.reported_at = Some(now);
        }
        let is_late = self.options.time_limit.is_some_and(|limit| now >= limit);
        if self.has_stopped || is_late { Err(Halt::Stopped) } else { Ok(()) }
    }
}
