//! Reading and writing moves.

use crate::error::{ErrorKind, Quoted, Result};
use crate::loopover::model::{Axis, Direction, Drag, Move, Shape};
use crate::memory::reserved_string;
use crate::text::{Text, is_number, visit_words};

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
struct Written {
    axis: Axis,
    amount: i64,
    index: u32,
    from_far_end: bool,
}

impl Notation {
    fn parse(self, word: &str) -> Option<Written> {
        let letter_at = word.bytes().position(|byte| byte.is_ascii_alphabetic())?;
        let letter = word.as_bytes()[letter_at].to_ascii_uppercase();
        let (amount, index) = (&word[..letter_at], &word[letter_at + 1..]);
        if self == Self::Lrud {
            let direction = Direction::from_letter(letter.into()).filter(|_| amount.is_empty())?;
            let Drag { axis, amount, .. } = Move { direction, index: 0 }.into();
            let (index, count) = match index.bytes().position(|byte| matches!(byte, b'x' | b'X')) {
                Some(at) => (&index[..at], number(&index[at + 1..]).filter(|&count| count > 0)?),
                None => (index, 1),
            };
            return Some(Written {
                axis,
                amount: i64::from(amount) * i64::from(count),
                index: number(index)?,
                from_far_end: false,
            });
        }
        let axis = match letter {
            b'R' => Axis::Row,
            b'C' => Axis::Column,
            _ => return None,
        };
        let sign = if amount.starts_with('-') { -1 } else { 1 };
        let amount = amount.strip_prefix(['-', '+']).unwrap_or(amount);
        let amount = if amount.is_empty() { 1 } else { number(amount)? };
        let (index, from_far_end) =
            index.strip_suffix('\'').map_or((index, false), |index| (index, true));
        let index = if index.is_empty() { 0 } else { number(index)? };
        Some(Written { axis, amount: sign * i64::from(amount), index, from_far_end })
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

/// Passes `visit` each move in a list, with its spelling.
pub(crate) fn read_moves(
    moves: &[u8],
    notation: Notation,
    shape: Shape,
    mut visit: impl FnMut(Drag, &str) -> Result<()>,
) -> Result<()> {
    visit_words(Text::new(moves, ErrorKind::Moves)?, |word| {
        let quoted = Quoted(word.spelling);
        let Some(written) = notation.parse(word.spelling) else {
            return Err(word.fault(format_args!(
                "{quoted} is not a move; {}",
                notation.advice(word.spelling)
            )));
        };
        if written.amount.abs() > i32::MAX.into() {
            return Err(word.fault(format_args!(
                "move {quoted} goes too far; expected an amount up to {}",
                i32::MAX
            )));
        }
        let (axis, last) = (written.axis, shape.lines(written.axis) as u32 - 1);
        if written.index > last {
            let line = if axis == Axis::Row { "row" } else { "column" };
            return Err(word.fault(format_args!(
                "move {quoted} is off the board; expected a {line} from 0 to {last}"
            )));
        }
        let line = if written.from_far_end { last - written.index } else { written.index } as u16;
        visit(Drag { axis, line, amount: written.amount as i32 }, word.spelling)
    })
}

/// The moves, joined by single spaces. In row-column notation, equal neighbours are merged.
///
/// Fails only if memory runs out.
pub fn format_moves(moves: &[Move], notation: Notation) -> Result<String> {
    format_counted(moves, &[], notation)
}

/// The same if there are no amounts. Otherwise each move is one word, with its amount.
pub(crate) fn format_counted(
    moves: &[Move],
    amounts: &[u16],
    notation: Notation,
) -> Result<String> {
    // Merged moves are shorter than apart.
    let around_index = if notation == Notation::Lrud { "L ".len() } else { "-1R ".len() };
    let digits =
        |number: u16| 1 + [10, 100, 1000, 10_000].iter().filter(|&&step| number >= step).count();
    let counts = amounts.iter().map(|&amount| 1 + digits(amount));
    let mut text = reserved_string(
        moves.iter().map(|single| around_index + digits(single.index)).chain(counts).sum(),
    )?;
    let mut push = |single: Move, count: u32| {
        if notation == Notation::Lrud {
            text.push(char::from(single.direction as u8 & 0x7f));
            push_number(&mut text, single.index.into());
            if count != 1 {
                text.push('x');
                push_number(&mut text, count);
            }
        } else {
            text.extend((!single.is_forward()).then_some('-'));
            push_number(&mut text, count);
            text.push(if single.axis() == Axis::Row { 'R' } else { 'C' });
            push_number(&mut text, single.index.into());
        }
        text.push(' ');
    };
    if !amounts.is_empty() {
        moves.iter().zip(amounts).for_each(|(&single, &amount)| push(single, amount.into()));
    } else if notation == Notation::Lrud {
        moves.iter().for_each(|&single| push(single, 1));
    } else {
        let runs = moves.chunks(i32::MAX as usize).flat_map(|part| part.chunk_by(PartialEq::eq));
        runs.for_each(|same| push(same[0], same.len() as u32));
    }
    text.pop();
    Ok(text)
}

/// Appends a number in decimal, several times as fast as `write!` does.
#[inline]
pub(crate) fn push_number(text: &mut String, number: u32) {
    // For so few digits, this beats a copy. The mask shows the compiler that each is one byte.
    for digit in itoa::Buffer::new().format(number).bytes() {
        text.push(char::from(digit & 0x7f));
    }
}
