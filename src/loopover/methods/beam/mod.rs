//! Short solutions for small boards: a beam search, with one search for every shape.
//!
//! At each depth the beam keeps the boards with the lowest score, as `weights` defines it, and
//! scores all their children. On boards up to about 5x5 it reaches the target. On larger ones it
//! stalls with a few tiles left, and hands its best *endings*, boards that a few 3-cycles would
//! solve, to `finish`. Equal tiles are matched to homes first.

mod changes;
mod cost;
mod ending;
mod geometry;
mod pairs;
mod select;
mod shard;
#[cfg(test)]
mod tests;
mod weights;

use fearless_simd::Level;

use super::shared::finish::finish;
use super::shared::method::{Budget, History, Method, ceiling};
use super::shared::task::Task;
use crate::loopover::model::{
    Axis, Drag, Length, Matched, Measure, Path, PathBuilder, Random, carried,
};
use crate::loopover::search::{Search, Step, parallel};
use crate::memory::{Fallible, collected, reserved};
use cost::{CostModel, whole_blocks};
use ending::{Ending, Endings};
use geometry::Geometry;
use pairs::Pairs;
use shard::{Context, Layer, Link, Shard};

/// How many of the best boards at each depth are rated as endings, at least: in all, and in each
/// shard. Rating is slow, so a narrow beam rates only one board in `BOARDS_PER_RATED`.
const MIN_RATED: usize = 64;
const MIN_RATED_PER_SHARD: usize = 8;
const BOARDS_PER_RATED: usize = 8;

/// A board is still far from solved while it needs more than one 3-cycle for every
/// `EARLY_TILES_PER_CYCLE` tiles.
const EARLY_TILES_PER_CYCLE: usize = 4;

/// The beam's greatest depth is this percentage of its usual depth, plus `PATIENCE`.
const MAX_DEPTH_PERCENT: usize = 150;

/// The number of depths without a better ending after which the beam gives up.
const PATIENCE: usize = 14;

/// The most tiles of each kind, on average. With more, a matching throws away too much freedom for
/// a beam to win.
const MAX_TILES_PER_KIND: usize = 6;

/// The percentages of a budget for the beam and for finishing its endings.
const WORK_PERCENT: u64 = 75;
const FINISHING_PERCENT: u64 = 25;

/// Above `MEDIUM_TILES`, a beam leaves much to finish, and takes only `MEDIUM_PERCENT` of its usual
/// work.
const MEDIUM_TILES: usize = 100;
const MEDIUM_PERCENT: u64 = 75;

/// A beam with up to `MODEST_WORK` takes at most about `MODEST_BYTES`, and any beam `MAX_BYTES`.
const MODEST_WORK: u64 = 200_000_000;
const MODEST_BYTES: usize = 40 << 20;
const MAX_BYTES: usize = 300 << 20;

/// The thousandths of the length that each doubling of the width saves: `NARROW_GAIN` below a width
/// of `WIDE` boards, and `WIDE_GAIN` from there on.
const WIDE: usize = 256;
const NARROW_GAIN: u64 = 200;
const WIDE_GAIN: u64 = 45;

/// An orderly board whose best solution has more than this percentage of a move for each tile is
/// taken for a pattern, such as a mirror image, and not for a board that is nearly solved.
const PATTERN_PERCENT: usize = 90;

#[derive(Default)]
pub(crate) struct Beam {
    history: History,
    last_width: usize,
}

impl Method for Beam {
    fn estimate(&self, task: &Task<'_>, budget: Budget, search: &Search<'_>) -> Option<Length> {
        let kinds = task.board.picture().map_or(task.tiles(), |picture| picture.kinds);
        let cost = CostModel::new(task.board.shape, task.board.measure)
            .filter(|_| task.tiles() <= MAX_TILES_PER_KIND * kinds)?;
        let gain = if self.last_width < WIDE { NARROW_GAIN } else { WIDE_GAIN };
        let estimate = self.history.extrapolate(budget, gain).unwrap_or_default();
        cost.is_worth_running(budget.percent(WORK_PERCENT))
            .then(|| estimate.max(search.lower_bound()))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let measure = task.board.measure;
        let work = budget.percent(WORK_PERCENT);
        let cost =
            CostModel::new(task.board.shape, measure).expect("the board has had an estimate");
        let beam_work =
            if task.tiles() > MEDIUM_TILES { work * MEDIUM_PERCENT / 100 } else { work };
        let max_bytes = if beam_work <= MODEST_WORK { MODEST_BYTES } else { MAX_BYTES };
        let width = cost.width(beam_work, max_bytes);

        // A symmetric board fills a beam with equivalent boards, and any first move breaks the
        // symmetry.
        let is_pattern = task.is_orderly && 100 * best.0 > PATTERN_PERCENT * task.tiles();
        let line = Random::new(budget.round).below(task.board.shape.rows) as u16;
        let opening = Drag { axis: Axis::Row, line, amount: is_pattern.into() };

        // In even rounds, a run solves the inverse board, which to a beam is a fresh puzzle.
        let inverse = budget.round.is_multiple_of(2).then(|| task.matched.inverse()).transpose()?;
        let board = inverse.as_ref().unwrap_or(&task.matched);
        let run = Run { measure, cost, opening, width, seed: budget.round, level: Level::new() };
        let mut paths =
            search.retry_on_one_thread(|search| run.paths(board, ceiling(best), search))?;
        if inverse.is_some() {
            paths = collected(paths.into_iter().map(Path::inverse))?;
        }
        let reached = finish(task, &paths, budget.percent(FINISHING_PERCENT), work, search)?;
        self.history.record(budget, best, reached);
        self.last_width = width;
        Ok(())
    }
}

