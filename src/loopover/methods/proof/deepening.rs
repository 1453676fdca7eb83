//! Iterative deepening under a lower bound.
//!
//! Each round tries every list of moves of one length that the bound cannot rule out. A round that
//! finds nothing raises the lower bound, and the first to find a solution has found a shortest.
//!
//! Walkers take turns of equal work, on any threads. Between turns, those that have run out take
//! branches from the others. That depends only on work, so the result does not depend on the
//! threads.

use super::bound::Bound;
use super::symmetry;
use super::walker::{Branch, LINES_PER_STEP, Rules, Walker};
use crate::loopover::model::{Axis, Drag, Length, Matched, Shape, Tidy};
use crate::loopover::search::{Search, Step, workers};
use crate::memory::{Fallible, TryGrow, collected};

/// The work of one walker's turn, in about nanoseconds.
const TURN_WORK: u64 = 1_000_000;

/// The work of branching out from one board, besides that for its tiles.
const WORK_PER_BOARD: u64 = 30;

/// Each walker has a board of its own, so a larger board gets only one.
const MOST_WALKERS: usize = 32;
const MOST_TILES_TO_SHARE: usize = 400;

/// The others finish their turns after one has found a solution. So that this wastes little, there
/// is one walker for every so many turns so far.
const TURNS_PER_HIRE: u64 = 8;

pub(super) struct Deepening<B: Bound> {
    pub(super) rules: Rules<B>,
    walkers: Vec<Walker<B>>,
    /// The board itself, as if a move had led to it.
    root: Branch,
    /// If the board is symmetric, some shortest solution starts with one of these.
    pub(super) first_moves: Option<Vec<Drag>>,
    /// How many boards all the walkers have seen.
    pub(super) seen: u64,
    first_bound: Length,
    /// The least by which the lengths of two solutions can differ.
    step: usize,
}

impl<B: Bound> Deepening<B> {
    /// Parity and symmetry spare it some work, if it is given a board of distinct tiles.
    pub(super) fn new(shape: Shape, distinct: Option<&Matched>, bound: B) -> Fallible<Self> {
        let measure = bound.measure();
        let (keys, is_odd) = (bound.start()?.1, distinct.is_some_and(|board| board.is_odd));
        let [rows, columns] =
            Axis::BOTH.map(|axis| distinct.is_some() && measure.is_always_odd(shape.length(axis)));
        let is_never_odd = |axis| !shape.shift_is_odd(axis);
        let parities =
            [rows && is_never_odd(Axis::Column), columns && is_never_odd(Axis::Row)].map(u32::from);
        let moves = Axis::BOTH.map(|axis| {
            let moves = bound.moves(axis, keys[axis as usize]);
            moves + ((moves ^ u32::from(is_odd)) & parities[axis as usize])
        });
        let (least, all_are_odd) = (moves[0] + moves[1], rows && columns);
        let rules = Rules { shape, bound, parities, length: 0 };
        let single = Drag { axis: Axis::Row, line: 0, amount: 0 };
        let first_moves = distinct.map(|board| symmetry::first_moves(board, measure));
        Ok(Self {
            walkers: collected([Walker::new(&rules)?])?,
            rules,
            root: Branch { single, depth: 0, lines_done: 0, turned: 0, keys, moves },
            seen: 0,
            first_moves: first_moves.transpose()?.flatten(),
            first_bound: Length(
                least as usize + usize::from(all_are_odd && (least % 2 == 1) != is_odd),
            ),
            step: 1 + usize::from(all_are_odd),
        })
    }

    /// Goes on for about `work` nanoseconds.
    pub(super) fn advance(&mut self, work: u64, search: &mut Search<'_>) -> Step {
        search.raise_bound(self.first_bound)?;
        let Shape { rows, columns } = self.rules.shape;
        let (tiles, steps) = (rows * columns, rows.max(columns).div_ceil(LINES_PER_STEP));
        let reach = self.rules.bound.measure().reach(rows.max(columns));
        let per_board = WORK_PER_BOARD + B::WORK_PER_TILE * (tiles * reach / steps) as u64;
        let (mut left, turn) = (work / per_board, TURN_WORK.div_ceil(per_board));
        while left > 0 {
            if self.walkers.iter().all(Walker::is_idle) {
                self.start_round(search)?;
            } else if tiles <= MOST_TILES_TO_SHARE {
                self.share(
                    (left.min(self.seen / TURNS_PER_HIRE) / turn).min(MOST_WALKERS as u64) as usize
                )?;
            }
            let (rules, walkers) = (&self.rules, self.walkers.iter_mut());
            let mut busy = collected(walkers.filter(|walker| !walker.is_idle()))?;
            let boards = turn.min(left.div_ceil(busy.len().max(1) as u64));
            if busy.len() > 1 {
                // A helper thread may get no memory.
                busy.iter_mut().try_for_each(|walker| walker.reserve(rules))?;
            }
            workers::for_each(search, &mut busy, boards * per_board, |walker, _| {
                Ok(walker.walk(rules, boards)?)
            })?;
            if let Some(walker) = busy.iter().find(|walker| walker.is_home) {
                debug_assert_eq!(
                    walker.path.len(),
                    rules.length as usize,
                    "an earlier round missed this"
                );
                return search.offer(Tidy::of(rules.shape, walker.path.iter().copied())?).map(drop);
            }
            let seen = busy.iter().map(|walker| walker.seen).sum::<u64>().max(1);
            (left, self.seen) = (left.saturating_sub(seen), self.seen + seen);
        }
        Ok(())
    }

    fn start_round(&mut self, search: &mut Search<'_>) -> Step {
        if self.rules.length > 0 {
            search.raise_bound(Length(self.rules.length as usize + self.step))?;
        }
        self.rules.length = search.lower_bound().0 as u32;
        Ok(self.walkers[0].start(&self.rules, self.root, self.first_moves.as_deref())?)
    }

    /// Gives each idle walker the branch that is nearest to the root, and hires up to `most`
    /// walkers.
    fn share(&mut self, most: usize) -> Fallible<()> {
        for taker in 0..most.max(self.walkers.len()) {
            if self.walkers.get(taker).is_some_and(|walker| !walker.is_idle()) {
                continue;
            }
            let depths = self
                .walkers
                .iter()
                .zip(0..)
                .filter_map(|(walker, index)| Some((walker.spare_depth()?, index)));
            let Some((_, giver)) = depths.min() else {
                break;
            };
            if taker == self.walkers.len() {
                self.walkers.try_push(Walker::new(&self.rules)?)?;
            }
            let [giver, taker] =
                self.walkers.get_disjoint_mut([giver, taker]).expect("only one is idle");
            taker.take_from(&self.rules, giver)?;
        }
        Ok(())
    }
}
