//! The best solution so far, and the caller who waits for it.

use std::ops::ControlFlow;
use std::time::Duration;

use super::candidate::Candidate;
use super::halt::{Halt, Meter, Poll, Step};
use crate::loopover::model::{Board, Length, Path, quick_bound};
use crate::loopover::options::{Options, Progress};
use crate::memory::Fallible;

/// How often the caller hears from a search that has found nothing new.
pub(super) const REPORT_EVERY: Duration = Duration::from_millis(100);

/// All that a search knows of the world outside it.
pub(crate) struct Caller<'a> {
    /// The time since the call began. It only ever stops a search, and never steers one.
    clock: &'a dyn Fn() -> Duration,
    time_limit: Option<Duration>,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    threads: usize,
    /// The search ends once it knows whether some solution is shorter than this length.
    shorter_than: Option<Length>,
}

impl<'a> Caller<'a> {
    pub(crate) fn new(
        options: &Options,
        clock: &'a dyn Fn() -> Duration,
        progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let Options { time_limit, threads, shorter_than, .. } = *options;
        Self { clock, time_limit, progress, threads, shorter_than: shorter_than.map(Length) }
    }
}

/// The state that the methods of one solve share: the best solution, the lower bound and the
/// caller.
///
/// Nothing stops a search before its first `report`, so code that needs a solution must `offer` one
/// before that. Until a solution is offered, `best` is infinite. It is never below `lower_bound`.
pub(crate) struct Search<'a> {
    board: &'a Board,
    best: Candidate,
    lower_bound: Length,
    caller: Caller<'a>,
    /// The time of the last report, if there has been one.
    reported_at: Option<Duration>,
    pass_percent: Option<u8>,
    /// Whether the last report asked the search to stop, or came after the time limit.
    must_stop: bool,
    ends_when_proven: bool,
}

impl<'a> Search<'a> {
    pub(crate) fn new(board: &'a Board, caller: Caller<'a>) -> Fallible<Self> {
        let best = Candidate { path: Path::default(), length: Length(usize::MAX) };
        let lower_bound = quick_bound(board)?;
        Ok(Self {
            board,
            best,
            lower_bound,
            caller,
            reported_at: None,
            pass_percent: None,
            must_stop: false,
            ends_when_proven: true,
        })
    }

    /// Runs a test on a search that no caller stops.
    #[cfg(test)]
    pub(crate) fn unwatched<T>(
        board: &Board,
        first: Path,
        test: impl FnOnce(Search<'_>) -> T,
    ) -> T {
        let clock = &|| Duration::ZERO;
        let progress = &mut |_| ControlFlow::Continue(());
        let caller = Caller { clock, time_limit: None, progress, threads: 2, shorter_than: None };
        let mut search = Search::new(board, caller).unwrap();
        search.offer(first).unwrap();
        test(search)
    }

    /// The length of the best solution so far.
    pub(crate) fn best(&self) -> Length {
        self.best.length
    }

    pub(crate) fn best_path(&self) -> &Path {
        &self.best.path
    }

    pub(crate) fn lower_bound(&self) -> Length {
        self.lower_bound
    }

    pub(crate) fn shorter_than(&self) -> Option<Length> {
        self.caller.shorter_than
    }

    /// The search stops at this length: the proven bound, or `shorter_than - 1` if that is greater.
    pub(crate) fn stop_length(&self) -> Length {
        let asked_for = self.shorter_than().map_or(0, |Length(limit)| limit.saturating_sub(1));
        self.lower_bound.max(Length(asked_for))
    }

    /// Sets the `pass_percent` of later reports: how much is done of a pass that would raise the
    /// lower bound, if one is under way.
    pub(crate) fn note_pass(&mut self, percent: Option<u8>) {
        self.pass_percent = percent;
    }

    /// A meter that polls this search, for work on the caller's thread.
    pub(crate) fn meter(&mut self) -> Meter<'_> {
        Meter::new(self)
    }

    pub(super) fn threads(&self) -> usize {
        self.caller.threads
    }

    /// Runs `method`. If memory runs out while several threads are allowed, runs it again on one
    /// thread, and keeps the rest of the search to one too. So `method` must change nothing until
    /// it has its result.
    pub(crate) fn retry_on_one_thread<T>(
        &mut self,
        mut method: impl FnMut(&mut Self) -> Step<T>,
    ) -> Step<T> {
        match method(self) {
            Err(Halt::Memory) if self.caller.threads > 1 => {
                self.caller.threads = 1;
                method(self)
            }
            outcome => outcome,
        }
    }

    /// Keeps a solution if it is shorter than the best. Gives its length without idle moves.
    pub(crate) fn offer(&mut self, path: Path) -> Step<Length> {
        let candidate = Candidate::new(self.board, path, &mut self.meter())?;
        let length = candidate.length;
        if length < self.best() {
            self.best = candidate;
            self.reported_at.map_or(Ok(()), |_| self.report())?;
        }
        Ok(length)
    }

    /// Records that no solution is shorter than `bound`.
    pub(crate) fn raise_bound(&mut self, bound: Length) -> Step {
        if bound <= self.lower_bound {
            return Ok(());
        }
        self.lower_bound = bound;
        self.pass_percent = None;
        self.report()
    }

    /// Calls the progress callback. Halts if the search has its answer, if the callback breaks, or
    /// if the time is up.
    pub(crate) fn report(&mut self) -> Step {
        debug_assert!(self.lower_bound <= self.best(), "the lower bound is false");
        let (Length(best), Length(lower_bound)) = (self.best(), self.lower_bound);
        let now = Progress { best, lower_bound, pass_percent: self.pass_percent };
        let flow = (self.caller.progress)(now);
        let time = *self.reported_at.insert((self.caller.clock)());
        let is_ruled_out = self.shorter_than().is_some_and(|asked| asked <= self.lower_bound);
        self.must_stop = flow.is_break() || self.is_late(time);
        if self.ends_when_proven && (self.best() <= self.stop_length() || is_ruled_out) {
            return Err(Halt::Finished);
        }
        if self.must_stop { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Lets a search whose solution is proven go on, to find the other shortest solutions.
    pub(crate) fn go_on_past_proof(&mut self) -> Step {
        self.ends_when_proven = false;
        if self.must_stop { Err(Halt::Stopped) } else { Ok(()) }
    }

    fn is_late(&self, now: Duration) -> bool {
        self.caller.time_limit.is_some_and(|limit| now >= limit)
    }

    pub(crate) fn into_path(self) -> Path {
        self.best.path
    }
}

impl Poll for Search<'_> {
    fn poll(&mut self) -> Step {
        let Some(reported_at) = self.reported_at else {
            return Ok(());
        };
        let now = (self.caller.clock)();
        if self.is_late(now) {
            return Err(Halt::Stopped);
        }
        if now >= reported_at + REPORT_EVERY { self.report() } else { Ok(()) }
    }
}
