//! Drops *idle* moves: those that leave a picture looking as it did.
//!
//! A line whose tiles repeat every p cells needs to turn only by its amount modulo p, and a line of
//! a single colour not at all. Scanning the whole line for each drag would not take linear time. So
//! each line keeps a weighted sum of its tiles, with weights that cancel over any pattern that
//! repeats, and is scanned only if that sum is zero.

use super::halt::{Meter, Step};
use crate::loopover::model::{Axis, Path, PathBuilder, Picture, Random, Rings};
use crate::memory::{Fallible, collected};

/// The work, in about nanoseconds, of one drag, and of reading one tile.
const DRAG_WORK: u64 = 20;
const TILE_WORK: u64 = 2;

/// A path that leads through the same pictures, without idle moves. A move is judged on the picture
/// that the caller will see, so a picture with free cells, which is held backwards, is replayed
/// from its other end.
pub(super) fn without_idle_moves(
    picture: &Picture,
    path: Path,
    meter: &mut Meter<'_>,
) -> Step<Path> {
    match picture.blank {
        None => replayed(picture, &picture.held, &path, meter),
        Some(_) => replayed(picture, &picture.wanted, &path.inverse(), meter).map(Path::inverse),
    }
}

#[derive(Clone, Copy)]
struct Line {
    /// The kind in each slot of the line's ring times the slot's weight, summed modulo 2³².
    sum: u32,
    /// The least turn after which the line looks the same, if that is known.
    period: Option<usize>,
}

/// Plays `path` on the tiles `kinds`, and reduces each drag modulo its line's period.
fn replayed(picture: &Picture, kinds: &[u32], path: &Path, meter: &mut Meter<'_>) -> Step<Path> {
    let shape = picture.shape;
    let mut rings = Rings::of(shape, |cell| kinds[cell])?;
    let mut builder = PathBuilder::new(shape, path.drags().len())?;
    let mut axes = [(Vec::new(), Vec::new()), (Vec::new(), Vec::new())];
    for (axis, (weights, lines)) in Axis::BOTH.into_iter().zip(&mut axes) {
        meter.spend(TILE_WORK * shape.tiles() as u64)?;
        *weights = cancelling_weights(shape.length(axis))?;
        let sum = |line| {
            let terms = rings.ring(axis, line).iter().zip(&*weights);
            terms.fold(0_u32, |sum, (&kind, &weight)| sum.wrapping_add(kind.wrapping_mul(weight)))
        };
        *lines =
            collected((0..shape.lines(axis)).map(|line| Line { sum: sum(line), period: None }))?;
    }
    for drag in path.drags() {
        let (weights, lines) = &mut axes[drag.axis as usize];
        let line = &mut lines[usize::from(drag.line)];
        let mut tiles_read = 0;
        rings.drag_noting(drag, |slot, old, new| {
            line.sum = line.sum.wrapping_add(new.wrapping_sub(old).wrapping_mul(weights[slot]));
            line.period = line.period.filter(|_| old == new);
            tiles_read += 1;
        });
        let ring = rings.ring(drag.axis, drag.line.into());
        let period = *line.period.get_or_insert_with(|| {
            if line.sum != 0 {
                return ring.len();
            }
            tiles_read += ring.len() as u64;
            let repeats = |&by: &usize| {
                ring.len().is_multiple_of(by) && ring[by..] == ring[..ring.len() - by]
            };
            (1..ring.len()).find(repeats).unwrap_or(ring.len())
        });
        builder.push_with_period(drag, period)?;
        meter.spend(DRAG_WORK + TILE_WORK * tiles_read)?;
    }
    Ok(builder.finish())
}

/// Random weights for a ring, which add up to 0 over any two or more slots that are evenly spaced
/// round it.
///
/// For each prime p that divides `length`, the weight that is `length / p` slots further on is
/// subtracted from each weight. Any evenly spaced set is closed under such a step for some p, so
/// its sum telescopes.
fn cancelling_weights(length: usize) -> Fallible<Vec<u32>> {
    let mut random = Random::new(1);
    let mut unfactored = length;
    let mut weights = collected((0..length).map(|_| random.next() as u32))?;
    for prime in 2..=length {
        if unfactored.is_multiple_of(prime) {
            let further = weights.iter().cycle().skip(length / prime);
            weights =
                collected(weights.iter().zip(further).map(|(own, &next)| own.wrapping_sub(next)))?;
        }
        while unfactored.is_multiple_of(prime) {
            unfactored /= prime;
        }
    }
    Ok(weights)
}
