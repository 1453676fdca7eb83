//! The caller who waits for a level: the par that it asked for, and the progress that it is shown.

use crate::loopover::model::{Board, Length, Path};
use crate::loopover::options::Progress;
use crate::loopover::search::{Halt, Poll, Search, SharedCaller, Step};

pub(super) struct LevelCaller<'a> {
    pub(super) par: Length,
    pub(super) shared: SharedCaller<'a>,
}

impl LevelCaller<'_> {
    pub(super) fn note_depth(&mut self, depth: Length) {
        show_depth(&mut self.shared.shown, depth, self.par);
    }

    /// Calls `run` on a new search, to which it must first offer a solution. The search ends early
    /// once it has a solution shorter than `to_beat`. Gives the best solution and the lower bound.
    pub(super) fn search(
        &mut self,
        board: &Board,
        Length(to_beat): Length,
        run: impl FnOnce(&mut Search<'_>) -> Step,
    ) -> Step<(Path, Length)> {
        let par = self.par;
        let is_enough = |now: Progress, shown: &mut Progress| {
            show_depth(shown, Length(now.lower_bound), par);
            now.best < to_beat
        };
        let (outcome, solution, lower_bound) = self.shared.search(board, is_enough, run);
        outcome?;
        Ok((solution.ok_or(Halt::Stopped)?, lower_bound))
    }
}

/// The callback gets the greatest depth so far as `best`, as a sign of progress. That is kept below
/// the par, which only a finished level reaches.
fn show_depth(shown: &mut Progress, Length(depth): Length, Length(par): Length) {
    shown.best = shown.best.max(depth.min(par - 1));
}

impl Poll for LevelCaller<'_> {
    fn poll(&mut self) -> Step {
        self.shared.poll()
    }
}
