//! One belt run by itself, on `core` and `alloc` alone.

#![no_std]
// The model has more in it than one run needs.
#![allow(dead_code, unused_imports)]

extern crate alloc;

#[path = "../src/memory.rs"]
mod memory;

#[path = "../src/loopover"]
mod loopover {
    pub(crate) mod model;
    #[path = "methods/belt/run/mod.rs"]
    pub(crate) mod run;
}
