//! What the search in `depth_first` needs of a lower bound.

use crate::loopover::model::{Axis, Drag, Measure, Shape};
use crate::memory::Fallible;

/// A bound on the row moves and one on the column moves that a board still needs.
///
/// Each comes from a *sum*: the steps that the tiles must make along that axis. The change that a
/// move makes to the sum can be worked out from the moved line alone.
pub(super) trait Bound: Sync {
    /// A board, in the form that suits the bound.
    type Board: Send;

    /// The work of expanding a board, for each tile and each distance that a move can go, in about
    /// nanoseconds.
    const WORK_PER_TILE: u64;

    fn shape(&self) -> Shape;

    /// The only measure in which the bound holds.
    fn measure(&self) -> Measure;

    /// The board to solve, and its sum for each axis.
    fn root(&self) -> Fallible<(Self::Board, [i64; 2])>;

    /// The axis's sum, which is `sum` before the move, after `line` moves `steps` cells backward,
    /// and after it moves that far forward.
    fn sums_after(
        &self,
        board: &mut Self::Board,
        axis: Axis,
        line: usize,
        steps: usize,
        sum: i64,
    ) -> [i64; 2];

    fn play(&self, board: &mut Self::Board, single: Drag);

    /// Whether a board that needs no moves by either bound is solved.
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
    let (across, step) = shape.strides(axis);
    (0..shape.length(axis)).map(move |along| tiles[line * across + along * step])
}

/// Plays a move on a board in reading order.
#[inline(always)]
pub(super) fn turn<T: Copy>(shape: Shape, tiles: &mut [T], single: Drag) {
    let length = shape.length(single.axis);
    let (across, step) = shape.strides(single.axis);
    let first = usize::from(single.line) * across;
    let last = first + (length - 1) * step;
    let (start, step, end) =
        if single.amount > 0 { (first, step, last) } else { (last, step.wrapping_neg(), first) };
    for _ in 0..single.amount.abs() {
        let mut cell = start;
        let mut carried = tiles[end];
        for _ in 0..length {
            carried = std::mem::replace(&mut tiles[cell], carried);
            cell = cell.wrapping_add(step);
        }
    }
}
