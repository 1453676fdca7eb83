//! The interface between the scheduler and a method, and a record that a method can estimate from.

use super::task::Task;
use crate::loopover::model::Length;
use crate::loopover::search::{Search, Step};

/// One way of finding a solution. A value lasts for one solve, and holds what its runs have shown.
pub(crate) trait Method {
    /// A guess at the length that a run with `budget` would reach. `None` if the method does
    /// not suit the board, needs more work, or has nothing more to offer.
    ///
    /// Methods run in the order of their estimates, and only while those are below the best length.
    /// So a first estimate should be optimistic, or the method may never run and learn a better
    /// one. A method that cannot tell gives the lower bound, and runs early. A method that improves
    /// the best solution gives the best length less one, and runs last.
    fn estimate(&self, task: &Task<'_>, budget: Budget, search: &Search<'_>) -> Option<Length>;

    /// Offers `search` any whole solutions that the method finds.
    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step;
}

/// What one run of a method is given.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Counted steps, of one or two nanoseconds each. A method scales this to suit its own needs.
    pub(crate) work: u64,
    /// The round's number: 1 for the first solution, and then from 2. It also seeds the run's
    /// random choices.
    pub(crate) round: u64,
}

impl Budget {
    pub(crate) fn percent(self, percent: u64) -> u64 {
        self.work * percent / 100
    }
}

/// A solution is worth finishing and measuring up to this percentage of the best one's length.
const CEILING_PERCENT: usize = 125;

/// The length from which a solution is too far behind `best` to be worth finishing.
pub(crate) fn ceiling(best: Length) -> Length {
    let moves = (best.0 as u64).saturating_mul(CEILING_PERCENT as u64).div_ceil(100);
    Length(moves.try_into().unwrap_or(usize::MAX))
}

/// The most doublings of the work that an estimate counts on.
const MAX_DOUBLINGS: u32 = 4;

/// A run that is longer than the best solution by at most `1 / TIE_PARTS` of it counts as a tie.
const TIE_PARTS: usize = 50;

/// How a method's runs have gone on this board.
#[derive(Default)]
pub(crate) struct History {
    /// The length that the last run reached, and that run's work. A failure, or a length far
    /// behind, counts as the `ceiling` of that time. So a method that gains much from more work
    /// gets another try, and one that gains little does not.
    last: Option<(Length, u64)>,
    pub(crate) runs: u32,
    /// How many runs in a row have only tied with the best solution that they began with.
    pub(crate) ties: u32,
}

impl History {
    /// Records a run. `best` is the best length when the run began, and `reached` is the length of
    /// the run's own solution, if it found one.
    pub(crate) fn record(&mut self, budget: Budget, best: Length, reached: Option<Length>) {
        let reached = reached.map_or(ceiling(best), |length| length.min(ceiling(best)));
        self.last = Some((reached, budget.work));
        self.runs += 1;
        let is_tie = (best.0..=best.0 + best.0 / TIE_PARTS).contains(&reached.0);
        self.ties = if is_tie { self.ties + 1 } else { 0 };
    }

    /// Whether there has been a run, and the last one failed or was longer than `best`.
    pub(crate) fn is_behind(&self, best: Length) -> bool {
        self.last.is_some_and(|(reached, _)| reached > best)
    }

    /// Whether the last run's work was within `MAX_DOUBLINGS` doublings of `budget`, so that its
    /// result is still a guide.
    pub(crate) fn is_recent(&self, budget: Budget) -> bool {
        self.last.is_some_and(|(_, work)| budget.work >> MAX_DOUBLINGS <= work)
    }

    /// The last run's length, less `gain_per_mille` for each doubling of the work since. A fresh
    /// seed gains too, so at least one doubling is counted. `None` before the first run.
    pub(crate) fn extrapolate(&self, budget: Budget, gain_per_mille: u64) -> Option<Length> {
        let (Length(length), work) = self.last?;
        let doublings = (budget.work.div_ceil(work)).next_power_of_two().ilog2();
        let thousandths = (0..doublings.clamp(1, MAX_DOUBLINGS))
            .fold(1000 * length as u64, |left, _| left * (1000 - gain_per_mille) / 1000);
        Some(Length((thousandths / 1000) as usize))
    }
}
