//! Quoted strings with JSON's escapes. A string's *inside* is the text between its quotes, not yet
//! decoded.

use std::borrow::Cow;

use super::source::Text;
use super::spaces::is_blank;
use crate::error::{Quoted, Result};
use crate::memory::reserved_string;

/// The longest text with escapes that is decoded, in bytes. No row of a board within the limits
/// comes near it.
const MAX_DECODED_BYTES: usize = 16 << 20;

/// The length of the escape for one UTF-16 code unit. A character takes one or two.
const UNIT_ESCAPE_BYTES: usize = r"\u0000".len();

#[cfg(test)]
thread_local! {
    /// How many characters this thread has decoded.
    pub(super) static DECODED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Splits a text that starts with a quote into the inside of that string and what follows it.
pub(super) fn split_string(source: &str) -> Option<(&str, &str)> {
    let bytes = source.as_bytes();
    let quote = *bytes.first().filter(|byte| b"\"'".contains(byte))?;
    let mut at = 1;
    loop {
        at += memchr::memchr2(quote, b'\\', bytes.get(at..)?)?;
        if bytes[at] == quote {
            return Some((&source[1..at], &source[at + 1..]));
        }
        at += 2;
    }
}

/// The first character of a string's inside, and the number of bytes it is written in.
fn first_character(source: &str) -> Option<(char, usize)> {
    #[cfg(test)]
    DECODED.set(DECODED.get() + 1);
    let Some(escape) = source.strip_prefix('\\') else {
        return source.chars().next().map(|first| (first, first.len_utf8()));
    };
    let meaning = match escape.chars().next()? {
        itself @ ('"' | '\'' | '\\' | '/') => itself,
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\u{8}',
        'f' => '\u{c}',
        _ => {
            let units =
                [0, UNIT_ESCAPE_BYTES].into_iter().map_while(|at| code_unit(source.get(at..)?));
            let character = char::decode_utf16(units).next()?.ok()?;
            let length = UNIT_ESCAPE_BYTES * character.len_utf16();
            return (character != '\0').then_some((character, length));
        }
    };
    Some((meaning, 2))
}

fn code_unit(source: &str) -> Option<u16> {
    let digits = source.strip_prefix("\\u")?.get(..4)?;
    u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// The characters of a string's inside with their offsets, up to the first faulty escape.
fn characters(source: &str) -> impl Iterator<Item = (char, std::ops::Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (character, length) = first_character(&source[at..])?;
        at += length;
        Some((character, at - length..at))
    })
}

/// The offset in `source` of the character that holds byte `decoded_offset` once decoded.
pub(super) fn source_offset(source: &str, decoded_offset: usize) -> usize {
    let mut decoded = 0;
    let written = characters(source).find(|(character, _)| {
        decoded += character.len_utf8();
        decoded > decoded_offset
    });
    written.map_or(source.len(), |(_, span)| span.start)
}

pub(super) fn decode<'a>(text: Text<'_>, source: &'a str) -> Result<Cow<'a, str>> {
    if !source.contains('\\') {
        return Ok(Cow::Borrowed(source));
    }
    let at = text.offset(source);
    if source.len() > MAX_DECODED_BYTES {
        return Err(text.too_large(at, "a row with escapes is longer than the limit of 16 MiB"));
    }
    let mut decoded = reserved_string(source.len())?;
    let mut end = 0;
    for (character, span) in characters(source) {
        decoded.push(character);
        end = span.end;
    }
    if end < source.len() {
        let cause = format_args!(
            r"{} does not start with a valid escape; expected one of JSON's, such as \\ or \u03b1",
            Quoted(&source[end..])
        );
        return Err(text.fault(at + end, cause));
    }
    Ok(Cow::Owned(decoded))
}

/// The lines of a string's inside, whether their ends are real or written out, without margins.
pub(super) fn lines(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (mut start, mut end) = (None, 0);
        let mut at = 0;
        while at < rest.len() {
            // A faulty escape stays in its line, for `decode` to report.
            let (character, length) = first_character(&rest[at..]).unwrap_or(('\\', 1));
            if !is_blank(character) {
                start.get_or_insert(at);
                end = at + length;
            } else if start.is_some() && matches!(character, '\n' | '\r') {
                break;
            }
            at += length;
        }
        let line = &rest[start?..end];
        rest = &rest[at..];
        Some(line)
    })
}
