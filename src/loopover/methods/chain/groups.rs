//! Numbered items, each in one group or in none, that move between groups in constant time.

use crate::memory::{Fallible, collected, filled};

#[derive(Clone, Copy)]
struct Link {
    next: u16,
    previous: u16,
}

pub(super) struct Groups {
    items: usize,
    /// Each group is a circular linked list with a head. The heads' links follow the items'.
    links: Vec<Link>,
    groups: Vec<Option<u16>>,
    sizes: Vec<u16>,
}

impl Groups {
    pub(super) fn new(items: usize, groups: usize) -> Fallible<Self> {
        let alone = |index| Link { next: index, previous: index };
        let links = collected((0..(items + groups) as u16).map(alone))?;
        Ok(Self { items, links, groups: filled(None, items)?, sizes: filled(0, groups)? })
    }

    /// Moves an item to the front of `group`, and gives the group that the item was in.
    #[inline(always)]
    pub(super) fn put(&mut self, item: usize, group: Option<u16>) -> Option<u16> {
        let old = std::mem::replace(&mut self.groups[item], group);
        if let Some(old) = old {
            let Link { next, previous } = self.links[item];
            self.links[usize::from(next)].previous = previous;
            self.links[usize::from(previous)].next = next;
            self.sizes[usize::from(old)] -= 1;
        }
        if let Some(group) = group.map(usize::from) {
            let head = self.items + group;
            let next = std::mem::replace(&mut self.links[head].next, item as u16);
            self.links[usize::from(next)].previous = item as u16;
            self.links[item] = Link { next, previous: head as u16 };
            self.sizes[group] += 1;
        }
        old
    }

    #[inline(always)]
    pub(super) fn size(&self, group: u16) -> u16 {
        self.sizes[usize::from(group)]
    }

    /// The items of a group, the most recently added first.
    #[inline(always)]
    pub(super) fn of(&self, group: u16) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| {
            Some(usize::from(self.links[index].next)).filter(|&next| next < self.items)
        };
        std::iter::successors(next(&(self.items + usize::from(group))), next)
    }
}
