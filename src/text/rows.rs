//! Lines, their margins, and the rows that are made from them.

use std::borrow::Cow;

use super::{Rules, Text, strings};
use crate::error::Result;
use crate::memory::TryGrow;

/// A title and a size line may stand above the rows.
pub(super) const MAX_HEADINGS: usize = 2;

/// One row of a board, not yet split into cells.
pub(super) struct Row<'a> {
    /// The row without its margins. It is owned only if escapes had to be decoded.
    pub(super) text: Cow<'a, str>,
    /// The same row as it stands in the source.
    pub(super) source: &'a str,
    /// Whether this is the inside of a list of cells, such as `'A', 'B'`.
    pub(super) is_list: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { text: Cow::Borrowed(source), source, is_list: false }
    }

    pub(super) fn list(source: &'a str) -> Self {
        Self { is_list: true, ..Self::new(source) }
    }

    /// The offset in the source of `part`, which must be a slice of this row's text.
    pub(super) fn offset(&self, text: Text<'_>, part: &str) -> usize {
        match &self.text {
            Cow::Borrowed(_) => text.offset(part),
            Cow::Owned(decoded) => {
                let within = part.as_ptr().addr() - decoded.as_ptr().addr();
                text.offset(self.source) + strings::source_offset(self.source, within)
            }
        }
    }

    /// A slice of this row's text as a row of its own.
    pub(super) fn part(&self, text: Text<'a>, part: &str) -> Result<Self> {
        let (start, end) = (self.offset(text, part), self.offset(text, &part[part.len()..]));
        let source = &text.source[start..end];
        match self.text {
            Cow::Borrowed(_) => Ok(Self::new(source)),
            Cow::Owned(_) => strings::row(text, source),
        }
    }
}

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}' | '\u{202f}' | '\u{2007}')
}

pub(super) fn is_margin(character: char) -> bool {
    is_space(character) || character == '\t'
}

pub(super) fn is_blank(character: char) -> bool {
    is_margin(character) || matches!(character, '\n' | '\r')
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

/// The lines, less those that a spreadsheet writes for an empty row: `,,,` or `"";"";""`.
pub(super) fn filled_lines(source: &str) -> impl Iterator<Item = &str> {
    let is_empty = |cell: &str| matches!(cell.trim_matches(is_margin), "" | "\"\"");
    lines(source).filter(move |line| {
        !line.starts_with([',', ';', '"'])
            || ![',', ';', '\t'].iter().any(|&separator| line.split(separator).all(is_empty))
    })
}

/// Adds a row, unless there would be more than any board has.
pub(super) fn push<'a>(
    text: Text<'a>,
    rules: Rules,
    rows: &mut Vec<Row<'a>>,
    row: Row<'a>,
) -> Result<()> {
    if rows.len() == rules.max_side + MAX_HEADINGS {
        return Err(rules.too_many(text, text.offset(rows[rules.max_side].source), "rows"));
    }
    Ok(rows.try_push(row)?)
}

pub(super) fn collect<'a>(
    text: Text<'a>,
    rules: Rules,
    source: impl Iterator<Item = Result<Row<'a>>>,
) -> Result<Vec<Row<'a>>> {
    let mut rows = Vec::new();
    for row in source {
        push(text, rules, &mut rows, row?)?;
    }
    Ok(rows)
}
