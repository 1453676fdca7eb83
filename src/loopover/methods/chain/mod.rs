//! Few drags for a large board: one for each tile, and a share in a turn of a belt.
//!
//! When the tile over a ring is the one that its open slot wants, a single drag leaves it there and
//! opens any other slot. Each tile on the belt wants a slot, whose tile wants another, and so on to
//! an open slot: a *chain*. Opening a slot cuts its chain in two, and a chain with no closed slots
//! is a tile that can go home. So the slots to open are those that leave short chains, and tiles
//! that go home at the same turn as others. With more work, each stretch is played several times,
//! by slightly different choices, and the best is kept.

mod groups;
mod slots;

use crate::loopover::model::{Axis, Matched, Path, Place, Random, Tidy};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow};
use slots::{BELT, Slots};
use crate::loopover::knob;

/// The work, in about nanoseconds, of one drag and of weighing one slot.
const DRAG_WORK: u64 = 100;
const WEIGH_WORK: u64 = 15;

/// What a drag costs, in the units of merit.
const DRAG: i32 = 256;

/// How chains are run.
#[derive(Clone, Copy)]
pub(crate) struct Chains {
    pub(crate) axis: Axis,
    /// In about nanoseconds. However little it is, the run is completed in linear time.
    pub(crate) work: u64,
    /// How many wrong tiles it may leave besides those on the belt.
    pub(crate) leaves: usize,
    pub(crate) seed: u64,
}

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
    /// What a chain is worth, by its number of closed slots.
    worth: [i32; 16],
    bin: i32,
    spare: i32,
    work: u64,
}

impl Chains {
    /// Drags that leave only the belt and `leaves` more tiles astray.
    pub(crate) fn path(self, board: &Matched, meter: &mut Meter<'_>) -> Step<Path> {
        let mut random = Random::new(self.seed);
        let line = fullest_line(board, self.axis, &mut random)?;
        let slots = Slots::new(board, self.axis, line, meter)?;
        let per_tile = self.work / (slots.all_wrong as u64 + 1);
        let looks = ((per_tile / WEIGH_WORK / 2) as usize).min(slots.shape.rows).min(knob(10, 100) as usize);
        let mut worth = [knob(11, 256); 16];
        (1..16).for_each(|k| worth[k] = worth[k - 1] * knob(12, 128) / 256);
        let far = if looks == 0 { knob(13, 1) } else { knob(14, 4) } as usize;
        let mut run = Run { slots, random, looks, far, noise: 1, worth, bin: knob(15, 64), spare: knob(16, 410), work: 0 };
        let mut drags = Tidy::new(board.shape, 2 * run.slots.all_wrong)?;
        let (mut tried, mut best, end) = (Vec::new(), Vec::new(), meter.spent() + self.work);
        while run.slots.all_wrong > self.leaves {
            let (turn, wrong) = (run.slots.turn, run.slots.all_wrong);
            let goal = wrong.saturating_sub(knob(17, 12) as usize).max(self.leaves);
            let (start, left) = (meter.spent(), end.saturating_sub(meter.spent()));
            let share = left / (wrong - self.leaves) as u64 * (wrong - goal) as u64;
            run.noise = 1;
            let mut least = run.play(goal, &mut best)?;
            meter.spend(std::mem::take(&mut run.work))?;
            if 2 * (meter.spent() - start) < share {
                least -= run.promise();
                run.undo(&best, turn);
                run.noise = knob(18, 64) as usize;
                while meter.spent() - start < share {
                    let cost = run.play(goal, &mut tried)? - run.promise();
                    run.undo(&tried, turn);
                    if cost < least {
                        least = cost;
                        std::mem::swap(&mut tried, &mut best);
                    }
                    meter.spend(std::mem::take(&mut run.work))?;
                }
                best.iter().for_each(|played| _ = run.reopen(played.turn, played.opened));
            }
            let mut turn = turn;
            for played in &best {
                drags.push(run.slots.turning(std::mem::replace(&mut turn, played.turn), played.turn))?;
                drags.push(run.slots.reopening(played.closed, played.opened.row))?;
            }
        }
        let slots = run.slots;
        // The last turn is free for the choosing, so it makes the rest even if it can.
        let homing = (0..slots.shape.columns as u16).map(|ring| slots.reopening(slots.open_slot(ring), 0));
        let last = slots.turning(slots.turn, slots.fullest_bin().unwrap_or(slots.turn));
        let path = drags.finish();
        let flips = |drag: crate::loopover::model::Drag| board.shape.shift_is_odd(drag.axis) && drag.amount % 2 != 0;
        let is_odd = homing.clone().chain([last]).fold(board.is_odd_after(&path), |odd, drag| odd ^ flips(drag));
        let last = crate::loopover::model::Drag { amount: last.amount + i32::from(is_odd && board.shape.shift_is_odd(self.axis)), ..last };
        Ok(Tidy::of(board.shape, path.drags().chain([last]).chain(homing))?)
    }
}

