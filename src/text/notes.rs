//! *Notes*, which people write beside a list of words: `// a comment`, and a count such as `(4)`
//! that ends a line.

use std::borrow::Cow;

use super::numbers::is_number;
use super::spaces::is_blank;
use super::strings::split_string;
use crate::memory::{Fallible, reserved_string};

pub(super) const COMMENT: &str = "//";

/// Whether this character separates words.
pub(super) fn separates_words(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';')
}

/// A line up to its count or its comment. Quotes in the line mean nothing here.
pub(super) fn strip(line: &str) -> &str {
    without_count(line.split_once(COMMENT).map_or(line, |(words, _)| words))
}

fn without_count(line: &str) -> &str {
    let words = line.trim_end_matches(separates_words);
    let last_word = words.rsplit(separates_words).next().unwrap_or(words);
    let number = last_word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if number.is_some_and(is_number) { &words[..words.len() - last_word.len()] } else { line }
}

/// The text with a space for each character of the notes after byte `start`, so that every word
/// keeps its line and column. Notes inside quotes stay, as a string must be decoded first.
pub(super) fn blanked(source: &str, start: usize) -> Fallible<Cow<'_, str>> {
    let (head, mut rest) = source.split_at(start);
    if memchr::memchr2(b'/', b'(', rest.as_bytes()).is_none() {
        return Ok(Cow::Borrowed(source));
    }
    // Where there are real line ends, a backslash in a comment is only a backslash.
    let is_one_line = !source.trim_matches(is_blank).contains(['\n', '\r']);
    let mut text = reserved_string(source.len())?;
    text.push_str(head);
    while !rest.is_empty() {
        let words_end = end_of_words(rest);
        let ends_line = |&at: &usize| {
            let may_be_written_out = is_one_line || at == words_end;
            line_end_bytes(&rest.as_bytes()[at..], may_be_written_out) > 0
        };
        let line_end = (words_end..rest.len()).find(ends_line).unwrap_or(rest.len());
        let next_line = line_end + line_end_bytes(&rest.as_bytes()[line_end..], true);
        let words = without_count(&rest[..words_end]);
        text.push_str(words);
        text.extend(rest[words.len()..line_end].chars().map(|_| ' '));
        text.push_str(&rest[line_end..next_line]);
        rest = &rest[next_line..];
    }
    Ok(Cow::Owned(text))
}

/// The byte offset of the first comment or line end that is outside quotes, or of the text's end.
fn end_of_words(source: &str) -> usize {
    let mut at = 0;
    let mut starts_word = true;
    while let Some(character) = source[at..].chars().next() {
        let rest = &source[at..];
        if rest.starts_with(COMMENT) || line_end_bytes(rest.as_bytes(), true) > 0 {
            break;
        }
        // A quote inside a word is a prime.
        if starts_word && matches!(character, '"' | '\'') {
            // A string that is never closed takes the rest of the text. `visit_words` reports it.
            at = source.len() - split_string(rest).map_or(0, |(_, after)| after.len());
        } else {
            at += character.len_utf8();
            starts_word = separates_words(character) || matches!(character, '[' | '{');
        }
    }
    at
}

/// The length of the line end that `bytes` start with, or 0. A line end is *written out* if it is
/// a backslash and `n` or `r`.
fn line_end_bytes(bytes: &[u8], may_be_written_out: bool) -> usize {
    match bytes {
        [b'\n' | b'\r', ..] => 1,
        [b'\\', b'n' | b'r', ..] if may_be_written_out => 2,
        _ => 0,
    }
}
