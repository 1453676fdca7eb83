//! A depth-first walk, one board at a time, for a bound that has sums. Its memory grows only with the
//! length of one path.

use std::sync::atomic::Ordering;

use super::bound::Bound;
use super::tree::{Pass, Perimeter, Tree, WHOLE};
use crate::loopover::model::{Axis, Drag, Length, Measure, Shape};
use crate::memory::{Fallible, TryGrow};

/// A step of a walk branches along at most this many rows and columns, and leaves the rest for when
/// it comes back. That bounds its time and its memory on a large board.
const LINES_PER_STEP: usize = 64;

/// The work of branching out from one board, besides that for its tiles.
const WORK_PER_BOARD: u64 = 30;

/// About what a walker takes for each branch, and for each tile of its own board. These decide how many
/// walkers there are, so they must be the same on every machine.
const BYTES_PER_BRANCH: usize = 48;
const BYTES_PER_TILE: usize = 32;

/// A move that the bound allows from some board on the current path.
#[derive(Clone, Copy)]
struct Branch {
    single: Drag,
    /// The number of moves up to and with it. The root has none.
    depth: u32,
    /// How many lines of each kind have been tried after it.
    lines_done: u16,
    /// How far its line has then turned without a break. With 0, any move may follow.
    turned: i16,
    /// The sums and the bounds of the two axes after the move.
    sums: [i64; 2],
    moves: [u32; 2],
    /// The part of the pass that lies behind it.
    part: u32,
}

pub(super) struct Walker<B: Bound> {
    /// The board after `path`, and the sums of the board before it.
    board: B::Board,
    first_sums: [i64; 2],
    path: Vec<Drag>,
    /// The branches not yet taken, deepest last.
    branches: Vec<Branch>,
    is_home: bool,
}

/// The most branches that one step adds.
#[inline(always)]
fn most_branches(bound: &impl Bound) -> usize {
    let (shape, measure) = (bound.shape(), bound.measure());
    let along =
        |axis| shape.lines(axis).min(LINES_PER_STEP) * 2 * measure.reach(shape.length(axis));
    along(Axis::Row) + along(Axis::Column) + 1
}

fn spelling(Drag { axis, line, amount }: Drag) -> u64 {
    u64::from(amount as u32) << 32 | u64::from(line) << 1 | axis as u64
}

/// A move makes one step for each tile of its line.
#[inline(always)]
fn moves_for(shape: Shape, axis: Axis, sum: i64) -> u32 {
    (sum as u64).div_ceil(shape.length(axis) as u64) as u32
}

impl<B: Bound> Tree for B {
    type Walker = Walker<B>;

    fn needs(&self) -> Fallible<[u32; 2]> {
        let sums = self.first()?.1;
        Ok(Axis::BOTH.map(|axis| moves_for(self.shape(), axis, sums[axis as usize])))
    }

    fn work_per_board(&self) -> u64 {
        let (tiles, side) = (self.shape().tiles(), self.shape().rows.max(self.shape().columns));
        let looks = tiles * self.measure().reach(side) / side.div_ceil(LINES_PER_STEP);
        WORK_PER_BOARD + B::WORK_PER_TILE * looks as u64
    }

    fn bytes_per_walker(&self, pass: &Pass) -> usize {
        let branches = (pass.length as usize + 2).saturating_mul(most_branches(self));
        branches
            .saturating_mul(BYTES_PER_BRANCH)
            .saturating_add(BYTES_PER_TILE * self.shape().tiles())
    }

    fn walker(&self) -> Fallible<Walker<B>> {
        let (board, first_sums) = self.first()?;
        Ok(Walker { board, first_sums, path: Vec::new(), branches: Vec::new(), is_home: false })
    }

    fn reserve(&self, walker: &mut Walker<B>, pass: &Pass) -> Fallible<()> {
        let depths = pass.length as usize + 1;
        walker.path.try_reserve(depths.saturating_sub(walker.path.len()))?;
        let branches = (depths + 1) * most_branches(self);
        walker.branches.try_reserve_exact(branches.saturating_sub(walker.branches.len()))
    }

    fn start(&self, walker: &mut Walker<B>, pass: &Pass) -> Fallible<()> {
        let (single, sums) = (Drag { axis: Axis::Row, line: 0, amount: 0 }, walker.first_sums);
        let moves = Axis::BOTH.map(|axis| {
            let moves = moves_for(self.shape(), axis, sums[axis as usize]);
            moves + ((moves ^ u32::from(pass.is_odd)) & pass.parities[axis as usize])
        });
        walker.back_up_to(self, 0);
        let part = WHOLE as u32;
        walker.branch_out(
            self,
            pass,
            None,
            Branch { single, depth: 0, lines_done: 0, turned: 0, sums, moves, part },
        )?;
        if let Some(first_moves) = &pass.first_moves {
            walker.branches.retain(|branch| first_moves.contains(&branch.single));
            // Such a move may come from anywhere in a solution's first run.
            walker.branches.iter_mut().for_each(|branch| branch.turned = 0);
            walker.divide(0, part);
        }
        Ok(())
    }

    fn is_idle(walker: &Walker<B>) -> bool {
        walker.branches.is_empty()
    }

    fn part_left(walker: &Walker<B>) -> u64 {
        walker.branches.iter().map(|branch| u64::from(branch.part)).sum()
    }

    fn spare_depth(walker: &Walker<B>) -> Option<u32> {
        (walker.branches.len() > 1).then(|| walker.branches[0].depth)
    }

