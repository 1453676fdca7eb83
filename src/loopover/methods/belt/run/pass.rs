//! One pass of a belt over its queues.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::sort::{self, Parity, ring};
use crate::loopover::model::{Axis, Place, Shape, Shift, Tidy, short_way};
use crate::memory::{Fallible, collected, filled};

const NONE: u16 = u16::MAX;

/// The belt turns back only for a tile that is this many times nearer than the next one ahead.
/// Behind it is ground that it has just cleared, so it would soon have to turn again.
const RELUCTANCE: usize = 2;

const PUSHES_BETWEEN_POLLS: usize = 1 << 15;

/// Which line is the belt, and which way things move.
pub(super) struct Track {
    pub(super) axis: Axis,
    pub(super) line: usize,
    pub(super) turns_forward: bool,
    /// For each queue, whether its front is the cell after the belt, and not the one before.
    pub(super) forward_queues: Vec<bool>,
}

/// Which tiles a queue takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    /// Those whose home is in the next queue, or in the previous one, in any order.
    Gathered { before_home: bool },
    /// Its own, from front to back.
    InOrder,
}

struct Queue {
    /// How far along the queue's line its next tile was when the pass began. The tile that is
    /// pushed in takes that cell, which is where it will be once the queue is full.
    front: usize,
    pushes_left: usize,
}

