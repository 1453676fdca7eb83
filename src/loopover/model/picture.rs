//! A board on which tiles of one kind are interchangeable.

use alloc::vec::Vec;

use super::shape::Shape;

pub(crate) struct Picture {
    pub(crate) shape: Shape,
    /// The kind that each cell holds, and the kind that it wants, in reading order.
    pub(crate) held: Vec<u32>,
    pub(crate) wanted: Vec<u32>,
    /// Kinds are numbered from 0.
    pub(crate) kinds: usize,
}

impl Picture {
    #[inline]
    pub(crate) fn takes(&self, cell: usize, kind: u32) -> bool {
        self.wanted[cell] == kind
    }

    /// The cells that do not take the tile that they hold.
    pub(crate) fn wrong_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.held.len()).filter(|&cell| !self.takes(cell, self.held[cell]))
    }
}
