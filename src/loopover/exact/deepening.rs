//! Iterative deepening under a lower bound.
//!
//! A *full pass* tries every list of moves of one length that the bound cannot rule out, and raises
//! the lower bound if it finds nothing. Each takes about twenty times as long as the last. So under
//! the slot bound a few *pruned passes* come first, which try only the likeliest lists and prove
//! nothing. They nearly always find a solution in time to spare the last and largest full pass.
//!
//! A pass is shared by *workers*, each a depth-first search that can pause and resume. Each runs
//! for an equal *quantum* of work, on any thread. Between quanta, idle workers take branches from
//! the others. The sharing depends only on counted work, so the threads cannot change the result.
//!
//! In place of deepening, a search may make one full pass: to find every solution, or to search a
//! `Part`.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::packing::Key;
use super::part::Part;
use super::symmetry;
use super::table::Table;
use super::tree::{PASS_WEIGHT, Pass, Perimeter, Tree};
use crate::loopover::model::{Axis, Board, Drag, Goal, Length};
use crate::loopover::search::{Halt, Search, Step, parallel};
use crate::memory::{Fallible, TryGrow, collected, reserved};

/// A worker's quantum is the work so far divided by `QUANTUM_DIVISOR`, within these limits in about
/// nanoseconds.
const QUANTUM_DIVISOR: u64 = 1024;
const MIN_QUANTUM_WORK: u64 = 500_000;
const MAX_QUANTUM_WORK: u64 = 16_000_000;

/// The most workers, and the most memory that they may take together if there are several.
const MAX_WORKERS: usize = 32;
const MAX_BYTES_TOGETHER: usize = 8 << 20;

/// A pass whose length the caller chose is refused if one worker might take more memory than this.
const MAX_BYTES_ALONE: usize = 256 << 20;

/// A worker is added each time that the search has run this number of quanta. When one worker finds
/// a solution the others still finish their quanta, and a slow start keeps that waste small.
const QUANTA_PER_WORKER: u64 = 8;

/// In a pass that finds every solution, the number of solutions that ends a worker's quantum early.
const MAX_FOUND_PER_QUANTUM: usize = 512;

/// Called with each solution found. The search goes on unless the call returns a `Halt`.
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
    /// How many passes of the current length have been started.
    passes_at_length: u32,
    workers: Vec<T::Worker>,
    /// How many boards all the workers have seen.
    pub(super) seen: u64,
    /// The bound of the board to solve, rounded up for parity.
    first_bound: Length,
    /// The least by which the lengths of two solutions can differ.
    length_step: usize,
    /// Set if the current pass is the only one.
    purpose: Option<Purpose>,
}

/// What one worker does in one quantum.
struct Quantum<'a, W> {
    worker: &'a mut W,
    seen: u64,
    /// The moves of the solutions found in this quantum, end to end.
    found: Vec<Drag>,
}

/// What the parity of a board's permutation says about the numbers of moves in its solutions.
pub(super) struct Parity {
    /// For each axis, 1 if the number of moves along it must have the parity of the board, or else
    /// 0.
    axes: [u32; 2],
    /// Whether the total number of moves must have the parity of the board.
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

