//! A lower bound on the length of a solution, for any board.
//!
//! Only row moves change a tile's column, and only column moves its row. So a bound on the one
//! kind of move and a bound on the other add up.

use alloc::vec::Vec;

use super::board::{Board, Goal};
use super::matched::Matched;
use super::measure::{Length, Measure};
use super::picture::Picture;
use super::shape::{Axis, Place, Shape};
use crate::memory::{Fallible, collected, filled, reserved};

/// Looking for the nearest homes takes at most this many steps for each cell.
const LOOKS_PER_CELL: usize = 16;

/// A bound that takes a few passes over the board. It is 0 only for a solved one.
pub(crate) fn quick_bound(board: &Board) -> Fallible<Length> {
    Ok(Length(match (board.measure, &board.goal) {
        (Measure::Shifts, Goal::Distinct(tiles)) => {
            with_parity(tiles, distances(tiles, Measure::Shifts))
        }
        (measure, Goal::Distinct(tiles)) => {
            cover(board)?.max(distances(tiles, measure).iter().sum())
        }
        (measure, Goal::Kinds(picture)) => {
            let carried = if picture.has_surplus { 0 } else { any_matching(picture, measure)? };
            let alone = if picture.blank.is_some() { nearest_homes(picture, measure)? } else { 0 };
            cover(board)?.max(carried).max(alone)
        }
    }))
}

/// How far some tiles must go along each axis: in all, and the furthest of them.
#[derive(Default)]
struct Journeys {
    sums: [u64; 2],
    furthest: [u32; 2],
}

impl Journeys {
    #[inline(always)]
    fn add(&mut self, moves: [i32; 2]) {
        for (axis, moves) in moves.into_iter().enumerate() {
            self.sums[axis] += moves as u64;
            self.furthest[axis] = self.furthest[axis].max(moves as u32);
        }
    }

    /// A move brings each tile of its line one move nearer at most, and there are only so many.
    fn moves(&self, shape: Shape, tiles: usize) -> [usize; 2] {
        Axis::BOTH.map(|axis| {
            let at_once = shape.length(axis).min(tiles.max(1)) as u64;
            self.sums[axis as usize].div_ceil(at_once).max(self.furthest[axis as usize].into())
                as usize
        })
    }
}

#[inline(always)]
fn distances(board: &Matched, measure: Measure) -> [usize; 2] {
    let mut journeys = Journeys::default();
    board.tiles().for_each(|(place, home)| journeys.add(measure.between(board.shape, place, home)));
    journeys.moves(board.shape, board.shape.tiles())
}

/// Each tile but the blanks must at least reach the nearest cell that wants its kind.
fn nearest_homes(picture: &Picture, measure: Measure) -> Fallible<usize> {
    let (shape, wanted) = (picture.shape, picture.wanted.iter().copied());
    let homes = wanted.zip(shape.places()).filter(|&(kind, _)| !picture.is_blank(kind));
    let mut homes: Vec<(u32, Place)> = collected(homes)?;
    homes.sort_unstable();
    let (mut journeys, mut furthest, mut looks) = (Journeys::default(), 0, 0);
    for cell in picture.wrong_cells() {
        let (kind, place) = (picture.held[cell], shape.place(cell as u32));
        let own = homes[homes.partition_point(|home| home.0 < kind)..].iter();
        let mut nearest = [i32::MAX; 3];
        for &(_, home) in own.take_while(|home| home.0 == kind) {
            let [across, down] = measure.between(shape, place, home);
            nearest = [nearest[0].min(across), nearest[1].min(down), nearest[2].min(across + down)];
            looks += 1;
        }
        journeys.add([nearest[0], nearest[1]]);
        furthest = furthest.max(nearest[2] as usize);
        if looks > LOOKS_PER_CELL * shape.tiles() {
            break;
        }
    }
    Ok(furthest.max(journeys.moves(shape, picture.wanted_tiles()).iter().sum()))
}

/// Each wrong tile's row or column must move. So wrong tiles that share no line need a move each.
fn cover(board: &Board) -> Fallible<usize> {
    let Shape { rows, columns } = board.shape;
    let wrong = |row: usize| {
        (0..columns)
            .filter(move |column| !board.may_end(row * columns + column, row * columns + column))
    };
    // Rows that have moved are wrong all along, so they can choose last.
    let mut order = collected((0..rows).map(|row| (wrong(row).count(), row)))?;
    order.sort_unstable();
    let mut is_taken = filled(false, columns)?;
    let mut take = |row| wrong(row).any(|column| !core::mem::replace(&mut is_taken[column], true));
    let apart = order.iter().filter(|&&(count, row)| count > 0 && take(row)).count();
    // And a move changes only the cells of one line.
    Ok(apart.max(order.iter().map(|row| row.0).sum::<usize>().div_ceil(rows.max(columns))))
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
fn any_matching(picture: &Picture, measure: Measure) -> Fallible<usize> {
    let Picture { shape, ref held, ref wanted, kinds, .. } = *picture;
    let differing = || (0..held.len()).filter(|&cell| held[cell] != wanted[cell]);
    // The cells that hold a kind but do not want it, and those that want it but do not hold it.
    let mut starts = filled(0_u32, kinds + 1)?;
    differing().for_each(|cell| starts[held[cell] as usize] += 2);
    (1..=kinds).for_each(|kind| starts[kind] += starts[kind - 1]);
    let mut cells = filled(Default::default(), starts[kinds] as usize)?;
    for cell in differing() {
        for (kind, surplus) in [(held[cell] as usize, 1_i8), (wanted[cell] as usize, -1)] {
            starts[kind] -= 1;
            cells[starts[kind] as usize] = (shape.place(cell as u32), surplus);
        }
    }
    let mut moves = 0;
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
            total += transport(measure, &mut stops, length);
        }
        moves += total.div_ceil(length as u64) as usize;
    }
    Ok(moves)
}

/// The fewest steps that even out surpluses on a ring. Each stop is a position and the surplus
/// there, and they add up to nothing. The stops are used up.
///
/// In shifts, the flow from each stop to the next is the running sum, less what goes all the way
/// round. The median of the running sums is the best amount for that.
pub(crate) fn transport(measure: Measure, stops: &mut [(usize, i32)], length: usize) -> u64 {
    if measure == Measure::Drags {
        return stops.iter().map(|stop| stop.1.max(0) as u64).sum();
    }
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
