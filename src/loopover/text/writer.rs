//! Writing moves, from values or from other text.

use std::cmp::Ordering;

use super::notation::{MAX_AMOUNT, Notation, Written, read_words};
use crate::error::{Quoted, Result};
use crate::loopover::model::{Axis, Move};
use crate::memory::Fallible;

/// The most bytes that a word and its space take besides the index's digits. It includes one digit
/// that renumbering may add to the index.
const MAX_BYTES_AROUND_INDEX: usize = "-2147483647R1' ".len();

/// Joins words by single spaces.
struct Writer {
    notation: Notation,
    text: String,
    /// The last word, if an equal single shift may be merged into it.
    mergeable: Option<LastWord>,
}

#[derive(Clone, Copy)]
struct LastWord {
    /// The word's byte offset in the text.
    start: usize,
    cells: u32,
}

impl Writer {
    fn new(notation: Notation) -> Self {
        Self { notation, text: String::new(), mergeable: None }
    }

    /// Appends a word, unless its amount is 0. In the notations with signed amounts, equal words in
    /// succession that have no written amount are merged.
    #[inline]
    fn push(&mut self, word: Written<'_>) -> Fallible<()> {
        if word.cells == Some(0) {
            return Ok(());
        }
        self.text.try_reserve(word.index.len() + MAX_BYTES_AROUND_INDEX)?;
        let mut start = self.text.len();
        let mut cells = word.cells.unwrap_or(1);
        self.spell(word, cells);
        let may_merge = word.cells.is_none() && !self.notation.has_direction_letters();
        if let Some(last) = self.mergeable.filter(|last| may_merge && last.cells < MAX_AMOUNT)
            && without_amount(&self.text[last.start..start]) == without_amount(&self.text[start..])
        {
            start = last.start;
            cells = last.cells + 1;
            self.text.truncate(start);
            self.spell(word, cells);
        }
        self.mergeable = may_merge.then_some(LastWord { start, cells });
        Ok(())
    }

    #[inline]
    fn spell(&mut self, word: Written<'_>, cells: u32) {
        let text = &mut self.text;
        if self.notation.has_direction_letters() {
            let letter = Move::new(word.axis, 0, word.is_forward).direction as u8;
            text.push(char::from(letter & 0x7f));
            push_index(text, word, self.notation);
            if cells != 1 {
                text.push('x');
                push_number(text, cells);
            }
        } else {
            let is_positive = word.is_forward == self.notation.is_positive_forward(word.axis);
            text.extend((!is_positive).then_some('-'));
            push_number(text, cells);
            text.push(if word.axis == Axis::Row { 'R' } else { 'C' });
            push_index(text, word, self.notation);
            text.extend(word.from_far_end.then_some('\''));
        }
        text.push(' ');
    }

    fn finish(mut self) -> String {
        self.text.pop();
        self.text
    }
}

/// Whether a row-column word is negative, and the word from its letter on.
fn without_amount(word: &str) -> (bool, &str) {
    (word.starts_with('-'), word.trim_start_matches(|c: char| !c.is_ascii_alphabetic()))
}

/// The moves, joined by single spaces. A drag is one word, such as `L0x3` or `-3R0`, and one with
/// an amount of 0 is left out. In the row-column and programmer notations, equal single shifts that
/// follow each other are merged.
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
            first_index: 0,
            from_far_end: false,
        })?;
    }
    Ok(writer.finish())
}

pub(crate) fn converted(moves: &[u8], from: Notation, to: Notation) -> Result<String> {
    let mut writer = Writer::new(to);
    read_words(moves, from, |word, written| {
        if written.from_far_end && to.has_direction_letters() && written.cells != Some(0) {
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
    // Reverse the order of the words in place: all the bytes, and then each word's.
    bytes.reverse();
    bytes.split_mut(|&byte| byte == b' ').for_each(<[u8]>::reverse);
    Ok(String::from_utf8(bytes).expect("moves are written in ASCII"))
}

/// Appends a word's index, renumbered for the notation. With no board at hand an index may have any
/// number of digits, so 1 is added or taken away on the digits.
#[inline]
fn push_index(text: &mut String, word: Written<'_>, notation: Notation) {
    let (step, carrying_digit, carried_to) = match notation.first_index().cmp(&word.first_index) {
        Ordering::Equal => return push_digits(text, word.index),
        Ordering::Greater => (1, '9', '0'),
        Ordering::Less => (-1, '0', '9'),
    };
    let stem = word.index.trim_end_matches(carrying_digit);
    let carries = word.index.len() - stem.len();
    let kept = &stem[..stem.len().saturating_sub(1)];
    let changed = stem.bytes().last().unwrap_or(b'0').wrapping_add_signed(step);
    let is_leading_zero = changed == b'0' && kept.is_empty() && carries > 0;
    push_digits(text, kept);
    text.extend((!is_leading_zero).then_some(char::from(changed)));
    text.extend(std::iter::repeat_n(carried_to, carries));
}

/// Appends a number in decimal, several times as fast as `write!` does.
#[inline]
pub(crate) fn push_number(text: &mut String, number: u32) {
    push_digits(text, itoa::Buffer::new().format(number));
}

/// For a few digits, pushing each beats `push_str`. The mask shows the compiler that each is ASCII.
#[inline]
fn push_digits(text: &mut String, digits: &str) {
    digits.bytes().for_each(|digit| text.push(char::from(digit & 0x7f)));
}
