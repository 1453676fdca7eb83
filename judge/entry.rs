//! The block solver by itself, on `core` and `alloc` alone, for `bundle` to turn into assembly.

#![no_std]

extern crate alloc;

#[path = "../src/block/solver/mod.rs"]
mod solver;

use core::alloc::{GlobalAlloc, Layout};

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut u8;
    fn free(memory: *mut u8);
    safe fn abort() -> !;
}

struct Malloc;

// SAFETY: `malloc` gives fresh memory or NULL, aligned for any of the solver's integers.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        malloc(layout.size())
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: the caller got it from `alloc`.
        unsafe { free(memory) }
    }
}

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}

/// The fewest holes, -1 if none will do, or -2 if memory runs out.
///
/// # Safety
/// `cells` points to `rows * columns` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_judge_min_holes(
    cells: *const u8,
    rows: usize,
    columns: usize,
    goal: usize,
) -> i32 {
    // SAFETY: the caller vouches for the length.
    let cells = unsafe { core::slice::from_raw_parts(cells, rows * columns) };
    match solver::Cut::find(solver::Board { cells, rows, columns, stride: columns, goal }) {
        Ok(Some(cut)) => cut.holes().len() as i32,
        Ok(None) => -1,
        Err(_) => -2,
    }
}
