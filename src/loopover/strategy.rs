//! The one place that picks among the methods, and shares out the work.
//!
//! Effort `n` runs the rounds from 2 to `n` in turn and keeps the best solution of any, so a higher
//! effort never does worse. Work is counted, never timed; the unit is about a nanosecond on a
//! current processor.

use super::beam::{self, Beam};
use super::belt::{self, Leftovers, Plan};
use super::board::{Board, Place};
use super::insertion::{self, Draft};
use super::moves::{self, Move, Shift, Tidy};
use super::options::Effort;
use super::proof::Proof;
use super::random::Random;
use super::rings::Rings;
use super::search::{Search, Step};
use super::{descent, workers};
use crate::memory::{Fallible, TryGrow, collected};
use crate::vector::Vectors;

pub(super) fn knob(name: &str, default: u64) -> u64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

/// The work of rounds 2 to 9.
const ROUND_WORK: [u64; 8] = [
    500_000,
    3_000_000,
    18_000_000,
    130_000_000,
    300_000_000,
    700_000_000,
    1_600_000_000,
    7_000_000_000,
];

/// The most memory for a beam, up to the default effort and above it.
const DEFAULT_BEAM_BYTES: usize = 40 << 20;
const MOST_BEAM_BYTES: usize = 300 << 20;

/// Up to this many tiles, the default effort always ends with a proof.
const ALWAYS_PROVEN: usize = 9;

/// Up to this many tiles, a beam is soon near the shortest, so it gets a fraction of the work.
const SMALL: usize = 25;

/// The work of one run of the belts, for each tile.
const BELT_WORK_PER_TILE: u64 = 50;

/// Improves the search's solution for as long as the effort allows.
pub(super) fn improve(board: &Board, effort: Effort, search: &mut Search<'_>) -> Step {
    let mut methods = Methods { board, inverse: None, proof: None };
    let last = if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() };
    (2..=last).try_for_each(|round| methods.round(round, effort, search))
}

struct Methods<'a> {
    board: &'a Board,
    inverse: Option<Board>,
    proof: Option<Proof>,
}

impl Methods<'_> {
    fn round(&mut self, round: u64, effort: Effort, search: &mut Search<'_>) -> Step {
        let shape = self.board.shape;
        let mut work = ROUND_WORK[(round as usize).min(ROUND_WORK.len() + 1) - 2];
        if shape.tiles() <= SMALL {
            work /= 5;
        }
        // Nothing here is worth a pass over a board that the round's work could not cover.
        if work < 8 * shape.tiles() as u64 {
            return Ok(());
        }
        self.shorten(round, work, search)?;

        let is_promising = Proof::is_promising(shape);
        let must_prove = shape.tiles() <= ALWAYS_PROVEN && round >= Effort::DEFAULT.0.into()
            || effort == Effort::SHORTEST && is_promising && round >= 4;
        let proof_work = match () {
            () if must_prove => u64::MAX,
            () if round > Effort::BEST.0.into() => work,
            () if round < 4 => return Ok(()),
            () if is_promising => work,
            () => work / knob("PROOF", 10),
        };
        if proof_work < 100 * shape.tiles() as u64 {
            return Ok(());
        }
        match &mut self.proof {
            Some(proof) => proof,
            none => none.insert(Proof::new(self.board)?),
        }
        .advance(proof_work, search)
    }

    /// Every other round solves the inverse board, which to these methods is a fresh puzzle.
    fn shorten(&mut self, round: u64, work: u64, search: &mut Search<'_>) -> Step {
        let is_inverted =
            round.is_multiple_of(2) && work > BELT_WORK_PER_TILE * self.board.shape.tiles() as u64;
        let board = match &mut self.inverse {
            _ if !is_inverted => self.board,
            Some(inverse) => inverse,
            none => none.insert(self.board.inverse()?),
        };
        let shape = board.shape;
        let finish = |drafts, work, search: &mut Search<'_>| {
            let Some(mut moves) = insertion::finish(shape, drafts, work, search)? else {
                return Ok(());
            };
            if is_inverted {
                moves::invert(&mut moves);
            }
            search.offer(moves)
        };

        let random_distance = shape.rows + shape.columns;
        let is_light = 8 * search.lower_bound()
            < shape.rows * shape.rows + shape.columns * shape.columns + random_distance;
        let is_light = is_light && knob("LIGHT", 1) == 1;
        if beam::suits(shape) && shape.tiles() as u64 <= knob("BEAM", 256) {
            let bytes = if round <= Effort::DEFAULT.0.into() {
                DEFAULT_BEAM_BYTES
            } else {
                MOST_BEAM_BYTES
            };
            let finishing = work * knob("FIN", 15) / 100;
            let width = beam::width_for(shape, work - finishing, bytes);
            if width == 0 {
                return Ok(());
            }
            let paths = Beam {
                width,
                endings: knob("END", 16) as usize,
                seed: round,
                vectors: Vectors::widest(),
            }
            .paths(board, search)?;
            return finish(drafts_of(board, &paths, search)?, finishing, search);
        }
        let mut work = work;
        if is_light {
            let best = search.best();
            finish(descent::drafts(board, work / 4, search)?, work / 2, search)?;
            if 4 * search.best() < shape.tiles() || 2 * search.best() < best {
                return Ok(());
            }
            work /= 4;
        }
        let leftovers = if shape.rows + shape.columns <= knob("HYB", 128) as usize {
            Leftovers::Ignore
        } else {
            Leftovers::Sort
        };
        let finishing =
            if leftovers == Leftovers::Ignore { work * knob("BFIN", 50) / 100 } else { 0 };
        let paths = best_belt_runs(board, leftovers, work - finishing, round, search)?;
        finish(drafts_of(board, &paths, search)?, finishing, search)
    }
}

