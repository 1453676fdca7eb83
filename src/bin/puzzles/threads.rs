//! Threads that the command can do without.

use std::thread::Builder;

/// The memory that must be free before a thread is started. Rust aborts if a new thread cannot
/// allocate, and threads' stacks must not take the memory that the boards need.
const SPARE_BYTES: usize = 160 << 20;

/// A builder for one more thread, or `None` if memory is short.
pub fn builder() -> Option<Builder> {
    let mut spare = Vec::<u8>::new();
    spare.try_reserve_exact(SPARE_BYTES).ok()?;
    drop(std::hint::black_box(spare));
    Some(Builder::new())
}
