//! For tests that vector code gives the same results on every processor.

use fearless_simd::Level;

/// Every instruction set that can run here.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    #[cfg(feature = "test-without-vectors")]
    levels.push(Level::fallback());
    levels
}
