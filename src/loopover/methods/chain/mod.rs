//! Few drags for a large board: one for each tile, and a share in a turn of a belt.
//!
//! When the tile over a ring is the one that its open slot wants, a single drag leaves it there and
//! opens any other slot. Each tile on the belt wants a slot, whose tile wants another, and so on to
//! an open slot: a *chain*. Opening a slot cuts its chain in two, and a chain with no closed slots
//! is a tile that can go home. So the slots to open are those that leave short chains, and tiles
//! that go home at the same turn as others. With more work, each stretch is played several times,
//! by slightly different choices, and the best is kept.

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

/// The work, in about nanoseconds, of one drag and of weighing one slot.
const DRAG_WORK: u64 = 100;
const WEIGH_WORK: u64 = 15;

/// The most slots to weigh for one choice, and how far to follow a chain if there is work for any.
const MOST_LOOKS: usize = 100;
const FAR: usize = 6;

/// A stretch brings this many tiles home.
const STRETCH: usize = 27;

/// What a drag costs, in the units of merit. The merits were fitted from 20x20 to 100x100.
const DRAG: i32 = 256;

/// What a chain is worth, by its number of closed slots.
const WORTH: [i32; 2 * FAR + 2] = [256, 192, 144, 108, 81, 60, 45, 33, 24, 18, 13, 9, 6, 4];

/// The merit of each other ring that is ready at the same turn.
const COMPANY: i32 = 96;

/// At the end of a stretch, the worth of each such ring, and of one that needs no turn.
const PAIRED: i32 = 150;
const READY: i32 = 192;

/// A drag that brings no tile home needs this merit. Only so many may follow one another.
const SPARE: i32 = 410;
const MOST_SPARES: usize = 2;

/// How far merits are blurred when a stretch is played again.
const NOISE: usize = 96;

/// A tile that is right already costs this many times as much on the belt as one that is not.
const RIGHT_TILE_COST: usize = 6;

/// Insertions place the tiles of a belt up to this long in fewer drags than its sort.
const LONGEST_TO_LEAVE: usize = 64;

/// A reopening: the turn that it is made at, and the slots that it opens and closes.
#[derive(Clone, Copy)]
struct Played {
    turn: u16,
    opened: Place,
    closed: Place,
}

struct Run {
    slots: Slots,
    random: Random,
    /// How many slots are weighed for each choice besides the ends of chains, and how far a chain
    /// is followed.
    looks: usize,
    far: usize,
    noise: usize,
    work: u64,
}

/// With less work than this for each stray, a run is no better than one with none.
const LEAST_WORK_PER_STRAY: u64 = 120;

/// With fewer misplaced tiles than this, there is less to choose from, and the work is scaled down.
const FULL_WORK_MISPLACED: usize = 64;

/// The percentages of a budget for the chains, and for finishing the belt that they leave.
const WORK_PERCENT: u64 = 90;
const FINISHING_PERCENT: u64 = 40;

/// The thousandths of its length that each doubling of the work saves.
const GAIN: u64 = 25;

/// Chains take over a drag for each misplaced tile. Those drags are long, so in shifts they pay only for
/// a few tiles that lie far apart.
pub(crate) fn least_length(task: &Task<'_>) -> Length {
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
        let is_affordable = LEAST_WORK_PER_STRAY * task.misplaced as u64 <= budget.work;
        is_affordable.then(|| self.0.extrapolate(budget, GAIN).unwrap_or(least_length(task)))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let (best, misplaced) = (search.best(), task.misplaced.min(FULL_WORK_MISPLACED));
        let share =
            Budget { work: budget.work * misplaced as u64 / FULL_WORK_MISPLACED as u64, ..budget };
        let work = share.percent(WORK_PERCENT);
        let path = best_path(&task.matched, work, budget.round, &mut search.meter())?;
        let reached = finish(task, &[path], share.percent(FINISHING_PERCENT), work, search)?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}

