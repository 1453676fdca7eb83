//! The player's shortest win: a breadth-first search of the lattice from the goal.

use std::collections::VecDeque;

use super::solver::{Lattice, Node, Way};
use crate::memory::Fallible;

/// How the search got to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reached {
    Not,
    /// The goal, and the border.
    Already,
    Going(Way),
}

/// The nodes from a nearest start to the goal, or `None` if no start can reach it.
pub(super) fn shortest(lattice: &Lattice<'_>) -> Fallible<Option<impl Iterator<Item = Node>>> {
    let mut reached = lattice.map(Reached::Not, Reached::Already)?;
    let (mut queue, mut node) = (VecDeque::new(), lattice.goal);
    reached[node] = Reached::Already;
    while let index = lattice.index(node)
        && !lattice.is_start(index)
    {
        queue.try_reserve(Way::ALL.len())?;
        for way in Way::ALL {
            let next = lattice.step(node, way);
            if reached[next] == Reached::Not && lattice.is_open(index, way) {
                reached[next] = Reached::Going(way);
                queue.push_back(next);
            }
        }
        match queue.pop_front() {
            Some(next) => node = next,
            None => return Ok(None),
        }
    }
    Ok(Some(std::iter::successors(Some(node), move |&node| match reached[node] {
        Reached::Going(way) => Some(lattice.step(node, way.opposite())),
        _ => None,
    })))
}
