//! The score for repeated tiles, which sees only how a board looks. Lower is better.
//!
//! A tile costs a little for each step to the nearest cell that wants its kind. Each
//! line earns the square of its *fit*: the most cells that match the target's line under any turn.
//! So a line that is right but turned is nearly as good as solved. As for distinct tiles, no child
//! is built, and each board has a lane of its own. Blanks cost nothing, and earn nothing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::changes::{Changes, strides};
use super::geometry::MAX_LINES;
use crate::loopover::model::{Drag, Measure, Picture, Shape, carried};
use crate::loopover::search::lanes::{Lanes, MAX_LANES, Sum};
use crate::memory::{Fallible, collected, filled};

/// This is above twice any line's fit.
const BIAS: u8 = 128;

/// In each measure, what a move from home costs a tile, in hundredths of what a line that fits
/// earns for each of its cells.
const STEP_COST: [usize; 2] = [35, 35];

/// No tile costs more, so that a move's change fits its type.
const MOST_CELL_COST: usize = 400;

/// What a square of a fit is multiplied by, so that the cells' costs can be whole numbers.
pub(super) const SCALE: usize = 4;

/// The change for a move that leaves its line as it was, which would crowd out the others.
pub(super) const USELESS: i16 = i16::MAX / 2;

pub(super) const NO_KIND: u8 = u8::MAX;

pub(super) struct Looks {
    shape: Shape,
    measure: Measure,
    level: Level,
    /// A cell that wants only a blank has `NO_KIND`.
    pub(super) target: Vec<u8>,
    pub(super) blank: Option<u8>,
    kinds: usize,
    /// For each stride, cell and kind: what a move changes for a tile of that kind there.
    carries: Vec<[i16; 2]>,
}

impl Looks {
    pub(super) fn new(picture: &Picture, measure: Measure, level: Level) -> Fallible<Self> {
        let (shape, kinds) = (picture.shape, picture.kinds);
        let mut moves = filled(i32::MAX, shape.tiles() * kinds)?;
        for (place, moves) in shape.places().zip(moves.chunks_mut(kinds)) {
            for (home, &kind) in shape.places().zip(&picture.wanted) {
                let known = &mut moves[kind as usize];
                *known = measure.between(shape, place, home).iter().sum::<i32>().min(*known);
            }
            picture.blank.into_iter().for_each(|blank| moves[blank as usize] = 0);
        }
        let cost =
            &|place, kind| cell_cost(shape, measure, moves[shape.index(place) * kinds + kind]);
        let carries = strides(shape, measure).flat_map(|(axis, steps)| {
            let cells =
                shape.places().flat_map(move |place| (0..kinds).map(move |kind| (place, kind)));
            cells.map(move |(place, kind)| {
                let after =
                    |amount| carried(shape, place, Drag { axis, line: place.line(axis), amount });
                [-1, 1].map(|way| cost(after(way * steps as i32), kind) - cost(place, kind))
            })
        });
        let byte = |&kind: &u32| if picture.is_blank(kind) { NO_KIND } else { kind as u8 };
        let (target, blank) =
            (collected(picture.wanted.iter().map(byte))?, picture.blank.map(|kind| kind as u8));
        Ok(Self { shape, measure, level, target, blank, kinds, carries: collected(carries)? })
    }

    pub(super) fn score(&self, boards: &[u8], changes: &mut Changes) -> Fallible<()> {
        dispatch!(self.level, simd => self.score_lines(simd, boards, changes))?;
        self.score_cells(boards, changes);
        Ok(())
    }

    fn score_cells(&self, boards: &[u8], changes: &mut Changes) {
        let (shape, count) = (self.shape, changes.stride);
        for (stride, carries) in
            strides(shape, self.measure).zip(self.carries.chunks(shape.tiles() * self.kinds))
        {
            let (length, (across, step)) = (shape.length(stride.0), shape.steps(stride.0));
            for (line, output) in changes.of_lines(shape, self.measure, stride).enumerate() {
                for (index, board) in boards.chunks_exact(shape.tiles()).enumerate() {
                    let cells = (0..length).map(|along| line * across + along * step);
                    let changes =
                        cells.map(|cell| carries[cell * self.kinds + usize::from(board[cell])]);
                    let sums =
                        changes.fold([0; 2], |sums, one| [sums[0] + one[0], sums[1] + one[1]]);
                    output[index] += sums[0];
                    output[count + index] += sums[1];
                }
            }
        }
    }

    /// A move leaves its own line's fit alone, and changes one cell of each crossing line.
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
            for (axis, steps) in strides(shape, self.measure) {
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
                    let neighbours = [(along + steps) % length, (along + length - steps) % length];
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
                let (count, outputs) =
                    (changes.stride, changes.of_lines(shape, self.measure, (axis, steps)));
                for ((line, sums), outputs) in sums.iter().enumerate().zip(outputs) {
                    let mut equal = zero;
                    for along in 0..length {
                        equal += one_if_equal(
                            simd,
                            cells[line * across + along * step],
                            cells[line * across + (along + steps) % length * step],
                        );
                    }
                    for (sum, output) in sums.iter().zip(outputs.chunks_exact_mut(count)) {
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

/// What a tile costs this many moves from the nearest cell that wants its kind.
pub(super) fn cell_cost(shape: Shape, measure: Measure, moves: i32) -> i16 {
    (STEP_COST[measure as usize] * moves as usize * SCALE * (shape.rows + shape.columns) / 200)
        .min(MOST_CELL_COST) as i16
}

#[inline(always)]
fn one_if_equal<S: Simd>(simd: S, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.simd_eq(b).select(Lanes::<S>::splat(simd, 1), Lanes::<S>::splat(simd, 0))
}
