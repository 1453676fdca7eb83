//! The change that each move makes to the score of each board.

use crate::loopover::model::{Axis, Measure, Shape};
use crate::loopover::search::lanes::MAX_LANES;
use crate::memory::{Fallible, filled};

/// A table with a row for each move and an entry for each board. Moves are numbered as `Geometry`
/// lists them.
pub(super) struct Changes {
    pub(super) values: Vec<i16>,
    /// The length of a row: the number of boards rounded up to a multiple of `MAX_LANES`, and never
    /// 0.
    pub(super) stride: usize,
}

impl Changes {
    pub(super) fn new(moves: usize, boards: usize) -> Fallible<Self> {
        let stride = boards.max(1).next_multiple_of(MAX_LANES);
        Ok(Self { values: filled(0, stride * moves)?, stride })
    }

    /// For each line of `axis`, two rows of the table: for its move by `steps` cells backward, and
    /// then forward.
    #[inline(always)]
    pub(super) fn of_lines(
        &mut self,
        shape: Shape,
        measure: Measure,
        (axis, steps): (Axis, usize),
    ) -> impl Iterator<Item = &mut [i16]> {
        let stride = self.stride;
        let per_line = |axis| 2 * measure.reach(shape.length(axis)) * stride;
        let start = if axis == Axis::Row { 0 } else { shape.rows * per_line(Axis::Row) };
        let lines = self.values[start..].chunks_exact_mut(per_line(axis)).take(shape.lines(axis));
        lines.map(move |line| &mut line[2 * (steps - 1) * stride..][..2 * stride])
    }

    #[inline]
    pub(super) fn of_move(&self, move_index: usize) -> &[i16] {
        &self.values[move_index * self.stride..][..self.stride]
    }
}

/// A *move class* is an axis, and a number of cells that one move can take its lines. Scoring works
/// out one class at a time, for all its lines and both directions.
pub(super) fn move_classes(shape: Shape, measure: Measure) -> impl Iterator<Item = (Axis, usize)> {
    let along = move |axis| (1..=measure.reach(shape.length(axis))).map(move |steps| (axis, steps));
    Axis::BOTH.into_iter().flat_map(along)
}
