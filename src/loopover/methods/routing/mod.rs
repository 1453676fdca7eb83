//! Routes the tiles through a list of drags, on a shuffled board that has no short scramble to
//! find.
//!
//! A greedy list first carries the tiles roughly homeward. Where two of its drags cross, their
//! order is a free switch that moves three tiles. Annealing sets those switches by *passings*,
//! which reorder the two drags, and adds more by *wraps*, which put a new drag and its inverse
//! around an old one. With few colours, nearly any list can be made to fit, as some passing nearly
//! always puts a tile right. `finish` brings home the few tiles that are left.

mod parameters;

use super::shared::annealer::{
    Annealed, Annealer, BIT, CELL, Gap, Metric, RunSettings, by_colour, by_home, by_nearest_home,
    log, nearest_home_work, straight_line,
};
use super::shared::finish::finish_annealed;
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{Axis, Board, Drag, Length, Matched, Measure, Picture};
use crate::loopover::search::{Meter, Search, Step};
use parameters::{
    DISTINCT_IN_SHIFTS, NOISE_IN_SHIFTS, PICTURE_IN_DRAGS, Parameters, REGIONS_IN_SHIFTS,
    SHORT_IN_DRAGS, SHORT_IN_SHIFTS,
};

/// The percentage of a budget for finishing what annealing leaves.
const FINISHING_PERCENT: u64 = 20;

fn run_settings(board: &Board, work: u64, search: &Search<'_>) -> RunSettings {
    let Board { shape, measure, .. } = *board;
    RunSettings {
        work,
        overtime: 0,
        measure,
        // The last tiles lie far apart, and each takes about a move to a random place and back.
        moves_per_misplaced: 2 + measure.cost((shape.rows + shape.columns) as i32 / 4) as usize,
        stop_length: search.stop_length(),
        max_empty_sweeps: u64::MAX,
    }
}

/// Routes each tile to its own home, in shifts. Equal tiles are matched to homes first.
/// The solution grows with the tiles' distance from home.
#[derive(Default)]
pub(crate) struct RouteTiles(History);

impl RouteTiles {
    /// The percentage of a budget for annealing.
    const WORK_PERCENT: u64 = 80;

    /// The thousandths of the length that each doubling of the work saves.
    const GAIN: u64 = 70;

    /// The least work that makes a run useful: for each pair of tiles, which finishing needs, and
    /// for each tile.
    const MIN_WORK_PER_PAIR: u64 = 20;
    const MIN_WORK_PER_TILE: u64 = 18_000;

    /// On a square board, a tile takes the square root of its distance in moves, times a factor.
    /// The factor is `FACTOR_THOUSANDTHS`, less `THOUSANDTHS_PER_DOUBLING` for each doubling of the
    /// work for each tile.
    const FACTOR_THOUSANDTHS: i32 = 1620;
    const THOUSANDTHS_PER_DOUBLING: i32 = 30;

    /// The longest drag of the greedy list, as a multiple of the tiles' mean distance from home
    /// along the drag's axis.
    const LONGEST_PER_MEAN: usize = 2;

    fn first_estimate(board: &Matched, work: u64) -> Length {
        let (shape, tiles) = (board.shape, board.shape.tiles() as u64);
        let squares = board.tiles().map(|(at, home)| shape.steps_between(at, home).pow(2) as u64);
        // `mean_square`, `squareness`, `correction`, `root` and `factor` are in thousandths.
        let mean_square = squares.sum::<u64>() * 1000 / tiles;
        // Squareness is 1 on a square board, and less on a thin one, whose moves go further.
        let squareness = (4_000_000 * tiles).isqrt() / (shape.rows + shape.columns) as u64;
        let correction = squareness * (1000 + squareness) / 2000;
        let root = (mean_square * correction * 1_000_000).isqrt().isqrt();
        let factor =
            Self::FACTOR_THOUSANDTHS - Self::THOUSANDTHS_PER_DOUBLING * log(work / tiles) / BIT;
        Length((tiles * root * factor as u64 / 1_000_000) as usize)
    }

