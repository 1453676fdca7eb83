//! One search from the goal to any start, which always goes on from a node near its aim.

use alloc::collections::TryReserveError;

use super::aim::Aim;
use super::frontier::Frontier;
use super::lattice::{Lattice, Node, Stride, Way};
use super::mark::Mark;

type Outcome<T = ()> = Result<T, TryReserveError>;

/// How a search ends.
pub(super) enum End {
    /// It went straight to a start, and has laid its path.
    Laid,
    /// It reached this start, and the marks lead back from there.
    Reached(Node),
    Failed,
    /// It has left as many nodes as it was allowed to, and can go on.
    Tired,
}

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
    /// Leaves the goal by a side that is open.
    pub(super) fn run(&mut self, side: Way, nodes: usize) -> Outcome<End> {
        let lattice = self.lattice;
        let Some(first) = self.enter(lattice.step(lattice.goal, side), side, || true) else {
            return Ok(End::Failed);
        };
        let mut last = self.dash(first);
        if lattice.is_start(lattice.index(last)) {
            return Ok(End::Laid);
        }
        // The dash fell short. Lift its path, and go on from all of its nodes.
        self.frontier.clear()?;
        self.frontier.push(last, self.distance(last))?;
        while last != first {
            last = lattice.step(last, self.marks[last].arrival().opposite());
            self.marks[last].set_path(None);
            self.frontier.push(last, self.distance(last))?;
        }
        self.explore(nodes)
    }

    /// Goes on towards another start, or the same.
    pub(super) fn resume(&mut self, aim: Aim, nodes: usize) -> Outcome<End> {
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
        self.explore(nodes)
    }

    /// Heads straight for the aim over free nodes, with no look to the sides, as far as it can.
    /// On open ground that is the whole search, so it lays a path up to the node that it gives.
    #[inline(never)]
    fn dash(&mut self, mut node: Node) -> Node {
        if self.marks[node].path().is_some() {
            return node;
        }
        let (lattice, marks, closed) = (self.lattice, &mut *self.marks, self.closed);
        let (mut index, mut legs) = (lattice.index(node), self.aim.legs(lattice.place(node)));
        let side = marks[node].arrival();
        marks[node].set_path(Some(side));
        loop {
            let before = node;
            for (way, steps_left) in &mut legs {
                let (stride, laid) = (lattice.stride(*way), Mark::laid(self.number, *way));
                while *steps_left > 0
                    && !lattice.is_start(index)
                    && marks[stride.node(node)].is_free(closed)
                    && lattice.can_roll(stride.cells(index))
                {
                    (node, index) = (stride.node(node), stride.cells(index)[2]);
                    marks[node] = laid;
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
    fn explore(&mut self, nodes: usize) -> Outcome<End> {
        // A copy of the fields stays in registers.
        let Self { lattice, closed, number, aim, .. } = *self;
        Search { lattice, marks: self.marks, frontier: self.frontier, closed, number, aim }
            .flood(nodes)
    }

    #[inline(always)]
    fn flood(mut self, mut nodes: usize) -> Outcome<End> {
        let lattice = self.lattice;
        // The best node that the last one led to is next, and never joins the frontier.
        let mut next = None;
        while let Some(node) = next.take().or_else(|| self.frontier.pop()) {
            let index = lattice.index(node);
            if lattice.is_start(index) {
                return Ok(End::Reached(node));
            }
            if nodes == 0 {
                self.frontier.push(node, self.distance(node))?;
                return Ok(End::Tired);
            }
            nodes -= 1;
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
        Ok(End::Failed)
    }

    #[inline(always)]
    fn try_step(&mut self, node: Node, index: usize, way: Way, next: &mut Option<Node>) -> Outcome {
        let lattice = self.lattice;
        // Along a row, constants spare some loads and bounds checks.
        let stride = match way {
            Way::East => Stride::EAST,
            Way::West => Stride::EAST.back(),
            _ => lattice.stride(way),
        };
        match self.enter(stride.node(node), way, || lattice.can_roll(stride.cells(index))) {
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