    /// Adds up the bounds of the two axes. Each, and their total, is rounded up to any parity that
    /// it must have.
    pub(super) fn total(&self, bounds: [Length; 2]) -> Length {
        let along = |axis: usize| {
            let Length(moves) = bounds[axis];
            moves + ((moves ^ usize::from(self.is_odd)) & self.axes[axis] as usize)
        };
        let total = along(0) + along(1);
        let has_wrong_parity = self.has_total && (total % 2 == 1) != self.is_odd;
        Length(total + usize::from(has_wrong_parity))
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
            pass: Pass { length: 0, slack: None, parities, is_odd, first_moves, part: None },
            passes_at_length: 0,
            workers: collected([tree.worker()?])?,
            seen: 0,
            first_bound: parity.total(tree.root_bounds()?.map(|moves| Length(moves as usize))),
            length_step: 1 + usize::from(parity.has_total),
            purpose: None,
            tree,
        })
    }

    /// Starts the only pass of a new search: a full pass over the lists of up to `length` moves.
    /// Once the pass is over, `advance` ends with `Halt::Finished`.
    pub(super) fn start_only_pass(&mut self, Length(length): Length, purpose: Purpose) -> Step {
        let above_bound = length.checked_sub(self.first_bound.0).ok_or(Halt::Finished)?;
        self.pass.length = (length - above_bound % self.length_step) as u32;
        self.purpose = Some(purpose);
        match purpose {
            Purpose::EverySolution => self.pass.first_moves = None,
            Purpose::AnyInPart(part) => self.pass.part = Some(part),
        }
        if self.tree.bytes_per_worker(&self.pass) > MAX_BYTES_ALONE {
            return Err(Halt::Memory);
        }
        Ok(self.tree.start(&mut self.workers[0], &self.pass)?)
    }

    /// Goes on for about `work` nanoseconds. `table` is the table around the target, if any, with
    /// the board's key. Returns the work spent on boards just outside the perimeter.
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
        let mut boards_left = work.div_ceil(per_board);
        while boards_left > 0 {
            if self.workers.iter().all(T::is_idle) {
                if self.purpose.is_some() {
                    return Err(Halt::Finished);
                }
                self.start_pass(search)?;
            }
            let seen = self.run_quanta(boards_left, perimeter, on_solution, search)?.max(1);
            boards_left = boards_left.saturating_sub(seen);
            self.seen += seen;
            let done = PASS_WEIGHT.saturating_sub(self.workers.iter().map(T::weight_left).sum());
            let percent_done = (done * 100 / PASS_WEIGHT) as u8;
            search.note_pass(self.pass.is_full().then_some(percent_done));
        }
        Ok(per_board * boards_just_outside.load(Ordering::Relaxed) as u64)
    }

    /// Gives each busy worker one quantum, with at most about `max_boards` boards for all together.
    /// Returns how many boards they saw.
    fn run_quanta(
        &mut self,
        max_boards: u64,
        perimeter: Option<Perimeter<'_>>,
        on_solution: OnSolution<'_>,
        search: &mut Search<'_>,
    ) -> Step<u64> {
        let per_board = self.tree.work_per_board();
        let quantum_boards = (self.seen / QUANTUM_DIVISOR)
            .clamp(MIN_QUANTUM_WORK.div_ceil(per_board), MAX_QUANTUM_WORK.div_ceil(per_board));
        let affordable_workers =
            MAX_WORKERS.min(MAX_BYTES_TOGETHER / self.tree.bytes_per_worker(&self.pass));
        let useful_workers = max_boards.min(self.seen / QUANTA_PER_WORKER) / quantum_boards;
        self.share(useful_workers.min(affordable_workers as u64) as usize)?;

        let (tree, pass) = (&self.tree, &self.pass);
        let max_found = if matches!(self.purpose, Some(Purpose::EverySolution)) {
            MAX_FOUND_PER_QUANTUM
        } else {
            1
        };
        // Allocate before the quanta start, as a helper thread may get no memory.
        let mut quanta = Vec::new();
        for worker in self.workers.iter_mut().filter(|worker| !T::is_idle(worker)) {
            quanta.try_push(Quantum {
                worker,
                seen: 0,
                found: reserved(max_found * pass.length as usize)?,
            })?;
        }
        if quanta.len() > 1 {
            quanta.iter_mut().try_for_each(|quantum| tree.reserve(quantum.worker, pass))?;
        }
        let boards = quantum_boards.min(max_boards.div_ceil(quanta.len().max(1) as u64));
        parallel::for_each(
            search,
            &mut quanta,
            boards * per_board,
            |Quantum { worker, seen, found }, _| {
                for _ in 0..max_found {
                    *seen +=
                        tree.traverse(worker, pass, perimeter, boards.saturating_sub(*seen))?;
                    let Some(solution) = T::solution(worker) else {
                        break;
                    };
                    found.extend_from_slice(solution);
                }
                Ok(())
            },
        )?;
        // A quantum finds several solutions only if all have the pass's length.
        for solution in quanta.iter().flat_map(|quantum| quantum.found.chunks(pass.length as usize))
        {
            debug_assert!(solution.len() >= search.lower_bound().0, "an earlier pass missed this");
            on_solution(solution, search)?;
        }
        Ok(quanta.iter().map(|quantum| quantum.seen).sum())
    }

    /// Starts the next pass. Each length gets its pruned passes, if any, and then a full pass.
    fn start_pass(&mut self, search: &mut Search<'_>) -> Step {
        let mut length = self.pass.length as usize;
        if self.pass.is_full() {
            // The last pass found nothing, which rules out its length. Length 0 means no pass yet.
            if length > 0 {
                search.raise_bound(Length(length + self.length_step))?;
            }
            let Length(known) = search.lower_bound();
            length = known + (known - self.first_bound.0) % self.length_step;
            self.passes_at_length = 0;
            search.raise_bound(Length(length))?;
        }
        let mut slack = self.tree.slack(length as u32, self.passes_at_length);
        // If the caller asks only for a solution shorter than some length, the last full pass alone
        // settles that. An earlier one is skipped if its length has had a pruned pass.
        while slack.is_none()
            && self.passes_at_length > 0
            && search.shorter_than().is_some_and(|asked| length + self.length_step < asked.0)
        {
            length += self.length_step;
            self.passes_at_length = 0;
            slack = self.tree.slack(length as u32, 0);
        }
        self.pass.length = length as u32;
        self.pass.slack = slack;
        self.passes_at_length += 1;
        Ok(self.tree.start(&mut self.workers[0], &self.pass)?)
    }

    /// Gives each idle worker the spare branches that are nearest to the root. Adds workers, up to
    /// `max_workers`, while there are branches for them.
    fn share(&mut self, max_workers: usize) -> Fallible<()> {
        for taker in 0..max_workers.max(self.workers.len()) {
            if self.workers.get(taker).is_some_and(|worker| !T::is_idle(worker)) {
                continue;
            }
            let depths = self.workers.iter().zip(0..);
            let depths =
                depths.filter_map(|(worker, index)| Some((T::spare_depth(worker)?, index)));
            let Some((_, giver)) = depths.min() else {
                break;
            };
            if taker == self.workers.len() {
                self.workers.try_push(self.tree.worker()?)?;
            }
            let [giver, taker] =
                self.workers.get_disjoint_mut([giver, taker]).expect("only one is idle");
            self.tree.share(&self.pass, giver, taker)?;
        }
        Ok(())
    }
}
