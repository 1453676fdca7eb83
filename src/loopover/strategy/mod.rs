//! The one place that picks among the methods, and shares out the work. `plan` has the choices.
//!
//! Effort `n` runs the rounds from 2 to `n` in turn and keeps the best solution of any, so a higher
//! effort never does worse.

mod attempts;
mod finish;
mod first;
mod order;
mod plan;
mod proving;
mod round;
mod when;

pub(super) use first::start;
pub(super) use plan::PLAN;

use super::options::Effort;
use super::search::{Poll, Step};
use round::Round;

/// Improves the search's solution for as long as the effort allows. `watch` hears of each method
/// that has run, and whether it found a better solution.
pub(super) fn improve(round: &mut Round<'_>, watch: &mut dyn FnMut(&'static str, bool)) -> Step {
    watch(round.leader, true);
    round.search.report()?;
    let last = if round.effort == Effort::SHORTEST { u64::MAX } else { round.effort.0.into() };
    for number in 2..=last {
        round.number = number;
        for row in PLAN {
            round.search.poll()?;
            [round.work, round.finishing] = [row.work, row.finishing].map(|part| round.share(part));
            if (row.when)(round) {
                let (before, outcome) = (round.search.best(), (row.run)(round));
                let is_better = round.search.best() < before;
                round.leader = if is_better { row.name } else { round.leader };
                watch(row.name, is_better);
                outcome?;
            }
        }
    }
    Ok(())
}
