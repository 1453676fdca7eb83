//! `puzzles loopover scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use puzzles::loopover::{self, Notation};
use serde::ser::SerializeMap;

use crate::failure::Outcome;
use crate::json::{Entries, write_object};
use crate::output::Output;

/// A fresh seed is below this limit, so that JavaScript reads it exactly from the JSON.
const FRESH_SEED_LIMIT: u64 = 1 << 53;

/// The most tiles that `loopover::scramble` writes as letters. Larger boards get numbers.
const MAX_LETTER_TILES: u32 = 26;

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % FRESH_SEED_LIMIT
}

pub fn run(
    rows: u32,
    columns: u32,
    seed: Option<u64>,
    shifts: Option<usize>,
    json: bool,
    out: &mut Output,
) -> Outcome {
    let seed = seed.unwrap_or_else(fresh_seed);
    let (board, moves) = match shifts {
        None => (loopover::scramble(rows, columns, seed)?, None),
        Some(count) => {
            let moves = loopover::random_moves(rows, columns, count, seed)?;
            let moves = loopover::format_moves(&moves, Notation::Lrud)?;
            (loopover::apply(solved(rows, columns), &moves, Notation::Lrud)?, Some(moves))
        }
    };
    if json {
        return Ok(write_object(Scramble { board, moves, seed }, out)?);
    }
    Ok(writeln!(out, "{board}")?)
}

struct Scramble {
    board: String,
    /// The shifts that made the board, unless it was shuffled.
    moves: Option<String>,
    seed: u64,
}

impl Entries for Scramble {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("board", &self.board)?;
        if let Some(moves) = &self.moves {
            object.serialize_entry("moves", moves)?;
        }
        object.serialize_entry("seed", &self.seed)
    }
}

/// The solved board, with tiles as `scramble` spells them.
fn solved(rows: u32, columns: u32) -> String {
    let mut text = String::new();
    for tile in 0..rows * columns {
        if rows * columns <= MAX_LETTER_TILES {
            text.push(char::from(b'A' + tile as u8));
        } else {
            text.extend([itoa::Buffer::new().format(tile + 1), " "]);
        }
        if (tile + 1) % columns == 0 {
            text.push('\n');
        }
    }
    text
}
