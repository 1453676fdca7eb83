//! Rows, with the title and the size line told apart from the board below them.

use super::cells::Split;
use super::grid::Grid;
use super::heading::Heading;
use super::rows::{self, Row, Syntax};
use super::rules::Rules;
use super::source::Text;
use super::unit::Unit;
use crate::error::{Quoted, Result};

/// All that the reader needs to know of a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(crate) rules: Rules,
    pub(crate) unit: Unit,
    /// Whether a board may be one list of all its cells.
    pub(crate) has_flat_forms: bool,
    /// Whether a number such as `0110` could be a row of cells as well as one cell.
    pub(crate) has_rows_of_digits: bool,
    /// Judges a grid whose first row looks like a heading. `None` if a heading can never be a row
    /// of valid cells.
    pub(crate) first_row: Option<fn(&Grid<'_>) -> Result<AsRow>>,
}

/// How well a line that looks like a heading would do as the first row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AsRow {
    /// The line is a row, even if it also gives the size of the rows below.
    Certain,
    /// The line fits the rows below with one mistake at most, so it must not be silently dropped.
    Likely,
    Unfit,
}

/// How sure the reader is that a text was meant in some form. If no form gives a board, the
/// surest one's error is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confidence {
    /// Nothing speaks for the form, unless it gives a board.
    Guess,
    /// The form has no delimiters of its own to recognise it by.
    Default,
    /// The text has the form's delimiters, such as brackets or slashes.
    Delimited,
    /// No later reading is tried, even if this one fails.
    Certain,
}

/// The confidence in one form and the result of trying it. `None` if the text cannot be that form.
pub(super) type Attempt<T> = Option<(Confidence, Result<T>)>;

/// The rows that a frame found, ready for a layout.
pub(super) struct Page<'a, 'r> {
    pub(super) text: Text<'a>,
    pub(super) dialect: Dialect,
    pub(super) rows: &'r [Row<'a>],
    pub(super) size: Option<Size<'a, 'r>>,
}

/// A size line.
#[derive(Clone, Copy)]
pub(super) struct Size<'a, 'r> {
    pub(super) rows: usize,
    pub(super) columns: Option<usize>,
    /// Whether the line could also be the board's first row.
    pub(super) may_be_row: bool,
    /// This line, and the rows below it.
    pub(super) lines: &'r [Row<'a>],
}

impl<'a, 'r> Page<'a, 'r> {
    /// Takes a title, a size line, or both in that order, off the top of the rows.
    pub(super) fn without_headings(self) -> Result<Self> {
        let mut page = self;
        if page.heading() == Some(Heading::Title) && page.first_as_row()? == AsRow::Unfit {
            page.rows = &page.rows[1..];
        }
        if let Some(Heading::Size { rows, columns }) = page.heading() {
            let as_row = page.first_as_row()?;
            if as_row != AsRow::Certain {
                let may_be_row = as_row == AsRow::Likely;
                page.size = Some(Size { rows, columns, may_be_row, lines: page.rows });
                page.rows = &page.rows[1..];
            }
        }
        Ok(page)
    }

    /// The rows as they stand, divided into cells by `split`.
    pub(super) fn as_grid(&self, split: Split) -> Result<Grid<'a>> {
        let (text, rules) = (self.text, self.dialect.rules);
        let copies = self.rows.iter().map(|row| Ok(row.part(&row.text)?));
        Grid::of_rows(text, rules, rows::collect(text, rules, copies)?, split)
    }

    /// The heading that the first row looks like, if it is a line with rows below it.
    fn heading(&self) -> Option<Heading> {
        match self.rows {
            [first, _, ..] if first.syntax == Syntax::Line => Heading::of(&first.text),
            _ => None,
        }
    }

    fn first_as_row(&self) -> Result<AsRow> {
        let split = Split::of(self.rows);
        let Some(judge) = self.dialect.first_row else {
            return Ok(if self.has_one_faulty_cell(split)? { AsRow::Likely } else { AsRow::Unfit });
        };
        // A single column is no board, but its error should count every row.
        let rules = Rules { min_side: 1, ..self.dialect.rules };
        let lenient = Self { dialect: Dialect { rules, ..self.dialect }, ..*self };
        match lenient.as_grid(split) {
            Ok(grid) if grid.columns() == 1 => Ok(AsRow::Certain),
            Ok(grid) => judge(&grid),
            Err(error) if error.is_memory() => Err(error),
            Err(_) => Ok(AsRow::Unfit),
        }
    }

    /// Whether the first row is as wide as the second, and has one faulty cell among several.
    fn has_one_faulty_cell(&self, split: Split) -> Result<bool> {
        #[derive(Clone, Copy, Default)]
        struct Count {
            cells: usize,
            faults: usize,
        }
        let mut counts = [Count::default(); 2];
        for (row, count) in self.rows.iter().zip(&mut counts) {
            let visited = split.visit(self.text, row, |cell, _| {
                count.cells += 1;
                count.faults += usize::from(!cell.is_empty() && !self.dialect.rules.allows(cell));
                Ok(())
            });
            match visited {
                Err(error) if error.is_memory() => return Err(error),
                Err(_) => return Ok(false),
                Ok(()) => {}
            }
        }
        let [first, second] = counts;
        Ok(first.faults == 1 && first.cells == second.cells && first.cells > 2)
    }

    /// The page's row, if it has exactly one and that row has this `syntax`.
    pub(super) fn only(&self, syntax: Syntax) -> Option<&'r Row<'a>> {
        self.rows.first().filter(|row| self.rows.len() == 1 && row.syntax == syntax)
    }

    /// Checks the size line, if there is one, against `grid`. A mismatch is recorded in the grid's
    /// `size_error`.
    pub(super) fn check_size_line(&self, mut grid: Grid<'a>) -> Result<Grid<'a>> {
        let text = self.text;
        let rules = self.dialect.rules;
        let (rows, columns) = (grid.rows(), grid.columns());
        let is_wrong =
            |size: &Size| (size.rows, size.columns.unwrap_or(columns)) != (rows, columns);
        let Some(Size { lines, .. }) = self.size.filter(is_wrong) else {
            return Ok(grid);
        };
        // If the size line would take the rows past the limit, it is more likely a row itself.
        if let Some(extra) = lines.get(rules.max_side) {
            return Err(rules.too_many(text, extra.offset(text, 0), "rows"));
        }
        let cause = format_args!(
            "the size line says {}, but the board below is {rows}x{columns}",
            Quoted(&lines[0].text)
        );
        grid.size_error = Some(text.fault(lines[0].offset(text, 0), cause));
        Ok(grid)
    }
}
