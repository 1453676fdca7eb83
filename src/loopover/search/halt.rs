//! How a search ends early.

use std::collections::TryReserveError;

/// Why a search ends before its budget does.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The best solution is as short as the lower bound.
    Proven,
    /// The time limit or the callback said so.
    Stopped,
    Memory,
}

impl From<TryReserveError> for Halt {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

pub(crate) type Step<T = ()> = Result<T, Halt>;

/// Asks whether to go on. Long loops call it every few milliseconds at least.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> Step;
/// The work between two polls. Its unit is one or two nanoseconds on a current processor.
const WORK_BETWEEN_POLLS: u64 = 1 << 20;

/// Counts a method's work, and polls as it adds up.
pub(crate) struct Meter<'a> {
    poll: Poll<'a>,
    spent: u64,
    polled_at: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(poll: Poll<'a>) -> Self {
        Self { poll, spent: 0, polled_at: 0 }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Step {
        self.spent += work;
        if self.spent - self.polled_at < WORK_BETWEEN_POLLS {
            return Ok(());
        }
        self.polled_at = self.spent;
        (self.poll)()
    }
}
