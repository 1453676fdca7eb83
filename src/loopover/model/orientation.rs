//! Whether the solver holds a board transposed, or backwards.
//!
//! A board and its transpose are one puzzle, so both are brought to one canonical form, and get the
//! same answer. A board with free cells is also held backwards, as `Picture` explains.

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
    /// The canonical form of a board, and how it differs from the board given. A tall board is
    /// transposed. Of a square board and its transpose, the one with the lesser `sort_key` is
    /// taken.
    pub(crate) fn of(board: Board) -> Fallible<(Self, Board)> {
        let Shape { rows, columns } = board.shape;
        let is_inverse = board.is_inverse();
        let other = (rows >= columns).then(|| transposed(&board)).transpose()?;
        let other = other.filter(|other| rows > columns || sort_key(other) < sort_key(&board));
        Ok((Self { is_transposed: other.is_some(), is_inverse }, other.unwrap_or(board)))
    }

    /// Converts a solution of the caller's board into one of the solver's, and the other way round.
    pub(crate) fn convert(self, path: Path) -> Path {
        let path = if self.is_transposed { path.transposed() } else { path };
        if self.is_inverse { path.inverse() } else { path }
    }

    /// Converts a drag on the caller's board into the same drag on the solver's, and the other way
    /// round. Unlike `convert`, it never inverts the drag.
    pub(crate) fn convert_drag(self, drag: Drag) -> Drag {
        if self.is_transposed { Drag { axis: drag.axis.other(), ..drag } } else { drag }
    }

    /// The shape of the caller's board, from that of the solver's.
    pub(crate) fn callers_shape(self, Shape { rows, columns }: Shape) -> Shape {
        if self.is_transposed {
            Shape { rows: columns, columns: rows }
        } else {
            Shape { rows, columns }
        }
    }
}

fn sort_key(board: &Board) -> (&[Place], &[u32], &[u32]) {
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
            // Kinds are renumbered in order of first appearance, after any blank.
            let mut numbers = filled(None, picture.kinds)?;
            let mut count = 0;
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

/// Transposes `cells`, and applies `map` to each. `shape` is that of the result.
fn by_columns<T: Copy>(shape: Shape, cells: &[T], mut map: impl FnMut(T) -> T) -> Fallible<Vec<T>> {
    let mut transposed = reserved(cells.len())?;
    for row in 0..shape.rows {
        transposed.extend(cells[row..].iter().step_by(shape.rows).map(|&cell| map(cell)));
    }
    Ok(transposed)
}
