//! Lists of moves: their layout, and the functions that need no board.

use std::mem::ManuallyDrop;

use libc::c_char;

use super::guard::guard_pointer;
use super::input::text;
use super::options::read_notation;
use super::output::{free_list, give_list, give_string, start_of};
use super::status::puzzles_error;
use crate::error::{Error, ErrorKind, Result};
use crate::loopover::{self, Answer, Direction, Move, Options};
use crate::memory::{Fallible, reserved};

/// A move of one row or column: by one cell, or by its entry in `amounts` if the `puzzles_moves`
/// has those.
#[repr(C)]
pub struct puzzles_move {
    /// 'L' or 'R' for a row, 'U' or 'D' for a column.
    pub direction: u16,
    /// The row from the top or the column from the left, from 0.
    pub index: u16,
}

/// A list of moves, such as a solution. Only the library makes one, as later versions may add
/// fields at the end.
#[repr(C)]
pub struct puzzles_moves {
    pub count: usize,
    /// NULL if `count` is 0. Within a parallel run (a stretch of row moves, or of column moves),
    /// each line moves one way only, and the short way round. In a solution or a level, no move
    /// leaves the board looking as it did.
    pub items: *const puzzles_move,
    /// No solution is shorter than this. If it equals `count`, this solution is proven shortest.
    pub lower_bound: usize,
    /// 1 if the time limit, the callback or a lack of memory ended the search, else 0.
    pub stopped: u32,
    /// Since 1.2. With PUZZLES_FLAG_DRAGS, how many cells each item moves its line: from 1 to half
    /// the line's length. No line then moves twice in one parallel run. NULL without the flag, or
    /// if `count` is 0. `items` alone do not hold the distances, so write a result with
    /// puzzles_moves_text.
    pub amounts: *const u16,
}

/// Single shifts as text, joined by single spaces. Free it with puzzles_string_free.
///
/// The row-column and programmer notations merge equal neighbours ("L0 L0" becomes "-2R0") and
/// always write the amount. If `count` is 0, `items` may be NULL, and the result is an empty
/// string.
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
    unsafe { guard_pointer(error, || give_text(items, std::ptr::null(), count, notation)) }
}

/// Since 1.2. A result of the library as text that reads back in the same notation. Free it with
/// puzzles_string_free.
///
/// Without `amounts`, the text is what puzzles_moves_format gives for the items. With `amounts`,
/// each drag is one word: "L0x3" (but "L0" for one cell), or "-3R0".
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
        unsafe { give_text(items, amounts, count, notation) }
    };
    // SAFETY: the header asks for a writable error, or NULL.
    unsafe { guard_pointer(error, call) }
}

/// Since 1.3. Moves in the notation `to`, joined by single spaces. `moves` is any text that
/// puzzles_loopover_apply reads in the notation `from`, with indexes of any size. Free the result
/// with puzzles_string_free.
///
/// A word is one move as it is written. "L0x3" and "-3R0" convert to each other, and a word that
/// moves nothing is dropped. The row-column and programmer notations merge equal neighbours that
/// were written without an amount: "L0 L0" becomes "-2R0".
///
/// Returns NULL with PUZZLES_ERROR_MOVES, also if a word such as "-C0'" is to become LRUD, as that
/// would need the board's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_moves_convert(
    moves: *const c_char,
    from: u32,
    to: u32,
    error: *mut puzzles_error,
) -> *mut c_char {
    // SAFETY: the header asks for a string and a writable error, or NULL for either.
    unsafe {
        guard_pointer(error, || {
            let moves = text(moves, "moves")?;
            give_string(&loopover::convert(moves, read_notation(from)?, read_notation(to)?)?)
        })
    }
}

/// Since 1.3. The moves that undo `moves`, word for word and in the same notation: "L0x3 U1" gives
/// "D1 R0x3". `moves` is read as in puzzles_moves_convert. Free the result with
/// puzzles_string_free.
///
/// Returns NULL with PUZZLES_ERROR_MOVES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_moves_invert(
    moves: *const c_char,
    notation: u32,
    error: *mut puzzles_error,
) -> *mut c_char {
    // SAFETY: the header asks for a string and a writable error, or NULL for either.
    unsafe {
        guard_pointer(error, || {
            let options = Options { notation: read_notation(notation)?, ..Options::default() };
            give_string(&loopover::invert_with(text(moves, "moves")?, &options)?)
        })
    }
}

