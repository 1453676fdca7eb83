//! Runs plain Rust with the widest vector instructions that the processor has.
//!
//! A kernel is written once, as loops over small arrays, and compiled once for each instruction
//! set. All copies do the same integer arithmetic, so they give the same results.

/// A loop worth compiling for each instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls, or it stays portable code.
    fn run(self) -> Self::Output;
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vectors(Width);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// Every set that can run here, the widest first and the portable one last.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            (Width::Avx512, is_x86_feature_detected!("avx512bw")),
            #[cfg(target_arch = "x86_64")]
            (Width::Avx2, is_x86_feature_detected!("avx2")),
            (Width::Portable, true),
        ]
        .into_iter()
        .filter_map(|(width, present)| present.then_some(Self(width)))
    }

    pub(crate) fn widest() -> Self {
        Self::available().next().unwrap_or(Self(Width::Portable))
    }

    #[allow(unsafe_code)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Width::Portable => kernel.run(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this value, after it has detected AVX2.
            Width::Avx2 => unsafe { run_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this value, after it has detected AVX-512BW.
            Width::Avx512 => unsafe { run_avx512(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run()
}
