//! The library's calls, as `src/engine.ts` makes them.
//!
//! The host is the JavaScript side. It passes numbers as arguments, and this module fetches texts
//! from it by their position in the call's list of texts. Each call ends by giving the host one
//! fault, or an answer in one or more pieces, each of some bytes and two numbers. So the host never
//! allocates or frees anything here.

#![cfg(target_family = "wasm")]

use std::collections::TryReserveError;
use std::ops::ControlFlow;
use std::time::Duration;

use puzzles::loopover::{self, Effort, Notation, Options, Progress, Solution};
use puzzles::{Error, block};

#[cfg(not(target_feature = "simd128"))]
compile_error!("the search is over ten times slower without `-C target-feature=+simd128`");

// SAFETY: the host writes only the bytes that `read_text` is given, and reads only the bytes that
// `answer` and `fault` are given.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The length in bytes of the text at `position`, or a negative number if it was left out.
    safe fn text_length(position: u32) -> isize;
    fn read_text(position: u32, start: *mut u8);
    safe fn answer(start: *const u8, length: usize, first: f64, second: f64);
    safe fn fault(start: *const u8, length: usize, code: i32, line: u32, column: u32);
    /// Reports progress, and returns whether to stop.
    safe fn progress(best: usize, lower_bound: usize) -> bool;
}

// The positions of a call's texts.
const BOARD: u32 = 0;
const TARGET: u32 = 1;
const MOVES: u32 = 2;
const WILDCARD: u32 = 3;

// The bits of a call's flags.
const NOTATION_MASK: u32 = 3;
const REPEATS: u32 = 4;
const DRAGS: u32 = 8;
const NO_TIME_LEFT: u32 = 16;

/// The effort that is passed for calls that do not search.
const UNUSED_EFFORT: u32 = 1;

/// In the order of the C interface's codes.
const NOTATIONS: [Notation; 4] =
    [Notation::Lrud, Notation::RowColumn, Notation::LrudFrom1, Notation::Programmer];

fn optional_text(position: u32) -> Result<Option<Vec<u8>>, TryReserveError> {
    let Ok(length) = usize::try_from(text_length(position)) else {
        return Ok(None);
    };
    let mut text = Vec::new();
    text.try_reserve_exact(length)?;
    text.resize(length, 0);
    // SAFETY: there is room for the length that the host gave.
    unsafe { read_text(position, text.as_mut_ptr()) };
    Ok(Some(text))
}

fn text(position: u32) -> Result<Vec<u8>, TryReserveError> {
    Ok(optional_text(position)?.unwrap_or_default())
}

/// Gives the host one piece of an answer. The items are bytes of text, cells or moves, none of
/// which has padding.
fn give<T>(items: &[T], first: f64, second: f64) {
    answer(items.as_ptr().cast(), size_of_val(items), first, second);
}

fn give_solution(solution: &Solution) {
    give(&solution.moves, solution.lower_bound as f64, u8::from(solution.stopped).into());
}

fn give_text(text: String) {
    give(text.as_bytes(), 0.0, 0.0);
}

fn guard(call: impl FnOnce() -> Result<(), Error>) {
    if let Err(error) = call() {
        let message = error.to_string();
        let (line, column) = (error.line().unwrap_or(0), error.column().unwrap_or(0));
        fault(message.as_ptr(), message.len(), error.kind() as i32, line, column);
    }
}

fn notation(flags: u32) -> Notation {
    NOTATIONS[(flags & NOTATION_MASK) as usize]
}

/// An `effort` outside 1 to 9 means the search for the shortest.
fn options(flags: u32, effort: u32) -> Result<Options, Error> {
    let mut options = Options::default();
    options.notation = notation(flags);
    options.repeats = flags & REPEATS != 0;
    options.drags = flags & DRAGS != 0;
    options.effort = Effort::level(effort).unwrap_or(Effort::SHORTEST);
    options.wildcard = optional_text(WILDCARD)?;
    Ok(options)
}

/// A negative `shorter_than` means that it is unset. The host enforces the time limit through
/// `progress`, so only a limit that has already run out is passed in, as `NO_TIME_LEFT`.
fn search_options(
    flags: u32,
    effort: u32,
    shorter_than: f64,
    part: u32,
    parts: u32,
) -> Result<Options, Error> {
    let mut options = options(flags, effort)?;
    options.time_limit = (flags & NO_TIME_LEFT != 0).then_some(Duration::ZERO);
    options.known_moves = optional_text(MOVES)?;
    options.shorter_than = (shorter_than >= 0.0).then_some(shorter_than as usize);
    (options.part, options.parts) = (part, parts);
    Ok(options)
}

