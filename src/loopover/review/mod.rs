//! Reviews a game: the best known length at each position, and so the moves that were wasted.
//!
//! The positions are solved from the last to the first, once at each effort up to the one that is
//! asked for. The solves share their `knowledge`, so each solve starts from the best of its
//! neighbours' solutions and bounds.

mod game;
mod knowledge;

use std::ops::ControlFlow;

use super::clock;
use super::exact::Table;
use super::model::{Drag, Length, Measure, Move, Orientation, Path};
use super::options::{Effort, Options, Progress};
use super::question::{Question, read_board};
use super::rewrite::Moves;
use super::search::{Poll, Search, SharedCaller, Step};
use super::solution::Solution;
use super::strategy::{self, Plan};
use crate::error::{Error, Result};
use crate::memory::collected;
use game::{Game, read_game};
use knowledge::{Knowledge, Known};

/// Neighbouring positions help each other, so each gets only `WORK_PERCENT` of a solve's usual
/// work. A board of up to `MAX_FULL_WORK_TILES` gets all of it, as a proof will end its search
/// sooner.
const WORK_PERCENT: u64 = 35;
const MAX_FULL_WORK_TILES: usize = 16;

/// The lengths of long solutions vary by chance far more than by one move. So after a solve,
/// `length / MOVES_PER_SKIPPED_POSITION` positions are skipped.
const MOVES_PER_SKIPPED_POSITION: usize = 32;

/// What is known of each position of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// A position for the first board, and one after each move. From one position to the next,
    /// `best` and `lower_bound` each change by at most 1.
    pub positions: Vec<Position>,
    /// The game as it was counted: move `i` leads from position `i` to the next. A drag that moves
    /// nothing is given as a whole turn.
    pub moves: Vec<Move>,
    /// The best solution of the first board.
    pub solution: Solution,
    /// Whether the time limit, the callback or a lack of memory ended the review.
    pub stopped: bool,
}

/// One board of a game. The move to it was certainly wasted if its `lower_bound` is at least the
/// `best` of the position before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The length of the shortest solution that was found from here. If the game ends solved, it is
    /// at most the number of moves that remain.
    pub best: usize,
    /// No solution from here is shorter.
    pub lower_bound: usize,
    /// The first move of that solution, unless the board is solved.
    pub next: Option<Move>,
}

/// Reviews the moves that were played from a board, whether or not they solve it.
///
/// In shifts, `L0x3` is three moves. In drags, each word is one move, even one that moves nothing.
/// The target and the options are as for [`solve`](super::solve). The work of an effort grows with
/// the game's length, and the time limit is for the whole game. A review that is stopped still has
/// every position.
///
/// Fails as `solve` does, with [`ErrorKind::TooLarge`] for over 10,000 moves, and with
/// [`ErrorKind::Argument`] if the options have `shorter_than` or `parts`.
///
/// ```
/// use puzzles::loopover::{Options, review};
///
/// let review = review("CAB/DEF/GHI", None, "U1 D1 L0", &Options::default())?;
/// assert_eq!(Vec::from_iter(review.positions.iter().map(|position| position.best)), [1, 2, 1, 0]);
/// # Ok::<(), puzzles::Error>(())
/// ```
pub fn review(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    moves: impl Moves,
    options: &Options,
) -> Result<Review> {
    review_with_progress(board, target, moves, options, |_| ControlFlow::Continue(()))
}

