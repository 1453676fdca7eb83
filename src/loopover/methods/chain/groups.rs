//! Numbered items, each in one group or in none, that move between groups in constant time.

use crate::memory::{Fallible, collected, filled};

pub(super) struct Groups {
    items: usize,
    /// Each group is a ring of links that runs through its head. The heads follow the items.
    links: Vec<[u16; 2]>,
    groups: Vec<Option<u16>>,
    sizes: Vec<u16>,
}

impl Groups {
    pub(super) fn new(items: usize, groups: usize) -> Fallible<Self> {
        let links = collected((0..(items + groups) as u16).map(|index| [index; 2]))?;
        Ok(Self { items, links, groups: filled(None, items)?, sizes: filled(0, groups)? })
    }

    /// Gives the group that the item was in.
    #[inline(always)]
    pub(super) fn put(&mut self, item: usize, group: Option<u16>) -> Option<u16> {
        let old = std::mem::replace(&mut self.groups[item], group);
        if let Some(old) = old {
            let [next, previous] = self.links[item];
            self.links[usize::from(next)][1] = previous;
            self.links[usize::from(previous)][0] = next;
            self.sizes[usize::from(old)] -= 1;
        }
        if let Some(group) = group.map(usize::from) {
            let head = self.items + group;
            let next = std::mem::replace(&mut self.links[head][0], item as u16);
            self.links[usize::from(next)][1] = item as u16;
            self.links[item] = [next, head as u16];
            self.sizes[group] += 1;
        }
        old
    }

    #[inline(always)]
    pub(super) fn size(&self, group: u16) -> u16 {
        self.sizes[usize::from(group)]
    }

    /// The latest first.
    #[inline(always)]
    pub(super) fn of(&self, group: u16) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| {
            Some(usize::from(self.links[index][0])).filter(|&next| next < self.items)
        };
        std::iter::successors(next(&(self.items + usize::from(group))), next)
    }
}
