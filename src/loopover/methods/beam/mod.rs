//! Short solutions for small boards: a beam search, with one search for every shape.
//!
//! At each depth the beam keeps the boards that its `score` likes best, and looks at all their
//! children. On boards up to about 5x5 it reaches the target. On larger ones it stalls with a few
//! tiles left, and hands its best endings to `insertion`.

mod changes;
mod cost;
mod ending;
mod geometry;
mod looks;
mod pairs;
mod score;
mod select;
mod shard;
#[cfg(test)]
mod tests;
mod weights;

use fearless_simd::Level;

use super::method::{Heat, Method, Outcome, Outlook};
use super::question::Question;
use crate::loopover::model::{Board, Goal, Length, Path, Shape, Tidy};
use crate::loopover::search::{Search, Step, workers};
use crate::memory::{Fallible, collected, reserved};
use cost::{Cost, whole_blocks};
use ending::{Ending, Endings};
use geometry::Geometry;
use score::Scorer;
use shard::{Layer, Link, Setting, Shard};

/// How many endings to keep for each number of 3-cycles that they lack.
const ENDINGS: usize = 16;

/// How many of the best boards at each depth are rated as endings, at least: in all, and in each
/// shard. Rating is slow, so a narrow beam rates only one board in `BOARDS_PER_RATED`.
const RATED: usize = 64;
const RATED_PER_SHARD: usize = 8;
const BOARDS_PER_RATED: usize = 8;

/// A board is still far from solved while it needs a 3-cycle for every so many tiles.
const EARLY_TILES_PER_CYCLE: usize = 4;

/// The beam goes no deeper than this percentage of the usual depth, and its patience.
const MOST_DEPTH_PERCENT: usize = 150;

/// The beam gives up after this many depths without a better ending.
const PATIENCE: usize = 14;

/// Above this many tiles, a beam leaves so many strays that it passes a part of its work on.
const MEDIUM: usize = 100;

/// The most memory for a beam, up to this much work and above it.
const MODEST: (usize, u64) = (40 << 20, 200_000_000);
const MOST_BYTES: usize = 300 << 20;

/// The thousandths that a beam gains each time that its width doubles.
const NARROW_GAIN: u32 = 200;
const WIDE_GAIN: u32 = 45;

/// Every other heat solves the inverse board, which to a beam is a fresh puzzle.
pub(crate) const BY_HOMES: Method = Method {
    name: "beam",
    floor: |Question { board, .. }, heat| {
        Cost::for_distinct_tiles(board.shape, board.measure)?.floor(heat)
    },
    run: |question @ Question { board, matched, .. }, heat, search| {
        let (cost, is_inverse) =
            (Cost::for_distinct_tiles(board.shape, board.measure), heat.seed % 2 == 0);
        let tiles = if is_inverse { matched.inverse()? } else { matched.copy()? };
        let work = if question.tiles() > MEDIUM { heat.work / 4 * 3 } else { heat.work };
        let board = Board::new(Goal::Distinct(tiles), board.measure);
        let mut outcome = run(&board, cost, &Heat { work, ..*heat }, search)?;
        for path in outcome.drafts.iter_mut().filter(|_| is_inverse) {
            *path = std::mem::take(path).inverse();
        }
        Ok(outcome)
    },
    shares: [75, 25],
    ..Method::PLAIN
};

pub(crate) const BY_LOOKS: Method = Method {
    name: "looks beam",
    floor: |Question { board, .. }, heat| {
        Cost::for_repeated_tiles(board.picture()?, board.measure)?.floor(heat)
    },
    run: |Question { board, .. }, heat, search| {
        let cost = board.picture().and_then(|it| Cost::for_repeated_tiles(it, board.measure));
        run(board, cost, heat, search)
    },
    shares: [120, 55],
    ..Method::PLAIN
};

fn run(board: &Board, cost: Option<Cost>, heat: &Heat, search: &mut Search<'_>) -> Step<Outcome> {
    let Some(cost) = cost else {
        return Ok(Outcome::NOTHING);
    };
    let width = cost.width(heat.work, if heat.work <= MODEST.1 { MODEST.0 } else { MOST_BYTES });
    let beam = Beam { cost, width, seed: heat.seed, level: Level::new() };
    let outlook = Some(Outlook::Gains(if width < cost.wide { NARROW_GAIN } else { WIDE_GAIN }));
    Ok(Outcome { outlook, ..Outcome::drafted(beam.paths(board, heat.ceiling, search)?)? })
}

/// How to run one beam.
#[derive(Clone, Copy)]
struct Beam {
    cost: Cost,
    width: usize,
    /// Beams with different seeds share out their boards differently, so they take other paths.
    seed: u64,
    /// The instruction set. Each gives the same paths.
    level: Level,
}

impl Beam {
    /// Paths shorter than the ceiling, that solve the board or come near to it.
    fn paths(self, board: &Board, ceiling: Length, search: &mut Search<'_>) -> Step<Vec<Path>> {
        let shape = board.shape;
        let (width, shard_width) = (whole_blocks(self.width), self.cost.most_per_shard());
        let count = width.div_ceil(shard_width).clamp(1, Link::MAX_SHARDS);
        let setting = Setting {
            geometry: Geometry::new(shape, board.measure, self.seed)?,
            scorer: Scorer::new(board, self.level)?,
            measure: board.measure,
            level: self.level,
            shards: count,
            width: whole_blocks((width / count).min(shard_width)),
            rated: (RATED / count).max(RATED_PER_SHARD).min(width.div_ceil(BOARDS_PER_RATED)),
        };
        let first = collected((0..shape.tiles()).map(|cell| board.held(cell) as u8))?;
        let mut shards = collected((0..count).map(Shard::new))?;
        let mut before = collected((0..count).map(|_| Layer::default()))?;
        workers::for_each(search, &mut shards, 0, |shard, _| Ok(shard.start(&setting, &first)?))?;

        let work = (setting.width * self.cost.per_board) as u64;
        let mut endings = Endings::new(ENDINGS);
        let most_depths = self.cost.depth * MOST_DEPTH_PERCENT / 100 + PATIENCE;
        for depth in 1..ceiling.0.min(most_depths) {
            shards
                .iter_mut()
                .zip(&mut before)
                .for_each(|(shard, layer)| std::mem::swap(&mut shard.layer, layer));
            workers::for_each(search, &mut shards, work, |shard, _| {
                Ok(shard.advance(&setting, &before)?)
            })?;
            endings.add(shards.iter().flat_map(|shard| &shard.endings).copied())?;
            // Early on, ratings get worse: tiles come nearer to home without arriving.
            let is_past_hope = |best: Ending| {
                let is_early = EARLY_TILES_PER_CYCLE * best.three_cycles > shape.tiles();
                let last_hope = (best.depth + PATIENCE).min(best.expected_length());
                best.three_cycles == 0 || !is_early && depth >= last_hope
            };
            if endings.best.is_some_and(is_past_hope) {
                break;
            }
        }
        let mut paths = reserved(endings.kept().len())?;
        for ending in endings.kept() {
            paths.push(path_to(shape, ending, &shards, &setting.geometry)?);
        }
        Ok(paths)
    }
}

fn path_to(shape: Shape, ending: &Ending, shards: &[Shard], geometry: &Geometry) -> Fallible<Path> {
    let (mut shard, mut index) = (ending.shard, ending.index);
    let moves = collected((0..ending.depth).rev().map(|depth| {
        let number;
        (shard, index, number) = shards[shard].history[depth][index].parts();
        geometry.moves[number]
    }))?;
    Tidy::of(shape, moves.into_iter().rev())
}
