//! From a board's text to a solution.

use std::ops::ControlFlow;
use std::time::Instant;

use super::model::{Board, quick_bound};
use super::options::{Effort, Options, Progress, Solution};
use super::search::{Caller, Halt, Search};
use super::strategy::Strategy;
use super::text::{Tiles, homes};
use crate::error::{Error, ErrorKind, Result};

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
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Solution> {
    let start = Instant::now();
    let Options { time_limit, threads, .. } = *options;
    let caller = Caller { clock: &|| start.elapsed(), time_limit, progress, threads };
    let board = solvable_board(board, target)?;
    let lower_bound = quick_bound(&board);
    let (strategy, first) = Strategy::start(&board, lower_bound)?;
    let mut search = Search::new(&board, first, lower_bound, caller);
    match search.report().and_then(|()| strategy.improve(options.effort, &mut search)) {
        Ok(()) | Err(Halt::Proven) => Ok(search.into_solution(false)),
        // At the lowest effort there was no search to end.
        Err(Halt::Stopped | Halt::Memory) => {
            Ok(search.into_solution(options.effort > Effort::FASTEST))
        }
    }
}

fn solvable_board(board: &[u8], target: Option<&[u8]>) -> Result<Board> {
    let tiles = Tiles::read(board, ErrorKind::Board)?;
    let board = Board::new(tiles.shape, homes(&tiles, target)?)?;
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
