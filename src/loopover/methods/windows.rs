//! Shortens the best solution when the caller gave known moves. Their list may be too long to
//! anneal whole, so each *window*, a stretch of consecutive moves, is annealed as a puzzle of its
//! own.

use super::shared::method::{Budget, History, Method};
use super::shared::remainder::solved_by;
use super::shared::task::Task;
use super::shared::unscramble::{run_settings, unscramble};
use crate::loopover::model::{Board, Goal, Length, PathBuilder, Point, Random};
use crate::loopover::search::{Search, Step};

/// The percentage of a budget that a run takes.
const WORK_PERCENT: u64 = 60;

/// The work that a window needs: to anneal each of its moves, and to set up each tile of the board.
const WORK_PER_MOVE: u64 = 10_000;
const WORK_PER_TILE: u64 = 30;

/// The method gives up after `MAX_TIES` runs in a row that gain nothing.
const MAX_TIES: u32 = 4;

#[derive(Default)]
pub(crate) struct Windows(History);

impl Method for Windows {
    fn estimate(&self, task: &Task<'_>, _: Budget, search: &Search<'_>) -> Option<Length> {
        (task.has_known_moves && self.0.ties < MAX_TIES).then(|| Length(search.best().0 - 1))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let Board { shape, measure, .. } = *task.board;
        let best = search.best();
        let window_length = shape.rows + shape.columns;
        let setup_work = WORK_PER_TILE * task.tiles() as u64;
        let work = task.with_bonus(budget.percent(WORK_PERCENT)) + 2 * setup_work;
        // Windows overlap by half. If the work does not pay for all, they are spread over the list.
        let affordable = (work / (WORK_PER_MOVE * window_length as u64 + setup_work)) as usize;
        let needed = (2 * best.0 / window_length).saturating_sub(1);
        let count = needed.min(affordable).max(1);
        let settings = run_settings(work / count as u64, measure, Length(0));
        let mut random = Random::new(budget.round);
        for index in 0..count {
            let whole = search.best_path();
            let Length(length) = search.best();
            let spacing = length / count;
            let middle = index * spacing + random.below(spacing + 1);
            let start =
                middle.saturating_sub(window_length / 2).min(length.saturating_sub(window_length));
            let from = measure.advance(whole, Point::default(), Length(start));
            let to = measure.advance(whole, from, Length(window_length));
            let piece = PathBuilder::of(shape, whole.between(from, to))?;
            let meter = &mut search.meter();
            // The moves after a window rely on where it leaves each tile, so equal tiles are told
            // apart unless the window is the whole solution.
            let subproblem =
                (length > window_length).then(|| solved_by(shape, &piece, meter)).transpose()?;
            let subproblem = subproblem.map(|tiles| Board::new(Goal::Distinct(tiles), measure));
            let board = subproblem.as_ref().unwrap_or(task.board);
            let found = unscramble(board, &piece, measure, settings, budget.round, meter)?.solution;
            if let Some(shorter) = found.filter(|found| measure.of(found) < measure.of(&piece)) {
                let whole = search.best_path();
                let before = whole.between(Point::default(), from);
                let after = whole.between(to, whole.end());
                let spliced = PathBuilder::of(shape, before.chain(shorter.drags()).chain(after))?;
                search.offer(spliced)?;
            }
        }
        self.0.record(budget, best, Some(search.best()));
        Ok(())
    }
}
