//! Loopover: the row and column shifts that unscramble a wrap-around grid.
//!
//! A board is a grid of distinct tiles, from 2 to 4,096 a side. A move shifts one whole row or
//! column by one cell, and the tile that drops off one end comes back at the other.
//!
//! Faulty text fails with [`ErrorKind::Board`], [`ErrorKind::Target`] or [`ErrorKind::Moves`], by
//! the text that it is in. Any call may fail with [`ErrorKind::TooLarge`] past a limit, and with
//! [`ErrorKind::Memory`] if memory runs out.

mod beam;
mod belt;
mod board;
mod descent;
mod insertion;
mod moves;
mod notation;
mod options;
mod proof;
mod random;
mod replay;
mod rings;
mod scramble;
mod search;
mod strategy;
mod target;
mod threads;
mod tiles;
mod workers;

use std::ops::ControlFlow;
use std::time::Instant;

pub use moves::{Direction, Move};
pub use notation::{Notation, format_moves};
pub use options::{Effort, Options, Progress, Solution};
pub use replay::{apply, check, trace};
pub use scramble::scramble;

use crate::error::{Error, ErrorKind, Result};
use board::Board;
use search::{Callback, Halt, Search};
use tiles::Tiles;

/// Moves that turn the board into the target.
///
/// The target holds the same tiles in the same shape. Without one, tiles go in reading order, and
/// must be one unbroken run: numbers from 0 or from 1, or letters from `A` (after `Z` comes `a`).
///
/// Fails with [`ErrorKind::Impossible`] if both sides are odd and so is the permutation.
///
/// ```
/// use puzzles::loopover::{Notation, Options, format_moves, solve};
///
/// let solution = solve("CAB\nDEF\nGHI", None, &Options::default())?;
/// assert_eq!(format_moves(&solution.moves, Notation::Lrud)?, "L0");
/// # Ok::<(), puzzles::Error>(())
/// ```
pub fn solve(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    options: &Options,
) -> Result<Solution> {
    solve_with_progress(board, target, options, |_| ControlFlow::Continue(()))
}

/// As [`solve`], and tells `progress` how the search is going.
///
/// `progress` runs on the caller's thread: with the first solution, after each improvement, and
/// about every 100 ms. If it breaks, the call succeeds with the best solution so far.
pub fn solve_with_progress(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Solution> {
    run(board.as_ref(), target, options, &mut progress)
}

fn run(
    board: &[u8],
    target: Option<&[u8]>,
    options: &Options,
    progress: Callback<'_>,
) -> Result<Solution> {
    let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let board = solvable_board(board, target)?;
    let lower_bound = proof::quick_bound(&board);
    let moves = if lower_bound == 0 { Ok(Vec::new()) } else { belt::solve(&board) };
    let moves = moves.map_err(|halt| match halt {
        Halt::Memory(error) => error,
        _ => unreachable!("the first solution is never stopped"),
    })?;
    let mut search = Search::new(
        Solution { moves, lower_bound, stopped: false },
        options.threads,
        deadline,
        progress,
    );
    match search.report().and_then(|()| strategy::improve(&board, options.effort, &mut search)) {
        Ok(()) | Err(Halt::Proven) => Ok(search.into_solution(false)),
        // At the lowest effort there was no search to end.
        Err(Halt::Stopped) => Ok(search.into_solution(options.effort > Effort::FASTEST)),
        Err(Halt::Memory(error)) => Err(error.into()),
    }
}

fn solvable_board(board: &[u8], target: Option<&[u8]>) -> Result<Board> {
    let tiles = Tiles::read(board, ErrorKind::Board)?;
    let board = Board::new(tiles.shape, target::homes(&tiles, target)?)?;
    if board.is_odd && !board.shape.allows_odd_boards() {
        let why = format_args!(
            "the board is unsolvable: it is an odd permutation of the target, \
             and as both sides are odd ({}x{}), every move is an even one",
            board.shape.rows, board.shape.columns
        );
        return Err(Error::new(ErrorKind::Impossible, why));
    }
    Ok(board)
}
