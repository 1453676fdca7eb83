//! All that the searches know of one node, in a byte.

use super::lattice::{Lattice, Node, Way};

#[derive(Clone, Copy)]
pub(super) struct Mark(u8);

impl Mark {
    pub(super) const UNSEEN: Self = Self(0);
    /// The goal and the border count as reached by a search of their own, which is always closed.
    pub(super) const BARRED: Self = Self(7);
    const ON_PATH: u8 = 0x80;
    const PATH_BITS: u8 = 0xe0;

    /// The last search to reach the node, from 1.
    pub(super) fn search(self) -> u8 {
        self.0 & 7
    }

    /// The way in which that search took its last step. If the node is on a path, the step was
    /// into the node that follows it there.
    pub(super) fn arrival(self) -> Way {
        Way::from_bits(self.0 >> 3)
    }

    /// The way in which a path enters the node, if one does.
    pub(super) fn path(self) -> Option<Way> {
        (self.0 & Self::ON_PATH != 0).then(|| Way::from_bits(self.0 >> 5))
    }

    /// Whether it was last reached by a search that has no bit in `closed`, or not at all.
    pub(super) fn is_open(self, closed: u8) -> bool {
        // With a copy of `closed` in each byte, the mark's other bits need no masking.
        (u32::from(closed) * 0x0101_0101).wrapping_shr(self.0.into()) & 1 == 0
    }

    /// Whether it is open, and on no path.
    pub(super) fn is_free(self, closed: u8) -> bool {
        self.path().is_none() && self.is_open(closed)
    }

    /// For a node that a search reaches and lays its path on at once.
    pub(super) fn laid(search: u8, way: Way) -> Self {
        let mut mark = Self::UNSEEN;
        mark.set_reached(search, way);
        mark.set_path(Some(way));
        mark
    }

    pub(super) fn set_reached(&mut self, search: u8, arrival: Way) {
        self.0 = self.0 & Self::PATH_BITS | (arrival as u8) << 3 | search;
    }

    pub(super) fn set_path(&mut self, path: Option<Way>) {
        self.0 = self.0 & !Self::PATH_BITS | path.map_or(0, |way| Self::ON_PATH | (way as u8) << 5);
    }
}

/// Whether a path leaves the node this way. The last step of a path, into its start, is not marked.
pub(super) fn has_path(lattice: &Lattice<'_>, marks: &[Mark], node: Node, way: Way) -> bool {
    marks[lattice.step(node, way)].path() == Some(way)
}

pub(super) fn next_on_path(lattice: &Lattice<'_>, marks: &[Mark], node: Node) -> Option<Way> {
    Way::ALL.into_iter().find(|&way| has_path(lattice, marks, node, way))
}
