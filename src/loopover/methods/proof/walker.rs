//! One depth-first walk through the lists of moves that a bound cannot rule out.
//!
//! Parallel lines move in one order only, and each the short way round. A walk keeps its place
//! between calls, and its memory grows only with the length of one path.

use super::bound::Bound;
use crate::loopover::model::{Axis, Move, Shape};
use crate::memory::{Fallible, TryGrow};

/// How many lines are put to the bound before any answer is looked at.
const LINES_AT_ONCE: usize = 8;

/// A step of a walk branches along at most this many rows and columns, and leaves the rest for when
/// it comes back. That bounds its time and its memory on a large board.
pub(super) const LINES_PER_STEP: usize = 64;

/// What all the walkers of a search share.
pub(super) struct Rules<B> {
    pub(super) shape: Shape,
    pub(super) bound: B,
    /// For each axis, 1 if its number of shifts has a known parity.
    pub(super) parities: [u32; 2],
    /// The length that the current round tries.
    pub(super) length: u32,
}

/// A move that the bound allows from some board on the current path.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) single: Move,
    /// The number of moves up to and with it. The root has none.
    pub(super) depth: u32,
    /// How many lines of each kind have been tried after it.
    pub(super) lines_done: u16,
    /// How often in a row this same move has then been made. With 0, any move may follow.
    pub(super) repeats: u32,
    /// The keys and the bounds of the two axes after the move.
    pub(super) keys: [i64; 2],
    pub(super) shifts: [u32; 2],
}

pub(super) struct Walker<B: Bound> {
    /// The board after `path`.
    board: B::Board,
    pub(super) path: Vec<Move>,
    /// The branches not yet taken, deepest last.
    branches: Vec<Branch>,
    /// How many boards the last walk saw, and whether it ended on a solved one.
    pub(super) seen: u64,
    pub(super) is_home: bool,
}

impl<B: Bound> Walker<B> {
    pub(super) fn new(rules: &Rules<B>) -> Fallible<Self> {
        let board = rules.bound.start()?.0;
        Ok(Self { board, path: Vec::new(), branches: Vec::new(), seen: 0, is_home: false })
    }

    /// After this, no walk of this round allocates.
    pub(super) fn reserve(&mut self, rules: &Rules<B>) -> Fallible<()> {
        let depths = rules.length as usize + 1;
        self.path.try_reserve(depths.saturating_sub(self.path.len()))?;
        let branches = (depths + 1) * most_branches(rules.shape);
        self.branches.try_reserve_exact(branches.saturating_sub(self.branches.len()))
    }

    pub(super) fn is_idle(&self) -> bool {
        self.branches.is_empty()
    }

    /// Starts a round, with only these first moves if some are given.
    pub(super) fn start(
        &mut self,
        rules: &Rules<B>,
        root: Branch,
        first_moves: Option<&[Move]>,
    ) -> Fallible<()> {
        self.back_up_to(rules, 0);
        self.branch_out(rules, root)?;
        if let Some(first_moves) = first_moves {
            self.branches.retain(|branch| first_moves.contains(&branch.single));
            // Such a move may come from anywhere in a solution's first run.
            self.branches.iter_mut().for_each(|branch| branch.repeats = 0);
        }
        Ok(())
    }

    /// The depth of the branch that it could give away.
    pub(super) fn spare_depth(&self) -> Option<u32> {
        (self.branches.len() > 1).then(|| self.branches[0].depth)
    }

    /// Takes that branch from another walker. This one must be idle.
    pub(super) fn take_from(&mut self, rules: &Rules<B>, giver: &mut Self) -> Fallible<()> {
        let branch = giver.branches.remove(0);
        let path = &giver.path[..branch.depth.saturating_sub(1) as usize];
        self.back_up_to(rules, 0);
        self.path.try_extend(path.iter().copied())?;
        path.iter().for_each(|&single| rules.bound.play(&mut self.board, single));
        self.branches.try_push(branch)
    }

