//! Fetches the wanted tiles one by one, for a target with many free cells.
//!
//! Say that the columns are the *rings*. A ring turns with all that has been put in it, and is
//! turned home at the end. A tile comes to its *slot* along a row, once either has been turned to
//! the other's row, and once every ring with a filled slot in that row has stepped aside. The
//! cheapest tile comes first, by a price that differs from run to run.
//!
//! It works on the board that the caller gave, so a picture's `held` is what the cells want.

use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{
    Axis, Drag, Length, Measure, Path, PathBuilder, Picture, Place, Random, Shape, carried,
    short_way,
};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::{Fallible, TryGrow, collected, filled};

/// The work, in about nanoseconds, of pricing one way to fill a slot, and of moving one tile.
const PRICE_WORK: u64 = 20;
const MOVE_WORK: u64 = 4;

/// The most slots that are priced for each that is filled, and the most tiles for each of them.
const MOST_SLOTS: usize = 64;
const MOST_TILES: usize = 16;

/// Prices are in parts of a move, this many to the move.
const MOVE: i32 = 16;

const NONE: u32 = u32::MAX;

/// The first solution may take this much work, and this much more for each tile.
const FIRST_WORK: u64 = 1_000_000;
const FIRST_WORK_PER_TILE: u64 = 300;

const WORK_PERCENT: u64 = 15;

/// The thousandths of its length that each doubling of the work saves.
const GAIN: u64 = 20;

/// Offers `search` a solution, if few enough tiles are wanted that gathering them takes linear time.
pub(crate) fn first_solution(task: &Task<'_>, search: &mut Search<'_>) -> Step {
    if is_affordable(task, FIRST_WORK + FIRST_WORK_PER_TILE * task.tiles() as u64) {
        offer_best(task, 0, 1, search)?;
    }
    Ok(())
}

#[derive(Default)]
pub(crate) struct Gathering(History);

impl Method for Gathering {
    fn estimate(&self, task: &Task<'_>, budget: Budget, search: &Search<'_>) -> Option<Length> {
        is_affordable(task, budget.work)
            .then(|| self.0.extrapolate(budget, GAIN).unwrap_or(search.lower_bound()))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let reached = offer_best(task, budget.percent(WORK_PERCENT), budget.round, search)?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}

fn is_affordable(task: &Task<'_>, work: u64) -> bool {
    task.board.picture().and_then(least_work).is_some_and(|least| least <= work)
}

fn offer_best(
    task: &Task<'_>,
    work: u64,
    seed: u64,
    search: &mut Search<'_>,
) -> Step<Option<Length>> {
    let picture = task.board.picture().expect("only a picture has free cells");
    let path = best(picture, task.board.measure, work, seed, &mut search.meter())?;
    path.map(|path| search.offer(path)).transpose()
}

/// The work of one run along each axis, or `None` if there are no free cells.
fn least_work(picture: &Picture) -> Option<u64> {
    let Shape { rows, columns } = picture.blank.map(|_| picture.shape)?;
    // The rings that step aside for one tile have about as many cells as there are wanted tiles.
    let moved = rows + columns + picture.wanted_tiles();
    let per_slot = PRICE_WORK * MOST_SLOTS as u64 + MOVE_WORK * 2 * moved as u64;
    Some(
        2 * (per_slot * picture.wrong_cells().count() as u64
            + 2 * MOVE_WORK * (rows * columns) as u64),
    )
}

/// The best solution from about `work` nanoseconds, and from two runs at least. There is none if
/// both a row and a column lack a free cell.
fn best(
    picture: &Picture,
    measure: Measure,
    work: u64,
    seed: u64,
    meter: &mut Meter<'_>,
) -> Step<Option<Path>> {
    let (mut random, mut best, end) = (Random::new(seed), None::<Path>, meter.spent() + work);
    let mut taste = Taste { fetching: MOVE / 4, homing: 0, noise: 1 };
    loop {
        for axis in Axis::BOTH {
            if let Some(gather) = Gather::new(picture, measure, axis, meter)? {
                let path = gather.run(taste, &mut random, meter)?;
                best = best.into_iter().chain([path]).min_by_key(|path| measure.of(path));
            }
        }
        if meter.spent() >= end || best.is_none() {
            return Ok(best.map(Path::inverse));
        }
        let [fetching, homing] = [(); 2].map(|()| random.small(MOVE as usize + 1) as i32);
        taste = Taste { fetching, homing, noise: 1 + random.small(2 * MOVE as usize) };
    }
}

/// What a move counts for if it carries the tile across, which must be done sooner or later, and if
/// it is one that a ring will have to take back.
#[derive(Clone, Copy)]
struct Taste {
    fetching: i32,
    homing: i32,
    noise: usize,
}

/// A way to fill a slot: the tile, and the crossing line on which the two meet.
#[derive(Clone, Copy)]
struct Fetch {
    slot: Place,
    tile: usize,
    meeting: u16,
}

/// Slots are named by their cells in the target, and tiles by theirs on the board.
struct Gather<'a> {
    picture: &'a Picture,
    shape: Shape,
    measure: Measure,
    /// The kind of line that the rings are.
    axis: Axis,
    /// The tile in each cell, and the place of each tile.
    tiles: Vec<u32>,
    places: Vec<Place>,
    /// For each kind the first of its tiles, and for each tile the next. Fetched ones drop out.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    /// How far each ring has been turned from home, and its filled slots.
    turns: Vec<i32>,
    filled: Vec<Vec<u16>>,
    is_filled: Vec<bool>,
    /// How many filled slots each crossing line has.
    blocked: Vec<i32>,
    empty: Vec<Place>,
    drags: PathBuilder,
    work: u64,
}

