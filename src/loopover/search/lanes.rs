//! SIMD vectors with one byte, or *lane*, for each of a block of boards.
//!
//! All that runs on vectors is `#[inline(always)]`, so that it is compiled for each instruction
//! set.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// The most boards in a block, with any instruction set.
pub(crate) const MAX_LANES: usize = 64;

pub(crate) type Lanes<S> = <S as Simd>::u8s;

/// The size of the largest table that one byte-shuffle instruction can look up.
pub(crate) const LOOKUP_ENTRIES: usize = 16;

/// The table's entry for each lane of `index`. Each index must be below `entries`, and the fewer
/// those are, the fewer shuffles it takes.
#[inline(always)]
pub(crate) fn look_up<S: Simd, const N: usize>(
    simd: S,
    table: &[u8; N],
    index: Lanes<S>,
    entries: usize,
) -> Lanes<S> {
    let parts = table.as_chunks::<LOOKUP_ENTRIES>().0;
    if entries <= LOOKUP_ENTRIES {
        return look_up_short(simd, &parts[0], index);
    }
    let within = index & (LOOKUP_ENTRIES as u8 - 1);
    let mut found = look_up_short(simd, &parts[0], within);
    for (part, start) in parts[1..entries.div_ceil(LOOKUP_ENTRIES)]
        .iter()
        .zip((LOOKUP_ENTRIES..).step_by(LOOKUP_ENTRIES))
    {
        let is_in_part = (index - within).simd_eq(start as u8);
        found = is_in_part.select(look_up_short(simd, part, within), found);
    }
    found
}

#[inline(always)]
pub(crate) fn look_up_short<S: Simd>(
    simd: S,
    table: &[u8; LOOKUP_ENTRIES],
    index: Lanes<S>,
) -> Lanes<S> {
    Lanes::<S>::block_splat(u8x16::load_array_ref(simd, table)).swizzle_dyn_within_blocks(index)
}

/// `a - b` modulo `length`. Both must be below `length`.
#[inline(always)]
pub(crate) fn ring_difference<S: Simd>(a: Lanes<S>, b: Lanes<S>, length: u8) -> Lanes<S> {
    (a - b).min(a - b + length)
}

/// A sum for each lane, modulo 2¹⁶. Bytes are added in pairs, which is cheaper than widening them.
#[derive(Clone, Copy)]
pub(crate) struct Sum<S: Simd> {
    /// The sum of each two neighbouring lanes, read as one 16-bit number.
    pairs: S::u16s,
    /// The sum of the high byte of each pair alone, from which `store` recovers the low byte's.
    high_bytes: S::u16s,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub(crate) fn of(bytes: Lanes<S>) -> Self {
        let pairs: S::u16s = bytes.bitcast();
        Self { pairs, high_bytes: pairs >> 8 }
    }

    /// Writes each lane's sum, less `bias`, at the start of `sums`.
    #[inline(always)]
    pub(crate) fn store(self, bias: u16, sums: &mut [i16]) {
        let (low, high) = (self.pairs - (self.high_bytes << 8), self.high_bytes);
        let (even, odd) = if cfg!(target_endian = "little") { (low, high) } else { (high, low) };
        let (first, second) = (even - bias).interleave(odd - bias);
        let half = S::u16s::LEN;
        first.cast_signed().store_slice(&mut sums[..half]);
        second.cast_signed().store_slice(&mut sums[half..2 * half]);
    }
}

impl<S: Simd> Add for Sum<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { pairs: self.pairs + other.pairs, high_bytes: self.high_bytes + other.high_bytes }
    }
}

impl<S: Simd> Sub for Sum<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { pairs: self.pairs - other.pairs, high_bytes: self.high_bytes - other.high_bytes }
    }
}
