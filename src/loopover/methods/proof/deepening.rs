//! Iterative deepening under a lower bound.
//!
//! Each round tries every list of moves of one length that the bound cannot rule out. A round that
//! finds nothing raises the lower bound, and the first to find a solution has found a shortest.
//! Parallel lines move in one order only, and each the short way round. The search keeps its place
//! between calls, and its memory grows only with the length of one path.

use super::bound::{Bound, Start};
use crate::loopover::model::{Axis, Move, Shape};
use crate::loopover::search::{Search, Step};
use crate::memory::{Fallible, TryGrow, copied};

/// The work between two looks at the clock, in about nanoseconds.
const WORK_BETWEEN_POLLS: u64 = 500_000;

/// The work of branching out from one board, besides that for its tiles.
const WORK_PER_BOARD: u64 = 30;

/// A move that the bound allows from some board on the current path.
#[derive(Clone, Copy)]
struct Branch {
    single: Move,
    /// The number of moves before it.
    depth: u32,
    /// How often in a row this same move has then been made.
    repeats: u16,
    /// The keys and the bounds of the two axes after the move.
    keys: [i64; 2],
    shifts: [u32; 2],
}

pub(super) struct Deepening<B: Bound> {
    shape: Shape,
    bound: B,
    first_keys: [i64; 2],
    /// The least by which the lengths of two solutions can differ.
    step: usize,
    /// The board after `path`.
    tiles: Vec<B::Tile>,
    path: Vec<Move>,
    /// The branches not yet taken, deepest last.
    branches: Vec<Branch>,
    /// The length that the current round tries.
    length: usize,
}

impl<B: Bound> Deepening<B> {
    pub(super) fn new(shape: Shape, Start { bound, tiles, keys }: Start<B>, step: usize) -> Self {
        Self {
            shape,
            bound,
            first_keys: keys,
            step,
            tiles,
            path: Vec::new(),
            branches: Vec::new(),
            length: 0,
        }
    }

    pub(super) fn first_shifts(&self) -> [usize; 2] {
        Axis::BOTH.map(|axis| self.bound.shifts(axis, self.first_keys[axis as usize]))
    }

    /// Goes on for about `work` nanoseconds.
    pub(super) fn advance(&mut self, work: u64, search: &mut Search<'_>) -> Step {
        let per_board = WORK_PER_BOARD + B::WORK_PER_TILE * self.shape.tiles() as u64;
        let boards_between_polls = WORK_BETWEEN_POLLS.div_ceil(per_board).next_power_of_two();
        for count in 0..work / per_board {
            if count & (boards_between_polls - 1) == 0 {
                search.poll()?;
            }
            let Some(branch) = self.branches.pop() else {
                if self.length > 0 {
                    search.raise_bound(self.length + self.step)?;
                }
                self.length = search.lower_bound();
                self.back_up_to(0);
                self.branch_out(
                    None,
                    self.first_keys,
                    self.first_shifts().map(|shifts| shifts as u32),
                )?;
                continue;
            };
            self.back_up_to(branch.depth as usize);
            self.play(branch.single);
            self.path.try_push(branch.single)?;
            if branch.shifts == [0, 0] && self.bound.is_solved(&self.tiles) {
                debug_assert_eq!(self.path.len(), self.length, "an earlier round missed this");
                return search.offer(copied(&self.path)?);
            }
            self.branch_out(Some((branch.single, branch.repeats)), branch.keys, branch.shifts)?;
        }
        Ok(())
    }

    fn back_up_to(&mut self, depth: usize) {
        while self.path.len() > depth {
            if let Some(last) = self.path.pop() {
                self.play(last.inverse());
            }
        }
    }

    #[inline]
    fn play(&mut self, single: Move) {
        let (length, (across, step)) =
            (self.shape.length(single.axis()), self.shape.steps(single.axis()));
        let (first, last) = (single.line() * across, single.line() * across + (length - 1) * step);
        self.bound.play(
            single.axis(),
            single.is_forward(),
            (0..length).map(|along| self.tiles[first + along * step]),
        );
        let (mut cell, step, end) = if single.is_forward() {
            (first, step, last)
        } else {
            (last, step.wrapping_neg(), first)
        };
        let mut carried = self.tiles[end];
        for _ in 0..length {
            carried = std::mem::replace(&mut self.tiles[cell], carried);
            cell = cell.wrapping_add(step);
        }
    }

    /// Adds a branch for each move from the current board that could end in time.
    #[inline]
    fn branch_out(
        &mut self,
        last: Option<(Move, u16)>,
        keys: [i64; 2],
        shifts: [u32; 2],
    ) -> Fallible<()> {
        let depth = self.path.len();
        self.branches.try_reserve(2 * (self.shape.rows + self.shape.columns))?;
        for axis in Axis::BOTH {
            let Some(allowed) =
                self.length.checked_sub(depth + 1 + shifts[axis.other() as usize] as usize)
            else {
                continue;
            };
            let (length, (across, step)) = (self.shape.length(axis), self.shape.steps(axis));
            let last = last.filter(|(single, _)| single.axis() == axis);
            for line in last.map_or(0, |(single, _)| single.line())..self.shape.lines(axis) {
                let tiles = (0..length).map(|along| self.tiles[line * across + along * step]);
                let new_keys = self.bound.keys_after(axis, keys[axis as usize], tiles);
                for (key, forward) in new_keys.into_iter().zip([false, true]) {
                    let needed = self.bound.shifts(axis, key);
                    if needed > allowed {
                        continue;
                    }
                    let single = Move::new(axis, line, forward);
                    let repeats = match last {
                        Some((last, repeats)) if last == single => repeats + 1,
                        Some((last, _)) if last.line() == line => continue,
                        _ => 1,
                    };
                    // Half a turn is the same either way, so it is made forward only.
                    if 2 * usize::from(repeats) + usize::from(!forward) <= length {
                        let mut branch =
                            Branch { single, depth: depth as u32, repeats, keys, shifts };
                        (branch.keys[axis as usize], branch.shifts[axis as usize]) =
                            (key, needed as u32);
                        self.branches.push(branch);
                    }
                }
            }
        }
        Ok(())
    }
}
