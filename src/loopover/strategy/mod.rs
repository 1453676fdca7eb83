//! The one place that picks among the methods, and shares out the work.
//!
//! A solve makes a `first` solution directly. Effort `n` then runs the rounds from 2 to `n`, each
//! with more work than the last, and keeps the best solution of any. So a higher effort never does
//! worse. `roster` lists the methods, and the `scheduler` runs one round of them.

mod first;
mod roster;
mod scheduler;

pub(super) use first::first_solution;
pub use roster::METHOD_NAMES;
pub(super) use roster::{Plan, improve};
pub(super) use scheduler::round_work;
