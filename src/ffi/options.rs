//! Efforts, notations and the options of a search.

use std::mem::offset_of;
use std::ops::ControlFlow;
use std::time::Duration;

use libc::{c_char, c_void};

use super::input::owned_text;
use crate::error::{Error, ErrorKind, Result};
use crate::loopover::{Effort, Notation, Options, Progress};

/// The same as effort 5: a fraction of a second.
pub const PUZZLES_EFFORT_DEFAULT: u32 = 0;
/// The first solution alone. It takes time linear in its moves, which on a random board are about
/// 3.3 shifts or 2.2 drags a tile.
#[allow(dead_code)]
pub const PUZZLES_EFFORT_FASTEST: u32 = 1;
/// The highest budget of work: seconds.
#[allow(dead_code)]
pub const PUZZLES_EFFORT_BEST: u32 = 9;
/// Search until the solution is proven shortest. On most boards of more than 25 tiles that
/// never happens, so set a time limit or a callback.
pub const PUZZLES_EFFORT_SHORTEST: u32 = 100;

/// "L0 L0 U2": L or R and a row, or U or D and a column, to shift by one cell. Indexes are from 0.
/// A count from 1 to 2147483647 may follow, and wraps: "L0x3" is "L0 L0 L0".
pub const PUZZLES_NOTATION_LRUD: u32 = 0;
/// "-2R0 -1C2": an amount (1 if left out), R for a row or C for a column, and
/// an index (0 if left out). Positive is right or down. A final ' counts the index from the far
/// end. Amounts wrap, and may be up to 2147483647 either way.
pub const PUZZLES_NOTATION_ROW_COLUMN: u32 = 1;
/// Since 1.4. As LRUD, but the top row and the left column are 1. Index 0 is an error.
pub const PUZZLES_NOTATION_LRUD_FROM_1: u32 = 2;
/// Since 1.4. The Loopover community's Programmer Notation: as row-column, but a positive column
/// move is up.
pub const PUZZLES_NOTATION_PROGRAMMER: u32 = 3;

/// Tiles may repeat, as in games of colours and pictures, and equal tiles are interchangeable.
/// Solving and checking then need a target, with each tile as many times as the board has it. A
/// board on which some tile repeats is always solvable. With this flag, a tile cannot be a
/// box-drawing character or any of , ; / | \ " ' [ ] { }, and a first line of text that could be a
/// row is read as a row.
pub const PUZZLES_FLAG_REPEATS: u32 = 1;
/// Since 1.2. A line moved by any distance counts as one move, as under a player's finger. Each
/// item of a result is then a whole drag, with its distance in `amounts`, and every length and
/// bound counts drags.
pub const PUZZLES_FLAG_DRAGS: u32 = 2;
/// Since 1.4. `time_limit_ms` is a limit even when it is 0, which then means that the time has
/// already run out. So it is safe to pass the time that is left.
pub const PUZZLES_FLAG_TIME_LIMIT: u32 = 4;

/// A callback that is told how a search is going. `best` is the length of the best solution so far,
/// and no solution is shorter than `lower_bound`. Return 0 to go on, or anything else to finish
/// with the best solution.
///
/// The callback runs on the thread that called puzzles_loopover_solve: with the first solution,
/// after each improvement, and about every 100 ms. It must not throw or longjmp.
pub type puzzles_progress_fn =
    Option<unsafe extern "C" fn(user_data: *mut c_void, best: usize, lower_bound: usize) -> i32>;

