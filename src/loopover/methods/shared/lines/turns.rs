//! Turns each line of a picture to where it clearly fits best. On a long line of few colours, no
//! smaller step gives a hint of that.

use crate::loopover::model::{Axis, Drag, Measure, Path, Picture, Tidy};
use crate::loopover::search::{Meter, Step};
use crate::memory::{collected, copied};

/// A turn counts if it leaves at most one in this many of its line's wrong cells, and the turns
/// together if they do so for the board.
const LEFT_PARTS: usize = 2;

/// Cells are compared this many at a time. A turn is given up once it is so many behind its pace.
const STRIDE: usize = 32;
const SLACK: usize = 6;

/// The work of comparing a stride, and of loading a cell, in about nanoseconds.
const STRIDE_WORK: u64 = 12;
const LOAD_WORK: u64 = 4;

/// The rows and then the columns, or the other way round, or nothing if neither clearly fits.
pub(super) fn best(picture: &Picture, work: u64, meter: &mut Meter<'_>) -> Step<Path> {
    let (shape, wrong) = (picture.shape, picture.wrong_cells().count());
    let mut best = ((wrong / LEFT_PARTS + 1, 0), Path::default());
    for first in Axis::BOTH {
        let (mut held, mut left) = (copied(&picture.held)?, wrong);
        let (mut drags, end) = (Tidy::new(shape, 0)?, meter.spent() + work / 2);
        for axis in [first, first.other()] {
            let (length, (across, step)) = (shape.length(axis), shape.steps(axis));
            for line in 0..shape.lines(axis) {
                if meter.spent() >= end {
                    break;
                }
                meter.spend(LOAD_WORK * length as u64)?;
                let cells = (0..length).map(|along| line * across + along * step);
                // The tiles are there twice, so that any turn of them is one slice.
                let tiles = collected(cells.clone().chain(cells.clone()).map(|cell| held[cell]))?;
                let wanted = collected(cells.clone().map(|cell| picture.wanted[cell]))?;
                let (amount, gain) = best_turn(picture, &tiles, &wanted, meter)?;
                cells.zip(turned(&tiles, amount)).for_each(|(cell, &tile)| held[cell] = tile);
                drags.push(Drag { axis, line: line as u16, amount })?;
                left -= gain;
            }
        }
        let path = drags.finish();
        let rank = (left, Measure::Shifts.of(&path).0);
        best = std::cmp::min_by_key(best, (rank, path), |one| one.0);
    }
    Ok(best.1)
}

fn turned(tiles: &[u32], amount: i32) -> &[u32] {
    &tiles[(-amount).rem_euclid(tiles.len() as i32 / 2) as usize..]
}

/// The shortest of the turns that fit best, and how many cells it gains.
fn best_turn(
    picture: &Picture,
    tiles: &[u32],
    wanted: &[u32],
    meter: &mut Meter<'_>,
) -> Step<(i32, usize)> {
    let (blank, length) = (picture.blank.unwrap_or(u32::MAX), wanted.len());
    let clashes = |tiles: &[u32], wanted: &[u32]| {
        let pairs = tiles.iter().zip(wanted);
        pairs.map(|(&tile, &kind)| u32::from((tile != kind) & (tile != blank))).sum::<u32>()
            as usize
    };
    let wrong = clashes(tiles, wanted);
    let (mut best, mut limit) = ((0, 0), wrong.min(wrong / LEFT_PARTS + 1));
    'turns: for amount in Measure::Drags.amounts(length) {
        let (mut count, mut seen) = (0, 0);
        for (tiles, wanted) in turned(tiles, amount).chunks(STRIDE).zip(wanted.chunks(STRIDE)) {
            if limit == 0 {
                break 'turns;
            }
            meter.spend(STRIDE_WORK)?;
            (count, seen) = (count + clashes(tiles, wanted), seen + wanted.len());
            if count >= limit || count * length > limit * seen + SLACK * length {
                continue 'turns;
            }
        }
        (best, limit) = ((amount, wrong - count), count);
    }
    Ok(best)
}
