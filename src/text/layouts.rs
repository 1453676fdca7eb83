//! Layouts: the ways of making a grid from the rows of a page.

use super::background::spaces_as_tiles;
use super::cells::{SEPARATORS, Split, has_separator, unquoted};
use super::grid::Grid;
use super::heading::game_size;
use super::numbers::is_number;
use super::page::{Attempt, Confidence, Page};
use super::rows::{self, Row, Syntax};
use super::rules::Rules;
use super::spaces::{is_margin, is_space};
use crate::error::Result;

pub(super) type Layout = for<'a> fn(&Page<'a, '_>) -> Attempt<Grid<'a>>;

/// A picture on a background of spaces, which is refused.
pub(super) fn drawn_on_spaces<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    spaces_as_tiles(page.text, page.rows).map(|error| (Confidence::Certain, Err(error)))
}

/// One row a line, and one character a cell.
pub(super) fn characters<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let is_spaced = page.rows.first()?.text.contains(' ');
    (!is_spaced).then(|| (Confidence::Guess, page.as_grid(Split::Characters)))
}

/// One row a line, split in whichever way suits them all.
pub(super) fn table<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let grid = as_table(page, page.dialect.rules, page.rows);
    Some((Confidence::Default, grid.and_then(|grid| page.check_size_line(grid))))
}

/// A table whose first row only looks like a size line.
pub(super) fn table_with_size_as_row<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let size = page.size.filter(|size| size.may_be_row)?;
    Some((Confidence::Default, as_table(page, page.dialect.rules, size.lines)))
}

/// `ACB/DEF/GHI`.
pub(super) fn rows_between_slashes<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Syntax::Line).filter(|line| line.text.contains('/'))?;
    let parts = line.text.split('/').map(|row| row.trim_matches(is_margin));
    let rows = split(page, line, parts);
    // Spaces on both sides of every slash are padding, and no picture's background.
    let is_padded = line.text.matches(" / ").count() == line.text.matches('/').count();
    if !is_padded
        && let Ok(rows) = &rows
        && let Some(error) = spaces_as_tiles(page.text, rows)
    {
        return Some((Confidence::Certain, Err(error)));
    }
    let grid = rows.and_then(|rows| as_rows(page, &rows));
    Some((Confidence::Delimited, grid.and_then(|grid| page.check_size_line(grid))))
}

/// `ACB DEF GHI`. Numbers between spaces are cells, not rows.
pub(super) fn rows_as_words<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Syntax::Line)?;
    let words = || line.text.split(is_margin).filter(|word| !word.is_empty());
    let is_long = |word: &str| page.text.unit.has_several_characters(word);
    if words().nth(1).is_none() || !words().all(is_long) || words().all(is_number) {
        return None;
    }
    // The words of `1, 2, 3, 4` and of `"A" "B" "C" "D"` are cells.
    let grid = split(page, line, words()).and_then(|rows| as_rows(page, &rows));
    let may_be_cells = grid.is_err() && line.text.contains([',', ';', '"']);
    let confidence = if may_be_cells { Confidence::Guess } else { Confidence::Delimited };
    Some((confidence, grid.and_then(|grid| page.check_size_line(grid))))
}

/// `ACBDEFGHI`.
pub(super) fn square_of_characters<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Syntax::Line).filter(|_| page.dialect.has_flat_forms)?;
    let confidence =
        if separators(line).next().is_some() { Confidence::Guess } else { Confidence::Default };
    Some((confidence, as_square(page, line, Split::Characters)))
}

/// `1,3,2,4`. A separator may also be a cell, so every separator in the line is tried.
pub(super) fn square_of_cells<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Syntax::Line).filter(|_| page.dialect.has_flat_forms)?;
    let mut grids = separators(line).map(|split| as_square(page, line, split));
    // Running out of memory ends the search for a separator, as a grid does.
    let is_final = |grid: &Result<Grid<'_>>| match grid {
        Ok(_) => true,
        Err(error) => error.is_memory(),
    };
    let first = grids.next()?;
    let grid = if is_final(&first) { first } else { grids.find(is_final).unwrap_or(first) };
    Some((Confidence::Default, grid))
}