impl<'a> Gather<'a> {
    fn new(
        picture: &'a Picture,
        measure: Measure,
        axis: Axis,
        meter: &mut Meter<'_>,
    ) -> Step<Option<Self>> {
        let shape = picture.shape;
        let is_slot = |place: &Place| !picture.is_blank(picture.held[shape.index(*place)]);
        let is_full = |ring| {
            (0..shape.length(axis) as u16).all(|along| is_slot(&Place::on(axis, ring, along)))
        };
        // A full ring cannot step aside, which matters only if there are others.
        let mut rings = 0..shape.lines(axis) as u16;
        let is_used = |&ring: &u16| {
            (0..shape.length(axis) as u16).any(|along| is_slot(&Place::on(axis, ring, along)))
        };
        if rings.clone().filter(is_used).count() > 1 && rings.any(is_full) {
            return Ok(None);
        }
        let mut gather = Self {
            picture,
            shape,
            measure,
            axis,
            tiles: collected(0..shape.tiles() as u32)?,
            places: collected(shape.places())?,
            firsts: filled(NONE, picture.kinds)?,
            nexts: filled(NONE, shape.tiles())?,
            turns: filled(0, shape.lines(axis))?,
            filled: collected((0..shape.lines(axis)).map(|_| Vec::new()))?,
            is_filled: filled(false, shape.tiles())?,
            blocked: filled(0, shape.length(axis))?,
            empty: Vec::new(),
            drags: PathBuilder::new(shape, 0)?,
            work: 0,
        };
        for (tile, place) in shape.places().enumerate() {
            meter.spend(2 * MOVE_WORK)?;
            gather.nexts[tile] =
                std::mem::replace(&mut gather.firsts[picture.wanted[tile] as usize], tile as u32);
            if is_slot(&place) && !gather.fill_if_right(place)? {
                gather.empty.try_push(place)?;
            }
        }
        Ok(Some(gather))
    }

    fn run(mut self, taste: Taste, random: &mut Random, meter: &mut Meter<'_>) -> Step<Path> {
        while !self.empty.is_empty() {
            let (mut best, mut index) = (None, self.empty.len());
            let mut least = i32::MAX;
            // Many slots are looked at only while the work of the drags pays for it.
            while index > 0 && self.work < PRICE_WORK * (2 * MOST_SLOTS + self.blocked.len()) as u64
            {
                index -= 1;
                let slot = self.empty[index];
                if self.is_filled[self.shape.index(slot)] {
                    self.empty.swap_remove(index);
                    continue;
                }
                let mut tiles = [0; MOST_TILES + 1];
                let count = self.candidates(slot, &mut tiles);
                for &tile in &tiles[..count] {
                    self.work += PRICE_WORK;
                    for meeting in
                        [self.places[tile], self.place_of(slot)].map(|place| place.along(self.axis))
                    {
                        let fetch = Fetch { slot, tile, meeting };
                        let price = self.price(fetch, taste) + random.small(taste.noise) as i32;
                        if price < least {
                            (best, least) = (Some(fetch), price);
                        }
                    }
                }
            }
            best.map_or(Ok(()), |fetch| self.fetch(fetch))?;
            meter.spend(std::mem::take(&mut self.work))?;
        }
        for ring in 0..self.turns.len() as u16 {
            if !self.filled[usize::from(ring)].is_empty() {
                self.drags.push(Drag {
                    axis: self.axis,
                    line: ring,
                    amount: -self.turns[usize::from(ring)],
                })?;
            }
        }
        Ok(self.drags.finish())
    }

