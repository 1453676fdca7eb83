//! The rolling-block puzzle: the fewest holes that stop the block from reaching its goal.
//!
//! A board is a grid of `.` (floor), `H` (hole), `b` (start, one or more) and `$` (goal, exactly
//! one), at most 16,384 a side. A 1x1x2 block stands upright on any start. It tips over onto the
//! next two cells, and from there can only tip up along its length. It falls if nothing under it
//! is solid, and wins by standing upright on the goal.
//!
//! Every function takes time linear in the text. Each fails with [`ErrorKind::Board`] for faulty
//! text, [`ErrorKind::TooLarge`] past a limit, and [`ErrorKind::Memory`] if memory runs out.

mod board;
mod route;
mod scan;
mod solver;

use crate::error::{Error, ErrorKind, Result};
use crate::memory::{collected, reserved_string};
use board::with_board;
use solver::{Board, Cut, Lattice};

/// A place on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Cell {
    /// From 0, at the top.
    pub row: u32,
    /// From 0, at the left.
    pub column: u32,
}

impl Cell {
    fn at(board: Board<'_>, index: usize) -> Self {
        Self { row: (index / board.stride) as u32, column: (index % board.stride) as u32 }
    }
}

/// The fewest floor cells to turn into holes so that no start can reach the goal: 0 to 8.
///
/// Fails with [`ErrorKind::Impossible`] if no set of holes will do.
///
/// ```
/// assert_eq!(puzzles::block::min_holes("b..$\n....\nHHHH\nHHHH"), Ok(2));
/// ```
pub fn min_holes(board: impl AsRef<[u8]>) -> Result<u32> {
    with_board(board.as_ref(), |board| Ok(cut(board)?.holes().len() as u32))
}

/// One smallest set of cells to turn into holes, in reading order.
///
/// Fails with [`ErrorKind::Impossible`] if no set of holes will do.
pub fn find_holes(board: impl AsRef<[u8]>) -> Result<Vec<Cell>> {
    with_board(board.as_ref(), |board| {
        let mut holes = collected(cut(board)?.holes().iter().map(|&index| Cell::at(board, index)))?;
        holes.sort_unstable();
        Ok(holes)
    })
}

/// A shortest win: the cells where the block stands upright, from a start to the goal.
///
/// Fails with [`ErrorKind::Impossible`] if no start can reach the goal.
pub fn find_route(board: impl AsRef<[u8]>) -> Result<Vec<Cell>> {
    with_board(board.as_ref(), |board| {
        let lattice = Lattice::new(board);
        let nodes = route::shortest(&lattice)?.ok_or_else(|| {
            Error::new(
                ErrorKind::Impossible,
                "the board cannot be won: no start can reach the goal",
            )
        })?;
        Ok(collected(nodes.map(|node| Cell::at(board, lattice.index(node))))?)
    })
}

/// The board in the plain form: one character a cell, with `\n` between rows.
///
/// ```
/// assert_eq!(puzzles::block::to_plain(r#"{"B..$", "hhhh"}"#).unwrap(), "b..$\nHHHH");
/// ```
pub fn to_plain(board: impl AsRef<[u8]>) -> Result<String> {
    with_board(board.as_ref(), |board| {
        let mut text = reserved_string(board.rows * (board.columns + 1))?;
        for row in board.cells.chunks(board.stride) {
            text.extend(row[..board.columns].iter().map(|&cell| char::from(cell)));
            text.push('\n');
        }
        text.pop();
        Ok(text)
    })
}

fn cut(board: Board<'_>) -> Result<Cut> {
    Cut::find(board)?.ok_or_else(|| {
        let why = "the goal cannot be blocked: a start is three cells from it, \
                   and another start between them holds the block up";
        Error::new(ErrorKind::Impossible, why)
    })
}
