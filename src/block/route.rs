//! The player's shortest win: a breadth-first search of the lattice from the goal.

use std::collections::VecDeque;

use super::solver::{Lattice, Node, Way};
use crate::memory::{Fallible, TryGrow, filled};

/// The nodes from a nearest start to the goal, or `None` if no start can reach it.
pub(super) fn shortest(lattice: &Lattice<'_>) -> Fallible<Option<Vec<Node>>> {
    // For each node that has been reached, the way back towards the goal.
    let mut way_back: Vec<Option<Way>> = filled(None, lattice.node_count())?;
    let mut queue = VecDeque::new();
    let mut node = lattice.goal;
    while !lattice.is_start(node) {
        queue.try_reserve(Way::ALL.len())?;
        for way in Way::ALL {
            let next = node.step(way);
            let is_new = lattice.contains(next)
                && next != lattice.goal
                && way_back[lattice.number(next)].is_none();
            if is_new && lattice.is_open(node, way) {
                way_back[lattice.number(next)] = Some(way.opposite());
                queue.push_back(next);
            }
        }
        match queue.pop_front() {
            Some(next) => node = next,
            None => return Ok(None),
        }
    }
    let mut route = Vec::new();
    route.try_extend(std::iter::successors(Some(node), |&node| {
        way_back[lattice.number(node)].map(|way| node.step(way))
    }))?;
    Ok(Some(route))
}
