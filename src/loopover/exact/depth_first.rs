//! A depth-first search, one board at a time, for any `Bound`. Its memory grows only with the
//! length of one path.

use std::sync::atomic::Ordering;

use super::bound::Bound;
use super::tree::{PASS_WEIGHT, Pass, Perimeter, Tree};
use crate::loopover::model::{Axis, Drag, Length, Measure, Shape};
use crate::memory::{Fallible, TryGrow};

/// The most rows, and the most columns, that one expansion of a board tries. The rest wait until
/// the search comes back to that board. This bounds the time and memory of an expansion on a large
/// board.
const LINES_PER_EXPANSION: usize = 64;

/// The work of expanding one board, besides the work for its tiles, in about nanoseconds.
const WORK_PER_BOARD: u64 = 30;

/// About the bytes that a worker takes for each branch, and for each tile of its own board. They
/// decide how many workers there are, so they must be the same on every machine.
const BYTES_PER_BRANCH: usize = 48;
const BYTES_PER_TILE: usize = 32;

/// A move that the bound allows from some board on the current path.
#[derive(Clone, Copy)]
struct Branch {
    single: Drag,
    /// The number of moves from the root, including this one. The root has depth 0, and no move.
    depth: u32,
    /// How many lines of each axis have already been tried as the next move.
    lines_done: u16,
    /// How far the move's line has turned in consecutive moves, including this one. With 0, any
    /// move may follow.
    turned: i16,
    /// The sums and the bounds of the two axes after the move.
    sums: [i64; 2],
    bounds: [u32; 2],
    /// The weight of the branch's subtree, out of `PASS_WEIGHT`.
    weight: u32,
}

pub(super) struct Worker<B: Bound> {
    /// The board after `path`.
    board: B::Board,
    root_sums: [i64; 2],
    path: Vec<Drag>,
    /// The branches not yet taken, deepest last.
    branches: Vec<Branch>,
    /// Whether `path` is a solution.
    is_solved: bool,
}

/// The most branches that one expansion adds.
#[inline(always)]
fn max_branches(bound: &impl Bound) -> usize {
    let (shape, measure) = (bound.shape(), bound.measure());
    let along =
        |axis| shape.lines(axis).min(LINES_PER_EXPANSION) * 2 * measure.reach(shape.length(axis));
    along(Axis::Row) + along(Axis::Column) + 1
}

/// A move as a number, for `Part::has`.
fn encode(Drag { axis, line, amount }: Drag) -> u64 {
    u64::from(amount as u32) << 32 | u64::from(line) << 1 | axis as u64
}

/// The fewest moves that make `sum` steps. A move makes one step for each tile of its line.
#[inline(always)]
fn moves_for(shape: Shape, axis: Axis, sum: i64) -> u32 {
    (sum as u64).div_ceil(shape.length(axis) as u64) as u32
}

impl<B: Bound> Tree for B {
    type Worker = Worker<B>;

    fn root_bounds(&self) -> Fallible<[u32; 2]> {
        let sums = self.root()?.1;
        Ok(Axis::BOTH.map(|axis| moves_for(self.shape(), axis, sums[axis as usize])))
    }

    fn work_per_board(&self) -> u64 {
        let shape = self.shape();
        let side = shape.rows.max(shape.columns);
        let expansions_per_board = side.div_ceil(LINES_PER_EXPANSION);
        let probes = shape.tiles() * self.measure().reach(side) / expansions_per_board;
        WORK_PER_BOARD + B::WORK_PER_TILE * probes as u64
    }

    fn bytes_per_worker(&self, pass: &Pass) -> usize {
        let branches = (pass.length as usize + 2).saturating_mul(max_branches(self));
        branches
            .saturating_mul(BYTES_PER_BRANCH)
            .saturating_add(BYTES_PER_TILE * self.shape().tiles())
    }

    fn worker(&self) -> Fallible<Worker<B>> {
        let (board, root_sums) = self.root()?;
        Ok(Worker { board, root_sums, path: Vec::new(), branches: Vec::new(), is_solved: false })
    }

