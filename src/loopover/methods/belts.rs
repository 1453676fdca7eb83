//! Any board in shifts: one run of a belt solves it, and the best of many random runs is a little shorter.

use super::shared::belt::{Plan, run};
use super::shared::matching;
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{Length, Matched, Measure, Path, Random, Shape};
use crate::loopover::search::{Meter, Search, Step, parallel};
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

/// Runs are shared among threads in at most this many batches.
const MAX_BATCHES: u64 = 8;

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
    run(board, &Plan::usual(board.shape)?, &mut || Ok(()))
}

/// The shortest of the random runs that the budget pays for.
fn best_run(board: &Matched, budget: Budget, search: &mut Search<'_>) -> Step<Option<Path>> {
    let Budget { work, round: seed } = budget;
    let (runs, shifts) = (work / work_per_run(board.shape), |path: &Path| Measure::Shifts.of(path));
    let count = runs.div_ceil(2).min(MAX_BATCHES);
    let mut batches = collected((0..count).map(|batch| (Random::new(seed << 32 | batch), None)))?;
    parallel::for_each(search, &mut batches, work / count, |(random, best), meter| {
        for _ in 0..runs / count {
            let path = run(board, &Plan::random(board.shape, random)?, &mut || meter.poll())?;
            *best = best.take().into_iter().chain([path]).min_by_key(shifts);
        }
        Ok(())
    })?;
    Ok(batches.into_iter().filter_map(|(_, best)| best).min_by_key(shifts))
}
