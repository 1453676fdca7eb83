//! The nodes that a search has yet to leave, nearest to its aim first.
//!
//! There is one stack for each distance. A step changes the distance by two at most, so looking
//! for the nearest stack that is not empty takes constant time on average.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::{Node, filled};

const NONE: u32 = u32::MAX;

pub(super) struct Frontier {
    /// The top entry of each distance's stack.
    tops: Vec<u32>,
    /// A node, and the entry below it.
    entries: Vec<(Node, u32)>,
    /// The top of the stack of entries that can be used again.
    spare: u32,
    /// No stack for a smaller distance holds anything.
    nearest: usize,
}

impl Frontier {
    pub(super) fn new(distances: usize) -> Result<Self, TryReserveError> {
        let mut entries = Vec::new();
        entries.try_reserve(2 * distances)?;
        Ok(Self { tops: filled(NONE, distances)?, entries, spare: NONE, nearest: distances })
    }

    pub(super) fn clear(&mut self) {
        self.tops.fill(NONE);
        self.entries.clear();
        (self.spare, self.nearest) = (NONE, self.tops.len());
    }

    #[inline]
    pub(super) fn push(&mut self, node: Node, distance: usize) -> Result<(), TryReserveError> {
        let top = &mut self.tops[distance];
        if let Some(entry) = self.entries.get_mut(self.spare as usize) {
            let index = core::mem::replace(&mut self.spare, entry.1);
            (*entry, *top) = ((node, *top), index);
        } else {
            self.entries.try_reserve(1)?;
            self.entries.push((node, *top));
            *top = self.entries.len() as u32 - 1;
        }
        self.nearest = self.nearest.min(distance);
        Ok(())
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Node> {
        loop {
            let top = self.tops.get_mut(self.nearest)?;
            if let Some((node, below)) = self.entries.get_mut(*top as usize) {
                (*top, *below, self.spare) = (*below, self.spare, *top);
                return Some(*node);
            }
            self.nearest += 1;
        }
    }
}
