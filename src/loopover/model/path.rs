//! The form in which solutions, and parts of them, are held.

use alloc::vec::Vec;

use super::moves::Drag;
use super::shape::{Axis, Shape};
use crate::memory::{Fallible, copied};

/// A simplified list of drags: within a run of parallel lines, each moves once, the short way
/// round.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Path {
    drags: Vec<Stored>,
    shifts: usize,
}

/// A drag in four bytes, as a path may have 50 million.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stored {
    line_and_axis: u16,
    amount: i16,
}

impl From<Drag> for Stored {
    #[inline]
    fn from(Drag { axis, line, amount }: Drag) -> Self {
        Self { line_and_axis: line << 1 | axis as u16, amount: amount as i16 }
    }
}

impl From<Stored> for Drag {
    #[inline]
    fn from(Stored { line_and_axis: bits, amount }: Stored) -> Self {
        Self { axis: Axis::BOTH[usize::from(bits & 1)], line: bits >> 1, amount: amount.into() }
    }
}

/// A point in a path: after `drags` whole drags, and `cells` of the next, signed as that drag's
/// amount is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(super) drags: usize,
    pub(super) cells: i32,
}

impl Point {
    pub(crate) fn after_drags(drags: usize) -> Self {
        Self { drags, cells: 0 }
    }
}

impl Path {
    /// The drags must be simplified.
    pub(super) fn new(drags: Vec<Stored>) -> Self {
        let shifts: u64 = drags.iter().map(|drag| u64::from(drag.amount.unsigned_abs())).sum();
        Self { drags, shifts: shifts.try_into().unwrap_or(usize::MAX) }
    }

    /// The length in shifts: the cells that the lines travel in all.
    pub(super) fn shifts(&self) -> usize {
        self.shifts
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.drags.is_empty()
    }

    pub(crate) fn drags(&self) -> impl DoubleEndedIterator<Item = Drag> + ExactSizeIterator {
        self.drags.iter().map(|&drag| drag.into())
    }

    pub(crate) fn end(&self) -> Point {
        Point::after_drags(self.drags.len())
    }

    /// The drags from one point to a later one. The first and the last may be parts of drags.
    #[inline]
    pub(crate) fn between(&self, from: Point, to: Point) -> impl DoubleEndedIterator<Item = Drag> {
        (from.drags..to.drags + usize::from(to.cells != 0)).map(move |index| {
            let drag = Drag::from(self.drags[index]);
            let end = if index == to.drags { to.cells } else { drag.amount };
            let start = if index == from.drags { from.cells } else { 0 };
            Drag { amount: end - start, ..drag }
        })
    }

    pub(crate) fn copy(&self) -> Fallible<Self> {
        Ok(Self { drags: copied(&self.drags)?, ..*self })
    }

    /// Turns a solution of the inverse board into one of the board, and the other way round.
    pub(crate) fn inverse(mut self) -> Self {
        self.drags.reverse();
        self.drags.iter_mut().for_each(|drag| drag.amount = -drag.amount);
        self
    }

    /// The same moves on the transposed board.
    pub(super) fn transposed(mut self) -> Self {
        self.drags.iter_mut().for_each(|drag| drag.line_and_axis ^= 1);
        self
    }

    /// Whether the path makes an odd permutation.
    pub(crate) fn is_odd(&self, shape: Shape) -> bool {
        let flips = |drag: Drag| shape.shift_is_odd(drag.axis) & (drag.amount % 2 != 0);
        self.drags().fold(false, |is_odd, drag| is_odd ^ flips(drag))
    }
}
