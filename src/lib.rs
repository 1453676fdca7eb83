//! Solvers for two grid puzzles.
//!
//! - [`block`]: the fewest holes that stop a rolling block from reaching its goal.
//! - [`loopover`]: the row and column shifts that unscramble a wrap-around grid.
//!
//! Boards are UTF-8 text, with one row a line and one character a cell. Boards pasted from
//! programs, problem statements and spreadsheets are read too; `docs/board-text.md` lists the
//! forms. No function panics on bad input, and none aborts when a board or a search exhausts the
//! memory.
//!
//! ```
//! use puzzles::{ErrorKind, block, loopover};
//!
//! assert_eq!(block::min_holes("b..$\n....")?, 2);
//!
//! let options = loopover::Options::default();
//! assert_eq!(loopover::solve("BA\nCD", None, &options)?.moves.len(), 1);
//!
//! let unsolvable = loopover::solve("BAC\nDEF\nGHI", None, &options).unwrap_err();
//! assert_eq!(unsolvable.kind(), ErrorKind::Impossible);
//! # Ok::<(), puzzles::Error>(())
//! ```
//!
//! With the feature `capi`, which is on by default, the same functions are exported to C, as
//! `include/puzzles.h` describes.

#![deny(unsafe_code)]
#![cfg_attr(
    any(not(feature = "capi"), target_os = "unknown"),
    allow(dead_code, unused_imports, reason = "a few items serve the C interface alone")
)]

extern crate alloc;

pub mod block;
mod error;
// Bare WebAssembly has no C library.
#[cfg(all(feature = "capi", not(target_os = "unknown")))]
#[allow(unsafe_code)]
mod ffi;
#[cfg(test)]
mod instruction_sets;
pub mod loopover;
mod memory;
mod text;

pub use error::{Error, ErrorKind};
