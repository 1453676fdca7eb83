//! Picks the lowest scores out of many.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::changes::Changes;
use crate::loopover::model::bits;
use crate::memory::{Fallible, filled};

/// The number of children whose scores are sampled to find a cutoff.
const SAMPLE_SIZE: usize = 512;

/// The number of parents whose children are compared with the cutoff at once.
pub(super) const BLOCK: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub(super) parent: u16,
    pub(super) move_index: u16,
}

/// Every child of some boards.
pub(super) struct Children<'a> {
    /// The parents' scores.
    pub(super) scores: &'a [i32],
    pub(super) changes: &'a Changes,
    pub(super) moves: usize,
}

impl Children<'_> {
    #[inline]
    pub(super) fn score(&self, parent: usize, move_index: usize) -> i32 {
        self.scores[parent] + i32::from(self.changes.of_move(move_index)[parent])
    }

    /// About `wanted` of the best children, and hardly more than `limit` however many scores are
    /// equal.
    pub(super) fn best(&self, level: Level, wanted: usize, limit: usize) -> Fallible<Vec<Child>> {
        let mut chosen = filled(Child::default(), limit + BLOCK * self.moves)?;
        let cutoff = self.cutoff(wanted);
        let count = dispatch!(level, simd => self.sift(simd, cutoff, limit, &mut chosen));
        chosen.truncate(count);
        Ok(chosen)
    }

    /// A score that about `wanted` children do not exceed.
    fn cutoff(&self, wanted: usize) -> i32 {
        let (parents, moves) = (self.scores.len(), self.moves);
        let children = parents * moves;
        if children <= wanted {
            return i32::MAX;
        }
        let mut sample = [0; SAMPLE_SIZE];
        let sample = &mut sample[..children.min(SAMPLE_SIZE)];
        let size = sample.len();
        for (index, entry) in sample.iter_mut().enumerate() {
            // Parents at even steps, and moves scattered by the golden ratio.
            let scattered = scale((index as u32).wrapping_mul(0x9e37_79b9), moves);
            *entry = match size == children {
                true => self.score(index / moves, index % moves),
                false => self.score(index * parents / SAMPLE_SIZE, scattered),
            };
        }
        *sample.select_nth_unstable(wanted * size / children).1
    }

    /// Fills `chosen` with the children that score at most `cutoff`, and gives their number. Stops
    /// after the block of parents in which that number reaches `limit`.
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, cutoff: i32, limit: usize, chosen: &mut [Child]) -> usize {
        let mut count = 0;
        for (scores, first) in self.scores.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            // A child is chosen if its change is below its parent's allowance.
            let mut allowances = [i16::MIN; BLOCK];
            for (allowance, score) in allowances.iter_mut().zip(scores) {
                let room = cutoff.saturating_sub(score - 1);
                *allowance = room.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
            for move_index in 0..self.moves {
                let changes =
                    i16x32::from_slice(simd, &self.changes.of_move(move_index)[first..][..BLOCK]);
                for lane in bits(changes.simd_lt(allowances).to_bitmask()) {
                    chosen[count] =
                        Child { parent: (first + lane) as u16, move_index: move_index as u16 };
                    count += 1;
                }
            }
            if count >= limit {
                break;
            }
        }
        count
    }
}

/// Maps 32 random bits to a number below `count`.
#[inline]
pub(super) fn scale(bits: u32, count: usize) -> usize {
    ((u64::from(bits) * count as u64) >> 32) as usize
}

/// Moves the `count` lowest scores to the front. Gives a test that, called once on each score,
/// accepts exactly `count` of the lowest, and the earliest where scores are equal. Gives `None` if
/// there are no more than `count` scores.
pub(super) fn best_of(scores: &mut [i32], count: usize) -> Option<impl FnMut(i32) -> bool + use<>> {
    if scores.len() <= count {
        return None;
    }
    let (best, &mut limit, _) = scores.select_nth_unstable(count);
    let mut ties = best.iter().filter(|&&score| score == limit).count();
    Some(move |score| {
        let is_tie = (score == limit) & (ties > 0);
        ties -= usize::from(is_tie);
        (score < limit) | is_tie
    })
}
