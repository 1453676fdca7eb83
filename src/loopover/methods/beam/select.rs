//! Picks the lowest scores out of many.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::changes::Changes;
use crate::loopover::model::bits;
use crate::memory::{Fallible, filled};

/// The children whose scores are sampled to find a cutoff.
const SAMPLE: usize = 512;

/// The parents that are sifted together.
pub(super) const BLOCK: usize = 32;

/// Every child of some boards: a parent's index and a move's number.
pub(super) struct Children<'a> {
    /// The parents' scores.
    pub(super) scores: &'a [i32],
    pub(super) changes: &'a Changes,
    pub(super) moves: usize,
}

impl Children<'_> {
    #[inline]
    pub(super) fn score(&self, parent: usize, number: usize) -> i32 {
        self.scores[parent] + i32::from(self.changes.of_move(number)[parent])
    }

    /// About `wanted` of the best, and hardly more than `limit` however many scores are equal.
    pub(super) fn best(
        &self,
        level: Level,
        wanted: usize,
        limit: usize,
    ) -> Fallible<Vec<[u16; 2]>> {
        let mut chosen = filled([0; 2], limit + BLOCK * self.moves)?;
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
        let mut sample = [0; SAMPLE];
        let sample = &mut sample[..children.min(SAMPLE)];
        let size = sample.len();
        for (index, entry) in sample.iter_mut().enumerate() {
            // Parents at even steps, and moves scattered by the golden ratio.
            let scattered = scale((index as u32).wrapping_mul(0x9e37_79b9), moves);
            *entry = match size == children {
                true => self.score(index / moves, index % moves),
                false => self.score(index * parents / SAMPLE, scattered),
            };
        }
        *sample.select_nth_unstable(wanted * size / children).1
    }

    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, cutoff: i32, limit: usize, chosen: &mut [[u16; 2]]) -> usize {
        let mut count = 0;
        for (scores, first) in self.scores.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            // A child is chosen if its change is below its parent's allowance.
            let mut allowances = [i16::MIN; BLOCK];
            for (allowance, score) in allowances.iter_mut().zip(scores) {
                let room = cutoff.saturating_sub(score - 1);
                *allowance = room.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
            for number in 0..self.moves {
                let changes =
                    i16x32::from_slice(simd, &self.changes.of_move(number)[first..][..BLOCK]);
                for lane in bits(changes.simd_lt(allowances).to_bitmask()) {
                    chosen[count] = [(first + lane) as u16, number as u16];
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

/// Moves the `count` lowest scores to the front, and gives a test that passes exactly as many:
/// the earliest ones, where scores are equal. Gives `None` if there are no more than `count`.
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