    fn reserve(&self, worker: &mut Worker<B>, pass: &Pass) -> Fallible<()> {
        let depths = pass.length as usize + 1;
        worker.path.try_reserve(depths.saturating_sub(worker.path.len()))?;
        let branches = (depths + 1) * max_branches(self);
        worker.branches.try_reserve_exact(branches.saturating_sub(worker.branches.len()))
    }

    fn start(&self, worker: &mut Worker<B>, pass: &Pass) -> Fallible<()> {
        let sums = worker.root_sums;
        let bounds = Axis::BOTH.map(|axis| {
            let moves = moves_for(self.shape(), axis, sums[axis as usize]);
            moves + ((moves ^ u32::from(pass.is_odd)) & pass.parities[axis as usize])
        });
        worker.back_up_to(self, 0);
        let root = Branch {
            single: Drag { axis: Axis::Row, line: 0, amount: 0 },
            depth: 0,
            lines_done: 0,
            turned: 0,
            sums,
            bounds,
            weight: PASS_WEIGHT as u32,
        };
        worker.expand(self, pass, None, root)?;
        if let Some(first_moves) = &pass.first_moves {
            worker.branches.retain(|branch| first_moves.contains(&branch.single));
            // A move that stands for its mirror images may come from anywhere in a solution's first
            // parallel run, so any move may follow it.
            worker.branches.iter_mut().for_each(|branch| branch.turned = 0);
            worker.split_weight(0, root.weight);
        }
        Ok(())
    }

    fn is_idle(worker: &Worker<B>) -> bool {
        worker.branches.is_empty()
    }

    fn weight_left(worker: &Worker<B>) -> u64 {
        worker.branches.iter().map(|branch| u64::from(branch.weight)).sum()
    }

    fn spare_depth(worker: &Worker<B>) -> Option<u32> {
        (worker.branches.len() > 1).then(|| worker.branches[0].depth)
    }

    fn share(&self, _: &Pass, giver: &mut Worker<B>, taker: &mut Worker<B>) -> Fallible<()> {
        let branch = giver.branches.remove(0);
        let path = &giver.path[..branch.depth.saturating_sub(1) as usize];
        taker.back_up_to(self, 0);
        taker.path.try_extend(path.iter().copied())?;
        path.iter().for_each(|&single| self.play(&mut taker.board, single));
        taker.branches.try_push(branch)
    }

    fn traverse(
        &self,
        worker: &mut Worker<B>,
        pass: &Pass,
        perimeter: Option<Perimeter<'_>>,
        boards: u64,
    ) -> Fallible<u64> {
        worker.is_solved = false;
        let (mut seen, mut just_outside) = (0, 0);
        let moves_just_outside = perimeter.map(|perimeter| perimeter.table.radius().0 as u32 + 1);
        while seen < boards
            && let Some(branch) = worker.branches.pop()
        {
            seen += 1;
            just_outside += usize::from(Some(pass.length - branch.depth) == moves_just_outside);
            worker.back_up_to(self, branch.depth.saturating_sub(1) as usize);
            if branch.depth > 0 {
                self.play(&mut worker.board, branch.single);
                worker.path.try_push(branch.single)?;
            }
            worker.is_solved = branch.bounds == [0, 0] && self.is_solved(&worker.board);
            if worker.is_solved {
                break;
            }
            let codes = worker.path.iter().map(|&single| encode(single));
            let is_in_part =
                pass.part.is_none_or(|part| part.depth != branch.depth || part.has(codes));
            if is_in_part {
                worker.expand(self, pass, perimeter, branch)?;
            }
        }
        if let Some(perimeter) = perimeter {
            perimeter.boards_just_outside.fetch_add(just_outside, Ordering::Relaxed);
        }
        Ok(seen)
    }

    fn solution(worker: &Worker<B>) -> Option<&[Drag]> {
        worker.is_solved.then_some(&worker.path)
    }
}

impl<B: Bound> Worker<B> {
    #[inline(always)]
    fn back_up_to(&mut self, bound: &B, depth: usize) {
        while self.path.len() > depth
            && let Some(last) = self.path.pop()
        {
            bound.play(&mut self.board, last.inverse());
        }
    }

