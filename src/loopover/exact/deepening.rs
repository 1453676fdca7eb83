//! Iterative deepening under a lower bound.
//!
//! A full pass tries every list of moves of one length that the bound cannot rule out, and raises the
//! lower bound if it finds nothing. Each takes about twenty times as long as the last, so under the
//! slot bound a few hurried passes come first. They nearly always spare the last and largest one.
//!
//! Walkers take turns of equal work, on any threads. Between turns, those that have run out take
//! branches from the others. That depends only on work, so the result does not depend on the
//! threads.
//!
//! In place of deepening, a search may make one full pass: to find every solution, or to search a `Part`.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::packing::Key;
use super::part::Part;
use super::symmetry;
use super::table::Table;
use super::tree::{Pass, Perimeter, Tree, WHOLE};
use crate::loopover::model::{Axis, Board, Drag, Goal, Length};
use crate::loopover::search::{Halt, Search, Step, parallel};
use crate::memory::{Fallible, TryGrow, collected, reserved};

/// The work of one walker's turn, in about nanoseconds: one part in this many of the work so far,
/// within these limits.
const TURN_PARTS: u64 = 1024;
const TURN_WORK: [u64; 2] = [500_000, 16_000_000];

/// The most walkers, and the most memory for them if there are several.
const MOST_WALKERS: usize = 32;
const MOST_BYTES: usize = 8 << 20;

/// A pass whose length the caller chose is refused if one walker might take more memory than this.
const MAX_BYTES_ALONE: usize = 256 << 20;

/// The others finish their turns after one has found a solution. So that this wastes little, there
/// is one walker for every so many turns so far.
const TURNS_PER_HIRE: u64 = 8;

/// In a pass that finds every solution, a walker's turn ends early once it has found this many.
const MAX_FOUND_PER_TURN: usize = 512;

/// What a search does with each solution that it finds. It goes on unless that ends it.
pub(super) type OnSolution<'a> = &'a mut dyn FnMut(&[Drag], &mut Search<'_>) -> Step;

/// What a single full pass is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// Every solution, when none is shorter than the pass.
    EverySolution,
    /// Any solution in this part.
    AnyInPart(Part),
}

pub(super) struct Deepening<T: Tree> {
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
    /// Set if the pass in hand is the only one.
    purpose: Option<Purpose>,
}

/// What one walker does in one turn.
struct Turn<'a, W> {
    walker: &'a mut W,
    seen: u64,
    /// The moves of its solutions, end to end.
    found: Vec<Drag>,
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
            pass: Pass { length: 0, leeway: None, parities, is_odd, first_moves, part: None },
            tries: 0,
            walkers: collected([tree.walker()?])?,
            seen: 0,
            first_bound: parity.total(tree.needs()?.map(|moves| Length(moves as usize))),
            step: 1 + usize::from(parity.has_total),
            purpose: None,
            tree,
        })
    }

    /// Starts the one full pass that a new search is to make, of the lists of up to this length. Once that is
    /// over, `advance` ends with `Halt::Proven`.
    pub(super) fn start_only_pass(&mut self, Length(length): Length, purpose: Purpose) -> Step {
        let slack = length.checked_sub(self.first_bound.0).ok_or(Halt::Proven)?;
        (self.pass.length, self.purpose) = ((length - slack % self.step) as u32, Some(purpose));
        match purpose {
            Purpose::EverySolution => self.pass.first_moves = None,
            Purpose::AnyInPart(part) => self.pass.part = Some(part),
        }
        if self.tree.bytes_per_walker(&self.pass) > MAX_BYTES_ALONE {
            return Err(Halt::Memory);
        }
        Ok(self.tree.start(&mut self.walkers[0], &self.pass)?)
    }

    /// Goes on for about `work` nanoseconds, with any table around the target and the board's key in it.
    /// Gives the work that went on boards just outside the perimeter.
    pub(super) fn advance(
        &mut self,
        work: u64,
        table: Option<(&Table, Key)>,
        on_solution: OnSolution<'_>,
        search: &mut Search<'_>,
    ) -> Step<u64> {
        let boards_just_outside = &AtomicUsize::new(0);
        let perimeter = table.map(|(table, start)| Perimeter { table, start, boards_just_outside });
        search.raise_bound(self.first_bound)?;
        let per_board = self.tree.work_per_board();
        let mut left = work.div_ceil(per_board);
        while left > 0 {
            if self.walkers.iter().all(T::is_idle) {
                self.purpose.map_or(Ok(()), |_| Err(Halt::Proven))?;
                self.start_pass(search)?;
            }
            let seen = self.take_turns(left, perimeter, on_solution, search)?.max(1);
            (left, self.seen) = (left.saturating_sub(seen), self.seen + seen);
            let done = WHOLE.saturating_sub(self.walkers.iter().map(T::part_left).sum());
            search.note_pass(self.pass.leeway.is_none().then_some((done * 100 / WHOLE) as u8));
        }
        Ok(per_board * boards_just_outside.load(Ordering::Relaxed) as u64)
    }

    /// Gives each walker one turn, of about `max_boards` between them at most. Gives the boards that they saw.
    fn take_turns(
        &mut self,
        max_boards: u64,
        perimeter: Option<Perimeter<'_>>,
        on_solution: OnSolution<'_>,
        search: &mut Search<'_>,
    ) -> Step<u64> {
        let per_board = self.tree.work_per_board();
        let [least, most] = TURN_WORK.map(|work| work.div_ceil(per_board));
        let turn = (self.seen / TURN_PARTS).clamp(least, most);
        let affordable = MOST_WALKERS.min(MOST_BYTES / self.tree.bytes_per_walker(&self.pass));
        self.share(
            (max_boards.min(self.seen / TURNS_PER_HIRE) / turn).min(affordable as u64) as usize
        )?;

        let (tree, pass) = (&self.tree, &self.pass);
        let max_found = if matches!(self.purpose, Some(Purpose::EverySolution)) {
            MAX_FOUND_PER_TURN
        } else {
            1
        };
        // A helper thread may get no memory.
        let mut turns = Vec::new();
        for walker in self.walkers.iter_mut().filter(|walker| !T::is_idle(walker)) {
            turns.try_push(Turn {
                walker,
                seen: 0,
                found: reserved(max_found * pass.length as usize)?,
            })?;
        }
        if turns.len() > 1 {
            turns.iter_mut().try_for_each(|turn| tree.reserve(turn.walker, pass))?;
        }
        let boards = turn.min(max_boards.div_ceil(turns.len().max(1) as u64));
        parallel::for_each(
            search,
            &mut turns,
            boards * per_board,
            |Turn { walker, seen, found }, _| {
                for _ in 0..max_found {
                    *seen += tree.walk(walker, pass, perimeter, boards.saturating_sub(*seen))?;
                    let Some(solution) = T::solution(walker) else {
                        break;
                    };
                    found.extend_from_slice(solution);
                }
                Ok(())
            },
        )?;
        // A turn with more than one solution has only those of the pass's own length.
        for solution in turns.iter().flat_map(|turn| turn.found.chunks(pass.length as usize)) {
            debug_assert!(solution.len() >= search.lower_bound().0, "an earlier pass missed this");
            on_solution(solution, search)?;
        }
        Ok(turns.iter().map(|turn| turn.seen).sum())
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
