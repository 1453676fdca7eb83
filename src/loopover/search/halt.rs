//! How a search ends early.

use std::collections::TryReserveError;

/// Why a search ends before its budget does.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The best solution is as short as the lower bound.
    Proven,
    /// The time limit or the callback said so.
    Stopped,
    Memory(TryReserveError),
}

impl From<TryReserveError> for Halt {
    fn from(error: TryReserveError) -> Self {
        Self::Memory(error)
    }
}

pub(crate) type Step<T = ()> = Result<T, Halt>;

/// Asks whether to go on. Long loops call it every few milliseconds at least.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> Step;
