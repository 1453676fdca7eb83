//! Counts and finds the fewest holes. This module needs only `core` and `alloc`, and nothing else
//! in the crate, so that it can be compiled by itself for a judge.

mod aim;
mod cut;
mod frontier;
mod lattice;

pub(crate) use cut::Cut;
pub(crate) use lattice::{Board, Lattice, Node, Way};

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

fn filled<T: Copy>(value: T, count: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(count)?;
    items.resize(count, value);
    Ok(items)
}
