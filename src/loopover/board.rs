//! A board as the solvers see it: where each tile has to go.

use super::moves::{Axis, short_way};
use crate::memory::{Fallible, collected, filled};

pub(super) const MIN_SIDE: usize = 2;
pub(super) const MAX_SIDE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Shape {
    #[inline]
    pub(super) fn tiles(self) -> usize {
        self.rows * self.columns
    }

    /// The number of lines of this kind.
    #[inline]
    pub(super) fn lines(self, axis: Axis) -> usize {
        self.length(axis.other())
    }

    /// The number of cells in each line of this kind.
    #[inline]
    pub(super) fn length(self, axis: Axis) -> usize {
        [self.columns, self.rows][axis as usize]
    }

    /// How far apart in reading order two lines of this kind are, and two cells along one of them.
    #[inline]
    pub(super) fn steps(self, axis: Axis) -> (usize, usize) {
        match axis {
            Axis::Row => (self.columns, 1),
            Axis::Column => (1, self.columns),
        }
    }

    /// The place's index in reading order.
    #[inline]
    pub(super) fn index(self, place: Place) -> usize {
        usize::from(place.row) * self.columns + usize::from(place.column)
    }

    #[inline]
    pub(super) fn place(self, index: u32) -> Place {
        let columns = self.columns as u32;
        Place { row: (index / columns) as u16, column: (index % columns) as u16 }
    }

    pub(super) fn places(self) -> impl Iterator<Item = Place> {
        (0..self.rows as u16)
            .flat_map(move |row| (0..self.columns as u16).map(move |column| Place { row, column }))
    }

    /// How far a line of this kind must shift, the short way round, to line `from` up with `to`.
    #[inline]
    pub(super) fn gap(self, axis: Axis, from: Place, to: Place) -> i32 {
        short_way(i32::from(to.along(axis)) - i32::from(from.along(axis)), self.length(axis))
    }

    /// Whether one shift of a line of this kind is an odd permutation.
    pub(super) fn shift_is_odd(self, axis: Axis) -> bool {
        self.length(axis).is_multiple_of(2)
    }

    pub(super) fn allows_odd_boards(self) -> bool {
        self.shift_is_odd(Axis::Row) || self.shift_is_odd(Axis::Column)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) row: u16,
    pub(super) column: u16,
}

impl Place {
    /// The line of this kind that the place is on.
    #[inline]
    pub(super) fn line(self, axis: Axis) -> u16 {
        self.along(axis.other())
    }

    /// How far along its line of this kind the place is.
    #[inline]
    pub(super) fn along(self, axis: Axis) -> u16 {
        match axis {
            Axis::Row => self.column,
            Axis::Column => self.row,
        }
    }
}

pub(super) struct Board {
    pub(super) shape: Shape,
    /// The place in the target of each tile, in reading order.
    pub(super) homes: Vec<Place>,
    /// Whether that permutation is odd.
    pub(super) is_odd: bool,
}

impl Board {
    pub(super) fn new(shape: Shape, homes: Vec<Place>) -> Fallible<Self> {
        let is_odd = is_odd(homes.len(), |index| shape.index(homes[index]))?;
        Ok(Self { shape, homes, is_odd })
    }

    /// Each tile's place and home, in reading order.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Place, Place)> {
        let rows = self.homes.chunks(self.shape.columns).zip(0..);
        rows.flat_map(|(homes, row)| {
            homes.iter().zip(0..).map(move |(&home, column)| (Place { row, column }, home))
        })
    }

    /// The board whose solutions are this one's, backwards.
    pub(super) fn inverse(&self) -> Fallible<Self> {
        let mut homes = filled(Place::default(), self.homes.len())?;
        self.tiles().for_each(|(place, home)| homes[self.shape.index(home)] = place);
        Ok(Self { homes, ..*self })
    }
}

/// Whether the permutation of `0..count` that sends each number to its `image` is odd.
pub(super) fn is_odd(count: usize, image: impl Fn(usize) -> usize) -> Fallible<bool> {
    // Following a cycle would wait on memory at every step. These swaps, each of which sends one
    // number to its own place, do not depend on each other.
    let mut images = collected((0..count).map(|number| image(number) as u32))?;
    let mut unsettled = collected(0..count as u32)?;
    let mut is_odd = false;
    while !unsettled.is_empty() {
        unsettled.retain(|&number| {
            let image = images[number as usize];
            images.swap(number as usize, image as usize);
            is_odd ^= image != number;
            image != number
        });
    }
    Ok(is_odd)
}
