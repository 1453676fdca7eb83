//! Drops the moves that leave a picture looking as it did.
//!
//! A line whose tiles repeat every p cells needs to turn only by its amount modulo p, and one of a
//! single colour not at all. Looking at the whole line for each drag would not take linear time. So
//! each line keeps a weighted sum of its tiles, with weights that cancel over any pattern that
//! repeats, and is looked at only if that sum is zero.

use super::halt::{Meter, Step};
use crate::loopover::model::{Axis, Path, PathBuilder, Picture, Random, Rings};
use crate::memory::{Fallible, collected};

/// The work, in about nanoseconds, of one drag, and of one look at a tile.
const DRAG_WORK: u64 = 20;
const TILE_WORK: u64 = 2;

/// A path that leads through the same pictures, without idle moves. They are the pictures that the
/// caller will see, which with free cells are those of the way back.
pub(super) fn without_idle_moves(
    picture: &Picture,
    path: Path,
    meter: &mut Meter<'_>,
) -> Step<Path> {
    match picture.blank {
        None => played(picture, &picture.held, &path, meter),
        Some(_) => played(picture, &picture.wanted, &path.inverse(), meter).map(Path::inverse),
    }
}

#[derive(Clone, Copy)]
struct Line {
    sum: u32,
    /// If it is known.
    period: Option<usize>,
}

fn played(picture: &Picture, kinds: &[u32], path: &Path, meter: &mut Meter<'_>) -> Step<Path> {
    let shape = picture.shape;
    let (mut rings, mut builder) =
        (Rings::of(shape, |cell| kinds[cell])?, PathBuilder::new(shape, path.drags().len())?);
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
        let (line, mut looks) = (&mut lines[usize::from(drag.line)], 0);
        rings.drag_noting(drag, |at, old, new| {
            line.sum = line.sum.wrapping_add(new.wrapping_sub(old).wrapping_mul(weights[at]));
            line.period = line.period.filter(|_| old == new);
            looks += 1;
        });
        let ring = rings.ring(drag.axis, drag.line.into());
        let period = *line.period.get_or_insert_with(|| {
            if line.sum != 0 {
                return ring.len();
            }
            looks += ring.len() as u64;
            let repeats = |&by: &usize| {
                ring.len().is_multiple_of(by) && ring[by..] == ring[..ring.len() - by]
            };
            (1..ring.len()).find(repeats).unwrap_or(ring.len())
        });
        builder.push_with_period(drag, period)?;
        meter.spend(DRAG_WORK + TILE_WORK * looks)?;
    }
    Ok(builder.finish())
}

/// Random weights for a ring, which add up to nothing over any two or more evenly spaced cells.
///
/// For each prime that divides the length, each weight loses the one that is that part of a turn
/// further on. Any evenly spaced set is made of such steps, for some prime.
fn cancelling_weights(length: usize) -> Fallible<Vec<u32>> {
    let (mut random, mut rest) = (Random::new(1), length);
    let mut weights = collected((0..length).map(|_| random.next() as u32))?;
    for prime in 2..=length {
        if rest.is_multiple_of(prime) {
            let further = weights.iter().cycle().skip(length / prime);
            weights =
                collected(weights.iter().zip(further).map(|(own, &next)| own.wrapping_sub(next)))?;
        }
        while rest.is_multiple_of(prime) {
            rest /= prime;
        }
    }
    Ok(weights)
}
