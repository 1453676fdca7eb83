//! The smallest set of holes, from at most four searches.
//!
//! A start next to the goal on the lattice can only be stopped by removing the cells in between.
//! Every other route passes through floor nodes, and one hole in a node does all that holes
//! between nodes could. By Menger's theorem, the fewest such holes equals the most paths from the
//! goal to a start that share no node. Each path leaves the goal by its own side, so one search
//! for each side finds them all.
//!
//! Each search looks for an augmenting path, as in a maximum flow. If it runs into an earlier path,
//! it takes over that path's tail, and carries on from the node before, which then needs a new one:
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
use super::lattice::{Board, Direction, Lattice, Node};
use super::mark::{Mark, has_path, next_on_path};
use super::probe::Probe;
use super::search::{End, Search};

/// Two cells on each of the goal's four sides.
const MAX_HOLES: usize = 8;

/// A search pauses for a probe when it has expanded its budget of nodes. The first budget is
/// `BUDGET_PER_LINE` for each row and column of the lattice, and at least `MIN_BUDGET`. Smaller
/// budgets notice a walled-in start sooner, but spend more on probes that find nothing.
const BUDGET_PER_LINE: usize = 3;
const MIN_BUDGET: usize = 512;
/// The factor by which the budget grows after each probe.
const BUDGET_GROWTH: usize = 3;
/// A probe may expand the search's last budget divided by this.
const PROBE_BUDGET_DIVISOR: usize = 8;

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
        for direction in Direction::ALL {
            if !lattice.contains(lattice.neighbour(lattice.goal, direction))
                || !lattice.can_step(board.goal, direction)
            {
                continue;
            }
            let [near, far, next] = lattice.step(direction).cells(board.goal);
            if !lattice.is_start(next) {
                needs_search[direction as usize] = true;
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
            let mut paths = Paths::new(lattice)?;
            let mut aims = Aims::default();
            let mut is_done = false;
            for direction in
                Direction::ALL.into_iter().filter(|&direction| needs_search[direction as usize])
            {
                if !is_done && let Some(aim) = aims.for_side(lattice, direction) {
                    is_done = paths.search(direction, aim, &mut cut)?;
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

    /// Adds the first node of each path for which `is_hole(node, next node on the path)` holds.
    fn add_on_paths(
        &mut self,
        lattice: &Lattice<'_>,
        marks: &[Mark],
        is_hole: &impl Fn(Node, Option<Node>) -> bool,
    ) {
        for side in
            Direction::ALL.into_iter().filter(|&side| has_path(lattice, marks, lattice.goal, side))
        {
            let mut next = Some(lattice.neighbour(lattice.goal, side));
            while let Some(node) = next {
                next = next_on_path(lattice, marks, node)
                    .map(|direction| lattice.neighbour(node, direction));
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

/// Node-disjoint paths from the goal to starts.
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

    /// Adds a path that leaves the goal by `side`, if there is room for one. Gives true if `cut` is
    /// complete: a probe showed that no side has room, and the paths' holes have been added.
    fn search(
        &mut self,
        side: Direction,
        aim: Aim,
        cut: &mut Cut,
    ) -> Result<bool, TryReserveError> {
        let lattice = self.lattice;
        let number = side as u8 + 1;
        let closed = self.closed | 1 << number;
        let mut search = Search {
            lattice,
            marks: &mut self.marks,
            frontier: &mut self.frontier,
            closed,
            number,
            aim,
        };
        let mut budget = MIN_BUDGET.max(BUDGET_PER_LINE * (lattice.rows + lattice.columns));
        let mut end = search.run(side, budget)?;
        loop {
            match end {
                End::Dashed => {}
                End::Reached(start) => self.augment(start),
                End::Failed => self.closed = closed,
                End::Paused => {
                    let mut probe =
                        Probe::new(lattice, search.marks, budget / PROBE_BUDGET_DIVISOR)?;
                    let Some(aim) = probe.reachable_start(search.aim)? else {
                        cut.add_on_paths(lattice, search.marks, &|_, next| {
                            next.is_none_or(|next| probe.reaches_start(next))
                        });
                        return Ok(true);
                    };
                    budget *= BUDGET_GROWTH;
                    end = search.resume(aim, budget)?;
                    continue;
                }
            }
            return Ok(false);
        }
    }

    /// Traces the search back from `start` to the goal, marking the new path and rerouting any
    /// earlier path that the search ran into.
    #[inline(never)]
    fn augment(&mut self, start: Node) {
        let lattice = self.lattice;
        // The step being traced entered `node` in `direction`. `None` means that it went backwards
        // through `node`, which takes that node off its path.
        let (mut node, mut direction) = (start, Some(self.marks[start].arrival()));
        loop {
            let from =
                direction.map_or(node, |direction| lattice.neighbour(node, direction.opposite()));
            let mark = self.marks[from];
            let old_tail = mark.path().and_then(|_| next_on_path(lattice, &self.marks, from));
            if node != start {
                self.marks[node].set_path(direction);
            }
            if from == lattice.goal {
                return;
            }
            let arrival = mark.arrival();
            (node, direction) = match old_tail {
                // The search reached `from` by entering the next node on `from`'s old path.
                Some(tail) => (lattice.neighbour(from, tail), (arrival != tail).then_some(arrival)),
                None => (from, Some(arrival)),
            };
        }
    }
}
