//! Boards in the beam that insertions could finish, and which of them are worth the trouble.

use super::geometry::BYTE;
use crate::loopover::model::Measure;
use crate::memory::{Fallible, TryGrow};

/// About what one inserted 3-cycle costs in each measure, in half moves.
const HALF_MOVES_PER_INSERTION: [usize; 2] = [11, 6];

/// How many endings to keep for each number of 3-cycles that they lack.
const KEPT_PER_COUNT: usize = 16;

/// Endings that need up to this many 3-cycles more than the best rated one are kept as well.
const SPREAD: usize = 2;

/// So are endings that need fewer, unless they are rated this many half moves worse.
const MARGIN: usize = 30;

/// The order of the fields is the order of merit among endings with equal `three_cycles`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ending {
    /// The fewest 3-cycles that solve the board.
    pub(super) three_cycles: usize,
    /// The expected length of the whole solution, in half moves.
    pub(super) rating: usize,
    pub(super) depth: usize,
    pub(super) shard: usize,
    pub(super) index: usize,
}

impl Ending {
    pub(super) fn expected_length(self) -> usize {
        self.rating / 2
    }

    /// `None` for an odd board, which 3-cycles cannot solve, and for one that is still so mixed that
    /// finishing it would take too long.
    pub(super) fn new(
        board: &[u8],
        measure: Measure,
        depth: usize,
        shard: usize,
        index: usize,
    ) -> Option<Self> {
        let mut seen = [false; BYTE];
        let (mut three_cycles, mut cycles, mut is_odd) = (0, 0, false);
        for (first, &tile) in board.iter().enumerate() {
            if usize::from(tile) == first || seen[first] {
                continue;
            }
            let (mut at, mut length) = (first, 0);
            while !std::mem::replace(&mut seen[at], true) {
                (at, length) = (board[at].into(), length + 1);
            }
            three_cycles += length / 2;
            cycles += 1;
            is_odd ^= length % 2 == 0;
        }
        let rating = 2 * depth + HALF_MOVES_PER_INSERTION[measure as usize] * three_cycles + cycles;
        let is_finishable = !is_odd && 3 * three_cycles <= board.len();
        is_finishable.then_some(Self { three_cycles, rating, depth, shard, index })
    }
}

/// The best few endings for each number of 3-cycles.
#[derive(Default)]
pub(super) struct Endings {
    pub(super) kept: Vec<Ending>,
    pub(super) best: Option<Ending>,
}

impl Endings {
    pub(super) fn add(&mut self, endings: impl Iterator<Item = Ending>) -> Fallible<()> {
        self.kept.try_extend(endings)?;
        self.kept.sort_unstable();
        self.best = self.kept.iter().copied().min_by_key(|ending| ending.rating);
        let (most, worst) =
            self.best.map_or((0, 0), |best| (best.three_cycles + SPREAD, best.rating + MARGIN));
        let (mut three_cycles, mut count) = (0, 0);
        self.kept.retain(|ending| {
            count = if ending.three_cycles == three_cycles { count + 1 } else { 1 };
            three_cycles = ending.three_cycles;
            count <= KEPT_PER_COUNT && three_cycles <= most && ending.rating <= worst
        });
        Ok(())
    }
}
