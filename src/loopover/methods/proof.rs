//! Gives the exact search its share of the work. That search raises the lower bound, and finds a
//! shortest solution if it can. Unlike the other methods, it goes on from where it stopped.

use super::shared::method::{Budget, Method};
use super::shared::task::Task;
use crate::loopover::exact::{Proof, TABLE_BYTES};
use crate::loopover::model::{Board, Length};
use crate::loopover::options::Effort;
use crate::loopover::search::{Search, Step};
use crate::memory::Fallible;

/// Up to this many tiles, a whole proof takes less time than any other method.
const TINY_TILES: usize = 9;

/// A board is *small* with this many tiles, or with more if no side is long. A proof is then likely even
/// if the board is random, so with the slot bound it gets `SMALL_FIRST_WORK` before any other method.
const SMALL_TILES: usize = 12;
const SMALL_COMPACT_TILES: usize = 16;
const COMPACT_SIDE: usize = 5;
const SMALL_FIRST_WORK: u64 = 8_000_000;

/// A picture with up to this many arrangements is small too. From the default effort on, it gets the
/// work to search them all, before any other method.
const FEW_ARRANGEMENTS: u64 = 10_000_000;
const FEW_ARRANGEMENTS_WORK: u64 = 2_000_000_000;

/// A proof is within reach for a solution this short, or this near to its lower bound.
const PROVABLE_LENGTH: usize = 12;
const PROVABLE_GAP: usize = 4;

/// Out of reach, the search starts in this round, and gets this percentage of the work: enough to raise
/// the bound by a step or two.
const FIRST_ROUND_OUT_OF_REACH: u64 = 4;
const OUT_OF_REACH_PERCENT: u64 = 2;

/// The slot bound of a large board may take this percentage of a round's work.
const SLOT_BOUND_PERCENT: u64 = 50;

/// In a search for the shortest on up to `max_tiles`, the work is multiplied by four in each round after
/// `last_round`. The other methods are ever less likely to find anything, while a proof must end. A
/// picture that tables can prove goes by the first of these.
struct Provable {
    max_tiles: usize,
    last_round: u64,
}

const PROVABLE: [Provable; 2] =
    [Provable { max_tiles: 20, last_round: 2 }, Provable { max_tiles: 25, last_round: 5 }];

pub(crate) struct Proving<'a> {
    board: &'a Board,
    must_end: bool,
    is_slot_bound_known: bool,
    /// Work that the search gets before any other method runs.
    first_work: Option<u64>,
    pub(crate) proof: Proof<'a>,
}

impl<'a> Proving<'a> {
    pub(crate) fn new(board: &'a Board, effort: Effort) -> Fallible<Self> {
        let (proof, must_end) = (Proof::new(board)?, effort == Effort::SHORTEST);
        let is_likely = proof.has_slots() && is_small(board) || has_few_arrangements(&proof);
        let first_work = match board.shape.tiles() {
            ..=TINY_TILES => Some(u64::MAX),
            _ => is_likely.then_some(SMALL_FIRST_WORK),
        };
        Ok(Self { board, must_end, is_slot_bound_known: false, first_work, proof })
    }

    fn searches_all(&self, budget: Budget) -> bool {
        has_few_arrangements(&self.proof) && budget.round >= Effort::DEFAULT.0.into()
    }

    fn share(&self, budget: Budget, search: &Search<'_>) -> u64 {
        let (Budget { work, round }, is_small) = (budget, is_small(self.board));
        let sought = search.shorter_than().unwrap_or(search.best());
        let suits_tables = self.proof.tables_can_prove(sought);
        let provable = PROVABLE.iter().find(|limit| {
            let fits = self.board.shape.tiles() <= limit.max_tiles;
            suits_tables || fits && (self.proof.has_slots() || is_small)
        });
        let is_within_reach = suits_tables
            || sought.0 <= PROVABLE_LENGTH.max(search.lower_bound().0 + PROVABLE_GAP)
            || provable.is_some() && search.shorter_than().is_some();
        if let Some(limit) = provable.filter(|limit| self.must_end && round > limit.last_round) {
            work.saturating_mul(4_u64.saturating_pow((round - limit.last_round) as u32))
        } else if self.searches_all(budget) {
            FEW_ARRANGEMENTS_WORK
        } else if round < FIRST_ROUND_OUT_OF_REACH && !is_within_reach {
            0
        } else if is_small || is_within_reach || self.must_end && round >= Effort::BEST.0.into() {
            work
        } else {
            budget.percent(OUT_OF_REACH_PERCENT)
        }
    }
}

fn has_few_arrangements(proof: &Proof<'_>) -> bool {
    proof.arrangements().is_some_and(|count| count <= FEW_ARRANGEMENTS)
}

fn is_small(board: &Board) -> bool {
    let (tiles, side) = (board.shape.tiles(), board.shape.rows.max(board.shape.columns));
    tiles <= SMALL_TILES || tiles <= SMALL_COMPACT_TILES && side <= COMPACT_SIDE
}

impl Method for Proving<'_> {
    /// The least possible where a proof is likely at once, so that the search runs first. Otherwise the
    /// most that still runs, so that it comes last, when the length to beat is lowest.
    fn estimate(&self, _: &Task<'_>, budget: Budget, search: &Search<'_>) -> Option<Length> {
        let runs_first = self.first_work.is_some() || self.searches_all(budget);
        Some(Length(if runs_first { 0 } else { search.best().0 - 1 }))
    }

    fn run(&mut self, _: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let first_work = self.first_work.take();
        let affords_slot_bound = self.proof.slot_bound_work() <= budget.percent(SLOT_BOUND_PERCENT);
        if first_work.is_none() && !self.is_slot_bound_known && affords_slot_bound {
            self.is_slot_bound_known = true;
            let bound = self.proof.slot_bound(&mut search.meter())?;
            search.raise_bound(bound)?;
        }
        let work = first_work.unwrap_or_else(|| self.share(budget, search));
        let max_bytes =
            TABLE_BYTES[usize::from(self.must_end || budget.round > Effort::DEFAULT.0.into())];
        self.proof.advance(work, max_bytes, search)
    }
}
