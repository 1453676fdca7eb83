//! How much work a proof gets. Unlike the other methods, it goes on from where it stopped.

use super::race::Watch;
use crate::loopover::methods::proof::Proof;
use crate::loopover::model::Board;
use crate::loopover::options::Effort;
use crate::loopover::search::{Search, Step};
use crate::memory::Fallible;

/// Up to this many tiles, a proof takes less time than any other method.
const TINY: usize = 9;

/// The first round that tries for a proof, on a board that is not near to solved.
const FIRST_ROUND: u64 = 4;

/// A proof is within reach for a solution this short, or this near its lower bound.
const PROVABLE_LENGTH: usize = 12;
const PROVABLE_GAP: usize = 4;

/// A proof is likely for a random board of this many tiles, or of more if no side is long. With the
/// slot bound, it gets this much work before any method races.
const SMALL_TILES: usize = 12;
const SMALL_COMPACT_TILES: usize = 16;
const COMPACT_SIDE: usize = 5;
const OPENING_WORK: u64 = 8_000_000;

/// With the slot bound, a proof on so many tiles takes seconds, and on so many minutes. Each further
/// race is less likely to find anything, while a proof must end. So in a search for the shortest, its
/// share is four times as large in each round after these.
const PROVABLE: [(usize, u64); 2] = [(20, 2), (25, 5)];

/// Out of reach, a proof gets one part in this many: enough to raise the bound by a step or two.
const BOUND_PARTS: u64 = 50;

/// The slot bound of a large board may take one part in this many of a round.
const SLOT_PARTS: u64 = 2;

pub(super) struct Proving<'a> {
    board: &'a Board,
    effort: Effort,
    has_slots: bool,
    has_slot_bound: bool,
    proof: Option<Proof<'a>>,
}

impl<'a> Proving<'a> {
    pub(super) fn new(board: &'a Board, effort: Effort) -> Fallible<Self> {
        let has_slots = Proof::has_slots(board)?;
        Ok(Self { board, effort, has_slots, has_slot_bound: false, proof: None })
    }

    /// Comes before the first race with work.
    pub(super) fn open(&mut self, search: &mut Search<'_>, watch: Watch<'_>) -> Step {
        let work = if self.has_slots && self.is_small() { OPENING_WORK } else { 0 };
        self.advance(if self.board.shape.tiles() <= TINY { u64::MAX } else { work }, search, watch)
    }

    pub(super) fn round(
        &mut self,
        work: u64,
        round: u64,
        search: &mut Search<'_>,
        watch: Watch<'_>,
    ) -> Step {
        if !self.has_slot_bound && Proof::bound_work(self.board) <= work / SLOT_PARTS {
            self.has_slot_bound = true;
            let bound = Proof::slot_bound(self.board, &mut search.meter())?;
            search.raise_bound(bound)?;
        }
        self.advance(self.share(work, round, search), search, watch)
    }

    fn advance(&mut self, work: u64, search: &mut Search<'_>, watch: Watch<'_>) -> Step {
        if Proof::least_work(self.board).is_none_or(|least| work < least) {
            return Ok(());
        }
        let (before, proof) = (search.best(), self.proof.take());
        let proof = proof.map_or_else(|| Proof::new(self.board, &mut search.meter()), Ok)?;
        let outcome = self.proof.insert(proof).advance(work, search);
        watch("proof", search.best() < before);
        outcome
    }

    fn is_small(&self) -> bool {
        let shape = self.board.shape;
        shape.tiles() <= SMALL_TILES
            || shape.tiles() <= SMALL_COMPACT_TILES && shape.rows.max(shape.columns) <= COMPACT_SIDE
    }

    fn share(&self, work: u64, round: u64, search: &Search<'_>) -> u64 {
        let sought = search.shorter_than().unwrap_or(search.best());
        let is_near = sought.0 <= PROVABLE_LENGTH.max(search.lower_bound().0 + PROVABLE_GAP);
        let must_end = self.effort == Effort::SHORTEST;
        let provable = PROVABLE.iter().find(|(tiles, _)| self.board.shape.tiles() <= *tiles);
        let provable = provable.filter(|_| self.has_slots || self.is_small());
        let is_near = is_near || provable.is_some() && search.shorter_than().is_some();
        if let Some(&(_, last)) = provable.filter(|(_, last)| must_end && round > *last) {
            work.saturating_mul(4_u64.saturating_pow((round - last) as u32))
        } else if round < FIRST_ROUND && !is_near {
            0
        } else if self.is_small() || is_near || must_end && round >= Effort::BEST.0.into() {
            work
        } else {
            work / BOUND_PARTS
        }
    }
}