/// Settings for the searches and the _with functions. Zero it, set `size`, then set what you need.
///
/// Later versions may append fields whose zero keeps today's behaviour. A larger struct, up to
/// 4,096 bytes, is therefore accepted as long as the bytes that this version does not know are
/// zero. A smaller one, down to the size of version 1.0, is read as if the fields that are not
/// wholly inside it were zero.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct puzzles_options {
    /// sizeof(puzzles_options).
    pub size: u32,
    /// 1 to 9, PUZZLES_EFFORT_DEFAULT or PUZZLES_EFFORT_SHORTEST. An effort is a budget of work,
    /// not of time. Unless the search is stopped, one version of the library gives the same moves
    /// on every machine and with any number of threads, and a higher effort never gives a longer
    /// solution, except with `shorter_than`.
    pub effort: u32,
    /// When to stop improving, in milliseconds from the start of the call. 0 is no limit, unless
    /// PUZZLES_FLAG_TIME_LIMIT is set. A first solution is always completed, and `known_moves` are
    /// always replayed. Each known move may take time in proportion to its line's length: a million
    /// random moves take about ten seconds on 1000x1000.
    pub time_limit_ms: u32,
    /// The most threads to use. With 0 or 1, the caller's thread works alone. If a thread can't be
    /// started or gets no memory, the search goes on with fewer.
    pub threads: u32,
    /// May be NULL.
    pub progress: puzzles_progress_fn,
    /// Passed to `progress` as it is.
    pub user_data: *mut c_void,
    /// Since 1.1. Moves that you know already, or NULL. They solve the board or, failing that, they
    /// made it from the target. An empty text is a list of no moves. The solution is no longer than
    /// they are, and from effort 2 the solver works at shortening them.
    pub known_moves: *const c_char,
    /// Since 1.1. A PUZZLES_NOTATION_ value, which says how `known_moves` are written, and the
    /// moves that a _with function reads.
    pub notation: u32,
    /// Since 1.1. PUZZLES_FLAG_ values, joined by |.
    pub flags: u32,
    /// Since 1.2. The text, such as "?", that marks the target's free cells, which take any tile.
    /// May be NULL. "ABC/???" then asks for the first row alone. The target is read as if tiles may
    /// repeat, and may hold a tile less often than the board does. Its cells are compared with the
    /// wildcard byte for byte. With two or more free cells, every board is solvable, and
    /// `lower_bound` holds for every way of filling them. In C and C++ source, beware that two
    /// question marks and a slash are a trigraph: end the rows with line breaks, or use another
    /// wildcard, such as "_".
    pub wildcard: *const c_char,
    /// Since 1.3. If not 0, puzzles_loopover_solve asks only whether some solution has fewer than
    /// `shorter_than` moves, and ends as soon as it knows, with `stopped` unset. The answer is yes
    /// if `count` < `shorter_than`, though the moves need not be the fewest. It is no if
    /// `lower_bound` >= `shorter_than`. Otherwise the effort or the time ran out first. As the
    /// search ends early, a higher effort may give a longer solution. The other searches refuse
    /// this option, and the _with functions ignore it.
    pub shorter_than: usize,
    /// Since 1.4. Which of the `parts` to search, from 1.
    pub part: u32,
    /// Since 1.4. If not 0, the number of parts, up to 1,000,000, into which to split the search
    /// for a solution of fewer than `shorter_than` moves. puzzles_loopover_solve then searches only
    /// `part`, exhaustively, whatever the effort. It returns one of these:
    /// - Any solution that is short enough, even one from `known_moves` that lies in another part.
    /// - NULL with PUZZLES_NOT_FOUND: this part has no such solution. That proves that none exists
    ///   only if every part says the same.
    /// - NULL with PUZZLES_STOPPED: this part must be run again.
    ///
    /// The split depends only on the board, the target, PUZZLES_FLAG_DRAGS, `shorter_than`, `parts`
    /// and the library's version. The other searches refuse this option, and the _with functions
    /// ignore it.
    pub parts: u32,
}

/// The size of version 1.0's options, which every later version accepts too.
const MIN_OPTIONS_SIZE: usize = offset_of!(puzzles_options, user_data) + size_of::<*mut c_void>();
const MAX_OPTIONS_SIZE: usize = 4096;

/// The offset at which each field ends, from version 1.0's last field on. There is no padding
/// between these fields, so each ends where the next starts.
const FIELD_ENDS: &[usize] = &[
    MIN_OPTIONS_SIZE,
    offset_of!(puzzles_options, notation),
    offset_of!(puzzles_options, flags),
    offset_of!(puzzles_options, wildcard),
    offset_of!(puzzles_options, shorter_than),
    offset_of!(puzzles_options, part),
    offset_of!(puzzles_options, parts),
    offset_of!(puzzles_options, parts) + size_of::<u32>(),
];

const _: () = assert!(FIELD_ENDS[FIELD_ENDS.len() - 1] == size_of::<puzzles_options>());

fn bad_argument<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(Error::new(ErrorKind::Argument, message))
}

/// Copies the options of a caller built for any version. Fields that the caller lacks are zero.
///
/// # Safety
/// `options` is NULL, or points to as many readable bytes as its `size` says, and at least four.
unsafe fn copy_options(options: *const puzzles_options) -> Result<puzzles_options> {
    // SAFETY: every field is an integer or a pointer that may be NULL.
    let mut copy: puzzles_options = unsafe { std::mem::zeroed() };
    if options.is_null() {
        return Ok(copy);
    }
    // SAFETY: `size` is the first four bytes, whatever the caller's version.
    let size = unsafe { options.cast::<u32>().read_unaligned() } as usize;
    let last_field_end = FIELD_ENDS.iter().rfind(|&&end| end <= size);
    let Some(&known_size) = last_field_end.filter(|_| size <= MAX_OPTIONS_SIZE) else {
        return bad_argument(format_args!(
            "options.size is {size}; expected sizeof(puzzles_options), \
             from {MIN_OPTIONS_SIZE} to {MAX_OPTIONS_SIZE}"
        ));
    };
    // SAFETY: the caller vouches for `size` bytes.
    let bytes = unsafe { std::slice::from_raw_parts(options.cast::<u8>(), size) };
    if let Some(at) = (size_of::<puzzles_options>()..size).find(|&at| bytes[at] != 0) {
        return bad_argument(format_args!(
            "options has a setting at byte {at} that this version does not know; \
             expected zero there"
        ));
    }
    // SAFETY: both hold `known_size` bytes, which end with a field, and any value of a field is
    // valid.
    unsafe { (&raw mut copy).cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), known_size) };
    Ok(copy)
}

