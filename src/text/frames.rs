//! The ways of finding rows in a text. Headings come along as the first rows.

use super::cells::is_number;
use super::heading::Heading;
use super::literal::{self, Item};
use super::page::{Attempt, Claim, Dialect};
use super::rows::{self, Kind, MAX_HEADINGS, Row};
use super::source::Text;
use super::spaces::is_blank;
use super::strings;
use crate::error::Result;

/// The part of a text that holds a board.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub(super) text: Text<'a>,
    pub(super) dialect: Dialect,
    pub(super) source: &'a str,
}

pub(super) type Frame = for<'a> fn(Sheet<'a>) -> Attempt<Vec<Row<'a>>>;

/// Every line that is not blank.
pub(super) fn all_lines(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    Some((Claim::Guess, sheet.collect(rows::lines(sheet.source).map(Row::line).map(Ok))))
}

/// The lines, less a spreadsheet's empty rows.
pub(super) fn lines(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    Some((Claim::Default, sheet.collect(rows::filled_lines(sheet.source).map(Row::line).map(Ok))))
}

/// `["AB", "CD"]`, `[[0, 1], [2, 3]]` or `[1, 3, 2, 4]`.
pub(super) fn list(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let body = Some(sheet.body()).filter(|body| literal::starts_list(body))?;
    // One bracket that nothing closes is more likely a cell, if it can be one.
    let is_stray = sheet.dialect.rules.allows(&body[..1])
        && !body.ends_with([']', '}'])
        && !body[1..].contains(['[', '{', '"', '\'']);
    Some((if is_stray { Claim::Guess } else { Claim::Marked }, sheet.list_rows(body)))
}

/// `"AB\nCD"` with `\n` written out, with or without the quotes.
pub(super) fn string(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let body = Some(sheet.body()).filter(|body| !literal::starts_list(body))?;
    let inside = match strings::split_string(body) {
        Some((inside, "")) => inside,
        _ if rows::lines(body).nth(1).is_none() && body.contains("\\n") => body,
        _ => return None,
    };
    let rows = strings::lines(inside).map(|line| Row::decoded(sheet.text, line));
    Some((Claim::Marked, sheet.below_headings(rows)))
}

impl<'a> Sheet<'a> {
    fn headings(self) -> impl Iterator<Item = &'a str> {
        rows::lines(self.source).take(MAX_HEADINGS).take_while(|line| Heading::of(line).is_some())
    }

    /// All that follows the lines that look like headings.
    fn body(self) -> &'a str {
        self.headings()
            .last()
            .map_or(self.source, |line| self.text.after(line))
            .trim_matches(is_blank)
    }

    fn collect(self, rows: impl Iterator<Item = Result<Row<'a>>>) -> Result<Vec<Row<'a>>> {
        rows::collect(self.text, self.dialect.rules, rows)
    }

    fn below_headings(self, rows: impl Iterator<Item = Result<Row<'a>>>) -> Result<Vec<Row<'a>>> {
        self.collect(self.headings().map(Row::line).map(Ok).chain(rows))
    }

    fn list_rows(self, list: &'a str) -> Result<Vec<Row<'a>>> {
        let (text, inside) = (self.text, literal::whole_list(self.text, list)?);
        if self.dialect.has_flat_forms && lists_cells(text, inside)? {
            return self.below_headings([Ok(Row::new(inside, Kind::FlatList))].into_iter());
        }
        self.below_headings(literal::items(text, inside).map(|item| match item? {
            Item::List(cells) => Ok(Row::new(cells, Kind::List)),
            Item::Bare(row) => Ok(Row::line(row)),
            Item::String(row) => {
                let mut lines = strings::lines(row);
                match (lines.next(), lines.next()) {
                    (Some(line), None) => Row::decoded(text, line),
                    _ => {
                        Err(text.fault(text.offset(row), "expected exactly one row in this string"))
                    }
                }
            }
        }))
    }
}

/// Whether a list's items are cells, as in `[1, 3, 2, 4]`, and not rows, as in `["13", "24"]`.
fn lists_cells(text: Text<'_>, inside: &str) -> Result<bool> {
    let mut has_lone_cell = false;
    for item in literal::items(text, inside) {
        let (word, is_bare) = match item? {
            Item::List(_) => return Ok(false),
            Item::Bare(word) => (word.into(), true),
            Item::String(word) => (strings::decode(text, word)?, false),
        };
        let is_character = word.chars().nth(1).is_none();
        if !is_character && !is_number(&word) {
            return Ok(false);
        }
        has_lone_cell |= is_character || is_bare;
    }
    Ok(has_lone_cell)
}
