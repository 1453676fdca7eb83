//! Belts: one `run` solves any board, and the best of many random ones is a little shorter.
//! A `patch` is the same idea for a board that is out of order only in part, and a `deal` for one
//! with few kinds of tile.

mod deal;
mod patch;
mod run;

pub(crate) use deal::{best_deal, least_deal_work};
pub(crate) use patch::{most_patched, patch};
pub(crate) use run::Leftovers;

use crate::loopover::model::{Length, Matched, Path, Random, Shape};
use crate::loopover::search::{Search, Step, workers};
use crate::memory::{Fallible, collected};
use run::{Plan, run};

/// The work of one run, for each tile.
const WORK_PER_TILE: u64 = 90;

/// A board with more tiles outgrows the caches, and each tile takes about twice the work.
const CACHED_TILES: usize = 1 << 18;

/// Runs are shared among threads in batches. There is one for every so many runs, up to a number.
const RUNS_PER_BATCH: u64 = 16;
const MOST_BATCHES: u64 = 8;

/// Sorting a belt takes as long as this many tiles do, for each of its slots.
const TILES_PER_SLOT: usize = 4;

fn work_per_run(shape: Shape) -> u64 {
    let per_tile = if shape.tiles() > CACHED_TILES { 2 * WORK_PER_TILE } else { WORK_PER_TILE };
    per_tile * (shape.tiles() + TILES_PER_SLOT * (shape.rows + shape.columns)) as u64
}

/// About how long the best of many runs is, on a board with little order.
pub(crate) fn usual_length(shape: Shape) -> Length {
    Length(shape.tiles() * 32 / 10 + 2 * (shape.rows + shape.columns))
}

/// Solves a solvable board in one run, which nothing stops.
pub(crate) fn solve(board: &Matched) -> Fallible<Path> {
    run(board, &Plan::usual(board.shape)?, true, &mut || Ok(()))
}

/// The shortest run of each batch that leaves an even permutation. A batch looks for a short first
/// pass, and then for a second to go with it, which gains more than drawing both at once.
pub(crate) fn best_runs(
    board: &Matched,
    leftovers: Leftovers,
    work: u64,
    seed: u64,
    search: &mut Search<'_>,
) -> Step<Vec<Path>> {
    let (shape, measure, runs) = (board.shape, search.measure(), work / work_per_run(board.shape));
    let count = runs.div_ceil(RUNS_PER_BATCH).min(MOST_BATCHES);
    // A thin board has few second passes that differ much.
    let most_seconds = 2 * shape.rows.min(shape.columns) as u64 - 3;
    let mut batches = collected((0..count).map(|batch| (Random::new(seed << 32 | batch), None)))?;
    workers::for_each(search, &mut batches, work / count.max(1), |(random, best), meter| {
        let mut try_plan = |plan: &Plan, is_whole| run(board, plan, is_whole, &mut || meter.poll());
        let seconds = (runs / count).div_ceil(2).min(most_seconds);
        for _ in 0..runs / count / (2 * seconds - 1) {
            let (mut plan, mut least) = (Plan::random(shape, leftovers, random)?, usize::MAX);
            // A first pass alone is half a run.
            for _ in 0..2 * (seconds - 1) {
                let other = Plan::random(shape, leftovers, random)?;
                let Length(length) = measure.of(&try_plan(&other, false)?);
                if length < least {
                    (plan, least) = (other, length);
                }
            }
            for number in 0..seconds as usize {
                plan.vary_second(shape, number);
                let path = Some(try_plan(&plan, true)?).filter(|path| !board.is_odd_after(path));
                *best = best.take().into_iter().chain(path).min_by_key(|path| measure.of(path));
            }
        }
        Ok(())
    })?;
    Ok(collected(batches.into_iter().filter_map(|(_, best)| best))?)
}
