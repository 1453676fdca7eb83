//! Moves, and the tidy form in which solutions are given.

use std::fmt;

use super::board::{Place, Shape};
use crate::memory::{Fallible, TryGrow, filled, reserved};

/// The way that a row or a column moves. Each value is the direction's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u16)]
pub enum Direction {
    /// A row moves left.
    Left = b'L' as u16,
    /// A row moves right.
    Right = b'R' as u16,
    /// A column moves up.
    Up = b'U' as u16,
    /// A column moves down.
    Down = b'D' as u16,
}

impl Direction {
    pub(crate) fn from_letter(letter: u16) -> Option<Self> {
        [Self::Left, Self::Right, Self::Up, Self::Down]
            .into_iter()
            .find(|&known| known as u16 == letter)
    }
}

/// A shift of one row or column by one cell. It is displayed as `L0`, `D3` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Move {
    /// Which way the line moves, and so whether it is a row or a column.
    pub direction: Direction,
    /// The row from the top or the column from the left, from 0.
    pub index: u16,
}

impl Move {
    /// `forward` is right for a row and down for a column.
    #[inline]
    pub(super) fn new(axis: Axis, line: usize, forward: bool) -> Self {
        use Direction::{Down, Left, Right, Up};
        Self {
            direction: [[Left, Right], [Up, Down]][axis as usize][usize::from(forward)],
            index: line as u16,
        }
    }

    #[inline]
    pub(super) fn axis(self) -> Axis {
        match self.direction {
            Direction::Left | Direction::Right => Axis::Row,
            Direction::Up | Direction::Down => Axis::Column,
        }
    }

    #[inline]
    pub(super) fn line(self) -> usize {
        usize::from(self.index)
    }

    #[inline]
    pub(super) fn is_forward(self) -> bool {
        matches!(self.direction, Direction::Right | Direction::Down)
    }

    pub(super) fn inverse(self) -> Self {
        Self::new(self.axis(), self.line(), !self.is_forward())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.direction as u8), self.index)
    }
}

/// The kind of line that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Row,
    Column,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::Row, Self::Column];

    #[inline]
    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A shift of one line by any amount. Positive is right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    pub(super) axis: Axis,
    pub(super) line: u16,
    pub(super) amount: i32,
}

impl Shift {
    pub(super) fn inverse(self) -> Self {
        Self { amount: -self.amount, ..self }
    }

    pub(super) fn moves(self) -> impl Iterator<Item = Move> {
        let single = Move::new(self.axis, self.line.into(), self.amount > 0);
        std::iter::repeat_n(single, self.amount.unsigned_abs() as usize)
    }

    /// The moves with equal neighbours merged.
    pub(super) fn merged(moves: &[Move]) -> impl Iterator<Item = Self> {
        moves.chunk_by(PartialEq::eq).map(|same| {
            let single = Self::from(same[0]);
            Self { amount: single.amount * same.len() as i32, ..single }
        })
    }
}

impl From<Move> for Shift {
    #[inline]
    fn from(single: Move) -> Self {
        Self {
            axis: single.axis(),
            line: single.index,
            amount: if single.is_forward() { 1 } else { -1 },
        }
    }
}

/// The amount nearest to zero that moves a ring of `length` cells as `amount` does.
#[inline]
pub(super) fn short_way(amount: i32, length: usize) -> i32 {
    let length = length as i32;
    if 2 * amount.abs() <= length {
        return amount;
    }
    let forward = if amount.abs() < length {
        amount + length * i32::from(amount < 0)
    } else {
        amount.rem_euclid(length)
    };
    if 2 * forward > length { forward - length } else { forward }
}

/// Where a place's tile is after a shift of less than a full turn.
#[inline]
pub(super) fn carried(shape: Shape, place: Place, shift: Shift) -> Place {
    if place.line(shift.axis) != shift.line {
        return place;
    }
    let length = shape.length(shift.axis) as i32;
    let along = i32::from(place.along(shift.axis)) + shift.amount;
    let along = (along
        + if along < 0 {
            length
        } else if along >= length {
            -length
        } else {
            0
        }) as u16;
    match shift.axis {
        Axis::Row => Place { column: along, ..place },
        Axis::Column => Place { row: along, ..place },
    }
}

/// Turns a solution of the inverse board into one of the board, and the other way round.
pub(super) fn invert(moves: &mut [Move]) {
    moves.reverse();
    for single in moves {
        *single = single.inverse();
    }
}

/// Collects shifts into a tidy list of moves.
///
/// Shifts of parallel lines commute, so within a run of them each line moves once, the short way
/// round. A run that comes to nothing lets the runs on both sides of it merge.
pub(super) struct Tidy {
    shape: Shape,
    /// The runs that are finished, for now.
    moves: Vec<Move>,
    axis: Axis,
    /// The net amount of each line in the open run, or `None` if it is not in `lines`.
    amounts: Vec<Option<i32>>,
    lines: Vec<u16>,
}

impl Tidy {
    pub(super) fn new(shape: Shape, expected_moves: usize) -> Fallible<Self> {
        let side = shape.rows.max(shape.columns);
        let (moves, amounts, lines) =
            (reserved(expected_moves)?, filled(None, side)?, reserved(side)?);
        Ok(Self { shape, moves, axis: Axis::Row, amounts, lines })
    }

    pub(super) fn of(shape: Shape, shifts: impl Iterator<Item = Shift>) -> Fallible<Vec<Move>> {
        let mut tidy = Self::new(shape, shifts.size_hint().0)?;
        for shift in shifts {
            tidy.push(shift)?;
        }
        tidy.finish()
    }

    #[inline]
    pub(super) fn push(&mut self, shift: Shift) -> Fallible<()> {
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

    pub(super) fn finish(mut self) -> Fallible<Vec<Move>> {
        self.close_run()?;
        Ok(self.moves)
    }
}
