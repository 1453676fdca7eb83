//! Shortens the best solution when the caller gave known moves. Those may be more than annealing can
//! hold together, so each *window* of the list is annealed as a puzzle of its own.

use super::shared::method::{Budget, History, Method};
use super::shared::remainder::solved_by;
use super::shared::task::Task;
use super::shared::unscramble::{run_settings, unscramble};
use crate::loopover::model::{Board, Goal, Length, PathBuilder, Point, Random};
use crate::loopover::search::{Search, Step};

const WORK_PERCENT: u64 = 60;

/// A window needs this much work for each of its moves, and for each tile to set it up.
const WORK_PER_MOVE: u64 = 10_000;
const WORK_PER_TILE: u64 = 30;

/// Shortening is over once this many runs in a row have gained nothing.
const MAX_TIES: u32 = 4;

#[derive(Default)]
pub(crate) struct Windows(History);

impl Method for Windows {
    fn estimate(&self, task: &Task<'_>, _: Budget, search: &Search<'_>) -> Option<Length> {
        (task.has_known_moves && self.0.ties < MAX_TIES).then(|| Length(search.best().0 - 1))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let (shape, measure, best) = (task.board.shape, task.board.measure, search.best());
        let (window, set_up) = (shape.rows + shape.columns, WORK_PER_TILE * task.tiles() as u64);
        let work = task.with_bonus(budget.percent(WORK_PERCENT)) + 2 * set_up;
        // Windows overlap by half. If the work does not pay for all, they are spread over the list.
        let affordable = (work / (WORK_PER_MOVE * window as u64 + set_up)) as usize;
        let count = (2 * best.0 / window).saturating_sub(1).min(affordable).max(1);
        let settings = run_settings(work / count as u64, measure, Length(0));
        let mut random = Random::new(budget.round);
        for index in 0..count {
            let (whole, Length(length)) = (search.best_path(), search.best());
            let middle = index * (length / count) + random.below(length / count + 1);
            let start = middle.saturating_sub(window / 2).min(length.saturating_sub(window));
            let from = measure.advance(whole, Point::default(), Length(start));
            let to = measure.advance(whole, from, Length(window));
            let (piece, meter) =
                (PathBuilder::of(shape, whole.between(from, to))?, &mut search.meter());
            // Only a whole solution may leave equal tiles in other cells than before.
            let part = (length > window).then(|| solved_by(shape, &piece, meter)).transpose()?;
            let part = part.map(|tiles| Board::new(Goal::Distinct(tiles), measure));
            let board = part.as_ref().unwrap_or(task.board);
            let found = unscramble(board, &piece, measure, settings, budget.round, meter)?.solution;
            if let Some(shorter) = found.filter(|found| measure.of(found) < measure.of(&piece)) {
                let whole = search.best_path();
                let drags = whole.between(Point::default(), from).chain(shorter.drags());
                search
                    .offer(PathBuilder::of(shape, drags.chain(whole.between(to, whole.end())))?)?;
            }
        }
        self.0.record(budget, best, Some(search.best()));
        Ok(())
    }
}
