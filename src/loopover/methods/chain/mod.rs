//! Solves a large board in few drags: one for each tile, and a share in a turn of a belt.
//!
//! One line is the *belt*, and the lines that cross it are *rings*. Each ring has one *slot* open
//! on the belt, and the others closed. When the tile over a ring is the one that its open slot
//! wants, a single drag leaves the tile there and opens any other slot. Each tile on the belt wants
//! a slot, whose tile wants another, and so on to an open slot: a *chain*. Opening a slot cuts its
//! chain in two, and a chain with no closed slots is a tile that can go home. So the slots to open
//! are those that leave short chains, and tiles that go home at the same turn as others.
//!
//! Slots are chosen greedily by a score, for which higher is better. The solution is built in
//! *stretches* of a few dozen tiles. With more work, each stretch is played several times, with
//! noise in the scores, and the best play is kept.

mod ending;
mod groups;
mod slots;

use super::shared::finish::finish;
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{Axis, Board, Length, Matched, Path, PathBuilder, Place, Random};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::{Fallible, TryGrow, filled};
use slots::{BELT, Slots};

/// The work of one drag, and of scoring one slot.
const DRAG_WORK: u64 = 100;
const SCORING_WORK: u64 = 15;

/// The most slots to score for one choice, besides the ends of chains.
const MAX_CANDIDATES: usize = 100;

/// The most ends of chains to score for one choice.
const MAX_CHAIN_ENDS: usize = 8;

/// How many slots of a chain are followed each way, if the work pays for any candidates.
const LOOKAHEAD: usize = 6;

/// The number of wrong slots that one stretch puts right.
const TILES_PER_STRETCH: usize = 27;

/// The cost of a drag, in units of score. The scores were fitted from 20x20 to 100x100.
const DRAG_COST: i32 = 256;

/// The score of a chain, by its number of closed slots.
const CHAIN_SCORES: [i32; 2 * LOOKAHEAD + 2] =
    [256, 192, 144, 108, 81, 60, 45, 33, 24, 18, 13, 9, 6, 4];

/// The score for making a ring ready, for each other ring that is ready at the same turn.
const SHARED_TURN_SCORE: i32 = 96;

/// At the end of a stretch: the score for each ready ring but the first in its bin, and the score
/// if some ring is ready with no turn of the belt.
const END_SHARED_TURN_SCORE: i32 = 150;
const END_NO_TURN_SCORE: i32 = 192;

/// At the end of a stretch, the chains count for this percentage of their `CHAIN_SCORES`.
const END_CHAIN_PERCENT: i32 = 75;

/// A *setup* is a drag that brings no tile home. While some ring is ready, a setup needs
/// `MIN_SETUP_SCORE`, and at most `MAX_SETUPS` may follow one another.
const MIN_SETUP_SCORE: i32 = 410;
const MAX_SETUPS: usize = 2;

/// When a stretch is played again, a random number below `NOISE` is added to each score.
const NOISE: usize = 96;

/// In the choice of a belt, each of a line's cells costs 1, and `HOME_TILE_COST` more if its tile
/// is at home already.
const HOME_TILE_COST: usize = 6;

/// The longest belt that is left unsorted. Up to this length, insertions place its tiles in fewer
/// drags than the sort does.
const MAX_UNSORTED_BELT: usize = 64;

/// One drag of a ring: the belt's turn at the time, and the slots that open and close.
#[derive(Clone, Copy)]
struct Reopening {
    turn: u16,
    opened: Place,
    closed: Place,
}

struct Run {
    slots: Slots,
    random: Random,
    /// How many slots are scored for each choice, besides the ends of chains.
    candidates: usize,
    /// How many slots of a chain are followed each way.
    lookahead: usize,
    /// A random number below `noise` is added to each score.
    noise: usize,
    /// Work that the meter has yet to be told of.
    work: u64,
}

/// With less work for each misplaced tile, a run is no better than one with no work.
const MIN_WORK_PER_MISPLACED: u64 = 120;

/// With fewer misplaced tiles than this, there is less to choose from, and the work is scaled down.
const FULL_WORK_MISPLACED: usize = 64;

/// The percentages of a budget for the chains, and for finishing the belt that they leave.
const WORK_PERCENT: u64 = 90;
const FINISHING_PERCENT: u64 = 40;

/// The thousandths of the length that each doubling of the work saves.
const GAIN: u64 = 25;

