//! Whole lines that were moved together, whose amounts can be read off the board.

mod slide;
mod turns;
mod votes;

use super::task::Task;
use crate::loopover::model::Path;
use crate::loopover::search::{Meter, Step};
use votes::Turned;

/// Turned lines make an opening if at most this percentage of the misplaced tiles stay misplaced.
const MAX_LEFT_PERCENT: usize = 25;

/// On a board of up to `MAX_TILES_ALWAYS_TRIED` tiles the vote is always taken, as
/// `Task::is_orderly` may miss order that is there.
const MAX_TILES_ALWAYS_TRIED: usize = 100;

/// The work of reading the lines' amounts, for each tile.
const WORK_PER_TILE: u64 = 60;

/// The work of looking for a slide of a picture, besides `WORK_PER_TILE` for each tile.
const SLIDE_WORK: u64 = 2_500_000;

/// A solution that turns each row at most once and then each column, or the other way round, if the
/// tiles' votes show one. Finding it takes linear time.
pub(crate) fn solution(task: &Task<'_>, meter: &mut Meter<'_>) -> Step<Option<Path>> {
    Ok(by_votes(task, meter)?.filter(|turned| turned.misplaced == 0).map(|turned| turned.path))
}

/// Moves of whole lines that put most of the misplaced tiles right, if there are such moves.
pub(crate) fn opening(task: &Task<'_>, meter: &mut Meter<'_>) -> Step<Option<Path>> {
    if let Some(picture) = task.board.picture() {
        let work = SLIDE_WORK + WORK_PER_TILE * task.tiles() as u64;
        let slid = slide::best(picture, work, meter)?;
        let path = if slid.is_empty() { turns::best(picture, meter)? } else { slid };
        if !path.is_empty() {
            return Ok(Some(path));
        }
    }
    let helps = |turned: &Turned| 100 * turned.misplaced <= MAX_LEFT_PERCENT * task.misplaced;
    Ok(by_votes(task, meter)?.filter(helps).map(|turned| turned.path))
}

fn by_votes(task: &Task<'_>, meter: &mut Meter<'_>) -> Step<Option<Turned>> {
    if !task.is_orderly && task.tiles() > MAX_TILES_ALWAYS_TRIED {
        return Ok(None);
    }
    let after_each_row = || meter.spend(WORK_PER_TILE * task.board.shape.columns as u64);
    votes::best(&task.matched, |cell| task.board.is_blank(cell), after_each_row).map(Some)
}
