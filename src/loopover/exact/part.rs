//! Splits a pass into parts that different machines can search.
//!
//! Every part searches the top of the tree. At one depth, a hash of the moves so far gives each
//! subtree to exactly one part. Subtrees differ greatly in size, but each part gets enough of them
//! to even out.

use crate::loopover::model::{Axis, Board, Random};

/// The split is at the first depth that would have over `LISTS_PER_PART` lists for each part if no
/// bound cut any off. With many parts the top of the tree would then be too large, so the total is
/// capped at `AMPLE_LISTS`, plus `MIN_LISTS_PER_PART` for each part.
const LISTS_PER_PART: u64 = 2000;
const MIN_LISTS_PER_PART: u64 = 20;
const AMPLE_LISTS: u64 = 10_000_000;

/// Parallel lines move in one order only, so about this percentage of the moves can follow another.
pub(super) const FOLLOWING_PERCENT: u64 = 70;

#[derive(Clone, Copy)]
pub(super) struct Part {
    /// From 0, and below `count`.
    number: u32,
    count: u32,
    /// The number of moves that decide a list's part.
    pub(super) depth: u32,
}

impl Part {
    pub(super) fn new(&Board { shape, measure, .. }: &Board, number: u32, count: u32) -> Self {
        let moves_along = |axis| {
            let length = shape.length(axis);
            shape.lines(axis) * measure.amounts(length).len().min(length - 1)
        };
        let branching =
            (moves_along(Axis::Row) + moves_along(Axis::Column)) as u64 * FOLLOWING_PERCENT / 100;
        let lists = (LISTS_PER_PART * u64::from(count))
            .min(AMPLE_LISTS + MIN_LISTS_PER_PART * u64::from(count));
        Self { number, count, depth: lists.ilog(branching) + 1 }
    }

    /// Whether the lists that start with `first_moves` are in this part. A search may encode its
    /// moves as any numbers that are the same on every machine.
    pub(super) fn has(self, first_moves: impl Iterator<Item = u64>) -> bool {
        let hash = first_moves.fold(0, |hash, code| Random::new(hash ^ code).next());
        hash % u64::from(self.count) == u64::from(self.number)
    }
}
