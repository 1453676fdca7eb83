//! Metropolis's rule in integers, so that every machine makes the same edits.

use crate::loopover::model::Random;

/// Prices and temperatures are in parts of a bit, this many to the bit.
pub(crate) const BIT: i32 = 256;

/// The logarithm to base 2, drawn straight between the powers of 2.
#[inline]
pub(crate) fn log(number: u64) -> i32 {
    let whole = number.ilog2();
    let fraction = (number << (u64::BITS - 1 - whole) << 1) >> (u64::BITS - BIT.ilog2());
    whole as i32 * BIT + fraction as i32
}

/// How much an edit may cost this time. Each further bit is half as likely.
#[inline]
pub(crate) fn luck(random: &mut Random) -> i32 {
    u64::BITS as i32 * BIT - log(random.next() | 1)
}
