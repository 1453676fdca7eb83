//! A board on which a shift costs far less than the length of its line.
//!
//! Every row and every column is a ring buffer with an offset, so each cell is stored twice. A
//! cell's true tile is in whichever of its two lines moved last. Before a line moves, it copies in
//! only the cells of the crossing lines that have moved since it last did. A shift therefore costs
//! at most its line's length, and in a solution by belts, where the belt and a few queues take
//! turns, a constant on average.

use alloc::vec::Vec;

use super::moves::Drag;
use super::path::Path;
use super::shape::{Axis, Place, Shape};
use crate::memory::{Fallible, filled, reserved};

const NONE: usize = usize::MAX;

pub(crate) struct Rings {
    shape: Shape,
    axes: [Lines; 2],
    /// The number of drags so far, which dates each `moved_at`.
    clock: u64,
}

/// All the rows, or all the columns.
struct Lines {
    length: usize,
    tiles: Vec<u32>,
    rings: Vec<Ring>,
    /// The line that moved last, which heads a doubly linked list in order of `moved_at`.
    newest: usize,
}

#[derive(Clone, Copy)]
struct Ring {
    /// The slot that holds the tile in the line's first cell.
    offset: usize,
    moved_at: u64,
    older: usize,
    newer: usize,
}

impl Lines {
    fn new(shape: Shape, axis: Axis, tile: impl Fn(usize) -> u32) -> Fallible<Self> {
        let length = shape.length(axis);
        let (across, along) = shape.strides(axis);
        let mut tiles = reserved(shape.tiles())?;
        for line in 0..shape.lines(axis) {
            tiles.extend((0..length).map(|at| tile(line * across + at * along)));
        }
        let ring = Ring { offset: 0, moved_at: 0, older: NONE, newer: NONE };
        let rings = filled(ring, shape.lines(axis))?;
        Ok(Self { length, tiles, rings, newest: NONE })
    }

    /// The index in `tiles` of the slot that is at position `along` of a line.
    #[inline]
    fn slot(&self, line: usize, along: usize) -> usize {
        let at = self.rings[line].offset + along;
        line * self.length + if at >= self.length { at - self.length } else { at }
    }

    fn make_newest(&mut self, line: usize) {
        if self.newest == line {
            return;
        }
        let Ring { older, newer, .. } = self.rings[line];
        let mut link = |newer: usize, older: usize| {
            if let Some(ring) = self.rings.get_mut(newer) {
                ring.older = older;
            }
            if let Some(ring) = self.rings.get_mut(older) {
                ring.newer = newer;
            }
        };
        link(newer, older);
        link(line, self.newest);
        link(NONE, line);
        self.newest = line;
    }
}

impl Rings {
    /// Tiles are numbered by where they are at first, in reading order.
    pub(crate) fn new(shape: Shape) -> Fallible<Self> {
        Self::of(shape, |cell| cell as u32)
    }

    /// `tile` gives the tile in each cell, by the cell's index in reading order.
    pub(crate) fn of(shape: Shape, tile: impl Fn(usize) -> u32 + Copy) -> Fallible<Self> {
        let axes = [Lines::new(shape, Axis::Row, tile)?, Lines::new(shape, Axis::Column, tile)?];
        Ok(Self { shape, axes, clock: 0 })
    }

    pub(crate) fn after(mut self, path: &Path) -> Self {
        path.drags().for_each(|drag| self.drag(drag));
        self
    }

    pub(crate) fn drag(&mut self, drag: Drag) {
        self.drag_noting(drag, |_, _, _| ());
    }

    /// As `drag`, and calls `note(slot, old_tile, new_tile)` for each slot of the line's ring that
    /// is copied in from a crossing line.
    #[inline]
    pub(crate) fn drag_noting(&mut self, drag: Drag, mut note: impl FnMut(usize, u32, u32)) {
        let [rows, columns] = &mut self.axes;
        let (moving, crossing) =
            if drag.axis == Axis::Row { (rows, columns) } else { (columns, rows) };
        let line = usize::from(drag.line);
        let mut other = crossing.newest;
        while other != NONE && crossing.rings[other].moved_at > moving.rings[line].moved_at {
            let slot = moving.slot(line, other);
            let tile = crossing.tiles[crossing.slot(other, line)];
            note(slot - line * moving.length, moving.tiles[slot], tile);
            moving.tiles[slot] = tile;
            other = crossing.rings[other].older;
        }
        self.clock += 1;
        let ring = &mut moving.rings[line];
        ring.offset =
            (ring.offset as i64 - i64::from(drag.amount)).rem_euclid(moving.length as i64) as usize;
        ring.moved_at = self.clock;
        moving.make_newest(line);
    }

    /// The tiles in a line's slots, as they were when the line last moved.
    pub(crate) fn ring(&self, axis: Axis, line: usize) -> &[u32] {
        let lines = &self.axes[axis as usize];
        &lines.tiles[line * lines.length..][..lines.length]
    }

    #[inline]
    pub(crate) fn tile_at(&self, place: Place) -> usize {
        let [rows, columns] = &self.axes;
        let (row, column) = (usize::from(place.row), usize::from(place.column));
        match rows.rings[row].moved_at >= columns.rings[column].moved_at {
            true => rows.tiles[rows.slot(row, column)] as usize,
            false => columns.tiles[columns.slot(column, row)] as usize,
        }
    }

    /// The tiles in reading order.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = usize> {
        self.shape.places().map(|place| self.tile_at(place))
    }
}
