//! The first list of drags, chosen one by one to carry the tiles towards home.

use crate::loopover::model::{Axis, Drag, Matched, Place, Random, Shape, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::{TryGrow, copied};

/// The list's moves, in hundredths: of the fewest that could carry the tiles home, and of the
/// tiles.
const MOVES_PER_LEAST: usize = 170;
const MOVES_PER_TILE: usize = 3;

/// No drag is longer than this many times the tiles' mean distance along its axis.
const LONGEST_PER_MEAN: usize = 2;

/// Each drag is the best of this many.
const CANDIDATES: usize = 64;

/// A drag's gain is shared among its moves and a few more: this many hundredths of the longest's.
const EXTRA_MOVES: usize = 42;

/// The work of weighing a drag, in about nanoseconds for each of its tiles.
const WORK_PER_TILE: u64 = 4;

/// Gives the drags, and the home of the tile that they leave in each cell: an even permutation.
pub(super) fn lay(
    board: &Matched,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Step<(Vec<Drag>, Vec<Place>)> {
    let (shape, mut homes) = (board.shape, copied(&board.homes)?);
    let (mut moves_left, mut longest) = (shape.tiles() * MOVES_PER_TILE / 100, [0; 2]);
    for (axis, longest) in Axis::BOTH.into_iter().zip(&mut longest) {
        let total: usize =
            board.tiles().map(|(place, home)| shape.distance(axis, place, home)).sum();
        moves_left += total / shape.length(axis) * MOVES_PER_LEAST / 100;
        *longest = (total * LONGEST_PER_MEAN / shape.tiles()).clamp(1, shape.length(axis) / 2);
    }
    let (mut drags, mut line, mut is_odd) = (Vec::new(), Vec::new(), board.is_odd);
    while moves_left > 0 || is_odd {
        let mut best: Option<(i64, Drag, bool)> = None;
        for _ in 0..CANDIDATES {
            let axis = Axis::BOTH[usize::from(random.coin())];
            let cells = 1 + random.small(longest[axis as usize]);
            let amount = if random.coin() { cells as i32 } else { -(cells as i32) };
            let drag = Drag { axis, line: random.small(shape.lines(axis)) as u16, amount };
            let flips = shape.shift_is_odd(axis) && cells % 2 == 1;
            let shares = 100 * cells / longest[axis as usize] + EXTRA_MOVES;
            let merit = 1000 * gain(shape, &homes, drag) / shares as i64;
            if (moves_left > 0 || flips) && best.is_none_or(|(best, ..)| merit > best) {
                best = Some((merit, drag, flips));
            }
            meter.spend(WORK_PER_TILE * shape.length(axis) as u64)?;
        }
        let Some((_, drag, flips)) = best else {
            continue;
        };
        line.clear();
        line.try_extend(places(shape, drag).map(|place| homes[shape.index(place)]))?;
        for (place, &home) in places(shape, drag).zip(&line) {
            homes[shape.index(carried(shape, place, drag))] = home;
        }
        moves_left = moves_left.saturating_sub(drag.amount.unsigned_abs() as usize);
        is_odd ^= flips;
        drags.try_push(drag)?;
    }
    Ok((drags, homes))
}

fn places(shape: Shape, Drag { axis, line, .. }: Drag) -> impl Iterator<Item = Place> {
    (0..shape.length(axis) as u16).map(move |along| Place::on(axis, line, along))
}

/// How many cells nearer to home the drag brings its tiles.
fn gain(shape: Shape, homes: &[Place], drag: Drag) -> i64 {
    let gain = |place| {
        let distance = |from| shape.distance(drag.axis, from, homes[shape.index(place)]) as i64;
        distance(place) - distance(carried(shape, place, drag))
    };
    places(shape, drag).map(gain).sum()
}
