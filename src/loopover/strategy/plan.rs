//! Which method runs on which board, with what share of a round's work.
//!
//! Work is counted, never timed. Its unit is one or two nanoseconds on a current processor.

use crate::loopover::methods::beam::Cost;
use crate::loopover::methods::belt;
use crate::loopover::methods::route::Outlook;
use crate::loopover::model::Shape;
use crate::loopover::options::Effort;

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// Brings home the strays of the board as it stands.
    Mend,
    /// Turns lines of repeated tiles to where they look best, for annealing to start from.
    Turns,
    /// Looks for the moves that scrambled the board.
    Anneal,
    /// Shortens the best solution so far.
    Polish,
    /// A beam that sees only how repeated tiles look, and one that tells all tiles apart.
    LooksBeam,
    Beam,
    /// Routes the tiles through a list of drags.
    Route,
    /// Belts that leave their last tiles to insertions.
    MendedBelts,
    Belts,
    /// Single passes of a belt, for few kinds of tile.
    Deals,
    Proof,
}

/// The order within a round.
pub(super) const METHODS: [Method; 11] = {
    use Method::*;
    [Mend, Turns, Anneal, Deals, LooksBeam, Beam, Polish, Route, MendedBelts, Belts, Proof]
};

/// What the choices need to know of a board.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) shape: Shape,
    /// The number of different tiles.
    pub(super) kinds: usize,
    pub(super) is_orderly: bool,
    pub(super) has_known_moves: bool,
    /// What these methods would cost, if they can run at all.
    pub(super) beam: Option<Cost>,
    pub(super) looks_beam: Option<Cost>,
    pub(super) route: Option<Outlook>,
    pub(super) least_proof: Option<u64>,
    pub(super) proof_tables: Option<u64>,
}

impl Facts {
    pub(super) fn can_be_dealt(&self) -> bool {
        self.kinds <= belt::MOST_KINDS_TO_DEAL.min(self.shape.tiles() / TILES_PER_DEALT_KIND)
    }
}

/// All that a choice depends on.
pub(super) struct Round {
    pub(super) board: Facts,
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
        let Facts { shape, kinds, is_orderly: orderly, has_known_moves, .. } = self.board;
        let (tiles, side) = (shape.tiles(), shape.rows.max(shape.columns));
        let percent = |shares: [u64; 2]| shares.map(|share| self.work() / 100 * share);
        let at_least = |shares| percent(shares).map(|work| work + LEAST_ORDERLY_WORK);
        let by_size =
            |[work, finishing]: [u64; 2]| [work + WORK_PER_TILE * tiles as u64, finishing];
        let width =
            |cost: Option<Cost>, work| cost.map_or(0, |cost| cost.width(work, self.beam_bytes()));
        let beam = percent(if tiles <= MEDIUM { [75, 25] } else { [55, 45] });
        let looks_beam = percent([120, 55]);
        let by_looks = width(self.board.looks_beam, looks_beam[0]) >= NARROWEST_LOOKS_BEAM;
        // With few kinds of tile, a matching throws away most of the freedom.
        let by_matching = !by_looks || kinds * TILES_PER_KIND > tiles;
        let has_beam = tiles <= MOST_BEAM_TILES
            && width(self.board.beam, beam[0]) >= narrowest_useful_beam(tiles);
        let route = percent([80, 20]);
        let routed = self.board.route.and_then(|outlook| outlook.length(route[0]));
        let routed = routed.filter(|&length| !has_beam && length < belt::usual_length(shape));
        // Belts take over two moves a tile, whatever the board. They stand in if routing fell short.
        let worth_belts = if routed.is_some() { belt::usual_length(shape) } else { 2 * tiles };
        let belts = !has_beam && self.best > worth_belts;
        let deals = self.board.can_be_dealt() && belt::least_deal_work(tiles) <= self.work();
        let settled = self.agreements >= SETTLED;
        let is_short = self.best as u64 * POLISH_WORK_PER_MOVE <= self.work();
        match method {
            Method::Proof => [self.proof_work(), 0],
            _ if tiles <= TINY => [0, 0],
            Method::Mend if orderly && by_matching => at_least([25, 0]),
            Method::Turns if kinds < tiles && self.is_first() => by_size(at_least([500, 25])),
            Method::Anneal if orderly && (settled || !by_matching) => at_least([15, 5]),
            Method::Anneal if orderly => by_size(at_least([110, 15])),
            Method::Deals if deals && self.best > tiles => percent([5, 15]),
            Method::LooksBeam if by_looks => looks_beam,
            Method::Beam if has_beam && by_matching => beam,
            Method::Polish if has_known_moves && !settled => by_size(at_least([60, 10])),
            Method::Polish if orderly && !settled && is_short => at_least([25, 5]),
            Method::Route
                if routed
                    .is_some_and(|length| length < self.best + self.best / ROUTE_DOUBT_PARTS) =>
            {
                route
            }
            Method::MendedBelts if belts && side <= MAX_SIDE_TO_MEND => percent([25, 75]),
            Method::Belts if belts && side > MAX_SIDE_TO_MEND => percent([100, 0]),
            _ => [0, 0],
        }
    }

    fn proof_work(&self) -> u64 {
        let Facts { shape, is_orderly, least_proof, proof_tables, .. } = self.board;
        let is_near = self.best <= PROVABLE_LENGTH.max(self.lower_bound + PROVABLE_GAP);
        let is_too_soon = self.number < FIRST_PROOF_ROUND && !(is_orderly && is_near);
        // Only a search for the shortest goes on from the last round of the best effort.
        let late_rounds = (self.number + 1).saturating_sub(Effort::BEST.0.into());
        let is_open_ended = self.effort == Effort::SHORTEST && late_rounds > 0;
        let work = if shape.tiles() <= TINY || self.is_time_to_prove() {
            u64::MAX
        } else if is_too_soon {
            0
        } else if is_open_ended && proof_tables.is_some() {
            // Each further beam is less likely to find anything, while a proof must end.
            self.work() * PROOF_GROWTH * late_rounds
        } else if is_soon_proven(shape) || is_near || is_open_ended {
            self.work()
        } else {
            // Enough to raise the lower bound by a step or two.
            self.work() / 50
        };
        if least_proof.is_some_and(|least| work >= least) { work } else { 0 }
    }

    /// Whether a search for the shortest does best to leave all the rest to the proof.
    fn is_time_to_prove(&self) -> bool {
        let Facts { shape, proof_tables, .. } = self.board;
        let is_slowly_proven = shape.tiles() <= SLOWLY_PROVABLE_TILES && proof_tables.is_some();
        self.effort == Effort::SHORTEST
            && (is_soon_proven(shape) && self.number >= FIRST_PROOF_ROUND
                || is_slowly_proven && self.number >= SLOW_PROOF_ROUND)
    }

    pub(super) fn pays_for_tables(&self, proof_work: u64) -> bool {
        self.board.proof_tables.is_some_and(|tables| tables <= proof_work)
    }

    /// Annealing that is getting somewhere may go on, the longer the larger the board.
    pub(super) fn overtime(&self) -> u64 {
        self.work() * (self.board.shape.tiles() as u64 / TILES_PER_OVERTIME).min(MOST_OVERTIME)
    }

    /// The most moves that annealing can hold together. It polishes a longer list piece by piece.
    pub(super) fn window(&self) -> usize {
        let Facts { shape, has_known_moves, .. } = self.board;
        if has_known_moves { shape.rows + shape.columns } else { usize::MAX }
    }

    pub(super) fn is_first(&self) -> bool {
        self.number == 2
    }

    fn work(&self) -> u64 {
        let work = ROUND_WORK[self.number.min(Effort::BEST.0.into()) as usize - 2];
        work * SMALL.min(self.board.shape.tiles() as u64).pow(2) / SMALL.pow(2)
    }

    pub(super) fn beam_bytes(&self) -> usize {
        if self.number > Effort::DEFAULT.0.into() { MOST_BEAM_BYTES } else { DEFAULT_BEAM_BYTES }
    }
}

