//! The player's shortest win: a breadth-first search of the lattice from the goal.

use std::collections::VecDeque;

use super::solver::{Direction, Lattice, Node};
use crate::memory::Fallible;

/// How the search got to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reached {
    Not,
    /// The goal and the border, which are never entered.
    Already,
    /// By a step in this direction.
    Going(Direction),
}

/// The nodes from a nearest start to the goal, or `None` if no start can reach it.
pub(super) fn shortest(lattice: &Lattice<'_>) -> Fallible<Option<impl Iterator<Item = Node>>> {
    let mut reached = lattice.map(Reached::Not, Reached::Already)?;
    let mut queue = VecDeque::new();
    let mut node = lattice.goal;
    reached[node] = Reached::Already;
    while let index = lattice.index(node)
        && !lattice.is_start(index)
    {
        queue.try_reserve(Direction::ALL.len())?;
        for direction in Direction::ALL {
            let next = lattice.neighbour(node, direction);
            if reached[next] == Reached::Not && lattice.can_step(index, direction) {
                reached[next] = Reached::Going(direction);
                queue.push_back(next);
            }
        }
        match queue.pop_front() {
            Some(next) => node = next,
            None => return Ok(None),
        }
    }
    Ok(Some(std::iter::successors(Some(node), move |&node| match reached[node] {
        Reached::Going(direction) => Some(lattice.neighbour(node, direction.opposite())),
        _ => None,
    })))
}
