//! Every shortest solution of a board.

use libc::c_char;

use super::guard::guard_pointer;
use super::input::{optional_text, text};
use super::moves::{OwnedMoves, puzzles_moves};
use super::options::{puzzles_options, read_options};
use super::output::{free_list, give_list, start_of};
use super::status::puzzles_error;
use crate::error::Result;
use crate::loopover::{self, Solutions};
use crate::memory::reserved;

/// Since 1.4. A board's shortest solutions. Only the library makes one, as later versions may add
/// fields at the end. It owns its lists of moves, so do not free those yourself.
#[repr(C)]
pub struct puzzles_solutions {
    /// How many shortest solutions there are. Two solutions count as one if they differ only in the
    /// order of the moves within a parallel run, or in which way a line goes half way round. A
    /// solved board has one, with no moves.
    pub count: u64,
    /// The number of moves in each solution.
    pub length: usize,
    /// Every single move that leaves the board one move nearer to the target. Moves that have the
    /// same effect on every board, such as L0 and R0 on a line of two, are listed once. The pointer
    /// is never NULL.
    pub first_moves: *const puzzles_moves,
    /// The lesser of `count` and the call's `most`.
    pub listed: usize,
    /// An array of `listed` solutions, in an order that depends on neither the machine nor the
    /// threads. NULL if `listed` is 0.
    pub solutions: *const *const puzzles_moves,
}

/// Since 1.4. Proves the shortest length, counts the solutions of that length, and lists up to
/// `most` of them. Free the result with puzzles_solutions_free.
///
/// The board, the target and the options are as for puzzles_loopover_solve, but `effort` is
/// ignored. The call visits every shortest solution, and may take far longer than proving one, so
/// set a time limit unless the board is small or nearly solved.
///
/// Returns NULL as puzzles_loopover_solve does, and with:
/// - PUZZLES_STOPPED: the time limit or the callback ended the search.
/// - PUZZLES_ERROR_TOO_LARGE: the board is too large for an exact search.
/// - PUZZLES_ERROR_ARGUMENT, also if the options have `shorter_than` or `parts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_all_shortest(
    board: *const c_char,
    target: *const c_char,
    most: usize,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> *mut puzzles_solutions {
    let call = || {
        // SAFETY: the header asks for strings that last the call, or NULL for each.
        let (board, target) = unsafe { (text(board, "board")?, optional_text(target)) };
        // SAFETY: the header asks for options that last the call, or NULL.
        let (options, progress) = unsafe { read_options(options)? };
        let find = || loopover::all_shortest_with_progress(board, target, most, &options, progress);
        give_list(|| Owner::new(find()?, options.drags), Owner::header)
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// Since 1.4. Frees the result and its lists of moves. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_solutions_free(solutions: *mut puzzles_solutions) {
    // SAFETY: the header asks for NULL or a live result, and `give_list` made that with an `Owner`.
    unsafe { free_list::<_, Owner>(solutions) }
}

/// What a `puzzles_solutions` points into.
struct Owner {
    count: u64,
    length: usize,
    first_moves: OwnedMoves,
    solutions: Vec<OwnedMoves>,
}

impl Owner {
    fn new(found: Solutions, are_drags: bool) -> Result<Self> {
        let Solutions { count, length, .. } = found;
        let mut solutions = reserved(found.solutions.len())?;
        for moves in found.solutions {
            solutions.push(OwnedMoves::new(&moves, are_drags, length, false)?);
        }
        Ok(Self {
            count,
            length,
            first_moves: OwnedMoves::new(&found.first_moves, are_drags, 0, false)?,
            solutions,
        })
    }

    fn header(&self) -> puzzles_solutions {
        puzzles_solutions {
            count: self.count,
            length: self.length,
            first_moves: self.first_moves.as_ptr(),
            listed: self.solutions.len(),
            solutions: start_of(&self.solutions).cast(),
        }
    }
}
