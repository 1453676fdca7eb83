//! The caller who waits for a level.

use crate::loopover::model::{Board, Length, Path};
use crate::loopover::options::Progress;
use crate::loopover::search::{Halt, Host, Poll, Search, Step};

pub(super) struct Client<'a> {
    pub(super) par: Length,
    pub(super) host: Host<'a>,
}

impl Client<'_> {
    pub(super) fn reach(&mut self, depth: Length) {
        show_depth(&mut self.host.shown, depth, self.par);
    }

    /// Runs a search, which must first be offered a solution, until it has one that is shorter than `to_beat`.
    /// Gives the best solution and the lower bound.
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
        let (outcome, solution, lower_bound) = self.host.search(board, is_enough, run);
        outcome?;
        Ok((solution.ok_or(Halt::Stopped)?, lower_bound))
    }
}

/// The callback gets the greatest depth so far, as a sign of progress. Only a finished level reaches the par.
fn show_depth(shown: &mut Progress, Length(depth): Length, Length(par): Length) {
    shown.best = shown.best.max(depth.min(par - 1));
}

impl Poll for Client<'_> {
    fn poll(&mut self) -> Step {
        self.host.poll()
    }
}
