//! How a search ends early.

use std::collections::TryReserveError;
use std::fmt::Display;

use crate::error::{Error, ErrorKind};

/// Why a search ends before its budget does.
#[derive(Debug)]
pub(crate) enum Halt {
    /// Nothing is left to find: the best solution is as short as the lower bound, the question of
    /// `shorter_than` has its answer, or an exact search that was to make a single pass has made
    /// it.
    Finished,
    /// The time limit or the callback stopped the search.
    Stopped,
    Memory,
}

impl Halt {
    /// The error for a call that has no answer unless its search runs to the end. `what` completes
    /// the message "the search was stopped before ...".
    pub(crate) fn into_error(self, what: impl Display) -> Error {
        match self {
            Self::Memory => Error::OUT_OF_MEMORY,
            Self::Finished | Self::Stopped => {
                let message = format_args!(
                    "the search was stopped, by the time limit or on request, before {what}"
                );
                Error::undecided(ErrorKind::Stopped, message)
            }
        }
    }
}

impl From<TryReserveError> for Halt {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

/// The result of any part of a search that may be halted.
pub(crate) type Step<T = ()> = Result<T, Halt>;

/// Something that can be asked whether to go on.
pub(crate) trait Poll {
    fn poll(&mut self) -> Step;
}

impl<F: FnMut() -> Step> Poll for F {
    fn poll(&mut self) -> Step {
        self()
    }
}

/// The work between two polls. A unit of work is one or two nanoseconds on a current processor.
const WORK_BETWEEN_POLLS: u64 = 1 << 20;

/// Counts a method's work, and polls after each `WORK_BETWEEN_POLLS`. A default meter has nothing
/// to poll, so it never halts.
#[derive(Default)]
pub(crate) struct Meter<'a> {
    poller: Option<&'a mut dyn Poll>,
    spent: u64,
    polled_at: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(poller: &'a mut dyn Poll) -> Self {
        Self { poller: Some(poller), ..Self::default() }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Step {
        self.spent += work;
        if self.spent - self.polled_at < WORK_BETWEEN_POLLS { Ok(()) } else { self.poll() }
    }

    pub(crate) fn poll(&mut self) -> Step {
        self.polled_at = self.spent;
        self.poller.as_mut().map_or(Ok(()), |poller| poller.poll())
    }
}
