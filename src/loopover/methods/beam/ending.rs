//! An *ending* is a board in the beam that insertions could finish. Only the best few are kept.

use super::geometry::BYTE_VALUES;
use crate::loopover::model::Measure;
use crate::memory::{Fallible, TryGrow};

/// About what one inserted 3-cycle costs, in half moves: in shifts, and in drags.
const HALF_MOVES_PER_INSERTION: [usize; 2] = [11, 6];

/// How many endings to keep for each number of 3-cycles that they lack.
const KEPT_PER_COUNT: usize = 16;

/// An ending is dropped if, compared with the best rated one, it needs over `MAX_EXTRA_CYCLES` more
/// 3-cycles, or its rating is over `MAX_EXTRA_RATING` half moves worse.
const MAX_EXTRA_CYCLES: usize = 2;
const MAX_EXTRA_RATING: usize = 30;

/// A board with fewer tiles for each 3-cycle that it needs would take too long to finish.
const MIN_TILES_PER_CYCLE: usize = 3;

/// The derived order sorts endings by `three_cycles`, and then from the best rating to the worst.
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

    /// `None` for an odd board, which 3-cycles cannot solve, and for one that is still so mixed
    /// that finishing it would take too long.
    pub(super) fn new(
        board: &[u8],
        measure: Measure,
        depth: usize,
        shard: usize,
        index: usize,
    ) -> Option<Self> {
        let mut seen = [false; BYTE_VALUES];
        let (mut three_cycles, mut cycles) = (0, 0);
        let mut is_odd = false;
        for (first, &tile) in board.iter().enumerate() {
            if usize::from(tile) == first || seen[first] {
                continue;
            }
            let mut at = first;
            let mut length = 0;
            while !std::mem::replace(&mut seen[at], true) {
                at = board[at].into();
                length += 1;
            }
            three_cycles += length / 2;
            cycles += 1;
            is_odd ^= length % 2 == 0;
        }
        let rating = 2 * depth + HALF_MOVES_PER_INSERTION[measure as usize] * three_cycles + cycles;
        let is_finishable = !is_odd && MIN_TILES_PER_CYCLE * three_cycles <= board.len();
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
        let Some(best) = self.best else {
            return Ok(());
        };
        let max_cycles = best.three_cycles + MAX_EXTRA_CYCLES;
        let max_rating = best.rating + MAX_EXTRA_RATING;
        // `count` numbers the endings that need the same `three_cycles`, from 1.
        let (mut three_cycles, mut count) = (0, 0);
        self.kept.retain(|ending| {
            count = if ending.three_cycles == three_cycles { count + 1 } else { 1 };
            three_cycles = ending.three_cycles;
            count <= KEPT_PER_COUNT && three_cycles <= max_cycles && ending.rating <= max_rating
        });
        Ok(())
    }
}
