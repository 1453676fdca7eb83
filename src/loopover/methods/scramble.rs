//! Anneals in search of the moves that scrambled the board. It finds up to about five shifts, or
//! two drags, for each row, and fewer on pictures and large boards.

use super::shared::annealer::RunSettings;
use super::shared::finish::finish_annealed;
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use super::shared::unscramble::{MOVES_PER_MISPLACED, run_settings, unscramble};
use super::shared::{lines, order};
use crate::loopover::model::{Length, Measure, Path};
use crate::loopover::search::{Search, Step};

/// The percentages of a budget for annealing, and for finishing a partial solution.
const ANNEALING_PERCENT: u64 = 110;
const FINISHING_PERCENT: u64 = 15;

/// Extra work for each tile, so that a run on a large board is not starved.
const WORK_PER_TILE: u64 = 60;

/// A run that is making progress may go on for *overtime*: one more budget, and another for each
/// `TILES_PER_OVERTIME`, up to `MAX_OVERTIME` budgets. `TILES_PER_OVERTIME` is just above 100x100,
/// so that such a board stays under a second.
const TILES_PER_OVERTIME: u64 = 10_001;
const MAX_OVERTIME: u64 = 10;

/// The scramble is too deep to find if at least `DEEP_MISPLACED_PERCENT` of the tiles are
/// misplaced, and a run with at least `DEEP_WORK` rated no list below `DEEP_RATING_PERCENT` of the
/// empty list's rating.
const DEEP_MISPLACED_PERCENT: usize = 95;
const DEEP_WORK: u64 = 8_000_000;
const DEEP_RATING_PERCENT: usize = 80;

/// A picture of up to `MAX_TILES_TO_HIDE_ORDER` may seem random and yet have a short scramble. So
/// it gets `TRIES_WITHOUT_ORDER` runs before the estimate falls back on `GAIN_WITHOUT_ORDER`.
const MAX_TILES_TO_HIDE_ORDER: usize = 10_000;
const TRIES_WITHOUT_ORDER: u32 = 2;

/// The thousandths of the length that each doubling of the work may save. The gain is large until
/// the scramble is found, as the length then drops all at once.
const GAIN_UNTIL_FOUND: u64 = 450;
const GAIN_ONCE_FOUND: u64 = 150;
const GAIN_WITHOUT_ORDER: u64 = 50;

/// With distinct tiles, a solution is surely the scramble if there are at least
/// `TILES_PER_SURE_DRAG` misplaced tiles for each of its drags.
const TILES_PER_SURE_DRAG: usize = 8;

/// What sort of scramble to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    /// Any moves.
    Plain,
    /// On a picture, single shifts where drags are counted, or long drags where shifts are.
    OtherMeasure,
    /// Whole lines moved together, such as a slide, with any moves besides. Annealing alone would
    /// not find a slide, as each single line of it may gain next to nothing.
    WholeLines,
}

pub(crate) struct Scramble {
    variant: Variant,
    /// The list that each run starts with. The first run works it out.
    opening: Option<Path>,
    history: History,
    /// Whether the last run solved the board by annealing alone.
    is_found: bool,
    has_given_up: bool,
}

impl Scramble {
    pub(crate) fn new(variant: Variant) -> Self {
        Self {
            variant,
            opening: None,
            history: History::default(),
            is_found: false,
            has_given_up: false,
        }
    }
}

impl Method for Scramble {
    fn estimate(&self, task: &Task<'_>, budget: Budget, search: &Search<'_>) -> Option<Length> {
        let may_hide_order =
            task.board.picture().is_some() && task.tiles() <= MAX_TILES_TO_HIDE_ORDER;
        let suits = match self.variant {
            Variant::Plain => task.is_orderly || may_hide_order,
            Variant::OtherMeasure => {
                task.is_orderly && order::with_few_colours(task.board).is_some()
            }
            Variant::WholeLines => true,
        };
        // A best solution of at most half a move for each misplaced tile is a scramble that another
        // method has found. If this variant is behind that solution, it is looking for the wrong
        // sort of scramble.
        let is_beaten = self.variant != Variant::Plain
            && 2 * search.best().0 <= task.misplaced
            && self.history.is_behind(search.best());
        // One run that only matches the best solution ends the search, or two while doubt remains.
        let is_sure = task.board.picture().is_none()
            && TILES_PER_SURE_DRAG * search.best_path().drags().len() <= task.misplaced;
        let max_ties = if self.variant == Variant::Plain && !is_sure { 2 } else { 1 };
        if !suits || is_beaten || self.has_given_up || self.history.ties >= max_ties {
            return None;
        }
        let seems_random = self.variant == Variant::Plain && !task.is_orderly;
        let gain = if seems_random && self.history.runs >= TRIES_WITHOUT_ORDER {
            GAIN_WITHOUT_ORDER
        } else if self.is_found {
            GAIN_ONCE_FOUND
        } else {
            GAIN_UNTIL_FOUND
        };
        Some(self.history.extrapolate(budget, gain).unwrap_or(search.lower_bound()))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let board = task.board;
        let best = search.best();
        let work = budget.percent(ANNEALING_PERCENT);
        if self.opening.is_none() {
            self.opening = match self.variant {
                Variant::WholeLines => lines::opening(task, &mut search.meter())?,
                Variant::Plain | Variant::OtherMeasure => Some(Path::default()),
            };
        }
        let Some(start) = &self.opening else {
            self.has_given_up = true;
            return Ok(());
        };
        let scramble_measure = match (self.variant, board.measure) {
            (Variant::OtherMeasure, Measure::Shifts) => Measure::Drags,
            (Variant::OtherMeasure, Measure::Drags) => Measure::Shifts,
            (_, measure) => measure,
        };
        let total_work = task.with_bonus(work) + WORK_PER_TILE * task.tiles() as u64;
        let overtime_budgets = (1 + task.tiles() as u64 / TILES_PER_OVERTIME).min(MAX_OVERTIME);
        let overtime = work * overtime_budgets;
        let settings = RunSettings {
            overtime,
            ..run_settings(total_work, board.measure, search.stop_length())
        };
        let mut annealed = unscramble(
            board,
            start,
            scramble_measure,
            settings,
            budget.round,
            &mut search.meter(),
        )?;

        // The misplaced tiles before the run, and the rating of its best list in the same unit.
        let (before, after) = (annealed.first_misplaced, annealed.rating / MOVES_PER_MISPLACED);
        let is_too_deep = start.is_empty()
            && work >= DEEP_WORK
            && 100 * before >= DEEP_MISPLACED_PERCENT * task.tiles()
            && after >= before * DEEP_RATING_PERCENT / 100;
        self.has_given_up = annealed.stayed_empty || is_too_deep;
        self.is_found = annealed.solution.is_some();

        // A partial solution must put more tiles right than moving one line might by chance.
        let chance_gain = board.shape.rows.min(board.shape.columns) / 2;
        if start.is_empty() && after + chance_gain >= before {
            annealed.partial = None;
        }
        let finishing = budget.percent(FINISHING_PERCENT);
        let reached = finish_annealed(task, annealed, finishing, work, search)?;
        self.history.record(budget, best, reached);
        Ok(())
    }
}
