//! The block solver by itself, on `core` and `alloc` alone, for `bundle` to turn into machine code.

#![no_std]

extern crate alloc;

mod runtime;
// The solver exports items that only the library uses.
#[allow(unused_imports)]
#[path = "../src/block/solver/mod.rs"]
mod solver;

/// The fewest holes, -1 if the block cannot be stopped, or -2 if memory runs out.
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
