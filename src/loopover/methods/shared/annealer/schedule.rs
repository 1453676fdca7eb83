//! The annealer's parameters: the cost of a misplaced tile, the cost of a drag, and the mix of
//! edits.

use super::metropolis::{BIT, threshold};
use crate::loopover::model::{Axis, Random, Shape, ring_distance, short_way};
use crate::memory::{Fallible, filled};

/// The number of stages in an annealing run. They get equal work, and each has fixed parameters.
pub(crate) const STAGES: i32 = 64;

/// The chance of an edit that is tried every time.
pub(crate) const ALWAYS: i32 = 1024;

/// The parameters at each stage, from 0. Costs are in parts of `BIT`.
pub(crate) trait Schedule {
    /// The cost of a misplaced tile. `distance` is above 0, and in the unit of the run's `Gap`.
    fn tile_cost(&self, stage: i32, distance: u8) -> i32;

    /// The cost of a drag by `cells`, which is from 1 to half the line.
    fn drag_cost(&self, stage: i32, axis: Axis, cells: i32) -> i32;

    /// The edits to try on lines of this axis.
    fn edits(&self, stage: i32, axis: Axis) -> Edits;
}

/// How often each edit is tried at a point of the list, in parts of `ALWAYS`.
#[derive(Clone, Copy)]
pub(crate) struct Edits {
    /// A new drag is inserted.
    pub(crate) insertions: i32,
    /// An insertion's amount comes from a vote of the line's tiles, and not from a guess.
    pub(crate) votes: i32,
    pub(crate) deletions: i32,
    /// The point stops part of the way through a drag, so that a wrap can go there.
    pub(crate) splits: i32,
    /// A drag is wrapped in a new crossing drag and its inverse.
    pub(crate) wraps: i32,
    /// An edit takes part of a drag, and not the whole.
    pub(crate) partial_drags: i32,
    /// A crossing line is tried with every amount up to a guessed one, either way.
    pub(crate) other_amounts: i32,
    /// Not a chance: the most tiles that vote.
    pub(crate) voters: i32,
    /// Not a chance: the median number of cells beyond the first in a guessed amount, in parts of
    /// `BIT`.
    pub(crate) guessed_cells: i32,
}

impl Edits {
    /// Only passings by whole drags are tried.
    pub(crate) const NONE: Self = Self {
        insertions: 0,
        votes: 0,
        deletions: 0,
        splits: 0,
        wraps: 0,
        partial_drags: 0,
        other_amounts: 0,
        voters: 0,
        guessed_cells: 0,
    };

    /// A random size for a drag: at least one cell, with an exponential tail.
    #[inline]
    pub(super) fn guess_cells(&self, random: &mut Random) -> i32 {
        1 + threshold(random) * self.guessed_cells / (BIT * BIT)
    }

    /// A random amount for a line of `length` cells. The amount may be 0.
    #[inline]
    pub(super) fn guess_amount(&self, length: usize, random: &mut Random) -> i32 {
        let cells = self.guess_cells(random);
        short_way(if random.coin() { cells } else { -cells }, length)
    }
}

/// True with probability `chance / ALWAYS`.
#[inline(always)]
pub(super) fn happens(chance: i32, random: &mut Random) -> bool {
    chance >= ALWAYS || chance > 0 && (random.below_small(ALWAYS as usize) as i32) < chance
}

/// A schedule's parameters at one stage, as tables.
pub(crate) struct Stage {
    /// By distance.
    pub(super) tile_costs: [i32; 256],
    /// By axis, and by cells up to a whole turn.
    drag_costs: [Vec<i32>; 2],
    pub(super) edits: [Edits; 2],
}

impl Stage {
    /// Until a stage is `set`, a tile costs its distance, and drags are free.
    pub(super) fn new(shape: Shape) -> Fallible<Self> {
        Ok(Self {
            tile_costs: std::array::from_fn(|distance| distance as i32),
            drag_costs: [filled(0, shape.columns + 1)?, filled(0, shape.rows + 1)?],
            edits: [Edits::NONE; 2],
        })
    }

    pub(super) fn set(&mut self, schedule: &dyn Schedule, stage: i32) {
        for distance in 1..=u8::MAX {
            self.tile_costs[usize::from(distance)] = schedule.tile_cost(stage, distance);
        }
        for (axis, costs) in Axis::BOTH.into_iter().zip(&mut self.drag_costs) {
            let length = costs.len() - 1;
            for (cells, cost) in costs[..length].iter_mut().enumerate().skip(1) {
                *cost = schedule.drag_cost(stage, axis, ring_distance(0, cells, length) as i32);
            }
        }
        self.edits = Axis::BOTH.map(|axis| schedule.edits(stage, axis));
    }

    #[inline(always)]
    pub(super) fn tile_cost(&self, distance: u8) -> i32 {
        self.tile_costs[usize::from(distance)]
    }

    /// `amount` is at most a whole turn, either way.
    #[inline(always)]
    pub(super) fn drag_cost(&self, axis: Axis, amount: i32) -> i32 {
        self.drag_costs[axis as usize][amount.unsigned_abs() as usize]
    }
}
