//! The way round in which the solver holds a board.
//!
//! A board and its transpose are one puzzle, so both are turned the same way up, and get the same
//! answer. A board with free cells is also held backwards, as `Picture` explains.

use alloc::vec::Vec;

use super::board::{Board, Goal};
use super::matched::Matched;
use super::moves::Drag;
use super::path::Path;
use super::picture::Picture;
use super::shape::{Place, Shape};
use crate::memory::{Fallible, filled, reserved};

#[derive(Clone, Copy)]
pub(crate) struct Orientation {
    is_transposed: bool,
    is_inverse: bool,
}

impl Orientation {
    /// Makes a tall board a wide one. Of a square and its transpose, the lesser is taken.
    pub(crate) fn of(board: Board) -> Fallible<(Self, Board)> {
        let (Shape { rows, columns }, is_inverse) = (board.shape, board.is_inverse());
        let other = (rows >= columns).then(|| transposed(&board)).transpose()?;
        let other = other.filter(|other| rows > columns || cells(other) < cells(&board));
        Ok((Self { is_transposed: other.is_some(), is_inverse }, other.unwrap_or(board)))
    }

    /// Turns a solution of the caller's board into one of the solver's, and the other way round.
    pub(crate) fn turn(self, path: Path) -> Path {
        let path = if self.is_transposed { path.transposed() } else { path };
        if self.is_inverse { path.inverse() } else { path }
    }

    /// The same line's move on the other of the two boards. Unlike `turn`, it never undoes the move.
    pub(crate) fn turn_drag(self, drag: Drag) -> Drag {
        if self.is_transposed { Drag { axis: drag.axis.other(), ..drag } } else { drag }
    }

    /// The shape of the caller's board, from that of the solver's.
    pub(crate) fn shape_given(self, Shape { rows, columns }: Shape) -> Shape {
        if self.is_transposed {
            Shape { rows: columns, columns: rows }
        } else {
            Shape { rows, columns }
        }
    }
}

fn cells(board: &Board) -> (&[Place], &[u32], &[u32]) {
    match &board.goal {
        Goal::Distinct(tiles) => (&tiles.homes, &[], &[]),
        Goal::Kinds(picture) => (&[], &picture.held, &picture.wanted),
    }
}

fn transposed(board: &Board) -> Fallible<Board> {
    let shape = Shape { rows: board.shape.columns, columns: board.shape.rows };
    let goal = match &board.goal {
        Goal::Distinct(tiles) => {
            let flip = |Place { row, column }| Place { row: column, column: row };
            Goal::Distinct(Matched {
                shape,
                homes: by_columns(shape, &tiles.homes, flip)?,
                ..*tiles
            })
        }
        Goal::Kinds(picture) => {
            // Kinds are numbered as they first come, after any blank.
            let (mut numbers, mut count) = (filled(None, picture.kinds)?, 0);
            let mut number = |kind: u32| {
                *numbers[kind as usize].get_or_insert_with(|| {
                    count += 1;
                    count - 1
                })
            };
            let blank = picture.blank.map(&mut number);
            let held = by_columns(shape, &picture.held, &mut number)?;
            let wanted = by_columns(shape, &picture.wanted, &mut number)?;
            Goal::Kinds(Picture { shape, held, wanted, blank, ..*picture })
        }
    };
    Ok(Board::new(goal, board.measure))
}

/// Cells in reading order, for the transpose that has this shape.
fn by_columns<T: Copy>(shape: Shape, cells: &[T], mut map: impl FnMut(T) -> T) -> Fallible<Vec<T>> {
    let mut turned = reserved(cells.len())?;
    for row in 0..shape.rows {
        turned.extend(cells[row..].iter().step_by(shape.rows).map(|&cell| map(cell)));
    }
    Ok(turned)
}
