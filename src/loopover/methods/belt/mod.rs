//! Belts: one `run` solves any board, and the best of many random ones is a little shorter.
//! A `patch` is the same idea for a board that is out of order only in part, and a `deal` for one
//! with few kinds of tile.

mod deal;
mod patch;
mod run;

pub(crate) use deal::DEALS;
pub(super) use patch::{patch, patch_work};

use super::matching;
use super::method::{Heat, Method, Outcome, Outlook};
use super::question::Question;
use crate::loopover::model::{Length, Matched, Measure, Path, Random, Shape};
use crate::loopover::search::{Search, Step, workers};
use crate::memory::{Fallible, collected};
use run::{Leftovers, Plan, run};

/// A run takes at least this many moves a tile, and more than this many tenths on a random board.
const LEAST_MOVES_PER_TILE: usize = 2;
const USUAL_TENTHS_PER_TILE: usize = 27;

/// Insertions need the work of this many runs to finish one, and a belt no longer than this.
const LEAST_RUNS_TO_MEND: u64 = 60;
const LONGEST_TO_MEND: usize = 24;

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

pub(crate) const BELTS: Method = Method {
    name: "belts",
    floor,
    run: sorted,
    is_instant: true,
    outlook: Outlook::Gains(3),
    ..Method::PLAIN
};

/// On a short belt, insertions place the last tiles better than its sort does.
pub(crate) const MENDED_BELTS: Method = Method {
    name: "mended belts",
    floor: |question, heat| {
        let Shape { rows, columns } = question.board.shape;
        let heat = Heat { most_work: heat.work / LEAST_RUNS_TO_MEND, ..*heat };
        floor(question, &heat).filter(|_| rows.max(columns) <= LONGEST_TO_MEND)
    },
    run: |question, heat, search| {
        Outcome::drafted(best_runs(&question.matched, Leftovers::Ignore, heat, search)?)
    },
    shares: [25, 75],
    outlook: Outlook::Gains(12),
    ..Method::PLAIN
};

fn floor(question: &Question<'_>, heat: &Heat) -> Option<Length> {
    let floor =
        heat.floor(work_per_run(question.board.shape), LEAST_MOVES_PER_TILE * question.tiles());
    floor.filter(|_| question.board.measure == Measure::Shifts)
}

fn sorted(question: &Question<'_>, heat: &Heat, search: &mut Search<'_>) -> Step<Outcome> {
    if heat.work > 0 {
        return Outcome::solved(best_runs(&question.matched, Leftovers::Sort, heat, search)?);
    }
    let near = solve(&question.matched)?;
    let is_long = 10 * Measure::Shifts.of(&near).0 > USUAL_TENTHS_PER_TILE * question.tiles();
    let scattered = match question.board.picture().filter(|_| is_long) {
        Some(picture) => Some(solve(&matching::scattered(picture, &mut search.meter())?)?),
        None => None,
    };
    Outcome::solved(scattered.into_iter().chain([near]).min_by_key(|path| Measure::Shifts.of(path)))
}

/// Solves a solvable board in one run, which nothing stops.
pub(crate) fn solve(board: &Matched) -> Fallible<Path> {
    run(board, &Plan::usual(board.shape)?, true, &mut || Ok(()))
}

/// The shortest run of each batch that leaves an even permutation. A batch looks for a short first
/// pass, and then for a second to go with it, which gains more than drawing both at once.
fn best_runs(
    board: &Matched,
    leftovers: Leftovers,
    &Heat { work, seed, .. }: &Heat,
    search: &mut Search<'_>,
) -> Step<Vec<Path>> {
    let (shape, measure, runs) = (board.shape, Measure::Shifts, work / work_per_run(board.shape));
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