/// The line with the most strays, or any of those.
fn fullest_line(board: &Matched, axis: Axis, random: &mut Random) -> Fallible<u16> {
    let mut strays = crate::memory::filled(0, board.shape.lines(axis))?;
    board.tiles().for_each(|(place, home)| strays[usize::from(place.line(axis))] += u32::from(place != home));
    Ok((0..strays.len()).max_by_key(|&line| (strays[line], random.next())).unwrap_or(0) as u16)
}

impl Run {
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
        let mut drags = 0;
        while self.slots.all_wrong > wrong {
            let (turn, slot) = self.choose();
            drags += 1 + i32::from(turn != self.slots.turn);
            played.try_push(self.reopen(turn, slot))?;
        }
        Ok(DRAG * drags)
    }

    /// What the chains and the bins are worth as they stand.
    fn promise(&mut self) -> i32 {
        let slots = &self.slots;
        self.work += WEIGH_WORK * slots.belt.len() as u64;
        let chains = slots.belt.iter().map(|&tile| self.worth[self.ahead(tile)]);
        let pairs = (0..slots.belt.len() as u16).map(|bin| i32::from(slots.bins.size(bin)).saturating_sub(1).max(0));
        chains.sum::<i32>() * knob(19, 128) / 256 + pairs.sum::<i32>() * knob(20, 100) + i32::from(slots.bins.size(slots.turn) > 0) * knob(21, 128)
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
            self.bin * i32::from(slots.bins.size(bin) + u16::from(bin == turn))
        };
        let mut merit = self.worth[ahead] + self.worth[behind] - self.worth[ahead + behind + 1];
        merit += if ahead == 0 { company(own.holds.column, slots.turn_for(slot.column, turn)) } else { 0 };
        merit += if behind == 0 { company(slot.column, at.column) } else { 0 };
        merit + self.random.small(self.noise) as i32
    }

    /// The next turn, and the slot to open there.
    fn choose(&mut self) -> (u16, Place) {
        let now = self.slots.turn;
        let turn = if self.slots.bins.size(now) > 0 { Some(now) } else { self.slots.fullest_bin() };
        if turn.is_none_or(|turn| turn != now && self.slots.bins.size(turn) == 1)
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
        let count = ends.iter_mut().zip(self.slots.ends_in(ring)).map(|(end, slot)| *end = slot).count();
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
        let (first, mut best) = (self.random.small(rings), (if has_choice { self.spare } else { i32::MIN }, None));
        for place in (first..rings).chain(0..first).take(if has_choice { knob(22, 2) as usize + self.looks } else { rings }) {
            let (slots, slot) = (&self.slots, self.slots.belt[place]);
            let is_waiting = slots.slot(slots.open_slot(slot.column)).tile_is.row != BELT;
            if !slots.is_open(slot) && is_waiting && slots.turn_for(slot.column, turn) != place as u16 {
                best = best.max((self.merit(turn, slot), Some(slot)));
                if !has_choice && self.looks == 0 {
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