/// An optimistic estimate of a run's length. Chains take more than a drag for each misplaced tile.
/// Those drags are long, so in shifts they pay only for a few tiles that lie far apart.
pub(crate) fn optimistic_length(task: &Task<'_>) -> Length {
    let Board { shape, measure, .. } = *task.board;
    let cells_per_tile = (shape.rows + shape.columns).div_ceil(5) as i32;
    Length(task.misplaced.saturating_mul(measure.cost(cells_per_tile) as usize))
}

/// With no work, chains take linear time and sort their own belt.
pub(crate) fn first_solution(task: &Task<'_>, meter: &mut Meter<'_>) -> Step<Path> {
    best_path(&task.matched, 0, 1, meter)
}

#[derive(Default)]
pub(crate) struct Chains(History);

impl Method for Chains {
    fn estimate(&self, task: &Task<'_>, budget: Budget, _: &Search<'_>) -> Option<Length> {
        let is_affordable = MIN_WORK_PER_MISPLACED * task.misplaced as u64 <= budget.work;
        is_affordable.then(|| self.0.extrapolate(budget, GAIN).unwrap_or(optimistic_length(task)))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let misplaced = task.misplaced.min(FULL_WORK_MISPLACED);
        let share =
            Budget { work: budget.work * misplaced as u64 / FULL_WORK_MISPLACED as u64, ..budget };
        let work = share.percent(WORK_PERCENT);
        let path = best_path(&task.matched, work, budget.round, &mut search.meter())?;
        let reached = finish(task, &[path], share.percent(FINISHING_PERCENT), work, search)?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}

/// Drags that solve the board, found with about `work`. Unless `work` is 0, a short belt is left
/// unsorted, for insertions to finish.
fn best_path(board: &Matched, work: u64, seed: u64, meter: &mut Meter<'_>) -> Step<Path> {
    let row = best_belt(board, Axis::Row, seed)?;
    let column = best_belt(board, Axis::Column, seed)?;
    let Belt { axis, line, .. } = std::cmp::min_by_key(row, column, |belt| belt.cost);
    let sorts_belt = work == 0 || board.shape.length(axis) > MAX_UNSORTED_BELT;
    let random = Random::new(seed);
    let slots = Slots::new(board, axis, line, meter)?;
    let work_per_tile = work / (slots.total_wrong as u64 + 1);
    let affordable = work_per_tile / SCORING_WORK / 2;
    let candidates = affordable.min(slots.shape.rows.min(MAX_CANDIDATES) as u64) as usize;
    let lookahead = if candidates == 0 { 1 } else { LOOKAHEAD };
    let mut run = Run { slots, random, candidates, lookahead, noise: 1, work: 0 };
    let mut drags = PathBuilder::new(board.shape, 2 * run.slots.total_wrong)?;
    let work_limit = meter.spent() + work;
    let mut stretch = Vec::new();
    while run.slots.total_wrong > 0 {
        let mut turn = run.slots.turn;
        let wrong = run.slots.total_wrong;
        let work_left = work_limit.saturating_sub(meter.spent());
        let share = work_left / wrong as u64 * wrong.min(TILES_PER_STRETCH) as u64;
        run.play_best_stretch(share, &mut stretch, meter)?;
        for reopening in &stretch {
            drags.push(run.slots.belt_drag(turn, reopening.turn))?;
            drags.push(run.slots.ring_drag(reopening.closed, reopening.opened.row))?;
            turn = reopening.turn;
        }
    }
    ending::finish(&run.slots, sorts_belt, &mut drags)?;
    Ok(drags.finish())
}

/// A line that could be the belt.
struct Belt {
    axis: Axis,
    line: u16,
    cost: usize,
}

/// The line of this axis that is cheapest to sort at the end, and that disturbs the fewest tiles at
/// home. Ties are broken at random.
fn best_belt(board: &Matched, axis: Axis, seed: u64) -> Fallible<Belt> {
    let mut costs = filled(board.shape.length(axis), board.shape.lines(axis))?;
    for (place, _) in board.tiles().filter(|(place, home)| place == home) {
        costs[usize::from(place.line(axis))] += HOME_TILE_COST;
    }
    let mut random = Random::new(seed);
    let lines = costs.into_iter().zip(0..).map(|(cost, line)| (cost, random.next(), line));
    let (cost, _, line) = lines.min().unwrap_or_default();
    Ok(Belt { axis, line, cost })
}

impl Run {
    /// Plays one stretch as often as `work` allows. The best play is left in `best`, and the slots
    /// are left as it leaves them.
    fn play_best_stretch(
        &mut self,
        work: u64,
        best: &mut Vec<Reopening>,
        meter: &mut Meter<'_>,
    ) -> Step {
        let turn = self.slots.turn;
        let max_wrong = self.slots.total_wrong.saturating_sub(TILES_PER_STRETCH);
        let start = meter.spent();
        self.noise = 1;
        let mut best_cost = self.play(max_wrong, best)?;
        meter.spend(std::mem::take(&mut self.work))?;
        if 2 * (meter.spent() - start) >= work {
            return Ok(());
        }
        best_cost -= self.end_score();
        self.undo(best, turn);
        self.noise = NOISE;
        let mut tried = Vec::new();
        while meter.spent() - start < work {
            let cost = self.play(max_wrong, &mut tried)? - self.end_score();
            self.undo(&tried, turn);
            if cost < best_cost {
                best_cost = cost;
                std::mem::swap(&mut tried, best);
            }
            meter.spend(std::mem::take(&mut self.work))?;
        }
        for reopening in best {
            self.reopen(reopening.turn, reopening.opened);
        }
        Ok(())
    }

