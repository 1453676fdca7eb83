//! Anneals in search of the moves that scrambled the board. It finds up to about five shifts, or two
//! drags, for each row, and fewer on pictures and large boards.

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

/// A run also gets this work for each tile, so that no size of board starves it.
const WORK_PER_TILE: u64 = 60;

/// A run that is getting somewhere may go on: for one more budget, another for each `TILES_PER_OVERTIME`,
/// and for `MAX_OVERTIME` budgets at most. The first is just above 100x100, so that such a board stays under a second.
const TILES_PER_OVERTIME: u64 = 10_001;
const MAX_OVERTIME: u64 = 10;

/// The scramble is too deep to find if this percentage of the tiles are misplaced, and a run with this
/// much work rated no list below this percentage of the empty one.
const DEEP_MISPLACED_PERCENT: usize = 95;
const DEEP_WORK: u64 = 8_000_000;
const DEEP_RATING_PERCENT: usize = 80;

/// A picture of up to this many tiles may seem random and yet have a scramble, so it gets a few tries.
const MAX_TILES_TO_HIDE_ORDER: usize = 10_000;
const TRIES_WITHOUT_ORDER: u32 = 2;

/// The thousandths of its length that each doubling of the work may save: while no scramble has been
/// found, which happens all at once; after that; and on a picture that seems random.
const GAIN_UNTIL_FOUND: u64 = 450;
const GAIN_ONCE_FOUND: u64 = 150;
const GAIN_WITHOUT_ORDER: u64 = 50;

/// A solution of distinct tiles that has one drag for this many misplaced tiles is surely the scramble.
const TILES_PER_SURE_DRAG: usize = 8;

/// What kind of scramble to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Any moves.
    Plain,
    /// On a picture, single shifts where drags are counted, or long drags where shifts are.
    OtherMeasure,
    /// Whole lines moved together, such as a slide, with any moves besides. Annealing alone would not
    /// find a slide, as each single line of it may gain next to nothing.
    WholeLines,
}

pub(crate) struct Scramble {
    kind: Kind,
    /// The list that each run starts with, once the first has worked that out.
    opening: Option<Path>,
    history: History,
    /// Whether the last run solved the board by annealing alone.
    is_found: bool,
    is_hopeless: bool,
}

impl Scramble {
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            kind,
            opening: None,
            history: History::default(),
            is_found: false,
            is_hopeless: false,
        }
    }
}

impl Method for Scramble {
    fn estimate(&self, task: &Task<'_>, budget: Budget, search: &Search<'_>) -> Option<Length> {
        let may_hide_order =
            task.board.picture().is_some() && task.tiles() <= MAX_TILES_TO_HIDE_ORDER;
        let suits = match self.kind {
            Kind::Plain => task.is_orderly || may_hide_order,
            Kind::OtherMeasure => task.is_orderly && order::with_few_colours(task.board).is_some(),
            Kind::WholeLines => true,
        };
        // A best solution of under half a move for each misplaced tile is a scramble that another search
        // has found. If this one is behind that, it is looking for the wrong kind.
        let is_beaten = self.kind != Kind::Plain
            && 2 * search.best().0 <= task.misplaced
            && self.history.is_behind(search.best());
        // One run that only matches the best solution ends the search, or two while doubt remains.
        let is_sure = task.board.picture().is_none()
            && TILES_PER_SURE_DRAG * search.best_path().drags().len() <= task.misplaced;
        let max_ties = if self.kind == Kind::Plain && !is_sure { 2 } else { 1 };
        if !suits || is_beaten || self.is_hopeless || self.history.ties >= max_ties {
            return None;
        }
        let seems_random = self.kind == Kind::Plain && !task.is_orderly;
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
        let (board, best, work) = (task.board, search.best(), budget.percent(ANNEALING_PERCENT));
        if self.opening.is_none() {
            self.opening = match self.kind {
                Kind::WholeLines => lines::opening(task, &mut search.meter())?,
                Kind::Plain | Kind::OtherMeasure => Some(Path::default()),
            };
        }
        let Some(start) = &self.opening else {
            self.is_hopeless = true;
            return Ok(());
        };
        let expected = match (self.kind, board.measure) {
            (Kind::OtherMeasure, Measure::Shifts) => Measure::Drags,
            (Kind::OtherMeasure, Measure::Drags) => Measure::Shifts,
            (_, measure) => measure,
        };
        let whole_work = task.with_bonus(work) + WORK_PER_TILE * task.tiles() as u64;
        let overtime = work * (1 + task.tiles() as u64 / TILES_PER_OVERTIME).min(MAX_OVERTIME);
        let settings =
            RunSettings { overtime, ..run_settings(whole_work, board.measure, search.enough()) };
        let mut annealed =
            unscramble(board, start, expected, settings, budget.round, &mut search.meter())?;

        // The misplaced tiles before the run, and those that its best list is rated as equal to.
        let (before, after) = (annealed.first_misplaced, annealed.rating / MOVES_PER_MISPLACED);
        let is_too_deep = start.is_empty()
            && work >= DEEP_WORK
            && 100 * before >= DEEP_MISPLACED_PERCENT * task.tiles()
            && after >= before * DEEP_RATING_PERCENT / 100;
        self.is_hopeless = annealed.stayed_empty || is_too_deep;
        self.is_found = annealed.solution.is_some();

        // A partial solution must put more tiles right than one line might by luck.
        let lucky = board.shape.rows.min(board.shape.columns) / 2;
        annealed.partial.take_if(|_| start.is_empty() && after + lucky >= before);
        let finishing = budget.percent(FINISHING_PERCENT);
        self.history.record(
            budget,
            best,
            finish_annealed(task, annealed, finishing, work, search)?,
        );
        Ok(())
    }
}
