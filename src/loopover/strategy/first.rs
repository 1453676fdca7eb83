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
    // Whether to try a method whose solutions have at least `min_length` moves.
    let may_gain = |min_length: Length, search: &Search<'_>| {
        min_length.max(search.stop_length()) < search.best()
    };

    // Turned lines, gathering and deals each suit only some boards, and give far shorter solutions
    // on those.
    if may_gain(Length(0), search)
        && let Some(path) = lines::solution(&task, &mut search.meter())?
    {
        search.offer(path)?;
    }
    if may_gain(Length(0), search) {
        gather::first_solution(&task, search)?;
    }
    if deal::optimistic_length(&task).is_some_and(|length| may_gain(length, search)) {
        deal::first_solution(&task, search)?;
    }

    // Belts and chains solve any board. If there is no solution yet, the best length is infinite,
    // so one of the two runs.
    let path = match board.measure {
        Measure::Shifts if may_gain(belts::optimistic_length(&task), search) => {
            belts::first_solution(&task, &mut search.meter())?
        }
        Measure::Drags if may_gain(chain::optimistic_length(&task), search) => {
            chain::first_solution(&task, &mut search.meter())?
        }
        _ => return Ok(task),
    };
    search.offer(path)?;
    Ok(task)
}
