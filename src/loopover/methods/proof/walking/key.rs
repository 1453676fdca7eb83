//! The boards of the easier puzzle, as one word each, and their numbers.
//!
//! Such a board is a matrix that counts the tiles by their position along the lines and by their
//! home position. Each of its rows and columns adds up to the number of lines. A *key* has a *lane*
//! of bits for each position, and a lane has a digit for each home but the last, whose count
//! follows.

use crate::memory::{Fallible, collected, filled};

pub(super) const MAX_SIDE: usize = 5;
pub(super) const LANE_BITS: usize = 12;
pub(super) const LANE: u64 = (1 << LANE_BITS) - 1;

/// A lane can hold fewer values than this, as its digits add up to the number of lines at most.
const RANKS: usize = 128;

/// The same where the lines are shorter than the longest.
const SHORT_RANKS: usize = 64;

pub(super) type Matrix = [[u8; MAX_SIDE]; MAX_SIDE];

/// How the keys of one axis are written.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) lines: usize,
    pub(super) length: usize,
    /// What a tile adds to its lane, by its home.
    pub(super) weights: [u64; MAX_SIDE],
}

impl Layout {
    pub(super) fn new(lines: usize, length: usize) -> Self {
        let weight = |home| if home + 1 < length { (lines as u64 + 1).pow(home as u32) } else { 0 };
        Self { lines, length, weights: std::array::from_fn(weight) }
    }

    pub(super) fn key(&self, count: impl Fn(usize, usize) -> u8) -> u64 {
        let lane = |along| {
            (0..self.length)
                .map(|home| u64::from(count(along, home)) * self.weights[home])
                .sum::<u64>()
        };
        (0..self.length).map(|along| lane(along) << (LANE_BITS * along)).sum()
    }

    pub(super) fn matrix(&self, key: u64) -> Matrix {
        lanes(key).map(|lane| self.counts(lane))
    }

    /// How many of a lane's tiles have each home.
    pub(super) fn counts(&self, lane: usize) -> [u8; MAX_SIDE] {
        let mut counts = self.digits(lane);
        counts[self.length - 1] = self.lines as u8 - counts.iter().sum::<u8>();
        counts
    }

    /// The sum of all the lanes of any key.
    fn total(&self) -> usize {
        self.lines * self.weights.iter().sum::<u64>() as usize
    }

    /// The values that a lane can have.
    pub(super) fn lane_values(self) -> impl Iterator<Item = usize> {
        (0..=self.total())
            .filter(move |&lane| usize::from(self.digits(lane).iter().sum::<u8>()) <= self.lines)
    }

    fn digits(&self, mut lane: usize) -> [u8; MAX_SIDE] {
        [(); MAX_SIDE].map(|()| {
            let digit = lane % (self.lines + 1);
            lane /= self.lines + 1;
            digit as u8
        })
    }

    /// A line's lanes after it moves so many steps backward, and forward.
    #[inline(always)]
    pub(super) fn turned(&self, line: u64, steps: usize) -> [u64; 2] {
        let (near, far) = (LANE_BITS * steps, LANE_BITS * (self.length - steps));
        let all = (1 << (LANE_BITS * self.length)) - 1;
        [(line >> near | line << far) & all, (line << near | line >> far) & all]
    }
}

#[inline(always)]
pub(super) fn lanes(key: u64) -> [usize; MAX_SIDE] {
    std::array::from_fn(|along| (key >> (LANE_BITS * along) & LANE) as usize)
}

/// Gives each key a number of its own, with few gaps, so that a table stays in the cache.
///
/// On short lines, three lanes say everything, and their ranks are the digits of the number. Else
/// the sum of the first two lanes and the fifth lane fix the sum of the other two. They name a
/// block, in which the ways of splitting those two sums are the row and the column.
pub(super) struct Numbering {
    /// By its value, a lane's rank among those that can occur.
    ranks: [u8; 1 << LANE_BITS],
    /// By the ranks of two lanes, their rank among the pairs with that sum.
    splits: Vec<[u8; RANKS]>,
    /// By the first sum and the fifth lane's rank: the block's start, times `RANKS`, plus its
    /// width.
    blocks: Vec<[u32; RANKS]>,
    pub(super) count: usize,
}

impl Numbering {
    pub(super) fn new(layout: Layout) -> Fallible<Self> {
        let (full, values) = (layout.total(), collected(layout.lane_values())?);
        let digits = collected((0..=full).map(|lane| layout.digits(lane)))?;
        let add_up = |a: usize, b: usize| {
            digits[a].iter().zip(digits[b]).all(|(a, b)| usize::from(a + b) <= layout.lines)
        };
        let mut ranks = [0; 1 << LANE_BITS];
        values.iter().zip(0..).for_each(|(&lane, rank)| ranks[lane] = rank);
        if layout.length < MAX_SIDE {
            let count = values.len() * SHORT_RANKS * SHORT_RANKS;
            return Ok(Self { ranks, splits: Vec::new(), blocks: Vec::new(), count });
        }
        let (mut splits, mut ways) = (filled([0; RANKS], RANKS)?, filled(0_u8, full + 1)?);
        for (rank, &first) in values.iter().enumerate() {
            for (other, &second) in
                values.iter().enumerate().filter(|&(_, &second)| add_up(first, second))
            {
                splits[rank][other] = ways[first + second];
                ways[first + second] += 1;
            }
        }
        let (mut blocks, mut count) = (filled([0; RANKS], full + 1)?, 0);
        for (sum, blocks) in blocks.iter_mut().enumerate() {
            for (block, &fifth) in
                blocks.iter_mut().zip(&values).filter(|&(_, &fifth)| add_up(sum, fifth))
            {
                let width = usize::from(ways[full - sum - fifth]);
                *block = (count * RANKS + width) as u32;
                count += usize::from(ways[sum]) * width;
            }
        }
        Ok(Self { ranks, splits, blocks, count })
    }

    #[inline(always)]
    pub(super) fn of(&self, key: u64) -> usize {
        let lanes = lanes(key);
        let [a, b, c, d, fifth] = lanes.map(|lane| usize::from(self.ranks[lane]) % RANKS);
        if self.blocks.is_empty() {
            return (a * SHORT_RANKS + b) * SHORT_RANKS + c;
        }
        let (block, splits) =
            (self.blocks[lanes[0] + lanes[1]][fifth] as usize, &self.splits[..RANKS]);
        block / RANKS + block % RANKS * usize::from(splits[a][b]) + usize::from(splits[c][d])
    }
}
