//! Where a belt should stop next. Slot `s` of the belt is over queue `s + offset`.

use alloc::vec::Vec;

use super::sort::modulo;
use crate::loopover::model::short_way;
use crate::memory::{Fallible, filled};

const NONE: u16 = u16::MAX;

/// The belt turns back only for a tile that is `RELUCTANCE` times nearer than the next one ahead.
/// The offsets behind have just been cleared, so the belt would soon have to reverse again.
const RELUCTANCE: usize = 2;

/// Turning the belt by `amount` brings the tile in `slot` over its `queue`.
pub(crate) struct Stop {
    pub(crate) amount: i32,
    pub(crate) slot: usize,
    pub(crate) queue: usize,
}

pub(crate) struct Timetable {
    offset: usize,
    /// Which way is ahead.
    pub(crate) turns_forward: bool,
    /// For each offset, the first of a list of slots that are then over their queue.
    due: Vec<u16>,
    /// For each slot, the next in its list.
    next_due: Vec<u16>,
}

impl Timetable {
    pub(crate) fn new(slots: usize, turns_forward: bool) -> Fallible<Self> {
        Ok(Self {
            offset: 0,
            turns_forward,
            due: filled(NONE, slots)?,
            next_due: filled(NONE, slots)?,
        })
    }

    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    /// Notes that the slot's tile is for `queue`. The slot must not be in the timetable already.
    #[inline]
    pub(crate) fn schedule(&mut self, slot: usize, queue: usize) {
        let offset = modulo(queue + self.due.len() - slot, self.due.len());
        self.next_due[slot] = core::mem::replace(&mut self.due[offset], slot as u16);
    }

    /// Turns to the nearest tile whose queue has room. That tile leaves the timetable.
    #[inline]
    pub(crate) fn next(&mut self, has_room: impl Fn(usize) -> bool) -> Stop {
        let offset = self.next_stop(&has_room);
        let slot = usize::from(self.due[offset]);
        self.due[offset] = self.next_due[slot];
        Stop { amount: self.turn_to(offset), slot, queue: modulo(slot + offset, self.due.len()) }
    }

    /// Records a turn to `offset`, and gives the amount of that turn.
    #[inline]
    pub(crate) fn turn_to(&mut self, offset: usize) -> i32 {
        let from = core::mem::replace(&mut self.offset, offset);
        short_way(offset as i32 - from as i32, self.due.len())
    }

    #[inline]
    fn next_stop(&mut self, has_room: &impl Fn(usize) -> bool) -> usize {
        let count = self.due.len();
        let step = if self.turns_forward { 1 } else { count - 1 };
        let (mut ahead, mut behind) = (self.offset, self.offset);
        for distance in 1..=count {
            if self.can_push(ahead, has_room) {
                return ahead;
            }
            if distance % RELUCTANCE == 0 {
                behind = modulo(behind + count - step, count);
                if self.can_push(behind, has_room) {
                    return behind;
                }
            }
            ahead = modulo(ahead + step, count);
        }
        unreachable!("a queue that is not full always wants some tile on the belt")
    }

    /// Whether some tile can be pushed at `offset`. Drops the tiles whose queue has filled up since
    /// they were scheduled: they stay on the belt.
    #[inline]
    fn can_push(&mut self, offset: usize, has_room: &impl Fn(usize) -> bool) -> bool {
        while self.due[offset] != NONE {
            let slot = usize::from(self.due[offset]);
            if has_room(modulo(slot + offset, self.due.len())) {
                return true;
            }
            self.due[offset] = self.next_due[slot];
        }
        false
    }
}
