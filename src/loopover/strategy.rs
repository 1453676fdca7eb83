//! The one place that picks among the methods, and shares out the work.
//!
//! Effort `n` runs the rounds from 2 to `n` in turn and keeps the best solution of any, so a higher
//! effort never does worse. Work is counted, never timed. Its unit is one or two nanoseconds on a
//! current processor.

use fearless_simd::Level;

use super::beam::{self, Beam};
use super::belt::{self, Leftovers};
use super::board::{Board, Shape};
use super::descent;
use super::insertion::{self, Draft};
use super::moves::{self, Move};
use super::options::Effort;
use super::proof::Proof;
use super::search::{Search, Step};
use crate::memory::TryGrow;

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

/// Improves the search's solution for as long as the effort allows.
pub(super) fn improve(board: &Board, effort: Effort, search: &mut Search<'_>) -> Step {
    let shape = board.shape;
    let last = if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() };
    let mut proof = None;
    for number in 2..=last {
        let work = ROUND_WORK[number.min(Effort::BEST.0.into()) as usize - 2];
        let work = work * SMALL.min(shape.tiles() as u64).pow(2) / SMALL.pow(2);
        let round = Round { board, number, work };
        if shape.tiles() > TINY {
            round.shorten(search)?;
        }
        let work = round.proof_work(effort, search);
        if work >= Proof::least_work(shape) {
            match &mut proof {
                Some(proof) => proof,
                none => none.insert(Proof::new(board)?),
            }
            .advance(work, search)?;
        }
    }
    Ok(())
}

struct Round<'a> {
    board: &'a Board,
    /// Also the seed for this round's random choices.
    number: u64,
    work: u64,
}

impl Round<'_> {
    fn proof_work(&self, effort: Effort, search: &Search<'_>) -> u64 {
        let shape = self.board.shape;
        let is_within_reach = Proof::is_promising(shape)
            || search.best() <= PROVABLE_LENGTH.max(search.lower_bound() + PROVABLE_GAP);
        if shape.tiles() <= TINY {
            u64::MAX
        } else if self.number < FIRST_PROOF_ROUND {
            0
        } else if effort == Effort::SHORTEST && Proof::is_promising(shape) {
            u64::MAX
        } else if is_within_reach || self.number > Effort::BEST.0.into() {
            self.work
        } else {
            // Enough to raise the lower bound by a step or two.
            self.work / 50
        }
    }

    fn shorten(&self, search: &mut Search<'_>) -> Step {
        let shape = self.board.shape;
        let finishing = self.work / 100 * if shape.tiles() <= MEDIUM { 25 } else { 45 };
        let is_above_default = self.number > Effort::DEFAULT.0.into();
        let bytes = if is_above_default { MOST_BEAM_BYTES } else { DEFAULT_BEAM_BYTES };
        if let Some(width) = beam::width_for(shape, self.work - finishing, bytes) {
            return self.run_beam(width, finishing, search);
        }
        if !is_lightly_scrambled(shape, search.lower_bound()) {
            return self.run_belts(self.work, search);
        }
        let drafts = descent::drafts(self.board, self.work / 4, search)?;
        if let Some(moves) = insertion::finish(shape, drafts, self.work / 2, search)? {
            search.offer(moves)?;
        }
        // Belts take more than a move a tile.
        if search.best() > shape.tiles() { self.run_belts(self.work / 4, search) } else { Ok(()) }
    }

    /// Every other round solves the inverse board, which to a beam is a fresh puzzle.
    fn run_beam(&self, width: usize, finishing: u64, search: &mut Search<'_>) -> Step {
        let inverse = self.number.is_multiple_of(2).then(|| self.board.inverse()).transpose()?;
        let board = inverse.as_ref().unwrap_or(self.board);
        let paths = Beam { width, seed: self.number, level: Level::new() }.paths(board, search)?;
        let Some(mut moves) = finish(board, &paths, finishing, search)? else {
            return Ok(());
        };
        if inverse.is_some() {
            moves::invert(&mut moves);
        }
        search.offer(moves)
    }

    fn run_belts(&self, work: u64, search: &mut Search<'_>) -> Step {
        let Self { board, number, .. } = *self;
        if board.shape.rows.max(board.shape.columns) > MAX_SIDE_TO_MEND {
            let runs = belt::best_runs(board, Leftovers::Sort, work, number, search)?;
            return runs.into_iter().try_for_each(|moves| search.offer(moves));
        }
        let paths = belt::best_runs(board, Leftovers::Ignore, work / 4, number, search)?;
        finish(board, &paths, work / 4 * 3, search)?.map_or(Ok(()), |moves| search.offer(moves))
    }
}

/// Whether the lower bound is under half that of a random board, where the average tile is a
/// quarter of the way round from home.
fn is_lightly_scrambled(shape: Shape, lower_bound: usize) -> bool {
    // However few tiles are misplaced, one of them may be half way round on both axes.
    lower_bound <= (shape.tiles() / 4).max((shape.rows + shape.columns) / 2)
}

/// The shortest solution that insertions make of paths that come near to solving the board.
fn finish(
    board: &Board,
    paths: &[Vec<Move>],
    work: u64,
    search: &mut Search<'_>,
) -> Step<Option<Vec<Move>>> {
    let mut drafts = Vec::new();
    for path in paths {
        search.poll()?;
        drafts.try_extend(Draft::of_path(board, path)?)?;
    }
    insertion::finish(board.shape, drafts, work, search)
}