    fn anneal(
        task: &Task<'_>,
        settings: RunSettings,
        seed: u64,
        meter: &mut Meter<'_>,
    ) -> Step<Annealed> {
        let board = &*task.matched;
        let shape = task.board.shape;
        let parameters = &DISTINCT_IN_SHIFTS;
        // The disorder is the fewest shifts that could carry the tiles home.
        let mut disorder = 0;
        let mut longest = [0; 2];
        for (axis, longest) in Axis::BOTH.into_iter().zip(&mut longest) {
            let total_distance: usize =
                board.tiles().map(|(at, home)| shape.distance(axis, at, home)).sum();
            disorder += total_distance.div_ceil(shape.length(axis));
            *longest = (Self::LONGEST_PER_MEAN * total_distance / shape.tiles())
                .clamp(1, shape.length(axis) / 2);
        }
        let gap = by_home(task.board, board, straight_line, meter)?;
        let mut annealer = Annealer::new(shape, gap, seed)?;
        let length = Length(disorder * parameters.greedy_percent as usize / 100);
        annealer.append_greedily(Measure::Shifts, length, longest, meter)?;
        // Passings are 3-cycles, so they cannot solve an odd permutation.
        if board.is_odd_after(&annealer.path()?) {
            let axis = Axis::BOTH.into_iter().find(|&axis| shape.shift_is_odd(axis));
            annealer.append(axis.map(|axis| Drag { axis, line: 0, amount: 1 }), meter)?;
        }
        annealer.anneal(&parameters.for_tiles(shape.tiles()), settings, meter)
    }
}

impl Method for RouteTiles {
    fn estimate(&self, task: &Task<'_>, budget: Budget, _: &Search<'_>) -> Option<Length> {
        let tiles = task.tiles() as u64;
        let min_work = tiles * (Self::MIN_WORK_PER_PAIR * tiles).max(Self::MIN_WORK_PER_TILE);
        (task.board.measure == Measure::Shifts && budget.work >= min_work).then(|| {
            let first = Self::first_estimate(&task.matched, budget.work);
            self.0.extrapolate(budget, Self::GAIN).unwrap_or(first).max(first)
        })
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let settings = run_settings(task.board, budget.percent(Self::WORK_PERCENT), search);
        let annealed = Self::anneal(task, settings, budget.round, &mut search.meter())?;
        let finishing = budget.percent(FINISHING_PERCENT);
        let reached = finish_annealed(task, annealed, finishing, budget.work, search)?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}

/// Routes the tiles of a picture, in either measure. Equal tiles are never told apart.
#[derive(Default)]
pub(crate) struct RouteColours(History);

impl RouteColours {
    /// A run gets one budget for each `LENGTH_FOR_ONE_BUDGET` moves of the best solution, and at
    /// least one.
    const LENGTH_FOR_ONE_BUDGET: u64 = 56;
    /// The largest percentage of a budget that a run gets: in shifts, and in drags.
    const MAX_WORK_PERCENT: [u64; 2] = [250, 100];

    /// The longest best solution for which a run takes the parameters for short lists.
    const MAX_SHORT_LENGTH: Length = Length(60);

    /// The thousandths of the length that each doubling of the work saves.
    const GAIN: u64 = 120;

    /// The hundredths of a move that a misplaced tile takes at best, with ample work: in shifts,
    /// and in drags.
    const HUNDREDTHS_PER_TILE: [u64; 2] = [60, 20];

    /// The work, for each misplaced tile and each line, at which a tile takes one move more than
    /// its best: in shifts, and in drags. That excess halves each time that the work grows
    /// fourfold.
    const SCARCE_WORK: [u64; 2] = [700, 8];

    /// A picture counts as noise if the mean distance from a misplaced tile to the nearest cell
    /// that wants it is at most `NOISE_PERCENT` of one cell.
    const NOISE_PERCENT: u64 = 150;

    /// The most memory for the table of distances, which has a byte for each colour and cell.
    const MAX_TABLE_BYTES: usize = 1 << 22;

