//! A lower bound on the length of a solution, for any board.
//!
//! Only row shifts change a tile's column, and only column shifts its row. So a bound on the one
//! kind of move and a bound on the other add up.

use super::board::{Board, Goal};
use super::matched::Matched;
use super::measure::{Length, Measure};
use super::picture::Picture;
use super::shape::Axis;
use crate::memory::{Fallible, filled, reserved};

/// A bound that takes a few passes over the board. It is 0 only for a solved one.
pub(crate) fn quick_bound(board: &Board) -> Fallible<Length> {
    Ok(Length(match (board.measure, &board.goal) {
        (Measure::Shifts, Goal::Distinct(matched)) => shifts_for_distinct_tiles(matched),
        (Measure::Shifts, Goal::Kinds(picture)) => shifts_for_any_matching(picture)?,
    }))
}

fn shifts_for_distinct_tiles(board: &Matched) -> usize {
    let shape = board.shape;
    let (mut sums, mut furthest) = ([0_u64; 2], [0; 2]);
    board.tiles().for_each(|(place, home)| {
        for axis in Axis::BOTH {
            let distance = shape.distance(axis, place, home) as u32;
            sums[axis as usize] += u64::from(distance);
            furthest[axis as usize] = furthest[axis as usize].max(distance);
        }
    });
    // A shift brings each tile of its line one cell nearer at most.
    let shifts = |axis: Axis| {
        sums[axis as usize].div_ceil(shape.length(axis) as u64).max(furthest[axis as usize].into())
    };
    with_parity(board, Axis::BOTH.map(|axis| shifts(axis) as usize))
}

/// Adds up bounds for the two axes. The shifts of even lines must match the board's parity.
fn with_parity(board: &Matched, shifts: [usize; 2]) -> usize {
    let odd_shifts: usize = Axis::BOTH
        .iter()
        .filter(|&&axis| board.shape.shift_is_odd(axis))
        .map(|&axis| shifts[axis as usize])
        .sum();
    shifts[0] + shifts[1] + usize::from((odd_shifts % 2 == 1) != board.is_odd)
}

/// Along each axis, the tiles of a kind must at least be carried to where that kind is wanted.
fn shifts_for_any_matching(picture: &Picture) -> Fallible<usize> {
    let Picture { shape, ref held, ref wanted, kinds } = *picture;
    // The cells that hold a kind but do not want it, and those that want it but do not hold it.
    let mut starts = filled(0_u32, kinds + 1)?;
    picture.wrong_cells().for_each(|cell| starts[held[cell] as usize] += 2);
    (1..=kinds).for_each(|kind| starts[kind] += starts[kind - 1]);
    let mut cells = filled(Default::default(), starts[kinds] as usize)?;
    for cell in picture.wrong_cells() {
        for (kind, surplus) in [(held[cell] as usize, 1_i8), (wanted[cell] as usize, -1)] {
            starts[kind] -= 1;
            cells[starts[kind] as usize] = (shape.place(cell as u32), surplus);
        }
    }
    let mut shifts = 0;
    for axis in Axis::BOTH {
        let (length, mut total) = (shape.length(axis), 0);
        let (mut surpluses, mut stops) = (filled(0, length)?, reserved(length)?);
        for range in starts.windows(2) {
            let cells = &cells[range[0] as usize..range[1] as usize];
            cells.iter().for_each(|&(place, surplus)| {
                surpluses[usize::from(place.along(axis))] += i32::from(surplus)
            });
            stops.clear();
            for along in cells.iter().map(|(place, _)| place.along(axis).into()) {
                let surplus = core::mem::take(&mut surpluses[along]);
                stops.extend((surplus != 0).then_some((along, surplus)));
            }
            total += transport(&mut stops, length);
        }
        shifts += total.div_ceil(length as u64) as usize;
    }
    // And a shift changes only the cells of one line.
    Ok(shifts.max((cells.len() / 2).div_ceil(shape.rows.max(shape.columns))))
}

/// The fewest steps that even out surpluses on a ring. Each stop is a position and the surplus
/// there, and they add up to nothing. The stops are used up.
///
/// The flow from each stop to the next is the running sum, less what goes all the way round. The
/// median of the running sums is the best amount for that.
pub(crate) fn transport(stops: &mut [(usize, i32)], length: usize) -> u64 {
    stops.sort_unstable();
    let (end, mut sum) = (stops.first().map_or(0, |first| first.0 + length), 0);
    // Each stop becomes the stretch after it: its length, and its running sum.
    for index in 0..stops.len() {
        sum += stops[index].1;
        stops[index] = (stops.get(index + 1).map_or(end, |next| next.0) - stops[index].0, sum);
    }
    stops.sort_unstable_by_key(|stretch| stretch.1);
    let mut covered = 0;
    let median = stops.iter().find(|stretch| {
        covered += stretch.0;
        2 * covered >= length
    });
    let round = median.map_or(0, |stretch| stretch.1);
    stops.iter().map(|&(cells, sum)| cells as u64 * u64::from(sum.abs_diff(round))).sum()
}
