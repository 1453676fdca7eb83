//! Runs each method with the work that it is given, and joins it to what finishes that work.

use fearless_simd::Level;

use super::finish::{by_insertions, improve_path, improve_windows, mend};
use super::plan::{Method, Round};
use crate::loopover::methods::anneal::Anneal;
use crate::loopover::methods::beam::{Beam, Cost};
use crate::loopover::methods::belt::{self, Leftovers};
use crate::loopover::methods::insertion::Budget;
use crate::loopover::methods::proof::Proof;
use crate::loopover::methods::{route, turns};
use crate::loopover::model::{Board, Move, invert};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::copied;

/// What is kept from one round to the next.
pub(super) struct Attempts<'a> {
    board: &'a Board,
    /// If tiles repeat, one way of telling them apart.
    matched: Option<Board>,
    /// Where annealing starts from.
    pub(super) opening: Vec<Move>,
    proof: Option<Proof<'a>>,
    /// How many rounds running have annealed their way to the best length.
    pub(super) agreements: u32,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(board: &'a Board, matched: Option<Board>) -> Self {
        Self { board, matched, opening: Vec::new(), proof: None, agreements: 0 }
    }

    /// The board for a method that knows only distinct tiles.
    pub(super) fn distinct(&self) -> &Board {
        self.matched.as_ref().unwrap_or(self.board)
    }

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
        let mending = |work| Budget { work, insists: round.is_first() };
        let beam = |board: &Board, cost: Option<Cost>, search: &mut Search<'_>| {
            cost.map_or(Ok(Vec::new()), |cost| {
                let width = cost.width(work, round.beam_bytes());
                Beam { cost, width, seed, level: Level::new() }.paths(board, search)
            })
        };
        match method {
            Method::Mend => mend(board, &[], mending(work), search),
            Method::Turns => {
                self.opening = turns::greedy(board, work, &mut Meter::new(&mut || search.poll()))?;
                mend(board, &self.opening, mending(finishing), search)
            }
            Method::Anneal => {
                let (anneal, before) =
                    (Anneal { work, overtime: round.overtime(), seed }, search.best());
                let (length, draft) =
                    improve_path(board, &self.opening, anneal, mending(finishing), search)?;
                // Equal tiles are matched better for a better path.
                if let Some(draft) = draft.filter(|_| board.kinds.is_some()) {
                    self.opening = draft;
                }
                let agrees = length == Some(before) && search.best() == before;
                self.agreements = if agrees { self.agreements + 1 } else { 0 };
                Ok(())
            }
            Method::Polish => {
                let anneal = Anneal { work, overtime: 0, seed };
                if search.best() > round.window() {
                    return improve_windows(board.shape, round.window(), anneal, search);
                }
                let best = copied(search.best_moves())?;
                improve_path(board, &best, anneal, mending(finishing), search).map(drop)
            }
            Method::Beam => search.alone_if_starved(|search| {
                // Every other round solves the inverse board, which to a beam is a fresh puzzle.
                let inverse =
                    seed.is_multiple_of(2).then(|| self.distinct().inverse()).transpose()?;
                let paths =
                    beam(inverse.as_ref().unwrap_or(self.distinct()), round.board.beam, search)?;
                let mut moves = by_insertions(
                    inverse.as_ref().unwrap_or(board),
                    &paths,
                    Budget::of(finishing),
                    search,
                )?;
                moves.iter_mut().filter(|_| inverse.is_some()).for_each(|moves| invert(moves));
                offer(moves, search)
            }),
            Method::LooksBeam => search.alone_if_starved(|search| {
                let paths = beam(board, round.board.looks_beam, search)?;
                offer(by_insertions(board, &paths, Budget::of(finishing), search)?, search)
            }),
            Method::Route => search.alone_if_starved(|search| {
                let path = route::path(self.distinct(), work, seed, &mut || search.poll())?;
                let finishing = Budget { work: finishing, insists: true };
                offer(by_insertions(board, &[path], finishing, search)?, search)
            }),
            Method::MendedBelts => search.alone_if_starved(|search| {
                let paths =
                    belt::best_runs(self.distinct(), Leftovers::Ignore, work, seed, search)?;
                offer(by_insertions(board, &paths, Budget::of(finishing), search)?, search)
            }),
            Method::Belts => search.alone_if_starved(|search| {
                let runs = belt::best_runs(self.distinct(), Leftovers::Sort, work, seed, search)?;
                offer(runs.into_iter().min_by_key(Vec::len), search)
            }),
            Method::Deals => {
                let path =
                    belt::best_deal(board, work, seed, &mut Meter::new(&mut || search.poll()))?;
                path.map_or(Ok(()), |path| mend(board, &path, mending(finishing), search))
            }
            Method::Proof => {
                let with_tables = round.pays_for_tables(work);
                let proof = match self.proof.take() {
                    Some(proof) if proof.has_tables() || !with_tables => proof,
                    _ => Proof::new(board, with_tables, &mut Meter::new(&mut || search.poll()))?,
                };
                self.proof.insert(proof).advance(work, search)
            }
        }
    }
}
