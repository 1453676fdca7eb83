//! Seeded boards and seeded moves. What a seed gives must never change.

use super::model::{Axis, MAX_SIDE, MIN_SIDE, Move, Random, Shape, is_odd};
use super::text::push_number;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{Fallible, collected, copied, filled, reserved, reserved_string};

const LETTERS: usize = 26;
const MAX_RANDOM_MOVES: usize = 10_000_000;

/// A board drawn uniformly from the solvable ones. A seed gives the same board on every machine.
///
/// Up to 26 tiles are written as letters from `A`, and more as numbers from 1 between spaces.
/// A side below 2 is [`ErrorKind::Argument`], and one above 4,096 is [`ErrorKind::TooLarge`].
pub fn scramble(rows: u32, columns: u32, seed: u64) -> Result<String> {
    let shape = checked_shape(rows, columns)?;
    let count = shape.tiles();
    let mut tiles = collected(0..count as u32)?;
    let mut random = Random::new(seed);
    (1..count).rev().for_each(|last| tiles.swap(last, random.below(last + 1)));
    // One fixed swap pairs each unsolvable board with a solvable one, so the draw stays uniform.
    if !shape.allows_odd_boards() && is_odd(copied(&tiles)?, &mut |_| Fallible::Ok(()))? {
        tiles.swap(0, 1);
    }
    // Each tile takes at most the digits of `count`, and a separator.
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

/// Exactly `count` random shifts, none of which cancels another. The board that they make may have
/// a far shorter solution: [`level`](super::level) makes a board of a given par. A seed gives the
/// same moves on every machine and in every release.
///
/// Sides are as for [`scramble`]. A count above 10,000,000 is [`ErrorKind::TooLarge`].
///
/// ```
/// assert_eq!(puzzles::loopover::random_moves(8, 8, 20, 1).unwrap().len(), 20);
/// ```
pub fn random_moves(rows: u32, columns: u32, count: usize, seed: u64) -> Result<Vec<Move>> {
    let shape = checked_shape(rows, columns)?;
    if count > MAX_RANDOM_MOVES {
        let message = format_args!("cannot make {count} moves; the limit is 10,000,000");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let mut moves: Vec<Move> = reserved(count)?;
    let mut random = Random::new(seed);
    // The rows, and then the columns.
    let mut turns = filled(LastTurn::default(), shape.rows + shape.columns)?;
    let mut run = 0;
    while moves.len() < count {
        let index = random.below(turns.len());
        let is_forward = random.coin();
        let (axis, line) = if index < shape.rows {
            (Axis::Row, index)
        } else {
            (Axis::Column, index - shape.rows)
        };
        run += usize::from(moves.last().is_none_or(|last| last.axis() != axis));
        let last = turns[index];
        let distance = if last.run == run { last.distance + 1 } else { 1 };
        // Within a parallel run, a line keeps its direction and makes at most half a turn.
        if distance == 1 || last.is_forward == is_forward && 2 * distance <= shape.length(axis) {
            turns[index] = LastTurn { run, is_forward, distance };
            moves.push(Move::new(axis, line, is_forward));
        }
    }
    Ok(moves)
}

/// How a line turned in the last parallel run in which it moved.
#[derive(Clone, Copy, Default)]
struct LastTurn {
    /// The run's number, from 1, or 0 if the line has not moved.
    run: usize,
    is_forward: bool,
    /// In cells.
    distance: usize,
}

fn checked_shape(rows: u32, columns: u32) -> Result<Shape> {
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
    Ok(shape)
}
