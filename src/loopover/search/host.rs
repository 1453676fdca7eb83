//! The caller of a call that runs many searches, such as a level or a review.

use std::ops::ControlFlow;
use std::time::Duration;

use super::halt::{Halt, Poll, Step};
use super::state::{Caller, REPORT_EVERY, Search};
use crate::loopover::model::{Board, Length, Path};
use crate::loopover::options::{Options, Progress};

pub(crate) struct Host<'a> {
    options: &'a Options,
    clock: &'a dyn Fn() -> Duration,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    /// What the callback is told, in place of any one search's own progress.
    pub(crate) shown: Progress,
    reported_at: Option<Duration>,
    has_stopped: bool,
}

impl<'a> Host<'a> {
    pub(crate) fn new(
        options: &'a Options,
        clock: &'a dyn Fn() -> Duration,
        progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let shown = Progress { best: 0, lower_bound: 0, pass_percent: None };
        Self { options, clock, progress, shown, reported_at: None, has_stopped: false }
    }

    /// For a search that is never made to `report`, so that nothing stops it.
    pub(crate) fn caller(&mut self) -> Caller<'_> {
        Caller::new(self.options, self.clock, self.progress)
    }

    /// Runs a search that may be stopped from the start, so `run` should offer it a solution first. At each
    /// report, `is_enough` gets the search's progress, and may change what is shown. If it says so, the search
    /// ends without a fault.
    ///
    /// Gives how the search ended, its best solution if it has one, and its lower bound.
    pub(crate) fn search(
        &mut self,
        board: &Board,
        is_enough: impl Fn(Progress, &mut Progress) -> bool,
        run: impl FnOnce(&mut Search<'_>) -> Step,
    ) -> (Step, Option<Path>, Length) {
        let (options, clock) = (self.options, self.clock);
        let progress = &mut |now| match (is_enough(now, &mut self.shown), self.poll()) {
            (false, Ok(())) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        let Ok(mut search) = Search::new(board, Caller::new(options, clock, progress)) else {
            return (Err(Halt::Memory), None, Length(0));
        };
        let outcome = search.report().and_then(|()| run(&mut search));
        let (has_solution, lower_bound) =
            (search.best() < Length(usize::MAX), search.lower_bound());
        let solution = has_solution.then(|| search.into_path());
        let outcome = match outcome {
            Ok(()) | Err(Halt::Proven) => Ok(()),
            Err(Halt::Stopped) => self.poll(),
            Err(Halt::Memory) => Err(Halt::Memory),
        };
        (outcome, solution, lower_bound)
    }
}

impl Poll for Host<'_> {
    fn poll(&mut self) -> Step {
        let now = (self.clock)();
        // A search reports at the full interval, and none of those may be missed.
        let is_due = self.reported_at.is_none_or(|then| now >= then + REPORT_EVERY / 2);
        if is_due && !self.has_stopped {
            (self.has_stopped, self.reported_at) =
                ((self.progress)(self.shown).is_break(), Some(now));
        }
        let is_late = self.options.time_limit.is_some_and(|limit| now >= limit);
        if self.has_stopped || is_late { Err(Halt::Stopped) } else { Ok(()) }
    }
}
