//! Lists of words, such as moves: separated, quoted, or written as a literal.

use std::fmt::Display;

use super::heading::Heading;
use super::literal::{self, Item};
use super::notes::{self, separates_words};
use super::rows::{self, Row};
use super::source::Text;
use super::spaces::is_blank;
use super::strings;
use crate::error::{Error, Result};

/// One word of a list.
pub(crate) struct Word<'a> {
    pub(crate) spelling: &'a str,
    text: Text<'a>,
    row: &'a Row<'a>,
}

impl Word<'_> {
    pub(crate) fn fault(&self, cause: impl Display) -> Error {
        self.text.fault(self.row.offset_of(self.text, self.spelling), cause)
    }
}

/// Calls `visit` with each word, in order. A title and any notes are skipped.
pub(crate) fn visit_words(
    mut text: Text<'_>,
    mut visit: impl FnMut(Word<'_>) -> Result<()>,
) -> Result<()> {
    text.is_code = true;
    let first_line = rows::lines(text.source).find(|line| !line.starts_with(notes::COMMENT));
    let start = match first_line {
        Some(line) if is_title(line)? => text.offset(line) + line.len(),
        _ => 0,
    };
    let source = notes::blanked(text.source, start)?;
    let text = text.with_source(&source);
    let mut rest = source[start..].trim_matches(is_blank);
    if literal::starts_list(text, rest) {
        let list = rest.strip_suffix([';', ',']).unwrap_or(rest);
        return visit_list(text, literal::whole_list(text, list)?, &mut visit);
    }
    loop {
        rest = rest.trim_start_matches(separates_words);
        if rest.starts_with(['"', '\'']) {
            let inside;
            (inside, rest) = literal::split_string(text, rest)?;
            visit_string(text, inside, notes::strip, &mut visit)?;
        } else if let Some(after) = rest.strip_prefix("\\n").or_else(|| rest.strip_prefix("\\r")) {
            rest = after;
        } else if rest.is_empty() {
            return Ok(());
        } else {
            let end = rest.char_indices().skip(1).find(|&(_, c)| separates_words(c) || c == '\\');
            let spelling;
            (spelling, rest) = rest.split_at(end.map_or(rest.len(), |(end, _)| end));
            visit(Word { spelling, text, row: &Row::line(spelling) })?;
        }
    }
}

/// Whether `line` is a title. A line that starts with something like a move is not, even if it ends
/// in a colon: dropping it would lose moves.
fn is_title(line: &str) -> Result<bool> {
    let is_like_move = |word: &str| {
        let word = word.trim_matches(['"', ':', '\'']);
        let is_letter = |c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x');
        word.contains(|c: char| c.is_ascii_digit()) && word.matches(is_letter).count() == 1
    };
    let is_heading = |line: &str| Heading::of(line) == Some(Heading::Title);
    // The colon must stand before any comment, whether or not the comment is inside quotes.
    Ok(is_heading(notes::strip(line))
        && is_heading(&notes::blanked(line, 0)?)
        && !line.split(separates_words).next().is_some_and(is_like_move))
}

/// Visits the words in a list's items. The recursion ends, as `whole_list` has refused anything
/// more than two deep.
fn visit_list<'a>(
    text: Text<'a>,
    inside: &'a str,
    visit: &mut impl FnMut(Word<'_>) -> Result<()>,
) -> Result<()> {
    literal::items(text, inside).try_for_each(|item| match item? {
        Item::List(inside) => visit_list(text, inside, visit),
        Item::String(inside) => visit_string(text, inside, notes::strip, visit),
        Item::Bare(word) => visit_string(text, word, |word| word, visit),
    })
}

/// `without_notes` gives the part of each decoded line that holds words.
fn visit_string<'a>(
    text: Text<'a>,
    inside: &'a str,
    without_notes: fn(&str) -> &str,
    visit: &mut impl FnMut(Word<'_>) -> Result<()>,
) -> Result<()> {
    strings::lines(inside).try_for_each(|line| {
        let row = &Row::decoded(text, line)?;
        let mut words =
            without_notes(&row.text).split(separates_words).filter(|word| !word.is_empty());
        words.try_for_each(|spelling| visit(Word { spelling, text, row }))
    })
}