fn is_soon_proven(shape: Shape) -> bool {
    let (tiles, side) = (shape.tiles(), shape.rows.max(shape.columns));
    tiles <= PROVABLE_TILES || tiles <= PROVABLE_COMPACT_TILES && side <= COMPACT_SIDE
}

/// A narrower beam than this does not beat the other methods. Fitted from 8x8 to 10x10.
fn narrowest_useful_beam(tiles: usize) -> usize {
    (4 + tiles * tiles / 450).min(24)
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

/// Above this many tiles, routing beats a beam.
const MOST_BEAM_TILES: usize = 216;

/// Routing may beat its outlook by one part in this many.
const ROUTE_DOUBT_PARTS: usize = 20;

/// A beam by looks is of use from this width, and enough by itself from this many tiles of each
/// kind.
const NARROWEST_LOOKS_BEAM: usize = 16;
const TILES_PER_KIND: usize = 2;

/// A deal needs this many tiles of each kind.
const TILES_PER_DEALT_KIND: usize = 8;

/// Up to this side, insertions mend a belt's leftovers in fewer moves than sorting takes.
const MAX_SIDE_TO_MEND: usize = 24;

/// The first round that tries for a proof, on a board that is not near to solved.
const FIRST_PROOF_ROUND: u64 = 4;

/// A proof is within reach for a solution this short, or this near its lower bound.
const PROVABLE_LENGTH: usize = 12;
const PROVABLE_GAP: usize = 4;

/// A proof is likely for a random board of this many tiles, or of more if no side is long.
const PROVABLE_TILES: usize = 12;
const PROVABLE_COMPACT_TILES: usize = 16;
const COMPACT_SIDE: usize = 5;

/// With tables, a proof on this many tiles takes seconds. It starts once beams have had this round.
const SLOWLY_PROVABLE_TILES: usize = 20;
const SLOW_PROOF_ROUND: u64 = 7;

/// In a search for the shortest, a proof with tables gets this many more rounds' work each round.
const PROOF_GROWTH: u64 = 4;

/// What a method for orderly boards gets besides its share, so that round 2 undoes a few drags.
const LEAST_ORDERLY_WORK: u64 = 500_000;

/// A method that must pass over the board also gets this for each tile, so that no size of board
/// starves it.
const WORK_PER_TILE: u64 = 60;

/// Annealing's overtime is one round's work for every so many tiles, up to this many rounds' work.
const TILES_PER_OVERTIME: u64 = 10_001;
const MOST_OVERTIME: u64 = 6;

/// Polishing needs a round with this much work for each move, to make enough sweeps.
const POLISH_WORK_PER_MOVE: u64 = 10_000;

/// Once annealing has found the best length again this often, more of it is unlikely to do better.
const SETTLED: u32 = 2;
