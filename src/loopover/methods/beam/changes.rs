//! What a score tells the beam.

use crate::loopover::model::{Axis, Measure, Shape};
use crate::loopover::search::lanes::MAX_LANES;
use crate::memory::{Fallible, filled};

/// What each move does to each board's score. Moves are numbered as `Geometry` lists them.
pub(super) struct Changes {
    pub(super) values: Vec<i16>,
    /// The number of boards, rounded up to whole blocks: one, if there are no boards.
    pub(super) stride: usize,
}

impl Changes {
    pub(super) fn new(moves: usize, boards: usize) -> Fallible<Self> {
        let stride = boards.max(1).next_multiple_of(MAX_LANES);
        Ok(Self { values: filled(0, stride * moves)?, stride })
    }

    /// For each line of one kind, the changes when it moves so many steps backward, and forward.
    #[inline(always)]
    pub(super) fn of_lines(
        &mut self,
        shape: Shape,
        measure: Measure,
        (axis, steps): (Axis, usize),
    ) -> impl Iterator<Item = &mut [i16]> {
        let moves = |axis| 2 * measure.reach(shape.length(axis)) * self.stride;
        let start = if axis == Axis::Row { 0 } else { shape.rows * moves(Axis::Row) };
        let (per_line, stride) = (moves(axis), self.stride);
        let lines = self.values[start..].chunks_exact_mut(per_line).take(shape.lines(axis));
        lines.map(move |line| &mut line[2 * (steps - 1) * stride..][..2 * stride])
    }

    #[inline]
    pub(super) fn of_move(&self, number: usize) -> &[i16] {
        &self.values[number * self.stride..][..self.stride]
    }
}

/// Each kind of line, with each number of steps that one move can take it. A score works out one of
/// these at a time, for all such lines and both ways.
pub(super) fn strides(shape: Shape, measure: Measure) -> impl Iterator<Item = (Axis, usize)> {
    let along = move |axis| (1..=measure.reach(shape.length(axis))).map(move |steps| (axis, steps));
    Axis::BOTH.into_iter().flat_map(along)
}