/// The shortest run of each of a few batches.
fn best_belt_runs(
    board: &Board,
    leftovers: Leftovers,
    work: u64,
    round: u64,
    search: &mut Search<'_>,
) -> Step<Vec<Vec<Move>>> {
    const BATCHES: u64 = 8;
    let shape = board.shape;
    let run_work = BELT_WORK_PER_TILE * shape.tiles() as u64;
    let runs = work / run_work;
    let mut batches = collected((0..runs.min(BATCHES)).map(|batch| (batch, None)))?;
    workers::for_each(
        search,
        &mut batches,
        work / BATCHES,
        |(batch, best): &mut (u64, Option<Vec<Move>>), poll| {
            let mut random = Random::new(round * BATCHES + *batch);
            for _ in (*batch..runs).step_by(BATCHES as usize) {
                let moves =
                    belt::solve(board, &Plan::random(shape, &mut random)?, leftovers, poll)?;
                let is_even = || {
                    moves.iter().filter(|single| shape.shift_is_odd(single.axis())).count() % 2
                        == usize::from(board.is_odd)
                };
                if best.as_ref().is_none_or(|best| moves.len() < best.len()) && is_even() {
                    *best = Some(moves);
                }
            }
            Ok(())
        },
    )?;
    Ok(collected(batches.into_iter().filter_map(|(_, best)| best))?)
}

fn drafts_of(board: &Board, paths: &[Vec<Move>], search: &mut Search<'_>) -> Step<Vec<Draft>> {
    let mut drafts = Vec::new();
    for path in paths {
        search.poll()?;
        drafts.try_extend(draft_of(board, path)?)?;
    }
    Ok(drafts)
}

fn draft_of(board: &Board, path: &[Move]) -> Fallible<Option<Draft>> {
    let mut rings = Rings::new(board.shape)?;
    Shift::merged(path).for_each(|shift| rings.shift(shift));
    let tiles = board.shape.places().zip(rings.tiles().map(|tile| board.homes[tile]));
    let mut misplaced: Vec<(Place, Place)> =
        collected(tiles.filter(|(place, home)| place != home))?;
    Draft::new(board.shape, Tidy::of(board.shape, Shift::merged(path))?, &mut misplaced)
}