    fn reopen(&mut self, turn: u16, opened: Place) -> Reopening {
        self.slots.turn = turn;
        self.work += DRAG_WORK;
        Reopening { turn, opened, closed: self.slots.reopen(opened) }
    }

    fn undo(&mut self, played: &[Reopening], turn: u16) {
        for reopening in played.iter().rev() {
            self.reopen(reopening.turn, reopening.closed);
        }
        self.slots.turn = turn;
    }

    /// Reopens rings until at most `max_wrong` closed slots are wrong. Lists the reopenings in
    /// `played`, and gives the cost of their drags.
    fn play(&mut self, max_wrong: usize, played: &mut Vec<Reopening>) -> Fallible<i32> {
        played.clear();
        let (mut drags, mut setups) = (0, 0);
        while self.slots.total_wrong > max_wrong {
            let before = self.slots.total_wrong;
            let (turn, slot) = self.choose(setups < MAX_SETUPS);
            drags += 1 + i32::from(turn != self.slots.turn);
            played.try_push(self.reopen(turn, slot))?;
            setups = if self.slots.total_wrong < before { 0 } else { setups + 1 };
        }
        Ok(DRAG_COST * drags)
    }

    /// The score of the chains and the bins as they stand, at the end of a stretch.
    fn end_score(&mut self) -> i32 {
        let slots = &self.slots;
        self.work += SCORING_WORK * slots.belt.len() as u64;
        let chains = slots.belt.iter().map(|&tile| CHAIN_SCORES[self.ahead(tile)]);
        let shared_turns = (0..slots.belt.len() as u16)
            .map(|bin| i32::from(slots.bins.size(bin)).saturating_sub(1).max(0));
        let is_ready = slots.bins.size(slots.turn) > 0;
        chains.sum::<i32>() * END_CHAIN_PERCENT / 100
            + END_SHARED_TURN_SCORE * shared_turns.sum::<i32>()
            + END_NO_TURN_SCORE * i32::from(is_ready)
    }

    /// The number of closed slots from `slot` to the open end of its chain, up to `lookahead`.
    #[inline(always)]
    fn ahead(&self, mut slot: Place) -> usize {
        let mut count = 0;
        while count < self.lookahead && !self.slots.is_open(slot) {
            count += 1;
            slot = self.slots.slot(slot).holds;
        }
        count
    }

    /// The score for opening `slot` at `turn`.
    #[inline(always)]
    fn score(&mut self, turn: u16, slot: Place) -> i32 {
        self.work += SCORING_WORK;
        let slots = &self.slots;
        let own = *slots.slot(slot);
        // Opening the slot cuts its chain into a part ahead of it and a part behind.
        let ahead = self.ahead(own.holds);
        let mut behind = 0;
        let mut at = own.tile_is;
        while behind < self.lookahead && at.row != BELT {
            behind += 1;
            at = slots.slot(at).tile_is;
        }
        let shared_turn_score = |ring: u16, position: u16| {
            let bin = slots.turn_for(ring, position);
            SHARED_TURN_SCORE * i32::from(slots.bins.size(bin) + u16::from(bin == turn))
        };
        let mut score =
            CHAIN_SCORES[ahead] + CHAIN_SCORES[behind] - CHAIN_SCORES[ahead + behind + 1];
        // A part with no closed slots makes a ring ready.
        if ahead == 0 {
            score += shared_turn_score(own.holds.column, slots.turn_for(slot.column, turn));
        }
        if behind == 0 {
            score += shared_turn_score(slot.column, at.column);
        }
        score + self.random.below_small(self.noise) as i32
    }

