//! Makes a simplified path from any drags, by merging and cancelling them.
//!
//! Drags of parallel lines commute, so within a parallel run (a stretch of drags on one axis) each
//! line needs to move only once. A run that cancels out lets the runs on both sides of it merge.

use alloc::vec::Vec;

use super::moves::Drag;
use super::path::{Path, Stored};
use super::shape::{Axis, Shape, short_way};
use crate::memory::{Fallible, TryGrow, filled, reserved};

pub(crate) struct PathBuilder {
    shape: Shape,
    drags: Vec<Stored>,
    /// The last parallel run's axis, and the index of its first drag.
    axis: Axis,
    start: usize,
    /// For each line, the index of its drag in the last run. The entry is stale if the line has no
    /// drag there.
    indexes: Vec<usize>,
}

impl PathBuilder {
    pub(crate) fn new(shape: Shape, expected_drags: usize) -> Fallible<Self> {
        let indexes = filled(usize::MAX, shape.rows.max(shape.columns))?;
        Ok(Self { shape, drags: reserved(expected_drags)?, axis: Axis::Row, start: 0, indexes })
    }

    pub(crate) fn of(shape: Shape, mut drags: impl Iterator<Item = Drag>) -> Fallible<Path> {
        let mut builder = Self::new(shape, drags.size_hint().0)?;
        drags.try_for_each(|drag| builder.push(drag))?;
        Ok(builder.finish())
    }

    #[inline]
    pub(crate) fn push(&mut self, drag: Drag) -> Fallible<()> {
        let drag = Drag { amount: short_way(drag.amount, self.shape.length(drag.axis)), ..drag };
        if drag.amount == 0 {
            return Ok(());
        }
        if let Some(index) = self.find(drag) {
            self.merge(index, drag.amount);
            return Ok(());
        }
        let end = self.drags.len();
        if drag.axis != self.axis {
            self.axis = drag.axis;
            self.start = end;
        }
        self.indexes[usize::from(drag.line)] = end;
        self.drags.try_push(drag.into())
    }

    /// As `push`, for a line that looks the same after a turn of `period` cells.
    #[inline]
    pub(crate) fn push_with_period(&mut self, drag: Drag, period: usize) -> Fallible<()> {
        let [before, after] = self.net_turns(drag, period);
        self.push(Drag { amount: after - before, ..drag })
    }

    /// The net turn of the drag's line in the last parallel run, before and after
    /// `push_with_period`.
    #[inline]
    pub(crate) fn net_turns(&self, drag: Drag, period: usize) -> [i32; 2] {
        let existing = self.find(drag).map_or(0, |index| self.drag(index).amount);
        [existing, short_way(existing + drag.amount, period)]
    }

    pub(crate) fn last(&self) -> Option<Drag> {
        self.drags.last().map(|&drag| drag.into())
    }

    /// The index of the drag in the last parallel run that `drag` would merge with.
    #[inline]
    fn find(&self, drag: Drag) -> Option<usize> {
        let index = self.indexes[usize::from(drag.line)];
        let is_in_run = drag.axis == self.axis && (self.start..self.drags.len()).contains(&index);
        (is_in_run && self.drag(index).line == drag.line).then_some(index)
    }

    #[inline]
    fn drag(&self, index: usize) -> Drag {
        self.drags[index].into()
    }

    fn merge(&mut self, index: usize, amount: i32) {
        absorb(self.shape, &mut self.drags, index, amount);
        if index < self.drags.len() {
            // If the drag cancelled out, another has taken its index.
            let line = self.drag(index).line;
            self.indexes[usize::from(line)] = index;
        } else if index == self.start {
            // The last run has cancelled out, so the run before it is open again.
            self.axis = self.axis.other();
            while self.start > 0 && self.drag(self.start - 1).axis == self.axis {
                self.start -= 1;
                let line = self.drag(self.start).line;
                self.indexes[usize::from(line)] = self.start;
            }
        }
    }

    pub(crate) fn finish(self) -> Path {
        Path::new(self.drags)
    }
}

/// Adds `amount` to the drag at `index`, which must be in the list's last parallel run. If they
/// cancel out, the list's last drag takes that index.
#[inline]
pub(crate) fn absorb<D>(shape: Shape, drags: &mut Vec<D>, index: usize, amount: i32)
where
    D: Copy + From<Drag> + Into<Drag>,
{
    let existing: Drag = drags[index].into();
    match short_way(existing.amount + amount, shape.length(existing.axis)) {
        0 => drop(drags.swap_remove(index)),
        amount => drags[index] = Drag { amount, ..existing }.into(),
    }
}