/// As [`review`]. About every 100 ms, `progress` gets the best length and the lower bound of the
/// first board. If `progress` breaks, the call succeeds with what is known so far.
pub fn review_with_progress(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    moves: impl Moves,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Review> {
    run(board.as_ref(), target, &moves.as_text(options.notation)?, options, &mut progress)
}

fn run(
    board: &[u8],
    target: Option<&[u8]>,
    moves: &[u8],
    options: &Options,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Review> {
    let clock = &clock::start(options.time_limit)?;
    options.refuse_length_and_parts("a review")?;
    let board = read_board(board, target, options)?;
    let moves = read_game(moves, options.notation, board.shape, board.measure)?;
    let Question { board, orientation, known } = Question::of(board, options)?;
    let drags = moves.iter().map(|&played| orientation.convert_drag(played.into()));
    let game = &Game::new(board, drags)?;
    let mut reviewer = Reviewer {
        game,
        knowledge: Knowledge::new(game)?,
        around_target: None,
        caller: SharedCaller::new(options, clock, progress),
    };

    let out_of_memory = |_| Error::OUT_OF_MEMORY;
    reviewer.start(known).map_err(out_of_memory)?;
    let stopped = reviewer.improve(options.effort).is_err();
    let solution = reviewer.finish().map_err(out_of_memory)?;

    let measure = game.first.measure;
    let positions = collected(
        reviewer.knowledge.positions.iter().map(|known| position(known, orientation, measure)),
    )?;
    let solution = collected(measure.moves(&orientation.convert(solution)))?;
    let solution = Solution { moves: solution, lower_bound: positions[0].lower_bound, stopped };
    Ok(Review { positions, moves, solution, stopped })
}

fn position(known: &Known, orientation: Orientation, measure: Measure) -> Position {
    let first_move = |drag: Drag| match measure {
        Measure::Shifts => Drag { amount: drag.amount.signum(), ..drag },
        Measure::Drags => drag,
    };
    let next = known.first_drag.map(|drag| orientation.convert_drag(first_move(drag)).into());
    Position { best: known.best.0, lower_bound: known.lower_bound.0, next }
}

struct Reviewer<'a> {
    game: &'a Game,
    knowledge: Knowledge<'a>,
    /// One table serves the exact search at every position.
    around_target: Option<Table>,
    caller: SharedCaller<'a>,
}

impl Reviewer<'_> {
    /// Gives every position a solution. Neither the time limit nor the callback can stop this step.
    fn start(&mut self, known: Option<Path>) -> Step {
        let mut search = Search::new(&self.game.first, self.caller.for_silent_search())?;
        strategy::first_solution(&self.game.first, known, &mut search)?;
        let lower_bound = search.lower_bound();
        let solution = search.into_path();
        self.knowledge.learn(0, self.game.reversed_if_inverse(solution), lower_bound)?;
        for position in
            (0..self.game.is_solved.len()).filter(|&position| self.game.is_solved[position])
        {
            self.knowledge.learn(position, Path::default(), Length(0))?;
        }
        Ok(())
    }

    /// Solves the positions at each effort up to `highest`. For `Effort::SHORTEST`, the efforts up
    /// to the default come first.
    fn improve(&mut self, highest: Effort) -> Step {
        let last_level = if highest == Effort::SHORTEST { Effort::DEFAULT } else { highest };
        let levels = (Effort::FASTEST.0..=last_level.0).map(Effort);
        for effort in levels.chain((highest == Effort::SHORTEST).then_some(highest)) {
            let mut position = self.game.moves.len();
            loop {
                self.solve(position, effort)?;
                if position == 0 {
                    break;
                }
                let Length(best) = self.knowledge.positions[position].best;
                let skipped =
                    if effort == Effort::SHORTEST { 0 } else { best / MOVES_PER_SKIPPED_POSITION };
                position = position.saturating_sub(1 + skipped);
            }
        }
        Ok(())
    }

    /// Solves one position, unless its best solution is proven. What the solve finds is kept even
    /// if it is stopped.
    fn solve(&mut self, position: usize, effort: Effort) -> Step {
        let known = self.knowledge.positions[position];
        if known.best == known.lower_bound {
            return Ok(());
        }
        let first = self.knowledge.positions[0];
        self.caller.shown.best = first.best.0;
        self.caller.shown.lower_bound = first.lower_bound.0;
        self.caller.poll()?;
        let board = &self.game.board_at(position)?;
        let solution = self.game.reversed_if_inverse(self.knowledge.solution(position)?);
        let work_percent =
            if board.shape.tiles() <= MAX_FULL_WORK_TILES { 100 } else { WORK_PERCENT };
        // With free cells the board is held backwards, so the solver's target differs at each
        // position, and no table can be shared.
        let around_target = if board.is_inverse() { &mut None } else { &mut self.around_target };
        let (outcome, solution, lower_bound) = self.caller.search(
            board,
            |_, _| false,
            |search| {
                search.offer(solution)?;
                search.raise_bound(known.lower_bound)?;
                let task = strategy::first_solution(board, None, search)?;
                let plan = Plan { work_percent, ..Plan::of(effort) };
                strategy::improve(&task, plan, around_target, search)
            },
        );
        if let Some(solution) = solution {
            self.knowledge.learn(position, self.game.reversed_if_inverse(solution), lower_bound)?;
        }
        outcome
    }

    /// The best solution of the first board, as the solver holds that board, and without idle
    /// moves.
    fn finish(&mut self) -> Step<Path> {
        self.around_target = None;
        let mut search = Search::new(&self.game.first, self.caller.for_silent_search())?;
        search.offer(self.game.reversed_if_inverse(self.knowledge.solution(0)?))?;
        let solution = self.game.reversed_if_inverse(search.into_path());
        self.knowledge.learn(0, solution, Length(0))?;
        Ok(self.game.reversed_if_inverse(self.knowledge.solution(0)?))
    }
}

#[cfg(doc)]
use crate::ErrorKind;
