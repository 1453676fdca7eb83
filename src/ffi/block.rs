//! The block puzzle's functions.

use libc::c_char;

use super::guard::{guard, guard_pointer};
use super::input::text;
use super::output::{free_list, give_list, start_of};
use super::status::puzzles_error;
use crate::block::{self, Cell};
use crate::error::Result;

/// A place on a block board, from 0 at the top left.
#[repr(C)]
pub struct puzzles_cell {
    pub row: u32,
    pub column: u32,
}

const _: () = assert!(size_of::<puzzles_cell>() == size_of::<Cell>());

/// A list of cells. Only the library makes one, as later versions may add fields at the end.
#[repr(C)]
pub struct puzzles_cells {
    pub count: usize,
    /// NULL if `count` is 0.
    pub items: *const puzzles_cell,
}

fn give_cells(cells: Vec<Cell>) -> Result<*mut puzzles_cells> {
    give_list(
        || Ok(cells),
        |cells| puzzles_cells { count: cells.len(), items: start_of(cells).cast() },
    )
}

/// The fewest floor cells to turn into holes so that no start can reach the goal.
///
/// A board is a rectangle of '.' (floor), 'H' (hole), 'b' (start, one or more) and '$' (goal,
/// exactly one), from 1 to 16,384 a side. The time is linear in the text, and plain text is not
/// copied.
///
/// Returns 0 to 8, or a code:
/// - PUZZLES_IMPOSSIBLE, which is -1 as the judge expects: the goal can't be blocked.
/// - PUZZLES_ERROR_BOARD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_block_min_holes(
    board: *const c_char,
    error: *mut puzzles_error,
) -> i32 {
    // SAFETY: the header asks for a string and a writable error, or NULL for either.
    let count = unsafe { guard(error, || block::min_holes(text(board, "board")?)) };
    count.map_or_else(|code| code, |count| count as i32)
}

/// One smallest set of cells to turn into holes, in reading order. Free it with
/// puzzles_cells_free.
///
/// Returns NULL with:
/// - PUZZLES_IMPOSSIBLE: the goal can't be blocked.
/// - PUZZLES_ERROR_BOARD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_block_find_holes(
    board: *const c_char,
    error: *mut puzzles_error,
) -> *mut puzzles_cells {
    // SAFETY: the header asks for a string and a writable error, or NULL for either.
    unsafe { guard_pointer(error, || give_cells(block::find_holes(text(board, "board")?)?)) }
}

/// A shortest win for the player: the cells where the block stands upright, from a start to the
/// goal, both included. Free it with puzzles_cells_free.
///
/// Returns NULL with:
/// - PUZZLES_IMPOSSIBLE: the board can't be won. Note that in the other two block functions this
///   code means the opposite: the goal can't be blocked.
/// - PUZZLES_ERROR_BOARD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_block_find_route(
    board: *const c_char,
    error: *mut puzzles_error,
) -> *mut puzzles_cells {
    // SAFETY: the header asks for a string and a writable error, or NULL for either.
    unsafe { guard_pointer(error, || give_cells(block::find_route(text(board, "board")?)?)) }
}

/// Frees a list of cells and its items. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_cells_free(cells: *mut puzzles_cells) {
    // SAFETY: the header asks for NULL or a live result, and only `give_cells` makes those.
    unsafe { free_list::<_, Vec<Cell>>(cells) }
}
