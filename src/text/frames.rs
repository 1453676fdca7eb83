//! Frames: the ways of finding rows in a text. Headings come along as the first rows.

use super::background;
use super::code::after_call;
use super::heading::{Heading, game_size};
use super::literal::{self, Item};
use super::numbers::{is_number, without_point};
use super::page::{Attempt, Confidence, Dialect};
use super::rows::{self, MAX_HEADINGS, Row, Syntax};
use super::source::{Text, index_in};
use super::spaces::{is_bar, is_blank, is_margin};
use super::strings;
use crate::error::{Error, Quoted, Result};

/// A frame's input: the part of a text that holds a board and its headings.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub(super) text: Text<'a>,
    pub(super) dialect: Dialect,
    pub(super) source: &'a str,
}

pub(super) type Frame = for<'a> fn(Sheet<'a>) -> Attempt<Vec<Row<'a>>>;

/// Every line that is not blank.
pub(super) fn all_lines(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    Some((Confidence::Guess, sheet.collect(rows::lines(sheet.source).map(Row::line).map(Ok))))
}

/// The lines, less a spreadsheet's empty rows.
pub(super) fn lines(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    Some((
        Confidence::Default,
        sheet.collect(rows::filled_lines(sheet.source).map(Row::line).map(Ok)),
    ))
}

/// As [`lines`], for the strings of a list. A faulty list gets its error from [`list`].
pub(super) fn listed_lines(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let rows = sheet.listed_rows()?;
    let filled = rows.filter(|row| !row.as_ref().is_ok_and(|row| rows::is_empty_row(&row.text)));
    Some((Confidence::Guess, sheet.collect(filled)))
}

/// `["AB", "CD"]`, `[[0, 1], [2, 3]]` or `[1, 3, 2, 4]`.
pub(super) fn list(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let body = Some(sheet.body()).filter(|body| literal::starts_list(sheet.text, body))?;
    let is_numpy_call = || sheet.text.is_code && after_call(body).is_some();
    if let Some(error) = cut_short(sheet.text, body).filter(|_| is_numpy_call()) {
        return Some((Confidence::Certain, Err(error)));
    }
    // One bracket that nothing closes is more likely a cell, if it can be one.
    let is_lone_bracket = body.starts_with(['[', '{'])
        && sheet.dialect.rules.allows(&body[..1])
        && !body.ends_with([']', '}'])
        && !body[1..].contains(['[', '{', '"', '\'']);
    // A table in a list gets its error from `bars`.
    let is_table = literal::starts_list_of_strings(sheet.text, body)
        && confidence_in_bars(body) == Some(Confidence::Delimited)
        && sheet.listed_rows().is_some();
    let confidence =
        if is_lone_bracket || is_table { Confidence::Guess } else { Confidence::Delimited };
    Some((confidence, sheet.list_rows(body)))
}

/// `"AB\nCD"` with `\n` written out, with or without the quotes.
pub(super) fn string(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let body = Some(sheet.body()).filter(|body| !literal::starts_list(sheet.text, body))?;
    let inside = match strings::split_string(body) {
        Some((inside, "")) => inside,
        _ if rows::lines(body).nth(1).is_none() && body.contains("\\n") => body,
        _ => return None,
    };
    let rows = strings::lines(inside).map(|line| Row::decoded(sheet.text, line));
    Some((Confidence::Delimited, sheet.below_headings(rows)))
}

/// `3x2:2,3,1,4,5,6`, as two rows: what stands before the colon, and the list.
pub(super) fn game_id(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let first = rows::lines(sheet.source).next().filter(|_| sheet.dialect.has_flat_forms)?;
    let split = |source| {
        let (start, list) = str::split_once(source, ':')?;
        let (start, list) = (start.trim_start_matches(is_blank), list.trim_matches(is_blank));
        game_size(start)?;
        let mut items = list.strip_suffix(',').unwrap_or(list).split(',');
        items.all(|item| is_number(item.trim_matches(is_margin))).then_some([start, list])
    };
    let below_title =
        || split(sheet.after(first)).filter(|_| Heading::of(first) == Some(Heading::Title));
    let rows = split(sheet.source).or_else(below_title)?;
    Some((Confidence::Certain, sheet.collect(rows.into_iter().map(Row::line).map(Ok))))
}

/// `[2, 1]` above `[3, 4]`, with or without a comma after each.
pub(super) fn list_a_line<'a>(sheet: Sheet<'a>) -> Attempt<Vec<Row<'a>>> {
    let lines = || rows::lines(sheet.body());
    if lines().nth(1).is_none() || !lines().all(|line| literal::starts_list(sheet.text, line)) {
        return None;
    }
    let row = |line: &'a str| {
        let list = line.strip_suffix(',').unwrap_or(line);
        Ok(Row::new(literal::whole_list(sheet.text, list)?, Syntax::List))
    };
    Some((Confidence::Delimited, sheet.below_headings(lines().map(row))))
}

