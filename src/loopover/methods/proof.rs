//! Gives the exact search its share of the work. That search raises the lower bound, and finds a
//! shortest solution if it can. Unlike the other methods, it resumes from where it stopped.

use super::shared::method::{Budget, Method};
use super::shared::task::Task;
use crate::loopover::exact::{DEFAULT_TABLE_BYTES, MAX_TABLE_BYTES, Proof};
use crate::loopover::model::{Board, Length};
use crate::loopover::options::Effort;
use crate::loopover::search::{Search, Step};
use crate::memory::Fallible;

/// The largest board on which a whole proof takes less time than any other method.
const TINY_TILES: usize = 9;

/// A board is *small* with up to `SMALL_TILES`, or with up to `SMALL_COMPACT_TILES` if no side is
/// longer than `COMPACT_SIDE`. A proof is then likely even if the board is random, so a search that
/// uses the slot bound gets `SMALL_FIRST_WORK` before any other method runs.
const SMALL_TILES: usize = 12;
const SMALL_COMPACT_TILES: usize = 16;
const COMPACT_SIDE: usize = 5;
const SMALL_FIRST_WORK: u64 = 8_000_000;

/// A picture with up to `FEW_ARRANGEMENTS` gets `SMALL_FIRST_WORK` too. From the default effort on,
/// it gets `FEW_ARRANGEMENTS_WORK`, enough to search them all, before any other method runs.
const FEW_ARRANGEMENTS: u64 = 10_000_000;
const FEW_ARRANGEMENTS_WORK: u64 = 2_000_000_000;

/// A proof is *within reach* if the length to beat is at most `PROVABLE_LENGTH` moves, or at most
/// `PROVABLE_EXCESS` moves above the lower bound.
const PROVABLE_LENGTH: usize = 12;
const PROVABLE_EXCESS: usize = 4;

/// If a proof is out of reach, the search waits for `FIRST_ROUND_OUT_OF_REACH`, and then gets
/// `OUT_OF_REACH_PERCENT` of a budget: enough to raise the bound by a step or two.
const FIRST_ROUND_OUT_OF_REACH: u64 = 4;
const OUT_OF_REACH_PERCENT: u64 = 2;

/// The slot bound is worked out in the first round in which it takes at most this share of a
/// budget.
const SLOT_BOUND_PERCENT: u64 = 50;

/// At `Effort::SHORTEST`, on boards of up to `max_tiles`, the proof's budget is multiplied by four
/// in each round after `last_round`. The other methods are ever less likely to find anything, while
/// the solve cannot end without a proof. A picture that tables can prove takes the first entry of
/// `PROVABLE`, whatever its size.
struct Provable {
    max_tiles: usize,
    last_round: u64,
}

const PROVABLE: [Provable; 2] =
    [Provable { max_tiles: 20, last_round: 2 }, Provable { max_tiles: 25, last_round: 5 }];

pub(crate) struct Proving<'a> {
    board: &'a Board,
    /// Whether the solve goes on until its solution is proven shortest.
    must_prove: bool,
    is_slot_bound_known: bool,
    /// Work that the search gets before any other method runs.
    first_work: Option<u64>,
    pub(crate) proof: Proof<'a>,
}

impl<'a> Proving<'a> {
    pub(crate) fn new(board: &'a Board, effort: Effort) -> Fallible<Self> {
        let proof = Proof::new(board)?;
        let must_prove = effort == Effort::SHORTEST;
        let is_proof_likely = proof.has_slots() && is_small(board) || has_few_arrangements(&proof);
        let first_work = match board.shape.tiles() {
            ..=TINY_TILES => Some(u64::MAX),
            _ => is_proof_likely.then_some(SMALL_FIRST_WORK),
        };
        Ok(Self { board, must_prove, is_slot_bound_known: false, first_work, proof })
    }

    fn searches_all_arrangements(&self, budget: Budget) -> bool {
        has_few_arrangements(&self.proof) && budget.round >= Effort::DEFAULT.0.into()
    }

    /// The work that the search gets in this round.
    fn work_for_round(&self, budget: Budget, search: &Search<'_>) -> u64 {
        let Budget { work, round } = budget;
        let is_small = is_small(self.board);
        let length_to_beat = search.shorter_than().unwrap_or(search.best());
        let suits_tables = self.proof.tables_can_prove(length_to_beat);
        let provable = PROVABLE.iter().find(|limit| {
            let fits = self.board.shape.tiles() <= limit.max_tiles;
            suits_tables || fits && (self.proof.has_slots() || is_small)
        });
        let is_within_reach = suits_tables
            || length_to_beat.0 <= PROVABLE_LENGTH.max(search.lower_bound().0 + PROVABLE_EXCESS)
            || provable.is_some() && search.shorter_than().is_some();
        if let Some(limit) = provable.filter(|limit| self.must_prove && round > limit.last_round) {
            work.saturating_mul(4_u64.saturating_pow((round - limit.last_round) as u32))
        } else if self.searches_all_arrangements(budget) {
            FEW_ARRANGEMENTS_WORK
        } else if round < FIRST_ROUND_OUT_OF_REACH && !is_within_reach {
            0
        } else if is_small || is_within_reach || self.must_prove && round >= Effort::BEST.0.into() {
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
    let tiles = board.shape.tiles();
    let longer_side = board.shape.rows.max(board.shape.columns);
    tiles <= SMALL_TILES || tiles <= SMALL_COMPACT_TILES && longer_side <= COMPACT_SIDE
}

impl Method for Proving<'_> {
    /// Gives 0 where a proof is likely at once, so that the search runs first. Otherwise gives one
    /// less than the best length, so that the search runs last, when the length to beat is lowest.
    fn estimate(&self, _: &Task<'_>, budget: Budget, search: &Search<'_>) -> Option<Length> {
        let runs_first = self.first_work.is_some() || self.searches_all_arrangements(budget);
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
        let work = first_work.unwrap_or_else(|| self.work_for_round(budget, search));
        let allows_large_tables = self.must_prove || budget.round > Effort::DEFAULT.0.into();
        let max_bytes = if allows_large_tables { MAX_TABLE_BYTES } else { DEFAULT_TABLE_BYTES };
        self.proof.advance(work, max_bytes, search)
    }
}
