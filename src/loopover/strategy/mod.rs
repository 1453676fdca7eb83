//! The one place that picks among the methods, and shares out the work.
//!
//! Effort `n` runs the rounds from 2 to `n` in turn and keeps the best solution of any, so a higher
//! effort never does worse. Work is counted, never timed. Its unit is one or two nanoseconds on a
//! current processor.

mod attempts;

use super::methods::belt::{self, Leftovers};
use super::methods::proof::Proof;
use super::methods::{beam, descent};
use super::model::{Board, Move, Shape};
use super::options::Effort;
use super::search::{Search, Step};
use crate::memory::Fallible;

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

/// The first round that tries for a proof, and so builds its tables.
const FIRST_PROOF_ROUND: u64 = 4;

/// A proof is within reach for a solution this short, or this near its lower bound.
const PROVABLE_LENGTH: usize = 12;
const PROVABLE_GAP: usize = 4;

/// A proof is likely for a random board of this many tiles, without tables and with them.
const PROVABLE_TILES: usize = 12;
const PROVABLE_TILES_WITH_TABLES: usize = 16;

/// The solution that every search starts from. Nothing stops this.
pub(super) fn first_solution(board: &Board, lower_bound: usize) -> Fallible<Vec<Move>> {
    if lower_bound == 0 { Ok(Vec::new()) } else { belt::solve(board) }
}

/// Improves the search's solution for as long as the effort allows.
pub(super) fn improve(board: &Board, effort: Effort, search: &mut Search<'_>) -> Step {
    let last = if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() };
    let mut proof = None;
    for number in 2..=last {
        let work = ROUND_WORK[number.min(Effort::BEST.0.into()) as usize - 2];
        let work = work * SMALL.min(board.shape.tiles() as u64).pow(2) / SMALL.pow(2);
        let round = Round { board, effort, number, work };
        search.alone_if_starved(|search| round.shorten(search))?;
        let work = round.proof_work(search);
        if work >= Proof::least_work(board.shape) {
            attempts::proof(board, &mut proof, work, search)?;
        }
    }
    Ok(())
}

struct Round<'a> {
    board: &'a Board,
    effort: Effort,
    /// Also the seed for this round's random choices.
    number: u64,
    work: u64,
}

impl Round<'_> {
    /// Which method runs on which board, with what share of the work.
    fn shorten(&self, search: &mut Search<'_>) -> Step {
        let Self { board, number, work, .. } = *self;
        let shape = board.shape;
        if shape.tiles() <= TINY {
            return Ok(());
        }
        let finishing = work / 100 * if shape.tiles() <= MEDIUM { 25 } else { 45 };
        let width = beam::width_for(shape, work - finishing, self.beam_bytes());
        if width >= narrowest_useful_beam(shape) {
            return attempts::beam(board, width, finishing, number, search);
        }
        let mut work = work;
        if is_lightly_scrambled(shape, search.lower_bound()) {
            let width = descent::width_for(board, search.lower_bound(), work / 4);
            if width > 0 {
                attempts::descent(board, width, work / 4, work / 2, search)?;
            }
            // Belts take more than a move a tile.
            if search.best() <= shape.tiles() {
                return Ok(());
            }
            work /= 4;
        }
        if shape.rows.max(shape.columns) <= MAX_SIDE_TO_MEND {
            let paths = belt::best_runs(board, Leftovers::Ignore, work / 4, number, search)?;
            return attempts::improve_paths(board, &paths, work / 4 * 3, search);
        }
        let runs = belt::best_runs(board, Leftovers::Sort, work, number, search)?;
        runs.into_iter().try_for_each(|moves| search.offer(moves))
    }

    fn proof_work(&self, search: &Search<'_>) -> u64 {
        let shape = self.board.shape;
        let is_small = shape.tiles() <= PROVABLE_TILES
            || shape.tiles() <= PROVABLE_TILES_WITH_TABLES && Proof::has_tables(shape);
        let is_near = search.best() <= PROVABLE_LENGTH.max(search.lower_bound() + PROVABLE_GAP);
        if shape.tiles() <= TINY {
            u64::MAX
        } else if self.number < FIRST_PROOF_ROUND {
            0
        } else if is_small && self.effort == Effort::SHORTEST {
            u64::MAX
        } else if is_small || is_near || self.number > Effort::BEST.0.into() {
            self.work
        } else {
            // Enough to raise the lower bound by a step or two.
            self.work / 50
        }
    }

    fn beam_bytes(&self) -> usize {
        if self.number > Effort::DEFAULT.0.into() { MOST_BEAM_BYTES } else { DEFAULT_BEAM_BYTES }
    }
}

/// A narrower beam than this does not beat the belts. The curve is fitted from 8x8 to 16x16.
fn narrowest_useful_beam(shape: Shape) -> usize {
    4_usize.saturating_add(shape.tiles().saturating_pow(2) / 450)
}

/// Whether the lower bound is under half that of a random board, where the average tile is a
/// quarter of the way round from home.
fn is_lightly_scrambled(shape: Shape, lower_bound: usize) -> bool {
    // However few tiles are misplaced, one of them may be half way round on both axes.
    lower_bound <= (shape.tiles() / 4).max((shape.rows + shape.columns) / 2)
}
