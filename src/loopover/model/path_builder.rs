//! Makes a path of any drags, by cancelling them.
//!
//! Drags of parallel lines commute, so within a run of them each line needs to move only once. A
//! run that comes to nothing lets the runs on both sides of it merge.

use alloc::vec::Vec;

use super::moves::Drag;
use super::path::{Path, Stored};
use super::shape::{Axis, Shape, short_way};
use crate::memory::{Fallible, TryGrow, filled, reserved};

pub(crate) struct PathBuilder {
    shape: Shape,
    drags: Vec<Stored>,
    /// The last run's kind of line, and where it starts.
    axis: Axis,
    start: usize,
    /// Where each line's drag is in that run. If it has none there, this is stale.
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
            (self.axis, self.start) = (drag.axis, end);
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

    /// How far the drag's line turns in the last run: now, and after `push_with_period`.
    #[inline]
    pub(crate) fn net_turns(&self, drag: Drag, period: usize) -> [i32; 2] {
        let known = self.find(drag).map_or(0, |index| self.drag(index).amount);
        [known, short_way(known + drag.amount, period)]
    }

    pub(crate) fn last(&self) -> Option<Drag> {
        self.drags.last().map(|&drag| drag.into())
    }

    /// The drag of the last run that this one would merge with.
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
            let line = self.drag(index).line;
            self.indexes[usize::from(line)] = index;
        } else if index == self.start {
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

/// Adds an amount to a drag of the list's last run. If nothing is left, the last takes its place.
#[inline]
pub(crate) fn absorb<D>(shape: Shape, drags: &mut Vec<D>, index: usize, amount: i32)
where
    D: Copy + From<Drag> + Into<Drag>,
{
    let known: Drag = drags[index].into();
    match short_way(known.amount + amount, shape.length(known.axis)) {
        0 => drop(drags.swap_remove(index)),
        amount => drags[index] = Drag { amount, ..known }.into(),
    }
}