/// Drags that solve the board in about `work` nanoseconds. If there is any, a short belt is left unsorted,
/// for insertions to finish.
fn best_path(board: &Matched, work: u64, seed: u64, meter: &mut Meter<'_>) -> Step<Path> {
    let belts = [best_belt(board, Axis::Row, seed)?, best_belt(board, Axis::Column, seed)?];
    let (_, (axis, line)) = std::cmp::min_by_key(belts[0], belts[1], |&(cost, _)| cost);
    let sorts = work == 0 || board.shape.length(axis) > LONGEST_TO_LEAVE;
    let random = Random::new(seed);
    let slots = Slots::new(board, axis, line, meter)?;
    let per_tile = work / (slots.all_wrong as u64 + 1);
    let looks = (per_tile / WEIGH_WORK / 2).min(slots.shape.rows.min(MOST_LOOKS) as u64) as usize;
    let far = if looks == 0 { 1 } else { FAR };
    let mut run = Run { slots, random, looks, far, noise: 1, work: 0 };
    let (mut drags, end) =
        (PathBuilder::new(board.shape, 2 * run.slots.all_wrong)?, meter.spent() + work);
    let mut best = Vec::new();
    while run.slots.all_wrong > 0 {
        let (mut turn, wrong) = (run.slots.turn, run.slots.all_wrong);
        let share = end.saturating_sub(meter.spent()) / wrong as u64 * wrong.min(STRETCH) as u64;
        run.stretch(share, &mut best, meter)?;
        for played in &best {
            drags
                .push(run.slots.turning(std::mem::replace(&mut turn, played.turn), played.turn))?;
            drags.push(run.slots.reopening(played.closed, played.opened.row))?;
        }
    }
    ending::finish(&run.slots, sorts, &mut drags)?;
    Ok(drags.finish())
}

/// The line of this kind that is cheapest to sort at the end and that spoils least, and that cost.
fn best_belt(board: &Matched, axis: Axis, seed: u64) -> Fallible<(usize, (Axis, u16))> {
    let mut costs = filled(board.shape.length(axis), board.shape.lines(axis))?;
    for (place, _) in board.tiles().filter(|(place, home)| place == home) {
        costs[usize::from(place.line(axis))] += RIGHT_TILE_COST;
    }
    let mut random = Random::new(seed);
    let lines = costs.into_iter().zip(0..).map(|(cost, line)| (cost, random.next(), line));
    Ok(lines.min().map_or((0, (axis, 0)), |(cost, _, line)| (cost, (axis, line))))
}

impl Run {
    /// Plays a stretch as often as the work allows, and ends after the best of them.
    fn stretch(&mut self, work: u64, best: &mut Vec<Played>, meter: &mut Meter<'_>) -> Step {
        let (turn, goal, start) =
            (self.slots.turn, self.slots.all_wrong.saturating_sub(STRETCH), meter.spent());
        self.noise = 1;
        let mut least = self.play(goal, best)?;
        meter.spend(std::mem::take(&mut self.work))?;
        if 2 * (meter.spent() - start) >= work {
            return Ok(());
        }
        least -= self.promise();
        self.undo(best, turn);
        self.noise = NOISE;
        let mut tried = Vec::new();
        while meter.spent() - start < work {
            let cost = self.play(goal, &mut tried)? - self.promise();
            self.undo(&tried, turn);
            if cost < least {
                least = cost;
                std::mem::swap(&mut tried, best);
            }
            meter.spend(std::mem::take(&mut self.work))?;
        }
        best.iter().for_each(|played| _ = self.reopen(played.turn, played.opened));
        Ok(())
    }

    fn reopen(&mut self, turn: u16, opened: Place) -> Played {
        self.slots.turn = turn;
        self.work += DRAG_WORK;
        Played { turn, opened, closed: self.slots.reopen(opened) }
    }

    fn undo(&mut self, played: &[Played], turn: u16) {
        played.iter().rev().for_each(|played| _ = self.reopen(played.turn, played.closed));
        self.slots.turn = turn;
    }

    /// Goes on until only so many closed slots are wrong, and gives the cost.
    fn play(&mut self, wrong: usize, played: &mut Vec<Played>) -> Fallible<i32> {
        played.clear();
        let (mut drags, mut spares) = (0, 0);
        while self.slots.all_wrong > wrong {
            let before = self.slots.all_wrong;
            let (turn, slot) = self.choose(spares < MOST_SPARES);
            drags += 1 + i32::from(turn != self.slots.turn);
            played.try_push(self.reopen(turn, slot))?;
            spares = if self.slots.all_wrong < before { 0 } else { spares + 1 };
        }
        Ok(DRAG * drags)
    }

    /// What the chains and the bins are worth as they stand.
    fn promise(&mut self) -> i32 {
        let slots = &self.slots;
        self.work += WEIGH_WORK * slots.belt.len() as u64;
        let chains = slots.belt.iter().map(|&tile| WORTH[self.ahead(tile)]);
        let pairs = (0..slots.belt.len() as u16)
            .map(|bin| i32::from(slots.bins.size(bin)).saturating_sub(1).max(0));
        let is_ready = slots.bins.size(slots.turn) > 0;
        chains.sum::<i32>() * 3 / 4 + PAIRED * pairs.sum::<i32>() + READY * i32::from(is_ready)
    }

