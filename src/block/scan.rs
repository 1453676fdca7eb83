//! Checks a plain board in place, at vector speed.
//!
//! The first line gives the width and the line end. If every row has that line end in the right
//! place, and the whole text holds just one more byte that is not `.`, `H` or `b`, and that byte is
//! `$`, then the board is valid. Anything else goes to the general reader, which can say why not.

use super::MAX_SIDE;
use super::solver::Board;
use crate::text;
use crate::vector::{Kernel, Vectors};

const LANES: usize = 64;

/// Bytes counted at a time. Each lane's count must fit a byte, and the chunk the nearest cache.
const CHUNK: usize = 128 * LANES;

pub(super) fn plain_board(text: &[u8], vectors: Vectors) -> Option<Board<'_>> {
    if text.len() > text::MAX_BYTES {
        return None;
    }
    let mut cells = text::without_byte_order_mark(text);
    while let [b'\n' | b'\r', rest @ ..] | [rest @ .., b'\n' | b'\r'] = cells {
        cells = rest;
    }
    let columns = memchr::memchr2(b'\n', b'\r', cells).unwrap_or(cells.len());
    let is_crlf = cells[columns..].starts_with(b"\r\n");
    let end_length = 1 + usize::from(is_crlf);
    let stride = columns + end_length;
    let rows = (cells.len() + end_length) / stride;
    if rows * stride != cells.len() + end_length || rows.max(columns) > MAX_SIDE {
        return None;
    }
    let tally = vectors.run(Count(cells));
    let ends_are_in_place = (1..rows).map(|row| row * stride).all(|next| match is_crlf {
        true => cells[next - 2] == b'\r' && cells[next - 1] == b'\n',
        false => matches!(cells[next - 1], b'\n' | b'\r'),
    });
    let is_valid =
        ends_are_in_place && tally.has_start && tally.others == (rows - 1) * end_length + 1;
    is_valid.then_some(Board { cells, rows, columns, stride, goal: tally.goal? })
}

#[derive(Default)]
struct Tally {
    /// The number of bytes that are not `.`, `H` or `b`.
    others: usize,
    has_start: bool,
    goal: Option<usize>,
}

struct Count<'a>(&'a [u8]);

impl Kernel for Count<'_> {
    type Output = Tally;

    #[inline(always)]
    fn run(self) -> Tally {
        let mut tally = Tally::default();
        for (index, chunk) in self.0.chunks(CHUNK).enumerate() {
            let (blocks, rest) = chunk.as_chunks::<LANES>();
            let mut last = [b'.'; LANES];
            last[..rest.len()].copy_from_slice(rest);
            let mut lanes =
                Lanes { others: [0; LANES], largest: [0; LANES], nearest_goal: [u8::MAX; LANES] };
            for block in blocks {
                lanes.add(block);
            }
            lanes.add(&last);
            tally.others +=
                usize::from(lanes.others.iter().map(|&count| u16::from(count)).sum::<u16>());
            // On a valid board, no byte is larger than `b`.
            tally.has_start |= lanes.largest.iter().fold(0, |a, &b| a.max(b)) == b'b';
            if lanes.nearest_goal.iter().fold(u8::MAX, |a, &b| a.min(b)) == 0 {
                tally.goal = memchr::memchr(b'$', chunk).map(|at| index * CHUNK + at);
            }
        }
        tally
    }
}

struct Lanes {
    others: [u8; LANES],
    largest: [u8; LANES],
    /// Zero once the lane has seen a `$`.
    nearest_goal: [u8; LANES],
}

impl Lanes {
    #[inline(always)]
    fn add(&mut self, block: &[u8; LANES]) {
        for (lane, &byte) in block.iter().enumerate() {
            let is_other = (byte ^ b'.').min(byte ^ b'H').min(byte ^ b'b').min(1);
            self.others[lane] = self.others[lane].wrapping_add(is_other);
            self.largest[lane] = self.largest[lane].max(byte);
            self.nearest_goal[lane] = self.nearest_goal[lane].min(byte ^ b'$');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_notices_any_one_faulty_byte() {
        let mut text = format!("{}\r\n", ".H".repeat(50)).repeat(90).into_bytes();
        (text[3], text[8500]) = (b'b', b'$');
        for vectors in Vectors::available() {
            let board = plain_board(&text, vectors).unwrap();
            assert_eq!((board.rows, board.columns, board.stride, board.goal), (90, 100, 102, 8500));
            for at in (0..text.len() - 2).filter(|&at| at != 8500) {
                for fault in [b'$', b'x', b' ', 0, 0xe2] {
                    let mut faulty = text.clone();
                    faulty[at] = fault;
                    assert!(plain_board(&faulty, vectors).is_none(), "{fault} at {at}");
                }
            }
        }
    }
}
