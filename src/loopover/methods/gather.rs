//! Fetches the wanted tiles one by one, for a target with many free cells.
//!
//! Say that the columns are the *rings*, and the rows the *crossing lines*. A *slot* is a place on
//! a ring that wants a tile. A ring turns with all that has been put in it, and is turned home at
//! the end. A tile comes to its slot along a row, once the ring of either has been turned to bring
//! them into the same row, and once every ring with a filled slot in that row has turned aside. The
//! cheapest tile comes first, by weights that differ from one attempt to the next.
//!
//! A board with free cells is held backwards, but gathering works forwards, on the board that the
//! caller gave. So here a picture's `held` is what the cells want, and its `wanted` is what they
//! hold.

use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{
    Axis, Drag, Length, Measure, Path, PathBuilder, Picture, Place, Random, Shape, carried,
    short_way,
};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::{Fallible, TryGrow, collected, filled};

/// The work of costing one candidate tile for a slot, and of moving one tile.
const CANDIDATE_WORK: u64 = 20;
const MOVE_WORK: u64 = 4;

/// The candidates that `min_work` allows for each fetch. The search for a fetch stops after about
/// twice as many, plus one for each cell of a ring.
const CANDIDATES_PER_FETCH: usize = 64;

/// The most candidates for one slot that are taken from the list of its kind.
const MAX_LISTED_TILES: usize = 16;

/// The cost of one move.
const MOVE: i32 = 16;

/// The cost of a fetch that cannot be made. It leaves room for noise to be added.
const IMPOSSIBLE: i32 = i32::MAX / 2;

/// Ends a linked list of tiles.
const NONE: u32 = u32::MAX;

/// The first solution may take `FIRST_WORK`, plus `FIRST_WORK_PER_TILE` for each tile.
const FIRST_WORK: u64 = 1_000_000;
const FIRST_WORK_PER_TILE: u64 = 300;

/// The percentage of a budget that a run takes.
const WORK_PERCENT: u64 = 15;

/// The thousandths of the length that each doubling of the work saves.
const GAIN: u64 = 20;

/// Offers `search` a solution, if few enough tiles are wanted that gathering them takes linear
/// time.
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
    task.board.picture().and_then(min_work).is_some_and(|needed| needed <= work)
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

/// The work of one attempt along each axis, or `None` if there are no free cells.
fn min_work(picture: &Picture) -> Option<u64> {
    let Shape { rows, columns } = picture.blank.map(|_| picture.shape)?;
    // The rings that turn aside for one tile have about as many cells as there are wanted tiles.
    let moved = rows + columns + picture.wanted_tiles();
    let per_slot = CANDIDATE_WORK * CANDIDATES_PER_FETCH as u64 + MOVE_WORK * 2 * moved as u64;
    let setup = 2 * MOVE_WORK * (rows * columns) as u64;
    let per_axis = per_slot * picture.misplaced_cells().count() as u64 + setup;
    Some(2 * per_axis)
}

/// The best solution of the attempts that `work` pays for. At least one is made along each axis.
/// `None` if `Gather::new` declines both axes.
fn best(
    picture: &Picture,
    measure: Measure,
    work: u64,
    seed: u64,
    meter: &mut Meter<'_>,
) -> Step<Option<Path>> {
    let mut random = Random::new(seed);
    let mut best: Option<Path> = None;
    let work_limit = meter.spent() + work;
    let mut weights = Weights { carrying: MOVE / 4, undoing: 0, noise: 1 };
    loop {
        for axis in Axis::BOTH {
            if let Some(gather) = Gather::new(picture, measure, axis, meter)? {
                let path = gather.run(weights, &mut random, meter)?;
                best = best.into_iter().chain([path]).min_by_key(|path| measure.of(path));
            }
        }
        if meter.spent() >= work_limit || best.is_none() {
            return Ok(best.map(Path::inverse));
        }
        weights = Weights {
            carrying: random.below_small(MOVE as usize + 1) as i32,
            undoing: random.below_small(MOVE as usize + 1) as i32,
            noise: 1 + random.below_small(2 * MOVE as usize),
        };
    }
}