    fn first_estimate(picture: &Picture, measure: Measure, work: u64) -> Length {
        let misplaced = picture.misplaced_cells().count() as u64;
        let shape = picture.shape;
        let scarce_work =
            Self::SCARCE_WORK[measure as usize] * misplaced * (shape.rows + shape.columns) as u64;
        let excess = (10_000 * scarce_work / work).isqrt();
        let hundredths = Self::HUNDREDTHS_PER_TILE[measure as usize] + excess;
        Length((misplaced * hundredths / 100).try_into().unwrap_or(usize::MAX))
    }

    fn anneal(
        picture: &Picture,
        best: Length,
        settings: RunSettings,
        seed: u64,
        meter: &mut Meter<'_>,
    ) -> Step<Annealed> {
        let is_short = best <= Self::MAX_SHORT_LENGTH;
        if settings.measure == Measure::Drags {
            let parameters = if is_short { &SHORT_IN_DRAGS } else { &PICTURE_IN_DRAGS };
            let gap = by_colour(picture, meter)?;
            return Self::anneal_gap(picture, gap, parameters, settings, seed, meter);
        }
        let gap = by_nearest_home(picture, meter)?;
        let total_distance: u64 =
            picture.shape.places().map(|at| u64::from(gap.distance(at, at))).sum();
        let is_noise =
            100 * total_distance <= Self::NOISE_PERCENT * u64::from(CELL) * gap.misplaced() as u64;
        let parameters = match (is_short, is_noise) {
            (true, _) => &SHORT_IN_SHIFTS,
            (false, true) => &NOISE_IN_SHIFTS,
            (false, false) => &REGIONS_IN_SHIFTS,
        };
        Self::anneal_gap(picture, gap, parameters, settings, seed, meter)
    }

    fn anneal_gap(
        picture: &Picture,
        gap: Gap<impl Metric>,
        parameters: &Parameters,
        settings: RunSettings,
        seed: u64,
        meter: &mut Meter<'_>,
    ) -> Step<Annealed> {
        let (shape, measure) = (picture.shape, settings.measure);
        // The disorder is the number of misplaced tiles.
        let length = Length(gap.misplaced() * parameters.greedy_percent as usize / 100);
        let longest = Axis::BOTH.map(|axis| measure.reach(shape.length(axis)));
        let mut annealer = Annealer::new(shape, gap, seed)?;
        annealer.append_greedily(measure, length, longest, meter)?;
        annealer.anneal(&parameters.for_tiles(shape.tiles()), settings, meter)
    }
}

impl Method for RouteColours {
    fn estimate(&self, task: &Task<'_>, budget: Budget, _: &Search<'_>) -> Option<Length> {
        let picture = task.board.picture()?;
        let measure = task.board.measure;
        // Both closures scan the board, so each is called only if it is needed.
        let affords_table = || {
            picture.kinds.saturating_mul(task.tiles()) <= Self::MAX_TABLE_BYTES
                && nearest_home_work(picture) <= budget.work
        };
        let first = || Self::first_estimate(picture, measure, budget.work);
        // A run with far less work is no guide: it leaves much to finish, and its solution may be
        // several times as long.
        let recent = self.0.extrapolate(budget, Self::GAIN).filter(|_| self.0.is_recent(budget));
        (measure == Measure::Drags || affords_table()).then(|| recent.unwrap_or_else(first))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let picture = task.board.picture().expect("only a picture has an estimate");
        let measure = task.board.measure;
        let best = search.best();
        let percent = 100 * best.0 as u64 / Self::LENGTH_FOR_ONE_BUDGET;
        let percent = percent.clamp(100, Self::MAX_WORK_PERCENT[measure as usize]);
        let settings = run_settings(task.board, budget.percent(percent), search);
        let annealed = Self::anneal(picture, best, settings, budget.round, &mut search.meter())?;
        let finishing = budget.percent(FINISHING_PERCENT);
        let reached = finish_annealed(task, annealed, finishing, budget.work, search)?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}
