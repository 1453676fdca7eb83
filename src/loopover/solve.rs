//! From a board's text to a solution.

use std::ops::ControlFlow;
use std::time::Duration;

use super::clock;
use super::model::{Board, Goal, Length, Measure, Path, Pose, Rings, Tidy};
use super::options::{Effort, Options, Progress};
use super::search::{Caller, Halt, Search};
use super::solution::{Answer, Solution};
use super::strategy;
use super::text::{Notation, Tiles, goal_of, read_moves};
use crate::error::{Error, ErrorKind, Result};

/// Moves that turn the board into the target.
///
/// The target holds the same tiles in the same shape. Without one, tiles go in reading order, and
/// must be one unbroken run: numbers from 0 or from 1, or letters from `A` (after `Z` comes `a`).
///
/// Fails with [`ErrorKind::Impossible`] if both sides are odd and so is the permutation, unless
/// some tile repeats or two cells are free. Fails with [`ErrorKind::Moves`] if the known moves lead
/// nowhere.
///
/// ```
/// use puzzles::loopover::{Notation, Options, solve};
///
/// let solution = solve("CAB\nDEF\nGHI", None, &Options::default())?;
/// assert_eq!(solution.text(Notation::Lrud)?, "L0");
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
    solve_into(board.as_ref(), target, options, &mut progress)
}

/// As [`solve_with_progress`], in any layout.
pub(crate) fn solve_into<A: Answer>(
    board: &[u8],
    target: Option<&[u8]>,
    options: &Options,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<A> {
    let Options { time_limit, threads, .. } = *options;
    let (clock, shorter_than) = (&clock::start(time_limit)?, options.shorter_than.map(Length));
    let caller = Caller { clock, time_limit, progress, threads, shorter_than };
    let board = solvable_board(board, target, options)?;
    let known = options
        .known_moves
        .as_deref()
        .map(|moves| way_home(&board, moves, options.notation))
        .transpose()?;
    let (pose, board) = Pose::of(board)?;
    let known = known.map(|path| pose.turn(path));
    let mut search = Search::new(&board, caller).map_err(|_| Error::OUT_OF_MEMORY)?;
    // The search has not reported yet, so nothing but a lack of memory can halt it.
    let task = strategy::first_solution(&board, known, &mut search);
    let task = task.map_err(|_| Error::OUT_OF_MEMORY)?;
    let room_for = |Length(moves)| A::with_room(moves, board.measure == Measure::Drags);
    let (first, room) = (search.best(), room_for(search.best())?);
    let stopped =
        match strategy::improve(&task, options.effort, options.without_method, &mut search) {
            Ok(()) | Err(Halt::Proven) => false,
            // At the lowest effort there was no search to end, unless there was no time to begin with.
            Err(Halt::Stopped | Halt::Memory) => {
                options.effort > Effort::FASTEST || time_limit == Some(Duration::ZERO)
            }
        };
    let (best, Length(lower_bound)) = (search.best(), search.lower_bound());
    let room = if best < first { room_for(best).unwrap_or(room) } else { room };
    let path = pose.turn(search.into_path());
    Ok(room.fill(board.measure.moves(&path), lower_bound, stopped))
}

fn solvable_board(board: &[u8], target: Option<&[u8]>, options: &Options) -> Result<Board> {
    let wildcard = options.wildcard.as_deref();
    let goal = goal_of(&Tiles::read_to_match(board, options.repeats, wildcard)?, target, wildcard)?;
    let board = Board::new(goal, options.measure());
    if matches!(&board.goal, Goal::Distinct(tiles) if tiles.is_odd)
        && !board.shape.allows_odd_boards()
    {
        let why = format_args!(
            "the board is unsolvable: it is an odd permutation of the target, \
             and as both sides are odd ({}x{}), every move is an even one",
            board.shape.rows, board.shape.columns
        );
        return Err(Error::new(ErrorKind::Impossible, why));
    }
    Ok(board)
}

/// The known moves as a solution.
fn way_home(board: &Board, moves: &[u8], notation: Notation) -> Result<Path> {
    let mut tidy = Tidy::new(board.shape, 0)?;
    read_moves(moves, notation, board.shape, |drag, _| Ok(tidy.push(drag)?))?;
    let path = tidy.finish();
    let rings = Rings::new(board.shape)?.after(&path);
    let solves = rings.tiles().enumerate().all(|(end, start)| board.allows(start, end));
    if !solves && !rings.tiles().enumerate().all(|(end, start)| board.allows(end, start)) {
        let message = "the known moves neither solve the board nor make it from the target";
        return Err(Error::new(ErrorKind::Moves, message));
    }
    Ok(if solves { path } else { path.inverse() })
}