/// `{"b..$"};`: a list with the `;` or `,` that ends a statement or an argument.
pub(super) fn ended_list(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    list(sheet.without_end()?)
}

/// `"AB\nCD";`.
pub(super) fn ended_string(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    string(sheet.without_end().filter(|sheet| sheet.body().starts_with(['"', '\'']))?)
}

/// `|2|1|` above `|3|4|`, with or without the outer bars, and with any horizontal rules between
/// them. The rows are lines, or the strings of a list.
pub(super) fn bars(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let confidence = confidence_in_bars(sheet.source)?;
    let rows = match sheet.listed_rows() {
        Some(rows) => sheet.collect(barred(rows)),
        None => sheet.collect(barred(rows::lines(sheet.source).map(Row::line).map(Ok))),
    };
    Some((confidence, rows))
}

fn confidence_in_bars(source: &str) -> Option<Confidence> {
    let mut bars = source.matches(is_bar);
    bars.next()?;
    // One bar alone is more likely a cell.
    Some(if bars.next().is_some() { Confidence::Delimited } else { Confidence::Guess })
}

/// The rows of a table, without its horizontal rules and its outer bars.
fn barred<'a>(
    rows: impl Iterator<Item = Result<Row<'a>>>,
) -> impl Iterator<Item = Result<Row<'a>>> {
    let is_rule =
        |row: &Row<'_>| row.text.chars().all(|c| is_bar(c) || is_margin(c) || "-+=:".contains(c));
    rows.filter(move |row| !row.as_ref().is_ok_and(is_rule)).map(|row| {
        let row = row?;
        let line = row.text.strip_prefix(is_bar).unwrap_or(&row.text);
        let line = line.strip_suffix(is_bar).unwrap_or(line).trim_matches(is_margin);
        let mut inside = row.part(line)?;
        inside.syntax = if line.contains(is_bar) { Syntax::Barred } else { Syntax::Line };
        Ok(inside)
    })
}

/// `[[2 3 1]` above ` [4 5 6]]`, as NumPy prints an array.
pub(super) fn array(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let body = Some(sheet.body()).filter(|body| body.starts_with('['))?;
    let inside = literal::whole_list(sheet.text, body).ok()?;
    let mut count = 0;
    let mut has_lists = false;
    for item in literal::items(sheet.text, inside) {
        count += 1;
        has_lists = has_lists || matches!(item.ok()?, Item::List(_));
    }
    // NumPy prints several inner lists and no commas. Any other list has more likely lost a comma.
    let is_printed = has_lists && count > 1 && !inside.contains(',');
    let confidence = if is_printed { Confidence::Delimited } else { Confidence::Guess };
    Some(match cut_short(sheet.text, inside) {
        Some(error) => (Confidence::Certain, Err(error)),
        None => (confidence, sheet.list_rows(body)),
    })
}

/// The error for an array in which NumPy wrote `...` for some cells.
fn cut_short(text: Text<'_>, array: &str) -> Option<Error> {
    let goes_on = |at: usize| array[at..].starts_with(|next| !is_blank(next) && next != ',');
    let at = memchr::memmem::find_iter(array.as_bytes(), b" ...")
        .find(|at| !goes_on(at + " ...".len()))?;
    let cause = "NumPy left out cells here; print the array's tolist(), which has them all";
    Some(text.fault(text.offset(array) + at + 1, cause))
}

/// `board = [[2, 1], [3, 4]]` or `tensor([[2, 1], [3, 4]])`, which is refused.
pub(super) fn list_in_a_statement(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let body = Some(sheet.body()).filter(|body| !literal::starts_list(sheet.text, body))?;
    let line = rows::lines(body).next()?;
    let mut ends = line.match_indices(['=', '(']).map(|(at, _)| at + 1);
    let end = ends
        .find(|&end| literal::starts_list(sheet.text, body[end..].trim_start_matches(is_blank)))?;
    let is_closed = body.trim_end_matches([';', ',']).ends_with([']', '}', ')']);
    let cause =
        format_args!("found {} before the list; expected the list alone", Quoted(&line[..end]));
    is_closed.then(|| (Confidence::Certain, Err(sheet.text.fault(sheet.text.offset(body), cause))))
}

