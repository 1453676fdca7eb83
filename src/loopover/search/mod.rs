//! What every method shares: the best solution so far, the caller's clock, and threads.

mod candidate;
mod halt;
mod idle;
pub(super) mod lanes;
pub(super) mod parallel;
mod shared_caller;
mod state;
mod threads;

pub(super) use halt::{Halt, Meter, Poll, Step};
pub(super) use shared_caller::SharedCaller;
pub(super) use state::{Caller, Search};
