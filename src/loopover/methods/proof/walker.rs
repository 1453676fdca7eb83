//! One depth-first walk through the lists of moves that a bound cannot rule out.
//!
//! Parallel lines move in one order only, and each the short way round. A walk keeps its place
//! between calls, and its memory grows only with the length of one path.

use super::bound::Bound;
use crate::loopover::model::{Axis, Drag, Measure, Shape};
use crate::memory::{Fallible, TryGrow};

/// How many moves are put to the bound before any answer is looked at.
const MOVES_AT_ONCE: usize = 16;

/// A step of a walk branches along at most this many rows and columns, and leaves the rest for when
/// it comes back. That bounds its time and its memory on a large board.
pub(super) const LINES_PER_STEP: usize = 64;

/// What all the walkers of a search share.
pub(super) struct Rules<B> {
    pub(super) shape: Shape,
    pub(super) bound: B,
    /// For each axis, 1 if its number of moves has a known parity.
    pub(super) parities: [u32; 2],
    /// The length that the current round tries.
    pub(super) length: u32,
}

impl<B: Bound> Rules<B> {
    /// The most branches that one step adds.
    #[inline(always)]
    fn most_branches(&self) -> usize {
        let along = |axis| {
            self.shape.lines(axis).min(LINES_PER_STEP)
                * 2
                * self.bound.measure().reach(self.shape.length(axis))
        };
        along(Axis::Row) + along(Axis::Column) + 1
    }
}

/// A move that the bound allows from some board on the current path.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) single: Drag,
    /// The number of moves up to and with it. The root has none.
    pub(super) depth: u32,
    /// How many lines of each kind have been tried after it.
    pub(super) lines_done: u16,
    /// How far its line has then turned without a break. With 0, any move may follow.
    pub(super) turned: i16,
    /// The keys and the bounds of the two axes after the move.
    pub(super) keys: [i64; 2],
    pub(super) moves: [u32; 2],
}

pub(super) struct Walker<B: Bound> {
    /// The board after `path`.
    board: B::Board,
    pub(super) path: Vec<Drag>,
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
        let branches = (depths + 1) * rules.most_branches();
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
        first_moves: Option<&[Drag]>,
    ) -> Fallible<()> {
        self.back_up_to(rules, 0);
        self.branch_out(rules, root)?;
        if let Some(first_moves) = first_moves {
            self.branches.retain(|branch| first_moves.contains(&branch.single));
            // Such a move may come from anywhere in a solution's first run.
            self.branches.iter_mut().for_each(|branch| branch.turned = 0);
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
            self.is_home = branch.moves == [0, 0] && rules.bound.is_solved(&self.board);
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
        self.branches.try_reserve(rules.most_branches())?;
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
        let Some(allowed) = rules.length.checked_sub(depth + last.moves[1 - own]) else {
            return;
        };
        let goes_on = last.turned != 0 && last.single.axis == axis;
        let next_line = last.single.line + u16::from(rules.bound.measure() == Measure::Drags);
        let first = usize::from(last.lines_done.max(if goes_on { next_line } else { 0 }));
        let lines = rules.shape.lines(axis).min(usize::from(last.lines_done) + LINES_PER_STEP);
        // One more move flips the parity of those that are left.
        let (parity, is_odd) = (rules.parities[own], last.moves[own] + 1);
        let Some(allowed) = allowed.checked_sub((allowed ^ is_odd) & parity) else {
            return;
        };
        let (measure, length) = (rules.bound.measure(), rules.shape.length(axis));
        let (mut line, mut steps) = (first, 1);
        while line < lines {
            // No jump here depends on the bound's answers, so its look-ups overlap.
            let (mut passed, mut count) = ([(0, 0, 0); MOVES_AT_ONCE], 0);
            for _ in 0..MOVES_AT_ONCE / 2 {
                let keys =
                    rules.bound.keys_after(&mut self.board, axis, line, steps, last.keys[own]);
                for (amount, key) in [-(steps as i32), steps as i32].into_iter().zip(keys) {
                    passed[count % passed.len()] = (key, line as u16, amount);
                    // Half a turn is the same either way.
                    let is_new = amount > 0 || measure == Measure::Shifts || 2 * steps < length;
                    count += usize::from(is_new && rules.bound.may_do_with(axis, key, allowed));
                }
                (line, steps) =
                    if steps < measure.reach(length) { (line, steps + 1) } else { (line + 1, 1) };
                if line == lines {
                    break;
                }
            }
            for &(key, line, amount) in &passed[..count] {
                let (needed, single) = (rules.bound.moves(axis, key), Drag { axis, line, amount });
                let before = if goes_on & (line == last.single.line) { last.turned } else { 0 };
                let turned = before + amount as i16;
                let mut branch = Branch { single, depth, lines_done: 0, turned, ..last };
                (branch.keys[own], branch.moves[own]) =
                    (key, needed + ((needed ^ is_odd) & parity));
                let is_taken =
                    (needed <= allowed) & measure.may_go_on(before.into(), amount, length);
                self.branches.push(branch);
                self.branches.truncate(self.branches.len() - usize::from(!is_taken));
            }
        }
    }
}
