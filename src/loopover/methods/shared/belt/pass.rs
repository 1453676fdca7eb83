//! One pass of a belt over its queues.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::sort::{self, Parity, modulo};
use super::timetable::{Stop, Timetable};
use crate::loopover::model::{Axis, Drag, PathBuilder, Place, Shape};
use crate::memory::{Fallible, collected, filled};

const NONE: u16 = u16::MAX;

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
    /// The tiles whose home is in the next queue if `before_home`, or else in the previous one, in
    /// any order.
    Gathered { before_home: bool },
    /// The queue's own tiles, from front to back.
    InOrder,
}

struct Queue {
    /// How far along the queue's line its next tile was when the belt pass began. The tile that is
    /// pushed in takes that cell, which is where it will be once the queue is full.
    front: usize,
    pushes_left: usize,
}

pub(super) struct Pass<'a> {
    shape: Shape,
    track: &'a Track,
    want: Want,
    /// The home of the tile in each cell. The belt's cells are out of date until `put_belt_back`.
    tiles: &'a mut [Place],
    moves: &'a mut PathBuilder,
    /// The home of the tile in each slot of the belt.
    slots: Vec<Place>,
    timetable: Timetable,
    queues: Vec<Queue>,
    /// For each home, the slot where its tile waits until its queue is ready for it, or `NONE`.
    waiting: Vec<u16>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(
        shape: Shape,
        track: &'a Track,
        want: Want,
        tiles: &'a mut [Place],
        moves: &'a mut PathBuilder,
    ) -> Fallible<Self> {
        let length = shape.length(track.axis);
        let waiting = filled(NONE, if want == Want::InOrder { shape.tiles() } else { 0 })?;
        let timetable = Timetable::new(length, track.turns_forward)?;
        let (slots, queues) = (Vec::new(), Vec::new());
        let mut pass = Self { shape, track, want, tiles, moves, slots, timetable, queues, waiting };
        let pushes_left = shape.lines(track.axis) - 1;
        pass.queues = collected(
            (0..length).map(|queue| Queue { front: pass.behind(queue, track.line), pushes_left }),
        )?;
        pass.slots = collected((0..length).map(|queue| pass.tiles[pass.cell(queue, track.line)]))?;
        Ok(pass)
    }

    #[inline]
    fn cell(&self, queue: usize, along: usize) -> usize {
        let (across, step) = self.shape.strides(self.track.axis);
        along * across + queue * step
    }

    /// The next position along a queue, from front to back.
    #[inline]
    fn behind(&self, queue: usize, along: usize) -> usize {
        let length = self.shape.lines(self.track.axis);
        modulo(along + if self.track.forward_queues[queue] { 1 } else { length - 1 }, length)
    }

    #[inline]
    fn queue_for(&self, tile: Place) -> usize {
        let home = usize::from(tile.along(self.track.axis));
        let count = self.queues.len();
        match self.want {
            Want::Gathered { before_home } => {
                modulo(home + if before_home { count - 1 } else { 1 }, count)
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
            let Stop { amount, slot, queue } =
                self.timetable.next(|queue| self.queues[queue].pushes_left > 0);
            self.turn(amount)?;
            self.push(slot, queue)?;
        }
        debug_assert!(self.queues.iter().all(|queue| queue.pushes_left == 0));
        Ok(())
    }

    /// Enters the slot's tile in the timetable, or in `waiting` if its queue wants others first.
    #[inline]
    fn schedule(&mut self, slot: usize) {
        let tile = self.slots[slot];
        let queue = self.queue_for(tile);
        if self.want == Want::InOrder
            && usize::from(tile.line(self.track.axis)) != self.queues[queue].front
        {
            let home = self.shape.index(tile);
            self.waiting[home] = slot as u16;
            return;
        }
        self.timetable.schedule(slot, queue);
    }

    #[inline]
    fn turn(&mut self, amount: i32) -> Fallible<()> {
        self.moves.push(Drag { axis: self.track.axis, line: self.track.line as u16, amount })
    }

    fn turn_to(&mut self, offset: usize) -> Fallible<()> {
        let amount = self.timetable.turn_to(offset);
        self.turn(amount)
    }

    /// Shifts a queue so that its front tile comes onto the belt if `front_out`, or else the other
    /// way.
    #[inline]
    fn shift_queue(&mut self, queue: usize, front_out: bool) -> Fallible<()> {
        let amount = if self.track.forward_queues[queue] == front_out { -1 } else { 1 };
        self.moves.push(Drag { axis: self.track.axis.other(), line: queue as u16, amount })
    }

    #[inline]
    fn push(&mut self, slot: usize, queue: usize) -> Fallible<()> {
        self.shift_queue(queue, true)?;
        let Queue { front, pushes_left } = self.queues[queue];
        let cell = self.cell(queue, front);
        let front = self.behind(queue, front);
        core::mem::swap(&mut self.slots[slot], &mut self.tiles[cell]);
        self.queues[queue] = Queue { front, pushes_left: pushes_left - 1 };
        let next_home = self.cell(queue, front);
        if let Some(&waiting) = self.waiting.get(next_home).filter(|&&slot| slot != NONE) {
            self.schedule(waiting.into());
        }
        self.schedule(slot);
        Ok(())
    }

    /// Makes the moves that bring each tile on the belt over its queue.
    pub(super) fn sort_belt(&mut self, parity: Parity) -> Fallible<()> {
        let queues = collected(self.slots.iter().map(|&tile| self.queue_for(tile)))?;
        let plan = sort::plan(&queues, self.timetable.offset(), parity)?;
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
