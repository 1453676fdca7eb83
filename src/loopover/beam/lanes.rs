//! One small number for each of a block of boards, in loops that compile to vector instructions.

use std::ops::{Add, AddAssign, Mul, Sub};

pub(super) const LANES: usize = 32;

/// Arithmetic wraps, so that every instruction set gives the same result.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [i16; LANES]);

impl Lanes {
    pub(super) const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub(super) fn all(value: i16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        self.zip(other, i16::min)
    }

    /// `self` modulo `length`, where `self` is above `-length` and below `length`.
    #[inline(always)]
    pub(super) fn wrapped(self, length: Self) -> Self {
        self.zip(length, |value, length| {
            (value as u16).min(value.wrapping_add(length) as u16) as i16
        })
    }

    /// How far `self` is from zero on a ring of `length`, where its size is at most `length`.
    #[inline(always)]
    pub(super) fn on_ring(self, length: Self) -> Self {
        self.zip(length, |value, length| {
            value.wrapping_abs().min(length.wrapping_sub(value.wrapping_abs()))
        })
    }

    /// `self` in the lanes where `a` equals `b`, and `otherwise` in the rest.
    #[inline(always)]
    pub(super) fn if_equal(mut self, a: Self, b: Self, otherwise: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = if a.0[lane] == b.0[lane] { self.0[lane] } else { otherwise.0[lane] };
        }
        self
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_mul)
    }
}
