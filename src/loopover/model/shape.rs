//! The torus that the tiles lie on: its lines, its places and the distances between them.

pub(crate) const MIN_SIDE: usize = 2;
pub(crate) const MAX_SIDE: usize = 4096;

/// Whether a line is a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Row,
    Column,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Row, Self::Column];

    #[inline]
    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Shape {
    #[inline]
    pub(crate) fn tiles(self) -> usize {
        self.rows * self.columns
    }

    /// The number of lines on `axis`.
    #[inline]
    pub(crate) fn lines(self, axis: Axis) -> usize {
        self.length(axis.other())
    }

    /// The number of cells in each line on `axis`.
    #[inline]
    pub(crate) fn length(self, axis: Axis) -> usize {
        [self.columns, self.rows][axis as usize]
    }

    /// The strides in reading order: from one line on `axis` to the next, and from one cell of such
    /// a line to the next.
    #[inline]
    pub(crate) fn strides(self, axis: Axis) -> (usize, usize) {
        match axis {
            Axis::Row => (self.columns, 1),
            Axis::Column => (1, self.columns),
        }
    }

    /// The place's index in reading order.
    #[inline]
    pub(crate) fn index(self, place: Place) -> usize {
        usize::from(place.row) * self.columns + usize::from(place.column)
    }

    #[inline]
    pub(crate) fn place(self, index: u32) -> Place {
        let columns = self.columns as u32;
        Place { row: (index / columns) as u16, column: (index % columns) as u16 }
    }

    pub(crate) fn places(self) -> impl Iterator<Item = Place> {
        (0..self.rows as u16)
            .flat_map(move |row| (0..self.columns as u16).map(move |column| Place { row, column }))
    }

    /// The signed amount by which a line on `axis` must shift, the short way round, to bring `from`
    /// level with `to`.
    #[inline]
    pub(crate) fn offset(self, axis: Axis, from: Place, to: Place) -> i32 {
        short_way(i32::from(to.along(axis)) - i32::from(from.along(axis)), self.length(axis))
    }

    /// The absolute value of `offset`.
    #[inline]
    pub(crate) fn distance(self, axis: Axis, from: Place, to: Place) -> usize {
        ring_distance(from.along(axis).into(), to.along(axis).into(), self.length(axis))
    }

    /// The sum of the distances along the two axes.
    #[inline]
    pub(crate) fn steps_between(self, from: Place, to: Place) -> usize {
        self.distance(Axis::Row, from, to) + self.distance(Axis::Column, from, to)
    }

    /// Whether one shift of a line on `axis` is an odd permutation.
    pub(crate) fn shift_is_odd(self, axis: Axis) -> bool {
        self.length(axis).is_multiple_of(2)
    }

    pub(crate) fn allows_odd_boards(self) -> bool {
        self.shift_is_odd(Axis::Row) || self.shift_is_odd(Axis::Column)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) row: u16,
    pub(crate) column: u16,
}

impl Place {
    /// The cell at position `along` of a line.
    #[inline]
    pub(crate) fn on(axis: Axis, line: u16, along: u16) -> Self {
        match axis {
            Axis::Row => Self { row: line, column: along },
            Axis::Column => Self { row: along, column: line },
        }
    }

    /// The number of the place's row or column, as `axis` says.
    #[inline]
    pub(crate) fn line(self, axis: Axis) -> u16 {
        self.along(axis.other())
    }

    /// The place's position along its line on `axis`.
    #[inline]
    pub(crate) fn along(self, axis: Axis) -> u16 {
        match axis {
            Axis::Row => self.column,
            Axis::Column => self.row,
        }
    }
}

/// The amount nearest to zero that moves a ring of `length` cells as `amount` does.
#[inline]
pub(crate) fn short_way(amount: i32, length: usize) -> i32 {
    let length = length as i32;
    if amount.abs() <= length / 2 {
        return amount;
    }
    let forward = if amount.abs() < length {
        amount + length * i32::from(amount < 0)
    } else {
        amount.rem_euclid(length)
    };
    if 2 * forward > length { forward - length } else { forward }
}

/// How far apart two cells of a ring are, the short way round.
#[inline]
pub(crate) fn ring_distance(from: usize, to: usize, length: usize) -> usize {
    debug_assert!(from.max(to) < length);
    let direct = from.abs_diff(to) as u32;
    direct.min(length as u32 - direct) as usize
}
