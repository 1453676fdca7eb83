//! The ways of splitting a row into cells.

use super::literal::{self, Item};
use super::numbers::without_point;
use super::rows::{Row, Syntax};
use super::source::Text;
use super::spaces::{is_bar, is_margin, is_space};
use super::strings;
use crate::error::Result;

/// The separators, in order of precedence.
pub(super) const SEPARATORS: [char; 4] = ['\t', ',', ';', ' '];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    Characters,
    Separator(char),
    /// Each row is the inside of a list.
    Items,
    Bars,
}

pub(super) fn has_separator(row: &str, separator: char) -> bool {
    row.contains(separator) || separator == ' ' && !row.is_ascii() && row.contains(is_space)
}

/// A spreadsheet's `"A"` as `A`, and its `""""` as `"`.
pub(super) fn unquoted(cell: &str) -> &str {
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some("\"\"") => &cell[1..2],
        Some(inside) => inside.trim_matches(is_margin),
        None => cell,
    }
}

impl Split {
    /// The split that suits all the rows.
    pub(super) fn of(rows: &[Row<'_>]) -> Self {
        if rows.iter().any(|row| row.syntax == Syntax::Barred) {
            return Self::Bars;
        }
        if rows.iter().any(|row| row.syntax != Syntax::Line) {
            return Self::Items;
        }
        let in_every_row =
            |&separator: &char| rows.iter().all(|row| has_separator(&row.text, separator));
        SEPARATORS.into_iter().find(in_every_row).map_or(Self::Characters, Self::Separator)
    }

    /// Calls `visit` with each cell, empty ones too, and the slice of the row that it came from.
    #[inline]
    pub(super) fn visit(
        self,
        text: Text<'_>,
        row: &Row<'_>,
        mut visit: impl FnMut(&str, &str) -> Result<()>,
    ) -> Result<()> {
        let line: &str = &row.text;
        let mut visit = |cell: &str, source: &str| {
            visit(if text.is_code { without_point(cell) } else { cell }, source)
        };
        match self {
            Self::Characters => text.unit.visit(line, |cell| visit(cell, cell)),
            Self::Separator(' ') => line
                .split(is_space)
                .filter(|cell| !cell.is_empty())
                .try_for_each(|cell| visit(unquoted(cell), cell)),
            Self::Separator(separator) => {
                separated(line, separator).try_for_each(|cell| visit(unquoted(cell), cell))
            }
            Self::Bars => line
                .split(is_bar)
                .map(|cell| cell.trim_matches(is_margin))
                .try_for_each(|cell| visit(cell, cell)),
            Self::Items if row.syntax == Syntax::Line => {
                Err(text
                    .fault(row.offset(text, 0), "expected a list of cells, as in the other rows"))
            }
            Self::Items => literal::items(text, row.source).try_for_each(|item| match item? {
                Item::Bare(cell) => visit(cell, cell),
                Item::String(cell) => visit(&strings::decode(text, cell)?, cell),
                Item::List(cell) => {
                    Err(text.fault(text.offset(cell), "found a list; expected a cell"))
                }
            }),
        }
    }
}

/// The cells between separators, without margins. A quoted separator is a cell.
fn separated(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let source = rest?.trim_start_matches(is_space);
        let quoted = [b'"', separator as u8, b'"'];
        let skipped = if source.as_bytes().starts_with(&quoted) { quoted.len() } else { 0 };
        let end = source.bytes().skip(skipped).position(|byte| byte == separator as u8);
        let end = end.map_or(source.len(), |end| skipped + end);
        rest = source.get(end + 1..);
        Some(source[..end].trim_matches(is_margin))
    })
}
