//! What a search needs of a lower bound: a way to traverse the lists of moves that the bound cannot
//! rule out.
//!
//! In those lists, parallel lines move in one order only, and each the short way round.

use std::sync::atomic::AtomicUsize;

use super::packing::Key;
use super::part::Part;
use super::table::Table;
use crate::loopover::model::Drag;
use crate::memory::Fallible;

/// The *weight* of a whole pass. A board's weight is split evenly among its children, so the weight
/// still to be searched estimates a pass's progress.
pub(super) const PASS_WEIGHT: u64 = 1 << 31;

/// One iteration of iterative deepening, over the lists of up to `length` moves. When the caller
/// asks only whether a solution is shorter than some length, full passes before the last may be
/// skipped. So a full pass must find a solution of any length up to its own, and not just of that
/// length.
pub(super) struct Pass {
    pub(super) length: u32,
    /// `None` for a full pass. A pruned pass proves nothing. It keeps to the boards whose bound
    /// falls at an even pace, as it does along most solutions. The slack is how far the bound may
    /// lag behind that pace, in sixteenths of a move.
    pub(super) slack: Option<u32>,
    /// For each axis, 1 if its number of moves has the parity of the board.
    pub(super) parities: [u32; 2],
    /// Whether the board is an odd permutation.
    pub(super) is_odd: bool,
    /// If the board is symmetric, some shortest solution starts with one of these.
    pub(super) first_moves: Option<Vec<Drag>>,
    /// If the pass is split among machines, the part that this machine searches.
    pub(super) part: Option<Part>,
}

impl Pass {
    pub(super) fn is_full(&self) -> bool {
        self.slack.is_none()
    }
}

/// A table around the target. A worker looks up each board that has no more moves left than the
/// table's radius, and drops the board if it is too far from the target.
#[derive(Clone, Copy)]
pub(super) struct Perimeter<'a> {
    pub(super) table: &'a Table,
    /// The board that is to be solved.
    pub(super) start: Key,
    /// Counts the boards that workers expanded, but that a table with one more layer could have
    /// ruled out.
    pub(super) boards_just_outside: &'a AtomicUsize,
}

pub(super) trait Tree: Sync {
    /// A depth-first search that keeps its place between calls of `traverse`.
    type Worker: Send;

    /// For each axis, a lower bound on the moves of the board to solve.
    fn root_bounds(&self) -> Fallible<[u32; 2]>;

    /// The work of expanding one board, in about nanoseconds.
    fn work_per_board(&self) -> u64;

    fn bytes_per_worker(&self, pass: &Pass) -> usize;

    /// The slack for the next pruned pass of `length` moves, when `passes_done` of that length have
    /// been made. `None` if a full pass should come next.
    fn slack(&self, _length: u32, _passes_done: u32) -> Option<u32> {
        None
    }

    /// Makes an idle worker.
    fn worker(&self) -> Fallible<Self::Worker>;

    /// Reserves enough memory that `traverse` does not allocate for this worker in this pass.
    fn reserve(&self, worker: &mut Self::Worker, pass: &Pass) -> Fallible<()>;

    /// Gives an idle worker the whole pass.
    fn start(&self, worker: &mut Self::Worker, pass: &Pass) -> Fallible<()>;

    fn is_idle(worker: &Self::Worker) -> bool;

    /// The weight that the worker has still to search, out of `PASS_WEIGHT`.
    fn weight_left(worker: &Self::Worker) -> u64;

    /// The least depth at which the worker has a branch to give away.
    fn spare_depth(worker: &Self::Worker) -> Option<u32>;

    /// Moves some of the giver's branches at its `spare_depth` to the taker, which must be idle.
    fn share(
        &self,
        pass: &Pass,
        giver: &mut Self::Worker,
        taker: &mut Self::Worker,
    ) -> Fallible<()>;

    /// Visits about `boards` boards, or stops early at a solution, and returns how many it visited.
    /// The next call resumes after that solution, and a full pass reaches each list once. A tree
    /// may ignore the perimeter.
    fn traverse(
        &self,
        worker: &mut Self::Worker,
        pass: &Pass,
        perimeter: Option<Perimeter<'_>>,
        boards: u64,
    ) -> Fallible<u64>;

    /// The solution that the last call of `traverse` ended at, if any.
    fn solution(worker: &Self::Worker) -> Option<&[Drag]>;
}