    /// Where a slot is now.
    #[inline(always)]
    fn place_of(&self, slot: Place) -> Place {
        let line = slot.line(self.axis);
        carried(
            self.shape,
            slot,
            Drag { axis: self.axis, line, amount: self.turns[usize::from(line)] },
        )
    }

    /// The cell of the target that is at this place now.
    #[inline(always)]
    fn slot_at(&self, place: Place) -> Place {
        let line = place.line(self.axis);
        carried(
            self.shape,
            place,
            Drag { axis: self.axis, line, amount: -self.turns[usize::from(line)] },
        )
    }

    #[inline(always)]
    fn is_fixed(&self, place: Place) -> bool {
        self.is_filled[self.shape.index(self.slot_at(place))]
    }

    /// Lists some loose tiles of a slot's kind. If there are many, the nearest across is among
    /// them.
    fn candidates(&mut self, slot: Place, tiles: &mut [usize; MOST_TILES + 1]) -> usize {
        let kind = self.picture.held[self.shape.index(slot)];
        let (mut count, mut last, mut tile) = (0, NONE, self.firsts[kind as usize]);
        while tile != NONE && count < MOST_TILES {
            let next = self.nexts[tile as usize];
            if !self.is_fixed(self.places[tile as usize]) {
                (tiles[count], count, last) = (tile as usize, count + 1, tile);
            } else if last == NONE {
                self.firsts[kind as usize] = next;
            } else {
                self.nexts[last as usize] = next;
            }
            tile = next;
        }
        let (across, here) = (self.axis.other(), self.place_of(slot));
        let amounts =
            Measure::Drags.amounts(if tile == NONE { 0 } else { self.shape.length(across) });
        for amount in amounts {
            self.work += MOVE_WORK;
            let place =
                carried(self.shape, here, Drag { axis: across, line: here.line(across), amount });
            tiles[count] = self.tiles[self.shape.index(place)] as usize;
            if self.picture.wanted[tiles[count]] == kind && !self.is_fixed(place) {
                return count + 1;
            }
        }
        count
    }

    #[inline(always)]
    fn price(&self, Fetch { slot, tile, meeting }: Fetch, taste: Taste) -> i32 {
        let (axis, from, to) = (self.axis, self.places[tile], self.place_of(slot));
        let cost = |amount| self.measure.cost(short_way(amount, self.blocked.len()));
        let turning = |place: Place, is_own: bool| {
            let ring = usize::from(place.line(axis));
            let (turn, amount) =
                (self.turns[ring], i32::from(meeting) - i32::from(place.along(axis)));
            match (self.filled[ring].is_empty(), is_own) {
                (true, true) => MOVE * cost(turn + amount),
                (true, false) => MOVE * cost(amount),
                _ => MOVE * cost(amount) + taste.homing * (cost(turn + amount) - cost(turn)),
            }
        };
        let in_the_way =
            |place: Place| i32::from(self.is_fixed(Place::on(axis, place.line(axis), meeting)));
        let blocked = self.blocked[usize::from(meeting)] - in_the_way(to);
        let stepping_aside = |rings: i32| rings * (MOVE + taste.homing);
        match (from.line(axis) == to.line(axis), self.filled[usize::from(to.line(axis))].is_empty())
        {
            (true, _) if meeting != from.along(axis) => i32::MAX / 2,
            (true, true) => turning(to, true),
            (true, false) => turning(to, true) + 2 * MOVE + stepping_aside(blocked),
            _ => {
                let across = self.measure.cost(self.shape.gap(axis.other(), from, to));
                turning(to, true)
                    + turning(from, false)
                    + taste.fetching * across
                    + stepping_aside(blocked - in_the_way(from))
            }
        }
    }

