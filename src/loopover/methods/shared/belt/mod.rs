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

/// The free choices of one run. Any of them solves the board; they differ in length.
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

/// One run on a solvable board. `poll` is asked now and then whether to go on.
pub(crate) fn run<E: From<TryReserveError>>(
    board: &Matched,
    plan: &Plan,
    poll: &mut dyn FnMut() -> Result<(), E>,
) -> Result<Path, E> {
    let shape = board.shape;
    let mut tiles = copied(&board.homes)?;
    let mut moves =
        PathBuilder::new(shape, 7 * shape.tiles() / 2 + 8 * (shape.rows + shape.columns))?;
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
        pass.sort_belt(parity)?;
        pass.put_belt_back();
    }
    Ok(moves.finish())
}