    /// Splits `weight` evenly among the branches from index `first` on.
    #[inline(always)]
    fn split_weight(&mut self, first: usize, weight: u32) {
        let each = weight / (self.branches.len() - first).max(1) as u32;
        self.branches[first..].iter_mut().for_each(|branch| branch.weight = each);
    }

    /// Adds a branch for each move from the current board that could lead to a solution within the
    /// pass's length. `last` is the branch that led to the board.
    #[inline(always)]
    fn expand(
        &mut self,
        bound: &B,
        pass: &Pass,
        perimeter: Option<Perimeter<'_>>,
        last: Branch,
    ) -> Fallible<()> {
        self.branches.try_reserve(max_branches(bound))?;
        let first = self.branches.len();
        let lines_done = last.lines_done + LINES_PER_EXPANSION as u16;
        if usize::from(lines_done) < bound.shape().rows.max(bound.shape().columns) {
            // Come back to this board for the other lines.
            self.branches.push(Branch { lines_done, ..last });
        }
        let first_child = self.branches.len();
        self.expand_along(bound, pass, last, Axis::Row);
        self.expand_along(bound, pass, last, Axis::Column);
        if let Some(perimeter) = perimeter.filter(|_| first_child < self.branches.len()) {
            let moves_left = Length((pass.length - last.depth - 1) as usize);
            self.prune(perimeter, first_child, moves_left);
        }
        self.split_weight(first, last.weight);
        Ok(())
    }

    /// Drops the branches from index `first` on that end more than `moves_left` from the target, if
    /// the perimeter reaches that far.
    fn prune(
        &mut self,
        Perimeter { table, start, .. }: Perimeter<'_>,
        first: usize,
        moves_left: Length,
    ) {
        if moves_left > table.radius() {
            return;
        }
        let key = self.path.iter().fold(start, |key, &single| table.packing.after(key, single));
        let mut kept = first;
        for index in first..self.branches.len() {
            if table.is_within(table.packing.after(key, self.branches[index].single), moves_left) {
                self.branches[kept] = self.branches[index];
                kept += 1;
            }
        }
        self.branches.truncate(kept);
    }

    #[inline(always)]
    fn expand_along(&mut self, bound: &B, pass: &Pass, last: Branch, axis: Axis) {
        let (shape, measure) = (bound.shape(), bound.measure());
        let own = axis as usize;
        let depth = last.depth + 1;
        // One more move flips the parity of the moves that are left along this axis. Only the
        // lowest bit of `flipped` counts, and only if `parity` is 1.
        let parity = pass.parities[own];
        let flipped = last.bounds[own] + 1;
        // The most moves along this axis that may follow the new one.
        let allowed = pass.length.checked_sub(depth + last.bounds[1 - own]);
        let Some(allowed) = allowed.and_then(|moves| moves.checked_sub((moves ^ flipped) & parity))
        else {
            return;
        };
        let length = shape.length(axis);
        // Parallel lines move in order, and only in shifts may a line move twice running.
        let is_parallel = last.turned != 0 && last.single.axis == axis;
        let next_line = last.single.line + u16::from(measure == Measure::Drags);
        let first = usize::from(last.lines_done.max(if is_parallel { next_line } else { 0 }));
        let end = shape.lines(axis).min(usize::from(last.lines_done) + LINES_PER_EXPANSION);
        for line in first..end {
            let before =
                if is_parallel && line == last.single.line.into() { last.turned } else { 0 };
            for steps in 1..=measure.reach(length) {
                let sums = bound.sums_after(&mut self.board, axis, line, steps, last.sums[own]);
                for (amount, sum) in [-(steps as i32), steps as i32].into_iter().zip(sums) {
                    if sum <= i64::from(allowed) * length as i64
                        && measure.may_turn_further(before.into(), amount, length)
                    {
                        let needed = moves_for(shape, axis, sum);
                        let turned = before + amount as i16;
                        let single = Drag { axis, line: line as u16, amount };
                        let mut branch = Branch { single, depth, lines_done: 0, turned, ..last };
                        branch.sums[own] = sum;
                        branch.bounds[own] = needed + ((needed ^ flipped) & parity);
                        self.branches.push(branch);
                    }
                }
            }
        }
    }
}
