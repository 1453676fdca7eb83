//! Lines, their margins, and the rows that are made from them.

use std::borrow::Cow;

use super::rules::Rules;
use super::source::{Text, index_in};
use super::spaces::{is_blank, is_margin};
use super::strings;
use crate::error::Result;
use crate::memory::{Fallible, TryGrow, reserved_string};

/// A title and a size line may stand above the rows.
pub(super) const MAX_HEADINGS: usize = 2;

/// How a row is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// Plain text, whose cells are characters or have separators between them.
    Line,
    /// The inside of a list of one row's cells, such as `'A', 'B'`.
    List,
    /// The inside of a list of all the board's cells.
    FlatList,
    /// Cells with bars between them.
    Barred,
}

/// One row of a board, not yet split into cells.
pub(super) struct Row<'a> {
    /// The row without its margins. It is owned only if escapes had to be decoded.
    pub(super) text: Cow<'a, str>,
    /// The row as it stands in the source or, if it is owned, the line that it was decoded from.
    pub(super) source: &'a str,
    /// How many bytes of that decoded line come before the row.
    skipped: usize,
    pub(super) syntax: Syntax,
}

impl<'a> Row<'a> {
    pub(super) fn new(source: &'a str, syntax: Syntax) -> Self {
        Self { text: Cow::Borrowed(source), source, skipped: 0, syntax }
    }

    pub(super) fn line(source: &'a str) -> Self {
        Self::new(source, Syntax::Line)
    }

    /// A line that is written inside a string.
    pub(super) fn decoded(text: Text<'a>, source: &'a str) -> Result<Self> {
        Ok(Self { text: strings::decode(text, source)?, ..Self::line(source) })
    }

    /// A slice of this row's text as a row of its own.
    pub(super) fn part(&self, part: &str) -> Fallible<Self> {
        let start = index_in(&self.text, part);
        if let Cow::Borrowed(whole) = self.text {
            return Ok(Self::new(&whole[start..][..part.len()], self.syntax));
        }
        let mut copy = reserved_string(part.len())?;
        copy.push_str(part);
        Ok(Self { text: Cow::Owned(copy), skipped: self.skipped + start, ..*self })
    }

    /// The offset in `text` of byte `index` of the row. Use it for errors only, as it may decode
    /// the whole line again.
    pub(super) fn offset(&self, text: Text<'_>, index: usize) -> usize {
        text.offset(self.source)
            + match self.text {
                Cow::Borrowed(_) => index,
                Cow::Owned(_) => strings::source_offset(self.source, self.skipped + index),
            }
    }

    /// As [`Self::offset`], for a slice of the row's text.
    pub(super) fn offset_of(&self, text: Text<'_>, part: &str) -> usize {
        self.offset(text, index_in(&self.text, part))
    }
}

/// The lines that are not blank, without their margins.
pub(super) fn lines(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line;
        (line, rest) = rest.split_at(end);
        (!line.is_empty()).then(|| line.trim_end_matches(is_margin))
    })
}

/// The lines, less a spreadsheet's empty rows.
pub(super) fn filled_lines(source: &str) -> impl Iterator<Item = &str> {
    lines(source).filter(|line| !is_empty_row(line))
}

/// Whether the line is what a spreadsheet writes for an empty row: `,,,` or `"";"";""`.
pub(super) fn is_empty_row(line: &str) -> bool {
    let is_empty = |cell: &str| matches!(cell.trim_matches(is_margin), "" | "\"\"");
    line.starts_with([',', ';', '"'])
        && [',', ';', '\t'].iter().any(|&separator| line.split(separator).all(is_empty))
}

/// Collects rows, unless there are more than any board has.
pub(super) fn collect<'a>(
    text: Text<'a>,
    rules: Rules,
    source: impl Iterator<Item = Result<Row<'a>>>,
) -> Result<Vec<Row<'a>>> {
    let mut rows: Vec<Row<'a>> = Vec::new();
    for row in source {
        let row = row?;
        if rows.len() == rules.max_side + MAX_HEADINGS {
            return Err(rules.too_many(text, rows[rules.max_side].offset(text, 0), "rows"));
        }
        rows.try_push(row)?;
    }
    Ok(rows)
}
