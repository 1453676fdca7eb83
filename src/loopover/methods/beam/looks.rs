//! The score for repeated tiles, which sees only how a board looks. Lower is better.
//!
//! A tile costs a little for each step to the nearest cell that wants its kind. Each
//! line earns the square of its *fit*: the most cells that match the target's line under any turn.
//! So a line that is right but turned is nearly as good as solved. As for distinct tiles, no child
//! is built, and each board has a lane of its own.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::changes::Changes;
use super::geometry::MAX_LINES;
use super::lanes::{Lanes, MAX_LANES, Sum};
use crate::loopover::model::{Axis, Drag, Picture, Shape, carried};
use crate::memory::{Fallible, collected, filled};

/// This is above twice any line's fit.
const BIAS: u8 = 128;

/// What each step costs a tile, in hundredths of what a line that fits earns for each of its cells.
const STEP_COST: usize = 35;

/// No tile costs more, so that a move's change fits its type.
const MOST_CELL_COST: usize = 400;

/// What a square of a fit is multiplied by, so that the cells' costs can be whole numbers.
pub(super) const SCALE: usize = 4;

/// The change for a shift of a line of equal tiles. It does nothing, and would crowd out those that
/// do.
pub(super) const USELESS: i16 = i16::MAX / 2;

pub(super) struct Looks {
    shape: Shape,
    level: Level,
    pub(super) target: Vec<u8>,
    kinds: usize,
    /// For each cell and kind, what each of the four moves changes for a tile of that kind there.
    carries: Vec<[[i16; 2]; 2]>,
}

impl Looks {
    pub(super) fn new(picture: &Picture, level: Level) -> Fallible<Self> {
        let (shape, count) = (picture.shape, picture.kinds);
        let target = collected(picture.wanted.iter().map(|&kind| kind as u8))?;
        let mut steps = filled(usize::MAX, shape.tiles() * count)?;
        for (place, steps) in shape.places().zip(steps.chunks_mut(count)) {
            for (home, &kind) in shape.places().zip(&target) {
                let known = &mut steps[usize::from(kind)];
                *known = shape.steps_between(place, home).min(*known);
            }
        }
        let cost = |place, kind| cell_cost(shape, steps[shape.index(place) * count + kind]);
        let carries = shape.places().flat_map(|place| {
            (0..count).map(move |kind| {
                let change = |axis, amount| {
                    cost(carried(shape, place, Drag { axis, line: place.line(axis), amount }), kind)
                        - cost(place, kind)
                };
                Axis::BOTH.map(|axis| [change(axis, -1), change(axis, 1)])
            })
        });
        Ok(Self { shape, level, target, kinds: count, carries: collected(carries)? })
    }

    pub(super) fn score(&self, boards: &[u8], changes: &mut Changes) -> Fallible<()> {
        dispatch!(self.level, simd => self.score_lines(simd, boards, changes))?;
        self.score_cells(boards, changes);
        Ok(())
    }

    fn score_cells(&self, boards: &[u8], changes: &mut Changes) {
        let Shape { rows, columns } = self.shape;
        for (index, board) in boards.chunks(self.shape.tiles()).enumerate() {
            let mut sums = [[0; 2]; MAX_LINES];
            let (row_sums, column_sums) = sums.split_at_mut(rows);
            let mut carries = self.carries.chunks_exact(self.kinds);
            for (tiles, row_sum) in board.chunks(columns).zip(row_sums) {
                for ((&kind, column_sum), carries) in
                    tiles.iter().zip(&mut *column_sums).zip(&mut carries)
                {
                    let [along, across] = carries[usize::from(kind)];
                    *row_sum = [row_sum[0] + along[0], row_sum[1] + along[1]];
                    *column_sum = [column_sum[0] + across[0], column_sum[1] + across[1]];
                }
            }
            for (output, sum) in
                changes.values.chunks_exact_mut(changes.stride).zip(sums.as_flattened())
            {
                output[index] += sum;
            }
        }
    }

