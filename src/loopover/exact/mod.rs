//! Proves a solution shortest, or finds one that is. Solves, levels, counts and reviews share it.
//!
//! Iterative `deepening` prunes by the `slots` bound, the tiles' `distance`, or the bound for
//! `repeated` tiles. A picture that fits a `packing` also gets a `table` of the pictures near its
//! target. The table is the perimeter at which the deepening stops early, or one half of a
//! `meeting` from both ends, for which it holds only `canonical` pictures where it can.

mod bound;
mod canonical;
mod deepening;
mod depth_first;
mod distance;
mod meeting;
mod packing;
mod part;
mod proof;
mod repeated;
mod slots;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use packing::Packing;
pub(crate) use proof::{DEFAULT_TABLE_BYTES, MAX_TABLE_BYTES, Proof};
pub(crate) use table::Table;