    /// Looks at up to this many boards.
    pub(super) fn walk(&mut self, rules: &Rules<B>, boards: u64) -> Fallible<()> {
        self.seen = 0;
        while self.seen < boards
            && let Some(branch) = self.branches.pop()
        {
            self.seen += 1;
            self.back_up_to(rules, branch.depth.saturating_sub(1) as usize);
            if branch.depth > 0 {
                rules.bound.play(&mut self.board, branch.single);
                self.path.try_push(branch.single)?;
            }
            self.is_home = branch.shifts == [0, 0] && rules.bound.is_solved(&self.board);
            if self.is_home {
                break;
            }
            self.branch_out(rules, branch)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn back_up_to(&mut self, rules: &Rules<B>, depth: usize) {
        while self.path.len() > depth
            && let Some(last) = self.path.pop()
        {
            rules.bound.play(&mut self.board, last.inverse());
        }
    }

    /// Adds a branch for each move from the current board that could end in time.
    #[inline(always)]
    fn branch_out(&mut self, rules: &Rules<B>, last: Branch) -> Fallible<()> {
        self.branches.try_reserve(most_branches(rules.shape))?;
        let lines_done = last.lines_done + LINES_PER_STEP as u16;
        if usize::from(lines_done) < rules.shape.rows.max(rules.shape.columns) {
            self.branches.push(Branch { lines_done, ..last });
        }
        self.branch_along(rules, last, Axis::Row);
        self.branch_along(rules, last, Axis::Column);
        Ok(())
    }

    #[inline(always)]
    fn branch_along(&mut self, rules: &Rules<B>, last: Branch, axis: Axis) {
        let (own, depth) = (axis as usize, last.depth + 1);
        let Some(allowed) = rules.length.checked_sub(depth + last.shifts[1 - own]) else {
            return;
        };
        let goes_on = last.repeats > 0 && last.single.axis() == axis;
        let first = usize::from(last.lines_done.max(if goes_on { last.single.index } else { 0 }));
        let lines = rules.shape.lines(axis).min(usize::from(last.lines_done) + LINES_PER_STEP);
        // One more shift flips the parity of those that are left.
        let (parity, is_odd) = (rules.parities[own], last.shifts[own] + 1);
        let Some(allowed) = allowed.checked_sub((allowed ^ is_odd) & parity) else {
            return;
        };
        for first in (first..lines).step_by(LINES_AT_ONCE) {
            // No jump here depends on the bound's answers, so its look-ups overlap.
            let (mut passed, mut count) = ([(0, 0); 2 * LINES_AT_ONCE], 0);
            for line in first..lines.min(first + LINES_AT_ONCE) {
                let keys = rules.bound.keys_after(&mut self.board, axis, line, last.keys[own]);
                for (way, key) in keys.into_iter().enumerate() {
                    passed[count % passed.len()] = (key, (2 * line + way) as u32);
                    count += usize::from(rules.bound.may_do_with(axis, key, allowed));
                }
            }
            for &(key, number) in &passed[..count] {
                let needed = rules.bound.shifts(axis, key);
                let single = Move::new(axis, number as usize / 2, number % 2 == 1);
                let is_again = goes_on & (single.index == last.single.index);
                let repeats = if is_again { last.repeats + 1 } else { 1 };
                // Half a turn is the same either way, so it is made forward only.
                let is_short_way = 2 * repeats + 1 - number % 2 <= rules.shape.length(axis) as u32;
                let mut branch = Branch { single, depth, lines_done: 0, repeats, ..last };
                (branch.keys[own], branch.shifts[own]) =
                    (key, needed + ((needed ^ is_odd) & parity));
                let is_taken =
                    (needed <= allowed) & is_short_way & (!is_again | (single == last.single));
                self.branches.push(branch);
                self.branches.truncate(self.branches.len() - usize::from(!is_taken));
            }
        }
    }
}

/// The most branches that one step adds.
fn most_branches(shape: Shape) -> usize {
    2 * (shape.rows.min(LINES_PER_STEP) + shape.columns.min(LINES_PER_STEP)) + 1
}
