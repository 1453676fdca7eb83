//! Which form a board is written in: one list, tried from the top.
//!
//! The first reading that gives a grid which the puzzle accepts wins. If none does, the error is
//! that of the reading with the best claim to the text. Every reading takes linear time.

use super::code::may_be_code;
use super::frames::{self, Frame, Sheet};
use super::grid::Grid;
use super::heading::Heading;
use super::layouts::{self, Layout};
use super::page::{Claim, Dialect, Page};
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
    // The start of an ID would pass for a title, and its list might make a square.
    Reading { has_headings: false, ..Reading::of(frames::game_id, &[layouts::game_id]) },
    // Rows in a list are read as the same rows on lines are, so `["3", "123", "456", "789"]` has
    // a size line, and is no flat square.
    Reading::of(frames::listed_lines, OF_LINES),
    Reading::of(frames::list, OF_A_LIST),
    Reading::of(frames::string, OF_LINES),
    // A bracket, a quote or a backslash that made no literal may yet be a cell.
    Reading::of(frames::lines, OF_LINES),
    // The marks of these forms can all be cells in those above.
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
    // On one line, marks between rows come first, and then marks that may be cells themselves.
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
    has_headings: bool,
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
    /// The claims of its frame and of its layout.
    claims: [Claim; 2],
    /// Whether it made a grid, which the puzzle then refused.
    had_grid: bool,
    error: Error,
}

/// Reads a board in any form. `accept` makes the puzzle's board of a grid, or says why it is none.
///
/// A dialect is tried only if no form gives a board in those before it. Then the last is tried again
/// on the text as code, if it could be that. The error is that of the last try.
pub(crate) fn read_board<'a, T>(
    text: Text<'a>,
    dialects: &[Dialect],
    accept: impl Fn(Grid<'a>) -> Result<T>,
) -> Result<T> {
    let sheet = |dialect: Dialect, is_code| {
        let mut text = text;
        (text.unit, text.is_code) = (dialect.unit, is_code);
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
    if refusal.had_grid || refusal.error.is_exhaustion() || refusal.claims.contains(&Claim::Certain)
    {
        return Err(refusal.error);
    }
    let sheet = |source| Sheet { source, ..sheet };
    let size = |grid: Grid<'a>| {
        let size = (grid.rows(), grid.columns());
        accept(grid).map(|_| size)
    };
    Err(blame_title(text, refusal.error, |rest| Ok(first_reading(sheet(rest), &size)?.ok()))?)
}

/// Fails outright only if memory runs out, as a later reading must not win because of that.
fn first_reading<'a, T>(
    mut sheet: Sheet<'a>,
    accept: &dyn Fn(Grid<'a>) -> Result<T>,
) -> Result<Result<T, Refusal>> {
    let mut best: Option<Refusal> = None;
    let mut refuse = |claims, had_grid, error: Error| {
        if error.is_memory() {
            return Err(error);
        }
        if best.as_ref().is_none_or(|best| (claims, had_grid) > (best.claims, best.had_grid)) {
            best = Some(Refusal { claims, had_grid, error });
        }
        Ok(())
    };
    'readings: for reading in READINGS {
        sheet.text.has_commas = reading.has_commas;
        let (frame_claim, rows) = match (reading.frame)(sheet) {
            Some((claim, Ok(rows))) => (claim, rows),
            Some((claim, Err(error))) => {
                refuse([claim, Claim::Guess], false, error)?;
                continue;
            }
            None => continue,
        };
        let page = Page { text: sheet.text, dialect: sheet.dialect, rows: &rows, size: None };
        let page = if reading.has_headings { page.without_headings()? } else { page };
        for (claim, grid) in reading.layouts.iter().filter_map(|layout| layout(&page)) {
            let (had_grid, error) = match grid.map(|mut grid| (grid.objection.take(), accept(grid)))
            {
                Ok((None, Ok(board))) => return Ok(Ok(board)),
                Ok((_, Err(error))) => (true, error),
                Ok((Some(error), Ok(_))) | Err(error) => (false, error),
            };
            refuse([frame_claim, claim], had_grid, error)?;
            if frame_claim.max(claim) == Claim::Certain {
                break 'readings;
            }
        }
    }
    Ok(Err(best.expect("any text is lines, and any lines are tried as a table")))
}

/// Names the cause if the fault lies in what stands above the board. `size_of` gives the size of
/// the board in a part of the text, if that holds one.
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
        let rows = |row: &str, gap| vec![row; 500].join(gap);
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
