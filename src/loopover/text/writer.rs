//! Writing moves, from values or from other text.

use super::notation::{MAX_AMOUNT, Notation, Written, read_words};
use crate::error::{Quoted, Result};
use crate::loopover::model::{Axis, Move};
use crate::memory::Fallible;

/// The most that a word and its space take, besides the index.
const AROUND_INDEX: usize = "-2147483647R' ".len();

/// Joins words by single spaces.
struct Writer {
    notation: Notation,
    text: String,
    /// Where the last word starts, and its shifts, if more of the same may join it.
    run: Option<(usize, u32)>,
}

impl Writer {
    fn new(notation: Notation) -> Self {
        Self { notation, text: String::new(), run: None }
    }

    /// Drops a word that moves nothing. In row-column notation, equal words without an amount merge.
    #[inline]
    fn push(&mut self, word: Written<'_>) -> Fallible<()> {
        if word.cells == Some(0) {
            return Ok(());
        }
        self.text.try_reserve(word.index.len() + AROUND_INDEX)?;
        let (mut start, mut cells) = (self.text.len(), word.cells.unwrap_or(1));
        self.spell(word, cells);
        let may_merge = word.cells.is_none() && self.notation == Notation::RowColumn;
        if let Some((before, count)) = self.run.filter(|run| may_merge && run.1 < MAX_AMOUNT)
            && without_amount(&self.text[before..start]) == without_amount(&self.text[start..])
        {
            (start, cells) = (before, count + 1);
            self.text.truncate(start);
            self.spell(word, cells);
        }
        self.run = may_merge.then_some((start, cells));
        Ok(())
    }

    #[inline]
    fn spell(&mut self, word: Written<'_>, cells: u32) {
        let text = &mut self.text;
        if self.notation == Notation::Lrud {
            text.push(char::from(Move::new(word.axis, 0, word.is_forward).direction as u8 & 0x7f));
            push_digits(text, word.index);
            if cells != 1 {
                text.push('x');
                push_number(text, cells);
            }
        } else {
            text.extend((!word.is_forward).then_some('-'));
            push_number(text, cells);
            text.push(if word.axis == Axis::Row { 'R' } else { 'C' });
            push_digits(text, word.index);
            text.extend(word.from_far_end.then_some('\''));
        }
        text.push(' ');
    }

    fn finish(mut self) -> String {
        self.text.pop();
        self.text
    }
}

/// The sign and the line of a row-column word.
fn without_amount(word: &str) -> (bool, &str) {
    (word.starts_with('-'), word.trim_start_matches(|c: char| !c.is_ascii_alphabetic()))
}

/// The moves, joined by single spaces. A drag is one word, such as `L0x3` or `-3R0`, and one with an
/// amount of 0 is left out. In row-column notation, equal single shifts that follow each other are
/// merged.
///
/// Fails only if memory runs out.
pub fn format_moves(moves: &[Move], notation: Notation) -> Result<String> {
    write_moves(moves.iter().copied(), notation)
}

pub(crate) fn write_moves(moves: impl Iterator<Item = Move>, notation: Notation) -> Result<String> {
    let mut writer = Writer::new(notation);
    for each in moves {
        writer.push(Written {
            axis: each.axis(),
            is_forward: each.is_forward(),
            cells: (each.amount != 1).then_some(each.amount.into()),
            index: itoa::Buffer::new().format(each.index),
            from_far_end: false,
        })?;
    }
    Ok(writer.finish())
}

pub(crate) fn converted(moves: &[u8], from: Notation, to: Notation) -> Result<String> {
    let mut writer = Writer::new(to);
    read_words(moves, from, |word, written| {
        if written.from_far_end && to == Notation::Lrud && written.cells != Some(0) {
            return Err(word.fault(format_args!(
                "move {} counts from the far end, which LRUD cannot do without the board's size; \
                 expected an index from the top or the left",
                Quoted(word.spelling)
            )));
        }
        Ok(writer.push(written)?)
    })?;
    Ok(writer.finish())
}

pub(crate) fn inverted(moves: &[u8], notation: Notation) -> Result<String> {
    let mut writer = Writer::new(notation);
    read_words(moves, notation, |_, word| {
        Ok(writer.push(Written {
            is_forward: !word.is_forward,
            cells: word.cells.or(Some(1)),
            ..word
        })?)
    })?;
    let mut bytes = writer.finish().into_bytes();
    bytes.reverse();
    bytes.split_mut(|&byte| byte == b' ').for_each(<[u8]>::reverse);
    Ok(String::from_utf8(bytes).expect("moves are written in ASCII"))
}

/// Appends a number in decimal, several times as fast as `write!` does.
#[inline]
pub(crate) fn push_number(text: &mut String, number: u32) {
    push_digits(text, itoa::Buffer::new().format(number));
}

/// For so few digits, this beats a copy. The mask shows the compiler that each is one byte.
#[inline]
fn push_digits(text: &mut String, digits: &str) {
    digits.bytes().for_each(|digit| text.push(char::from(digit & 0x7f)));
}
