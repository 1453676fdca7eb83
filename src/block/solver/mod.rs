//! Counts and finds the fewest holes. This module needs only `core` and `alloc`, and nothing else
//! in the crate, so that it can be compiled by itself for a judge.

mod aim;
mod cut;
mod frontier;
mod lattice;
mod mark;
mod probe;
mod search;

pub(crate) use cut::Cut;
pub(crate) use lattice::{Board, Direction, Lattice, Node};
