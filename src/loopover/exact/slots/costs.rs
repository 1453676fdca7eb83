//! What steps, clashes and leaving the home column cost, for the argument in the parent module. The
//! unit is that argument's `c`, the cost of one clash.
//!
//! A *mark* is a byte that encodes a tile's direction, so that a clash takes one instruction to
//! find.

use crate::loopover::model::{Measure, short_way};

/// The mark of a tile that a move has just brought to its home position. No mark of a direction has
/// this bit.
pub(super) const STAYS: u8 = 0x80;

/// The bits below `STAYS`, each of which marks a direction in drags.
const DIRECTION_BITS: i32 = 7;

/// The longest line on which a clash in shifts costs half a step, and not a whole one. On short
/// lines many tiles are in their home column, and a cheaper clash lets those pay more for leaving.
const MAX_SHORT_LINE: usize = 5;

/// The costs along one axis.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    measure: Measure,
    length: usize,
    /// The cost of one step.
    step: u32,
    /// What a tile that starts in its home column pays for leaving its slot.
    pub(super) leaving: u32,
}

/// A tile's marks in its two roles. A leaver and an arriver clash if their marks have a bit in
/// common. In shifts, the marks are then equal.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub(super) leaver: u8,
    pub(super) arriver: u8,
}

/// What a tile brings to the bound along one axis.
#[derive(Clone, Copy)]
pub(super) struct TileCost {
    /// The cost of the tile's fewest steps.
    pub(super) steps: u32,
    pub(super) marks: Marks,
}

impl Costs {
    pub(super) fn new(measure: Measure, length: usize) -> Self {
        let step = match measure {
            Measure::Shifts if length <= MAX_SHORT_LINE => 2,
            Measure::Shifts => 1,
            Measure::Drags => 3,
        };
        // On a line of two, nothing clashes.
        Self { measure, length, step, leaving: 2 * step - u32::from(length > 2) }
    }

    /// The cost of the steps in one move. A sum divided by this is a bound in moves.
    pub(super) fn per_move(self) -> u32 {
        self.step * self.length as u32
    }

    /// For a tile whose home is `offset` cells further along its line.
    pub(super) fn of(self, offset: i32) -> TileCost {
        let length = self.length as i32;
        let offset = short_way(offset, self.length);
        let long_way_waste = (length - 2 * offset.abs()) * self.step as i32;
        let marks = match self.measure {
            _ if offset == 0 => self.no_direction(),
            Measure::Shifts if long_way_waste < 2 => self.no_direction(),
            Measure::Shifts if offset > 0 => Marks { leaver: 1, arriver: 2 },
            Measure::Shifts => Marks { leaver: 2, arriver: 1 },
            Measure::Drags => {
                // On a long line, some directions share a bit, and their clash goes uncounted.
                let bit = 1 << (offset.rem_euclid(length) % DIRECTION_BITS);
                Marks { leaver: bit, arriver: !STAYS ^ bit }
            }
        };
        TileCost { steps: self.step * self.measure.cost(offset) as u32, marks }
    }

    /// Marks that clash with nothing. In shifts the two differ, as equal marks would clash.
    pub(super) fn no_direction(self) -> Marks {
        Marks { leaver: 0, arriver: if self.measure == Measure::Shifts { 4 } else { 0 } }
    }
}
