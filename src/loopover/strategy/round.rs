//! All that a choice of method depends on, and all that one round leaves to the next.

use std::borrow::Cow;

use crate::loopover::methods::proof::Proof;
use crate::loopover::model::{Board, Matched, Path};
use crate::loopover::options::Effort;
use crate::loopover::search::Search;

/// The work of rounds 2 to 9. Later rounds, which only a search for the shortest reaches, repeat
/// the last with fresh seeds. Work is counted, never timed, in units of one or two nanoseconds.
const ROUND_WORK: [u64; 8] = [
    500_000,
    3_000_000,
    18_000_000,
    150_000_000,
    250_000_000,
    500_000_000,
    1_200_000_000,
    7_500_000_000,
];

/// Below this many tiles, a beam is soon near the shortest, so a round has only a part of that.
const SMALL: u64 = 36;

pub(crate) struct Round<'a> {
    pub(crate) search: Search<'a>,
    pub(super) board: &'a Board,
    /// The board itself, or one way of telling its equal tiles apart.
    pub(super) matched: Cow<'a, Matched>,
    pub(super) effort: Effort,
    pub(super) is_orderly: bool,
    pub(super) has_known_moves: bool,
    /// From 2. It is also the seed for the round's random choices.
    pub(super) number: u64,
    /// The work for the method in hand, and for finishing what it leaves.
    pub(super) work: u64,
    pub(super) finishing: u64,
    /// The name of the method that found the best solution.
    pub(super) leader: &'static str,
    pub(super) memory: Memory<'a>,
}

#[derive(Default)]
pub(super) struct Memory<'a> {
    /// Where annealing starts from.
    pub(super) opening: Path,
    /// How many rounds running have annealed their way to the best length.
    pub(super) agreements: u32,
    /// Whether the last annealing left so much undone that more work would not help.
    pub(super) is_too_deep: bool,
    pub(super) has_beam_by_looks: bool,
    pub(super) proof: Option<Proof<'a>>,
}

impl Round<'_> {
    /// This percentage of the round's work.
    pub(super) fn share(&self, percent: u64) -> u64 {
        let work = ROUND_WORK[self.number.min(Effort::BEST.0.into()) as usize - 2];
        work * SMALL.min(self.tiles() as u64).pow(2) / SMALL.pow(2) / 100 * percent
    }

    pub(super) fn tiles(&self) -> usize {
        self.board.shape.tiles()
    }

    pub(super) fn is_first(&self) -> bool {
        self.number == 2
    }
}
