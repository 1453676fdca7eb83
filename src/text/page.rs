//! Rows, with the title and the size line told apart from the board below them.

use super::cells::Split;
use super::grid::Grid;
use super::heading::Heading;
use super::rows::{self, Kind, Row};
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
    /// Judges a grid whose first row looks like a heading. `None` if no heading is made of cells.
    pub(crate) first_row: Option<fn(&Grid<'_>) -> Result<AsRow>>,
}

/// How well a line that looks like a heading would do as the first row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AsRow {
    /// It is a row, even if it also gives the size of the rows below.
    Certain,
    /// It fits the rows below but for one slip at most, so it must not be dropped in silence.
    Likely,
    Unfit,
}

/// How sure the reader is that a text was meant in some form. It chooses among errors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// Nothing speaks for the form, unless it gives a board.
    Guess,
    /// The form has no marks of its own.
    Default,
    /// The text has the form's marks.
    Marked,
    /// No later reading may have the text, even if this one fails.
    Certain,
}

/// A try at one form, or `None` if the text cannot be in that form.
pub(super) type Attempt<T> = Option<(Claim, Result<T>)>;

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

    /// The rows as they stand, split in this way.
    pub(super) fn as_grid(&self, split: Split) -> Result<Grid<'a>> {
        let (text, rules) = (self.text, self.dialect.rules);
        let copies = self.rows.iter().map(|row| Ok(row.part(&row.text)?));
        Grid::of_rows(text, rules, rows::collect(text, rules, copies)?, split)
    }

    fn heading(&self) -> Option<Heading> {
        match self.rows {
            [first, _, ..] if first.kind == Kind::Line => Heading::of(&first.text),
            _ => None,
        }
    }

    fn first_as_row(&self) -> Result<AsRow> {
        let split = Split::of(self.rows);
        let Some(judge) = self.dialect.first_row else {
            return Ok(if self.is_one_cell_off(split)? { AsRow::Likely } else { AsRow::Unfit });
        };
        // A single column is no board, but its error should count every row.
        let rules = Rules { min_side: 1, ..self.dialect.rules };
        match (Self { dialect: Dialect { rules, ..self.dialect }, ..*self }).as_grid(split) {
            Ok(grid) if grid.columns() == 1 => Ok(AsRow::Certain),
            Ok(grid) => judge(&grid),
            Err(error) if error.is_memory() => Err(error),
            Err(_) => Ok(AsRow::Unfit),
        }
    }

    /// Whether the first row is as wide as the second, and has one faulty cell among several.
    fn is_one_cell_off(&self, split: Split) -> Result<bool> {
        let mut counts = [(0, 0); 2];
        for (row, (cells, faults)) in self.rows.iter().zip(&mut counts) {
            let visited = split.visit(self.text, row, |cell, _| {
                *cells += 1;
                *faults += usize::from(!cell.is_empty() && !self.dialect.rules.allows(cell));
                Ok(())
            });
            match visited {
                Err(error) if error.is_memory() => return Err(error),
                Err(_) => return Ok(false),
                Ok(()) => {}
            }
        }
        let [(cells, faults), (below, _)] = counts;
        Ok(faults == 1 && cells == below && cells > 2)
    }

    /// The only row, if the board is all on one line.
    pub(super) fn only(&self, kind: Kind) -> Option<&'r Row<'a>> {
        self.rows.first().filter(|row| self.rows.len() == 1 && row.kind == kind)
    }

    /// Holds the size line, if there is one, against the board below it.
    pub(super) fn sized(&self, mut grid: Grid<'a>) -> Result<Grid<'a>> {
        let (text, rules, found) = (self.text, self.dialect.rules, (grid.rows(), grid.columns()));
        let is_wrong = |size: &Size| (size.rows, size.columns.unwrap_or(found.1)) != found;
        let Some(Size { lines, .. }) = self.size.filter(is_wrong) else {
            return Ok(grid);
        };
        // What looks like a wrong size is more likely the first of one row too many.
        if let Some(extra) = lines.get(rules.max_side) {
            return Err(rules.too_many(text, extra.offset(text, 0), "rows"));
        }
        let cause = format_args!(
            "the size line says {}, but the board below is {}x{}",
            Quoted(&lines[0].text),
            found.0,
            found.1
        );
        grid.objection = Some(text.fault(lines[0].offset(text, 0), cause));
        Ok(grid)
    }
}
