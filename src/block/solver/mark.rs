//! All that the searches know of one node, in a byte.

use super::lattice::{Direction, Lattice, Node};

/// From the lowest bit: three bits for [`Self::search`], two for [`Self::arrival`], two for the
/// direction of [`Self::path`], and one for whether the node is on a path.
#[derive(Clone, Copy)]
pub(super) struct Mark(u8);

impl Mark {
    pub(super) const UNSEEN: Self = Self(0);
    /// The goal and the border count as reached by a search of their own, which is always closed.
    pub(super) const BARRED: Self = Self(7);
    const ON_PATH: u8 = 0x80;
    const PATH_BITS: u8 = 0xe0;

    /// The number of the last search to reach the node, from 1, or 0 if none has.
    pub(super) fn search(self) -> u8 {
        self.0 & 7
    }

    /// The direction of the step by which the last search reached the node. If the node is on a
    /// path, the step was into the next node on that path.
    pub(super) fn arrival(self) -> Direction {
        Direction::from_bits(self.0 >> 3)
    }

    /// The direction in which a path enters the node, if one does.
    pub(super) fn path(self) -> Option<Direction> {
        (self.0 & Self::ON_PATH != 0).then(|| Direction::from_bits(self.0 >> 5))
    }

    /// Whether the node is unseen, or was last reached by a search that has no bit in `closed`.
    pub(super) fn is_open(self, closed: u8) -> bool {
        // With a copy of `closed` in each byte, the mark's other bits need no masking.
        (u32::from(closed) * 0x0101_0101).wrapping_shr(self.0.into()) & 1 == 0
    }

    /// Whether the node is open, and on no path.
    pub(super) fn is_free(self, closed: u8) -> bool {
        self.path().is_none() && self.is_open(closed)
    }

    /// The mark of a node that `search` reaches and puts on its path in the same step.
    pub(super) fn reached_on_path(search: u8, direction: Direction) -> Self {
        let mut mark = Self::UNSEEN;
        mark.set_reached(search, direction);
        mark.set_path(Some(direction));
        mark
    }

    pub(super) fn set_reached(&mut self, search: u8, arrival: Direction) {
        self.0 = self.0 & Self::PATH_BITS | (arrival as u8) << 3 | search;
    }

    pub(super) fn set_path(&mut self, path: Option<Direction>) {
        self.0 = self.0 & !Self::PATH_BITS
            | path.map_or(0, |direction| Self::ON_PATH | (direction as u8) << 5);
    }
}

/// Whether a path leaves `node` in `direction`. A path's last step, into its start, is not marked.
pub(super) fn has_path(
    lattice: &Lattice<'_>,
    marks: &[Mark],
    node: Node,
    direction: Direction,
) -> bool {
    marks[lattice.neighbour(node, direction)].path() == Some(direction)
}

/// The direction in which a path leaves `node`, unless that step is the path's last.
pub(super) fn next_on_path(lattice: &Lattice<'_>, marks: &[Mark], node: Node) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| has_path(lattice, marks, node, direction))
}
