//! Runs each method with the work that it is given, and joins it to what finishes that work.

use fearless_simd::Level;

use super::finish::{Mending, by_insertions, improve_path, mend};
use super::plan::{Method, Round};
use crate::loopover::methods::anneal::Anneal;
use crate::loopover::methods::beam::Beam;
use crate::loopover::methods::belt::{self, Leftovers};
use crate::loopover::methods::proof::Proof;
use crate::loopover::model::{Board, Move, invert};
use crate::loopover::search::{Search, Step};
use crate::memory::copied;

/// What is kept from one round to the next.
pub(super) struct Attempts<'a> {
    pub(super) board: &'a Board,
    /// Where annealing starts from.
    pub(super) opening: &'a [Move],
    pub(super) proof: Option<Proof>,
    /// How many rounds running have annealed their way to the best length.
    pub(super) agreements: u32,
}

impl Attempts<'_> {
    /// `finishing` is for the strays that the method leaves.
    pub(super) fn run(
        &mut self,
        method: Method,
        [work, finishing]: [u64; 2],
        round: &Round,
        search: &mut Search<'_>,
    ) -> Step {
        let (board, seed) = (self.board, round.number);
        let offer = |moves: Option<Vec<Move>>, search: &mut Search<'_>| {
            moves.map_or(Ok(()), |moves| search.offer(moves))
        };
        let mending = |work| Mending { work, insists: round.is_first() };
        match method {
            Method::Mend => mend(board, &[], mending(work), search),
            Method::Anneal => {
                let (anneal, before) =
                    (Anneal { work, overtime: round.overtime(), seed }, search.best());
                let length = improve_path(board, self.opening, anneal, mending(finishing), search)?;
                let agrees = length == Some(before) && search.best() == before;
                self.agreements = if agrees { self.agreements + 1 } else { 0 };
                Ok(())
            }
            Method::Polish => {
                let (anneal, best) =
                    (Anneal { work, overtime: 0, seed }, copied(search.best_moves())?);
                improve_path(board, &best, anneal, mending(finishing), search).map(drop)
            }
            Method::Beam => search.alone_if_starved(|search| {
                // Every other round solves the inverse board, which to a beam is a fresh puzzle.
                let inverse = seed.is_multiple_of(2).then(|| board.inverse()).transpose()?;
                let board = inverse.as_ref().unwrap_or(board);
                let beam = Beam { width: round.beam_width(work), seed, level: Level::new() };
                let paths = beam.paths(board, search)?;
                let mut moves = by_insertions(board, &paths, finishing, search)?;
                moves.iter_mut().filter(|_| inverse.is_some()).for_each(|moves| invert(moves));
                offer(moves, search)
            }),
            Method::MendedBelts => search.alone_if_starved(|search| {
                let paths = belt::best_runs(board, Leftovers::Ignore, work, seed, search)?;
                offer(by_insertions(board, &paths, finishing, search)?, search)
            }),
            Method::Belts => search.alone_if_starved(|search| {
                let runs = belt::best_runs(board, Leftovers::Sort, work, seed, search)?;
                offer(runs.into_iter().min_by_key(Vec::len), search)
            }),
            Method::Proof => match &mut self.proof {
                Some(proof) => proof.advance(work, search),
                none => none.insert(Proof::new(board)?).advance(work, search),
            },
        }
    }
}
