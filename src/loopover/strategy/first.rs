//! The first solution, in time linear in its moves. Only a lack of memory can stop it being found.

use crate::loopover::methods::shared::lines;
use crate::loopover::methods::shared::task::Task;
use crate::loopover::methods::{belts, chain, deal, gather};
use crate::loopover::model::{Board, Length, Measure, Path};
use crate::loopover::search::{Search, Step};

/// Gives `search` a solution, which is no longer than any `known` one.
pub(crate) fn first_solution<'a>(
    board: &'a Board,
    known: Option<Path>,
    search: &mut Search<'_>,
) -> Step<Task<'a>> {
    let task = Task::new(board, known.is_some(), &mut search.meter())?;
    let is_solved = search.lower_bound() == Length(0);
    if let Some(path) = if is_solved { Some(Path::default()) } else { known } {
        search.offer(path)?;
    }
    let may_gain = |least: Length, search: &Search<'_>| least.max(search.enough()) < search.best();

    // Each of these three suits only some boards, and is far shorter on those.
    if may_gain(Length(0), search)
        && let Some(path) = lines::solution(&task, &mut search.meter())?
    {
        search.offer(path)?;
    }
    if may_gain(Length(0), search) {
        gather::first_solution(&task, search)?;
    }
    if deal::least_length(&task).is_some_and(|least| may_gain(least, search)) {
        deal::first_solution(&task, search)?;
    }

    // These two solve any board. With no solution yet, the best length is infinite, so one of them runs.
    let path = match board.measure {
        Measure::Shifts if may_gain(belts::least_length(&task), search) => {
            belts::first_solution(&task, &mut search.meter())?
        }
        Measure::Drags if may_gain(chain::least_length(&task), search) => {
            chain::first_solution(&task, &mut search.meter())?
        }
        _ => return Ok(task),
    };
    search.offer(path)?;
    Ok(task)
}
