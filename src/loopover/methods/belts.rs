//! Solves any board, in shifts. One belt run is enough, and the best of many random belt runs is a
//! little shorter.

use super::shared::belt::{Plan, run};
use super::shared::matching;
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{Length, Matched, Measure, Path, Random, Shape};
use crate::loopover::search::{Meter, Search, Step, parallel};
use crate::memory::{Fallible, collected};

/// The fewest moves for each tile that a belt run is expected to take.
const MIN_MOVES_PER_TILE: usize = 2;

/// On a random board, a belt run takes more tenths of a move for each tile than this.
const USUAL_TENTHS_PER_TILE: usize = 27;

/// The thousandths of the length that each doubling of the work saves.
const GAIN: u64 = 3;

/// The work of one belt run, for each tile.
const WORK_PER_TILE: u64 = 90;

/// A board with more tiles outgrows the caches, and each tile takes about twice the work.
const CACHED_TILES: usize = 1 << 18;

/// The most batches that belt runs are split into, for threads to share.
const MAX_BATCHES: u64 = 8;

/// The work of sorting one cell of a belt, in units of a tile's work.
const TILES_PER_BELT_CELL: usize = 4;

fn work_per_run(shape: Shape) -> u64 {
    let per_tile = if shape.tiles() > CACHED_TILES { 2 * WORK_PER_TILE } else { WORK_PER_TILE };
    per_tile * (shape.tiles() + TILES_PER_BELT_CELL * (shape.rows + shape.columns)) as u64
}

/// An optimistic estimate of a belt run's length.
pub(crate) fn optimistic_length(task: &Task<'_>) -> Length {
    Length(MIN_MOVES_PER_TILE * task.tiles())
}

/// Makes one belt run. If that is long and the board is a picture, a second run tries another
/// matching of the equal tiles.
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
            .then(|| self.0.extrapolate(budget, GAIN).unwrap_or(optimistic_length(task)))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let path = search.retry_on_one_thread(|search| best_run(&task.matched, budget, search))?;
        let reached = path.map(|path| search.offer(path)).transpose()?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}

/// Solves a solvable board in one belt run, which cannot be interrupted.
pub(crate) fn solve(board: &Matched) -> Fallible<Path> {
    run(board, &Plan::usual(board.shape)?, &mut || Ok(()))
}

/// The shortest of the random belt runs that the budget pays for.
fn best_run(board: &Matched, budget: Budget, search: &mut Search<'_>) -> Step<Option<Path>> {
    let Budget { work, round: seed } = budget;
    let runs = work / work_per_run(board.shape);
    let shifts = |path: &Path| Measure::Shifts.of(path);
    let batch_count = runs.div_ceil(2).min(MAX_BATCHES);
    let mut batches =
        collected((0..batch_count).map(|batch| (Random::new(seed << 32 | batch), None)))?;
    parallel::for_each(search, &mut batches, work / batch_count, |(random, best), meter| {
        for _ in 0..runs / batch_count {
            let path = run(board, &Plan::random(board.shape, random)?, &mut || meter.poll())?;
            *best = best.take().into_iter().chain([path]).min_by_key(shifts);
        }
        Ok(())
    })?;
    Ok(batches.into_iter().filter_map(|(_, best)| best).min_by_key(shifts))
}
