//! Finds out if a whole picture has been moved. Annealing would not, as each single line of a slide
//! may gain next to nothing.

use crate::loopover::model::{Axis, Drag, Path, PathBuilder, Picture, Place, Random};
use crate::loopover::search::{Meter, Step};
use crate::memory::{TryGrow, collected};

/// The cells that vote are drawn in rounds, from those that the best slide so far leaves wrong.
const ROUNDS: usize = 4;
const VOTERS_PER_ROUND: usize = 16;

/// A slide counts if it leaves one in this many of the wrong cells at most.
const LEFT_PARTS: usize = 2;

/// The work of looking at a cell, in about nanoseconds.
const LOOK_WORK: u64 = 3;

/// The drags of the slide that fits best, which is none unless one clearly does.
pub(crate) fn best(picture: &Picture, work: u64, meter: &mut Meter<'_>) -> Step<Path> {
    let (shape, mut random, end) = (picture.shape, Random::new(1), meter.spent() + work);
    let is_wrong = |slide: Place, place: Place| {
        let wrap =
            |sum: u16, length: usize| sum - if sum >= length as u16 { length as u16 } else { 0 };
        let (row, column) = (
            wrap(place.row + slide.row, shape.rows),
            wrap(place.column + slide.column, shape.columns),
        );
        !picture.takes(shape.index(Place { row, column }), picture.held[shape.index(place)])
    };
    let (none, mut voters) = (Place::default(), Vec::new());
    let (mut slide, mut best, mut most) = (none, none, usize::MAX);
    for round in 0..=ROUNDS {
        meter.spend(LOOK_WORK * shape.tiles() as u64)?;
        let wrong = collected(shape.places().filter(|&place| is_wrong(slide, place)))?;
        if wrong.len() < most {
            (best, most) = (slide, wrong.len() / if round == 0 { LEFT_PARTS } else { 1 });
        }
        if wrong.is_empty() || round == ROUNDS || meter.spent() >= end {
            break;
        }
        voters.try_extend((0..VOTERS_PER_ROUND).map(|_| wrong[random.below(wrong.len())]))?;
        // Most slides are out after a few voters.
        let mut fewest = (VOTERS_PER_ROUND / 2, 0);
        for other in shape.places().skip(1) {
            let against = voters.iter().rev().filter(|&&voter| is_wrong(other, voter));
            let rank = (against.take(fewest.0 + 1).count(), shape.steps_between(none, other));
            meter.spend(2 * LOOK_WORK * (fewest.0 as u64 + 1))?;
            if rank < fewest {
                (slide, fewest) = (other, rank);
            }
        }
        if fewest.1 == 0 {
            break;
        }
    }
    let drags = Axis::BOTH.into_iter().flat_map(|axis| {
        (0..shape.lines(axis) as u16).map(move |line| Drag {
            axis,
            line,
            amount: best.along(axis).into(),
        })
    });
    Ok(PathBuilder::of(shape, drags)?)
}
