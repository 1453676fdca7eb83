//! One search from the goal to any start. It begins with a *dash* straight towards its aim. If that
//! is blocked, it goes on as a greedy best-first search, by Manhattan distance to the aim.

use alloc::collections::TryReserveError;

use super::aim::Aim;
use super::frontier::Frontier;
use super::lattice::{Direction, Lattice, Node, Step};
use super::mark::Mark;

type Fallible<T = ()> = Result<T, TryReserveError>;

/// How a search ends.
pub(super) enum End {
    /// The dash reached a start, and has marked its path.
    Dashed,
    /// The search reached this start, and the marks lead back from there.
    Reached(Node),
    Failed,
    /// The search has used up its budget of nodes, and can be resumed.
    Paused,
}

pub(super) struct Search<'a> {
    pub(super) lattice: &'a Lattice<'a>,
    pub(super) marks: &'a mut [Mark],
    pub(super) frontier: &'a mut Frontier,
    /// One bit for each search whose nodes may not be entered, this one included.
    pub(super) closed: u8,
    /// This search's number in marks, and its bit in `closed`: 1 to 4.
    pub(super) number: u8,
    pub(super) aim: Aim,
}

impl Search<'_> {
    /// Leaves the goal by `side`, where the block must be able to roll. Pauses after expanding
    /// `budget` nodes, not counting the dash.
    pub(super) fn run(&mut self, side: Direction, budget: usize) -> Fallible<End> {
        let lattice = self.lattice;
        let Some(first) = self.enter(lattice.neighbour(lattice.goal, side), side, || true) else {
            return Ok(End::Failed);
        };
        let mut last = self.dash(first);
        if lattice.is_start(lattice.index(last)) {
            return Ok(End::Dashed);
        }
        // The dash fell short. Unmark its path, and go on from all of its nodes.
        self.frontier.clear()?;
        self.frontier.push(last, self.distance(last))?;
        while last != first {
            last = lattice.neighbour(last, self.marks[last].arrival().opposite());
            self.marks[last].set_path(None);
            self.frontier.push(last, self.distance(last))?;
        }
        self.explore(budget)
    }

    /// Resumes a paused search for `budget` more nodes. A new `aim` reorders the frontier.
    pub(super) fn resume(&mut self, aim: Aim, budget: usize) -> Fallible<End> {
        if core::mem::replace(&mut self.aim, aim) != aim {
            let mut old = core::mem::replace(
                self.frontier,
                Frontier::new(self.lattice.rows + self.lattice.columns),
            );
            self.frontier.clear()?;
            while let Some(node) = old.pop() {
                self.frontier.push(node, self.distance(node))?;
            }
        }
        self.explore(budget)
    }

    /// Heads straight for the aim over free nodes, with no backtracking, and gives the node where
    /// it stops. On open ground that is the whole search, so the nodes before are marked as a path.
    #[inline(never)]
    fn dash(&mut self, mut node: Node) -> Node {
        if self.marks[node].path().is_some() {
            return node;
        }
        let Self { lattice, closed, .. } = *self;
        let marks = &mut *self.marks;
        let mut index = lattice.index(node);
        let mut legs = self.aim.legs(lattice.place(node));
        let side = marks[node].arrival();
        marks[node].set_path(Some(side));
        loop {
            let before = node;
            for (direction, steps_left) in &mut legs {
                let step = lattice.step(*direction);
                let on_path = Mark::reached_on_path(self.number, *direction);
                while *steps_left > 0
                    && !lattice.is_start(index)
                    && marks[step.node(node)].is_free(closed)
                    && lattice.can_roll(step.cells(index))
                {
                    node = step.node(node);
                    index = step.cells(index)[2];
                    marks[node] = on_path;
                    *steps_left -= 1;
                }
            }
            if node == before {
                marks[node].set_path(None);
                return node;
            }
        }
    }

    #[inline(never)]
    fn explore(&mut self, budget: usize) -> Fallible<End> {
        // A copy of the fields stays in registers.
        let Self { lattice, closed, number, aim, .. } = *self;
        Search { lattice, marks: self.marks, frontier: self.frontier, closed, number, aim }
            .best_first(budget)
    }

    #[inline(always)]
    fn best_first(mut self, mut budget: usize) -> Fallible<End> {
        let lattice = self.lattice;
        // Of a node's successors, the nearest to the aim is expanded next, and skips the frontier.
        let mut next = None;
        while let Some(node) = next.take().or_else(|| self.frontier.pop()) {
            let index = lattice.index(node);
            if lattice.is_start(index) {
                return Ok(End::Reached(node));
            }
            if budget == 0 {
                self.frontier.push(node, self.distance(node))?;
                return Ok(End::Paused);
            }
            budget -= 1;
            // Along the row first, as the text is stored by rows.
            self.try_step(node, index, Direction::East, &mut next)?;
            self.try_step(node, index, Direction::West, &mut next)?;
            self.try_step(node, index, Direction::North, &mut next)?;
            self.try_step(node, index, Direction::South, &mut next)?;
            // From a node on a path, the search may also go back along that path, which would take
            // the node off it.
            if let Some(before) =
                self.marks[node].path().and_then(|direction| self.enter(node, direction, || true))
            {
                self.enqueue(before, &mut next)?;
            }
        }
        Ok(End::Failed)
    }

    #[inline(always)]
    fn try_step(
        &mut self,
        node: Node,
        index: usize,
        direction: Direction,
        next: &mut Option<Node>,
    ) -> Fallible {
        let lattice = self.lattice;
        // Along a row, constants spare some loads and bounds checks.
        let step = match direction {
            Direction::East => Step::EAST,
            Direction::West => Step::EAST.back(),
            _ => lattice.step(direction),
        };
        match self.enter(step.node(node), direction, || lattice.can_roll(step.cells(index))) {
            Some(reached) => self.enqueue(reached, next),
            None => Ok(()),
        }
    }

    /// Steps into `node`, and marks and gives the node to go on from: `node` itself or, if it is on
    /// a path, the node before it there. `None` if that node is closed, or the block cannot roll.
    #[inline(always)]
    fn enter(
        &mut self,
        node: Node,
        direction: Direction,
        can_roll: impl Fn() -> bool,
    ) -> Option<Node> {
        let mut reached = node;
        let mut mark = self.marks[node];
        if let Some(path) = mark.path() {
            reached = self.lattice.neighbour(node, path.opposite());
            mark = self.marks[reached];
        }
        (mark.is_open(self.closed) && can_roll()).then(|| {
            mark.set_reached(self.number, direction);
            self.marks[reached] = mark;
            reached
        })
    }

    /// Keeps the nearer of `node` and `next` in `next`, and pushes the other on the frontier.
    #[inline(always)]
    fn enqueue(&mut self, node: Node, next: &mut Option<Node>) -> Fallible {
        let Some(rival) = next.replace(node) else {
            return Ok(());
        };
        let (distance, rival_distance) = (self.distance(node), self.distance(rival));
        if distance < rival_distance {
            return self.frontier.push(rival, rival_distance);
        }
        *next = Some(rival);
        self.frontier.push(node, distance)
    }

    #[inline(always)]
    fn distance(&self, node: Node) -> usize {
        let [(_, rows), (_, columns)] = self.aim.legs(self.lattice.place(node));
        rows + columns
    }
}
