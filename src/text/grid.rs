//! Rows that have been checked to make a rectangle of valid cells.

use std::fmt::Display;

use super::cells::Split;
use super::numbers::is_number;
use super::rows::Row;
use super::rules::Rules;
use super::source::{Text, index_in};
use super::spaces::is_margin;
use crate::error::{Error, Quoted, Result};
use crate::memory::collected;

/// The size of one row.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Width {
    /// The cells that are not empty.
    cells: usize,
    /// The empty cells at the row's end.
    padding: usize,
}

/// A rectangle of cells that obey the [`Rules`].
pub(crate) struct Grid<'a> {
    text: Text<'a>,
    /// The rows as written: one for each of the board's rows, or a single flat list.
    lines: Vec<Row<'a>>,
    split: Split,
    rows: usize,
    columns: usize,
    /// The error for a size line that does not match. It is reported only if the puzzle accepts the
    /// cells, as a fault in them is the likelier cause.
    pub(super) size_error: Option<Error>,
}

impl<'a> Grid<'a> {
    /// Checks rows that each hold one row of the board.
    pub(super) fn of_rows(
        text: Text<'a>,
        rules: Rules,
        rows: Vec<Row<'a>>,
        split: Split,
    ) -> Result<Self> {
        let Some(first) = rows.first() else {
            return Err(text.fault_anywhere("the text holds no board; expected rows of cells"));
        };
        if let Some(extra) = rows.get(rules.max_side) {
            return Err(rules.too_many(text, extra.offset(text, 0), "rows"));
        }
        let expected = checked_width(text, rules, first, split, rules.max_side)?;
        for row in &rows[1..] {
            let width = checked_width(text, rules, row, split, rules.max_side)?;
            if width != expected {
                return Err(uneven(text, split, (first, expected), (row, width)));
            }
        }
        if split == Split::Separator('\t') {
            check_outer_tabs(text, &rows)?;
        }
        let columns = expected.cells;
        let min_side = rules.min_side;
        if rows.len().min(columns) < min_side {
            let cause = format_args!(
                "the board is {}x{columns}; expected at least {min_side}x{min_side}",
                rows.len()
            );
            return Err(text.fault(first.offset(text, 0), cause));
        }
        Ok(Self { text, split, rows: rows.len(), columns, lines: rows, size_error: None })
    }

    /// Checks one row that lists all the cells of a board. `size` gives the rows and columns, and
    /// without it the board must be square.
    pub(super) fn of_flat(
        text: Text<'a>,
        rules: Rules,
        row: &Row<'a>,
        split: Split,
        size: Option<(usize, usize)>,
    ) -> Result<Self> {
        let count = checked_width(text, rules, row, split, rules.max_side.pow(2))?.cells;
        split.visit(text, row, |cell, source| {
            if !text.unit.has_several_characters(cell) || is_number(cell) {
                return Ok(());
            }
            let cause = format_args!(
                "found {} in a one-line list; expected single characters or numbers",
                Quoted(cell)
            );
            Err(text.fault(row.offset_of(text, source), cause))
        })?;
        let (rows, columns) = size.unwrap_or((count.isqrt(), count.isqrt()));
        let fault = |cause: &dyn Display| Err(text.fault(row.offset(text, 0), cause));
        if rows.checked_mul(columns) != Some(count) {
            return match size {
                Some(_) => fault(&format_args!(
                    "found {count} tiles in one list; \
                     expected {rows} rows of {columns}, as the size says"
                )),
                None => fault(&format_args!(
                    "found {count} tiles in one list, but {count} is not a square; \
                     write one row a line"
                )),
            };
        }
        if rows.min(columns) < rules.min_side {
            return fault(&format_args!(
                "the board is {rows}x{columns}; expected at least {0}x{0}",
                rules.min_side
            ));
        }
        if rows.max(columns) > rules.max_side {
            return Err(rules.too_many(text, row.offset(text, 0), "cells"));
        }
        let lines = collected([row.part(&row.text)?])?;
        Ok(Self { text, lines, split, rows, columns, size_error: None })
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// Whether the cells were separated or listed one by one.
    pub(crate) fn is_separated(&self) -> bool {
        self.split != Split::Characters
    }

    pub(crate) fn text(&self) -> Text<'a> {
        self.text
    }

