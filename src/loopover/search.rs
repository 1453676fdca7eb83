//! What every method of improving a solution shares: the best so far, the clock and the caller.

use std::collections::TryReserveError;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::moves::Move;
use super::options::{Progress, Solution};

/// How often the caller hears from a search that has found nothing new.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Why a search ends before its budget does.
#[derive(Debug)]
pub(super) enum Halt {
    /// The best solution is as short as the lower bound.
    Proven,
    /// The time limit or the callback said so.
    Stopped,
    Memory(TryReserveError),
}

impl From<TryReserveError> for Halt {
    fn from(error: TryReserveError) -> Self {
        Self::Memory(error)
    }
}

pub(super) type Step<T = ()> = Result<T, Halt>;

/// Asks whether to go on. Long loops call it every few milliseconds at least.
pub(super) type Poll<'a> = &'a mut dyn FnMut() -> Step;

pub(super) type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

pub(super) struct Search<'a> {
    best: Vec<Move>,
    lower_bound: usize,
    pub(super) threads: usize,
    deadline: Option<Instant>,
    reported_at: Instant,
    callback: Callback<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        first: Solution,
        threads: usize,
        deadline: Option<Instant>,
        callback: Callback<'a>,
    ) -> Self {
        let (best, lower_bound) = (first.moves, first.lower_bound);
        Self { best, lower_bound, threads, deadline, reported_at: Instant::now(), callback }
    }

    /// The length of the best solution so far.
    pub(super) fn best(&self) -> usize {
        self.best.len()
    }

    pub(super) fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Keeps a tidy solution if it is shorter than the best.
    pub(super) fn offer(&mut self, moves: Vec<Move>) -> Step {
        if moves.len() >= self.best() {
            return Ok(());
        }
        self.best = moves;
        self.report()
    }

    /// Records that no solution is shorter than `bound`.
    pub(super) fn raise_bound(&mut self, bound: usize) -> Step {
        if bound <= self.lower_bound {
            return Ok(());
        }
        self.lower_bound = bound;
        self.report()
    }

    pub(super) fn report(&mut self) -> Step {
        let flow =
            (self.callback)(Progress { best: self.best.len(), lower_bound: self.lower_bound });
        self.reported_at = Instant::now();
        if self.best() <= self.lower_bound {
            return Err(Halt::Proven);
        }
        if flow.is_break() || self.is_late(self.reported_at) { Err(Halt::Stopped) } else { Ok(()) }
    }

    pub(super) fn poll(&mut self) -> Step {
        let now = Instant::now();
        if self.is_late(now) {
            return Err(Halt::Stopped);
        }
        if now.duration_since(self.reported_at) >= REPORT_EVERY { self.report() } else { Ok(()) }
    }

    fn is_late(&self, now: Instant) -> bool {
        self.deadline.is_some_and(|deadline| now >= deadline)
    }

    pub(super) fn into_solution(self, stopped: bool) -> Solution {
        Solution { moves: self.best, lower_bound: self.lower_bound, stopped }
    }
}
