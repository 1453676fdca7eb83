//! A bucket queue of the nodes that a search has yet to expand, nearest to its aim first.
//!
//! There is one stack for each distance. A step changes the distance by two at most, so looking
//! for the nearest stack that is not empty takes constant time on average.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::lattice::Node;

const NONE: u32 = u32::MAX;

/// A node, and the index of the entry below it on its stack.
#[derive(Clone, Copy)]
struct Entry {
    node: u32,
    below: u32,
}

pub(super) struct Frontier {
    /// The head of each distance's stack, which holds no node, and then the stacks' entries.
    entries: Vec<Entry>,
    distances: usize,
    /// The top of the stack of entries that can be used again.
    free: u32,
    /// No stack for a smaller distance holds anything.
    nearest: usize,
}

impl Frontier {
    /// A frontier for distances below `distances`, in steps on the lattice.
    pub(super) fn new(distances: usize) -> Self {
        Self { entries: Vec::new(), distances, free: NONE, nearest: distances }
    }

    /// Must be called before each search.
    pub(super) fn clear(&mut self) -> Result<(), TryReserveError> {
        self.entries.clear();
        self.entries.try_reserve(3 * self.distances)?;
        self.entries.resize(self.distances, Entry { node: NONE, below: NONE });
        self.free = NONE;
        self.nearest = self.distances;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: Node, distance: usize) -> Result<(), TryReserveError> {
        let entry = Entry { node: node as u32, below: self.entries[distance].below };
        let mut index = self.free;
        if let Some(reused) = self.entries.get_mut(index as usize) {
            self.free = reused.below;
            *reused = entry;
        } else {
            index = self.entries.len() as u32;
            self.entries.try_reserve(1)?;
            self.entries.push(entry);
        }
        self.entries[distance].below = index;
        self.nearest = self.nearest.min(distance);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Node> {
        while self.nearest < self.distances {
            let top = self.entries[self.nearest].below;
            if let Some(entry) = self.entries.get_mut(top as usize) {
                let Entry { node, below } = *entry;
                entry.below = core::mem::replace(&mut self.free, top);
                self.entries[self.nearest].below = below;
                return Some(node as Node);
            }
            self.nearest += 1;
        }
        None
    }
}
