//! What steps, clashes and leaving the home column cost, for the argument in the parent module.

use crate::loopover::model::{Measure, short_way};

/// No mark of a direction has this bit.
pub(super) const STAYS: u8 = 0x80;

/// On lines up to this long, many tiles are in their home column, and a clash pays half a step.
const SHORT_LINE: usize = 5;

/// What is paid along one axis.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    measure: Measure,
    length: usize,
    /// For a step, and for a tile that leaves its home column. A clash costs 1.
    step: u32,
    pub(super) leaving: u32,
}

impl Prices {
    pub(super) fn new(measure: Measure, length: usize) -> Self {
        let step = match measure {
            Measure::Shifts => {
                if length <= SHORT_LINE {
                    2
                } else {
                    1
                }
            }
            Measure::Drags => 3,
        };
        // On a line of two, nothing clashes.
        Self { measure, length, step, leaving: 2 * step - u32::from(length > 2) }
    }

    /// What one move makes up for at most.
    pub(super) fn per_move(self) -> u32 {
        self.step * self.length as u32
    }

    /// For a tile that has this far to go: the price of its fewest steps, and its marks as a leaver
    /// and as an arriver. Two marks clash if they have a bit in common. In shifts, they are then equal.
    pub(super) fn of(self, way: i32) -> (u32, [u8; 2]) {
        let (way, length) = (short_way(way, self.length), self.length as i32);
        let marks = match self.measure {
            Measure::Shifts if way == 0 || (length - 2 * way.abs()) * (self.step as i32) < 2 => {
                self.no_marks()
            }
            Measure::Shifts => {
                if way > 0 {
                    [1, 2]
                } else {
                    [2, 1]
                }
            }
            Measure::Drags if way == 0 => self.no_marks(),
            // On a long line, some directions share a bit, and that clash goes uncounted.
            Measure::Drags => [0, !STAYS].map(|flip| flip ^ (1 << (way.rem_euclid(length) % 7))),
        };
        (self.step * self.measure.cost(way) as u32, marks)
    }

    pub(super) fn no_marks(self) -> [u8; 2] {
        [0, if self.measure == Measure::Shifts { 4 } else { 0 }]
    }
}
