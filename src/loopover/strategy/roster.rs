//! The methods that improve a solution. `docs/code.md` names the kind of board that needs each.

use super::scheduler::{round_work, run_round};
use crate::loopover::methods::beam::{Beam, Score};
use crate::loopover::methods::belts::Belts;
use crate::loopover::methods::chain::Chains;
use crate::loopover::methods::deal::Deals;
use crate::loopover::methods::gather::Gathering;
use crate::loopover::methods::proof::Proving;
use crate::loopover::methods::repair::Repair;
use crate::loopover::methods::routing::{RouteColours, RouteTiles};
use crate::loopover::methods::scramble::{Kind, Scramble};
use crate::loopover::methods::shared::method::{Budget, Method};
use crate::loopover::methods::shared::task::Task;
use crate::loopover::methods::windows::Windows;
use crate::loopover::options::Effort;
use crate::loopover::search::{Search, Step};
use crate::memory::collected;

/// For ablations, in the order of the list in `improve`.
#[doc(hidden)]
pub const METHOD_NAMES: [&str; 14] = [
    "scramble",
    "whole-lines",
    "other-measure",
    "gathering",
    "route-colours",
    "colour-beam",
    "beam",
    "repair",
    "deals",
    "chains",
    "route-tiles",
    "belts",
    "windows",
    "proof",
];

/// Improves the search's solution for as long as the effort allows. `without` names a method to leave out.
pub(crate) fn improve(
    task: &Task<'_>,
    effort: Effort,
    without: Option<&str>,
    search: &mut Search<'_>,
) -> Step {
    search.report()?;
    if effort == Effort::FASTEST {
        return Ok(());
    }
    // Of methods with equal estimates, the earlier runs first.
    let all: [&mut dyn Method; METHOD_NAMES.len()] = [
        &mut Scramble::new(Kind::Plain),
        &mut Scramble::new(Kind::WholeLines),
        &mut Scramble::new(Kind::OtherMeasure),
        &mut Gathering::default(),
        &mut RouteColours::default(),
        &mut Beam::new(Score::Colours),
        &mut Beam::new(Score::Homes),
        &mut Repair::default(),
        &mut Deals::default(),
        &mut Chains::default(),
        &mut RouteTiles::default(),
        &mut Belts::default(),
        &mut Windows::default(),
        &mut Proving::new(task.board, effort)?,
    ];
    let wanted = all.into_iter().zip(METHOD_NAMES).filter(|&(_, name)| Some(name) != without);
    let mut methods = collected(wanted.map(|(method, _)| method))?;
    let last_round = if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() };
    for round in 2..=last_round {
        let budget = Budget { work: round_work(round, task.tiles()), round };
        run_round(&mut methods, task, budget, search)?;
    }
    Ok(())
}
