//! What strays and drags cost, fitted to the board.
//!
//! After single shifts, most tiles that have moved are one cell from home, and distance is a good
//! guide. After long drags, any offset is as likely as another, and only being astray counts. So
//! distance is priced by the share of moved tiles that are one cell off, and one rule serves both.
//! The numbers were fitted as `benches/tune.py` does it, to shifts and drags on boards of 10 to 300
//! a side.

use crate::loopover::methods::cooling::{BIT, log};
use crate::loopover::model::{Axis, Board, Matched, Measure, Place, Shape, ring_distance};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, collected};

/// What a stray pays: once, for each axis on which it is off, and for each further cell if all the
/// scramble's moves were single shifts.
const ASTRAY: i32 = 190;
const OFF_AXIS: i32 = 55;
const TILE_PER_CELL: i32 = 120;

/// Beyond this distance, one more cell says nothing about the scramble.
const FAR: usize = 6;

/// What a drag pays for each doubling of its line's length. A long line may gain much by chance,
/// and a list that grows too fast never recovers.
const DRAG_PER_DOUBLING: i32 = 220;

/// What a drag pays for each further cell if all the moves were single shifts, and in any case for
/// going a whole turn.
const DRAG_PER_CELL: i32 = 270;
const DRAG_PER_TURN: i32 = 400;

/// By looks, no distance is known, and a cell that looks right may be so by chance. What a stray
/// pays then, what a drag pays as above, and the share of the moves that are taken for single
/// shifts.
const CLASH: i32 = 380;
const DRAG_BY_LOOKS: i32 = 780;
const DRAG_PER_CELL_BY_LOOKS: i32 = 2500;
const SINGLES_BY_LOOKS: i32 = 100;

pub(super) struct Prices {
    shape: Shape,
    pub(super) astray: i32,
    /// For each axis, by distance: what a tile pays for it, and a drag.
    offsets: [Vec<i32>; 2],
    drags: [Vec<i32>; 2],
    /// For each axis, the share of moved tiles that are one cell off, in parts of `BIT`.
    singles: [i32; 2],
}

impl Prices {
    pub(super) fn by_homes(board: &Board, matched: &Matched, meter: &mut Meter<'_>) -> Step<Self> {
        let shape = board.shape;
        // For each axis, the tiles that are not off, one cell off, and further.
        let mut counts = [[1_u64; 3]; 2];
        for (place, home) in matched.tiles().filter(|tile| !board.is_blank(shape.index(tile.0))) {
            meter.spend(2)?;
            for axis in Axis::BOTH {
                counts[axis as usize][shape.distance(axis, place, home).min(2)] += 1;
            }
        }
        let singles = counts.map(|[_, near, far]| (near * BIT as u64 / (near + far)) as i32);
        let drag = |axis| DRAG_PER_DOUBLING * log(shape.length(axis) as u64 / 2) / BIT;
        Ok(Self::new(shape, singles, ASTRAY, Axis::BOTH.map(drag), DRAG_PER_CELL)?)
    }

    pub(super) fn by_looks(shape: Shape, measure: Measure) -> Fallible<Self> {
        let singles = if measure == Measure::Shifts { SINGLES_BY_LOOKS } else { 0 };
        Self::new(shape, [singles; 2], CLASH, [DRAG_BY_LOOKS; 2], DRAG_PER_CELL_BY_LOOKS)
    }

    fn new(
        shape: Shape,
        singles: [i32; 2],
        astray: i32,
        drag: [i32; 2],
        per_cell: i32,
    ) -> Fallible<Self> {
        let table = |axis: Axis, first: i32, per_cell: i32, per_turn: i32| {
            let length = shape.length(axis);
            collected((0..length).map(|offset| match ring_distance(0, offset, length) {
                0 => 0,
                distance => {
                    first
                        + singles[axis as usize] * per_cell * (distance.min(FAR) as i32 - 1) / BIT
                        + per_turn * (distance as i32 - 1) / length as i32
                }
            }))
        };
        let [rows, columns] = Axis::BOTH.map(|axis| table(axis, OFF_AXIS, TILE_PER_CELL, 0));
        let offsets = [rows?, columns?];
        let [rows, columns] =
            Axis::BOTH.map(|axis| table(axis, drag[axis as usize], per_cell, DRAG_PER_TURN));
        Ok(Self { shape, astray, offsets, drags: [rows?, columns?], singles })
    }

    /// How often an edit moves a line by one cell, and not by a whole amount, in parts of `BIT`.
    #[inline]
    pub(super) fn single_edits(&self, axis: Axis) -> i32 {
        self.singles[axis as usize] * 3 / 2
    }

    /// What a tile pays along one axis, for an offset of less than a whole turn.
    #[inline(always)]
    fn offset(&self, axis: Axis, offset: i32) -> i32 {
        self.offsets[axis as usize][offset.unsigned_abs() as usize]
    }

    #[inline(always)]
    pub(super) fn tile(&self, place: Place, goal: Place) -> i32 {
        self.along(Axis::Row, place, goal)
            + self.offset(Axis::Column, i32::from(place.row) - i32::from(goal.row))
    }

    /// The part of a tile's price that a drag along this axis can change.
    #[inline(always)]
    pub(super) fn along(&self, axis: Axis, place: Place, goal: Place) -> i32 {
        self.offset(axis, i32::from(place.along(axis)) - i32::from(goal.along(axis)))
            + ASTRAY * i32::from(place != goal)
    }

    /// What a tile at home pays for being dragged.
    #[inline]
    pub(super) fn leaving(&self, axis: Axis, amount: i32) -> i32 {
        ASTRAY + self.offset(axis, amount)
    }

    /// The most that a tile can gain from a drag along this axis.
    #[inline]
    pub(super) fn most_gain(&self, axis: Axis) -> i32 {
        self.leaving(axis, self.shape.length(axis) as i32 / 2)
    }

    /// What it costs to move a line by `more`, where it moves by `amount` already.
    #[inline(always)]
    pub(super) fn longer_drag(&self, axis: Axis, amount: i32, more: i32) -> i32 {
        let drags = &self.drags[axis as usize];
        let price = |amount: i32| drags.get(amount.unsigned_abs() as usize).copied().unwrap_or(0);
        price(amount + more) - price(amount)
    }
}