    /// The next turn, and the slot to open there.
    fn choose(&mut self, may_set_up: bool) -> (u16, Place) {
        let now = self.slots.turn;
        let turn = if self.slots.bins.size(now) > 0 { Some(now) } else { self.slots.fullest_bin() };
        // A setup is tried if no ring is ready, or if the belt would turn for just one ring.
        let tries_setup =
            turn.is_none_or(|turn| may_set_up && turn != now && self.slots.bins.size(turn) == 1);
        if tries_setup && let Some(slot) = self.best_setup(turn.is_some()) {
            return (now, slot);
        }
        let ready = turn.and_then(|turn| Some((turn, self.slots.bins.of(turn).next()? as u16)));
        let (turn, ring) = ready.unwrap_or_else(|| self.last_resort());
        (turn, self.best_slot_in(turn, ring))
    }

    /// The best of some wrong slots of `ring`, which must have one. The candidates are the ends of
    /// chains, and then other wrong slots from a random row on.
    fn best_slot_in(&mut self, turn: u16, ring: u16) -> Place {
        let rows = self.slots.shape.rows;
        let mut best = (i32::MIN, Place::default());
        let mut ends = [Place::default(); MAX_CHAIN_ENDS];
        let mut count = 0;
        for (end, slot) in ends.iter_mut().zip(self.slots.ends_in(ring)) {
            *end = slot;
            count += 1;
        }
        for &slot in &ends[..count] {
            best = best.max((self.score(turn, slot), slot));
        }
        let first = self.random.below_small(rows);
        let mut candidates_left = self.candidates.max(usize::from(count == 0));
        for row in (first..rows).chain(0..first) {
            if candidates_left == 0 {
                break;
            }
            let slot = Place { row: row as u16, column: ring };
            self.work += 1;
            if self.slots.slot(slot).holds != slot && !self.slots.is_open(slot) {
                best = best.max((self.score(turn, slot), slot));
                candidates_left -= 1;
            }
        }
        best.1
    }

    /// The slot to open by a setup at the present turn, from among those that tiles on the belt
    /// want. If `has_ready_ring`, only a few positions are tried, and the slot needs
    /// `MIN_SETUP_SCORE`.
    fn best_setup(&mut self, has_ready_ring: bool) -> Option<Place> {
        let rings = self.slots.belt.len();
        let turn = self.slots.turn;
        let first = self.random.below_small(rings);
        let mut candidates_left = 1 + self.candidates;
        let mut best = (if has_ready_ring { MIN_SETUP_SCORE } else { i32::MIN }, None);
        let max_positions = if has_ready_ring { 1 + candidates_left } else { rings };
        for position in (first..rings).chain(0..first).take(max_positions) {
            let slots = &self.slots;
            let slot = slots.belt[position];
            // A ring is waiting if the tile that its open slot wants is not yet on the belt.
            let is_waiting = slots.slot(slots.open_slot(slot.column)).tile_is.row != BELT;
            if !slots.is_open(slot)
                && is_waiting
                && slots.turn_for(slot.column, turn) != position as u16
            {
                best = best.max((self.score(turn, slot), Some(slot)));
                candidates_left -= 1;
                if candidates_left == 0 {
                    break;
                }
            }
        }
        best.1
    }

    /// Gives a random turn, and a ring with a wrong slot, which will swap a tile for whichever the
    /// belt brings. This is for when no ring is ready, and no setup at the present turn makes one
    /// ready.
    fn last_resort(&mut self) -> (u16, u16) {
        let rings = self.slots.belt.len();
        let first = self.random.below_small(rings);
        let ring = (first..rings).chain(0..first).find(|&ring| self.slots.wrong[ring] > 0);
        self.work += rings as u64;
        (self.random.below_small(rings) as u16, ring.unwrap_or(0) as u16)
    }
}
