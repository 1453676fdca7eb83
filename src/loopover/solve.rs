//! From a board's text to a solution.

use std::ops::ControlFlow;
use std::time::Duration;

use super::exact::Proof;
use super::model::{Length, Measure};
use super::options::{Effort, Options, Progress};
use super::question::Question;
use super::search::{Caller, Halt, Search};
use super::solution::{Answer, Solution};
use super::strategy::{self, Plan};
use super::{clock, parts};
use crate::error::{Error, Result};

/// Moves that turn the board into the target.
///
/// The target holds the same tiles in the same shape. Without one, tiles go in reading order, and
/// must be one unbroken sequence: numbers from 0 or from 1, or letters from `A` (after `Z` comes
/// `a`).
///
/// Fails with [`ErrorKind::Impossible`] if both sides are odd and so is the permutation, unless
/// some tile repeats or two cells are free. Fails with [`ErrorKind::Moves`] if the known moves
/// neither solve the board nor make it from the target.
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
/// about every 100 ms. If `progress` breaks, the call succeeds with the best solution so far.
pub fn solve_with_progress(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Solution> {
    solve_into(board.as_ref(), target, options, &mut progress)
}

/// As [`solve_with_progress`], for any type of `Answer`.
pub(crate) fn solve_into<A: Answer>(
    board: &[u8],
    target: Option<&[u8]>,
    options: &Options,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<A> {
    let clock = &clock::start(options.time_limit)?;
    parts::check(options)?;
    let Question { board, orientation, known } = Question::read(board, target, options)?;
    let mut search = Search::new(&board, Caller::new(options, clock, progress))?;
    // The search has not reported yet, so nothing but a lack of memory can halt it.
    let task =
        strategy::first_solution(&board, known, &mut search).map_err(|_| Error::OUT_OF_MEMORY)?;
    let room_for = |Length(moves)| A::with_room(moves, board.measure == Measure::Drags);
    let first_length = search.best();
    let room = room_for(first_length)?;
    let stopped = if options.parts > 0 {
        parts::search(&mut Proof::new(&board)?, options, &mut search)?;
        false
    } else {
        let plan = Plan { without: options.without_method, ..Plan::of(options.effort) };
        match strategy::improve(&task, plan, &mut None, &mut search) {
            Ok(()) | Err(Halt::Finished) => false,
            // The lowest effort has no search to stop, so only a time limit of zero counts as
            // stopping it.
            Err(Halt::Stopped | Halt::Memory) => {
                options.effort > Effort::FASTEST || options.time_limit == Some(Duration::ZERO)
            }
        }
    };
    let Length(lower_bound) = search.lower_bound();
    // A shorter solution gets smaller room, if that can be allocated.
    let best = search.best();
    let room = if best < first_length { room_for(best).unwrap_or(room) } else { room };
    let path = orientation.convert(search.into_path());
    Ok(room.fill(board.measure.moves(&path), lower_bound, stopped))
}

#[cfg(doc)]
use crate::ErrorKind;
