//! Which form a board is written in: one list, tried from the top.
//!
//! The first reading that gives a grid which the puzzle accepts wins. If none does, the error is
//! that of the reading with the highest confidence. Every reading takes linear time.

use super::code::may_be_code;
use super::frames::{self, Frame, Sheet};
use super::grid::Grid;
use super::heading::Heading;
use super::layouts::{self, Layout};
use super::page::{Confidence, Dialect, Page};
use super::rows;
use super::source::Text;
use crate::error::{Error, Result};

/// A new form goes at the end, so that no text which was read before changes its meaning.
const READINGS: &[Reading] = &[
    // The plain form comes first, so that any character can be a cell.
    Reading {
        has_headings: false,
        ..Reading::of(frames::all_lines, &[layouts::drawn_on_spaces, layouts::characters])
    },
    // A game ID comes early, as its start would pass for a title, and its list for a flat square.
    Reading { has_headings: false, ..Reading::of(frames::game_id, &[layouts::game_id]) },
    // Rows in a list are read as the same rows on lines are, so `["3", "123", "456", "789"]` has
    // a size line, and is no flat square.
    Reading::of(frames::listed_lines, OF_LINES),
    Reading::of(frames::list, OF_A_LIST),
    Reading::of(frames::string, OF_LINES),
    // A bracket, a quote or a backslash that made no literal may yet be a cell.
    Reading::of(frames::lines, OF_LINES),
    // The delimiters of these forms can all be cells in those above.
    Reading::of(frames::list_a_line, &[layouts::table]),
    Reading::of(frames::ended_list, OF_A_LIST),
    Reading::of(frames::ended_string, OF_LINES),
    Reading::of(frames::bars, OF_A_TABLE),
    Reading { has_commas: false, ..Reading::of(frames::array, OF_A_LIST) },
    // These give only errors.
    Reading::of(frames::list_in_a_statement, &[]),
    Reading::of(frames::tuples, &[]),
];

const OF_A_LIST: &[Layout] = &[
    layouts::drawn_on_spaces,
    layouts::square_of_items,
    layouts::table,
    layouts::table_with_size_as_row,
    layouts::flat_below_size,
];

const OF_A_TABLE: &[Layout] = &[layouts::table, layouts::table_with_size_as_row];

const OF_LINES: &[Layout] = &[
    layouts::drawn_on_spaces,
    // For a board on one line, look first for delimiters between rows. Then try it as a flat
    // square, whose separators may be cells themselves.
    layouts::rows_or_numbers,
    layouts::rows_between_slashes,
    layouts::rows_as_words,
    layouts::square_of_characters,
    layouts::square_of_cells,
    layouts::table,
    layouts::table_with_size_as_row,
    layouts::flat_below_size,
];

const TITLE_HINT: &str = "if the first line is a title, start it with '# ' or end it with ':'";

struct Reading {
    frame: Frame,
    /// Whether a title and a size line are taken off the top of the rows.
    has_headings: bool,
    /// Whether a list's items have commas between them.
    has_commas: bool,
    layouts: &'static [Layout],
}

impl Reading {
    const fn of(frame: Frame, layouts: &'static [Layout]) -> Self {
        Self { frame, has_headings: true, has_commas: true, layouts }
    }
}

/// Why a reading gave no board.
struct Refusal {
    rank: Rank,
    error: Error,
}

/// Decides whose error is reported: the greatest, comparing fields in order, and then the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    frame: Confidence,
    layout: Confidence,
    /// Whether the reading made a grid, which the puzzle then refused.
    had_grid: bool,
}

/// Reads a board in any form. `accept` makes the puzzle's board of a grid, or says why it is none.
///
/// The `dialects` are tried in order, until one gives a board. If none does and the text could be
/// source code, the last is tried again with `is_code` set. The error is that of the last try.
pub(crate) fn read_board<'a, T>(
    text: Text<'a>,
    dialects: &[Dialect],
    accept: impl Fn(Grid<'a>) -> Result<T>,
) -> Result<T> {
    let sheet = |dialect: Dialect, is_code| {
        let mut text = text;
        text.unit = dialect.unit;
        text.is_code = is_code;
        Sheet { text, dialect, source: text.source }
    };
    let as_code = dialects.last().into_iter().filter(|_| may_be_code(text.source));
    let plain = dialects.iter().map(|&dialect| sheet(dialect, false));
    let mut last = None;
    for sheet in plain.chain(as_code.map(|&dialect| sheet(dialect, true))) {
        match first_reading(sheet, &accept)? {
            Ok(board) => return Ok(board),
            Err(refusal) => last = Some((sheet, refusal)),
        }
    }
    let (sheet, refusal) = last.expect("a puzzle has a dialect");
    let Rank { frame, layout, had_grid } = refusal.rank;
    if had_grid || refusal.error.is_limit_or_memory() || frame.max(layout) == Confidence::Certain {
        return Err(refusal.error);
    }
    let sheet = |source| Sheet { source, ..sheet };
    let size = |grid: Grid<'a>| {
        let size = (grid.rows(), grid.columns());
        accept(grid).map(|_| size)
    };
    let size_of = |rest| Ok(first_reading(sheet(rest), &size)?.ok());
    Err(blame_title(text, refusal.error, size_of)?)
}

