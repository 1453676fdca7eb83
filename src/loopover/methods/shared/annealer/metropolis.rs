//! The Metropolis rule in integers, so that every machine makes the same edits.

use crate::loopover::model::Random;

/// The unit of cost. An edit that costs one more `BIT` is half as likely to be accepted, so a
/// schedule cools by raising its costs. Fractions use the same scale, with `BIT` for 1.
pub(crate) const BIT: i32 = 256;

/// The logarithm to base 2 in parts of `BIT`, interpolated linearly between powers of 2.
#[inline]
pub(crate) fn log(number: u64) -> i32 {
    let whole = number.ilog2();
    let after_leading_one = number << (u64::BITS - 1 - whole) << 1;
    let fraction = after_leading_one >> (u64::BITS - BIT.ilog2());
    whole as i32 * BIT + fraction as i32
}

/// A random acceptance threshold: an edit is made if it costs less. Each further `BIT` is half as
/// likely.
#[inline]
pub(super) fn threshold(random: &mut Random) -> i32 {
    u64::BITS as i32 * BIT - log(random.next() | 1)
}

/// Gives a hash from a candidate's number to a random cost below 32, which is far below a `BIT`. On
/// a picture many edits cost the same, and always taking the first would keep the tiles from
/// wandering.
#[inline(always)]
pub(super) fn tie_breaks(random: &mut Random) -> impl Fn(i32) -> i32 + use<> {
    let salt = random.next();
    move |candidate| {
        ((salt as u32).wrapping_mul(candidate as u32 ^ (salt >> 32) as u32) >> 27) as i32
    }
}
