//! Short solutions for small boards: a beam search, with one search for every shape.
//!
//! At each depth the beam keeps the boards that `weights` likes best, and looks at all their
//! children. On boards up to about 5x5 it reaches the target. On larger ones it stalls with a few
//! tiles left, and hands its best endings to `insertion`.

mod ending;
mod geometry;
mod lanes;
mod score;
mod select;
mod shard;
#[cfg(test)]
mod tests;
mod weights;

use fearless_simd::Level;

use super::board::{Board, Shape};
use super::moves::Move;
use super::search::{Search, Step};
use super::workers;
use crate::memory::{Fallible, collected, reserved};
use ending::{Ending, Endings};
use geometry::Geometry;
use score::Scorer;
use shard::{Layer, Link, Setting, Shard};

/// A row and a column must fit one byte, and an offset must index a table of one vector.
const MAX_SIDE: usize = 16;
const MAX_TILES: usize = MAX_SIDE * MAX_SIDE;

/// How many endings to keep for each number of 3-cycles that they lack.
const ENDINGS: usize = 16;

/// The most work in one shard's step: small enough to stay in the cache and to stop soon.
const SHARD_WORK: usize = 300_000;

/// How many of the best boards at each depth are rated as endings, at least.
const RATED: usize = 64;

/// The beam gives up after this many depths without a better ending.
const PATIENCE: usize = 14;

/// The work of one board at one depth, in about nanoseconds.
fn work_per_board(shape: Shape) -> usize {
    110 + shape.tiles() * (shape.rows + shape.columns) / 5
}

/// About how deep the beam goes on a random board.
fn usual_depth(shape: Shape) -> usize {
    shape.tiles() * (shape.rows + shape.columns) / 11 + 4
}

/// The widest beam that takes about this much work and at most this much memory, or `None` if it
/// would be too narrow to beat the belts.
pub(super) fn width_for(shape: Shape, work: u64, bytes: usize) -> Option<usize> {
    if shape.rows.max(shape.columns) > MAX_SIDE {
        return None;
    }
    let depth = usual_depth(shape);
    let bytes_per_board = 2 * shape.tiles() + size_of::<Link>() * depth + 130;
    let width =
        ((work / (work_per_board(shape) * depth) as u64) as usize).min(bytes / bytes_per_board);
    (width >= 4 + shape.tiles().pow(2) / 450).then(|| whole_blocks(width))
}

/// A block of lanes takes as long to score when it is part empty.
fn whole_blocks(width: usize) -> usize {
    const BLOCK: usize = 32;
    (width / BLOCK).max(1) * BLOCK
}

/// How to run one beam.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub(super) width: usize,
    /// Beams with different seeds share out their boards differently, so they take other paths.
    pub(super) seed: u64,
    /// The instruction set. Each gives the same paths.
    pub(super) level: Level,
}

impl Beam {
    /// Paths shorter than the search's best solution, that solve the board or come near to it.
    pub(super) fn paths(self, board: &Board, search: &mut Search<'_>) -> Step<Vec<Vec<Move>>> {
        let shape = board.shape;
        let shard_width = (SHARD_WORK / work_per_board(shape)).min(Link::MAX_WIDTH);
        let count = self.width.div_ceil(shard_width).clamp(1, Link::MAX_SHARDS);
        let setting = Setting {
            geometry: Geometry::new(shape, self.seed)?,
            scorer: Scorer::new(shape, self.level),
            shards: count,
            width: whole_blocks((self.width / count).min(shard_width)),
            rated: (RATED / count).max(8).min(self.width.div_ceil(8)),
        };
        let first = collected(board.homes.iter().map(|&home| shape.index(home) as u8))?;
        let mut shards = collected((0..count).map(Shard::new))?;
        let mut before = collected((0..count).map(|_| Layer::default()))?;
        workers::for_each(search, &mut shards, 0, |shard, _| Ok(shard.start(&setting, &first)?))?;

        let work = (setting.width * work_per_board(shape)) as u64;
        let mut endings = Endings::new(ENDINGS);
        let most_depths = usual_depth(shape) * 3 / 2 + PATIENCE;
        for depth in 1..search.best().min(most_depths) {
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
                let is_early = 4 * best.three_cycles > shape.tiles();
                best.three_cycles == 0
                    || !is_early && depth >= best.depth + PATIENCE.min(best.rating / 2 - best.depth)
            };
            if endings.best.is_some_and(is_past_hope) {
                break;
            }
        }
        let mut paths = reserved(endings.kept().len())?;
        for ending in endings.kept() {
            paths.push(path_to(ending, &shards, &setting.geometry)?);
        }
        Ok(paths)
    }
}

fn path_to(ending: &Ending, shards: &[Shard], geometry: &Geometry) -> Fallible<Vec<Move>> {
    let (mut shard, mut index) = (ending.shard, ending.index);
    let mut path = collected((0..ending.depth).rev().map(|depth| {
        let number;
        (shard, index, number) = shards[shard].history[depth][index].parts();
        geometry.moves[number]
    }))?;
    path.reverse();
    Ok(path)
}
