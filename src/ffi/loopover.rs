//! Loopover's functions.

use libc::c_char;

use super::guard::{guard, guard_pointer};
use super::input::{optional_text, text};
use super::options::{puzzles_options, read_notation, read_options, read_text_options};
use super::output::{free_list, give_list, give_string, start_of};
use super::status::puzzles_error;
use crate::error::{Error, ErrorKind, Result};
use crate::loopover::{self, Direction, Level, Move, Solution};

/// A shift of one row or column by one cell or, where `puzzles_moves` has `amounts`, by that many.
#[repr(C)]
pub struct puzzles_move {
    /// 'L' or 'R' for a row, 'U' or 'D' for a column.
    pub direction: u16,
    /// The row from the top or the column from the left, from 0.
    pub index: u16,
}

const _: () = assert!(size_of::<puzzles_move>() == size_of::<Move>());

/// A solution. Only the library makes one, as later versions may add fields at the end.
#[repr(C)]
pub struct puzzles_moves {
    pub count: usize,
    /// NULL if `count` is 0. Within a run of row shifts, or of column shifts, each line moves one
    /// way only, and the short way round.
    pub items: *const puzzles_move,
    /// No solution is shorter than this. If it equals `count`, this one is proven shortest.
    pub lower_bound: usize,
    /// 1 if the time limit, the callback or a lack of memory ended the search, else 0.
    pub stopped: u32,
    /// Since 1.2. With PUZZLES_FLAG_DRAGS, how many cells each item moves its line: from 1 to half
    /// its length. No line is then in a run twice. NULL without the flag, or if `count` is 0.
    /// `items` alone lose these, so write a result with puzzles_moves_text.
    pub amounts: *const u16,
}

/// Moves that turn the board into the target. Free them with puzzles_moves_free.
///
/// A board is a grid of tiles, from 2 to 4,096 a side, and a tile is at most 64 bytes. Tiles are
/// distinct, unless the options have PUZZLES_FLAG_REPEATS.
///
/// The target holds the same tiles in the same shape. If `target` is NULL, tiles go in reading
/// order, and must be one unbroken run: whole numbers from 0 or from 1, or letters from A (after Z
/// come a to z). If `options` is NULL, they are all zero.
///
/// The solver first finds some solution, then improves it. A time limit, the callback or a lack of
/// memory ends the improving, and the call then succeeds with the best solution so far.
///
/// Returns NULL with:
/// - PUZZLES_IMPOSSIBLE: both sides are odd, and so is the permutation, and no tile repeats, and
///   fewer than two cells are free.
/// - PUZZLES_ERROR_BOARD, also if there is no target and the tiles are not a run, or if the board
///   holds the wildcard.
/// - PUZZLES_ERROR_TARGET.
/// - PUZZLES_ERROR_MOVES: the known moves are faulty, or neither solve the board nor make it.
/// - PUZZLES_ERROR_ARGUMENT, for a bad `size`, `effort`, `notation`, flag or `wildcard` in the
///   options, and for PUZZLES_FLAG_REPEATS or a wildcard without a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_solve(
    board: *const c_char,
    target: *const c_char,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> *mut puzzles_moves {
    let call = || {
        // SAFETY: the header asks for strings and options that last the call, or NULL for each.
        let (board, target, (options, progress)) =
            unsafe { (text(board, "board")?, optional_text(target), read_options(options)?) };
        give_moves(|| loopover::solve_with_progress(board, target, &options, progress))
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// Since 1.2. A level whose par can be trusted: moves that, played on `target`, make a board that
/// is `par` moves from it. Undone, they solve it. Free them with puzzles_moves_free.
///
/// puzzles_loopover_solve, with the same options and these moves as known, finds nothing shorter
/// than `count` on that board. `lower_bound` equals `count` where that is proven, as it always is
/// with PUZZLES_EFFORT_SHORTEST. `count` is below `par`, and may be 0, only if the search was
/// stopped or found no level that deep. The result is then the deepest level that it had checked.
///
/// The target's tiles need no order. One version gives the same moves for the same arguments, but a
/// later one may not: store or share the board, and not the seed. `progress` gets the depth reached
/// so far and 0, at the start and about every 100 ms.
///
/// Returns NULL with:
/// - PUZZLES_ERROR_TARGET.
/// - PUZZLES_ERROR_TOO_LARGE, also for a par above 10,000.
/// - PUZZLES_ERROR_ARGUMENT, also if the options have `known_moves` or a `wildcard`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_loopover_level(
    target: *const c_char,
    par: usize,
    seed: u64,
    options: *const puzzles_options,
    error: *mut puzzles_error,
) -> *mut puzzles_moves {
    let call = || {
        // SAFETY: the header asks for a string and options that last the call, or NULL for each.
        let (target, (options, progress)) =
            unsafe { (text(target, "target")?, read_options(options)?) };
        give_moves(|| {
            let Level { moves, lower_bound, stopped, amounts, .. } =
                loopover::level_with_progress(target, par, seed, &options, progress)?;
            Ok(Solution { moves, lower_bound, stopped, amounts })
        })
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// The board after the moves. Free it with puzzles_string_free.
///
/// The moves may be split by spaces, commas or line ends, or be a literal such as ["L0", "U2"].
/// In the result, rows are joined by '\n', with none at the end. Tiles keep their spelling, with
/// single spaces between them if they were separated or listed one by one. It reads back as the
/// same board.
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
/// options. Their other settings are ignored, and they may be NULL.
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
/// options. Their other settings are ignored, and they may be NULL.
///
/// With PUZZLES_FLAG_DRAGS, it counts the moves as they were played: neighbouring moves of one line
/// are one drag, whichever way they go. So "L0 L0 R0" is 1 and "L0 L1 L0" is 3. Only an amount
/// written as 0 is passed over.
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
/// Returns NULL with PUZZLES_ERROR_ARGUMENT for a side below 2, and PUZZLES_ERROR_TOO_LARGE for one
/// above 4,096.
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
/// make may have a far shorter solution: puzzles_loopover_level makes one with a true par. A seed
/// gives the same moves on every machine and in every release. `lower_bound` and `stopped` are 0.
/// Free them with puzzles_moves_free.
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
    let draw = || {
        let moves = loopover::random_moves(rows, columns, count, seed)?;
        Ok(Solution { moves, lower_bound: 0, stopped: false, amounts: Vec::new() })
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, || give_moves(draw)) }
}

/// The moves as text, joined by single spaces. Free it with puzzles_string_free.
///
/// Row-column notation merges equal neighbours ("L0 L0" becomes "-2R0") and always writes the
/// amount. If `count` is 0, `items` may be NULL, and the result is an empty string.
///
/// Returns NULL with PUZZLES_ERROR_MOVES for a bad direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_moves_format(
    items: *const puzzles_move,
    count: usize,
    notation: u32,
    error: *mut puzzles_error,
) -> *mut c_char {
    // SAFETY: the header asks for `count` moves and a writable error, or NULL for either.
    unsafe {
        guard_pointer(error, || {
            give_string(&loopover::format_moves(
                read_moves(items, count)?,
                read_notation(notation)?,
            )?)
        })
    }
}

