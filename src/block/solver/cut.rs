//! The smallest set of holes, from at most four searches.
//!
//! A start next to the goal on the lattice can only be stopped by removing the cells in between.
//! Every other route passes through floor nodes, and one hole in a node does all that holes
//! between nodes could. By Menger's theorem, the fewest such holes equals the most paths from the
//! goal to a start that share no node. Each path leaves the goal by its own side, so one search
//! for each side finds them all.
//!
//! A search may run into an earlier path. It then takes over that path's tail, and carries on
//! from the node before, which now needs a new tail:
//!
//! ```text
//! $ - 1 - 2 - b      $ - 1   2 - b
//! |   :   :      =>  |   |   |
//! |   b   :          |   b   |
//! + - - - +          + - - - +
//! ```
//!
//! What a failed search has reached leads to no start, now or later. Those nodes stay closed, and
//! the holes are the first node of each path that is not among them.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::aim::{Aim, Aims};
use super::frontier::Frontier;
use super::lattice::{Board, Lattice, Node, Way};
use super::mark::Mark;
use super::search::{End, Search};

/// Two cells on each of the goal's four sides.
const MAX_HOLES: usize = 8;

/// One smallest set of cells to remove.
pub(crate) struct Cut {
    holes: [usize; MAX_HOLES],
    count: usize,
}

impl Cut {
    /// Gives `None` if no set of holes will do.
    pub(crate) fn find(board: Board<'_>) -> Result<Option<Self>, TryReserveError> {
        let lattice = &Lattice::new(board);
        let mut cut = Self { holes: [0; MAX_HOLES], count: 0 };
        let mut needs_search = [false; 4];
        for way in Way::ALL {
            if !lattice.contains(lattice.step(lattice.goal, way))
                || !lattice.is_open(board.goal, way)
            {
                continue;
            }
            let [near, far, next] = lattice.stride(way).cells(board.goal);
            if !lattice.is_start(next) {
                needs_search[way as usize] = true;
                continue;
            }
            for index in [near, far] {
                match board.cells[index] {
                    b'b' => return Ok(None),
                    b'.' => cut.add(index),
                    _ => {}
                }
            }
        }
        if needs_search.contains(&true) {
            let (mut paths, mut aims) = (Paths::new(lattice)?, Aims::default());
            for way in Way::ALL.into_iter().filter(|&way| needs_search[way as usize]) {
                if let Some(aim) = aims.for_side(lattice, way) {
                    paths.search(way, aim)?;
                }
            }
            for node in Way::ALL.into_iter().filter_map(|way| paths.first_open_node(way)) {
                cut.add(lattice.index(node));
            }
        }
        Ok(Some(cut))
    }

    fn add(&mut self, index: usize) {
        self.holes[self.count] = index;
        self.count += 1;
    }

    /// Indexes into the board's cells, in no particular order.
    pub(crate) fn holes(&self) -> &[usize] {
        &self.holes[..self.count]
    }
}

/// Paths from the goal to starts that share no node.
struct Paths<'a> {
    lattice: &'a Lattice<'a>,
    marks: Vec<Mark>,
    frontier: Frontier,
    /// One bit for each search whose nodes may not be entered: those that failed.
    closed: u8,
}

impl<'a> Paths<'a> {
    fn new(lattice: &'a Lattice<'a>) -> Result<Self, TryReserveError> {
        let mut marks = lattice.map(Mark::UNSEEN, Mark::BARRED)?;
        marks[lattice.goal] = Mark::BARRED;
        let frontier = Frontier::new(lattice.rows + lattice.columns);
        Ok(Self { lattice, marks, frontier, closed: 1 << Mark::BARRED.search() })
    }

    /// Adds a path that leaves the goal by this side, if there is room for one.
    fn search(&mut self, side: Way, aim: Aim) -> Result<(), TryReserveError> {
        let (number, frontier) = (side as u8 + 1, &mut self.frontier);
        let (lattice, marks, closed) =
            (self.lattice, &mut self.marks[..], self.closed | 1 << number);
        match (Search { lattice, marks, frontier, closed, number, aim }).run(side)? {
            End::Laid => {}
            End::Reached(start) => self.add_path(start),
            End::Failed => self.closed = closed,
        }
        Ok(())
    }

    /// Follows the search back from a start, and lays or lifts a path at each step.
    #[inline(never)]
    fn add_path(&mut self, start: Node) {
        let lattice = self.lattice;
        // The last step: into which node, and which way. `None` means that the node was given up.
        let (mut node, mut way) = (start, Some(self.marks[start].arrival()));
        loop {
            let from = way.map_or(node, |way| lattice.step(node, way.opposite()));
            let mark = self.marks[from];
            let old_tail = mark.path().and_then(|_| self.next_on_path(from));
            if node != start {
                self.marks[node].set_path(way);
            }
            if from == lattice.goal {
                return;
            }
            let arrival = mark.arrival();
            (node, way) = match old_tail {
                Some(tail) => (lattice.step(from, tail), (arrival != tail).then_some(arrival)),
                None => (from, Some(arrival)),
            };
        }
    }

    fn has_path(&self, node: Node, way: Way) -> bool {
        self.marks[self.lattice.step(node, way)].path() == Some(way)
    }

    fn next_on_path(&self, node: Node) -> Option<Way> {
        Way::ALL.into_iter().find(|&way| self.has_path(node, way))
    }

    /// The first node that no failed search reached, on the path that leaves the goal by this side.
    fn first_open_node(&self, side: Way) -> Option<Node> {
        let mut node = self.lattice.goal;
        let mut way = self.has_path(node, side).then_some(side);
        loop {
            node = self.lattice.step(node, way?);
            if self.marks[node].is_open(self.closed) {
                return Some(node);
            }
            way = self.next_on_path(node);
        }
    }
}
