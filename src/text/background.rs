//! Notices a picture that was drawn on a background of spaces, which would be lost as margins.

use unicode_segmentation::UnicodeSegmentation;

use super::cells::unquoted;
use super::rows::{Row, Syntax};
use super::source::Text;
use super::spaces::{is_delimiter, is_margin, is_space};
use crate::error::Error;

/// The end of every message about a space that was meant as a tile.
pub(crate) const SPACE_ADVICE: &str =
    ", but a space can't be a tile; draw the background with another character, such as '.'";

const QUOTES: [char; 2] = ['"', '\''];

/// How many of a first line's characters are examined to tell a title from a row.
const MAX_TITLE_CHARACTERS_EXAMINED: usize = 16;

/// A row, and the spaces on either side of it.
struct PaddedRow<'a> {
    before: &'a str,
    cells: usize,
    after: &'a str,
    is_quoted: bool,
}

impl<'a> PaddedRow<'a> {
    /// `None` if the row holds a delimiter, and so belongs to another form.
    fn of(text: Text<'a>, row: &Row<'a>) -> Option<Self> {
        let inside = unquoted(&row.text);
        if inside.contains(is_delimiter) {
            return None;
        }
        let cells = inside.graphemes(true).count();
        let source = unquoted(row.source);
        let (before, after) = (&text.source[..text.offset(source)], text.after(source));
        let (left, right) = (before.trim_end_matches(is_space), after.trim_start_matches(is_space));
        Some(Self {
            before: &before[left.len()..],
            cells,
            after: &after[..after.len() - right.len()],
            is_quoted: left.ends_with(QUOTES) && right.starts_with(QUOTES),
        })
    }

    fn margins(&self) -> [usize; 2] {
        [self.before, self.after].map(|spaces| spaces.chars().count())
    }

    fn width(&self) -> usize {
        self.margins().iter().sum::<usize>() + self.cells
    }

    /// The spaces before the row or, if there are none, those after it.
    fn space(&self) -> Option<&'a str> {
        [self.before, self.after].into_iter().find(|spaces| !spaces.is_empty())
    }
}

/// The error for rows of characters whose spaces were meant as tiles: a quoted row starts or ends
/// with one, or the rows are equally long with them, but their margins differ.
pub(super) fn spaces_as_tiles<'a>(text: Text<'a>, rows: &[Row<'a>]) -> Option<Error> {
    let first = rows.first().filter(|_| text.may_be_picture && text.source.contains(is_space))?;
    let second = rows.get(1).filter(|_| rows.iter().all(|row| row.syntax == Syntax::Line))?;
    // A first row with a space inside it has separated cells, is a heading, or is an error anyway.
    let has_inner_space = |row: &Row<'_>| unquoted(&row.text).contains(is_margin);
    if has_inner_space(first) {
        // But `# #` above `###` is drawn as the rows below it are, and is no title.
        let is_drawn = |cell| is_space(cell) || rows[1..].iter().any(|row| row.text.contains(cell));
        let is_row = first.source.starts_with("# ")
            && !has_inner_space(second)
            && PaddedRow::of(text, first)?.cells == PaddedRow::of(text, second)?.cells
            && first.text.chars().take(MAX_TITLE_CHARACTERS_EXAMINED).all(is_drawn);
        let cause = format_args!("found ' '{SPACE_ADVICE}");
        return is_row.then(|| text.fault(text.offset(first.source) + 1, cause));
    }
    let first = PaddedRow::of(text, first)?;
    let mut widths_agree = true;
    let mut margins_differ = false;
    let mut first_space = None;
    let mut quoted_space = None;
    for row in rows {
        let row = PaddedRow::of(text, row)?;
        widths_agree &= row.width() == first.width();
        margins_differ |= row.margins() != first.margins();
        first_space = first_space.or(row.space());
        quoted_space = quoted_space.or(row.space().filter(|_| row.is_quoted));
    }
    if let Some(space) = quoted_space {
        return Some(fault(text, space));
    }
    if !widths_agree {
        return None;
    }
    // A line of spaces as wide as the rows is background too. But among quoted rows, such a line
    // is only the indentation before a quote.
    let blank = || if first.is_quoted { None } else { blank_row(text, first.width()) };
    let space = first_space.filter(|_| margins_differ).or_else(blank)?;
    Some(fault(text, space))
}

/// A line of nothing but `width` spaces, whether the line ends are real or written out.
fn blank_row(text: Text<'_>, width: usize) -> Option<&str> {
    let mut lines = text.source.split(['\n', '\r', '"', '\'']).flat_map(|line| line.split("\\n"));
    lines.find(|line| line.chars().all(is_space) && line.chars().count() == width)
}

pub(super) fn fault(text: Text<'_>, space: &str) -> Error {
    text.fault(
        text.offset(space),
        format_args!("this row starts or ends with a space{SPACE_ADVICE}"),
    )
}