    /// The closed slots from this one to the open end of its chain.
    #[inline(always)]
    fn ahead(&self, mut slot: Place) -> usize {
        let mut count = 0;
        while count < self.far && !self.slots.is_open(slot) {
            (count, slot) = (count + 1, self.slots.slot(slot).holds);
        }
        count
    }

    /// What it gains to open a slot at this turn.
    #[inline(always)]
    fn merit(&mut self, turn: u16, slot: Place) -> i32 {
        self.work += WEIGH_WORK;
        let slots = &self.slots;
        let own = *slots.slot(slot);
        let (ahead, mut behind, mut at) = (self.ahead(own.holds), 0, own.tile_is);
        while behind < self.far && at.row != BELT {
            (behind, at) = (behind + 1, slots.slot(at).tile_is);
        }
        let company = |ring: u16, place: u16| {
            let bin = slots.turn_for(ring, place);
            COMPANY * i32::from(slots.bins.size(bin) + u16::from(bin == turn))
        };
        let mut merit = WORTH[ahead] + WORTH[behind] - WORTH[ahead + behind + 1];
        merit += if ahead == 0 {
            company(own.holds.column, slots.turn_for(slot.column, turn))
        } else {
            0
        };
        merit += if behind == 0 { company(slot.column, at.column) } else { 0 };
        merit + self.random.small(self.noise) as i32
    }

    /// The next turn, and the slot to open there.
    fn choose(&mut self, may_wait: bool) -> (u16, Place) {
        let now = self.slots.turn;
        let turn = if self.slots.bins.size(now) > 0 { Some(now) } else { self.slots.fullest_bin() };
        if turn.is_none_or(|turn| may_wait && turn != now && self.slots.bins.size(turn) == 1)
            && let Some(slot) = self.spare(turn.is_some())
        {
            return (now, slot);
        }
        let ready = turn.and_then(|turn| Some((turn, self.slots.bins.of(turn).next()? as u16)));
        let (turn, ring) = ready.unwrap_or_else(|| self.last_resort());
        (turn, self.best_in(turn, ring))
    }

    /// A wrong slot of a ring that has one.
    fn best_in(&mut self, turn: u16, ring: u16) -> Place {
        let (rows, mut best) = (self.slots.shape.rows, (i32::MIN, Place::default()));
        let mut ends = [Place::default(); 8];
        let count =
            ends.iter_mut().zip(self.slots.ends_in(ring)).map(|(end, slot)| *end = slot).count();
        for &slot in &ends[..count] {
            best = best.max((self.merit(turn, slot), slot));
        }
        let (first, mut looks) = (self.random.small(rows), self.looks.max(usize::from(count == 0)));
        for row in (first..rows).chain(0..first) {
            if looks == 0 {
                break;
            }
            let slot = Place { row: row as u16, column: ring };
            self.work += 1;
            if self.slots.slot(slot).holds != slot && !self.slots.is_open(slot) {
                (best, looks) = (best.max((self.merit(turn, slot), slot)), looks - 1);
            }
        }
        best.1
    }

    /// A slot that a tile on the belt wants, if it is worth a drag that brings no tile home.
    fn spare(&mut self, has_choice: bool) -> Option<Place> {
        let (rings, turn) = (self.slots.belt.len(), self.slots.turn);
        let (first, mut looks) = (self.random.small(rings), 1 + self.looks);
        let mut best = (if has_choice { SPARE } else { i32::MIN }, None);
        for place in (first..rings).chain(0..first).take(if has_choice { 1 + looks } else { rings })
        {
            let (slots, slot) = (&self.slots, self.slots.belt[place]);
            let is_waiting = slots.slot(slots.open_slot(slot.column)).tile_is.row != BELT;
            if !slots.is_open(slot)
                && is_waiting
                && slots.turn_for(slot.column, turn) != place as u16
            {
                (best, looks) = (best.max((self.merit(turn, slot), Some(slot))), looks - 1);
                if looks == 0 {
                    break;
                }
            }
        }
        best.1
    }

    /// No ring is ready, and no spare drag at this turn makes one so. Then a ring with wrong slots
    /// swaps one of their tiles for any tile of the belt.
    fn last_resort(&mut self) -> (u16, u16) {
        let rings = self.slots.belt.len();
        let first = self.random.small(rings);
        let ring = (first..rings).chain(0..first).find(|&ring| self.slots.wrong[ring] > 0);
        self.work += rings as u64;
        (self.random.small(rings) as u16, ring.unwrap_or(0) as u16)
    }
}