/// `[(2, 1), (3, 4)]` or `((2, 1), (3, 4))`, which is refused.
pub(super) fn tuples(sheet: Sheet<'_>) -> Attempt<Vec<Row<'_>>> {
    let body = sheet.body();
    let tuple = body.strip_prefix('[').unwrap_or(body).trim_start_matches(is_blank);
    let is_closed = tuple.trim_end_matches(|c| is_blank(c) || "],".contains(c)).ends_with(')');
    let cause = "found a list in parentheses; expected [ ] or { }";
    (tuple.starts_with('(') && is_closed && tuple.contains(','))
        .then(|| (Confidence::Certain, Err(sheet.text.fault(sheet.text.offset(tuple), cause))))
}

impl<'a> Sheet<'a> {
    /// The sheet without its final `;` or `,`, or `None` if it has neither.
    fn without_end(self) -> Option<Self> {
        Some(Self {
            source: self.source.trim_end_matches(is_blank).strip_suffix([';', ','])?,
            ..self
        })
    }

    /// All that follows `part`, which must be a slice of the sheet.
    fn after(self, part: &str) -> &'a str {
        &self.source[index_in(self.source, part) + part.len()..]
    }

    fn headings(self) -> impl Iterator<Item = &'a str> {
        rows::lines(self.source).take(MAX_HEADINGS).take_while(|line| Heading::of(line).is_some())
    }

    /// All that follows the lines that look like headings.
    fn body(self) -> &'a str {
        self.headings().last().map_or(self.source, |line| self.after(line)).trim_matches(is_blank)
    }

    fn collect(self, rows: impl Iterator<Item = Result<Row<'a>>>) -> Result<Vec<Row<'a>>> {
        rows::collect(self.text, self.dialect.rules, rows)
    }

    /// Collects the headings, and then `rows`.
    fn below_headings(self, rows: impl Iterator<Item = Result<Row<'a>>>) -> Result<Vec<Row<'a>>> {
        self.collect(self.headings().map(Row::line).map(Ok).chain(rows))
    }

    fn list_rows(self, list: &'a str) -> Result<Vec<Row<'a>>> {
        let text = self.text;
        let inside = literal::whole_list(text, list)?;
        if self.dialect.has_flat_forms && lists_cells(text, inside)? {
            return self.below_headings([Ok(Row::new(inside, Syntax::FlatList))].into_iter());
        }
        self.below_headings(literal::items(text, inside).map(|item| row_of(text, item?)))
    }

    /// The headings and the rows, if the body is a list of two or more items that are all strings.
    /// One string alone is one row, which is never split or folded to make a board.
    fn listed_rows(self) -> Option<impl Iterator<Item = Result<Row<'a>>>> {
        let text = self.text;
        let body = self.without_end().unwrap_or(self).body();
        let list = Some(body).filter(|body| literal::starts_list_of_strings(text, body))?;
        let inside = literal::whole_list(text, list).ok()?;
        let items = move || literal::items(text, inside);
        let are_strings = items().all(|item| matches!(item, Ok(Item::String(_))));
        let rows = items().map(move |item| row_of(text, item?));
        (are_strings && items().nth(1).is_some())
            .then(|| self.headings().map(Row::line).map(Ok).chain(rows))
    }
}

/// One item of a list of rows.
fn row_of<'a>(text: Text<'a>, item: Item<'a>) -> Result<Row<'a>> {
    match item {
        Item::List(cells) => Ok(Row::new(cells, Syntax::List)),
        Item::Bare(row) => Ok(Row::line(row)),
        Item::String(row) => {
            let mut lines = strings::lines(row);
            match (lines.next(), lines.next()) {
                (Some(line), None) => Row::decoded(text, line),
                (None, _) if text.may_be_picture && row.starts_with(' ') => {
                    Err(background::fault(text, row))
                }
                _ => Err(text.fault(text.offset(row), "expected exactly one row in this string")),
            }
        }
    }
}

/// Whether a list's items are cells, as in `[1, 3, 2, 4]`, and not rows, as in `["13", "24"]`.
fn lists_cells(text: Text<'_>, inside: &str) -> Result<bool> {
    // A quoted number of several digits could be a row, so some item must be clearly one cell.
    let mut has_lone_cell = false;
    for item in literal::items(text, inside) {
        let (word, is_bare) = match item? {
            Item::List(_) => return Ok(false),
            Item::Bare(word) => (word.into(), true),
            Item::String(word) => (strings::decode(text, word)?, false),
        };
        let word = if text.is_code { without_point(&word) } else { &word };
        let is_character = !text.unit.has_several_characters(word);
        if !is_character && !is_number(word) {
            return Ok(false);
        }
        has_lone_cell |= is_character || is_bare;
    }
    Ok(has_lone_cell)
}
