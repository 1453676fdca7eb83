//! A small seeded generator. Scrambles must never change, so the generator is not another crate's.

/// The SplitMix64 generator of Steele, Lea and Flood.
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        // Mixing the seed keeps related seeds from giving shifted copies of one sequence.
        Self(Self(seed).next())
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)] {
            bits = (bits ^ bits >> shift).wrapping_mul(factor);
        }
        bits
    }

    /// A number below `bound`, each exactly as likely as any other.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let mask = (bound as u64).next_power_of_two() - 1;
        loop {
            let drawn = (self.next() & mask) as usize;
            if drawn < bound {
                return drawn;
            }
        }
    }

    /// A number below a small `bound`. It is faster than [`Self::below`], and very nearly uniform.
    #[inline]
    pub(crate) fn below_small(&mut self, bound: usize) -> usize {
        (((self.next() >> 32) * bound as u64) >> 32) as usize
    }

    pub(crate) fn coin(&mut self) -> bool {
        self.next() & 1 == 1
    }
}
