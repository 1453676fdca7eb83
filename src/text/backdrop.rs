//! Notices a picture that was drawn on a background of spaces, which would be lost as margins.

use unicode_segmentation::UnicodeSegmentation;

use super::cells::unquoted;
use super::rows::{Kind, Row};
use super::source::Text;
use super::spaces::{is_margin, is_mark, is_space};
use crate::error::Error;

/// It follows what was found.
pub(crate) const SPACE_ADVICE: &str =
    ", but a space can't be a tile; draw the background with another character, such as '.'";

const QUOTES: [char; 2] = ['"', '\''];

/// So many characters are enough to tell a title from a row.
const LETTERS_OF_A_TITLE: usize = 16;

/// A row, and the spaces on either side of it.
struct Framed<'a> {
    before: &'a str,
    cells: usize,
    after: &'a str,
    is_quoted: bool,
}

impl<'a> Framed<'a> {
    /// `None` if the row has any mark of another form.
    fn of(text: Text<'a>, row: &Row<'a>) -> Option<Self> {
        let inside = unquoted(&row.text);
        if inside.contains(is_mark) {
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

    fn space(&self) -> Option<&'a str> {
        [self.before, self.after].into_iter().find(|spaces| !spaces.is_empty())
    }
}

/// The error for rows of characters whose spaces were meant as tiles: a quoted row starts or ends
/// with one, or the rows are equally long with them, but their margins differ.
pub(super) fn spaces_as_tiles<'a>(text: Text<'a>, rows: &[Row<'a>]) -> Option<Error> {
    let first = rows.first().filter(|_| text.may_be_picture && text.source.contains(is_space))?;
    let second = rows.get(1).filter(|_| rows.iter().all(|row| row.kind == Kind::Line))?;
    // A first row with a space inside it has separated cells, is a heading, or is an error anyway.
    let has_gap = |row: &Row<'_>| unquoted(&row.text).contains(is_margin);
    if has_gap(first) {
        // But `# #` above `###` is drawn as the rows below it are, and is no title.
        let is_drawn = |cell| is_space(cell) || rows[1..].iter().any(|row| row.text.contains(cell));
        let is_row = first.source.starts_with("# ")
            && !has_gap(second)
            && Framed::of(text, first)?.cells == Framed::of(text, second)?.cells
            && first.text.chars().take(LETTERS_OF_A_TITLE).all(is_drawn);
        let cause = format_args!("found ' '{SPACE_ADVICE}");
        return is_row.then(|| text.fault(text.offset(first.source) + 1, cause));
    }
    let first = Framed::of(text, first)?;
    let (mut is_even, mut margins_differ, mut space, mut quoted) = (true, false, None, None);
    for row in rows {
        let row = Framed::of(text, row)?;
        is_even &= row.width() == first.width();
        margins_differ |= row.margins() != first.margins();
        space = space.or(row.space());
        quoted = quoted.or(row.space().filter(|_| row.is_quoted));
    }
    // The spaces before a quoted row only indent the row.
    let blank = || if first.is_quoted { None } else { blank_row(text, first.width()) };
    let drawn = || space.filter(|_| margins_differ).or_else(blank);
    quoted.or_else(|| is_even.then(drawn)?).map(|space| fault(text, space))
}

/// A line of nothing but this many spaces, whether the line ends are real or written out.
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