/// Slot `s` of the belt is over queue `s + offset`.
pub(super) struct Pass<'a> {
    shape: Shape,
    track: &'a Track,
    want: Want,
    /// The home of the tile in each cell. The belt's cells are out of date until the pass ends.
    tiles: &'a mut [Place],
    moves: &'a mut Tidy,
    slots: Vec<Place>,
    offset: usize,
    queues: Vec<Queue>,
    /// For each offset, the first of a list of slots that are then over their queue.
    due: Vec<u16>,
    /// For each slot, the next in its list.
    next_due: Vec<u16>,
    /// For each home, the slot where its tile waits for its turn.
    waiting: Vec<u16>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(
        shape: Shape,
        track: &'a Track,
        want: Want,
        tiles: &'a mut [Place],
        moves: &'a mut Tidy,
    ) -> Fallible<Self> {
        let length = shape.length(track.axis);
        let waiting = filled(NONE, if want == Want::InOrder { shape.tiles() } else { 0 })?;
        let (due, next_due) = (filled(NONE, length)?, filled(NONE, length)?);
        let (slots, queues) = (Vec::new(), Vec::new());
        let mut pass = Self {
            shape,
            track,
            want,
            tiles,
            moves,
            slots,
            offset: 0,
            queues,
            due,
            next_due,
            waiting,
        };
        let pushes_left = shape.lines(track.axis) - 1;
        pass.queues = collected(
            (0..length).map(|queue| Queue { front: pass.behind(queue, track.line), pushes_left }),
        )?;
        pass.slots = collected((0..length).map(|queue| pass.tiles[pass.cell(queue, track.line)]))?;
        Ok(pass)
    }

    #[inline]
    fn cell(&self, queue: usize, along: usize) -> usize {
        let (across, step) = self.shape.steps(self.track.axis);
        along * across + queue * step
    }

    /// The next position along a queue, from front to back.
    #[inline]
    fn behind(&self, queue: usize, along: usize) -> usize {
        let length = self.shape.lines(self.track.axis);
        ring(along + if self.track.forward_queues[queue] { 1 } else { length - 1 }, length)
    }

    #[inline]
    fn queue_for(&self, tile: Place) -> usize {
        let (home, count) = (usize::from(tile.along(self.track.axis)), self.queues.len());
        match self.want {
            Want::Gathered { before_home } => {
                ring(home + if before_home { count - 1 } else { 1 }, count)
            }
            Want::InOrder => home,
        }
    }

    /// Pushes until every queue is full.
    pub(super) fn fill_queues<E: From<TryReserveError>>(
        &mut self,
        poll: &mut dyn FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        (0..self.slots.len()).for_each(|slot| self.schedule(slot));
        for count in 1..=self.shape.tiles() - self.slots.len() {
            if count % PUSHES_BETWEEN_POLLS == 0 {
                poll()?;
            }
            let offset = self.next_stop();
            self.turn_to(offset)?;
            let slot = usize::from(self.due[offset]);
            self.due[offset] = self.next_due[slot];
            self.push(slot)?;
        }
        debug_assert!(self.queues.iter().all(|queue| queue.pushes_left == 0));
        Ok(())
    }

    /// Notes when the slot's tile will be over its queue, or that it has come out too early.
    #[inline]
    fn schedule(&mut self, slot: usize) {
        let (tile, count) = (self.slots[slot], self.slots.len());
        let queue = self.queue_for(tile);
        if self.want == Want::InOrder
            && usize::from(tile.line(self.track.axis)) != self.queues[queue].front
        {
            let home = self.shape.index(tile);
            self.waiting[home] = slot as u16;
            return;
        }
        let offset = ring(queue + count - slot, count);
        self.next_due[slot] = core::mem::replace(&mut self.due[offset], slot as u16);
    }

    /// The nearest offset at which a tile can be pushed.
    #[inline]
    fn next_stop(&mut self) -> usize {
        let count = self.slots.len();
        let step = if self.track.turns_forward { 1 } else { count - 1 };
        let (mut ahead, mut behind) = (self.offset, self.offset);
        for distance in 1..=count {
            if self.has_work(ahead) {
                return ahead;
            }
            if distance % RELUCTANCE == 0 {
                behind = ring(behind + count - step, count);
                if self.has_work(behind) {
                    return behind;
                }
            }
            ahead = ring(ahead + step, count);
        }
        unreachable!("a queue that is not full always wants some tile on the belt")
    }

    /// Drops the tiles whose queue has filled up since they were scheduled: they stay on the belt.
    #[inline]
    fn has_work(&mut self, offset: usize) -> bool {
        while self.due[offset] != NONE {
            let slot = usize::from(self.due[offset]);
            if self.queues[ring(slot + offset, self.slots.len())].pushes_left > 0 {
                return true;
            }
            self.due[offset] = self.next_due[slot];
        }
        false
    }

    #[inline]
    fn turn_to(&mut self, offset: usize) -> Fallible<()> {
        let amount = short_way(offset as i32 - self.offset as i32, self.slots.len());
        self.offset = offset;
        self.moves.push(Shift { axis: self.track.axis, line: self.track.line as u16, amount })
    }

    /// Shifts a queue so that its front tile comes onto the belt, or the other way.
    #[inline]
    fn shift_queue(&mut self, queue: usize, front_out: bool) -> Fallible<()> {
        let amount = if self.track.forward_queues[queue] == front_out { -1 } else { 1 };
        self.moves.push(Shift { axis: self.track.axis.other(), line: queue as u16, amount })
    }

    #[inline]
    fn push(&mut self, slot: usize) -> Fallible<()> {
        let queue = ring(slot + self.offset, self.slots.len());
        self.shift_queue(queue, true)?;
        let Queue { front, pushes_left } = self.queues[queue];
        let (cell, front) = (self.cell(queue, front), self.behind(queue, front));
        core::mem::swap(&mut self.slots[slot], &mut self.tiles[cell]);
        self.queues[queue] = Queue { front, pushes_left: pushes_left - 1 };
        if let Some(&waiting) =
            self.waiting.get(self.cell(queue, front)).filter(|&&slot| slot != NONE)
        {
            self.schedule(waiting.into());
        }
        self.schedule(slot);
        Ok(())
    }

    /// Makes the moves that bring each tile on the belt over its queue.
    pub(super) fn sort_belt(&mut self, parity: Parity) -> Fallible<()> {
        let queues = collected(self.slots.iter().map(|&tile| self.queue_for(tile)))?;
        let plan = sort::plan(&queues, self.offset, parity)?;
        let mut is_shifted = filled(false, queues.len())?;
        for swap in &plan.swaps {
            self.turn_to(swap.offset)?;
            is_shifted[swap.queue] ^= true;
            self.shift_queue(swap.queue, is_shifted[swap.queue])?;
        }
        for queue in (0..queues.len()).filter(|&queue| is_shifted[queue]) {
            self.send_front_to_back(queue);
        }
        self.turn_to(plan.end)
    }

    /// Records what an odd number of swaps does to a queue.
    fn send_front_to_back(&mut self, queue: usize) {
        let mut along = self.behind(queue, self.track.line);
        while self.behind(queue, along) != self.track.line {
            let next = self.behind(queue, along);
            self.tiles.swap(self.cell(queue, along), self.cell(queue, next));
            along = next;
        }
    }

    /// Records each tile on the belt as standing over its queue.
    pub(super) fn put_belt_back(self) {
        for &tile in &self.slots {
            self.tiles[self.cell(self.queue_for(tile), self.track.line)] = tile;
        }
    }
}
