//! A small Loopover solver, on `core` and `alloc` alone, for `bundle` to turn into machine code.
//!
//! It first tries turning whole lines, and otherwise solves the board with one belt run.

#![no_std]
// The library's modules have items that this solver does not use.
#![allow(dead_code, unused_imports)]

extern crate alloc;

#[path = "../src/memory.rs"]
mod memory;
mod runtime;

#[path = "../src/loopover"]
mod loopover {
    pub(crate) mod model;
    #[path = "methods/shared/belt/mod.rs"]
    pub(crate) mod run;
    #[path = "methods/shared/lines/votes.rs"]
    pub(crate) mod votes;
}

use alloc::vec::Vec;

use loopover::model::{Matched, Measure, Move, Shape};
use loopover::run::{Plan, run};
use memory::{Fallible, collected};

fn solve(shape: Shape, homes: &[u32]) -> Fallible<Option<Vec<Move>>> {
    let board = Matched::new(shape, collected(homes.iter().map(|&home| shape.place(home)))?)?;
    if board.is_odd && !shape.allows_odd_boards() {
        return Ok(None);
    }
    let turned = loopover::votes::best(&board, |_| false, || Fallible::Ok(()))?;
    let path = match turned.misplaced {
        0 => turned.path,
        _ => run(&board, &Plan::usual(shape)?, &mut || Fallible::Ok(()))?,
    };
    collected(Measure::Shifts.moves(&path)).map(Some)
}

/// The number of moves, -1 if the board is unsolvable, or -2 if memory runs out. The moves are left
/// in `moves`, in memory from `malloc` unless there are none.
///
/// # Safety
/// `homes` points to a permutation of the `rows * columns` cells, and each side is from 2 to 4,096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn puzzles_judge_loopover(
    homes: *const u32,
    rows: usize,
    columns: usize,
    moves: &mut *const Move,
) -> isize {
    // SAFETY: the caller vouches for the length.
    let homes = unsafe { core::slice::from_raw_parts(homes, rows * columns) };
    match solve(Shape { rows, columns }, homes) {
        Ok(Some(found)) if found.is_empty() => 0,
        Ok(Some(found)) => {
            let found = found.leak();
            *moves = found.as_ptr();
            found.len() as isize
        }
        Ok(None) => -1,
        Err(_) => -2,
    }
}
