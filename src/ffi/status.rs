//! The version, the codes and the error report.

use libc::c_char;

use crate::error::ErrorKind;

/// The version of this header: major * 1000000 + minor * 1000 + patch.
pub const PUZZLES_VERSION: u32 = 1_004_000;

/// The call succeeded.
pub const PUZZLES_OK: i32 = 0;
/// The board is valid, but it has no answer. The message says why.
pub const PUZZLES_IMPOSSIBLE: i32 = -1;
/// A NULL input, a bad option or size, or an unknown notation.
pub const PUZZLES_ERROR_ARGUMENT: i32 = -2;
/// The board's text is faulty.
pub const PUZZLES_ERROR_BOARD: i32 = -3;
/// The target's text is faulty, or it does not match the board.
pub const PUZZLES_ERROR_TARGET: i32 = -4;
/// A move is faulty, or off the board.
pub const PUZZLES_ERROR_MOVES: i32 = -5;
/// A text, a board or a tile is past a limit. The message names the limit.
pub const PUZZLES_ERROR_TOO_LARGE: i32 = -6;
/// Memory ran out. Nothing has leaked, and later calls are not affected.
pub const PUZZLES_ERROR_MEMORY: i32 = -7;
/// A bug in the library was caught. Please report it, with the input.
pub const PUZZLES_ERROR_INTERNAL: i32 = -8;
/// The moves are valid, but they do not reach the target.
pub const PUZZLES_NOT_SOLVED: i32 = -9;
/// Since 1.3. The search ran to its end, and found no level of the given par, or no solution in the
/// given `part`. The message says whether a level or a solution may still exist.
pub const PUZZLES_NOT_FOUND: i32 = -10;
/// Since 1.4. The time limit or the callback ended the call before it had an answer.
pub const PUZZLES_STOPPED: i32 = -11;

// cbindgen needs the codes as literals.
const _: () = assert!(
    PUZZLES_IMPOSSIBLE == ErrorKind::Impossible as i32
        && PUZZLES_ERROR_ARGUMENT == ErrorKind::Argument as i32
        && PUZZLES_ERROR_BOARD == ErrorKind::Board as i32
        && PUZZLES_ERROR_TARGET == ErrorKind::Target as i32
        && PUZZLES_ERROR_MOVES == ErrorKind::Moves as i32
        && PUZZLES_ERROR_TOO_LARGE == ErrorKind::TooLarge as i32
        && PUZZLES_ERROR_MEMORY == ErrorKind::Memory as i32
        && PUZZLES_NOT_SOLVED == ErrorKind::NotSolved as i32
        && PUZZLES_NOT_FOUND == ErrorKind::NotFound as i32
        && PUZZLES_STOPPED == ErrorKind::Stopped as i32
);

/// The outcome of a call. You own it, and it needs no setting up or freeing. 256 bytes.
#[repr(C)]
pub struct puzzles_error {
    /// PUZZLES_OK, or one of the negative codes.
    pub code: i32,
    /// The line at fault, from 1, in the text that `code` blames: the board, the target or the
    /// moves. 0 if there is none.
    pub line: u32,
    /// The column at fault, from 1, in code points. 0 if there is none.
    pub column: u32,
    /// The cause and what was expected, after the line and column if any. UTF-8, NUL-terminated.
    pub message: [c_char; 244],
}

/// The version of the library that is running, in the form of PUZZLES_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn puzzles_version() -> u32 {
    PUZZLES_VERSION
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_version_is_the_crates() {
        let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
        assert_eq!(super::puzzles_version(), parts.fold(0, |sum, part| sum * 1000 + part));
    }
}
