//! Iterative deepening under a lower bound.
//!
//! A full pass tries every list of moves of one length that the bound cannot rule out, and raises the
//! lower bound if it finds nothing. Each takes about twenty times as long as the last, so a few
//! hurried passes come first. They nearly always spare the last and largest one.
//!
//! Walkers take turns of equal work, on any threads. Between turns, those that have run out take
//! branches from the others. That depends only on work, so the result does not depend on the
//! threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::packing::Key;
use super::symmetry;
use super::table::Table;
use super::tree::{Pass, Perimeter, Tree, WHOLE};
use crate::loopover::model::{Axis, Board, Goal, Length, Shape, Tidy};
use crate::loopover::search::{Search, Step, workers};
use crate::memory::{Fallible, TryGrow, collected};

/// The work of one walker's turn, in about nanoseconds: one part in this many of the work so far,
/// within these limits.
const TURN_PARTS: u64 = 1024;
const TURN_WORK: [u64; 2] = [500_000, 16_000_000];

/// The most walkers, and the most memory for them if there are several.
const MOST_WALKERS: usize = 32;
const MOST_BYTES: usize = 8 << 20;

/// The others finish their turns after one has found a solution. So that this wastes little, there
/// is one walker for every so many turns so far.
const TURNS_PER_HIRE: u64 = 8;

pub(super) struct Deepening<T: Tree> {
    shape: Shape,
    tree: T,
    pub(super) pass: Pass,
    /// The hurried passes of its length so far.
    tries: u32,
    walkers: Vec<T::Walker>,
    /// How many boards all the walkers have seen.
    pub(super) seen: u64,
    first_bound: Length,
    /// The least by which the lengths of two solutions can differ.
    step: usize,
}

/// Which numbers of moves have the parity of a board.
pub(super) struct Parity {
    /// For each axis, 1 if its own do.
    axes: [u32; 2],
    has_total: bool,
    is_odd: bool,
}

impl Parity {
    pub(super) fn of(board: &Board) -> Self {
        let Goal::Distinct(tiles) = &board.goal else {
            return Self { axes: [0; 2], has_total: false, is_odd: false };
        };
        let flips = |axis| board.measure.is_always_odd(board.shape.length(axis));
        let axes =
            Axis::BOTH.map(|axis| (flips(axis) && !board.shape.shift_is_odd(axis.other())).into());
        Self { axes, has_total: flips(Axis::Row) && flips(Axis::Column), is_odd: tiles.is_odd }
    }

    fn rounded(&self, Length(moves): Length) -> Length {
        Length(moves + usize::from(self.has_total && (moves % 2 == 1) != self.is_odd))
    }

    /// Adds up bounds for the two axes.
    pub(super) fn total(&self, needs: [Length; 2]) -> Length {
        let along = |axis: usize| {
            needs[axis].0 + ((needs[axis].0 ^ usize::from(self.is_odd)) & self.axes[axis] as usize)
        };
        self.rounded(Length(along(0) + along(1)))
    }
}

impl<T: Tree> Deepening<T> {
    pub(super) fn new(board: &Board, tree: T) -> Fallible<Self> {
        let parity = Parity::of(board);
        let first_moves = match &board.goal {
            Goal::Distinct(tiles) => symmetry::first_moves(tiles, board.measure)?,
            Goal::Kinds(_) => None,
        };
        let Parity { axes: parities, is_odd, .. } = parity;
        Ok(Self {
            shape: board.shape,
            pass: Pass { length: 0, leeway: None, parities, is_odd, first_moves },
            tries: 0,
            walkers: collected([tree.walker()?])?,
            seen: 0,
            first_bound: parity.total(tree.needs()?.map(|moves| Length(moves as usize))),
            step: 1 + usize::from(parity.has_total),
            tree,
        })
    }

