//! The best solution so far, and the caller who waits for it.

use std::ops::ControlFlow;
use std::time::Duration;

use super::halt::{Halt, Step};
use crate::loopover::model::{Board, Move, Shift};
use crate::loopover::options::{Progress, Solution};

/// How often the caller hears from a search that has found nothing new.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// All that a search knows of the world outside it.
pub(crate) struct Caller<'a> {
    /// The time since the call began. It only ever stops a search, and never steers one.
    pub(crate) clock: &'a dyn Fn() -> Duration,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    pub(crate) threads: usize,
}

/// `best` always solves the board, and is never shorter than `lower_bound`.
pub(crate) struct Search<'a> {
    board: &'a Board,
    best: Vec<Move>,
    lower_bound: usize,
    caller: Caller<'a>,
    reported_at: Duration,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        board: &'a Board,
        first: Vec<Move>,
        lower_bound: usize,
        caller: Caller<'a>,
    ) -> Self {
        debug_assert!(
            board.is_solved_by(Shift::merged(&first)) != Ok(false),
            "the first solution is wrong"
        );
        Self { board, best: first, lower_bound, caller, reported_at: Duration::ZERO }
    }

    /// The length of the best solution so far.
    pub(crate) fn best(&self) -> usize {
        self.best.len()
    }

    pub(crate) fn best_moves(&self) -> &[Move] {
        &self.best
    }

    pub(crate) fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    pub(super) fn threads(&self) -> usize {
        self.caller.threads
    }

    /// Runs a method. If memory runs out while it has helpers, it runs again without them, and so
    /// does the rest of the search. It must change nothing until it has its result.
    pub(crate) fn alone_if_starved<T>(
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

    /// Keeps a tidy solution if it is shorter than the best.
    pub(crate) fn offer(&mut self, moves: Vec<Move>) -> Step {
        debug_assert!(
            self.board.is_solved_by(Shift::merged(&moves)) != Ok(false),
            "a solution is wrong"
        );
        if moves.len() >= self.best() {
            return Ok(());
        }
        self.best = moves;
        self.report()
    }

    /// Records that no solution is shorter than `bound`.
    pub(crate) fn raise_bound(&mut self, bound: usize) -> Step {
        if bound <= self.lower_bound {
            return Ok(());
        }
        self.lower_bound = bound;
        self.report()
    }

    pub(crate) fn report(&mut self) -> Step {
        debug_assert!(self.lower_bound <= self.best(), "the lower bound is false");
        let now = Progress { best: self.best(), lower_bound: self.lower_bound };
        let flow = (self.caller.progress)(now);
        self.reported_at = (self.caller.clock)();
        if self.best() <= self.lower_bound {
            return Err(Halt::Proven);
        }
        if flow.is_break() || self.is_late(self.reported_at) { Err(Halt::Stopped) } else { Ok(()) }
    }

    pub(crate) fn poll(&mut self) -> Step {
        let now = (self.caller.clock)();
        if self.is_late(now) {
            return Err(Halt::Stopped);
        }
        if now >= self.reported_at + REPORT_EVERY { self.report() } else { Ok(()) }
    }

    fn is_late(&self, now: Duration) -> bool {
        self.caller.time_limit.is_some_and(|limit| now >= limit)
    }

    pub(crate) fn into_solution(self, stopped: bool) -> Solution {
        Solution { moves: self.best, lower_bound: self.lower_bound, stopped }
    }
}