/// How one attempt costs a fetch, in parts of `MOVE`.
#[derive(Clone, Copy)]
struct Weights {
    /// The cost of a move that carries the tile along a crossing line, which must be made sooner or
    /// later.
    carrying: i32,
    /// The extra cost of a move that a ring will have to take back at the end.
    undoing: i32,
    /// A random number below `noise` is added to each cost.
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
    /// The rings' axis.
    axis: Axis,
    /// The tile in each cell, and the place of each tile.
    tiles: Vec<u32>,
    places: Vec<Place>,
    /// Linked lists of tiles: the first of each kind, and the next after each tile. `candidates`
    /// unlinks the tiles that it finds in filled slots.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    /// How far each ring has been turned from home, and its filled slots.
    turns: Vec<i32>,
    filled: Vec<Vec<u16>>,
    is_filled: Vec<bool>,
    /// How many filled slots each crossing line has.
    blocked: Vec<i32>,
    /// The slots still to fill. Filled ones are removed lazily.
    empty: Vec<Place>,
    drags: PathBuilder,
    work: u64,
}

impl<'a> Gather<'a> {
    /// `None` if one ring has no free cell and another ring has a slot too.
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
        // A full ring cannot turn aside, which matters only if other rings have slots.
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
            let kind = picture.wanted[tile] as usize;
            gather.nexts[tile] = std::mem::replace(&mut gather.firsts[kind], tile as u32);
            if is_slot(&place) && !gather.fill_if_right(place)? {
                gather.empty.try_push(place)?;
            }
        }
        Ok(Some(gather))
    }

    fn run(mut self, weights: Weights, random: &mut Random, meter: &mut Meter<'_>) -> Step<Path> {
        // A longer ring takes more work to drag, which pays for more candidates.
        let max_work = CANDIDATE_WORK * (2 * CANDIDATES_PER_FETCH + self.ring_length()) as u64;
        while !self.empty.is_empty() {
            let (mut best, mut best_cost) = (None, i32::MAX);
            let mut index = self.empty.len();
            while index > 0 && self.work < max_work {
                index -= 1;
                let slot = self.empty[index];
                if self.is_filled[self.shape.index(slot)] {
                    self.empty.swap_remove(index);
                    continue;
                }
                let mut tiles = [0; MAX_LISTED_TILES + 1];
                let count = self.candidates(slot, &mut tiles);
                for &tile in &tiles[..count] {
                    self.work += CANDIDATE_WORK;
                    for meeting in
                        [self.places[tile], self.place_of(slot)].map(|place| place.along(self.axis))
                    {
                        let fetch = Fetch { slot, tile, meeting };
                        let cost =
                            self.cost(fetch, weights) + random.below_small(weights.noise) as i32;
                        if cost < best_cost {
                            (best, best_cost) = (Some(fetch), cost);
                        }
                    }
                }
            }
            if let Some(fetch) = best {
                self.fetch(fetch)?;
            }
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

    #[inline(always)]
    fn ring_length(&self) -> usize {
        self.blocked.len()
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

    /// Whether a filled slot is at this place now.
    #[inline(always)]
    fn is_fixed(&self, place: Place) -> bool {
        self.is_filled[self.shape.index(self.slot_at(place))]
    }

    /// Fills `tiles` with tiles of the slot's kind that are in no filled slot, and gives their
    /// number. If there are too many to list, the nearest one on the slot's crossing line is added.
    fn candidates(&mut self, slot: Place, tiles: &mut [usize; MAX_LISTED_TILES + 1]) -> usize {
        let kind = self.picture.held[self.shape.index(slot)];
        let mut count = 0;
        let (mut previous, mut tile) = (NONE, self.firsts[kind as usize]);
        while tile != NONE && count < MAX_LISTED_TILES {
            let next = self.nexts[tile as usize];
            if !self.is_fixed(self.places[tile as usize]) {
                tiles[count] = tile as usize;
                count += 1;
                previous = tile;
            } else if previous == NONE {
                self.firsts[kind as usize] = next;
            } else {
                self.nexts[previous as usize] = next;
            }
            tile = next;
        }
        if tile == NONE {
            return count;
        }
        let across = self.axis.other();
        let here = self.place_of(slot);
        for amount in Measure::Drags.amounts(self.shape.length(across)) {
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
    fn cost(&self, Fetch { slot, tile, meeting }: Fetch, weights: Weights) -> i32 {
        let axis = self.axis;
        let (from, to) = (self.places[tile], self.place_of(slot));
        let moves = |amount| self.measure.cost(short_way(amount, self.ring_length()));
        // The cost of turning the ring at `place` until that place is on the meeting line.
        let turning = |place: Place, is_slots_ring: bool| {
            let ring = usize::from(place.line(axis));
            let turn = self.turns[ring];
            let amount = i32::from(meeting) - i32::from(place.along(axis));
            match (self.filled[ring].is_empty(), is_slots_ring) {
                (true, true) => MOVE * moves(turn + amount),
                (true, false) => MOVE * moves(amount),
                _ => MOVE * moves(amount) + weights.undoing * (moves(turn + amount) - moves(turn)),
            }
        };
        let in_the_way =
            |place: Place| i32::from(self.is_fixed(Place::on(axis, place.line(axis), meeting)));
        let blocked = self.blocked[usize::from(meeting)] - in_the_way(to);
        let turning_aside = |rings: i32| rings * (MOVE + weights.undoing);
        let is_same_ring = from.line(axis) == to.line(axis);
        let is_ring_empty = self.filled[usize::from(to.line(axis))].is_empty();
        match (is_same_ring, is_ring_empty) {
            (true, _) if meeting != from.along(axis) => IMPOSSIBLE,
            (true, true) => turning(to, true),
            // The tile must leave the ring and come back.
            (true, false) => turning(to, true) + 2 * MOVE + turning_aside(blocked),
            _ => {
                let across = self.measure.cost(self.shape.offset(axis.other(), from, to));
                turning(to, true)
                    + turning(from, false)
                    + weights.carrying * across
                    + turning_aside(blocked - in_the_way(from))
            }
        }
    }

    fn fetch(&mut self, Fetch { slot, tile, meeting }: Fetch) -> Fallible<()> {
        let axis = self.axis;
        let ring = slot.line(axis);
        let is_ring_empty = self.filled[usize::from(ring)].is_empty();
        let to_meeting = |place: Place| i32::from(meeting) - i32::from(place.along(axis));
        self.turn(self.places[tile].line(axis), to_meeting(self.places[tile]))?;
        if self.places[tile].line(axis) == ring && !is_ring_empty {
            self.drag_across(meeting, 1)?;
        }
        match to_meeting(self.place_of(slot)) {
            // While a ring has no filled slot, any of its cells can stand for this one.
            amount if is_ring_empty => self.offset_slots(ring, amount),
            amount => self.turn(ring, amount)?,
        }
        self.drag_across(meeting, self.shape.offset(axis.other(), self.places[tile], slot))?;
        self.fill_if_right(slot)?;
        // Other slots on the meeting line may have got their tiles by chance.
        for ring in 0..self.turns.len() as u16 {
            self.fill_if_right(self.slot_at(Place::on(axis, ring, meeting)))?;
        }
        Ok(())
    }

    fn fill_if_right(&mut self, slot: Place) -> Fallible<bool> {
        let place = self.place_of(slot);
        let cell = self.shape.index(slot);
        let kind = self.picture.wanted[self.tiles[self.shape.index(place)] as usize];
        let is_right = kind == self.picture.held[cell] && !self.picture.is_blank(kind);
        if is_right && !std::mem::replace(&mut self.is_filled[cell], true) {
            self.blocked[usize::from(place.along(self.axis))] += 1;
            self.filled[usize::from(slot.line(self.axis))].try_push(slot.along(self.axis))?;
        }
        Ok(is_right)
    }

    /// Drags a crossing line, after turning aside each ring that has a filled slot on it.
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
            // In drags, turning a ring home costs no more than turning it by one cell.
            let home = -self.turns[usize::from(ring)] * i32::from(self.measure == Measure::Drags);
            let mut amounts =
                [0, home].into_iter().chain(Measure::Drags.amounts(self.ring_length()));
            self.turn(ring, amounts.find(clears).expect("no ring is full yet"))?;
        }
        self.drag(Drag { axis: self.axis.other(), line, amount })
    }

    fn turn(&mut self, ring: u16, amount: i32) -> Fallible<()> {
        let amount = short_way(amount, self.ring_length());
        if amount == 0 {
            return Ok(());
        }
        if !self.filled[usize::from(ring)].is_empty() {
            self.add_to_blocked(ring, -1);
            self.offset_slots(ring, amount);
            self.add_to_blocked(ring, 1);
        }
        self.drag(Drag { axis: self.axis, line: ring, amount })
    }

    /// Records that a ring's slots are `amount` cells further round. No tile moves.
    fn offset_slots(&mut self, ring: u16, amount: i32) {
        let ring = usize::from(ring);
        self.turns[ring] = short_way(self.turns[ring] + amount, self.ring_length());
    }

    /// Adds `change` to `blocked` for each filled slot of a ring.
    fn add_to_blocked(&mut self, ring: u16, change: i32) {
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
