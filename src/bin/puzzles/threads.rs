//! Threads that the command can do without.

use std::thread::Builder;

/// A thread is started only while this much memory is to be had. Rust aborts if one finds none as it
/// starts, and their stacks must not take what the boards need.
const SPARE_BYTES: usize = 160 << 20;

pub fn builder() -> Option<Builder> {
    let mut spare = Vec::<u8>::new();
    spare.try_reserve_exact(SPARE_BYTES).ok()?;
    drop(std::hint::black_box(spare));
    Some(Builder::new())
}
