//! How much work a proof gets. Unlike the other methods, it goes on from where it stopped.

use super::race::Watch;
use crate::loopover::methods::proof::Proof;
use crate::loopover::model::Board;
use crate::loopover::options::Effort;
use crate::loopover::search::{Search, Step};

/// Up to this many tiles, a proof takes less time than any other method.
const TINY: usize = 9;

/// The first round that tries for a proof, on a board that is not near to solved.
const FIRST_ROUND: u64 = 4;

/// A proof is within reach for a solution this short, or this near its lower bound.
const PROVABLE_LENGTH: usize = 12;
const PROVABLE_GAP: usize = 4;

/// A proof is likely for a random board of this many tiles, or of more if no side is long.
const PROVABLE_TILES: usize = 12;
const PROVABLE_COMPACT_TILES: usize = 16;
const COMPACT_SIDE: usize = 5;

/// With tables, a proof on this many tiles takes seconds. It starts once beams have had this round.
const SLOWLY_PROVABLE_TILES: usize = 20;
const SLOW_ROUND: u64 = 7;

/// In a search for the shortest, a proof with tables gets this many more rounds' work each round.
/// Each further beam is less likely to find anything, while a proof must end.
const GROWTH: u64 = 4;

/// Out of reach, a proof gets one part in this many: enough to raise the bound by a step or two.
const BOUND_PARTS: u64 = 50;

pub(super) struct Proving<'a> {
    board: &'a Board,
    effort: Effort,
    proof: Option<Proof<'a>>,
}

impl<'a> Proving<'a> {
    pub(super) fn new(board: &'a Board, effort: Effort) -> Self {
        Self { board, effort, proof: None }
    }

    pub(super) fn is_instant(&self) -> bool {
        self.board.shape.tiles() <= TINY
    }

    pub(super) fn round(
        &mut self,
        work: u64,
        round: u64,
        search: &mut Search<'_>,
        watch: Watch<'_>,
    ) -> Step {
        let (work, before) = (self.share(work, round, search), search.best());
        if Proof::least_work(self.board).is_none_or(|least| work < least) {
            return Ok(());
        }
        let with_tables = Proof::table_work(self.board).is_some_and(|tables| tables <= work);
        let proof = match self.proof.take() {
            Some(proof) if proof.has_tables() || !with_tables => proof,
            _ => Proof::new(self.board, with_tables, &mut search.meter())?,
        };
        let outcome = self.proof.insert(proof).advance(work, search);
        watch("proof", search.best() < before);
        outcome
    }

    fn share(&self, work: u64, round: u64, search: &Search<'_>) -> u64 {
        let (shape, tiles) = (self.board.shape, self.board.shape.tiles());
        let is_small = tiles <= PROVABLE_TILES
            || tiles <= PROVABLE_COMPACT_TILES && shape.rows.max(shape.columns) <= COMPACT_SIDE;
        let is_near = search.best().0 <= PROVABLE_LENGTH.max(search.lower_bound().0 + PROVABLE_GAP);
        let has_tables = Proof::table_work(self.board).is_some();
        let must_end = |from: u64| self.effort == Effort::SHORTEST && round >= from;
        let last = u64::from(Effort::BEST.0);
        if self.is_instant()
            || is_small && must_end(FIRST_ROUND)
            || has_tables && tiles <= SLOWLY_PROVABLE_TILES && must_end(SLOW_ROUND)
        {
            u64::MAX
        } else if round < FIRST_ROUND && !is_near {
            0
        } else if has_tables && must_end(last) {
            work * GROWTH * (round + 1 - last)
        } else if is_small || is_near || must_end(last) {
            work
        } else {
            work / BOUND_PARTS
        }
    }
}
