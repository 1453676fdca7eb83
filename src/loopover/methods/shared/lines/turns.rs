//! Turns each line of a picture to where it clearly fits best. On a long line of few colours, no
//! smaller step hints at the right amount.

use crate::loopover::methods::shared::annealer::{Gap, Metric, by_colour};
use crate::loopover::model::{Axis, Drag, Measure, Path, PathBuilder, Picture, Random};
use crate::loopover::search::{Meter, Step};

/// Enough tiles to tell the amounts of the longest line apart, in two colours.
const VOTERS: usize = 48;

/// Turns the rows and then the columns, or the other way round. A turn must put half of its line's
/// misplaced tiles right, and the turns together half of the board's. Otherwise the path is empty.
pub(super) fn best(picture: &Picture, meter: &mut Meter<'_>) -> Step<Path> {
    let shape = picture.shape;
    let random = &mut Random::new(1);
    let mut best = Path::default();
    // Paths are ranked by the tiles that they leave misplaced, and then by their shifts.
    let mut best_rank = (picture.misplaced_cells().count() / 2 + 1, 0);
    for first in Axis::BOTH {
        let mut gap = by_colour(picture, meter)?;
        let mut drags = PathBuilder::new(shape, 0)?;
        for axis in [first, first.other()] {
            for line in 0..shape.lines(axis) as u16 {
                let mut work = 0;
                let drag =
                    Drag { axis, line, amount: gap.vote(axis, line, VOTERS, random, &mut work) };
                if turn_if_it_fits(&mut gap, drag, &mut work) {
                    drags.push(drag)?;
                }
                meter.spend(work)?;
            }
        }
        let path = drags.finish();
        let rank = (gap.misplaced(), Measure::Shifts.of(&path).0);
        if rank < best_rank {
            (best, best_rank) = (path, rank);
        }
    }
    Ok(best)
}

fn turn_if_it_fits(gap: &mut Gap<impl Metric>, drag: Drag, work: &mut u64) -> bool {
    let [before, after] =
        [0, drag.amount].map(|amount| gap.misplaced_after(Drag { amount, ..drag }));
    let fits = before > 0 && 2 * after <= before;
    if fits {
        gap.insert(drag, work);
    }
    fits
}
