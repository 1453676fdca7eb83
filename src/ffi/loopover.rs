//! Loopover's functions that take or make a board.

use libc::c_char;

use super::guard::{guard, guard_pointer};
use super::input::{optional_text, text};
use super::moves::{give_move_list, give_moves, puzzles_moves};
use super::options::{puzzles_options, read_notation, read_options, read_text_options};
use super::output::give_string;
use super::status::puzzles_error;
use crate::loopover;

/// Moves that turn the board into the target. Free them with puzzles_moves_free.
///
/// A board is a grid of tiles, from 2 to 4,096 a side, and a tile is at most 64 bytes. Tiles are
/// distinct, unless the options have PUZZLES_FLAG_REPEATS.
///
/// The target holds the same tiles in the same shape. If `target` is NULL, tiles go in reading
/// order, and must be one unbroken sequence: whole numbers from 0 or from 1, or letters from A
/// (after Z come a to z). If `options` is NULL, every option is zero, which is its default.
///
/// The solver first finds some solution, then improves it. A time limit, the callback or a lack of
/// memory ends the improving, and the call then succeeds with the best solution so far.
///
/// Returns NULL with:
/// - PUZZLES_IMPOSSIBLE: both sides are odd, the board is an odd permutation of the target, no tile
///   repeats, and fewer than two cells of the target hold the wildcard.
/// - PUZZLES_ERROR_BOARD, also if there is no target and the tiles are not such a sequence, or if
///   the board holds the wildcard.
/// - PUZZLES_ERROR_TARGET.
/// - PUZZLES_ERROR_MOVES: the known moves are faulty, or neither solve the board nor make it from
///   the target.
/// - PUZZLES_ERROR_ARGUMENT, for a bad `size`, `effort`, `notation`, flag, `wildcard`, `part` or
///   `parts` in the options, for `parts` without `shorter_than`, and for PUZZLES_FLAG_REPEATS or a
///   wildcard without a target.
/// - With `parts`: PUZZLES_NOT_FOUND, PUZZLES_STOPPED, PUZZLES_ERROR_MEMORY, and
///   PUZZLES_ERROR_TOO_LARGE if the board is too large for an exact search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_solve(
    board: *const c_char,
    target: *const c_char,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> *mut puzzles_moves {
    let call = || {
        // SAFETY: the header asks for strings that last the call, or NULL for each.
        let (board, target) = unsafe { (text(board, "board")?, optional_text(target)) };
        // SAFETY: the header asks for options that last the call, or NULL.
        let (options, mut progress) = unsafe { read_options(options)? };
        give_move_list(|| loopover::solve_into(board, target, &options, &mut progress))
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// Since 1.2. A level: `par` moves that, played on `target`, make a board. Undone, they solve it.
/// Free them with puzzles_moves_free.
///
/// `count` is always `par`, and `stopped` is 0. If `lower_bound` equals `count`, the par is proven:
/// no solution is shorter. Otherwise the par is the shortest length that the solver knows, and a
/// player may beat it. "Levels", in docs/loopover.md, says which levels are proven, and which are
/// always found. For hints, keep the moves: puzzles_moves_invert turns their text into a solution.
///
/// The target's tiles need no order. One version of the library gives the same moves for the same
/// arguments, but a later one may not: store or share the level, and not the seed. Levels of one
/// seed and different pars have nothing in common. At the start and about every 100 ms, `progress`
/// gets a depth that the search has reached as `best`, and 0 as `lower_bound`. The depth is only a
/// sign of progress: deeper levels may exist.
///
/// Returns NULL with:
/// - PUZZLES_NOT_FOUND: the search ran to its end. If no such level exists, the message gives the
///   greatest par that the target has. Otherwise, try other seeds, and then lower pars.
/// - PUZZLES_STOPPED: the time limit or the callback ended the search.
/// - PUZZLES_ERROR_TARGET.
/// - PUZZLES_ERROR_TOO_LARGE, also for a par above 10,000.
/// - PUZZLES_ERROR_ARGUMENT, also if the options have `known_moves`, a `wildcard`, `shorter_than`
///   or `parts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_level(
    target: *const c_char,
    par: usize,
    seed: u64,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> *mut puzzles_moves {
    let call = || {
        // SAFETY: the header asks for a string that lasts the call, or NULL.
        let target = unsafe { text(target, "target")? };
        // SAFETY: the header asks for options that last the call, or NULL.
        let (options, progress) = unsafe { read_options(options)? };
        let level = loopover::level_with_progress(target, par, seed, &options, progress)?;
        give_moves(&level.moves, options.drags, level.solution.lower_bound)
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// The board after the moves. Free it with puzzles_string_free.
///
/// The moves may be split by spaces, commas or line ends, or be a literal such as ["L0", "U2"]. Two
/// slashes start a comment, and a count such as (4) may end a line. In the result, rows are joined
/// by '\n', with none at the end. Tiles keep their spelling, with single spaces between them if
/// they were separated or listed one by one. The result reads back as the same board.
///
/// Returns NULL with PUZZLES_ERROR_BOARD or PUZZLES_ERROR_MOVES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_apply(
    board: *const c_char,
    moves: *const c_char,
    notation: u32,
    error: *mut puzzles_error,
) -> *mut c_char {
    // SAFETY: the header asks for strings and a writable error, or NULL for each.
    unsafe {
        guard_pointer(error, || {
            give_string(&loopover::apply(
                text(board, "board")?,
                text(moves, "moves")?,
                read_notation(notation)?,
            )?)
        })
    }
}

/// Replays someone's moves. `target` may be NULL, as for puzzles_loopover_solve.
///
/// Returns their length in single shifts ("2R0" is 2) if they reach the target, or a code:
/// - PUZZLES_NOT_SOLVED: the message names the first misplaced tile.
/// - PUZZLES_ERROR_BOARD, PUZZLES_ERROR_TARGET or PUZZLES_ERROR_MOVES.
///
/// If the moves would solve the board with their lines numbered the other way (from 0 or from 1),
/// or their columns going the other way, the message names that notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_check(
    board: *const c_char,
    target: *const c_char,
    moves: *const c_char,
    notation: u32,
    error: *mut puzzles_error,
) -> i64 {
    // SAFETY: the header asks for strings and a writable error, or NULL for each.
    let length = unsafe {
        guard(error, || {
            loopover::check(
                text(board, "board")?,
                optional_text(target),
                text(moves, "moves")?,
                read_notation(notation)?,
            )
        })
    };
    length.map_or_else(i64::from, |length| length as i64)
}

/// Since 1.1. As puzzles_loopover_apply, with `notation` and PUZZLES_FLAG_REPEATS taken from the
/// options. The other settings are ignored, and `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_apply_with(
    board: *const c_char,
    moves: *const c_char,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> *mut c_char {
    // SAFETY: the header asks for strings, options and a writable error, or NULL for each.
    unsafe {
        guard_pointer(error, || {
            let (board, moves) = (text(board, "board")?, text(moves, "moves")?);
            give_string(&loopover::apply_with(board, moves, &read_text_options(options, false)?)?)
        })
    }
}

/// Since 1.1. As puzzles_loopover_check, with `notation`, `flags` and `wildcard` taken from the
/// options. The other settings are ignored, and `options` may be NULL.
///
/// With PUZZLES_FLAG_DRAGS, the moves are counted as they were played: neighbouring moves of one
/// line are one drag, whichever way they go. So "L0 L0 R0" is 1 and "L0 L1 L0" is 3. Only a move
/// whose amount is written as 0 is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_check_with(
    board: *const c_char,
    target: *const c_char,
    moves: *const c_char,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> i64 {
    // SAFETY: the header asks for strings, options and a writable error, or NULL for each.
    let length = unsafe {
        guard(error, || {
            let (board, moves) = (text(board, "board")?, text(moves, "moves")?);
            loopover::check_with(
                board,
                optional_text(target),
                moves,
                &read_text_options(options, true)?,
            )
        })
    };
    length.map_or_else(i64::from, |length| length as i64)
}

/// A board drawn uniformly from the solvable ones. A seed gives the same board on every machine.
/// Free it with puzzles_string_free.
///
/// Up to 26 tiles are written as letters from A, and more as numbers from 1 with single spaces.
///
/// Returns NULL with PUZZLES_ERROR_ARGUMENT for a side below 2, and PUZZLES_ERROR_TOO_LARGE for a
/// side above 4,096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_scramble(
    rows: u32,
    columns: u32,
    seed: u64,
    error: *mut puzzles_error,
) -> *mut c_char {
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, || give_string(&loopover::scramble(rows, columns, seed)?)) }
}

/// Since 1.1. Exactly `count` random shifts, none of which cancels another. The board that they
/// make may have a far shorter solution: puzzles_loopover_level makes a board of a given par. A
/// seed gives the same moves on every machine and in every release.
/// `lower_bound` and `stopped` are 0. Free the moves with puzzles_moves_free.
///
/// Sides are as for puzzles_loopover_scramble. Returns NULL with PUZZLES_ERROR_TOO_LARGE for a
/// count above 10,000,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_random_moves(
    rows: u32,
    columns: u32,
    count: usize,
    seed: u64,
    error: *mut puzzles_error,
) -> *mut puzzles_moves {
    let draw = || give_moves(&loopover::random_moves(rows, columns, count, seed)?, false, 0);
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, draw) }
}
