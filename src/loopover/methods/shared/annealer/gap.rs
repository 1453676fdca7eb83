//! What a list of drags leaves undone, seen from one point of the list.
//!
//! Play the drags before the point on the board, and undo those after it from the target. The *gap*
//! is how those two boards differ: each cell holds a tile, and has an *end*, the place to which the
//! rest of the list will carry that tile. An edit at the point moves tiles and leaves the ends.
//!
//! A cell stores a label for its tile and one for its end, and a `Metric` turns those into a
//! distance. Functions that take `work` add what they do to it.

use super::metropolis::tie_breaks;
use super::schedule::Stage;
use crate::loopover::model::{Axis, Drag, Place, Random, Shape, carried, short_way};
use crate::loopover::search::{Meter, Step};
use crate::memory::{filled, reserved};

/// The work of setting up one tile.
const SETUP_WORK: u64 = 3;

/// The work for each cell of a line: to move it, to find its cost, and to evaluate a wrap that
/// crosses it.
const MOVE_WORK: u64 = 1;
const COST_WORK: u64 = 1;
const WRAP_WORK: u64 = 4;

/// The fixed work for each tile that votes on an amount.
const VOTER_WORK: u64 = 6;

/// How many cells one unit of work covers in a plain scan, to add up votes or to invert the gap.
const CELLS_PER_WORK: u64 = 4;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    pub(super) tile: u32,
    pub(super) end: u32,
}

/// Gives a tile's distance from where it is wanted, from the tile's label and an end's. Tiles and
/// ends swap roles on the inverse board, so the distance must be symmetric in the two labels.
pub(crate) trait Metric {
    /// The distance for the tile of one cell and the end of another.
    fn distance(&self, from: Cell, to: Cell) -> u8;
}

pub(crate) struct Gap<M> {
    shape: Shape,
    metric: M,
    cells: Vec<Cell>,
    misplaced: usize,
    /// Scratch space for one line, for its ends twice over, and for the votes on each of its
    /// amounts.
    line: Vec<Cell>,
    ends: Vec<u32>,
    votes: Vec<u32>,
}

impl<M: Metric> Gap<M> {
    /// The gap of an empty list. The cells are in reading order.
    pub(super) fn new(
        shape: Shape,
        metric: M,
        labelled: impl Iterator<Item = Cell>,
        meter: &mut Meter<'_>,
    ) -> Step<Self> {
        let mut cells = reserved(shape.tiles())?;
        let mut misplaced = 0;
        for cell in labelled {
            meter.spend(SETUP_WORK)?;
            misplaced += usize::from(metric.distance(cell, cell) > 0);
            cells.push(cell);
        }
        let side = shape.rows.max(shape.columns);
        let line = filled(Cell::default(), side)?;
        let votes = filled(0, side)?;
        Ok(Self { shape, metric, cells, misplaced, line, ends: reserved(2 * side)?, votes })
    }

    /// Copies a line of the board into `self.line`, and gives its length.
    #[inline(always)]
    fn load(&mut self, axis: Axis, line: u16) -> usize {
        let length = self.shape.length(axis);
        let (across, step) = self.shape.strides(axis);
        let cells = &self.cells[usize::from(line) * across..];
        let copies = &mut self.line[..length];
        match axis {
            Axis::Row => copies.copy_from_slice(&cells[..length]),
            Axis::Column => {
                copies.iter_mut().enumerate().for_each(|(at, copy)| *copy = cells[at * step])
            }
        }
        length
    }

    #[inline(always)]
    fn put_tile(&mut self, place: Place, tile: u32) {
        let cell = &mut self.cells[self.shape.index(place)];
        self.misplaced -= usize::from(self.metric.distance(*cell, *cell) > 0);
        cell.tile = tile;
        self.misplaced += usize::from(self.metric.distance(*cell, *cell) > 0);
    }

    /// The amount to drag the line by that would leave its voting tiles nearest to home, or 0 if no
    /// tile of the line is misplaced. All the tiles vote, unless there are more than `voters`. Then
    /// a random sample votes, in which at least two in three are misplaced.
    pub(crate) fn vote(
        &mut self,
        axis: Axis,
        line: u16,
        voters: usize,
        random: &mut Random,
        work: &mut u64,
    ) -> i32 {
        let length = self.load(axis, line);
        let (cells, votes) = (&self.line[..length], &mut self.votes[..length]);
        let is_misplaced = |&along: &usize| self.metric.distance(cells[along], cells[along]) > 0;
        let next_misplaced = |from: usize| (from..length).chain(0..from).find(is_misplaced);
        *work += (MOVE_WORK + COST_WORK) * length as u64;
        if next_misplaced(0).is_none() {
            return 0;
        }
        // The ends are there twice, so that those which a tile passes on a whole turn are one
        // slice.
        self.ends.clear();
        self.ends.extend(cells.iter().map(|cell| cell.end));
        self.ends.extend_from_within(..);
        votes.fill(0);
        for voter in 0..voters.min(length) {
            let along = match (voters < length, voter % 3) {
                (false, _) => voter,
                (true, 2) => random.below_small(length),
                (true, _) => next_misplaced(random.below_small(length)).unwrap_or(0),
            };
            let tile = cells[along];
            for (vote, &end) in votes.iter_mut().zip(&self.ends[along..]) {
                *vote += u32::from(self.metric.distance(tile, Cell { end, ..tile }));
            }
            *work += VOTER_WORK + length as u64 / CELLS_PER_WORK;
        }
        // Of amounts with equal votes, the shortest is the likeliest.
        let winner = (1..length).min_by_key(|&cells| (votes[cells], cells.min(length - cells)));
        short_way(winner.unwrap_or(0) as i32, length)
    }

