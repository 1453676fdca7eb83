//! Checks a plain board in place, at vector speed.
//!
//! The first line gives the width and the line end. If every row has that line end in the right
//! place, and the whole text holds just one more byte that is not `.`, `H` or `b`, and that byte is
//! `$`, then the board is valid. Anything else goes to the general reader, which can say why not.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::solver::Board;
use crate::text;

pub(super) const MAX_SIDE: usize = 16_384;

/// The vectors in a chunk. Lanes are summed after each chunk, so that their counts fit a byte.
const CHUNK_VECTORS: usize = 128;

/// For each value of a byte's low four bits, the only one of `.`, `H` and `b` that it could be.
const CELL_BY_LOW_BITS: [u8; 16] = *b"..b.....H.......";

/// The board, if `text` is a valid one in the plain form.
pub(super) fn plain_board(text: &[u8], level: Level) -> Option<Board<'_>> {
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
    let tally = dispatch!(level, simd => tally(simd, cells));
    let mut ends = cells.chunks_exact(stride).map(|row| &row[columns..]);
    let ends_are_in_place = match is_crlf {
        true => ends.all(|end| end == b"\r\n"),
        false => ends.all(|end| matches!(end[0], b'\n' | b'\r')),
    };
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

#[inline(always)]
fn tally<S: Simd>(simd: S, cells: &[u8]) -> Tally {
    let width = S::u8s::LEN;
    let mut tally = Tally::default();
    for (index, chunk) in cells.chunks(CHUNK_VECTORS * width).enumerate() {
        let blocks = chunk.chunks_exact(width);
        let mut lanes = Lanes::new(simd);
        // The bytes that don't fill a vector are padded with floor.
        let mut last = S::u8s::splat(simd, b'.');
        last.as_mut_slice()[..blocks.remainder().len()].copy_from_slice(blocks.remainder());
        for block in blocks {
            lanes.add(S::u8s::from_slice(simd, block));
        }
        lanes.add(last);
        // The sum over all lanes needs 16 bits.
        let pairs: S::u16s = lanes.others.bitcast();
        tally.others += usize::from(((pairs & 0xff) + (pairs >> 8)).reduce_sum());
        // On a valid board, no byte is larger than `b`.
        tally.has_start |= lanes.largest.simd_eq(b'b').any_true();
        if lanes.goal_difference.simd_eq(0).any_true() {
            tally.goal = memchr::memchr(b'$', chunk).map(|at| index * CHUNK_VECTORS * width + at);
        }
    }
    tally
}

/// What each lane of the vectors has seen in one chunk.
struct Lanes<S: Simd> {
    others: S::u8s,
    largest: S::u8s,
    /// Zero once the lane has seen a `$`.
    goal_difference: S::u8s,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = S::u8s::splat(simd, 0);
        Self { others: zero, largest: zero, goal_difference: !zero }
    }

    #[inline(always)]
    fn add(&mut self, bytes: S::u8s) {
        let table = S::u8s::block_splat(u8x16::load_array(bytes.token(), CELL_BY_LOW_BITS));
        let expected = table.swizzle_dyn_within_blocks(bytes & 0xf);
        self.others += (bytes ^ expected).min(1);
        self.largest = self.largest.max(bytes);
        self.goal_difference = self.goal_difference.min(bytes ^ b'$');
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::instruction_sets::levels;

    #[test]
    fn every_instruction_set_notices_any_one_faulty_byte() {
        let mut text = format!("{}\r\n", ".H".repeat(50)).repeat(90).into_bytes();
        (text[3], text[8500]) = (b'b', b'$');
        for level in levels() {
            let board = plain_board(&text, level).unwrap();
            assert_eq!((board.rows, board.columns, board.stride, board.goal), (90, 100, 102, 8500));
            for at in (0..text.len() - 2).filter(|&at| at != 8500) {
                for fault in [b'$', b'x', b' ', 0, 0xe2] {
                    let mut faulty = text.clone();
                    faulty[at] = fault;
                    assert!(plain_board(&faulty, level).is_none(), "{fault} at {at}");
                }
            }
        }
    }
}