/// `[1, 3, 2, 4]`.
pub(super) fn square_of_items<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    Some((Confidence::Delimited, as_square(page, page.only(Syntax::FlatList)?, Split::Items)))
}

/// `0011 1100 0101 1010`, which is refused.
pub(super) fn rows_or_numbers<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page
        .only(Syntax::Line)
        .filter(|_| page.dialect.has_rows_of_digits && page.size.is_none())?;
    let words = || line.text.split(is_space).filter(|word| !word.is_empty());
    let digits = words().nth(1)?.len();
    let cause =
        "these numbers could be rows or tiles; put '/' between rows, or commas between tiles";
    (digits > 1 && words().all(|word| word.len() == digits && is_number(word)))
        .then(|| (Confidence::Certain, Err(page.text.fault(line.offset(page.text, 0), cause))))
}

/// `2 3` above `2 3 1 4 5 6`, or above `[2, 3, 1, 4, 5, 6]`.
pub(super) fn flat_below_size<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let size = page.size.filter(|_| page.dialect.has_flat_forms)?;
    let confidence = if size.may_be_row { Confidence::Guess } else { Confidence::Delimited };
    let size = Some((size.rows, size.columns?));
    let (row, split) = match page.only(Syntax::FlatList) {
        Some(list) => (list, Split::Items),
        None => page
            .only(Syntax::Line)
            .map(|line| (line, separators(line).next().unwrap_or(Split::Characters)))?,
    };
    Some((confidence, Grid::of_flat(page.text, page.dialect.rules, row, split, size)))
}

/// A game ID, which its frame has split into two rows: the size and the list.
pub(super) fn game_id<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let [start, list] = page.rows else {
        return None;
    };
    let rules = page.dialect.rules;
    let size = game_size(&start.text);
    Some((
        Confidence::Delimited,
        Grid::of_flat(page.text, rules, list, Split::Separator(','), size),
    ))
}

fn separators(line: &Row<'_>) -> impl Iterator<Item = Split> {
    SEPARATORS
        .into_iter()
        .filter(|&separator| has_separator(&line.text, separator))
        .map(Split::Separator)
}

fn as_square<'a>(page: &Page<'a, '_>, line: &Row<'a>, split: Split) -> Result<Grid<'a>> {
    page.check_size_line(Grid::of_flat(page.text, page.dialect.rules, line, split, None)?)
}

/// Makes a row of each of `parts`, which are slices of `line`.
fn split<'a, 'p>(
    page: &Page<'a, '_>,
    line: &Row<'a>,
    parts: impl Iterator<Item = &'p str>,
) -> Result<Vec<Row<'a>>> {
    rows::collect(page.text, page.dialect.rules, parts.map(|part| Ok(line.part(part)?)))
}

/// As [`as_table`], for rows that were split from one line. Each side must be at least 2.
fn as_rows<'a>(page: &Page<'a, '_>, rows: &[Row<'a>]) -> Result<Grid<'a>> {
    let grid = as_table(page, page.dialect.rules, rows)?;
    if grid.rows().min(grid.columns()) < 2 {
        let cause = format_args!(
            "rows on one line must make a board of at least 2x2, and these make {}x{}; \
             write one row a line",
            grid.rows(),
            grid.columns()
        );
        return Err(page.text.fault(rows[0].offset(page.text, 0), cause));
    }
    Ok(grid)
}

fn as_table<'a>(page: &Page<'a, '_>, rules: Rules, rows: &[Row<'a>]) -> Result<Grid<'a>> {
    let split = Split::of(rows);
    // A spreadsheet with one column has quotes and no separator.
    let are_quoted = split == Split::Characters
        && rows.iter().all(|row| unquoted(&row.text).len() < row.text.len());
    let kept = rows
        .iter()
        .map(|row| Ok(row.part(if are_quoted { unquoted(&row.text) } else { &row.text })?));
    Grid::of_rows(page.text, rules, rows::collect(page.text, rules, kept)?, split)
}
