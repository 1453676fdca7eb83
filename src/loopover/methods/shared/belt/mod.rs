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
//! A *belt pass* goes on until every queue is full. The first has a column for its belt, and
//! gathers every tile in the row just before its home row. The second has a row for its belt, and
//! fills each column in order. The second never jams: when the column that is furthest behind wants
//! a tile, all columns have given up the row that held that tile. Each belt pass leaves one tile
//! for each queue on the belt, which `sort` puts in order.
//!
//! This module needs only `core`, `alloc` and the model, so that it can be compiled alone.

mod pass;
pub(super) mod sort;
pub(super) mod timetable;

use alloc::collections::TryReserveError;

use crate::loopover::model::{Axis, Matched, Path, PathBuilder, Random, Shape};
use crate::memory::{Fallible, collected, copied};
use pass::{Pass, Track, Want};
use sort::Parity;

/// The free choices of one run. Every plan solves the board, but their solutions differ in length.
pub(crate) struct Plan {
    first: Track,
    second: Track,
}

impl Plan {
    pub(crate) fn usual(shape: Shape) -> Fallible<Self> {
        let axis = Self::first_axis(shape);
        let track = |axis| -> Fallible<Track> {
            let forward_queues = collected((0..shape.length(axis)).map(|_| true))?;
            Ok(Track { axis, line: 0, turns_forward: true, forward_queues })
        };
        Ok(Self { first: track(axis)?, second: track(axis.other())? })
    }

    pub(crate) fn random(shape: Shape, random: &mut Random) -> Fallible<Self> {
        let mut axis = Self::first_axis(shape);
        let is_nearly_square = shape.rows.max(shape.columns) < 2 * shape.rows.min(shape.columns);
        if is_nearly_square && random.coin() {
            axis = axis.other();
        }
        // The second belt pass relies on all its queues giving up their rows in one order.
        let common_direction = random.coin();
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
        Ok(Self { first: track(axis, None)?, second: track(axis.other(), Some(common_direction))? })
    }

    /// Solutions are shorter when the first belt pass has the shorter belt.
    fn first_axis(shape: Shape) -> Axis {
        if shape.rows < shape.columns { Axis::Column } else { Axis::Row }
    }
}

/// Solves a solvable board. `poll` is called now and then, and may end the run with an error.
pub(crate) fn run<E: From<TryReserveError>>(
    board: &Matched,
    plan: &Plan,
    poll: &mut dyn FnMut() -> Result<(), E>,
) -> Result<Path, E> {
    let shape = board.shape;
    let mut tiles = copied(&board.homes)?;
    let expected_drags = 7 * shape.tiles() / 2 + 8 * (shape.rows + shape.columns);
    let mut moves = PathBuilder::new(shape, expected_drags)?;
    let (first, second) = (&plan.first, &plan.second);

    // The last sort must be an even permutation. If the second belt has even length, ending one
    // shift further on changes the parity. Otherwise the number of the first belt's shifts must set
    // it, allowing for the odd number of pushes in the second belt pass.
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
        pass.sort_belt(parity)?;
        pass.put_belt_back();
    }
    Ok(moves.finish())
}