/// Since 1.2. A result of the library as text that reads back in the same notation. Free it with
/// puzzles_string_free.
///
/// Without `amounts`, it is puzzles_moves_format of the items. With them, each drag is one word:
/// "L0x3" (but "L0" for one cell), or "-3R0".
///
/// Returns NULL with PUZZLES_ERROR_ARGUMENT if `moves` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_moves_text(
    moves: *const puzzles_moves,
    notation: u32,
    error: *mut puzzles_error,
) -> *mut c_char {
    let call = || {
        // SAFETY: the header asks for a live result, or NULL.
        let Some(&puzzles_moves { count, items, amounts, .. }) = (unsafe { moves.as_ref() }) else {
            return Err(Error::new(
                ErrorKind::Argument,
                "moves is NULL; expected a result of the library",
            ));
        };
        // SAFETY: a result has `count` items, and as many amounts unless those are NULL.
        let (items, amounts) = unsafe {
            let counted = (!amounts.is_null()).then(|| std::slice::from_raw_parts(amounts, count));
            (read_moves(items, count)?, counted.unwrap_or_default())
        };
        give_string(&loopover::format_counted(items, amounts, read_notation(notation)?)?)
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// Frees a solution and its items. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_moves_free(moves: *mut puzzles_moves) {
    // SAFETY: the header asks for NULL or a live result, and a `Solution` owns each.
    unsafe { free_list::<_, Solution>(moves) }
}

/// Frees a string that the library returned. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_string_free(string: *mut c_char) {
    // SAFETY: the header asks for NULL or a live result, and those come from `malloc`.
    unsafe { libc::free(string.cast()) }
}

fn give_moves(find: impl FnOnce() -> Result<Solution>) -> Result<*mut puzzles_moves> {
    give_list(find, |found| puzzles_moves {
        count: found.moves.len(),
        items: start_of(&found.moves).cast(),
        lower_bound: found.lower_bound,
        stopped: found.stopped.into(),
        amounts: start_of(&found.amounts),
    })
}

/// # Safety
/// `items` is NULL, or points to `count` moves that stay unchanged for `'a`.
unsafe fn read_moves<'a>(items: *const puzzles_move, count: usize) -> Result<&'a [Move]> {
    if count == 0 {
        return Ok(&[]);
    }
    if items.is_null() || !items.is_aligned() || count > isize::MAX as usize / size_of::<Move>() {
        let message =
            format_args!("items is NULL or cannot hold {count} moves; expected an array of them");
        return Err(Error::new(ErrorKind::Argument, message));
    }
    // SAFETY: the pointer has been checked, and the caller vouches for the length.
    let moves = unsafe { std::slice::from_raw_parts(items, count) };
    if let Some(at) =
        moves.iter().position(|single| Direction::from_letter(single.direction).is_none())
    {
        let message = format_args!(
            "items[{at}] has direction {}; expected 'L', 'R', 'U' or 'D'",
            moves[at].direction
        );
        return Err(Error::new(ErrorKind::Moves, message));
    }
    // SAFETY: the two types have one layout, and every direction is a valid `Direction`.
    Ok(unsafe { std::slice::from_raw_parts(items.cast(), count) })
}
