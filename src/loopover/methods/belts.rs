//! Any board in shifts: one run of a belt solves it, and the best of many random runs is a little shorter.

use super::shared::belt::{Plan, run};
use super::shared::matching;
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{Length, Matched, Measure, Path, Random, Shape};
use crate::loopover::search::{Meter, Search, Step, workers};
use crate::memory::{Fallible, collected};

/// A run takes at least this many moves a tile, and more than this many tenths on a random board.
const LEAST_MOVES_PER_TILE: usize = 2;
const USUAL_TENTHS_PER_TILE: usize = 27;

/// The thousandths of its length that each doubling of the work saves.
const GAIN: u64 = 3;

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

pub(crate) fn least_length(task: &Task<'_>) -> Length {
    Length(LEAST_MOVES_PER_TILE * task.tiles())
}

/// One run. If that is long on a picture, a second run tries another matching of its equal tiles.
pub(crate) fn first_solution(task: &Task<'_>, meter: &mut Meter<'_>) -> Step<Path> {
    let near = solve(&task.matched)?;
    let is_long = 10 * Measure::Shifts.of(&near).0 > USUAL_TENTHS_PER_TILE * task.tiles();
    let Some(picture) = task.board.picture().filter(|_| is_long) else {
        return Ok(near);
    };
    let scattered = solve(&matching::scattered(picture, meter)?)?;
    Ok(std::cmp::min_by_key(scattered, near, |path| Measure::Shifts.of(path)))
}

#[derive(Default)]
pub(crate) struct Belts(History);

impl Method for Belts {
    fn estimate(&self, task: &Task<'_>, budget: Budget, _: &Search<'_>) -> Option<Length> {
        (task.board.measure == Measure::Shifts && work_per_run(task.board.shape) <= budget.work)
            .then(|| self.0.extrapolate(budget, GAIN).unwrap_or(least_length(task)))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let path = search.alone_if_starved(|search| best_run(&task.matched, budget, search))?;
        self.0.record(budget, best, path.map(|path| search.offer(path)).transpose()?);
        Ok(())
    }
}

/// Solves a solvable board in one run, which nothing stops.
pub(crate) fn solve(board: &Matched) -> Fallible<Path> {
    run(board, &Plan::usual(board.shape)?, true, &mut || Ok(()))
}

/// The shortest run that the budget pays for. Each batch looks for a short first pass, and then for a
/// second to go with it, which gains more than drawing both at once.
fn best_run(board: &Matched, budget: Budget, search: &mut Search<'_>) -> Step<Option<Path>> {
    let Budget { work, round: seed } = budget;
    let (shape, measure, runs) = (board.shape, Measure::Shifts, work / work_per_run(board.shape));
    let count = runs.div_ceil(RUNS_PER_BATCH).min(MOST_BATCHES);
    // `vary_second` has two directions for each line, and a thin board has few lines to give.
    let most_second_passes = 2 * shape.rows.min(shape.columns) as u64 - 3;
    let mut batches = collected((0..count).map(|batch| (Random::new(seed << 32 | batch), None)))?;
    workers::for_each(search, &mut batches, work / count, |(random, best), meter| {
        let mut try_plan = |plan: &Plan, is_whole| run(board, plan, is_whole, &mut || meter.poll());
        let second_passes = (runs / count).div_ceil(2).min(most_second_passes);
        for _ in 0..runs / count / (2 * second_passes - 1) {
            let (mut plan, mut least) = (Plan::random(shape, random)?, usize::MAX);
            // A first pass alone is half a run.
            for _ in 0..2 * (second_passes - 1) {
                let other = Plan::random(shape, random)?;
                let Length(length) = measure.of(&try_plan(&other, false)?);
                if length < least {
                    (plan, least) = (other, length);
                }
            }
            for number in 0..second_passes as usize {
                plan.vary_second(shape, number);
                let path = try_plan(&plan, true)?;
                *best = best.take().into_iter().chain([path]).min_by_key(|path| measure.of(path));
            }
        }
        Ok(())
    })?;
    Ok(batches.into_iter().filter_map(|(_, best)| best).min_by_key(|path| measure.of(path)))
}
