//! What the search needs of a lower bound.

use crate::loopover::model::{Axis, Move, Shape};
use crate::memory::Fallible;

/// A bound on the row shifts and one on the column shifts that a board still needs.
///
/// Each is a function of a *key*, which a shift along that axis changes by what its line alone
/// adds.
pub(super) trait Bound: Sync {
    /// A board, in the form that suits the bound.
    type Board: Send;

    /// The work of branching out from a board, for each of its tiles, in about nanoseconds.
    const WORK_PER_TILE: u64;

    /// The board to solve, and its keys.
    fn start(&self) -> Fallible<(Self::Board, [i64; 2])>;

    /// The keys after the line moves backward, and forward.
    fn keys_after(&self, board: &mut Self::Board, axis: Axis, line: usize, key: i64) -> [i64; 2];

    fn shifts(&self, axis: Axis, key: i64) -> u32;

    /// A quick look: if this is false, the key needs more shifts than that.
    fn may_do_with(&self, axis: Axis, key: i64, shifts: u32) -> bool;

    fn play(&self, board: &mut Self::Board, single: Move);

    /// Whether a board that needs no shifts by either bound is solved.
    fn is_solved(&self, _: &Self::Board) -> bool {
        true
    }
}

/// The tiles of one line, from a board in reading order.
#[inline(always)]
pub(super) fn line_of<T: Copy>(
    shape: Shape,
    tiles: &[T],
    axis: Axis,
    line: usize,
) -> impl Iterator<Item = T> + Clone {
    let (across, step) = shape.steps(axis);
    (0..shape.length(axis)).map(move |along| tiles[line * across + along * step])
}

/// Plays a move on a board in reading order.
#[inline(always)]
pub(super) fn shift<T: Copy>(shape: Shape, tiles: &mut [T], single: Move) {
    let (length, (across, step)) = (shape.length(single.axis()), shape.steps(single.axis()));
    let (first, last) = (single.line() * across, single.line() * across + (length - 1) * step);
    let (mut cell, step, end) =
        if single.is_forward() { (first, step, last) } else { (last, step.wrapping_neg(), first) };
    let mut carried = tiles[end];
    for _ in 0..length {
        carried = std::mem::replace(&mut tiles[cell], carried);
        cell = cell.wrapping_add(step);
    }
}
