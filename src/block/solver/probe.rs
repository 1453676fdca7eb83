//! A look from the other end, for a search that is taking long.
//!
//! A search that heads for a walled-in start floods the board. So this goes back from the starts,
//! to find the nodes from which a search could get to them. If there are only a few, the start is
//! shut off. If every start is, no search can succeed, and each path has its hole just before those
//! nodes.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::aim::{Aim, holds_start};
use super::lattice::{Lattice, Node, Way};
use super::mark::{Mark, next_on_path};

type Outcome<T> = Result<T, TryReserveError>;

pub(super) struct Probe<'a> {
    lattice: &'a Lattice<'a>,
    marks: &'a [Mark],
    /// One bit for each node: whether a search that entered it could get to a start.
    leads_on: Vec<u64>,
    stack: Vec<Node>,
    nodes_left: usize,
}

impl<'a> Probe<'a> {
    /// It will look at about this many nodes.
    pub(super) fn new(lattice: &'a Lattice<'a>, marks: &'a [Mark], nodes: usize) -> Outcome<Self> {
        let (mut leads_on, words) = (Vec::new(), marks.len().div_ceil(64));
        leads_on.try_reserve_exact(words)?;
        leads_on.resize(words, 0);
        Ok(Self { lattice, marks, leads_on, stack: Vec::new(), nodes_left: nodes })
    }

    /// A start that may be within reach, and if possible this one. `None` if there is none.
    pub(super) fn open_start(&mut self, aim: Aim) -> Outcome<Option<Aim>> {
        let lattice = self.lattice;
        if !self.is_shut_off(aim)? {
            return Ok(Some(aim));
        }
        for row in 0..lattice.rows {
            let first = lattice.index(lattice.node(row, 0));
            let cells = &lattice.cells[first..=first + 3 * (lattice.columns - 1)];
            for column in 0..if holds_start(cells) { lattice.columns } else { 0 } {
                if cells[3 * column] == b'b' && !self.is_shut_off(Aim(row, column))? {
                    return Ok(Some(Aim(row, column)));
                }
            }
        }
        Ok(None)
    }

    /// If no start is open, this is true of the part of each path that comes after its hole.
    pub(super) fn leads_on(&self, node: Node) -> bool {
        self.leads_on[node / 64] >> (node % 64) & 1 == 1
    }

    fn is_shut_off(&mut self, Aim(row, column): Aim) -> Outcome<bool> {
        let lattice = self.lattice;
        self.add(lattice.node(row, column))?;
        while let Some(node) = self.stack.pop() {
            if self.nodes_left == 0 {
                return Ok(false);
            }
            self.nodes_left -= 1;
            let index = lattice.index(node);
            for way in Way::ALL {
                let from = lattice.step(node, way);
                if !lattice.contains(from) || !lattice.is_open(index, way) {
                    continue;
                }
                if from != lattice.goal {
                    self.leave(from)?;
                } else if !lattice.is_start(index) {
                    // The cells between the goal and a start are removed anyway.
                    return Ok(false);
                }
            }
            self.leave(node)?;
        }
        Ok(true)
    }

    /// Notes how a search could come to go on from this node. On a path, it must enter the next.
    fn leave(&mut self, node: Node) -> Outcome<()> {
        if self.marks[node].path().is_none() {
            return self.add(node);
        }
        next_on_path(self.lattice, self.marks, node)
            .map_or(Ok(()), |way| self.add(self.lattice.step(node, way)))
    }

    fn add(&mut self, node: Node) -> Outcome<()> {
        if !self.leads_on(node) {
            self.leads_on[node / 64] |= 1 << (node % 64);
            self.stack.try_reserve(1)?;
            self.stack.push(node);
        }
        Ok(())
    }
}
