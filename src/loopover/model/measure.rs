//! Ways of counting moves. Paths and searches know only drags, and ask a measure what each costs.

use super::moves::Move;
use super::path::{Path, Point};
use super::shape::{Axis, Place, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Each cell that a line travels is a move.
    Shifts,
    /// A line that travels any distance makes one move.
    Drags,
}

/// A number of moves, in the board's measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Length(pub(crate) usize);

impl Measure {
    pub(crate) fn of(self, path: &Path) -> Length {
        match self {
            Self::Shifts => Length(path.shifts()),
            Self::Drags => Length(path.drags().len()),
        }
    }

    /// The path as a caller gets it.
    pub(crate) fn moves(self, path: &Path) -> impl Iterator<Item = Move> {
        path.drags().flat_map(move |drag| {
            let single = Move::new(drag.axis, drag.line.into(), drag.amount > 0);
            let amount = if self == Self::Drags { drag.amount.unsigned_abs() as u16 } else { 1 };
            core::iter::repeat_n(Move { amount, ..single }, self.cost(drag.amount) as usize)
        })
    }

    /// The number of moves in a drag of `amount` cells.
    #[inline(always)]
    pub(crate) fn cost(self, amount: i32) -> i32 {
        match self {
            Self::Shifts => amount.abs(),
            Self::Drags => (amount != 0).into(),
        }
    }

    /// The number of moves along each axis that take a tile from one place to another.
    #[inline(always)]
    pub(crate) fn between(self, shape: Shape, from: Place, to: Place) -> [i32; 2] {
        Axis::BOTH.map(|axis| self.cost(shape.offset(axis, from, to)))
    }

    /// The point that is `moves` after `point` in a path, or the path's end if that comes first.
    #[inline]
    pub(crate) fn advance(self, path: &Path, mut point: Point, Length(mut moves): Length) -> Point {
        for rest in path.between(point, path.end()) {
            let Some(left) = moves.checked_sub(self.cost(rest.amount) as usize) else {
                return Point { cells: point.cells + rest.amount.signum() * moves as i32, ..point };
            };
            point = Point { drags: point.drags + 1, cells: 0 };
            moves = left;
        }
        point
    }

    /// The most cells that one move takes a line of `length` cells, the short way round.
    #[inline(always)]
    pub(crate) fn reach(self, length: usize) -> usize {
        match self {
            Self::Shifts => 1,
            Self::Drags => length / 2,
        }
    }

    /// The amounts that one move can have: -1, 1, -2, 2 and so on, up to its `reach`.
    pub(crate) fn amounts(self, length: usize) -> impl ExactSizeIterator<Item = i32> {
        (2..2 * self.reach(length) as i32 + 2).map(|number| {
            let sign = number % 2 * 2 - 1;
            number / 2 * sign
        })
    }

    /// Whether a shortest solution may need to turn a line by `more`, when it has just turned it by
    /// `amount`, which may be 0. Half a turn is the same either way, so it is made forward only.
    #[inline(always)]
    pub(crate) fn may_turn_further(self, amount: i32, more: i32, length: usize) -> bool {
        let is_short_way = 2 * (amount + more).abs() + i32::from(more < 0) <= length as i32;
        match self {
            Self::Shifts => is_short_way & (amount * more >= 0),
            Self::Drags => is_short_way & (amount == 0),
        }
    }

    /// Whether each move of a line of `length` cells is an odd permutation.
    pub(crate) fn is_always_odd(self, length: usize) -> bool {
        match self {
            Self::Shifts => length.is_multiple_of(2),
            Self::Drags => length == 2,
        }
    }
}
