//! What a score tells the beam.

use super::lanes::MAX_LANES;
use crate::memory::{Fallible, filled};

/// What each move does to each board's score. Moves are numbered as `Geometry` lists them.
pub(super) struct Changes {
    pub(super) values: Vec<i16>,
    /// The number of boards, rounded up to whole blocks.
    pub(super) stride: usize,
}

impl Changes {
    pub(super) fn new(moves: usize, boards: usize) -> Fallible<Self> {
        let stride = boards.next_multiple_of(MAX_LANES);
        Ok(Self { values: filled(0, stride * moves)?, stride })
    }

    #[inline]
    pub(super) fn of_move(&self, number: usize) -> &[i16] {
        &self.values[number * self.stride..][..self.stride]
    }
}
