//! Whole lines that were moved together: a slide, or one turn of each row and then each column.
//!
//! If the rows are turned first and the columns after, all the tiles of a row are equally far from
//! their home column, and all those of a home column equally far from their home row. So the moves
//! can be read off the board. Each line goes by a vote of its tiles, so a few misplaced tiles do no harm.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::loopover::model::{Axis, Drag, Matched, Path, PathBuilder, Place, carried};
use crate::memory::{collected, filled};

/// A line moves if the winner of its vote leads by one tile in this many.
const LEAD_PARTS: usize = 4;

pub(crate) struct Turned {
    pub(crate) path: Path,
    /// How many tiles it leaves away from home.
    pub(crate) misplaced: usize,
}

/// The better of the two orders. It takes six passes over the board, and asks `go_on` at each row.
/// Blanks, which are named by their cells, have no vote and are never misplaced.
pub(crate) fn best<E: From<TryReserveError>>(
    board: &Matched,
    is_blank: impl Fn(usize) -> bool,
    mut go_on: impl FnMut() -> Result<(), E>,
) -> Result<Turned, E> {
    let rows_first = in_order(board, &is_blank, &mut go_on, Axis::Row)?;
    if rows_first.misplaced == 0 {
        return Ok(rows_first);
    }
    let columns_first = in_order(board, &is_blank, &mut go_on, Axis::Column)?;
    Ok(if columns_first.misplaced < rows_first.misplaced { columns_first } else { rows_first })
}

/// Shows `see` the place and the home of each tile that is not a blank.
fn visit<E>(
    board: &Matched,
    is_blank: impl Fn(usize) -> bool,
    mut go_on: impl FnMut() -> Result<(), E>,
    mut see: impl FnMut(Place, Place),
) -> Result<(), E> {
    board.tiles().enumerate().try_for_each(|(cell, (place, home))| {
        if !is_blank(cell) {
            see(place, home);
        }
        if place.column == 0 { go_on() } else { Ok(()) }
    })
}

/// Each line goes by Boyer and Moore's majority vote.
fn in_order<E: From<TryReserveError>>(
    board: &Matched,
    is_blank: impl Fn(usize) -> bool,
    mut go_on: impl FnMut() -> Result<(), E>,
    first: Axis,
) -> Result<Turned, E> {
    let shape = board.shape;
    let mut turns: [Vec<Drag>; 2] = Default::default();
    let after = |turns: &[Vec<Drag>; 2], place: Place| {
        turns.iter().zip([first, first.other()]).fold(place, |place, (drags, axis)| {
            drags
                .get(usize::from(place.line(axis)))
                .map_or(place, |&drag| carried(shape, place, drag))
        })
    };
    for (index, axis) in [first, first.other()].into_iter().enumerate() {
        let (length, mut votes) = (shape.length(axis), filled((0, 0, 0), shape.lines(axis))?);
        visit(board, &is_blank, &mut go_on, |place, home| {
            let place = after(&turns, place);
            let (winner, lead, voters) = &mut votes[usize::from(place.line(axis))];
            // Half a turn must be the same vote either way.
            let gap = shape.gap(axis, place, home);
            let wanted = if 2 * gap == -(length as i32) { -gap } else { gap };
            if *lead == 0 {
                *winner = wanted;
            }
            *lead = if *winner == wanted { *lead + 1 } else { *lead - 1 };
            *voters += 1;
        })?;
        turns[index] = collected(votes.iter().zip(0..).map(|(&(winner, lead, voters), line)| {
            Drag { axis, line, amount: if LEAD_PARTS * lead >= voters { winner } else { 0 } }
        }))?;
    }
    let mut misplaced = 0;
    visit(board, &is_blank, &mut go_on, |place, home| {
        misplaced += usize::from(after(&turns, place) != home)
    })?;
    Ok(Turned { path: PathBuilder::of(shape, turns.iter().flatten().copied())?, misplaced })
}
