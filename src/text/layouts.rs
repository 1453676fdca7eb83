//! The ways of laying the rows of a page out as a grid.

use super::backdrop::spaces_as_tiles;
use super::cells::{SEPARATORS, Split, has_separator, unquoted};
use super::grid::Grid;
use super::heading::game_size;
use super::numbers::is_number;
use super::page::{Attempt, Claim, Page};
use super::rows::{self, Kind, Row};
use super::rules::Rules;
use super::spaces::{is_margin, is_space};
use crate::error::Result;

pub(super) type Layout = for<'a> fn(&Page<'a, '_>) -> Attempt<Grid<'a>>;

/// A picture on a background of spaces, which is refused.
pub(super) fn drawn_on_spaces<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    spaces_as_tiles(page.text, page.rows).map(|error| (Claim::Certain, Err(error)))
}

/// One row a line, and one character a cell.
pub(super) fn characters<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let is_spaced = page.rows.first()?.text.contains(' ');
    (!is_spaced).then(|| (Claim::Guess, page.as_grid(Split::Characters)))
}

/// One row a line, split in whichever way suits them all.
pub(super) fn table<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let grid = as_table(page, page.dialect.rules, page.rows);
    Some((Claim::Default, grid.and_then(|grid| page.sized(grid))))
}

/// A table whose first row only looks like a size line.
pub(super) fn table_with_size_as_row<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let size = page.size.filter(|size| size.may_be_row)?;
    Some((Claim::Default, as_table(page, page.dialect.rules, size.lines)))
}

/// `ACB/DEF/GHI`.
pub(super) fn rows_between_slashes<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Kind::Line).filter(|line| line.text.contains('/'))?;
    let parts = line.text.split('/').map(|row| row.trim_matches(is_margin));
    let rows = split(page, line, parts);
    // Spaces on both sides of every slash only set it off.
    let is_set_off = line.text.matches(" / ").count() == line.text.matches('/').count();
    if let Some(error) =
        rows.as_ref().ok().filter(|_| !is_set_off).and_then(|rows| spaces_as_tiles(page.text, rows))
    {
        return Some((Claim::Certain, Err(error)));
    }
    Some((
        Claim::Marked,
        rows.and_then(|rows| as_rows(page, &rows)).and_then(|grid| page.sized(grid)),
    ))
}

/// `ACB DEF GHI`. Numbers between spaces are cells, not rows.
pub(super) fn rows_as_words<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Kind::Line)?;
    let words = || line.text.split(is_margin).filter(|word| !word.is_empty());
    let is_long = |word: &str| page.text.unit.are_several(word);
    if words().nth(1).is_none() || !words().all(is_long) || words().all(is_number) {
        return None;
    }
    // The words of `1, 2, 3, 4` and of `"A" "B" "C" "D"` are cells.
    let grid = split(page, line, words()).and_then(|rows| as_rows(page, &rows));
    let may_be_cells = grid.is_err() && line.text.contains([',', ';', '"']);
    let claim = if may_be_cells { Claim::Guess } else { Claim::Marked };
    Some((claim, grid.and_then(|grid| page.sized(grid))))
}

/// `ACBDEFGHI`.
pub(super) fn square_of_characters<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Kind::Line).filter(|_| page.dialect.has_flat_forms)?;
    let claim = if separators(line).next().is_some() { Claim::Guess } else { Claim::Default };
    Some((claim, as_square(page, line, Split::Characters)))
}

/// `1,3,2,4`. A separator may also be a cell, so each that the line has gets its turn.
pub(super) fn square_of_cells<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line = page.only(Kind::Line).filter(|_| page.dialect.has_flat_forms)?;
    let mut grids = separators(line).map(|split| as_square(page, line, split));
    let is_settled =
        |grid: &Result<Grid<'_>>| !grid.as_ref().is_err_and(|error| !error.is_memory());
    let first = grids.next()?;
    Some((
        Claim::Default,
        if is_settled(&first) { first } else { grids.find(is_settled).unwrap_or(first) },
    ))
}

/// `[1, 3, 2, 4]`.
pub(super) fn square_of_items<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    Some((Claim::Marked, as_square(page, page.only(Kind::FlatList)?, Split::Items)))
}

/// `0011 1100 0101 1010`, which is refused.
pub(super) fn rows_or_numbers<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let line =
        page.only(Kind::Line).filter(|_| page.dialect.has_rows_of_digits && page.size.is_none())?;
    let words = || line.text.split(is_space).filter(|word| !word.is_empty());
    let digits = words().nth(1)?.len();
    let cause =
        "these numbers could be rows or tiles; put '/' between rows, or commas between tiles";
    (digits > 1 && words().all(|word| word.len() == digits && is_number(word)))
        .then(|| (Claim::Certain, Err(page.text.fault(line.offset(page.text, 0), cause))))
}

/// `2 3` above `2 3 1 4 5 6`, or above `[2, 3, 1, 4, 5, 6]`.
pub(super) fn flat_below_size<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let size = page.size.filter(|_| page.dialect.has_flat_forms)?;
    let claim = if size.may_be_row { Claim::Guess } else { Claim::Marked };
    let size = Some((size.rows, size.columns?));
    let (row, split) = match page.only(Kind::FlatList) {
        Some(list) => (list, Split::Items),
        None => page
            .only(Kind::Line)
            .map(|line| (line, separators(line).next().unwrap_or(Split::Characters)))?,
    };
    Some((claim, Grid::of_flat(page.text, page.dialect.rules, row, split, size)))
}

/// The two parts of a game ID.
pub(super) fn game_id<'a>(page: &Page<'a, '_>) -> Attempt<Grid<'a>> {
    let [start, list] = page.rows else {
        return None;
    };
    let (rules, size) = (page.dialect.rules, game_size(&start.text));
    Some((Claim::Marked, Grid::of_flat(page.text, rules, list, Split::Separator(','), size)))
}

fn separators(line: &Row<'_>) -> impl Iterator<Item = Split> {
    SEPARATORS.into_iter().filter(|&mark| has_separator(&line.text, mark)).map(Split::Separator)
}

fn as_square<'a>(page: &Page<'a, '_>, line: &Row<'a>, split: Split) -> Result<Grid<'a>> {
    page.sized(Grid::of_flat(page.text, page.dialect.rules, line, split, None)?)
}

fn split<'a, 'p>(
    page: &Page<'a, '_>,
    line: &Row<'a>,
    parts: impl Iterator<Item = &'p str>,
) -> Result<Vec<Row<'a>>> {
    rows::collect(page.text, page.dialect.rules, parts.map(|part| Ok(line.part(part)?)))
}

/// Rows that were on one line, so there must be two.
fn as_rows<'a>(page: &Page<'a, '_>, rows: &[Row<'a>]) -> Result<Grid<'a>> {
    as_table(page, Rules { min_side: 2, ..page.dialect.rules }, rows)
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
