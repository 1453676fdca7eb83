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
//! the holes are the first node of each path that is not among them. A `probe` may show sooner,
//! from the starts' side, that a search must fail.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::aim::{Aim, Aims};
use super::frontier::Frontier;
use super::lattice::{Board, Lattice, Node, Way};
use super::mark::{Mark, has_path, next_on_path};
use super::probe::Probe;
use super::search::{End, Search};

/// Two cells on each of the goal's four sides.
const MAX_HOLES: usize = 8;

/// A search is probed once it has left this many nodes for each row and column of the lattice, and
/// again whenever its work has grown by this factor. A probe looks at one node for every so many.
const PATIENCE_PER_LINE: usize = 3;
const LEAST_PATIENCE: usize = 512;
const PATIENCE_GROWTH: usize = 3;
const NODES_PER_PROBED: usize = 8;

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
            let mut is_done = false;
            for way in Way::ALL.into_iter().filter(|&way| needs_search[way as usize]) {
                if !is_done && let Some(aim) = aims.for_side(lattice, way) {
                    is_done = paths.search(way, aim, &mut cut)?;
                }
            }
            if !is_done {
                cut.add_on_paths(lattice, &paths.marks, &|node, _| {
                    paths.marks[node].is_open(paths.closed)
                });
            }
        }
        Ok(Some(cut))
    }

    fn add(&mut self, index: usize) {
        self.holes[self.count] = index;
        self.count += 1;
    }

    /// Adds the first node of each path that passes the test, which also gets the node after it.
    fn add_on_paths(
        &mut self,
        lattice: &Lattice<'_>,
        marks: &[Mark],
        is_hole: &impl Fn(Node, Option<Node>) -> bool,
    ) {
        for side in
            Way::ALL.into_iter().filter(|&side| has_path(lattice, marks, lattice.goal, side))
        {
            let mut next = Some(lattice.step(lattice.goal, side));
            while let Some(node) = next {
                next = next_on_path(lattice, marks, node).map(|way| lattice.step(node, way));
                if is_hole(node, next) {
                    self.add(lattice.index(node));
                    break;
                }
            }
        }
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

    /// Adds a path that leaves the goal by this side, if there is room for one. If a probe shows
    /// that there is none on any side, this adds the holes to the cut, and gives true.
    fn search(&mut self, side: Way, aim: Aim, cut: &mut Cut) -> Result<bool, TryReserveError> {
        let (number, frontier) = (side as u8 + 1, &mut self.frontier);
        let (lattice, marks, closed) =
            (self.lattice, &mut self.marks[..], self.closed | 1 << number);
        let mut search = Search { lattice, marks, frontier, closed, number, aim };
        let mut patience = LEAST_PATIENCE.max(PATIENCE_PER_LINE * (lattice.rows + lattice.columns));
        let mut end = search.run(side, patience)?;
        loop {
            match end {
                End::Laid => {}
                End::Reached(start) => self.add_path(start),
                End::Failed => self.closed = closed,
                End::Tired => {
                    let mut probe = Probe::new(lattice, search.marks, patience / NODES_PER_PROBED)?;
                    let Some(aim) = probe.open_start(search.aim)? else {
                        cut.add_on_paths(lattice, search.marks, &|_, next| {
                            next.is_none_or(|next| probe.leads_on(next))
                        });
                        return Ok(true);
                    };
                    patience *= PATIENCE_GROWTH;
                    end = search.resume(aim, patience)?;
                    continue;
                }
            }
            return Ok(false);
        }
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
            let old_tail = mark.path().and_then(|_| next_on_path(lattice, &self.marks, from));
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
}
