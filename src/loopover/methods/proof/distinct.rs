//! The bound for distinct tiles.
//!
//! A key is a sum over the tiles: their total distance from home, or an index into `walking`'s table.

use super::bound::{Bound, Start};
use super::walking;
use crate::loopover::model::{Axis, Board, Place, Shape, ring_distance};
use crate::memory::{Fallible, TryGrow, collected, copied};

/// The bound for rows, and for columns unless the board is square.
pub(super) struct Distinct(Vec<AxisBound>);

impl Distinct {
    pub(super) fn start(board: &Board) -> Fallible<Start<Self>> {
        let shape = board.shape;
        let mut bound = Self(collected([AxisBound::new(shape, Axis::Row)?])?);
        if shape.rows != shape.columns {
            bound.0.try_push(AxisBound::new(shape, Axis::Column)?)?;
        }
        let keys = Axis::BOTH.map(|axis| {
            let weight = |(place, home): (Place, Place)| {
                bound.of(axis).weight(place.along(axis).into(), home.along(axis))
            };
            board.tiles().map(weight).sum()
        });
        Ok(Start { bound, tiles: copied(&board.homes)?, keys })
    }

    #[inline]
    fn of(&self, axis: Axis) -> &AxisBound {
        &self.0[(axis as usize).min(self.0.len() - 1)]
    }
}

impl Bound for Distinct {
    /// A tile's home.
    type Tile = Place;

    const WORK_PER_TILE: u64 = 2;

    #[inline(always)]
    fn keys_after(&mut self, axis: Axis, key: i64, line: impl Iterator<Item = Place>) -> [i64; 2] {
        let bound = self.of(axis);
        line.enumerate().fold([key; 2], |keys, (along, home)| {
            let [backward, forward] = bound.changes(along, home.along(axis));
            [keys[0] + backward, keys[1] + forward]
        })
    }

    #[inline(always)]
    fn shifts(&self, axis: Axis, key: i64) -> usize {
        self.of(axis).shifts(key)
    }

    #[inline(always)]
    fn play(&mut self, _: Axis, _: bool, _: impl Iterator<Item = Place>) {}

    fn is_solved(&self, _: &[Place]) -> bool {
        true
    }
}

/// A bound on the shifts of one kind of line.
struct AxisBound {
    length: usize,
    /// For a tile at some position along its line, `starts[position] + home position` indexes
    /// `weights` and `changes`.
    starts: Vec<usize>,
    /// What the tile adds to the key.
    weights: Vec<i64>,
    /// How that changes when it moves backward, and forward.
    changes: Vec<[i64; 2]>,
    /// For each key, one more than the walking distance. If empty, the key is the total distance.
    table: Vec<u8>,
}

impl AxisBound {
    fn new(shape: Shape, axis: Axis) -> Fallible<Self> {
        let length = shape.length(axis);
        let has_table = walking::fits(shape, axis);
        let weight = |along: usize, home: usize| match has_table {
            true => walking::weight(shape, axis, along, home),
            false => ring_distance(along, home, length) as i64,
        };
        // Total distance depends on the difference alone, so its rows can overlap.
        let starts = collected(
            (0..length).map(|along| if has_table { along * length } else { length - along }),
        )?;
        let entries = || {
            let count = if has_table { length * length } else { 2 * length };
            (0..count)
                .map(move |index| (if has_table { index / length } else { 0 }, index % length))
        };
        let change = |(along, home)| {
            [length - 1, 1].map(|step| weight((along + step) % length, home) - weight(along, home))
        };
        let weights = collected(entries().map(|(along, home)| weight(along, home)))?;
        let changes = collected(entries().map(change))?;
        let table = if has_table { walking::distances(shape, axis, &changes)? } else { Vec::new() };
        Ok(Self { length, starts, weights, changes, table })
    }

    #[inline]
    fn weight(&self, along: usize, home: u16) -> i64 {
        self.weights[self.starts[along] + usize::from(home)]
    }

    #[inline]
    fn changes(&self, along: usize, home: u16) -> [i64; 2] {
        self.changes[self.starts[along] + usize::from(home)]
    }

    #[inline]
    fn shifts(&self, key: i64) -> usize {
        match self.table.get(key as usize) {
            Some(&entry) => usize::from(entry) - 1,
            None => (key as u64).div_ceil(self.length as u64) as usize,
        }
    }
}
