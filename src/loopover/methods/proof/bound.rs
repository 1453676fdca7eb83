//! A bound on the shifts of one kind of line, which a search can keep up to date.
//!
//! It is a function of a *key* that is a sum over the tiles, so a move changes it by what the moving
//! line alone adds. The key is the tiles' total distance from home, or an index into `walking`'s table.

use super::walking;
use crate::loopover::model::{Axis, Shape, ring_distance};
use crate::memory::{Fallible, collected};

/// A bound on the shifts of one kind of line.
pub(super) struct AxisBound {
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
    pub(super) fn new(shape: Shape, axis: Axis) -> Fallible<Self> {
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
    pub(super) fn weight(&self, along: usize, home: u16) -> i64 {
        self.weights[self.starts[along] + usize::from(home)]
    }

    #[inline]
    pub(super) fn changes(&self, along: usize, home: u16) -> [i64; 2] {
        self.changes[self.starts[along] + usize::from(home)]
    }

    #[inline]
    pub(super) fn shifts(&self, key: i64) -> usize {
        match self.table.get(key as usize) {
            Some(&entry) => usize::from(entry) - 1,
            None => (key as u64).div_ceil(self.length as u64) as usize,
        }
    }
}
