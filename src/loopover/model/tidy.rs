//! The tidy form in which solutions are given.

use alloc::vec::Vec;

use super::moves::{Move, Shift};
use super::shape::{Axis, Shape, short_way};
use crate::memory::{Fallible, TryGrow, filled, reserved};

/// Collects shifts into a tidy list of moves.
///
/// Shifts of parallel lines commute, so within a run of them each line moves once, the short way
/// round. A run that comes to nothing lets the runs on both sides of it merge.
pub(crate) struct Tidy {
    shape: Shape,
    /// The runs that are finished, for now.
    moves: Vec<Move>,
    axis: Axis,
    /// The net amount of each line in the open run, or `None` if it is not in `lines`.
    amounts: Vec<Option<i32>>,
    lines: Vec<u16>,
}

impl Tidy {
    pub(crate) fn new(shape: Shape, expected_moves: usize) -> Fallible<Self> {
        let side = shape.rows.max(shape.columns);
        let (moves, amounts, lines) =
            (reserved(expected_moves)?, filled(None, side)?, reserved(side)?);
        Ok(Self { shape, moves, axis: Axis::Row, amounts, lines })
    }

    pub(crate) fn of(shape: Shape, shifts: impl Iterator<Item = Shift>) -> Fallible<Vec<Move>> {
        let mut tidy = Self::new(shape, shifts.size_hint().0)?;
        for shift in shifts {
            tidy.push(shift)?;
        }
        tidy.finish()
    }

    #[inline]
    pub(crate) fn push(&mut self, shift: Shift) -> Fallible<()> {
        if shift.amount == 0 {
            return Ok(());
        }
        if shift.axis != self.axis {
            self.close_run()?;
            self.axis = shift.axis;
            while let Some(earlier) = self.moves.pop_if(|last| last.axis() == shift.axis) {
                self.add(earlier.into());
            }
        }
        self.add(shift);
        Ok(())
    }

    #[inline]
    fn add(&mut self, shift: Shift) {
        let amount = &mut self.amounts[usize::from(shift.line)];
        if amount.is_none() {
            self.lines.push(shift.line);
        }
        *amount = Some(amount.unwrap_or(0) + shift.amount);
    }

    #[inline]
    fn close_run(&mut self) -> Fallible<()> {
        let length = self.shape.length(self.axis);
        for &line in &self.lines {
            let amount = short_way(self.amounts[usize::from(line)].take().unwrap_or(0), length);
            for single in (Shift { axis: self.axis, line, amount }).moves() {
                self.moves.try_push(single)?;
            }
        }
        self.lines.clear();
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Fallible<Vec<Move>> {
        self.close_run()?;
        Ok(self.moves)
    }
}

/// Adds a shift to a tidy list of shifts, and keeps it tidy. Unlike [`Tidy`], this takes no more
/// memory for a long shift than for a short one, but its time grows with the length of a run.
pub(crate) fn push_cancelling(shape: Shape, shifts: &mut Vec<Shift>, shift: Shift) -> Fallible<()> {
    let length = shape.length(shift.axis);
    let mut run = shifts.iter().enumerate().rev().take_while(|(_, known)| known.axis == shift.axis);
    let index = run.find(|(_, known)| known.line == shift.line).map(|(index, _)| index);
    let known = index.map_or(0, |index| shifts.remove(index).amount);
    match short_way(known + shift.amount % length as i32, length) {
        0 => Ok(()),
        amount => shifts.try_push(Shift { amount, ..shift }),
    }
}
