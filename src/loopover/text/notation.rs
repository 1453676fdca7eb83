//! The two notations, and reading moves in them.

use crate::error::{ErrorKind, Quoted, Result};
use crate::loopover::model::{Axis, Direction, Drag, Move, Shape};
use crate::text::{Text, Word, is_number, visit_words, without_leading_zeros};

pub(super) const MAX_AMOUNT: u32 = i32::MAX as u32;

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
}

/// A move as it was written, before it is held against a board.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) axis: Axis,
    pub(super) is_forward: bool,
    /// The amount, if it was written out.
    pub(super) cells: Option<u32>,
    /// Its digits, without leading zeros.
    pub(super) index: &'a str,
    pub(super) from_far_end: bool,
}

impl Notation {
    fn parse(self, word: &str) -> Option<Written<'_>> {
        let letter_at = word.bytes().position(|byte| byte.is_ascii_alphabetic())?;
        let letter = word.as_bytes()[letter_at].to_ascii_uppercase();
        let (amount, index) = (&word[..letter_at], &word[letter_at + 1..]);
        let digits = |index| is_number(index).then(|| without_leading_zeros(index));
        if self == Self::Lrud {
            let direction = Direction::from_letter(letter.into()).filter(|_| amount.is_empty())?;
            let single = Move { direction, index: 0, amount: 1 };
            let (index, cells) = match index.bytes().position(|byte| matches!(byte, b'x' | b'X')) {
                Some(at) => (&index[..at], Some(number(&index[at + 1..]).filter(|&n| n > 0)?)),
                None => (index, None),
            };
            let (axis, is_forward) = (single.axis(), single.is_forward());
            return Some(Written {
                axis,
                is_forward,
                cells,
                index: digits(index)?,
                from_far_end: false,
            });
        }
        let axis = match letter {
            b'R' => Axis::Row,
            b'C' => Axis::Column,
            _ => return None,
        };
        let is_forward = !amount.starts_with('-');
        let amount = amount.strip_prefix(['-', '+']).unwrap_or(amount);
        let cells = if amount.is_empty() { None } else { Some(number(amount)?) };
        let (index, from_far_end) =
            index.strip_suffix('\'').map_or((index, false), |index| (index, true));
        let index = if index.is_empty() { "0" } else { digits(index)? };
        Some(Written { axis, is_forward, cells, index, from_far_end })
    }

    /// What to tell someone who wrote `word` and it was not a move.
    fn advice(self, word: &str) -> &'static str {
        match self {
            Self::Lrud if Self::RowColumn.parse(word).is_some() => {
                "expected L, R, U or D and an index; for moves such as -2R0, choose the row-column notation"
            }
            Self::Lrud if word.contains(['x', 'X']) => {
                "expected L, R, U or D, an index, and perhaps x and a count from 1, such as L0x3"
            }
            Self::Lrud => "expected L, R, U or D and an index, such as L0",
            Self::RowColumn if Self::Lrud.parse(word).is_some() => {
                "expected an amount, R or C, and an index; for moves such as L0, choose the LRUD notation"
            }
            Self::RowColumn => "expected an amount, R or C, and an index, such as -2R0",
        }
    }
}

/// A number too large to hold is read as the largest, which is out of range wherever it stands.
fn number(digits: &str) -> Option<u32> {
    is_number(digits).then(|| digits.parse().unwrap_or(u32::MAX))
}

/// Passes `visit` each word of a list, and the move that it is.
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
        visit(&word, written)
    })
}

/// Passes `visit` each move in a list, with its spelling.
pub(crate) fn read_moves(
    moves: &[u8],
    notation: Notation,
    shape: Shape,
    mut visit: impl FnMut(Drag, &str) -> Result<()>,
) -> Result<()> {
    read_words(moves, notation, |word, Written { axis, is_forward, cells, index, from_far_end }| {
        let last = shape.lines(axis) as u16 - 1;
        let Some(index) = index.parse().ok().filter(|&index| index <= last) else {
            let (quoted, line) = (Quoted(word.spelling), ["row", "column"][axis as usize]);
            return Err(word.fault(format_args!(
                "move {quoted} is off the board; expected a {line} from 0 to {last}"
            )));
        };
        let (line, cells) =
            (if from_far_end { last - index } else { index }, cells.unwrap_or(1) as i32);
        visit(Drag { axis, line, amount: if is_forward { cells } else { -cells } }, word.spelling)
    })
}
