//! What a tile may be, and how a first row of tiles is told from a heading.

use crate::error::Result;
use crate::loopover::model::{MAX_SIDE, MIN_SIDE};
use crate::memory::{TryGrow, reserved_string};
use crate::text::{
    AsRow, Dialect, Flaw, Grid, Rules, SPACE_ADVICE, Text, Unit, base_characters, is_delimiter,
    is_number, without_leading_zeros,
};

/// The longest tile, in bytes.
const MAX_TILE_BYTES: usize = 64;

/// The values of `TILES`, which says what a tile may be besides letters and digits: one code point,
/// one grapheme cluster, or also a name such as `dark_red`. Each allows all that those before do.
const CODE_POINTS: u8 = 0;
const CLUSTERS: u8 = 1;
const NAMES: u8 = 2;

const DISTINCT: [Dialect; 2] = [dialect::<false, CODE_POINTS>(), dialect::<false, NAMES>()];

/// Where tiles may repeat, a repeat cannot show that a cluster was wrongly split into code points,
/// so clusters come first.
const REPEATING: [Dialect; 3] =
    [dialect::<true, CLUSTERS>(), dialect::<true, CODE_POINTS>(), dialect::<true, NAMES>()];

/// The dialects to try, in order. Names come last, as `_`, `-` and `#` can be tiles of their own.
pub(super) fn dialects(text: Text<'_>, may_repeat: bool) -> &'static [Dialect] {
    if !may_repeat {
        &DISTINCT
    } else if text.may_have_clusters() {
        &REPEATING
    } else {
        // Clusters and code points would read this text alike.
        &REPEATING[1..]
    }
}

/// Whether `tile` is valid where tiles may repeat.
pub(super) fn is_tile(tile: &str) -> bool {
    !tile.is_empty() && !tile.contains(char::is_control) && flaw::<true, NAMES>(tile).is_none()
}

const fn dialect<const REPEATS: bool, const TILES: u8>() -> Dialect {
    Dialect {
        rules: Rules { min_side: MIN_SIDE, max_side: MAX_SIDE, flaw: flaw::<REPEATS, TILES> },
        unit: unit(TILES),
        has_flat_forms: true,
        has_rows_of_digits: REPEATS,
        // Only a repeated tile shows that a line is a heading, so if tiles may repeat it is a row.
        first_row: Some(if REPEATS { |_| Ok(AsRow::Certain) } else { first_row }),
    }
}

const fn unit(tiles: u8) -> Unit {
    if tiles == CODE_POINTS { Unit::CodePoint } else { Unit::Cluster }
}

fn flaw<const REPEATS: bool, const TILES: u8>(tile: &str) -> Option<&'static Flaw> {
    let is_plain =
        tile.len() <= MAX_TILE_BYTES && tile.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_plain { None } else { unusual_flaw(tile, REPEATS, TILES) }
}

fn unusual_flaw(tile: &str, may_repeat: bool, tiles: u8) -> Option<&'static Flaw> {
    let is_word = || tile.chars().all(char::is_alphanumeric) || tiles == NAMES && is_name(tile);
    if may_repeat && tile == " " {
        Some(&Flaw { before: "found ", after: SPACE_ADVICE, is_past_limit: false })
    } else if tile.contains(|c: char| c.is_whitespace() || c == '\u{feff}') {
        Some(&Flaw {
            before: "found ",
            after: ", but a tile cannot hold white space; \
                    if cells are separated, every row needs the same separator",
            is_past_limit: false,
        })
    } else if tile.len() > MAX_TILE_BYTES {
        Some(&Flaw {
            before: "tile ",
            after: " is longer than the limit of 64 bytes",
            is_past_limit: true,
        })
    } else if tile.starts_with(['\u{fe0f}', '\u{200d}']) {
        Some(&Flaw {
            before: "",
            after: " is an invisible part of an emoji; expected it only after the emoji's start",
            is_past_limit: false,
        })
    } else if unit(tiles).has_several_characters(tile) && !is_word() {
        Some(&Flaw {
            before: "",
            after: " is not a tile; expected one character, or letters and digits, \
                    as in A1, dark_red or #ff0000",
            is_past_limit: false,
        })
    } else if may_repeat && tile.starts_with(is_delimiter) {
        Some(&Flaw {
            before: "",
            after: " marks out rows or cells; it cannot be a tile where tiles may repeat",
            is_past_limit: false,
        })
    } else {
        None
    }
}

/// Letters and digits, with any `_` and `-` between them, and perhaps a `#` before.
fn is_name(tile: &str) -> bool {
    const JOINERS: [char; 2] = ['_', '-'];
    let name = tile.strip_prefix('#').unwrap_or(tile);
    let is_allowed = |c: char| c.is_alphanumeric() || JOINERS.contains(&c);
    name.trim_matches(JOINERS) == name
        && (name.chars().all(is_allowed) || base_characters(name).all(is_allowed))
}

/// Judges a first row that looks like a heading by how often its tiles are repeated in the grid.
/// Tiles must be distinct: one repeat may be a typing error, but more show that it is no row.
fn first_row(grid: &Grid<'_>) -> Result<AsRow> {
    let ignores_case = !grid.is_separated() && !has_both_cases_below(grid)?;
    // The first row's tiles, sorted.
    let mut first_row: Vec<String> = Vec::new();
    let mut index = 0;
    let mut repeats = 0;
    let mut all_numbers = true;
    let mut name = reserved_string(MAX_TILE_BYTES)?;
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
    let mut index = 0;
    let mut is_seen = [false; 128];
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
