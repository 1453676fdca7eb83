//! A *field* is one byte of each board in a block. Board `i` has byte `i`, its *lane*.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

use super::tables::Lookup;
use crate::loopover::search::lanes::MAX_LANES;

/// The boards in a block. The number is the same with any instruction set, and so is the order of a
/// search.
pub(super) const BLOCK: usize = MAX_LANES;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Field(pub(super) [u8; BLOCK]);

impl Field {
    pub(super) const ZERO: Self = Self([0; BLOCK]);

    /// Each lane's number.
    pub(super) const LANES: Self = {
        let (mut lanes, mut lane) = (Self::ZERO, 0);
        while lane < BLOCK {
            lanes.0[lane] = lane as u8;
            lane += 1;
        }
        lanes
    };

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, lanes: u8x64<S>) {
        lanes.store_array(&mut self.0);
    }
}

#[inline(always)]
pub(super) fn lanes_before<S: Simd>(simd: S, end: usize) -> mask8x64<S> {
    Field::LANES.get(simd).simd_lt(end.min(BLOCK) as u8)
}

/// A table's entry for the amount of each lane's move.
#[inline(always)]
pub(super) fn by_amount<S: Simd>(table: &Lookup, moves: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(moves.simd, table))
        .swizzle_dyn_within_blocks(moves & 15)
}
