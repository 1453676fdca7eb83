//! The methods that improve a solution. `docs/code.md` names the boards that need each.

use super::scheduler::{round_work, run_round};
use crate::loopover::exact::Table;
use crate::loopover::methods::beam::Beam;
use crate::loopover::methods::belts::Belts;
use crate::loopover::methods::chain::Chains;
use crate::loopover::methods::deal::Deals;
use crate::loopover::methods::gather::Gathering;
use crate::loopover::methods::proof::Proving;
use crate::loopover::methods::repair::Repair;
use crate::loopover::methods::routing::{RouteColours, RouteTiles};
use crate::loopover::methods::scramble::{Scramble, Variant};
use crate::loopover::methods::shared::method::{Budget, Method};
use crate::loopover::methods::shared::task::Task;
use crate::loopover::methods::windows::Windows;
use crate::loopover::options::Effort;
use crate::loopover::search::{Search, Step};
use crate::memory::collected;

/// For ablations: the names in the list in `run_rounds`.
#[doc(hidden)]
pub const METHOD_NAMES: &[&str] = &[
    "scramble",
    "whole-lines",
    "other-measure",
    "gathering",
    "route-colours",
    "beam",
    "repair",
    "deals",
    "chains",
    "route-tiles",
    "belts",
    "windows",
    "proof",
];

/// How hard to improve a solution.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) effort: Effort,
    /// The work of each round, as a percentage of the usual.
    pub(crate) work_percent: u64,
    /// A method to leave out.
    pub(crate) without: Option<&'static str>,
}

impl Plan {
    pub(crate) fn of(effort: Effort) -> Self {
        Self { effort, work_percent: 100, without: None }
    }
}

/// Improves the search's solution for as long as the effort allows. `around_target` is the exact
/// search's table of the boards near the target: it uses any that is given, and leaves its own
/// there for a later call.
pub(crate) fn improve(
    task: &Task<'_>,
    plan: Plan,
    around_target: &mut Option<Table>,
    search: &mut Search<'_>,
) -> Step {
    // The caller can stop a search only from its first report on.
    search.report()?;
    if plan.effort == Effort::FASTEST {
        return Ok(());
    }
    let mut proving = Proving::new(task.board, plan.effort)?;
    proving.proof.around_target = around_target.take();
    let outcome = run_rounds(task, plan, &mut proving, search);
    *around_target = proving.proof.around_target;
    outcome
}

fn run_rounds(
    task: &Task<'_>,
    plan: Plan,
    proving: &mut Proving<'_>,
    search: &mut Search<'_>,
) -> Step {
    let Plan { effort, work_percent, without } = plan;
    // Of methods with equal estimates, the earlier runs first.
    let all: [(&str, &mut dyn Method); METHOD_NAMES.len()] = [
        ("scramble", &mut Scramble::new(Variant::Plain)),
        ("whole-lines", &mut Scramble::new(Variant::WholeLines)),
        ("other-measure", &mut Scramble::new(Variant::OtherMeasure)),
        ("gathering", &mut Gathering::default()),
        ("route-colours", &mut RouteColours::default()),
        ("beam", &mut Beam::default()),
        ("repair", &mut Repair::default()),
        ("deals", &mut Deals::default()),
        ("chains", &mut Chains::default()),
        ("route-tiles", &mut RouteTiles::default()),
        ("belts", &mut Belts::default()),
        ("windows", &mut Windows::default()),
        ("proof", proving),
    ];
    debug_assert!(all.iter().all(|(name, _)| METHOD_NAMES.contains(name)));
    let wanted = all.into_iter().filter(|&(name, _)| Some(name) != without);
    let mut methods = collected(wanted.map(|(_, method)| method))?;
    let last_round = if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() };
    for round in 2..=last_round {
        let work = round_work(round, task.tiles()) * work_percent / 100;
        let budget = Budget { work, round };
        run_round(&mut methods, task, budget, search)?;
    }
    Ok(())
}
