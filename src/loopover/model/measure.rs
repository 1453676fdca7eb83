//! Ways of counting moves. Paths and searches know only drags, and ask a measure what each costs.

use super::path::{Path, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Each cell that a line travels is a move.
    Shifts,
}

/// A number of moves, in the board's measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Length(pub(crate) usize);

impl Measure {
    pub(crate) fn of(self, path: &Path) -> Length {
        match self {
            Self::Shifts => Length(path.cells()),
        }
    }

    /// The moves in a drag of this amount.
    #[inline(always)]
    pub(crate) fn cost(self, amount: i32) -> i32 {
        match self {
            Self::Shifts => amount.abs(),
        }
    }

    /// The point this many moves further along a path, or its end.
    #[inline]
    pub(crate) fn advance(self, path: &Path, mut point: Point, Length(mut moves): Length) -> Point {
        for rest in path.between(point, path.end()) {
            let Some(left) = moves.checked_sub(self.cost(rest.amount) as usize) else {
                return Point { cells: point.cells + rest.amount.signum() * moves as i32, ..point };
            };
            (point, moves) = (Point { drags: point.drags + 1, cells: 0 }, left);
        }
        point
    }

    /// The amounts by which one move can turn a line of this length.
    #[inline(always)]
    pub(crate) fn amounts(self, _length: usize) -> impl ExactSizeIterator<Item = i32> {
        match self {
            Self::Shifts => [-1, 1].into_iter(),
        }
    }

    /// Whether a shortest solution may need to turn a line by `more`, when it has just turned it by
    /// `amount`, which may be 0. Half a turn is the same either way, so it is made forward only.
    #[inline(always)]
    pub(crate) fn may_go_on(self, amount: i32, more: i32, length: usize) -> bool {
        let is_short_way = 2 * (amount + more).abs() + i32::from(more < 0) <= length as i32;
        match self {
            Self::Shifts => is_short_way & (amount * more >= 0),
        }
    }

    /// Whether each move of a line of this length is an odd permutation.
    pub(crate) fn is_always_odd(self, length: usize) -> bool {
        match self {
            Self::Shifts => length.is_multiple_of(2),
        }
    }
}