    /// Calls `visit` with every cell, in reading order.
    #[inline]
    pub(crate) fn visit(&self, mut visit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        self.lines.iter().try_for_each(|row| {
            self.split.visit(
                self.text,
                row,
                |cell, _| if cell.is_empty() { Ok(()) } else { visit(cell) },
            )
        })
    }

    /// An error at the cell with this index in reading order.
    pub(crate) fn fault(&self, index: usize, cause: impl Display) -> Error {
        let mut seen = 0;
        let search = self.lines.iter().try_for_each(|row| {
            self.split.visit(self.text, row, |cell, source| {
                seen += usize::from(!cell.is_empty());
                if seen > index {
                    Err(self.text.fault(row.offset_of(self.text, source), &cause))
                } else {
                    Ok(())
                }
            })
        });
        search.err().unwrap_or_else(|| self.text.fault_anywhere(cause))
    }
}

/// Checks a row's cells and counts them. More than `max_cells` is an error.
fn checked_width(
    text: Text<'_>,
    rules: Rules,
    row: &Row<'_>,
    split: Split,
    max_cells: usize,
) -> Result<Width> {
    let mut width = Width { cells: 0, padding: 0 };
    let mut first_empty = 0;
    split.visit(text, row, |cell, source| {
        let at = || row.offset_of(text, source);
        if cell.is_empty() && split != Split::Items {
            if width.padding == 0 {
                first_empty = index_in(&row.text, source);
            }
            width.padding += 1;
            return Ok(());
        }
        if cell.is_empty() || width.padding > 0 {
            let empty_at = if cell.is_empty() { at() } else { row.offset(text, first_empty) };
            return Err(empty_cell(text, empty_at));
        }
        if width.cells == max_cells {
            return Err(rules.too_many(text, at(), "cells"));
        }
        width.cells += 1;
        rules.check(text, cell, at)
    })?;
    Ok(width)
}

fn empty_cell(text: Text<'_>, at: usize) -> Error {
    text.fault(at, "empty cell; only cells that end every row may be empty")
}

/// The error for a row that is not as wide as the first.
fn uneven(
    text: Text<'_>,
    split: Split,
    (first_row, first): (&Row<'_>, Width),
    (other_row, other): (&Row<'_>, Width),
) -> Error {
    let offset_of_cell = |row: &Row<'_>, index: usize| {
        let mut seen = 0;
        let mut at = row.offset(text, row.text.len());
        let visited = split.visit(text, row, |_, source| {
            if seen == index {
                at = row.offset_of(text, source);
            }
            seen += 1;
            Ok(())
        });
        visited.map(|()| at).unwrap_or(at)
    };
    let (expected, found) = (first.cells, other.cells);
    if expected == found || expected + first.padding == found + other.padding {
        let (row, width) =
            if first.padding > other.padding { (first_row, first) } else { (other_row, other) };
        return empty_cell(text, offset_of_cell(row, width.cells));
    }
    let plural = if found == 1 { "" } else { "s" };
    let cause =
        format_args!("this row has {found} cell{plural}; expected {expected}, as in the first row");
    text.fault(offset_of_cell(other_row, expected.min(found)), cause)
}

/// Tabs around a row are margins, unless they line up as the empty cells of a wider table.
fn check_outer_tabs(text: Text<'_>, rows: &[Row<'_>]) -> Result<()> {
    // The number of tabs before a row, and the number after it.
    let outer_tabs = |row: &Row<'_>| {
        let mut before = text.source[..text.offset(row.source)].chars().rev();
        let tabs = |side: &mut dyn Iterator<Item = char>| {
            side.take_while(|&c| is_margin(c)).filter(|&c| c == '\t').count()
        };
        (tabs(&mut before), tabs(&mut text.after(row.source).chars()))
    };
    let (before, after) = outer_tabs(&rows[0]);
    if !rows.iter().map(outer_tabs).all(|(left, right)| left + right == before + after) {
        return Ok(());
    }
    match rows.iter().find(|row| outer_tabs(row).0 != before) {
        Some(row) => {
            let indented = if outer_tabs(row).0 > before { row } else { &rows[0] };
            Err(empty_cell(text, text.offset(indented.source) - 1))
        }
        None => Ok(()),
    }
}
