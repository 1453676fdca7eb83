//! Walking distances: the exact lengths of an easier puzzle, by breadth-first search.
//!
//! In that puzzle, a tile knows only its position along the lines and its home position, and a
//! shift may take any one tile from each position. Its boards are matrices that count the tiles by
//! those two, and a matrix's *key* has a digit for each count.

use crate::loopover::model::{Axis, Shape};
use crate::memory::{Fallible, TryGrow, collected, filled};

/// The largest board and the largest table that take only milliseconds to search.
const MAX_TILES: usize = 20;
const MAX_KEYS: usize = 1 << 24;

pub(super) fn fits(shape: Shape, axis: Axis) -> bool {
    shape.tiles() <= MAX_TILES && keys(shape, axis) <= MAX_KEYS
}

fn keys(shape: Shape, axis: Axis) -> usize {
    (shape.lines(axis) + 1).saturating_pow((shape.length(axis) as u32 - 1).pow(2))
}

/// What a tile adds to the key. The last row and column of the matrix follow from the rest.
pub(super) fn weight(shape: Shape, axis: Axis, along: usize, home: usize) -> i64 {
    let (base, last) = (shape.lines(axis) as i64 + 1, shape.length(axis) - 1);
    if along.max(home) == last { 0 } else { base.pow((along * last + home) as u32) }
}

/// For each key, one more than its distance. `changes` has, for each cell of the matrix, how the
/// key changes when such a tile moves backward, and forward.
pub(super) fn distances(shape: Shape, axis: Axis, changes: &[[i64; 2]]) -> Fallible<Vec<u8>> {
    let (lines, length) = (shape.lines(axis), shape.length(axis));
    let solved: i64 = (0..length).map(|at| lines as i64 * weight(shape, axis, at, at)).sum();
    let mut table = filled(0_u8, keys(shape, axis))?;
    table[solved as usize] = 1;
    let mut queue = collected([solved as u32])?;
    let mut counts = filled(0, length * length)?;
    let mut successors: Vec<[i64; 2]> = filled([0; 2], length.pow(length as u32))?;
    let mut done = 0;
    while let Some(&key) = queue.get(done) {
        done += 1;
        decode(key, lines as u32, length, &mut counts);
        // Choose a tile from one position after another, for both directions at once.
        successors[0] = [key.into(); 2];
        let mut choices = 1;
        for (along, counts) in counts.chunks_exact(length).enumerate() {
            let homes = (0..length).filter(|&home| counts[home] > 0);
            let total = choices * homes.clone().count();
            for (home, start) in homes.zip((0..total).step_by(choices).rev()) {
                let change = changes[along * length + home];
                for index in 0..choices {
                    successors[start + index] =
                        [0, 1].map(|way| successors[index][way] + change[way]);
                }
            }
            choices = total;
        }
        let next = table[key as usize] + 1;
        for &successor in successors[..choices].as_flattened() {
            if table[successor as usize] == 0 {
                table[successor as usize] = next;
                queue.try_push(successor as u32)?;
            }
        }
    }
    Ok(table)
}

/// How many tiles at each position have each home position. Every row and column sums to `lines`.
fn decode(mut key: u32, lines: u32, length: usize, counts: &mut [u32]) {
    let (rows, last_row) = counts.split_at_mut((length - 1) * length);
    last_row.fill(lines);
    for row in rows.chunks_exact_mut(length) {
        let mut left = lines;
        for home in 0..length {
            row[home] = left;
            if home < length - 1 {
                (row[home], key) = (key % (lines + 1), key / (lines + 1));
            }
            left -= row[home];
            last_row[home] -= row[home];
        }
    }
}
