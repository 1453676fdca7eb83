//! Whole lines that were moved together: a slide, or one turn of each row and then each column.
//!
//! If the rows are turned first and the columns after, all the tiles of a row are equally far from
//! their home column, and all those of a home column equally far from their home row. So the moves
//! can be read off the board. Each line goes by a vote of its tiles, so a few misplaced tiles do no
//! harm.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::loopover::model::{Axis, Drag, Matched, Path, PathBuilder, Place, carried};
use crate::memory::{collected, filled};

/// A line moves if the winner of its vote leads by at least `1 / LEAD_PARTS` of the voters.
const LEAD_PARTS: usize = 4;

pub(crate) struct Turned {
    pub(crate) path: Path,
    /// How many tiles `path` leaves away from home.
    pub(crate) misplaced: usize,
}

/// The state of one line's majority vote on its amount.
#[derive(Clone, Copy, Default)]
struct Vote {
    winner: i32,
    lead: usize,
    voters: usize,
}

/// Turns the rows first or the columns first, whichever leaves fewer tiles misplaced. This takes up
/// to six scans of the board, and calls `go_on` at each row. `is_blank` takes the index of a cell.
/// Blanks have no vote and are never misplaced.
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

/// Calls `see` with the place and the home of each tile that is not a blank.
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

/// Turns the lines of the `first` axis and then the others, each by Boyer and Moore's majority
/// vote.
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
        let length = shape.length(axis);
        let mut votes = filled(Vote::default(), shape.lines(axis))?;
        visit(board, &is_blank, &mut go_on, |place, home| {
            let place = after(&turns, place);
            let Vote { winner, lead, voters } = &mut votes[usize::from(place.line(axis))];
            // Half a turn must be the same vote either way.
            let amount = shape.offset(axis, place, home);
            let wanted = if 2 * amount == -(length as i32) { -amount } else { amount };
            if *lead == 0 {
                *winner = wanted;
            }
            *lead = if *winner == wanted { *lead + 1 } else { *lead - 1 };
            *voters += 1;
        })?;
        turns[index] = collected(votes.iter().zip(0..).map(|(vote, line)| {
            let is_clear = LEAD_PARTS * vote.lead >= vote.voters;
            Drag { axis, line, amount: if is_clear { vote.winner } else { 0 } }
        }))?;
    }
    let mut misplaced = 0;
    visit(board, &is_blank, &mut go_on, |place, home| {
        misplaced += usize::from(after(&turns, place) != home)
    })?;
    Ok(Turned { path: PathBuilder::of(shape, turns.iter().flatten().copied())?, misplaced })
}
