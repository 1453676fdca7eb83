//! A *probe*: a short backward search from the starts, for when a forward search is taking long.
//!
//! A search that heads for a walled-in start floods the board. A probe collects the nodes from
//! which a search could get to a start. If it finds them all within its budget without meeting the
//! goal, the start is shut off. If every start is, no search can succeed, and each path has its
//! hole just before the collected nodes.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::aim::{Aim, holds_start};
use super::lattice::{Direction, Lattice, Node};
use super::mark::{Mark, next_on_path};

type Fallible<T> = Result<T, TryReserveError>;

pub(super) struct Probe<'a> {
    lattice: &'a Lattice<'a>,
    marks: &'a [Mark],
    /// One bit for each node: whether a search that entered it could get to a start.
    reaches_start: Vec<u64>,
    stack: Vec<Node>,
    nodes_left: usize,
}

impl<'a> Probe<'a> {
    /// A probe that expands at most `budget` nodes, over all starts.
    pub(super) fn new(
        lattice: &'a Lattice<'a>,
        marks: &'a [Mark],
        budget: usize,
    ) -> Fallible<Self> {
        let words = marks.len().div_ceil(64);
        let mut reaches_start = Vec::new();
        reaches_start.try_reserve_exact(words)?;
        reaches_start.resize(words, 0);
        Ok(Self { lattice, marks, reaches_start, stack: Vec::new(), nodes_left: budget })
    }

    /// A start that may be within reach, `aim` if possible. `None` if every start is shut off.
    pub(super) fn reachable_start(&mut self, aim: Aim) -> Fallible<Option<Aim>> {
        let lattice = self.lattice;
        if !self.is_shut_off(aim)? {
            return Ok(Some(aim));
        }
        for row in 0..lattice.rows {
            let first = lattice.index(lattice.node(row, 0));
            let cells = &lattice.cells[first..=first + 3 * (lattice.columns - 1)];
            let columns_to_scan = if holds_start(cells) { lattice.columns } else { 0 };
            for column in 0..columns_to_scan {
                let start = Aim { row, column };
                if cells[3 * column] == b'b' && !self.is_shut_off(start)? {
                    return Ok(Some(start));
                }
            }
        }
        Ok(None)
    }

    /// Whether the probe has collected `node`. If every start is shut off, this holds for the part
    /// of each path that comes after its hole.
    pub(super) fn reaches_start(&self, node: Node) -> bool {
        self.reaches_start[node / 64] >> (node % 64) & 1 == 1
    }

    /// Whether no search can reach this start. False if the budget runs out first.
    fn is_shut_off(&mut self, Aim { row, column }: Aim) -> Fallible<bool> {
        let lattice = self.lattice;
        self.add(lattice.node(row, column))?;
        while let Some(node) = self.stack.pop() {
            if self.nodes_left == 0 {
                return Ok(false);
            }
            self.nodes_left -= 1;
            let index = lattice.index(node);
            for direction in Direction::ALL {
                let from = lattice.neighbour(node, direction);
                if !lattice.contains(from) || !lattice.can_step(index, direction) {
                    continue;
                }
                if from != lattice.goal {
                    self.add_entrance(from)?;
                } else if !lattice.is_start(index) {
                    // The goal leads here. That doesn't count for a start next to the goal, as the
                    // cells between those two are removed anyway.
                    return Ok(false);
                }
            }
            self.add_entrance(node)?;
        }
        Ok(true)
    }

    /// Collects the node that a search must enter in order to expand `node`: the next node on its
    /// path if it is on one, and otherwise `node` itself.
    fn add_entrance(&mut self, node: Node) -> Fallible<()> {
        if self.marks[node].path().is_none() {
            return self.add(node);
        }
        next_on_path(self.lattice, self.marks, node)
            .map_or(Ok(()), |direction| self.add(self.lattice.neighbour(node, direction)))
    }

    fn add(&mut self, node: Node) -> Fallible<()> {
        if !self.reaches_start(node) {
            self.reaches_start[node / 64] |= 1 << (node % 64);
            self.stack.try_reserve(1)?;
            self.stack.push(node);
        }
        Ok(())
    }
}
