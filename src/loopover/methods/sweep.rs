//! Whole lines that were moved together: a slide, or one sweep of rows and one of columns.
//!
//! If the rows are turned first and the columns after, all the tiles of a row are equally far from
//! their home column, and all those of a home column equally far from their home row. So the moves
//! can be read off the board. Each line goes by a vote of its tiles, so a few strays do no harm.

use alloc::vec::Vec;

use crate::loopover::model::{Axis, Drag, Matched, Path, Place, Tidy, carried};
use crate::memory::{Fallible, collected, filled};

/// A line moves if the winner of its vote leads by one tile in this many.
const LEAD_PARTS: usize = 4;

pub(crate) struct Sweeps {
    pub(crate) path: Path,
    /// How many tiles it leaves away from home.
    pub(crate) strays: usize,
}

/// The better of the two orders. It takes six passes over the board.
pub(crate) fn best(board: &Matched) -> Fallible<Sweeps> {
    let rows_first = in_order(board, Axis::Row)?;
    if rows_first.strays == 0 {
        return Ok(rows_first);
    }
    let columns_first = in_order(board, Axis::Column)?;
    Ok(if columns_first.strays < rows_first.strays { columns_first } else { rows_first })
}

fn in_order(board: &Matched, axis: Axis) -> Fallible<Sweeps> {
    let after = |shifts: &[Drag], axis: Axis, place: Place| {
        carried(board.shape, place, shifts[usize::from(place.line(axis))])
    };
    let first = vote(board, axis, |place| place)?;
    let second = vote(board, axis.other(), |place| after(&first, axis, place))?;
    let ends = |place| after(&second, axis.other(), after(&first, axis, place));
    let strays = board.tiles().filter(|&(place, home)| ends(place) != home).count();
    Ok(Sweeps { path: Tidy::of(board.shape, first.iter().chain(&second).copied())?, strays })
}

/// The shift that most tiles of each line want, once they are where `now` says. This is Boyer and
/// Moore's majority vote.
fn vote(board: &Matched, axis: Axis, now: impl Fn(Place) -> Place) -> Fallible<Vec<Drag>> {
    let (shape, length) = (board.shape, board.shape.length(axis));
    let mut votes = filled((0, 0), shape.lines(axis))?;
    board.tiles().for_each(|(place, home)| {
        let place = now(place);
        let (winner, lead) = &mut votes[usize::from(place.line(axis))];
        // Half a turn must be the same vote either way.
        let gap = shape.gap(axis, place, home);
        let wanted = if 2 * gap == -(length as i32) { -gap } else { gap };
        if *lead == 0 {
            *winner = wanted;
        }
        *lead = if *winner == wanted { *lead + 1 } else { *lead - 1 };
    });
    collected(votes.iter().zip(0..).map(|(&(winner, lead), line)| Drag {
        axis,
        line,
        amount: if LEAD_PARTS * lead >= length { winner } else { 0 },
    }))
}