fn report(now: Progress) -> ControlFlow<()> {
    if progress(now.best, now.lower_bound) {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

#[unsafe(no_mangle)]
extern "C" fn find_cells(is_route: bool) {
    guard(|| {
        let find = if is_route { block::find_route } else { block::find_holes };
        find(text(BOARD)?).map(|cells| give(&cells, 0.0, 0.0))
    });
}

#[unsafe(no_mangle)]
extern "C" fn to_plain() {
    guard(|| block::to_plain(text(BOARD)?).map(give_text));
}

#[unsafe(no_mangle)]
extern "C" fn solve(flags: u32, effort: u32, shorter_than: f64, part: u32, parts: u32) {
    guard(|| {
        let options = search_options(flags, effort, shorter_than, part, parts)?;
        let (board, target) = (text(BOARD)?, optional_text(TARGET)?);
        let found = loopover::solve_with_progress(board, target.as_deref(), &options, report)?;
        give_solution(&found);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn level(
    flags: u32,
    effort: u32,
    shorter_than: f64,
    part: u32,
    parts: u32,
    par: usize,
    seed: u64,
) {
    guard(|| {
        let options = search_options(flags, effort, shorter_than, part, parts)?;
        let made = loopover::level_with_progress(text(TARGET)?, par, seed, &options, report)?;
        give(&made.moves, made.solution.lower_bound as f64, 0.0);
        Ok(())
    });
}

/// The answer's first piece has the first moves, the length and the count. One piece for each
/// listed solution follows.
#[unsafe(no_mangle)]
extern "C" fn all_shortest(
    flags: u32,
    effort: u32,
    shorter_than: f64,
    part: u32,
    parts: u32,
    most: usize,
) {
    guard(|| {
        let options = search_options(flags, effort, shorter_than, part, parts)?;
        let (board, target) = (text(BOARD)?, optional_text(TARGET)?);
        let found =
            loopover::all_shortest_with_progress(board, target.as_deref(), most, &options, report)?;
        give(&found.first_moves, found.length as f64, found.count as f64);
        found.solutions.iter().for_each(|moves| give(moves, 0.0, 0.0));
        Ok(())
    });
}

/// The answer's first piece is the solution. One piece for each position follows, with its next
/// move, its best length and its lower bound.
#[unsafe(no_mangle)]
extern "C" fn review(flags: u32, effort: u32, shorter_than: f64, part: u32, parts: u32) {
    guard(|| {
        let mut options = search_options(flags, effort, shorter_than, part, parts)?;
        // For a review, the text at `MOVES` is the game.
        let game = options.known_moves.take().unwrap_or_default();
        let (board, target) = (text(BOARD)?, optional_text(TARGET)?);
        let found =
            loopover::review_with_progress(board, target.as_deref(), game, &options, report)?;
        give_solution(&found.solution);
        for position in found.positions {
            give(position.next.as_slice(), position.best as f64, position.lower_bound as f64);
        }
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn apply(flags: u32) {
    guard(|| {
        loopover::apply_with(text(BOARD)?, text(MOVES)?, &options(flags, UNUSED_EFFORT)?)
            .map(give_text)
    });
}

#[unsafe(no_mangle)]
extern "C" fn check(flags: u32) {
    guard(|| {
        let target = optional_text(TARGET)?;
        let options = options(flags, UNUSED_EFFORT)?;
        let length = loopover::check_with(text(BOARD)?, target.as_deref(), text(MOVES)?, &options);
        length.map(|length| give::<u8>(&[], length as f64, 0.0))
    });
}

#[unsafe(no_mangle)]
extern "C" fn scramble(rows: u32, columns: u32, seed: u64) {
    guard(|| loopover::scramble(rows, columns, seed).map(give_text));
}

#[unsafe(no_mangle)]
extern "C" fn random_moves(rows: u32, columns: u32, count: usize, seed: u64) {
    guard(|| {
        loopover::random_moves(rows, columns, count, seed).map(|moves| give(&moves, 0.0, 0.0))
    });
}

#[unsafe(no_mangle)]
extern "C" fn convert(from: u32, to: u32) {
    guard(|| loopover::convert(text(MOVES)?, notation(from), notation(to)).map(give_text));
}

#[unsafe(no_mangle)]
extern "C" fn invert(flags: u32) {
    guard(|| loopover::invert_with(text(MOVES)?, &options(flags, UNUSED_EFFORT)?).map(give_text));
}