/// The board of the first reading that gives one, or else the refusal of the highest rank. The
/// outer error is for running out of memory, which must not let a later reading win.
fn first_reading<'a, T>(
    mut sheet: Sheet<'a>,
    accept: &dyn Fn(Grid<'a>) -> Result<T>,
) -> Result<Result<T, Refusal>> {
    let mut best: Option<Refusal> = None;
    let mut refuse = |rank: Rank, error: Error| {
        if error.is_memory() {
            return Err(error);
        }
        if best.as_ref().is_none_or(|best| rank > best.rank) {
            best = Some(Refusal { rank, error });
        }
        Ok(())
    };
    'readings: for reading in READINGS {
        sheet.text.has_commas = reading.has_commas;
        let (frame_confidence, rows) = match (reading.frame)(sheet) {
            Some((confidence, Ok(rows))) => (confidence, rows),
            Some((confidence, Err(error))) => {
                refuse(
                    Rank { frame: confidence, layout: Confidence::Guess, had_grid: false },
                    error,
                )?;
                continue;
            }
            None => continue,
        };
        let page = Page { text: sheet.text, dialect: sheet.dialect, rows: &rows, size: None };
        let page = if reading.has_headings { page.without_headings()? } else { page };
        for (confidence, grid) in reading.layouts.iter().filter_map(|layout| layout(&page)) {
            let judged = grid.map(|mut grid| (grid.size_error.take(), accept(grid)));
            let (had_grid, error) = match judged {
                Ok((None, Ok(board))) => return Ok(Ok(board)),
                Ok((_, Err(error))) => (true, error),
                Ok((Some(error), Ok(_))) | Err(error) => (false, error),
            };
            refuse(Rank { frame: frame_confidence, layout: confidence, had_grid }, error)?;
            if frame_confidence.max(confidence) == Confidence::Certain {
                break 'readings;
            }
        }
    }
    Ok(Err(best.expect("any text is lines, and any lines are tried as a table")))
}

/// Improves `error` if the fault lies in a line above the board. `size_of` gives the rows and
/// columns of the board in a part of the text, if that part holds one.
fn blame_title<'a>(
    text: Text<'a>,
    error: Error,
    size_of: impl Fn(&'a str) -> Result<Option<(usize, usize)>>,
) -> Result<Error> {
    let Some(first) = rows::filled_lines(text.source).next() else {
        return Ok(error);
    };
    if first.starts_with("```") {
        return Ok(
            text.fault(text.offset(first), "found a Markdown fence; expected the board alone")
        );
    }
    let rest = text.after(first);
    if let Some(heading) = Heading::of(first) {
        let second = rows::filled_lines(rest).next().and_then(Heading::of);
        let has_two_titles = heading == Heading::Title && second == Some(Heading::Title);
        return Ok(if has_two_titles {
            error.with_hint("a title has one line only")
        } else {
            error
        });
    }
    let Some((rows, columns)) = size_of(rest)? else {
        return Ok(error);
    };
    let cause = format_args!("this line does not match the {rows}x{columns} board below it");
    let mismatch = text.fault(text.offset(first), cause);
    // Of two uneven lines, neither is more likely to be the faulty one.
    let keep = error.line() == mismatch.line() || rows::filled_lines(rest).nth(1).is_none();
    Ok(if keep { error } else { mismatch }.with_hint(TITLE_HINT))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::text::Unit;
    use crate::text::rules::Rules;
    use crate::text::strings::DECODED;

    #[test]
    fn no_form_decodes_a_character_more_than_a_few_times() {
        let rules = Rules { min_side: 1, max_side: 1000, flaw: |_| None };
        let dialect = Dialect {
            rules,
            unit: Unit::CodePoint,
            has_flat_forms: true,
            has_rows_of_digits: false,
            first_row: None,
        };
        let rows = |row: &str, separator| vec![row; 500].join(separator);
        for source in [
            format!(r#""{}""#, rows("abc", r"\/")),
            format!(r#""{}""#, rows("a,b,c,,", r"\/")),
            format!(r#""{}""#, rows(r"ab\u0063", " ")),
            format!(r#""{}""#, rows(r"a\tb\tc", r"\n")),
            format!("[{}]", rows(r#""ab\u0063""#, ",")),
            format!("[{}]", rows(r#"["a","b","\u0063"]"#, ",")),
        ] {
            DECODED.set(0);
            let text = Text::new(source.as_bytes(), ErrorKind::Board).unwrap();
            let wide = |grid: Grid<'_>| match (grid.rows(), grid.columns()) {
                (500, 3) => Ok(()),
                _ => Err(text.fault_anywhere("another size")),
            };
            assert_eq!(read_board(text, &[dialect], wide), Ok(()));
            assert!((1..=3 * source.len()).contains(&DECODED.get()), "{}", &source[..20]);
        }
    }
}
