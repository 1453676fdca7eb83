//! Titles and size lines above a board, and how to tell them from a first row.

use super::cells::{SEPARATORS, Split, is_number, unquoted, without_leading_zeros};
use super::grid::Shape;
use super::rows::{Row, is_margin, is_space};
use super::{Cells, Rules, Text};
use crate::error::Result;
use crate::memory::{TryGrow, reserved_string};

pub(crate) const TITLE_HINT: &str =
    "if the first line is a title, start it with '# ' or end it with ':'";

/// What a line is, if it is not a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Title,
    Size { rows: usize, columns: Option<usize> },
}

impl Heading {
    pub(super) fn of(line: &str) -> Option<Self> {
        // A spreadsheet pads a heading with empty cells, and may quote it.
        let mut unpadded = line;
        loop {
            unpadded = unpadded.trim_end_matches(|c| is_margin(c) || SEPARATORS.contains(&c));
            match unpadded.strip_suffix("\"\"").filter(|rest| rest.ends_with(SEPARATORS)) {
                Some(rest) => unpadded = rest,
                None => break,
            }
        }
        let title = unquoted(unpadded);
        if line.starts_with("# ") || title.starts_with("# ") || title.ends_with(':') {
            return Some(Self::Title);
        }
        // Between spaces, a comma or a semicolon is a tile.
        if line.split(is_space).any(|word| matches!(word, "," | ";")) {
            return None;
        }
        let words = unpadded.split(|c| is_margin(c) || SEPARATORS.contains(&c));
        let mut numbers = words.filter(|word| !word.is_empty()).map(|word| {
            let word = word.trim_matches('"');
            is_number(word).then(|| word.parse().unwrap_or(usize::MAX))
        });
        match (numbers.next()??, numbers.next(), numbers.next()) {
            (_, Some(None), _) | (_, _, Some(_)) => None,
            (rows, columns, None) => Some(Self::Size { rows, columns: columns.flatten() }),
        }
    }

    /// Checks a size line against the board below it.
    pub(super) fn check(self, text: Text<'_>, line: &Row<'_>, found: (usize, usize)) -> Result<()> {
        match self {
            Self::Size { rows, columns } if (rows, columns.unwrap_or(found.1)) != found => {
                let size = crate::error::Quoted(&line.text);
                let cause = format_args!(
                    "the size line says {size}, but the board below is {}x{}",
                    found.0, found.1
                );
                Err(text.fault(text.offset(line.source), cause))
            }
            _ => Ok(()),
        }
    }
}

/// How well a line that looks like a heading would do as the first row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AsRow {
    /// It is the first row of a grid of distinct numbers.
    Certain,
    /// It fits the rows below but for one slip at most, so it must not be dropped in silence.
    Likely,
    Unfit,
}

pub(super) fn as_row(text: Text<'_>, rules: Rules, rows: &[Row<'_>]) -> Result<AsRow> {
    let split = Split::of(rows);
    if rules.cells != Cells::Distinct {
        // The mark itself is no cell, so this can only be a row with one faulty cell.
        let count = |row| {
            let (mut cells, mut faults) = (0, 0);
            split
                .visit(text, row, |cell, _| {
                    cells += 1;
                    faults += usize::from(
                        faults < 2 && !cell.is_empty() && rules.check(text, cell, || 0).is_err(),
                    );
                    Ok(())
                })
                .map(|()| (cells, faults))
        };
        let likely = matches!((count(&rows[0]), count(&rows[1])),
            (Ok((cells, 1)), Ok((below, _))) if cells == below && cells > 2);
        return Ok(if likely { AsRow::Likely } else { AsRow::Unfit });
    }
    if Shape::of_table(text, rules, rows, split).is_err() {
        return Ok(AsRow::Unfit);
    }
    let (repeats, all_numbers) = repeats_of_first_row(text, rows, split)?;
    Ok(match repeats {
        0 if all_numbers => AsRow::Certain,
        0 | 1 => AsRow::Likely,
        _ => AsRow::Unfit,
    })
}

/// How often the first row's tiles come again, and whether every tile is a number.
fn repeats_of_first_row(text: Text<'_>, rows: &[Row<'_>], split: Split) -> Result<(usize, bool)> {
    let mut first_row: Vec<String> = Vec::new();
    let (mut repeats, mut all_numbers) = (0, true);
    let mut name = reserved_string(super::grid::MAX_CELL)?;
    // Case tells tiles apart on a board that holds some letter in both cases below the first row.
    let mut letters = [false; 128];
    for row in &rows[1..] {
        split.visit(text, row, |cell, _| {
            if let [letter] = cell.as_bytes() {
                letters[usize::from(*letter)] = true;
            }
            Ok(())
        })?;
    }
    let ignore_case =
        !(b'A'..=b'Z').any(|c| letters[usize::from(c)] && letters[usize::from(c + 32)]);
    for (index, row) in rows.iter().enumerate() {
        split.visit(text, row, |cell, _| {
            if cell.is_empty() {
                return Ok(());
            }
            all_numbers &= is_number(cell);
            name.clear();
            name.push_str(without_leading_zeros(cell));
            if ignore_case && split == Split::Characters {
                name.make_ascii_uppercase();
            }
            match first_row.binary_search(&name) {
                Ok(_) => repeats += 1,
                Err(place) if index == 0 => {
                    let mut copy = reserved_string(name.len())?;
                    copy.push_str(&name);
                    first_row.try_push(copy)?;
                    first_row[place..].rotate_right(1);
                }
                Err(_) => {}
            }
            Ok(())
        })?;
    }
    Ok((repeats, all_numbers))
}
