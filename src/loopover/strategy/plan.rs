//! Which method runs on which board, with what share of a round's work.
//!
//! Work is counted, never timed. Its unit is one or two nanoseconds on a current processor.

use crate::loopover::methods::beam;
use crate::loopover::methods::proof::Proof;
use crate::loopover::model::Shape;
use crate::loopover::options::Effort;

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// Brings home the strays of the board as it stands.
    Mend,
    /// Looks for the moves that scrambled the board.
    Anneal,
    /// Shortens the best solution so far.
    Polish,
    Beam,
    /// Belts that leave their last tiles to insertions.
    MendedBelts,
    Belts,
    Proof,
}

/// The order within a round.
pub(super) const METHODS: [Method; 7] = {
    use Method::*;
    [Mend, Anneal, Polish, Beam, MendedBelts, Belts, Proof]
};

/// All that a choice depends on.
pub(super) struct Round {
    pub(super) shape: Shape,
    pub(super) is_orderly: bool,
    pub(super) effort: Effort,
    /// From 2. It is also the seed for the round's random choices.
    pub(super) number: u64,
    /// The search's best length and lower bound, just now.
    pub(super) best: usize,
    pub(super) lower_bound: usize,
    /// How many rounds running have annealed their way to the best length.
    pub(super) agreements: u32,
}

impl Round {
    /// The work for a method, and for finishing what it leaves. With no work, it does not run.
    pub(super) fn work_for(&self, method: Method) -> [u64; 2] {
        let (tiles, side) = (self.shape.tiles(), self.shape.rows.max(self.shape.columns));
        let percent = |shares: [u64; 2]| shares.map(|share| self.work() / 100 * share);
        let at_least = |shares| percent(shares).map(|work| work + LEAST_ORDERLY_WORK);
        let by_size =
            |[work, finishing]: [u64; 2]| [work + ANNEAL_WORK_PER_TILE * tiles as u64, finishing];
        let beam = percent(if tiles <= MEDIUM { [75, 25] } else { [55, 45] });
        let has_beam = self.beam_width(beam[0]) >= narrowest_useful_beam(self.shape);
        // Belts take over two moves a tile, whatever the board.
        let belts = !has_beam && self.best > 2 * tiles;
        let (orderly, settled) = (self.is_orderly, self.agreements >= SETTLED);
        let is_short = self.best as u64 * POLISH_WORK_PER_MOVE <= self.work();
        match method {
            Method::Proof => [self.proof_work(), 0],
            _ if tiles <= TINY => [0, 0],
            Method::Mend if orderly => at_least([25, 0]),
            Method::Anneal if orderly && settled => at_least([15, 5]),
            Method::Anneal if orderly => by_size(at_least([110, 15])),
            Method::Polish if orderly && !settled && is_short => at_least([25, 5]),
            Method::Beam if has_beam => beam,
            Method::MendedBelts if belts && side <= MAX_SIDE_TO_MEND => percent([25, 75]),
            Method::Belts if belts && side > MAX_SIDE_TO_MEND => percent([100, 0]),
            _ => [0, 0],
        }
    }

    fn proof_work(&self) -> u64 {
        let (tiles, has_tables) = (self.shape.tiles(), Proof::has_tables(self.shape));
        let is_small = tiles <= PROVABLE_TILES || tiles <= PROVABLE_TILES_WITH_TABLES && has_tables;
        let is_near = self.best <= PROVABLE_LENGTH.max(self.lower_bound + PROVABLE_GAP);
        let work = if tiles <= TINY {
            u64::MAX
        } else if self.number < FIRST_PROOF_ROUND && !(self.is_orderly && is_near) {
            0
        } else if is_small && self.effort == Effort::SHORTEST && self.number >= FIRST_PROOF_ROUND {
            u64::MAX
        } else if is_small || is_near || self.number > Effort::BEST.0.into() {
            self.work()
        } else {
            // Enough to raise the lower bound by a step or two.
            self.work() / 50
        };
        if work >= Proof::least_work(self.shape) { work } else { 0 }
    }

    /// Annealing that is getting somewhere may go on, the longer the larger the board.
    pub(super) fn overtime(&self) -> u64 {
        self.work() * (self.shape.tiles() as u64 / TILES_PER_OVERTIME).min(MOST_OVERTIME)
    }

    pub(super) fn is_first(&self) -> bool {
        self.number == 2
    }

    fn work(&self) -> u64 {
        let work = ROUND_WORK[self.number.min(Effort::BEST.0.into()) as usize - 2];
        work * SMALL.min(self.shape.tiles() as u64).pow(2) / SMALL.pow(2)
    }

    pub(super) fn beam_width(&self, work: u64) -> usize {
        let is_above_default = self.number > Effort::DEFAULT.0.into();
        beam::width_for(
            self.shape,
            work,
            if is_above_default { MOST_BEAM_BYTES } else { DEFAULT_BEAM_BYTES },
        )
    }
}

/// A narrower beam than this does not beat the belts. The curve is fitted from 8x8 to 16x16.
fn narrowest_useful_beam(shape: Shape) -> usize {
    4_usize.saturating_add(shape.tiles().saturating_pow(2) / 450)
}

/// The work of rounds 2 to 9. Later rounds, which only a search for the shortest reaches, repeat
/// the last with fresh seeds.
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

/// The most memory for a beam, up to the default effort and above it.
const DEFAULT_BEAM_BYTES: usize = 40 << 20;
const MOST_BEAM_BYTES: usize = 300 << 20;

/// Up to this many tiles, a proof takes less time than any other method.
const TINY: usize = 9;

/// Below this many tiles, a beam is soon near the shortest, so it gets a part of the work.
const SMALL: u64 = 36;

/// Above this many tiles, a beam leaves so many strays that finishing needs a larger share.
const MEDIUM: usize = 100;

/// Up to this side, insertions mend a belt's leftovers in fewer moves than sorting takes.
const MAX_SIDE_TO_MEND: usize = 24;

/// The first round that tries for a proof, on a board that is not near to solved.
const FIRST_PROOF_ROUND: u64 = 4;

/// A proof is within reach for a solution this short, or this near its lower bound.
const PROVABLE_LENGTH: usize = 12;
const PROVABLE_GAP: usize = 4;

/// A proof is likely for a random board of this many tiles, without tables and with them.
const PROVABLE_TILES: usize = 12;
const PROVABLE_TILES_WITH_TABLES: usize = 16;

/// What a method for orderly boards gets besides its share, so that round 2 undoes a few drags.
const LEAST_ORDERLY_WORK: u64 = 500_000;

/// Annealing also gets this for each tile, so that no size of board starves it.
const ANNEAL_WORK_PER_TILE: u64 = 60;

/// Its overtime is one round's work for every so many tiles, up to this many rounds' work.
const TILES_PER_OVERTIME: u64 = 10_001;
const MOST_OVERTIME: u64 = 6;

/// Polishing needs a round with this much work for each move, to make enough sweeps.
const POLISH_WORK_PER_MOVE: u64 = 10_000;

/// Once annealing has found the best length again this often, more of it is unlikely to do better.
const SETTLED: u32 = 2;
