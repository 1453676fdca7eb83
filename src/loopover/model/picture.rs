//! A board on which tiles of one kind are interchangeable.
//!
//! A target with free cells is held the other way round: the target is the board to solve, each
//! free cell is a *blank* tile that may end anywhere, and the solution is undone at the end. So
//! every bound and score can follow the tiles that matter, and pass over the blanks.

use alloc::vec::Vec;

use super::shape::Shape;
use crate::memory::{Fallible, filled};

pub(crate) struct Picture {
    pub(crate) shape: Shape,
    /// The kind that each cell holds, and the kind that it wants, in reading order.
    pub(crate) held: Vec<u32>,
    pub(crate) wanted: Vec<u32>,
    /// The number of kinds. They are numbered from 0.
    pub(crate) kinds: usize,
    /// The kind of the blanks, and of the cells that want none of the other tiles.
    pub(crate) blank: Option<u32>,
    /// Whether some kind is wanted in more cells than it has tiles. Blanks fill the rest.
    pub(crate) has_surplus: bool,
}

impl Picture {
    #[inline]
    pub(crate) fn is_blank(&self, kind: u32) -> bool {
        self.blank == Some(kind)
    }

    /// Whether a tile of `kind` may end in `cell`.
    #[inline]
    pub(crate) fn takes(&self, cell: usize, kind: u32) -> bool {
        self.wanted[cell] == kind || self.is_blank(kind)
    }

    /// The cells whose tiles are misplaced.
    pub(crate) fn misplaced_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.held.len()).filter(|&cell| !self.takes(cell, self.held[cell]))
    }

    /// The number of tiles that are not blanks.
    pub(crate) fn wanted_tiles(&self) -> usize {
        self.held.iter().filter(|&&kind| !self.is_blank(kind)).count()
    }

    /// For each kind, how many of the cells that want it are left for blanks.
    pub(crate) fn spare_cells(&self) -> Fallible<Vec<u32>> {
        let mut spare = filled(0_u32, self.kinds)?;
        self.wanted.iter().for_each(|&kind| spare[kind as usize] += 1);
        let tiles = self.held.iter().filter(|&&kind| !self.is_blank(kind));
        tiles.for_each(|&kind| spare[kind as usize] -= 1);
        Ok(spare)
    }
}
