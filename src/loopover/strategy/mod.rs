//! The one place that picks among the methods, and shares out the work. `plan` has the choices.
//!
//! Effort `n` runs the rounds from 2 to `n` in turn and keeps the best solution of any, so a higher
//! effort never does worse.

mod attempts;
mod finish;
mod order;
mod plan;

use super::methods::{belt, sweep};
use super::model::{Board, Move};
use super::options::Effort;
use super::search::{Search, Step};
use crate::memory::Fallible;
use attempts::Attempts;
use plan::{METHODS, Round};

/// Annealing starts from sweeps that leave at most one tile in this many astray.
const OPENING_STRAY_PARTS: usize = 4;

pub(super) struct Strategy<'a> {
    board: &'a Board,
    is_orderly: bool,
    /// Moves of whole lines that solve most of the board, or none.
    opening: Vec<Move>,
}

impl<'a> Strategy<'a> {
    /// Also gives the solution that the search starts from. Nothing stops this.
    pub(super) fn start(board: &'a Board, lower_bound: usize) -> Fallible<(Self, Vec<Move>)> {
        let mut strategy = Self { board, is_orderly: false, opening: Vec::new() };
        if lower_bound == 0 {
            return Ok((strategy, Vec::new()));
        }
        strategy.is_orderly = order::is_orderly(board)?;
        if strategy.is_orderly {
            let sweeps = sweep::best(board)?;
            if sweeps.strays == 0 {
                return Ok((strategy, sweeps.moves));
            }
            if sweeps.strays <= board.shape.tiles() / OPENING_STRAY_PARTS {
                strategy.opening = sweeps.moves;
            }
        }
        Ok((strategy, belt::solve(board)?))
    }

    /// Improves the search's solution for as long as the effort allows.
    pub(super) fn improve(&self, effort: Effort, search: &mut Search<'_>) -> Step {
        let Self { board, is_orderly, ref opening } = *self;
        let mut attempts = Attempts { board, opening, proof: None, agreements: 0 };
        let last = if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() };
        for number in 2..=last {
            for method in METHODS {
                let (best, lower_bound, agreements) =
                    (search.best(), search.lower_bound(), attempts.agreements);
                let round = Round {
                    shape: board.shape,
                    is_orderly,
                    effort,
                    number,
                    best,
                    lower_bound,
                    agreements,
                };
                let work = round.work_for(method);
                if work[0] > 0 {
                    attempts.run(method, work, &round, search)?;
                }
            }
        }
        Ok(())
    }
}
