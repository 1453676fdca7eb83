//! Whole lines that were moved together: a slide, or one sweep of rows and one of columns.
//!
//! If the rows are turned first and the columns after, all the tiles of a row are equally far from
//! their home column, and all those of a home column equally far from their home row. So the moves
//! can be read off the board. Each line goes by a vote of its tiles, so a few strays do no harm.

use alloc::vec::Vec;

use crate::loopover::model::{Axis, Drag, Matched, Path, Place, Shape, Tidy, carried};
use crate::memory::{Fallible, collected, filled};

/// A line moves if the winner of its vote leads by one tile in this many.
const LEAD_PARTS: usize = 4;

pub(crate) struct Sweeps {
    pub(crate) path: Path,
    /// How many tiles it leaves away from home.
    pub(crate) strays: usize,
}

/// The better of the two orders. It takes six passes over the board. Blanks, which are named by
/// their cells, have no vote and are never strays.
pub(crate) fn best(board: &Matched, is_blank: &impl Fn(usize) -> bool) -> Fallible<Sweeps> {
    let rows_first = in_order(board, is_blank, Axis::Row)?;
    if rows_first.strays == 0 {
        return Ok(rows_first);
    }
    let columns_first = in_order(board, is_blank, Axis::Column)?;
    Ok(if columns_first.strays < rows_first.strays { columns_first } else { rows_first })
}

fn in_order(board: &Matched, is_blank: &impl Fn(usize) -> bool, axis: Axis) -> Fallible<Sweeps> {
    let shape = board.shape;
    let tiles = || board.tiles().filter(|tile| !is_blank(shape.index(tile.0)));
    let after = |shifts: &[Drag], axis: Axis, place: Place| {
        carried(shape, place, shifts[usize::from(place.line(axis))])
    };
    let first = vote(shape, axis, tiles())?;
    let second =
        vote(shape, axis.other(), tiles().map(|(at, home)| (after(&first, axis, at), home)))?;
    let ends = |place| after(&second, axis.other(), after(&first, axis, place));
    let strays = tiles().filter(|&(place, home)| ends(place) != home).count();
    Ok(Sweeps { path: Tidy::of(shape, first.iter().chain(&second).copied())?, strays })
}

/// The shift that most tiles of each line want, from their places and homes. This is Boyer and
/// Moore's majority vote.
fn vote(
    shape: Shape,
    axis: Axis,
    tiles: impl Iterator<Item = (Place, Place)>,
) -> Fallible<Vec<Drag>> {
    let (length, mut votes) = (shape.length(axis), filled((0, 0, 0), shape.lines(axis))?);
    tiles.for_each(|(place, home)| {
        let (winner, lead, voters) = &mut votes[usize::from(place.line(axis))];
        *voters += 1;
        // Half a turn must be the same vote either way.
        let gap = shape.gap(axis, place, home);
        let wanted = if 2 * gap == -(length as i32) { -gap } else { gap };
        if *lead == 0 {
            *winner = wanted;
        }
        *lead = if *winner == wanted { *lead + 1 } else { *lead - 1 };
    });
    collected(votes.iter().zip(0..).map(|(&(winner, lead, voters), line)| Drag {
        axis,
        line,
        amount: if LEAD_PARTS * lead >= voters { winner } else { 0 },
    }))
}
