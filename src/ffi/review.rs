//! The review of a game.

use libc::c_char;

use super::guard::guard_pointer;
use super::input::{optional_text, text};
use super::moves::{OwnedMoves, puzzles_move, puzzles_moves};
use super::options::{puzzles_options, read_options};
use super::output::{free_list, give_list, start_of};
use super::status::puzzles_error;
use crate::error::Result;
use crate::loopover::{self, Position, Review, Solution};
use crate::memory::collected;

/// Since 1.4. One board of a game. The move that led here was certainly wasted if this position's
/// `lower_bound` is at least the previous position's `best`.
#[repr(C)]
pub struct puzzles_position {
    /// The length of the shortest solution that was found from here. If the game ends solved,
    /// `best` is at most the number of moves that remain.
    pub best: usize,
    /// No solution from here is shorter.
    pub lower_bound: usize,
    /// The first move of the best solution from here, or all zero if `best` is 0.
    pub next: puzzles_move,
    /// How many cells `next` moves its line: 1 for a shift, and 0 if `best` is 0.
    pub next_amount: u32,
}

/// Since 1.4. What is known of each position of a game. Only the library makes one, as later
/// versions may add fields at the end. It owns its solution, so do not free that yourself.
#[repr(C)]
pub struct puzzles_review {
    /// The number of positions: one more than the game has moves.
    pub count: usize,
    /// The first board, and the board after each move. From one position to the next, `best` and
    /// `lower_bound` each change by at most 1.
    pub positions: *const puzzles_position,
    /// The best solution of the first board. It is never NULL.
    pub solution: *const puzzles_moves,
    /// 1 if the time limit, the callback or a lack of memory ended the review, else 0.
    pub stopped: u32,
}

/// Since 1.4. Reviews the moves that were played from a board, whether or not they solve it. Free
/// the result with puzzles_review_free.
///
/// The moves are in the options' `notation`. In shifts, "L0x3" is three moves. In drags, each word
/// is one move, even one that moves nothing. The board, the target and the options are as for
/// puzzles_loopover_solve. The work of an effort grows with the game's length, and the time limit
/// is for the whole game. A review that is stopped still succeeds, with every position. About every
/// 100 ms, `progress` gets the best length and the lower bound of the first board.
///
/// Returns NULL as puzzles_loopover_solve does, and with:
/// - PUZZLES_ERROR_MOVES.
/// - PUZZLES_ERROR_TOO_LARGE, also for a game of over 10,000 moves.
/// - PUZZLES_ERROR_ARGUMENT, also if the options have `shorter_than` or `parts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_review(
    board: *const c_char,
    target: *const c_char,
    moves: *const c_char,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> *mut puzzles_review {
    let call = || {
        // SAFETY: the header asks for strings that last the call, or NULL for each.
        let (board, target, moves) =
            unsafe { (text(board, "board")?, optional_text(target), text(moves, "moves")?) };
        // SAFETY: the header asks for options that last the call, or NULL.
        let (options, progress) = unsafe { read_options(options)? };
        let find = || loopover::review_with_progress(board, target, moves, &options, progress);
        give_list(|| Owner::new(find()?, options.drags), Owner::header)
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// Since 1.4. Frees a review, its positions and its solution. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_review_free(review: *mut puzzles_review) {
    // SAFETY: the header asks for NULL or a live result, and `give_list` made that with an `Owner`.
    unsafe { free_list::<_, Owner>(review) }
}

/// What a `puzzles_review` points into.
struct Owner {
    positions: Vec<puzzles_position>,
    solution: OwnedMoves,
    stopped: bool,
}

impl Owner {
    fn new(review: Review, are_drags: bool) -> Result<Self> {
        let Solution { moves, lower_bound, stopped } = review.solution;
        let positions = collected(review.positions.into_iter().map(position))?;
        Ok(Self {
            positions,
            solution: OwnedMoves::new(&moves, are_drags, lower_bound, stopped)?,
            stopped,
        })
    }

    fn header(&self) -> puzzles_review {
        puzzles_review {
            count: self.positions.len(),
            positions: start_of(&self.positions),
            solution: self.solution.as_ptr(),
            stopped: self.stopped.into(),
        }
    }
}

fn position(Position { best, lower_bound, next }: Position) -> puzzles_position {
    let (direction, index, amount) =
        next.map_or((0, 0, 0), |next| (next.direction as u16, next.index, next.amount));
    puzzles_position {
        best,
        lower_bound,
        next: puzzles_move { direction, index },
        next_amount: amount.into(),
    }
}
