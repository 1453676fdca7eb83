//! The notations, and reading moves in them.

use crate::error::{ErrorKind, Quoted, Result};
use crate::loopover::model::{Axis, Direction, Drag, Move, Shape};
use crate::text::{Text, Word, is_number, visit_words, without_leading_zeros};

pub(super) const MAX_AMOUNT: u32 = i32::MAX as u32;

/// Minus signs and primes as they are typed, and as word processors and web pages print them.
const MINUSES: [char; 2] = ['-', '\u{2212}'];
const PRIMES: [char; 2] = ['\'', '\u{2019}'];

/// A way of writing moves. It is never guessed, as the same letters mean different things in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `L0 L0 U2`: a direction, then the row or column to shift by one cell. `L0x3` is `L0 L0 L0`.
    #[default]
    Lrud,
    /// `-2R0 -1C2`: an amount (1 if left out; positive is right or down), `R`
    /// for a row or `C` for a column, and an index (0 if left out). A final `'` counts the index
    /// from the far end.
    RowColumn,
    /// As [`Lrud`](Self::Lrud), but the top row and the left column are 1.
    LrudFrom1,
    /// The Loopover community's Programmer Notation: as [`RowColumn`](Self::RowColumn), but a
    /// positive column move is up.
    Programmer,
}

/// A move as it was written, before it is checked against a board.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) axis: Axis,
    /// Right or down.
    pub(super) is_forward: bool,
    /// The amount, if it was written out.
    pub(super) cells: Option<u32>,
    /// The digits of the line's index, without leading zeros.
    pub(super) index: &'a str,
    /// The index of the top row and the left column: 0 or 1.
    pub(super) first_index: u16,
    pub(super) from_far_end: bool,
}

impl Notation {
    /// Whether a move starts with L, R, U or D, and not with a signed amount.
    pub(super) fn has_direction_letters(self) -> bool {
        matches!(self, Self::Lrud | Self::LrudFrom1)
    }

    pub(super) fn first_index(self) -> u16 {
        (self == Self::LrudFrom1).into()
    }

    /// Whether a positive amount moves a line of this axis right or down.
    pub(super) fn is_positive_forward(self, axis: Axis) -> bool {
        self != Self::Programmer || axis == Axis::Row
    }

    /// The notation that is spelled like this one but means other moves, and the hint to give if
    /// the moves solve the board in that notation.
    pub(crate) fn twin(self) -> (Self, &'static str) {
        match self {
            Self::Lrud => (
                Self::LrudFrom1,
                "the moves solve it in the notation lrud-from-1, where lines are numbered from 1",
            ),
            Self::LrudFrom1 => (
                Self::Lrud,
                "the moves solve it in the notation lrud, where lines are numbered from 0",
            ),
            Self::RowColumn => (
                Self::Programmer,
                "the moves solve it in the notation programmer, where a positive column move is up",
            ),
            Self::Programmer => (
                Self::RowColumn,
                "the moves solve it in the notation row-column, \
                 where a positive column move is down",
            ),
        }
    }

