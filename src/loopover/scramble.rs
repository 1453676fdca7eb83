//! Uniformly random solvable boards.

use super::model::{MAX_SIDE, MIN_SIDE, Random, Shape};
use super::text::push_number;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{collected, reserved_string};

const LETTERS: usize = 26;

/// A board drawn uniformly from the solvable ones. A seed gives the same board on every machine.
///
/// Up to 26 tiles are written as letters from `A`, and more as numbers from 1 between spaces.
/// A side below 2 is [`ErrorKind::Argument`], and one above 4,096 is [`ErrorKind::TooLarge`].
pub fn scramble(rows: u32, columns: u32, seed: u64) -> Result<String> {
    let shape = Shape { rows: rows as usize, columns: columns as usize };
    if shape.rows.min(shape.columns) < MIN_SIDE {
        let message =
            format_args!("cannot scramble a {rows}x{columns} board; expected at least 2x2");
        return Err(Error::new(ErrorKind::Argument, message));
    }
    if shape.rows.max(shape.columns) > MAX_SIDE {
        let message = format_args!(
            "cannot scramble a {rows}x{columns} board; the limit is {MAX_SIDE} a side"
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let count = shape.tiles();
    let mut tiles = collected(0..count as u32)?;
    let mut random = Random::new(seed);
    let mut is_odd = false;
    for last in (1..count).rev() {
        let other = random.below(last + 1);
        tiles.swap(last, other);
        is_odd ^= other != last;
    }
    // One fixed swap pairs each unsolvable board with a solvable one, so the draw stays uniform.
    if is_odd && !shape.allows_odd_boards() {
        tiles.swap(0, 1);
    }
    let mut text = reserved_string(count * (count.ilog10() as usize + 2))?;
    for row in tiles.chunks(shape.columns) {
        if count <= LETTERS {
            text.extend(row.iter().map(|&tile| char::from(b'A' + tile as u8)));
        } else {
            for &tile in row {
                push_number(&mut text, tile + 1);
                text.push(' ');
            }
            text.pop();
        }
        text.push('\n');
    }
    text.pop();
    Ok(text)
}