    /// How many tiles the whole list leaves misplaced.
    pub(crate) fn misplaced(&self) -> usize {
        self.misplaced
    }

    /// How many tiles of the dragged line would be misplaced, if `drag` were inserted.
    pub(crate) fn misplaced_after(&self, drag: Drag) -> usize {
        let places = (0..self.shape.length(drag.axis) as u16)
            .map(|along| Place::on(drag.axis, drag.line, along));
        places.filter(|&from| self.distance(from, carried(self.shape, from, drag)) > 0).count()
    }

    /// How far from where it is wanted the tile at `from` would end, if it were at `to`. The
    /// distance is 0 only for a tile that would not be misplaced.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Place, to: Place) -> u8 {
        self.metric.distance(self.cells[self.shape.index(from)], self.cells[self.shape.index(to)])
    }

    /// The change in the tiles' costs if `drag` is inserted. Once the change reaches `limit`, this
    /// stops early and gives some number that is at least `limit`.
    #[inline]
    pub(super) fn insertion_cost(
        &self,
        drag: Drag,
        stage: &Stage,
        limit: i32,
        work: &mut u64,
    ) -> i32 {
        let length = self.shape.length(drag.axis);
        let (across, step) = self.shape.strides(drag.axis);
        let cells = &self.cells[usize::from(drag.line) * across..];
        let cost = |from: usize, to: usize| {
            stage.tile_cost(self.metric.distance(cells[from * step], cells[to * step]))
        };
        let mut change = -(0..length).map(|along| cost(along, along)).sum::<i32>();
        let (mut from, mut to) = (0, forward(drag.amount, length));
        while from < length && change < limit {
            change += cost(from, to);
            (from, to) = (from + 1, if to + 1 == length { 0 } else { to + 1 });
        }
        *work += COST_WORK * (length + from) as u64;
        change
    }

    /// A crossing drag to put after `drag`, with its inverse before: the best line for a guessed
    /// amount.
    #[inline]
    pub(super) fn propose_wrap(
        &self,
        drag: Drag,
        stage: &Stage,
        random: &mut Random,
        work: &mut u64,
    ) -> Option<Drag> {
        let (shape, axis) = (self.shape, drag.axis.other());
        let amount = stage.edits[axis as usize].guess_amount(shape.length(axis), random);
        if amount == 0 {
            return None;
        }
        let length = shape.length(drag.axis);
        let (_, step) = shape.strides(drag.axis);
        let first = Place::on(drag.axis, drag.line, 0);
        let own_line = &self.cells[shape.index(first)..];
        let first_beside = carried(shape, first, Drag { axis, line: 0, amount });
        let line_beside = &self.cells[shape.index(first_beside)..];
        let cost = |from, to| stage.tile_cost(self.metric.distance(from, to));
        let tie_break = tie_breaks(random);
        let (mut best, mut min_change) = (0, i32::MAX);
        let mut ahead = forward(drag.amount, length);
        for along in 0..length {
            // A wrap on the line at `along` cycles the tiles of these three cells.
            let (a, b, c) =
                (own_line[along * step], line_beside[along * step], own_line[ahead * step]);
            let change =
                cost(a, b) + cost(b, c) + cost(c, a) - cost(a, a) - cost(b, b) - cost(c, c)
                    + tie_break(along as i32);
            if change < min_change {
                (best, min_change) = (along, change);
            }
            ahead = if ahead + 1 == length { 0 } else { ahead + 1 };
        }
        *work += WRAP_WORK * length as u64;
        Some(Drag { axis, line: best as u16, amount })
    }

    /// Sends the tile at each place to the next.
    #[inline]
    pub(super) fn cycle(&mut self, [a, b, c]: [Place; 3]) {
        let tile = |place| self.cells[self.shape.index(place)].tile;
        for (place, tile) in [(b, tile(a)), (c, tile(b)), (a, tile(c))] {
            self.put_tile(place, tile);
        }
    }

    /// Updates the gap for a drag that is added to the list just before the point.
    pub(crate) fn insert(&mut self, drag: Drag, work: &mut u64) {
        let length = self.load(drag.axis, drag.line);
        for along in 0..length {
            let from = Place::on(drag.axis, drag.line, along as u16);
            self.put_tile(carried(self.shape, from, drag), self.line[along].tile);
        }
        *work += 2 * (MOVE_WORK + COST_WORK) * length as u64;
    }

    /// Moves the point past a drag of the list.
    #[inline]
    pub(super) fn step_over(&mut self, Drag { axis, line, amount }: Drag, work: &mut u64) {
        let length = self.load(axis, line);
        let (across, step) = self.shape.strides(axis);
        let cells = &mut self.cells[usize::from(line) * across..];
        let turn = forward(amount, length);
        let (advancing, wrapping) = self.line[..length].split_at(length - turn);
        for (first, part) in [(turn, advancing), (0, wrapping)] {
            match axis {
                Axis::Row => cells[first..][..part.len()].copy_from_slice(part),
                Axis::Column => (first..).zip(part).for_each(|(at, &cell)| cells[at * step] = cell),
            }
        }
        *work += MOVE_WORK * length as u64;
    }

    /// Becomes the gap of the inverse list on the inverse board, where tiles and ends swap roles.
    pub(super) fn invert(&mut self, work: &mut u64) {
        self.cells.iter_mut().for_each(|cell| *cell = Cell { tile: cell.end, end: cell.tile });
        *work += self.cells.len() as u64 / CELLS_PER_WORK;
    }
}

/// The forward amount that has the same effect as `amount`, which is at most a whole turn either
/// way.
#[inline(always)]
fn forward(amount: i32, length: usize) -> usize {
    (amount + if amount < 0 { length as i32 } else { 0 }) as usize
}