/// Frees a list of moves and its items. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_moves_free(moves: *mut puzzles_moves) {
    // SAFETY: the header asks for NULL or a live result, and only `give_move_list` makes those.
    unsafe { free_list::<_, MoveList>(moves) }
}

/// Frees a string that the library returned. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_string_free(string: *mut c_char) {
    // SAFETY: the header asks for NULL or a live result, and those come from `malloc`.
    unsafe { libc::free(string.cast()) }
}

/// What a `puzzles_moves` points into.
pub(super) struct MoveList {
    items: Vec<puzzles_move>,
    amounts: Option<Vec<u16>>,
    lower_bound: usize,
    stopped: bool,
}

impl Answer for MoveList {
    fn with_room(moves: usize, are_drags: bool) -> Fallible<Self> {
        let amounts = are_drags.then(|| reserved(moves)).transpose()?;
        Ok(Self { items: reserved(moves)?, amounts, lower_bound: 0, stopped: false })
    }

    fn fill(
        mut self,
        moves: impl Iterator<Item = Move>,
        lower_bound: usize,
        stopped: bool,
    ) -> Self {
        moves.for_each(|Move { direction, index, amount }| {
            self.items.push(puzzles_move { direction: direction as u16, index });
            self.amounts.iter_mut().for_each(|amounts| amounts.push(amount));
        });
        Self { lower_bound, stopped, ..self }
    }
}

pub(super) fn give_move_list(
    find: impl FnOnce() -> Result<MoveList>,
) -> Result<*mut puzzles_moves> {
    give_list(find, |list| puzzles_moves {
        count: list.items.len(),
        items: start_of(&list.items),
        lower_bound: list.lower_bound,
        stopped: list.stopped.into(),
        amounts: start_of(list.amounts.as_deref().unwrap_or_default()),
    })
}

/// A `puzzles_moves` that is part of a larger result, and is freed with that.
#[repr(transparent)]
pub(super) struct OwnedMoves(*mut puzzles_moves);

impl OwnedMoves {
    pub(super) fn new(
        moves: &[Move],
        are_drags: bool,
        lower_bound: usize,
        stopped: bool,
    ) -> Result<Self> {
        let copy = || {
            let empty = MoveList::with_room(moves.len(), are_drags)?;
            Ok(empty.fill(moves.iter().copied(), lower_bound, stopped))
        };
        give_move_list(copy).map(Self)
    }

    pub(super) fn as_ptr(&self) -> *const puzzles_moves {
        self.0
    }
}

impl Drop for OwnedMoves {
    fn drop(&mut self) {
        // SAFETY: `give_move_list` made the pointer, and nothing else frees it.
        unsafe { puzzles_moves_free(self.0) }
    }
}

pub(super) fn give_moves(
    moves: &[Move],
    are_drags: bool,
    lower_bound: usize,
) -> Result<*mut puzzles_moves> {
    OwnedMoves::new(moves, are_drags, lower_bound, false).map(|owned| ManuallyDrop::new(owned).0)
}

/// Writes moves as a string for C. If `amounts` is NULL, each item is a single shift.
///
/// # Safety
/// `items` and `amounts` are each NULL, or point to `count` values.
unsafe fn give_text(
    items: *const puzzles_move,
    amounts: *const u16,
    count: usize,
    notation: u32,
) -> Result<*mut c_char> {
    let is_array = !items.is_null() && items.is_aligned();
    let max_count = isize::MAX as usize / size_of::<puzzles_move>();
    if (count > 0 && !is_array) || count > max_count {
        let message =
            format_args!("items is NULL or cannot hold {count} moves; expected an array of them");
        return Err(Error::new(ErrorKind::Argument, message));
    }
    // SAFETY: the pointer has been checked, and the caller vouches for the length.
    let items = if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(items, count) } };
    if let Some(at) = items.iter().position(|item| Direction::from_letter(item.direction).is_none())
    {
        let message = format_args!(
            "items[{at}] has direction {}; expected 'L', 'R', 'U' or 'D'",
            items[at].direction
        );
        return Err(Error::new(ErrorKind::Moves, message));
    }
    let moves = items.iter().enumerate().filter_map(|(at, item)| {
        // SAFETY: the caller vouches for an amount for each item.
        let amount = if amounts.is_null() { 1 } else { unsafe { amounts.add(at).read() } };
        Some(Move { direction: Direction::from_letter(item.direction)?, index: item.index, amount })
    });
    give_string(&loopover::write_moves(moves, read_notation(notation)?)?)
}