    fn fetch(&mut self, Fetch { slot, tile, meeting }: Fetch) -> Fallible<()> {
        let (axis, ring) = (self.axis, slot.line(self.axis));
        let is_new = self.filled[usize::from(ring)].is_empty();
        let to_meeting = |place: Place| i32::from(meeting) - i32::from(place.along(axis));
        self.turn(self.places[tile].line(axis), to_meeting(self.places[tile]))?;
        if self.places[tile].line(axis) == ring && !is_new {
            self.drag_across(meeting, 1)?;
        }
        match to_meeting(self.place_of(slot)) {
            // With nothing in it yet, any of a ring's cells can stand for the slot.
            amount if is_new => self.relabel(ring, amount),
            amount => self.turn(ring, amount)?,
        }
        self.drag_across(meeting, self.shape.gap(axis.other(), self.places[tile], slot))?;
        self.fill_if_right(slot)?;
        // Others may have come right by chance.
        for ring in 0..self.turns.len() as u16 {
            self.fill_if_right(self.slot_at(Place::on(axis, ring, meeting)))?;
        }
        Ok(())
    }

    fn fill_if_right(&mut self, slot: Place) -> Fallible<bool> {
        let (place, cell) = (self.place_of(slot), self.shape.index(slot));
        let kind = self.picture.wanted[self.tiles[self.shape.index(place)] as usize];
        let is_right = kind == self.picture.held[cell] && !self.picture.is_blank(kind);
        if is_right && !std::mem::replace(&mut self.is_filled[cell], true) {
            self.blocked[usize::from(place.along(self.axis))] += 1;
            self.filled[usize::from(slot.line(self.axis))].try_push(slot.along(self.axis))?;
        }
        Ok(is_right)
    }

    /// Drags a crossing line, once the rings have stepped aside.
    fn drag_across(&mut self, line: u16, amount: i32) -> Fallible<()> {
        for ring in (0..self.turns.len() as u16).filter(|_| amount != 0) {
            let here = Place::on(self.axis, ring, line);
            let clears = |&amount: &i32| {
                !self.is_fixed(carried(
                    self.shape,
                    here,
                    Drag { axis: self.axis, line: ring, amount: -amount },
                ))
            };
            // In drags, going home costs no more than a step.
            let home = -self.turns[usize::from(ring)] * i32::from(self.measure == Measure::Drags);
            let mut amounts =
                [0, home].into_iter().chain(Measure::Drags.amounts(self.blocked.len()));
            self.turn(ring, amounts.find(clears).expect("no ring is full yet"))?;
        }
        self.drag(Drag { axis: self.axis.other(), line, amount })
    }

    fn turn(&mut self, ring: u16, amount: i32) -> Fallible<()> {
        let amount = short_way(amount, self.blocked.len());
        if amount == 0 {
            return Ok(());
        }
        if !self.filled[usize::from(ring)].is_empty() {
            self.block(ring, -1);
            self.relabel(ring, amount);
            self.block(ring, 1);
        }
        self.drag(Drag { axis: self.axis, line: ring, amount })
    }

    fn relabel(&mut self, ring: u16, amount: i32) {
        let turn = &mut self.turns[usize::from(ring)];
        *turn = short_way(*turn + amount, self.blocked.len());
    }

    fn block(&mut self, ring: u16, change: i32) {
        for &along in &self.filled[usize::from(ring)] {
            let place = self.place_of(Place::on(self.axis, ring, along));
            self.blocked[usize::from(place.along(self.axis))] += change;
        }
    }

    fn drag(&mut self, drag: Drag) -> Fallible<()> {
        let places = (0..self.shape.length(drag.axis) as u16)
            .map(|along| Place::on(drag.axis, drag.line, along));
        let tiles = collected(places.clone().map(|place| self.tiles[self.shape.index(place)]))?;
        self.work += MOVE_WORK * tiles.len() as u64;
        for (place, tile) in places.map(|place| carried(self.shape, place, drag)).zip(tiles) {
            (self.tiles[self.shape.index(place)], self.places[tile as usize]) = (tile, place);
        }
        self.drags.push(drag)
    }
}
