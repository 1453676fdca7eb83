//! Every shortest solution: a solve proves the length, and one more full pass of iterative
//! deepening finds each solution of that length.

use std::ops::ControlFlow;

use super::clock;
use super::exact::Proof;
use super::model::{
    Axis, Board, Drag, Length, Measure, Move, Orientation, Path, PathBuilder, Shape,
};
use super::options::{Effort, Options, Progress};
use super::question::Question;
use super::search::{Caller, Halt, Search, Step};
use super::strategy::{self, Plan};
use crate::error::Result;
use crate::memory::{Fallible, TryGrow, collected};

/// All that is known of a board's shortest solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// The number of moves in each solution.
    pub length: usize,
    /// The number of shortest solutions. A solution is a series of runs of parallel moves, and a
    /// run is each line's net turn. So the order within a run does not count, nor which way half a
    /// turn goes. A solved board has one: no moves.
    pub count: u64,
    /// Every single move that leaves the board one move nearer to the target. Moves that have the
    /// same effect on every board, such as `L0` and `R0` on a line of two, are listed once.
    pub first_moves: Vec<Move>,
    /// The first `most` solutions, in an order that depends on neither the machine nor the threads.
    pub solutions: Vec<Vec<Move>>,
}

/// Proves the shortest length, counts the solutions of that length, and lists up to `most` of them.
///
/// The target and the options are as for [`solve`](super::solve), but the effort is ignored. The
/// call may take far longer than a proof, and each solution is visited, so set a time limit unless
/// the board is small or nearly solved.
///
/// Fails as `solve` does, with [`ErrorKind::Stopped`] if the time runs out, with
/// [`ErrorKind::TooLarge`] if the board is too large for an exact search, and with
/// [`ErrorKind::Argument`] if the options have `shorter_than` or `parts`.
///
/// ```
/// use puzzles::loopover::{Notation, Options, all_shortest, format_moves};
///
/// let all = all_shortest("CAB/FDE/GHI", None, 10, &Options::default())?;
/// assert_eq!((all.length, all.count), (2, 1));
/// assert_eq!(format_moves(&all.first_moves, Notation::Lrud)?, "L0 L1");
/// # Ok::<(), puzzles::Error>(())
/// ```
pub fn all_shortest(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    most: usize,
    options: &Options,
) -> Result<Solutions> {
    all_shortest_with_progress(board, target, most, options, |_| ControlFlow::Continue(()))
}

/// As [`all_shortest`], and tells `progress` how the search is going, as
/// [`solve_with_progress`](super::solve_with_progress) does. If `progress` breaks, the call fails
/// with [`ErrorKind::Stopped`].
pub fn all_shortest_with_progress(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    most: usize,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Solutions> {
    find_all(board.as_ref(), target, most, options, &mut progress)
}

fn find_all(
    board: &[u8],
    target: Option<&[u8]>,
    most: usize,
    options: &Options,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Solutions> {
    let clock = &clock::start(options.time_limit)?;
    options.refuse_length_and_parts("counting solutions")?;
    let Question { board, orientation, known } = Question::read(board, target, options)?;
    let mut search = Search::new(&board, Caller::new(options, clock, progress))?;
    let mut tally = Tally {
        board: &board,
        orientation,
        max_listed: most,
        count: 0,
        first_moves: Vec::new(),
        solutions: Vec::new(),
    };
    if search.lower_bound() == Length(0) {
        tally.add(&[])?;
    } else {
        let mut proof = Proof::new(&board)?;
        proof.check_size()?;
        let outcome = prove(&board, known, &mut proof, &mut search).and_then(|()| {
            proof.each_shortest(&mut |solution| Ok(tally.add(solution)?), &mut search)
        });
        outcome.map_err(|halt| halt.into_error("it had counted the shortest solutions"))?;
    }
    let first_moves = collected(tally.first_moves.into_iter().map(Move::from))?;
    Ok(Solutions {
        length: search.lower_bound().0,
        count: tally.count,
        first_moves,
        solutions: tally.solutions,
    })
}

/// Finds a solution and proves it shortest, and lets `search` go on afterwards. Any table that is
/// built around the target is left in `proof`.
fn prove(
    board: &Board,
    known: Option<Path>,
    proof: &mut Proof<'_>,
    search: &mut Search<'_>,
) -> Step {
    let task = strategy::first_solution(board, known, search)?;
    match strategy::improve(&task, Plan::of(Effort::SHORTEST), &mut proof.around_target, search) {
        Ok(()) | Err(Halt::Finished) => search.go_on_past_proof(),
        Err(halt) => Err(halt),
    }
}

/// Collects the shortest solutions as the exact search finds them.
struct Tally<'a> {
    board: &'a Board,
    orientation: Orientation,
    max_listed: usize,
    count: u64,
    /// On the caller's board, in order of `sort_key`.
    first_moves: Vec<Drag>,
    solutions: Vec<Vec<Move>>,
}

impl Tally<'_> {
    /// Records one solution, given as single moves on the board as the solver holds it.
    fn add(&mut self, singles: &[Drag]) -> Fallible<()> {
        let path = PathBuilder::of(self.board.shape, singles.iter().copied())?;
        let path = self.orientation.convert(path);
        let shape = self.orientation.callers_shape(self.board.shape);
        // Parallel drags commute, so any drag of the first parallel run can come first.
        let first_axis = path.drags().next().map(|drag| drag.axis);
        for drag in path.drags().take_while(|drag| Some(drag.axis) == first_axis) {
            for single in singles_that_start(drag, shape, self.board.measure) {
                let place = self
                    .first_moves
                    .binary_search_by_key(&sort_key(single), |&known| sort_key(known));
                if let Err(at) = place {
                    self.first_moves.try_reserve(1)?;
                    self.first_moves.insert(at, single);
                }
            }
        }
        if self.solutions.len() < self.max_listed {
            self.solutions.try_push(collected(self.board.measure.moves(&path))?)?;
        }
        self.count += 1;
        Ok(())
    }
}

fn sort_key(drag: Drag) -> (bool, u16, i32) {
    (drag.axis == Axis::Column, drag.line, drag.amount)
}

/// The single moves that a net turn can start with. In shifts, half a turn may start either way,
/// unless the two ways have the same effect.
fn singles_that_start(turn: Drag, shape: Shape, measure: Measure) -> impl Iterator<Item = Drag> {
    let is_half = 2 * turn.amount.unsigned_abs() as usize == shape.length(turn.axis);
    let amount = if is_half { turn.amount.abs() } else { turn.amount };
    let single_amount = if measure == Measure::Shifts { amount.signum() } else { amount };
    let single = Drag { amount: single_amount, ..turn };
    let starts_either_way = is_half && single_amount < amount;
    [single].into_iter().chain(starts_either_way.then(|| single.inverse()))
}

#[cfg(doc)]
use crate::ErrorKind;