    /// Goes on for about `work` nanoseconds, with any table around the target and the board's key in it.
    /// Gives the work that went on boards just outside the perimeter.
    pub(super) fn advance(
        &mut self,
        work: u64,
        table: Option<(&Table, Key)>,
        search: &mut Search<'_>,
    ) -> Step<u64> {
        let boards_just_outside = &AtomicUsize::new(0);
        let perimeter = table.map(|(table, start)| Perimeter { table, start, boards_just_outside });
        search.raise_bound(self.first_bound)?;
        let per_board = self.tree.work_per_board();
        let mut left = work.div_ceil(per_board);
        while left > 0 {
            let [least, most] = TURN_WORK.map(|work| work.div_ceil(per_board));
            let turn = (self.seen / TURN_PARTS).clamp(least, most);
            if self.walkers.iter().all(T::is_idle) {
                self.start_pass(search)?;
            }
            let affordable = MOST_WALKERS.min(MOST_BYTES / self.tree.bytes_per_walker(&self.pass));
            self.share(
                (left.min(self.seen / TURNS_PER_HIRE) / turn).min(affordable as u64) as usize
            )?;
            let (tree, pass, walkers) = (&self.tree, &self.pass, self.walkers.iter_mut());
            let mut busy =
                collected(walkers.filter(|walker| !T::is_idle(walker)).map(|walker| (walker, 0)))?;
            let boards = turn.min(left.div_ceil(busy.len().max(1) as u64));
            if busy.len() > 1 {
                // A helper thread may get no memory.
                busy.iter_mut().try_for_each(|(walker, _)| tree.reserve(walker, pass))?;
            }
            workers::for_each(search, &mut busy, boards * per_board, |(walker, seen), _| {
                *seen = tree.walk(walker, pass, perimeter, boards)?;
                Ok(())
            })?;
            let seen = busy.iter().map(|(_, seen)| seen).sum::<u64>().max(1);
            (left, self.seen) = (left.saturating_sub(seen), self.seen + seen);
            if let Some(path) = self.walkers.iter().find_map(T::solution) {
                debug_assert!(path.len() >= search.lower_bound().0, "an earlier pass missed this");
                return search.offer(Tidy::of(self.shape, path.iter().copied())?).map(|_| 0);
            }
            let done = WHOLE.saturating_sub(self.walkers.iter().map(T::part_left).sum());
            search.note_pass(self.pass.leeway.is_none().then_some((done * 100 / WHOLE) as u8));
        }
        Ok(per_board * boards_just_outside.load(Ordering::Relaxed) as u64)
    }

    fn start_pass(&mut self, search: &mut Search<'_>) -> Step {
        let mut length = self.pass.length as usize;
        if self.pass.leeway.is_none() {
            if length > 0 {
                search.raise_bound(Length(length + self.step))?;
            }
            let Length(known) = search.lower_bound();
            (length, self.tries) = (known + (known - self.first_bound.0) % self.step, 0);
            search.raise_bound(Length(length))?;
        }
        let mut leeway = self.tree.leeway(length as u32, self.tries);
        // Only the last full pass bears on the caller's question.
        while leeway.is_none()
            && self.tries > 0
            && search.shorter_than().is_some_and(|asked| length + self.step < asked.0)
        {
            (length, self.tries) = (length + self.step, 0);
            leeway = self.tree.leeway(length as u32, 0);
        }
        (self.pass.length, self.pass.leeway, self.tries) = (length as u32, leeway, self.tries + 1);
        Ok(self.tree.start(&mut self.walkers[0], &self.pass)?)
    }

    /// Gives each idle walker the branch that is nearest to the root, and hires up to `most`
    /// walkers.
    fn share(&mut self, most: usize) -> Fallible<()> {
        for taker in 0..most.max(self.walkers.len()) {
            if self.walkers.get(taker).is_some_and(|walker| !T::is_idle(walker)) {
                continue;
            }
            let depths = self.walkers.iter().zip(0..);
            let depths =
                depths.filter_map(|(walker, index)| Some((T::spare_depth(walker)?, index)));
            let Some((_, giver)) = depths.min() else {
                break;
            };
            if taker == self.walkers.len() {
                self.walkers.try_push(self.tree.walker()?)?;
            }
            let [giver, taker] =
                self.walkers.get_disjoint_mut([giver, taker]).expect("only one is idle");
            self.tree.share(&self.pass, giver, taker)?;
        }
        Ok(())
    }
}