/// The options of a search, and its progress callback.
///
/// # Safety
/// As for [`copy_options`]. The callback can be called with its `user_data`, and `known_moves` and
/// `wildcard` are NULL or strings.
pub(super) unsafe fn read_options(
    options: *const puzzles_options,
) -> Result<(Options, impl FnMut(Progress) -> ControlFlow<()>)> {
    // SAFETY: the caller's promise is the same.
    let given = unsafe { copy_options(options)? };
    let effort = match (given.effort, Effort::level(given.effort)) {
        (PUZZLES_EFFORT_DEFAULT, _) => Effort::DEFAULT,
        (PUZZLES_EFFORT_SHORTEST, _) => Effort::SHORTEST,
        (_, Some(effort)) => effort,
        (unknown, None) => {
            return bad_argument(format_args!(
                "options.effort is {unknown}; expected 0 to 9, or 100 for the shortest"
            ));
        }
    };
    let has_time_limit = given.time_limit_ms > 0 || given.flags & PUZZLES_FLAG_TIME_LIMIT != 0;
    let time_limit = has_time_limit.then(|| Duration::from_millis(given.time_limit_ms.into()));
    let progress = move |now: Progress| {
        // SAFETY: the caller vouches for the callback and its data, and this is the caller's
        // thread.
        let answer = given
            .progress
            .map(|callback| unsafe { callback(given.user_data, now.best, now.lower_bound) });
        if answer.unwrap_or(0) == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    // SAFETY: the caller vouches for the strings.
    let (known_moves, wildcard) =
        unsafe { (owned_text(given.known_moves)?, owned_text(given.wildcard)?) };
    let options = Options {
        effort,
        time_limit,
        threads: given.threads as usize,
        known_moves,
        wildcard,
        shorter_than: Some(given.shorter_than).filter(|&length| length > 0),
        part: given.part,
        parts: given.parts,
        ..text_options(&given)?
    };
    Ok((options, progress))
}

/// Reads only the notation, the flags and, if `has_target`, the wildcard.
///
/// # Safety
/// As for [`copy_options`]. If `has_target`, `wildcard` is NULL or a string.
pub(super) unsafe fn read_text_options(
    options: *const puzzles_options,
    has_target: bool,
) -> Result<Options> {
    // SAFETY: the caller's promise is the same.
    let given = unsafe { copy_options(options)? };
    // SAFETY: the caller vouches for the string.
    let wildcard = if has_target { unsafe { owned_text(given.wildcard)? } } else { None };
    Ok(Options { wildcard, ..text_options(&given)? })
}

fn text_options(given: &puzzles_options) -> Result<Options> {
    if given.flags & !(PUZZLES_FLAG_REPEATS | PUZZLES_FLAG_DRAGS | PUZZLES_FLAG_TIME_LIMIT) != 0 {
        return bad_argument(format_args!(
            "options.flags is {:#x}; expected only PUZZLES_FLAG_ values, joined by |",
            given.flags
        ));
    }
    let repeats = given.flags & PUZZLES_FLAG_REPEATS != 0;
    let drags = given.flags & PUZZLES_FLAG_DRAGS != 0;
    Ok(Options { notation: read_notation(given.notation)?, repeats, drags, ..Options::default() })
}

pub(super) fn read_notation(notation: u32) -> Result<Notation> {
    match notation {
        PUZZLES_NOTATION_LRUD => Ok(Notation::Lrud),
        PUZZLES_NOTATION_ROW_COLUMN => Ok(Notation::RowColumn),
        PUZZLES_NOTATION_LRUD_FROM_1 => Ok(Notation::LrudFrom1),
        PUZZLES_NOTATION_PROGRAMMER => Ok(Notation::Programmer),
        _ => bad_argument(format_args!(
            "notation is {notation}; expected a PUZZLES_NOTATION_ value, from 0 to 3"
        )),
    }
}
