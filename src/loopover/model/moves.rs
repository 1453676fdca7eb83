//! Moves as callers see them, and drags as the solver does.

use core::fmt;

use super::shape::{Axis, Place, Shape};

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

/// A shift or a drag of one row or column. It is displayed as `L0`, `D3x2` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Move {
    /// Which way the line moves, and so whether it is a row or a column.
    pub direction: Direction,
    /// The row from the top or the column from the left, from 0.
    pub index: u16,
    /// How many cells the line moves: 1 for a single shift.
    pub amount: u16,
}

impl Move {
    /// A single shift. `forward` is right for a row and down for a column.
    #[inline]
    pub(crate) fn new(axis: Axis, line: usize, forward: bool) -> Self {
        use Direction::{Down, Left, Right, Up};
        Self {
            direction: [[Left, Right], [Up, Down]][axis as usize][usize::from(forward)],
            index: line as u16,
            amount: 1,
        }
    }

    #[inline]
    pub(crate) fn axis(self) -> Axis {
        match self.direction {
            Direction::Left | Direction::Right => Axis::Row,
            Direction::Up | Direction::Down => Axis::Column,
        }
    }

    #[inline]
    pub(crate) fn is_forward(self) -> bool {
        matches!(self.direction, Direction::Right | Direction::Down)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.direction as u8), self.index)?;
        if self.amount == 1 { Ok(()) } else { write!(f, "x{}", self.amount) }
    }
}

/// A turn of one line by any amount. Positive is right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drag {
    pub(crate) axis: Axis,
    pub(crate) line: u16,
    pub(crate) amount: i32,
}

impl Drag {
    pub(crate) fn inverse(self) -> Self {
        Self { amount: -self.amount, ..self }
    }
}

impl From<Move> for Drag {
    #[inline]
    fn from(given: Move) -> Self {
        let cells = i32::from(given.amount);
        let amount = if given.is_forward() { cells } else { -cells };
        Self { axis: given.axis(), line: given.index, amount }
    }
}

impl From<Drag> for Move {
    /// The drag must be of at most a whole turn.
    fn from(Drag { axis, line, amount }: Drag) -> Self {
        Self { amount: amount.unsigned_abs() as u16, ..Self::new(axis, line.into(), amount > 0) }
    }
}

/// Where the tile at `place` is after a drag of at most a whole turn.
#[inline]
pub(crate) fn carried(shape: Shape, place: Place, drag: Drag) -> Place {
    if place.line(drag.axis) != drag.line {
        return place;
    }
    let length = shape.length(drag.axis) as i32;
    debug_assert!(drag.amount.abs() <= length);
    let along = i32::from(place.along(drag.axis)) + drag.amount;
    let wrap = if along < 0 {
        length
    } else if along >= length {
        -length
    } else {
        0
    };
    let along = (along + wrap) as u16;
    match drag.axis {
        Axis::Row => Place { column: along, ..place },
        Axis::Column => Place { row: along, ..place },
    }
}
