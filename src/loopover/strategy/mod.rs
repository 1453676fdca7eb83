//! The one place that picks among the methods, and shares out the work. `plan` has the choices.
//!
//! Effort `n` runs the rounds from 2 to `n` in turn and keeps the best solution of any, so a higher
//! effort never does worse.

mod attempts;
mod finish;
mod first;
mod order;
mod plan;

use super::methods::beam::Cost;
use super::methods::proof::Proof;
use super::methods::route::Outlook;
use super::methods::{matching, sweep};
use super::model::{Board, Move, Shift, Tidy};
use super::options::Effort;
use super::search::{Meter, Search, Step};
use attempts::Attempts;
use plan::{Facts, METHODS, Round};

/// Annealing starts from sweeps that leave at most one tile in this many astray.
const OPENING_STRAY_PARTS: usize = 4;

pub(super) struct Strategy<'a> {
    facts: Facts,
    attempts: Attempts<'a>,
}

impl<'a> Strategy<'a> {
    /// Also gives the solution that the search starts from. Only a lack of memory stops this.
    pub(super) fn start(
        board: &'a Board,
        known: Option<Vec<Shift>>,
        lower_bound: usize,
    ) -> Step<(Self, Vec<Move>)> {
        let shape = board.shape;
        let mut attempts =
            Attempts::new(board, matching::along(board, &[], &mut Meter::new(&mut || Ok(())))?);
        let facts = Facts {
            shape,
            kinds: board.kinds.as_ref().map_or(shape.tiles(), |kinds| kinds.count),
            is_orderly: order::is_orderly(board, attempts.distinct())?,
            has_known_moves: known.is_some(),
            beam: Cost::for_distinct_tiles(shape),
            looks_beam: Cost::for_repeated_tiles(board),
            route: Outlook::of(attempts.distinct()),
            proof_tables: Proof::table_work(board),
            least_proof: Proof::least_work(board),
        };
        let known_length = known.as_ref().map_or(usize::MAX, |known| {
            known
                .iter()
                .map(|shift| shift.amount.unsigned_abs() as usize)
                .fold(0, usize::saturating_add)
        });
        let mut first = (lower_bound == 0).then(Vec::new);
        if first.is_none() && facts.is_orderly {
            let sweeps = sweep::best(attempts.distinct())?;
            if sweeps.strays == 0 {
                first = Some(sweeps.moves);
            } else if sweeps.strays <= shape.tiles() / OPENING_STRAY_PARTS {
                attempts.opening = sweeps.moves;
            }
        }
        // Belts are not worth their time against a move a tile.
        if first.is_none() && known_length > shape.tiles() {
            first = Some(first::by_belts(board, attempts.distinct(), facts)?);
        }
        let first = match first.filter(|first| first.len() < known_length) {
            Some(first) => first,
            None => Tidy::of(shape, known.into_iter().flatten())?,
        };
        Ok((Self { facts, attempts }, first))
    }

    /// Improves the search's solution for as long as the effort allows.
    pub(super) fn improve(mut self, effort: Effort, search: &mut Search<'_>) -> Step {
        let last = if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() };
        for number in 2..=last {
            for method in METHODS {
                search.poll()?;
                let (best, lower_bound, agreements) =
                    (search.best(), search.lower_bound(), self.attempts.agreements);
                let round =
                    Round { board: self.facts, effort, number, best, lower_bound, agreements };
                let work = round.work_for(method);
                if work[0] > 0 {
                    self.attempts.run(method, work, &round, search)?;
                }
            }
        }
        Ok(())
    }
}
