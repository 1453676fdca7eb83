//! Decides which form a board is written in.
//!
//! The plain form comes first, so that any character can be a tile. Next come literals, and last,
//! lines of cells. A heading may stand above either.

use super::cells::{Split, unquoted};
use super::grid::{Shape, is_white};
use super::heading::{self, AsRow, Heading, TITLE_HINT};
use super::literal::{self, Layout};
use super::rows::{self, MAX_HEADINGS, Row, is_blank};
use super::{Cells, Grid, Rules, Text, one_line};
use crate::error::{Error, Result};
use crate::memory::{Fallible, collected};

impl<'a> Text<'a> {
    /// Reads a board in any form.
    pub(crate) fn grid(self, rules: Rules) -> Result<Grid<'a>> {
        read(self, rules, self.source).map_err(|error| blame_title(self, rules, error))
    }
}

fn read<'a>(text: Text<'a>, rules: Rules, source: &'a str) -> Result<Grid<'a>> {
    let collect = |lines: &mut dyn Iterator<Item = &'a str>| {
        rows::collect(text, rules, lines.map(Row::new).map(Ok))
    };
    if rules.cells == Cells::Distinct && is_plain(source)? {
        let rows = collect(&mut rows::lines(source))?;
        let shape = Shape::of_table(text, rules, &rows, Split::Characters)?;
        return Ok(Grid::new(text, rows, shape));
    }
    let as_lines =
        || with_headings(text, rules, &collect(&mut rows::filled_lines(source))?, Layout::Lines);

    let headings =
        rows::lines(source).take(MAX_HEADINGS).take_while(|line| Heading::of(line).is_some());
    let mut rows = collect(&mut { headings })?;
    let body =
        rows.last().map_or(source, |heading| text.after(heading.source)).trim_matches(is_blank);
    let as_literal = match literal::read(text, rules, body, &mut rows) {
        Ok(None) => return as_lines(),
        Ok(Some(layout)) => with_headings(text, rules, &rows, layout),
        Err(error) => Err(error),
    };
    // A bracket, a quote or a backslash that comes only once may be a tile.
    as_literal.or_else(|error| {
        let repeats = |mark| body.matches(mark).nth(1).is_some();
        let opening = body.trim_start_matches(|c| matches!(c, '[' | '{') || is_blank(c));
        let has_strings =
            ['"', '\''].into_iter().any(|quote| opening.starts_with(quote) && repeats(quote));
        if rules.cells != Cells::Distinct
            || has_strings
            || ['[', '{', '\\'].into_iter().any(repeats)
        {
            return Err(error);
        }
        let is_closed = !literal::starts_list(body) || body.ends_with([']', '}']);
        as_lines().map_err(|other| if is_closed || error.is_exhaustion() { error } else { other })
    })
}

/// Whether the text is two or more equal rows of two or more distinct characters.
fn is_plain(source: &str) -> Fallible<bool> {
    let mut widths = rows::lines(source).map(|line| line.chars().count());
    Ok(are_distinct(rows::lines(source).flat_map(str::chars))?
        && matches!((widths.next(), widths.next()), (Some(first @ 2..), Some(second))
            if second == first && widths.all(|width| width == first)))
}

/// Whether no character is white space or comes twice.
pub(super) fn are_distinct(characters: impl Iterator<Item = char>) -> Fallible<bool> {
    let mut seen: Vec<u64> = Vec::new();
    for character in characters {
        let (word, bit) = (character as usize / 64, 1 << (character as usize % 64));
        if word >= seen.len() {
            seen.try_reserve(word + 1 - seen.len())?;
            seen.resize(word + 1, 0);
        }
        if seen[word] & bit != 0 || is_white(character) {
            return Ok(false);
        }
        seen[word] |= bit;
    }
    Ok(true)
}

/// Reads rows that may start with a title, a size line, or both in that order.
fn with_headings<'a>(
    text: Text<'a>,
    rules: Rules,
    mut rows: &[Row<'a>],
    layout: Layout,
) -> Result<Grid<'a>> {
    let heading_of = |rows: &[Row<'_>]| match rows {
        [first, _, ..] if !first.is_list => Heading::of(&first.text),
        _ => None,
    };
    if heading_of(rows) == Some(Heading::Title)
        && heading::as_row(text, rules, rows)? == AsRow::Unfit
    {
        rows = &rows[1..];
    }
    let Some(size @ Heading::Size { .. }) = heading_of(rows) else {
        return body(text, rules, rows, layout);
    };
    let as_row = heading::as_row(text, rules, rows)?;
    if as_row == AsRow::Certain {
        return body(text, rules, rows, layout);
    }
    let below = body(text, rules, &rows[1..], layout)
        .map(|grid| size.check(text, &rows[0], (grid.rows(), grid.columns())).map(|()| grid));
    match below {
        Ok(Ok(grid)) => Ok(grid),
        // What looked like a wrong size is more likely the first of one row too many.
        Ok(Err(_)) if rows.len() > rules.max_side => body(text, rules, rows, layout),
        _ if as_row == AsRow::Likely => body(text, rules, rows, layout),
        Ok(Err(error)) | Err(error) => Err(error),
    }
}

fn body<'a>(text: Text<'a>, rules: Rules, rows: &[Row<'a>], layout: Layout) -> Result<Grid<'a>> {
    match (rows, layout) {
        ([line], Layout::Lines) => one_line::read(text, rules, line),
        ([list], Layout::Flat) => {
            let shape = Shape::of_square(text, rules, list, Split::Items)?;
            Ok(Grid::new(text, collected([Row::list(list.source)])?, shape))
        }
        _ => table(text, rules, rows),
    }
}

/// Reads rows that each hold one row of the board.
pub(super) fn table<'a>(text: Text<'a>, rules: Rules, rows: &[Row<'a>]) -> Result<Grid<'a>> {
    let split = Split::of(rows);
    // A spreadsheet with one column has quotes and no separator.
    let are_quoted = split == Split::Characters
        && rows.iter().all(|row| unquoted(&row.text).len() < row.text.len());
    let kept = rows.iter().map(|row| {
        let inside = if are_quoted { unquoted(&row.text) } else { &row.text };
        Ok(Row { is_list: row.is_list, ..row.part(text, inside)? })
    });
    let rows = rows::collect(text, rules, kept)?;
    let shape = Shape::of_table(text, rules, &rows, split)?;
    Ok(Grid::new(text, rows, shape))
}

/// Names the cause if the fault lies in what stands above the board.
fn blame_title(text: Text<'_>, rules: Rules, error: Error) -> Error {
    let Some(first) = rows::filled_lines(text.source).next() else {
        return error;
    };
    if error.is_exhaustion() {
        return error;
    }
    if first.starts_with("```") {
        return text.fault(text.offset(first), "found a Markdown fence; expected the board alone");
    }
    let rest = text.after(first);
    if let Some(heading) = Heading::of(first) {
        let is_title = |line: &&str| Heading::of(line) == Some(Heading::Title);
        return match rows::filled_lines(rest).next().filter(is_title) {
            Some(_) if heading == Heading::Title => error.with_hint("a title has one line only"),
            _ => error,
        };
    }
    let Ok(below) = read(text, rules, rest) else {
        return error;
    };
    let cause = format_args!(
        "this line does not match the {}x{} board below it",
        below.rows(),
        below.columns()
    );
    let mismatch = text.fault(text.offset(first), cause);
    // Of two uneven lines, neither is more likely to be the faulty one.
    let keep = error.line() == mismatch.line() || rows::filled_lines(rest).nth(1).is_none();
    if keep { error } else { mismatch }.with_hint(TITLE_HINT)
}