/// How to run one beam.
#[derive(Clone, Copy)]
struct Run {
    measure: Measure,
    cost: CostModel,
    /// Every path starts with this drag, whose amount may be 0.
    opening: Drag,
    width: usize,
    /// Beams with different seeds share out their boards differently, so they take other paths.
    seed: u64,
    /// The instruction set. Each gives the same paths.
    level: Level,
}

impl Run {
    /// Paths no longer than the ceiling, that solve the board or come near to it.
    fn paths(self, board: &Matched, ceiling: Length, search: &mut Search<'_>) -> Step<Vec<Path>> {
        let shape = board.shape;
        let width = whole_blocks(self.width);
        let max_shard_width = self.cost.max_shard_width();
        let shard_count = width.div_ceil(max_shard_width).clamp(1, Link::MAX_SHARDS);
        let context = Context {
            geometry: Geometry::new(shape, self.measure, self.seed)?,
            pairs: Pairs::new(shape, self.measure, self.level)?,
            measure: self.measure,
            level: self.level,
            shards: shard_count,
            width: whole_blocks((width / shard_count).min(max_shard_width)),
            rated: (MIN_RATED / shard_count)
                .max(MIN_RATED_PER_SHARD)
                .min(width.div_ceil(BOARDS_PER_RATED)),
        };
        // The search starts from the board that the opening leaves.
        let source = |place| shape.index(carried(shape, place, self.opening.inverse()));
        let start =
            collected(shape.places().map(|place| shape.index(board.homes[source(place)]) as u8))?;
        let mut shards = collected((0..shard_count).map(Shard::new))?;
        let mut previous = collected((0..shard_count).map(|_| Layer::default()))?;
        parallel::for_each(search, &mut shards, 0, |shard, _| Ok(shard.start(&context, &start)?))?;

        let work = (context.width * self.cost.per_board) as u64;
        let mut endings = Endings::default();
        let max_depth = self.cost.depth * MAX_DEPTH_PERCENT / 100 + PATIENCE;
        for depth in 1..ceiling.0.min(max_depth) {
            for (shard, layer) in shards.iter_mut().zip(&mut previous) {
                std::mem::swap(&mut shard.layer, layer);
            }
            parallel::for_each(search, &mut shards, work, |shard, _| {
                Ok(shard.advance(&context, &previous)?)
            })?;
            endings.add(shards.iter().flat_map(|shard| &shard.endings).copied())?;
            // Early on, ratings get worse: tiles come nearer to home without arriving.
            let should_stop = |best: Ending| {
                let is_early = EARLY_TILES_PER_CYCLE * best.three_cycles > shape.tiles();
                let last_useful_depth = (best.depth + PATIENCE).min(best.expected_length());
                best.three_cycles == 0 || !is_early && depth >= last_useful_depth
            };
            if endings.best.is_some_and(should_stop) {
                break;
            }
        }
        let mut paths = reserved(endings.kept.len())?;
        for ending in &endings.kept {
            let moves = moves_back_from(ending, &shards, &context.geometry)?;
            let drags = [self.opening].into_iter().chain(moves.into_iter().rev());
            paths.push(PathBuilder::of(shape, drags)?);
        }
        Ok(paths)
    }
}

/// The moves that lead to an ending, from the last to the first.
fn moves_back_from(ending: &Ending, shards: &[Shard], geometry: &Geometry) -> Fallible<Vec<Drag>> {
    let (mut shard, mut index) = (ending.shard, ending.index);
    collected((0..ending.depth).rev().map(|depth| {
        let move_index;
        (shard, index, move_index) = shards[shard].links[depth][index].parts();
        geometry.moves[move_index]
    }))
}
