//! Belts: one `run` solves any board, and the best of many random ones is a little shorter.
//! A `patch` is the same idea for a board that is out of order only in part, and a `deal` for one
//! with few kinds of tile.

mod deal;
mod patch;
mod run;

pub(crate) use deal::{MOST_KINDS_TO_DEAL, best_deal, least_deal_work};
pub(crate) use patch::{most_patched, patch};
pub(crate) use run::Leftovers;

use crate::loopover::model::{Board, Move, Random, Shape};
use crate::loopover::search::{Search, Step, workers};
use crate::memory::{Fallible, collected};
use run::{Plan, run};

/// The work of one run, for each tile.
const WORK_PER_TILE: u64 = 90;

/// A board with more tiles outgrows the caches, and each tile takes about twice the work.
const CACHED_TILES: usize = 1 << 18;

/// Runs are shared among threads in this many batches.
const BATCHES: u64 = 8;

/// Sorting a belt takes as long as this many tiles do, for each of its slots.
const TILES_PER_SLOT: usize = 4;

fn work_per_run(shape: Shape) -> u64 {
    let per_tile = if shape.tiles() > CACHED_TILES { 2 * WORK_PER_TILE } else { WORK_PER_TILE };
    per_tile * (shape.tiles() + TILES_PER_SLOT * (shape.rows + shape.columns)) as u64
}

/// About how long the best of many runs is, on a board with little order.
pub(crate) fn usual_length(shape: Shape) -> usize {
    shape.tiles() * 32 / 10 + 2 * (shape.rows + shape.columns)
}

/// Solves a solvable board in one run, which nothing stops.
pub(crate) fn solve(board: &Board) -> Fallible<Vec<Move>> {
    run(board, &Plan::usual(board.shape)?, Leftovers::Sort, &mut || Ok(()))
}

/// Tries random plans, and gives the shortest run of each batch that leaves an even permutation.
pub(crate) fn best_runs(
    board: &Board,
    leftovers: Leftovers,
    work: u64,
    seed: u64,
    search: &mut Search<'_>,
) -> Step<Vec<Vec<Move>>> {
    let shape = board.shape;
    let runs = work / work_per_run(shape);
    let mut batches: Vec<(u64, Option<Vec<Move>>)> =
        collected((0..runs.min(BATCHES)).map(|batch| (batch, None)))?;
    workers::for_each(search, &mut batches, work / BATCHES, |(batch, best), poll| {
        let mut random = Random::new(seed * BATCHES + *batch);
        for _ in (*batch..runs).step_by(BATCHES as usize) {
            let moves = run(board, &Plan::random(shape, &mut random)?, leftovers, poll)?;
            if best.as_ref().is_none_or(|best| moves.len() < best.len())
                && !board.is_odd_after(&moves)
            {
                *best = Some(moves);
            }
        }
        Ok(())
    })?;
    Ok(collected(batches.into_iter().filter_map(|(_, best)| best))?)
}
