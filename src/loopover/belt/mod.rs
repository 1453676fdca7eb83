//! Any board in time linear in its moves: two passes of a belt.
//!
//! Call one row the *belt*. Shifting a column up pushes the belt's tile into the bottom of that
//! column and brings the column's next tile onto the belt, so each column is a *queue*. Turn the
//! belt, and push whenever a tile is over the queue that wants it.
//!
//! ```text
//! belt    < c  a  d  b >      turning the belt is one move, and so is a push;
//! queues    |  |  |  |        about two tiles arrive for each turn
//!           a  b  c  d
//! ```
//!
//! The first pass has a column for its belt, and gathers every tile in the row just before its
//! home row. The second has a row for its belt, and fills each column in order. It never jams:
//! when the column that is furthest behind wants a tile, all columns have given up the row that
//! held it. Each pass leaves one tile for each queue on the belt, which `sort` puts in order.

mod pass;
mod sort;

use super::board::{Board, Shape};
use super::moves::{Axis, Move, Tidy};
use super::random::Random;
use super::search::{Poll, Search, Step};
use super::workers;
use crate::memory::{Fallible, collected, copied};
use pass::{Pass, Track, Want};
use sort::Parity;

/// The work of one run, for each tile.
const WORK_PER_TILE: u64 = 90;

/// A board with more tiles outgrows the caches, and each tile takes about twice the work.
const CACHED_TILES: usize = 1 << 18;

/// Runs are shared among threads in this many batches.
const BATCHES: u64 = 8;

/// The free choices of one run. Any of them solves the board; they differ in length.
struct Plan {
    first: Track,
    second: Track,
}

impl Plan {
    fn usual(shape: Shape) -> Fallible<Self> {
        let axis = Self::first_axis(shape);
        let track = |axis| -> Fallible<Track> {
            let forward_queues = collected((0..shape.length(axis)).map(|_| true))?;
            Ok(Track { axis, line: 0, turns_forward: true, forward_queues })
        };
        Ok(Self { first: track(axis)?, second: track(axis.other())? })
    }

    fn random(shape: Shape, random: &mut Random) -> Fallible<Self> {
        let mut axis = Self::first_axis(shape);
        if shape.rows.max(shape.columns) < 2 * shape.rows.min(shape.columns) && random.coin() {
            axis = axis.other();
        }
        // The second pass relies on all its queues giving up their rows in one order.
        let in_step = random.coin();
        let mut track = |axis, common: Option<bool>| -> Fallible<Track> {
            let forward_queues = collected(
                (0..shape.length(axis)).map(|_| common.unwrap_or_else(|| random.coin())),
            )?;
            Ok(Track {
                axis,
                line: random.below(shape.lines(axis)),
                turns_forward: random.coin(),
                forward_queues,
            })
        };
        Ok(Self { first: track(axis, None)?, second: track(axis.other(), Some(in_step))? })
    }

    /// Solutions are shorter when the first pass has the shorter belt.
    fn first_axis(shape: Shape) -> Axis {
        if shape.rows < shape.columns { Axis::Column } else { Axis::Row }
    }
}

/// What to do with the tiles that a pass leaves on its belt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leftovers {
    Sort,
    /// Carry on as if they were sorted. The moves then solve all of the board but those tiles.
    Ignore,
}

/// Solves a solvable board in one run, which nothing stops.
pub(super) fn solve(board: &Board) -> Step<Vec<Move>> {
    run(board, &Plan::usual(board.shape)?, Leftovers::Sort, &mut || Ok(()))
}

/// Tries random plans, and gives the shortest run of each batch that leaves an even permutation.
pub(super) fn best_runs(
    board: &Board,
    leftovers: Leftovers,
    work: u64,
    seed: u64,
    search: &mut Search<'_>,
) -> Step<Vec<Vec<Move>>> {
    let shape = board.shape;
    let per_tile = if shape.tiles() > CACHED_TILES { 2 * WORK_PER_TILE } else { WORK_PER_TILE };
    let runs = work / (per_tile * (shape.tiles() + 4 * (shape.rows + shape.columns)) as u64);
    let is_even = |moves: &[Move]| {
        let odd_moves = moves.iter().filter(|single| shape.shift_is_odd(single.axis()));
        odd_moves.count() % 2 == usize::from(board.is_odd)
    };
    let mut batches: Vec<(u64, Option<Vec<Move>>)> =
        collected((0..runs.min(BATCHES)).map(|batch| (batch, None)))?;
    workers::for_each(search, &mut batches, work / BATCHES, |(batch, best), poll| {
        let mut random = Random::new(seed * BATCHES + *batch);
        for _ in (*batch..runs).step_by(BATCHES as usize) {
            let moves = run(board, &Plan::random(shape, &mut random)?, leftovers, poll)?;
            if best.as_ref().is_none_or(|best| moves.len() < best.len()) && is_even(&moves) {
                *best = Some(moves);
            }
        }
        Ok(())
    })?;
    Ok(collected(batches.into_iter().filter_map(|(_, best)| best))?)
}

fn run(board: &Board, plan: &Plan, leftovers: Leftovers, poll: Poll<'_>) -> Step<Vec<Move>> {
    let shape = board.shape;
    let mut tiles = copied(&board.homes)?;
    let mut moves = Tidy::new(shape, 7 * shape.tiles() / 2 + 8 * (shape.rows + shape.columns))?;
    let (first, second) = (&plan.first, &plan.second);

    // The last sort must be an even permutation. A belt of even length can always make it one, by
    // ending a turn further on. Otherwise the first belt's turns have to see to it: the second
    // pass shifts lines of that kind an odd number of times.
    let first_must_fix_parity = shape.shift_is_odd(first.axis) && !shape.shift_is_odd(second.axis);
    let first_parity =
        if first_must_fix_parity { Parity::OddTurns(!board.is_odd) } else { Parity::Any };
    let passes = [
        (first, Want::Gathered { before_home: second.forward_queues[0] }, first_parity),
        (second, Want::InOrder, Parity::EvenPermutation),
    ];
    for (track, want, parity) in passes {
        poll()?;
        let mut pass = Pass::new(shape, track, want, &mut tiles, &mut moves)?;
        pass.fill_queues(poll)?;
        if leftovers == Leftovers::Sort {
            pass.sort_belt(parity)?;
        }
        pass.put_belt_back();
    }
    Ok(moves.finish()?)
}