    /// A shift leaves its own line's fit alone, and changes one cell of each crossing line.
    #[inline(always)]
    fn score_lines<S: Simd>(&self, simd: S, boards: &[u8], changes: &mut Changes) -> Fallible<()> {
        let (shape, lanes, zero) = (self.shape, Lanes::<S>::LEN, Lanes::<S>::splat(simd, 0));
        let (mut cells, mut fits) = (filled(zero, shape.tiles())?, filled(zero, MAX_LINES)?);
        let (mut sums, mut wanted) =
            (filled([Sum::<S>::of(zero); 2], MAX_LINES)?, filled(zero, 2 * MAX_LINES)?);
        for (block, boards) in boards.chunks(lanes * shape.tiles()).enumerate() {
            for (lane, board) in boards.chunks(shape.tiles()).enumerate() {
                cells.iter_mut().zip(board).for_each(|(cell, &kind)| cell[lane] = kind);
            }
            let mut outputs = changes.values.chunks_exact_mut(changes.stride);
            for axis in Axis::BOTH {
                let (lines, length, (across, step)) =
                    (shape.lines(axis), shape.length(axis), shape.steps(axis));
                sums.fill([Sum::of(zero); 2]);
                for along in 0..length {
                    // The target's crossing line, twice over so that any turn of it is one slice.
                    for (index, wanted) in wanted[..2 * lines].iter_mut().enumerate() {
                        let line = if index < lines { index } else { index - lines };
                        *wanted =
                            Lanes::<S>::splat(simd, self.target[line * across + along * step]);
                    }
                    let fits = &mut fits[..lines];
                    fits.fill(zero);
                    for line in 0..lines {
                        let tile = cells[line * across + along * step];
                        for (fit, &wanted) in fits.iter_mut().zip(&wanted[line..]) {
                            *fit += one_if_equal(simd, tile, wanted);
                        }
                    }
                    let mut fit = zero;
                    for &turned in &*fits {
                        fit = fit.max(turned);
                    }
                    let neighbours = [(along + 1) % length, (along + length - 1) % length];
                    for (line, sums) in sums[..lines].iter_mut().enumerate() {
                        let tile = cells[line * across + along * step];
                        let coming = [
                            cells[line * across + neighbours[0] * step],
                            cells[line * across + neighbours[1] * step],
                        ];
                        let mut after = [zero; 2];
                        for (&turned, &wanted) in fits.iter().zip(&wanted[line..]) {
                            let rest = turned - one_if_equal(simd, tile, wanted);
                            for way in 0..2 {
                                after[way] =
                                    after[way].max(rest + one_if_equal(simd, coming[way], wanted));
                            }
                        }
                        for way in 0..2 {
                            // The fits differ by one at most, so their squares differ by their sum.
                            let (both, bias) = (fit + after[way], zero + BIAS);
                            let change = after[way].simd_lt(fit).select(bias + both, bias);
                            sums[way] = sums[way]
                                + Sum::of(after[way].simd_gt(fit).select(bias - both, change));
                        }
                    }
                }
                for (line, sums) in sums[..lines].iter().enumerate() {
                    let mut equal = zero;
                    for along in 0..length {
                        equal += one_if_equal(
                            simd,
                            cells[line * across + along * step],
                            cells[line * across],
                        );
                    }
                    for (sum, output) in sums.iter().zip(&mut outputs) {
                        let mut squares = [0; MAX_LANES];
                        sum.store(u16::from(BIAS) * length as u16, &mut squares);
                        for ((output, squares), &equal) in
                            output[block * lanes..].iter_mut().zip(squares).zip(equal.as_slice())
                        {
                            *output = if usize::from(equal) == length {
                                USELESS
                            } else {
                                SCALE as i16 * squares
                            };
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// What a tile costs this many steps from the nearest cell that wants its kind.
pub(super) fn cell_cost(shape: Shape, steps: usize) -> i16 {
    (STEP_COST * steps * SCALE * (shape.rows + shape.columns) / 200).min(MOST_CELL_COST) as i16
}

#[inline(always)]
fn one_if_equal<S: Simd>(simd: S, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.simd_eq(b).select(Lanes::<S>::splat(simd, 1), Lanes::<S>::splat(simd, 0))
}
