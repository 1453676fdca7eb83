//! Plays a different move on each board of a block, and tracks which moves may follow it.
//!
//! Each function takes the moves along one axis, with `NO_MOVE` for a board that has none.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::field::{Field, by_amount};
use super::tables::{Along, NO_MOVE};
use crate::loopover::model::Axis;

/// It may use as many `spare` fields as there are cells.
#[inline(always)]
pub(super) fn play<S: Simd>(
    along: &Along,
    moves: u8x64<S>,
    tiles: &mut [Field],
    spare: &mut [Field],
) {
    let (simd, (cells, places)) = (moves.simd, tiles.split_at_mut(tiles.len() / 2));
    let (mask, line) =
        if along.axis == Axis::Row { (15, moves & 0xf0) } else { (0xf0, moves >> 4) };
    let (ahead, back) = (by_amount(&along.ways[0], moves), by_amount(&along.ways[1], moves));
    for ((place, cell), before) in places.iter_mut().zip(&*cells).zip(&mut *spare) {
        let old = place.get(simd);
        let new = (old & mask).simd_ge(back).select(old - back, old + ahead);
        place.set((old & !mask).simd_eq(line).select(new, old));
        *before = *cell;
    }
    for (&number, carries) in along.moves.iter().zip(&along.carries) {
        let is_played = moves.simd_eq(number);
        for &[from, to] in &carries[..along.positions.len()] {
            let (tile, cell) = (spare[usize::from(from)].get(simd), &mut cells[usize::from(to)]);
            cell.set(is_played.select(tile, cell.get(simd)));
        }
    }
}

/// The moves along an axis that keep a list in order: those from `first` on, and one other.
#[derive(Clone, Copy)]
pub(super) struct Order<S: Simd> {
    first: u8x64<S>,
    again: u8x64<S>,
}

impl<S: Simd> Order<S> {
    /// The `run` is the move that may be made again, and how many times running it has been.
    #[inline(always)]
    pub(super) fn after(along: &Along, moves: u8x64<S>, run: &mut [Field]) -> Self {
        let (simd, none) = (moves.simd, u8x64::splat(moves.simd, NO_MOVE));
        let repeats =
            moves.simd_eq(run[0].get(simd)).select(run[1].get(simd) + 1, u8x64::splat(simd, 1));
        let again = repeats.simd_lt(by_amount(&along.most_repeats, moves)).select(moves, none);
        run[0].set(again);
        run[1].set(repeats);
        Self { first: (moves | 15) + 1, again }
    }

    #[inline(always)]
    pub(super) fn allows(self, number: u8) -> mask8x64<S> {
        self.first.simd_le(number) | self.again.simd_eq(number)
    }
}

/// Keeps, for each line, the amount that would be a return, and the one line that has crossed it since
/// it moved. These make a move's byte, in which either half may be that of `NO_MOVE`.
#[inline(always)]
pub(super) fn track_returns<S: Simd>(
    along: &Along,
    [moves, crossing]: [u8x64<S>; 2],
    returns: &mut [Field],
) {
    let (simd, none) = (moves.simd, u8x64::splat(moves.simd, NO_MOVE));
    let fresh = by_amount(&along.returns, moves) | 0xf0;
    for (field, line) in returns.iter_mut().zip(0..) {
        let old = field.get(simd);
        let is_only = old.simd_ge(0xf0) | (old ^ crossing).simd_lt(16);
        let crossed =
            crossing.simd_eq(none).select(old, is_only.select(crossing & 0xf0 | old & 15, none));
        field.set((moves >> 4).simd_eq(line).select(fresh, crossed));
    }
}

#[inline(always)]
pub(super) fn is_return<S: Simd>(simd: S, returns: &[Field], number: u8) -> mask8x64<S> {
    (returns[usize::from(number >> 4)].get(simd) & 15).simd_eq(number & 15)
}
