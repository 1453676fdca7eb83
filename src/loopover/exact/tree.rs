//! What a search needs of a lower bound: a way to walk the lists of moves that it cannot rule out.
//!
//! In those lists, parallel lines move in one order only, and each the short way round.

use std::sync::atomic::AtomicUsize;

use super::packing::Key;
use super::part::Part;
use super::table::Table;
use crate::loopover::model::Drag;
use crate::memory::Fallible;

/// A whole pass, in the units of `part_left`.
pub(super) const WHOLE: u64 = 1 << 31;

/// One look through the lists of up to some length. When the caller asks only whether a solution is shorter
/// than some length, the passes before the last are skipped. So a full pass must find a solution of any
/// length up to its own, and not just of that length.
pub(super) struct Pass {
    pub(super) length: u32,
    /// A *hurried* pass proves nothing. It keeps to the boards whose bound falls at an even pace,
    /// give or take this many sixteenths of a move, as it does along most solutions.
    pub(super) leeway: Option<u32>,
    /// For each axis, 1 if its number of moves has the parity of the board.
    pub(super) parities: [u32; 2],
    pub(super) is_odd: bool,
    /// If the board is symmetric, some shortest solution starts with one of these.
    pub(super) first_moves: Option<Vec<Drag>>,
    /// If the pass is split among machines, the part that this one walks.
    pub(super) part: Option<Part>,
}

/// A table around the target, in which a walk looks up each board that has no more moves left than the
/// table's radius. Only those that are near enough are walked on from.
#[derive(Clone, Copy)]
pub(super) struct Perimeter<'a> {
    pub(super) table: &'a Table,
    /// The board that is to be solved.
    pub(super) start: Key,
    /// Walks add the boards that they branched out from, but that a table with one more layer could have
    /// ruled out.
    pub(super) boards_just_outside: &'a AtomicUsize,
}

pub(super) trait Tree: Sync {
    /// It keeps its place between walks.
    type Walker: Send;

    /// The moves along each axis that the board needs at least.
    fn needs(&self) -> Fallible<[u32; 2]>;

    /// In about nanoseconds.
    fn work_per_board(&self) -> u64;

    fn bytes_per_walker(&self, pass: &Pass) -> usize;

    /// The leeway for another hurried pass of this length, if one is worth trying after so many.
    fn leeway(&self, _length: u32, _tries: u32) -> Option<u32> {
        None
    }

    /// An idle one.
    fn walker(&self) -> Fallible<Self::Walker>;

    /// After this, no walk of this pass allocates.
    fn reserve(&self, walker: &mut Self::Walker, pass: &Pass) -> Fallible<()>;

    /// Gives an idle walker the whole pass.
    fn start(&self, walker: &mut Self::Walker, pass: &Pass) -> Fallible<()>;

    fn is_idle(walker: &Self::Walker) -> bool;

    /// About how much of the pass it has still to walk.
    fn part_left(walker: &Self::Walker) -> u64;

    /// The least depth at which it has something to give away.
    fn spare_depth(walker: &Self::Walker) -> Option<u32>;

    /// Gives that to an idle walker.
    fn share(
        &self,
        pass: &Pass,
        giver: &mut Self::Walker,
        taker: &mut Self::Walker,
    ) -> Fallible<()>;

    /// Looks at about this many boards, or until one is solved. Gives how many. The next call goes
    /// on past that solution, and a full pass comes to each list once. A tree may ignore the perimeter.
    fn walk(
        &self,
        walker: &mut Self::Walker,
        pass: &Pass,
        perimeter: Option<Perimeter<'_>>,
        boards: u64,
    ) -> Fallible<u64>;

    /// The solution that the last walk ended at, if any.
    fn solution(walker: &Self::Walker) -> Option<&[Drag]>;
}
