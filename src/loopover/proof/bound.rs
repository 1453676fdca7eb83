//! Lower bounds on the length of a solution.
//!
//! Only row shifts change a tile's column, and only column shifts its row. So a bound on the one
//! kind of move and a bound on the other add up. Both bounds here are functions of a *key* that is
//! a sum over the tiles, which a search can update from the moving line alone.

use crate::loopover::board::{Board, Shape};
use crate::loopover::moves::Axis;
use crate::memory::{Fallible, TryGrow, collected, filled};

/// Walking distances are tabulated for boards up to this size, if the table is not too large.
const MAX_TILES_FOR_TABLE: usize = 20;
const MAX_TABLE: usize = 1 << 24;

/// A bound that takes one pass over the board.
pub(in crate::loopover) fn quick_bound(board: &Board) -> usize {
    let shape = board.shape;
    let (mut sums, mut furthest) = ([0_u64; 2], [0; 2]);
    board.tiles().for_each(|(place, home)| {
        for axis in Axis::BOTH {
            let direct = u32::from(place.along(axis).abs_diff(home.along(axis)));
            let distance = direct.min(shape.length(axis) as u32 - direct);
            sums[axis as usize] += u64::from(distance);
            furthest[axis as usize] = furthest[axis as usize].max(distance);
        }
    });
    // A shift brings each tile of its line one cell nearer at most.
    let shifts = |axis: Axis| {
        sums[axis as usize].div_ceil(shape.length(axis) as u64).max(furthest[axis as usize].into())
    };
    with_parity(board, Axis::BOTH.map(|axis| shifts(axis) as usize))
}

/// Adds up bounds for the two axes. The shifts of even lines must match the board's parity.
pub(super) fn with_parity(board: &Board, shifts: [usize; 2]) -> usize {
    let odd_shifts: usize = Axis::BOTH
        .iter()
        .filter(|&&axis| board.shape.shift_is_odd(axis))
        .map(|&axis| shifts[axis as usize])
        .sum();
    shifts[0] + shifts[1] + usize::from((odd_shifts % 2 == 1) != board.is_odd)
}

/// A bound on the shifts of one kind of line.
pub(super) struct AxisBound {
    length: usize,
    /// For a tile at some position along its line, `starts[position] + home position` indexes
    /// `weights` and `changes`.
    starts: Vec<usize>,
    /// What the tile adds to the key.
    weights: Vec<i64>,
    /// How that changes when it moves backward, and forward.
    changes: Vec<[i64; 2]>,
    /// For each key, one more than the walking distance. If empty, the key is the total distance.
    table: Vec<u8>,
}

impl AxisBound {
    pub(super) fn has_table(shape: Shape, axis: Axis) -> bool {
        shape.tiles() <= MAX_TILES_FOR_TABLE
            && table_size(shape, axis).is_some_and(|size| size <= MAX_TABLE)
    }

    pub(super) fn new(shape: Shape, axis: Axis) -> Fallible<Self> {
        let length = shape.length(axis);
        let has_table = Self::has_table(shape, axis);
        let base = shape.lines(axis) as i64 + 1;
        let weight = |along: usize, home: usize| match has_table {
            // A digit for each position and home position, but the last of each: those follow.
            true if along.max(home) == length - 1 => 0,
            true => base.pow((along * (length - 1) + home) as u32),
            false => along.abs_diff(home).min(length - along.abs_diff(home)) as i64,
        };
        // Total distance depends on the difference alone, so its rows can overlap.
        let starts = collected(
            (0..length).map(|along| if has_table { along * length } else { length - along }),
        )?;
        let entries = || {
            let count = if has_table { length * length } else { 2 * length };
            (0..count)
                .map(move |index| (if has_table { index / length } else { 0 }, index % length))
        };
        let change = |(along, home)| {
            [length - 1, 1].map(|step| weight((along + step) % length, home) - weight(along, home))
        };
        let weights = collected(entries().map(|(along, home)| weight(along, home)))?;
        let mut bound = Self {
            length,
            starts,
            weights,
            changes: collected(entries().map(change))?,
            table: Vec::new(),
        };
        if let Some(size) = table_size(shape, axis).filter(|_| has_table) {
            bound.table = bound.walking_distances(shape.lines(axis), size)?;
        }
        Ok(bound)
    }

    #[inline]
    pub(super) fn weight(&self, along: usize, home: u16) -> i64 {
        self.weights[self.starts[along] + usize::from(home)]
    }

    #[inline]
    pub(super) fn changes(&self, along: usize, home: u16) -> [i64; 2] {
        self.changes[self.starts[along] + usize::from(home)]
    }

    #[inline]
    pub(super) fn shifts(&self, key: i64) -> usize {
        match self.table.get(key as usize) {
            Some(&entry) => usize::from(entry) - 1,
            None => (key as u64).div_ceil(self.length as u64) as usize,
        }
    }

    /// Solves an easier puzzle exactly, by breadth-first search. In it, a tile knows only its
    /// position along the lines and its home position, and a shift may take any one tile from each
    /// position.
    fn walking_distances(&self, lines: usize, size: usize) -> Fallible<Vec<u8>> {
        let length = self.length;
        let solved: i64 =
            (0..length).map(|along| lines as i64 * self.weight(along, along as u16)).sum();
        let mut table = filled(0_u8, size)?;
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
                    let change = self.changes(along, home as u16);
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
}

fn table_size(shape: Shape, axis: Axis) -> Option<usize> {
    (shape.lines(axis) + 1).checked_pow((shape.length(axis) as u32 - 1).pow(2))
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
