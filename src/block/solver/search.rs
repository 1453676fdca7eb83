//! One search from the goal to any start, which always goes on from a node near its aim.

use alloc::collections::TryReserveError;

use super::aim::Aim;
use super::frontier::Frontier;
use super::mark::Mark;
use super::{Lattice, Node, Way};

type Outcome<T = ()> = Result<T, TryReserveError>;

pub(super) struct Search<'a> {
    pub(super) lattice: &'a Lattice<'a>,
    pub(super) marks: &'a mut [Mark],
    pub(super) frontier: &'a mut Frontier,
    /// One bit for each search whose nodes may not be entered, this one included.
    pub(super) closed: u8,
    pub(super) number: u8,
    pub(super) aim: Aim,
}

impl Search<'_> {
    /// Leaves the goal by a side that is open, and gives the start that it reaches.
    pub(super) fn run(mut self, side: Way) -> Outcome<Option<Node>> {
        let lattice = self.lattice;
        let Some(first) = self.enter(lattice.step(lattice.goal, side), side, || true) else {
            return Ok(None);
        };
        let mut last = self.dash(first);
        if lattice.is_start(lattice.index(last)) {
            return Ok(Some(last));
        }
        self.frontier.clear()?;
        while last != first {
            self.frontier.push(last, self.distance(last))?;
            last = lattice.step(last, self.marks[last].arrival().opposite());
        }
        self.frontier.push(first, self.distance(first))?;
        self.explore()
    }

    /// Heads straight for the aim over free nodes, with no look to the sides, as far as it can.
    /// On open ground, that is the whole search.
    #[inline(never)]
    fn dash(&mut self, mut node: Node) -> Node {
        if self.marks[node].path().is_some() {
            return node;
        }
        let (lattice, marks, closed) = (self.lattice, &mut *self.marks, self.closed);
        let (mut index, mut legs) = (lattice.index(node), self.aim.legs(lattice.place(node)));
        loop {
            let before = node;
            for (way, steps_left) in &mut legs {
                while *steps_left > 0
                    && !lattice.is_start(index)
                    && marks[lattice.step(node, *way)].is_free(closed)
                    && lattice.is_open(index, *way)
                {
                    (node, index) = (lattice.step(node, *way), lattice.ahead(index, *way)[2]);
                    marks[node].set_reached(self.number, *way);
                    *steps_left -= 1;
                }
            }
            if node == before {
                return node;
            }
        }
    }

    #[inline(never)]
    fn explore(mut self) -> Outcome<Option<Node>> {
        let lattice = self.lattice;
        // The best node that the last one led to is next, and never joins the frontier.
        let mut next = None;
        while let Some(node) = next.take().or_else(|| self.frontier.pop()) {
            let index = lattice.index(node);
            if lattice.is_start(index) {
                return Ok(Some(node));
            }
            // Along the row first, as the text is stored by rows.
            self.try_step(node, index, Way::East, &mut next)?;
            self.try_step(node, index, Way::West, &mut next)?;
            self.try_step(node, index, Way::North, &mut next)?;
            self.try_step(node, index, Way::South, &mut next)?;
            // Entering a path's node from its own direction gives that node up.
            if let Some(before) =
                self.marks[node].path().and_then(|way| self.enter(node, way, || true))
            {
                self.queue(before, &mut next)?;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn try_step(&mut self, node: Node, index: usize, way: Way, next: &mut Option<Node>) -> Outcome {
        let lattice = self.lattice;
        match self.enter(lattice.step(node, way), way, || lattice.is_open(index, way)) {
            Some(reached) => self.queue(reached, next),
            None => Ok(()),
        }
    }

    /// Marks and gives the node that a step reaches. On a path, that is the one before.
    #[inline(always)]
    fn enter(&mut self, node: Node, way: Way, can_roll: impl Fn() -> bool) -> Option<Node> {
        let (mut reached, mut mark) = (node, self.marks[node]);
        if let Some(path) = mark.path() {
            reached = self.lattice.step(node, path.opposite());
            mark = self.marks[reached];
        }
        (mark.is_open(self.closed) && can_roll()).then(|| {
            mark.set_reached(self.number, way);
            self.marks[reached] = mark;
            reached
        })
    }

    #[inline(always)]
    fn queue(&mut self, node: Node, next: &mut Option<Node>) -> Outcome {
        let Some(rival) = next.replace(node) else {
            return Ok(());
        };
        let (own, rivals) = (self.distance(node), self.distance(rival));
        if own < rivals {
            return self.frontier.push(rival, rivals);
        }
        *next = Some(rival);
        self.frontier.push(node, own)
    }

    #[inline(always)]
    fn distance(&self, node: Node) -> usize {
        let [(_, rows), (_, columns)] = self.aim.legs(self.lattice.place(node));
        rows + columns
    }
}