    fn parse(self, word: &str) -> Option<Written<'_>> {
        if self.has_direction_letters() {
            self.parse_lettered(word)
        } else {
            self.parse_signed(word)
        }
    }

    /// Reads `L0` or `L0x3`.
    fn parse_lettered(self, word: &str) -> Option<Written<'_>> {
        let direction = Direction::from_letter(word.bytes().next()?.to_ascii_uppercase().into())?;
        let single = Move { direction, index: 0, amount: 1 };
        let rest = &word[1..];
        let (index, cells) = match rest.bytes().position(|byte| matches!(byte, b'x' | b'X')) {
            Some(at) => (&rest[..at], Some(number(&rest[at + 1..]).filter(|&n| n > 0)?)),
            None => (rest, None),
        };
        Some(Written {
            axis: single.axis(),
            is_forward: single.is_forward(),
            cells,
            index: digits(index)?,
            first_index: self.first_index(),
            from_far_end: false,
        })
    }

    /// Reads `-2R0`, `C` or `C1'`.
    fn parse_signed(self, word: &str) -> Option<Written<'_>> {
        let letter_at = word.bytes().position(|byte| byte.is_ascii_alphabetic())?;
        let axis = match word.as_bytes()[letter_at].to_ascii_uppercase() {
            b'R' => Axis::Row,
            b'C' => Axis::Column,
            _ => return None,
        };
        let (amount, index) = (&word[..letter_at], &word[letter_at + 1..]);
        let is_positive = !amount.starts_with(MINUSES);
        let amount = amount.strip_prefix(MINUSES).or(amount.strip_prefix('+')).unwrap_or(amount);
        let from_far_end = index.ends_with(PRIMES);
        let index = index.strip_suffix(PRIMES).unwrap_or(index);
        Some(Written {
            axis,
            is_forward: is_positive == self.is_positive_forward(axis),
            cells: if amount.is_empty() { None } else { Some(number(amount)?) },
            index: if index.is_empty() { "0" } else { digits(index)? },
            first_index: self.first_index(),
            from_far_end,
        })
    }

    /// The advice in the error for a `word` that is not a move in this notation.
    fn advice(self, word: &str) -> &'static str {
        match self.has_direction_letters() {
            true if Self::RowColumn.parse(word).is_some() => {
                "expected L, R, U or D and an index; \
                 for moves such as -2R0, choose the row-column notation or the programmer one"
            }
            true if word.contains(['x', 'X']) => {
                "expected L, R, U or D, an index, and perhaps x and a count from 1, such as L1x3"
            }
            true => "expected L, R, U or D and an index, such as L1",
            false if Self::Lrud.parse(word).is_some() => {
                "expected an amount, R or C, and an index; \
                 for moves such as L0, choose the LRUD notation"
            }
            false => "expected an amount, R or C, and an index, such as -2R0",
        }
    }
}

fn digits(index: &str) -> Option<&str> {
    is_number(index).then(|| without_leading_zeros(index))
}

/// A number too large to hold is read as the largest, which is out of range wherever it stands.
fn number(digits: &str) -> Option<u32> {
    is_number(digits).then(|| digits.parse().unwrap_or(u32::MAX))
}

/// Calls `visit` with each word of a list, and the move that the word spells.
pub(super) fn read_words(
    moves: &[u8],
    notation: Notation,
    mut visit: impl FnMut(&Word<'_>, Written<'_>) -> Result<()>,
) -> Result<()> {
    visit_words(Text::new(moves, ErrorKind::Moves)?, |word| {
        let quoted = Quoted(word.spelling);
        let Some(written) = notation.parse(word.spelling) else {
            let advice = notation.advice(word.spelling);
            return Err(word.fault(format_args!("{quoted} is not a move; {advice}")));
        };
        if written.cells > Some(MAX_AMOUNT) {
            return Err(word.fault(format_args!(
                "move {quoted} goes too far; expected an amount up to {MAX_AMOUNT}"
            )));
        }
        if written.first_index == 1 && written.index == "0" {
            return Err(word.fault(format_args!(
                "move {quoted} has index 0; expected an index from 1 in this notation"
            )));
        }
        visit(&word, written)
    })
}

/// Calls `visit` with each move of a list, checked against `shape`, and its spelling.
pub(crate) fn read_moves(
    moves: &[u8],
    notation: Notation,
    shape: Shape,
    mut visit: impl FnMut(Drag, &str) -> Result<()>,
) -> Result<()> {
    read_words(moves, notation, |word, written| {
        let Written { axis, first_index: first, .. } = written;
        let last = first + shape.lines(axis) as u16 - 1;
        let Some(index) = written.index.parse::<u16>().ok().filter(|&index| index <= last) else {
            let quoted = Quoted(word.spelling);
            let line = ["row", "column"][axis as usize];
            return Err(word.fault(format_args!(
                "move {quoted} is off the board; expected a {line} from {first} to {last}"
            )));
        };
        let line = if written.from_far_end { last - index } else { index - first };
        let cells = written.cells.unwrap_or(1) as i32;
        let amount = if written.is_forward { cells } else { -cells };
        visit(Drag { axis, line, amount }, word.spelling)
    })
}
