//! Finds a *slide*: a move of the whole picture by one offset. Annealing would not find one, as
//! each single line of a slide may gain next to nothing.

use crate::loopover::model::{Axis, Drag, Path, PathBuilder, Picture, Place, Random};
use crate::loopover::search::{Meter, Step};
use crate::memory::{TryGrow, collected};

/// The cells that vote are drawn in rounds, from those that the latest candidate slide leaves
/// wrong.
const ROUNDS: usize = 4;
const VOTERS_PER_ROUND: usize = 16;

/// A slide is a candidate only if it leaves fewer than `OBJECTION_LIMIT` of the voters wrong.
const OBJECTION_LIMIT: usize = VOTERS_PER_ROUND / 2;

/// A slide counts only if it divides the number of wrong cells by more than `MIN_GAIN_FACTOR`.
const MIN_GAIN_FACTOR: usize = 2;

/// The work of examining one cell.
const PROBE_WORK: u64 = 3;

/// How good a candidate slide is. Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The voters that the slide leaves wrong.
    objections: usize,
    /// How far the slide moves each tile, in cells.
    distance: usize,
}

/// The drags of the slide that fits best. The path is empty unless some slide clearly fits.
pub(crate) fn best(picture: &Picture, work: u64, meter: &mut Meter<'_>) -> Step<Path> {
    let shape = picture.shape;
    let mut random = Random::new(1);
    let end = meter.spent() + work;
    let is_wrong = |slide: Place, place: Place| {
        let wrap =
            |sum: u16, length: usize| sum - if sum >= length as u16 { length as u16 } else { 0 };
        let (row, column) = (
            wrap(place.row + slide.row, shape.rows),
            wrap(place.column + slide.column, shape.columns),
        );
        !picture.takes(shape.index(Place { row, column }), picture.held[shape.index(place)])
    };
    let no_slide = Place::default();
    let mut voters = Vec::new();
    let (mut slide, mut best) = (no_slide, no_slide);
    // A slide must leave fewer wrong cells than this to become the best.
    let mut wrong_limit = usize::MAX;
    for round in 0..=ROUNDS {
        meter.spend(PROBE_WORK * shape.tiles() as u64)?;
        let wrong = collected(shape.places().filter(|&place| is_wrong(slide, place)))?;
        if wrong.len() < wrong_limit {
            best = slide;
            wrong_limit = wrong.len() / if round == 0 { MIN_GAIN_FACTOR } else { 1 };
        }
        if wrong.is_empty() || round == ROUNDS || meter.spent() >= end {
            break;
        }
        voters.try_extend((0..VOTERS_PER_ROUND).map(|_| wrong[random.below(wrong.len())]))?;
        let mut best_rank = Rank { objections: OBJECTION_LIMIT, distance: 0 };
        for other in shape.places().skip(1) {
            let against = voters.iter().rev().filter(|&&voter| is_wrong(other, voter));
            // Most slides are ruled out after a few voters.
            let objections = against.take(best_rank.objections + 1).count();
            let rank = Rank { objections, distance: shape.steps_between(no_slide, other) };
            meter.spend(2 * PROBE_WORK * (best_rank.objections as u64 + 1))?;
            if rank < best_rank {
                (slide, best_rank) = (other, rank);
            }
        }
        let has_candidate = best_rank.distance > 0;
        if !has_candidate {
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