    fn share(&self, _: &Pass, giver: &mut Walker<B>, taker: &mut Walker<B>) -> Fallible<()> {
        let branch = giver.branches.remove(0);
        let path = &giver.path[..branch.depth.saturating_sub(1) as usize];
        taker.back_up_to(self, 0);
        taker.path.try_extend(path.iter().copied())?;
        path.iter().for_each(|&single| self.play(&mut taker.board, single));
        taker.branches.try_push(branch)
    }

    fn walk(
        &self,
        walker: &mut Walker<B>,
        pass: &Pass,
        perimeter: Option<Perimeter<'_>>,
        boards: u64,
    ) -> Fallible<u64> {
        walker.is_home = false;
        let (mut seen, mut just_outside) = (0, 0);
        let moves_just_outside = perimeter.map(|perimeter| perimeter.table.radius().0 as u32 + 1);
        while seen < boards
            && let Some(branch) = walker.branches.pop()
        {
            seen += 1;
            just_outside += usize::from(Some(pass.length - branch.depth) == moves_just_outside);
            walker.back_up_to(self, branch.depth.saturating_sub(1) as usize);
            if branch.depth > 0 {
                self.play(&mut walker.board, branch.single);
                walker.path.try_push(branch.single)?;
            }
            walker.is_home = branch.moves == [0, 0] && self.is_solved(&walker.board);
            if walker.is_home {
                break;
            }
            let spellings = walker.path.iter().map(|&single| spelling(single));
            if pass.part.is_none_or(|part| part.depth != branch.depth || part.has(spellings)) {
                walker.branch_out(self, pass, perimeter, branch)?;
            }
        }
        if let Some(perimeter) = perimeter {
            perimeter.boards_just_outside.fetch_add(just_outside, Ordering::Relaxed);
        }
        Ok(seen)
    }

    fn solution(walker: &Walker<B>) -> Option<&[Drag]> {
        walker.is_home.then_some(&walker.path)
    }
}

impl<B: Bound> Walker<B> {
    #[inline(always)]
    fn back_up_to(&mut self, bound: &B, depth: usize) {
        while self.path.len() > depth
            && let Some(last) = self.path.pop()
        {
            bound.play(&mut self.board, last.inverse());
        }
    }

    /// Shares a part of the pass among the branches from this one on.
    #[inline(always)]
    fn divide(&mut self, first: usize, part: u32) {
        let each = part / (self.branches.len() - first).max(1) as u32;
        self.branches[first..].iter_mut().for_each(|branch| branch.part = each);
    }

    /// Adds a branch for each move from the current board that could end in time.
    #[inline(always)]
    fn branch_out(
        &mut self,
        bound: &B,
        pass: &Pass,
        perimeter: Option<Perimeter<'_>>,
        last: Branch,
    ) -> Fallible<()> {
        self.branches.try_reserve(most_branches(bound))?;
        let (first, lines_done) = (self.branches.len(), last.lines_done + LINES_PER_STEP as u16);
        if usize::from(lines_done) < bound.shape().rows.max(bound.shape().columns) {
            self.branches.push(Branch { lines_done, ..last });
        }
        let first_child = self.branches.len();
        self.branch_along(bound, pass, last, Axis::Row);
        self.branch_along(bound, pass, last, Axis::Column);
        if let Some(perimeter) = perimeter.filter(|_| first_child < self.branches.len()) {
            self.prune(perimeter, first_child, Length((pass.length - last.depth - 1) as usize));
        }
        self.divide(first, last.part);
        Ok(())
    }

    /// Drops those branches from `first` on that the perimeter rules out, given the moves that are left
    /// after them.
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
    fn branch_along(&mut self, bound: &B, pass: &Pass, last: Branch, axis: Axis) {
        let (own, depth, shape, measure) =
            (axis as usize, last.depth + 1, bound.shape(), bound.measure());
        // One more move flips the parity of those that are left. Only the lowest bit of `flipped` counts.
        let (parity, flipped) = (pass.parities[own], last.moves[own] + 1);
        let allowed = pass.length.checked_sub(depth + last.moves[1 - own]);
        let Some(allowed) = allowed.and_then(|moves| moves.checked_sub((moves ^ flipped) & parity))
        else {
            return;
        };
        let (goes_on, length) = (last.turned != 0 && last.single.axis == axis, shape.length(axis));
        let next_line = last.single.line + u16::from(measure == Measure::Drags);
        let first = usize::from(last.lines_done.max(if goes_on { next_line } else { 0 }));
        for line in first..shape.lines(axis).min(usize::from(last.lines_done) + LINES_PER_STEP) {
            let before = if goes_on && line == last.single.line.into() { last.turned } else { 0 };
            for steps in 1..=measure.reach(length) {
                let sums = bound.sums_after(&mut self.board, axis, line, steps, last.sums[own]);
                for (amount, sum) in [-(steps as i32), steps as i32].into_iter().zip(sums) {
                    if sum <= i64::from(allowed) * length as i64
                        && measure.may_go_on(before.into(), amount, length)
                    {
                        let (needed, turned) =
                            (moves_for(shape, axis, sum), before + amount as i16);
                        let single = Drag { axis, line: line as u16, amount };
                        let mut branch = Branch { single, depth, lines_done: 0, turned, ..last };
                        (branch.sums[own], branch.moves[own]) =
                            (sum, needed + ((needed ^ flipped) & parity));
                        self.branches.push(branch);
                    }
                }
            }
        }
    }
}
