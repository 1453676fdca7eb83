//! Plays a different move on each board of a block, and tracks which moves may follow it.
//!
//! Each function takes the moves along one axis, with `NO_MOVE` for a board that has none.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::field::{Field, by_amount};
use super::tables::{Along, NO_MOVE};
use crate::loopover::model::Axis;

/// Plays each lane's move on `tiles`. `spare` is scratch space, with a field for each cell.
#[inline(always)]
pub(super) fn play<S: Simd>(
    along: &Along,
    moves: u8x64<S>,
    tiles: &mut [Field],
    spare: &mut [Field],
) {
    let simd = moves.simd;
    let (cells, places) = tiles.split_at_mut(tiles.len() / 2);
    // The half of a place that holds its position, and the moved line in the other half.
    let (mask, line) =
        if along.axis == Axis::Row { (15, moves & 0xf0) } else { (0xf0, moves >> 4) };
    let (ahead, back) = (by_amount(&along.ahead, moves), by_amount(&along.back, moves));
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

/// The moves along an axis that keep a list in order: those numbered from `first` on, which move
/// later lines, and `again`, which repeats the last move or is `NO_MOVE`.
#[derive(Clone, Copy)]
pub(super) struct Order<S: Simd> {
    first: u8x64<S>,
    again: u8x64<S>,
}

impl<S: Simd> Order<S> {
    /// Also updates the two fields of `streak`: the move that may be made again, and how many times
    /// running the last move has been made.
    #[inline(always)]
    pub(super) fn after(along: &Along, moves: u8x64<S>, streak: &mut [Field]) -> Self {
        let simd = moves.simd;
        let none = u8x64::splat(simd, NO_MOVE);
        let repeats = moves
            .simd_eq(streak[0].get(simd))
            .select(streak[1].get(simd) + 1, u8x64::splat(simd, 1));
        let again = repeats.simd_lt(by_amount(&along.max_repeats, moves)).select(moves, none);
        streak[0].set(again);
        streak[1].set(repeats);
        Self { first: (moves | 15) + 1, again }
    }

    #[inline(always)]
    pub(super) fn allows(self, number: u8) -> mask8x64<S> {
        self.first.simd_le(number) | self.again.simd_eq(number)
    }
}

/// Updates `returns`, which has a field for each line, after `moves` along this axis and `crossing`
/// along the other. The low four bits are the index of the amount that would be a return. The high
/// four are the one line that has crossed this line since it moved. Either half may be `NOWHERE`,
/// and both are once a second line has crossed.
#[inline(always)]
pub(super) fn track_returns<S: Simd>(
    along: &Along,
    [moves, crossing]: [u8x64<S>; 2],
    returns: &mut [Field],
) {
    let simd = moves.simd;
    let none = u8x64::splat(simd, NO_MOVE);
    let fresh = by_amount(&along.returns, moves) | 0xf0;
    for (field, line) in returns.iter_mut().zip(0..) {
        let old = field.get(simd);
        let is_only_crossing = old.simd_ge(0xf0) | (old ^ crossing).simd_lt(16);
        let crossed = crossing
            .simd_eq(none)
            .select(old, is_only_crossing.select(crossing & 0xf0 | old & 15, none));
        field.set((moves >> 4).simd_eq(line).select(fresh, crossed));
    }
}

#[inline(always)]
pub(super) fn is_return<S: Simd>(simd: S, returns: &[Field], number: u8) -> mask8x64<S> {
    (returns[usize::from(number >> 4)].get(simd) & 15).simd_eq(number & 15)
}
