//! What a tile may be, and how a first row of tiles is told from a heading.

use crate::error::Result;
use crate::loopover::model::{MAX_SIDE, MIN_SIDE};
use crate::memory::{TryGrow, reserved_string};
use crate::text::{AsRow, Dialect, Flaw, Grid, Rules, is_bar, is_number, without_leading_zeros};

/// The longest tile, in bytes.
const MAX_TILE: usize = 64;

pub(super) const DISTINCT: Dialect = Dialect {
    rules: Rules { min_side: MIN_SIDE, max_side: MAX_SIDE, flaw },
    has_flat_forms: true,
    has_rows_of_digits: false,
    first_row: Some(first_row),
};

/// If tiles may repeat, a repeat cannot show that a mark is no tile, or a heading no row.
pub(super) const REPEATING: Dialect = Dialect {
    rules: Rules { flaw: flaw_or_mark, ..DISTINCT.rules },
    has_flat_forms: true,
    has_rows_of_digits: true,
    first_row: Some(|_| Ok(AsRow::Certain)),
};

fn flaw_or_mark(tile: &str) -> Option<&'static Flaw> {
    const MARK: Flaw = Flaw {
        before: "",
        after: " marks out rows or cells; it cannot be a tile where tiles may repeat",
        is_past_limit: false,
    };
    let is_mark = |c: char| is_bar(c) || ",;/\\\"'[]{}".contains(c);
    flaw(tile).or_else(|| tile.starts_with(is_mark).then_some(&MARK))
}

/// A tile is one character that is not white space, or several letters and digits.
fn flaw(tile: &str) -> Option<&'static Flaw> {
    if tile.len() <= MAX_TILE && tile.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        None
    } else if tile.contains(|c: char| c.is_whitespace() || c == '\u{feff}') {
        Some(&Flaw {
            before: "found ",
            after: ", but a tile cannot hold white space; \
                    if cells are separated, every row needs the same separator",
            is_past_limit: false,
        })
    } else if tile.len() > MAX_TILE {
        Some(&Flaw {
            before: "tile ",
            after: " is longer than the limit of 64 bytes",
            is_past_limit: true,
        })
    } else if tile.chars().nth(1).is_some() && !tile.chars().all(char::is_alphanumeric) {
        Some(&Flaw {
            before: "",
            after: " is not a tile; expected one character, or letters and digits",
            is_past_limit: false,
        })
    } else {
        None
    }
}

/// Tiles are distinct, so a line whose tiles come again and again is no row.
fn first_row(grid: &Grid<'_>) -> Result<AsRow> {
    let ignores_case = !grid.is_separated() && !has_both_cases_below(grid)?;
    let mut first_row: Vec<String> = Vec::new();
    let (mut index, mut repeats, mut all_numbers) = (0, 0, true);
    let mut name = reserved_string(MAX_TILE)?;
    grid.visit(|tile| {
        all_numbers &= is_number(tile);
        name.clear();
        name.push_str(without_leading_zeros(tile));
        if ignores_case {
            name.make_ascii_uppercase();
        }
        match first_row.binary_search(&name) {
            Ok(_) => repeats += 1,
            Err(place) if index < grid.columns() => {
                let mut copy = reserved_string(name.len())?;
                copy.push_str(&name);
                first_row.try_push(copy)?;
                first_row[place..].rotate_right(1);
            }
            Err(_) => {}
        }
        index += 1;
        Ok(())
    })?;
    Ok(match repeats {
        0 if all_numbers => AsRow::Certain,
        0 | 1 => AsRow::Likely,
        _ => AsRow::Unfit,
    })
}

/// Whether some letter comes in both cases below the first row, so that case tells tiles apart.
fn has_both_cases_below(grid: &Grid<'_>) -> Result<bool> {
    let (mut index, mut is_seen) = (0, [false; 128]);
    grid.visit(|tile| {
        if let [letter] = tile.as_bytes() {
            is_seen[usize::from(*letter)] |= index >= grid.columns();
        }
        index += 1;
        Ok(())
    })?;
    let has = |letter: u8| is_seen[usize::from(letter)];
    Ok((b'A'..=b'Z').any(|letter| has(letter) && has(letter.to_ascii_lowercase())))
}
