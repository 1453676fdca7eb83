//! The caller who waits for a level.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::loopover::model::Length;
use crate::loopover::options::{Options, Progress};
use crate::loopover::search::{Halt, Poll, REPORT_EVERY, Step};

pub(super) struct Client<'a> {
    pub(super) par: Length,
    pub(super) options: &'a Options,
    pub(super) clock: &'a dyn Fn() -> Duration,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    reported_at: Option<Duration>,
    has_stopped: bool,
    deepest: usize,
}

impl<'a> Client<'a> {
    pub(super) fn new(
        par: Length,
        options: &'a Options,
        clock: &'a dyn Fn() -> Duration,
        progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        Self { par, options, clock, progress, reported_at: None, has_stopped: false, deepest: 0 }
    }

    /// Notes a depth for the callback, as a sign of progress. Only a finished level reaches the par.
    pub(super) fn reach(&mut self, Length(depth): Length) {
        self.deepest = self.deepest.max(depth.min(self.par.0 - 1));
    }
}

impl Poll for Client<'_> {
    fn poll(&mut self) -> Step {
        let now = (self.clock)();
        // A search reports at the full interval, and none of those may be missed.
        let is_due = self.reported_at.is_none_or(|then| now >= then + REPORT_EVERY / 2);
        if is_due && !self.has_stopped {
            let depth = Progress { best: self.deepest, lower_bound: 0, pass_percent: None };
            (self.has_stopped, self.reported_at) = ((self.progress)(depth).is_break(), Some(now));
        }
        let is_late = self.options.time_limit.is_some_and(|limit| now >= limit);
        if self.has_stopped || is_late { Err(Halt::Stopped) } else { Ok(()) }
    }
}
