//! The C interface: pointers in, pointers out, and no puzzle logic.
//!
//! The comments on the public items here become `include/puzzles.h`, so they speak C. What the
//! header asks of callers is the safety contract of every function.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]

// The header lists items in the order of these modules.
mod status;

mod block;

mod options;

mod moves;

mod loopover;

mod all_shortest;

mod review;

/// cbindgen:ignore
mod cancel;
mod guard;
mod input;
mod output;
/// cbindgen:ignore
#[cfg(windows)]
mod pin;
