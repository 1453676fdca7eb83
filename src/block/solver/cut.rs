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
//! |       :      =>  |   :   |
//! + - - - +          + - : - +
//!                        b
//! ```
//!
//! What a failed search has reached leads to no start, now or later. Those nodes stay closed, and
//! the holes are the first node of each path that is not among them.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::aim::{self, Aims};
use super::frontier::Frontier;
use super::{Board, Lattice, Node, Way, filled};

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
        let lattice = Lattice::new(board);
        let goal = lattice.goal;
        let mut cut = Self { holes: [0; MAX_HOLES], count: 0 };
        let mut needs_search = [false; 4];
        for way in Way::ALL {
            if !lattice.contains(goal.step(way)) || !lattice.is_open(goal, way) {
                continue;
            }
            if !lattice.is_start(goal.step(way)) {
                needs_search[way as usize] = true;
                continue;
            }
            for (index, cell) in &lattice.ahead(goal, way)[..2] {
                match cell {
                    b'b' => return Ok(None),
                    b'.' => cut.add(*index),
                    _ => {}
                }
            }
        }
        if needs_search.contains(&true) {
            let mut paths = Paths::new(lattice)?;
            let mut aims = Aims::default();
            for way in Way::ALL.into_iter().filter(|&way| needs_search[way as usize]) {
                if let Some(aim) = aim::start_for(&lattice, way, &mut aims) {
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

/// All that is known of one node, in a byte.
#[derive(Clone, Copy)]
struct Mark(u8);

impl Mark {
    const UNSEEN: Self = Self(0);
    /// The goal counts as reached by a search of its own, which is always closed.
    const GOAL: Self = Self(7);
    const ON_PATH: u8 = 0x80;
    const PATH_BITS: u8 = 0xe0;

    /// The last search to reach the node, from 1.
    fn search(self) -> u8 {
        self.0 & 7
    }

    /// The way in which that search took its last step. If the node is on a path, the step was
    /// into the node that follows it there.
    fn arrival(self) -> Way {
        Way::from_bits(self.0 >> 3)
    }

    /// The way in which a path enters the node, if one does.
    fn path(self) -> Option<Way> {
        (self.0 & Self::ON_PATH != 0).then(|| Way::from_bits(self.0 >> 5))
    }

    fn set_reached(&mut self, search: u8, arrival: Way) {
        self.0 = self.0 & Self::PATH_BITS | (arrival as u8) << 3 | search;
    }

    fn set_path(&mut self, path: Option<Way>) {
        self.0 = self.0 & !Self::PATH_BITS | path.map_or(0, |way| Self::ON_PATH | (way as u8) << 5);
    }
}

/// Paths from the goal to starts that share no node.
struct Paths<'a> {
    lattice: Lattice<'a>,
    marks: Vec<Mark>,
    frontier: Frontier,
    /// One bit for each search whose nodes may not be entered: the failed ones and the running one.
    closed: u8,
}

impl<'a> Paths<'a> {
    fn new(lattice: Lattice<'a>) -> Result<Self, TryReserveError> {
        let mut marks = filled(Mark::UNSEEN, lattice.node_count())?;
        marks[lattice.number(lattice.goal)] = Mark::GOAL;
        let frontier = Frontier::new(usize::from(lattice.rows + lattice.columns))?;
        Ok(Self { lattice, marks, frontier, closed: 1 << Mark::GOAL.search() })
    }

    #[inline]
    fn mark(&mut self, node: Node) -> &mut Mark {
        &mut self.marks[self.lattice.number(node)]
    }

    #[inline]
    fn is_closed(&self, mark: Mark) -> bool {
        self.closed >> mark.search() & 1 != 0
    }

    /// Adds a path that leaves the goal by this side, if there is room for one.
    fn search(&mut self, side: Way, aim: Node) -> Result<(), TryReserveError> {
        let search = side as u8 + 1;
        self.closed |= 1 << search;
        self.frontier.clear();
        self.enter(self.lattice.goal.step(side), side, search, aim)?;
        while let Some(node) = self.frontier.pop() {
            if self.lattice.is_start(node) {
                self.add_path(node);
                self.closed &= !(1 << search);
                break;
            }
            self.try_step(node, Way::North, search, aim)?;
            self.try_step(node, Way::East, search, aim)?;
            self.try_step(node, Way::South, search, aim)?;
            self.try_step(node, Way::West, search, aim)?;
            if let Some(way) = self.mark(node).path() {
                self.enter(node, way, search, aim)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn try_step(
        &mut self,
        node: Node,
        way: Way,
        search: u8,
        aim: Node,
    ) -> Result<(), TryReserveError> {
        let next = node.step(way);
        if self.lattice.contains(next) && self.lattice.is_open(node, way) {
            self.enter(next, way, search, aim)?;
        }
        Ok(())
    }

    /// Steps into a node. Entering a path's node from its own direction gives that node up.
    #[inline(always)]
    fn enter(
        &mut self,
        node: Node,
        way: Way,
        search: u8,
        aim: Node,
    ) -> Result<(), TryReserveError> {
        let reached = self.mark(node).path().map_or(node, |path| node.step(path.opposite()));
        let mark = *self.mark(reached);
        if !self.is_closed(mark) {
            self.mark(reached).set_reached(search, way);
            self.frontier.push(reached, reached.distance(aim))?;
        }
        Ok(())
    }

    /// Follows the search back from a start, and lays or lifts a path at each step.
    fn add_path(&mut self, start: Node) {
        // The last step: into which node, and which way. `None` means that the node was given up.
        let (mut node, mut way) = (start, Some(self.mark(start).arrival()));
        loop {
            let from = way.map_or(node, |way| node.step(way.opposite()));
            let old_tail = self.mark(from).path().and_then(|_| self.next_on_path(from));
            if node != start {
                self.mark(node).set_path(way);
            }
            if from == self.lattice.goal {
                return;
            }
            let arrival = self.mark(from).arrival();
            (node, way) = match old_tail {
                Some(tail) => (from.step(tail), (arrival != tail).then_some(arrival)),
                None => (from, Some(arrival)),
            };
        }
    }

    fn has_path(&mut self, node: Node, way: Way) -> bool {
        self.lattice.contains(node.step(way)) && self.mark(node.step(way)).path() == Some(way)
    }

    fn next_on_path(&mut self, node: Node) -> Option<Way> {
        Way::ALL.into_iter().find(|&way| self.has_path(node, way))
    }

    /// The first node that no failed search reached, on the path that leaves the goal by this side.
    fn first_open_node(&mut self, side: Way) -> Option<Node> {
        let mut node = self.lattice.goal;
        let mut way = self.has_path(node, side).then_some(side);
        loop {
            node = node.step(way?);
            let mark = *self.mark(node);
            if !self.is_closed(mark) {
                return Some(node);
            }
            way = self.next_on_path(node);
        }
    }
}
