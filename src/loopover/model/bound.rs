//! A lower bound on the length of a solution, for any board.
//!
//! Only row moves change a tile's column, and only column moves its row. So a bound on the row
//! moves and a bound on the column moves add up.

use alloc::vec::Vec;

use super::board::{Board, Goal};
use super::matched::Matched;
use super::measure::{Length, Measure};
use super::picture::Picture;
use super::shape::{Axis, Place, Shape};
use crate::memory::{Fallible, collected, filled, reserved};

/// `nearest_home_bound` stops once it has examined more homes than this for each cell of the board.
/// That keeps its time linear, and may weaken the bound.
const MAX_PROBES_PER_CELL: usize = 16;

/// A lower bound that takes a few scans of the board. It is 0 only if the board is solved.
pub(crate) fn quick_bound(board: &Board) -> Fallible<Length> {
    Ok(Length(match (board.measure, &board.goal) {
        (Measure::Shifts, Goal::Distinct(tiles)) => {
            with_parity(tiles, distance_bounds(tiles, Measure::Shifts))
        }
        (measure, Goal::Distinct(tiles)) => {
            line_cover_bound(board)?.max(distance_bounds(tiles, measure).iter().sum())
        }
        (measure, Goal::Kinds(picture)) => {
            let by_transport =
                if picture.has_surplus { 0 } else { transport_bound(picture, measure)? };
            let by_nearest_home =
                if picture.blank.is_some() { nearest_home_bound(picture, measure)? } else { 0 };
            line_cover_bound(board)?.max(by_transport).max(by_nearest_home)
        }
    }))
}

/// For each axis, the sum and the greatest of some tiles' distances from home, in moves.
#[derive(Default)]
struct Distances {
    sums: [u64; 2],
    furthest: [u32; 2],
}

impl Distances {
    #[inline(always)]
    fn add(&mut self, moves: [i32; 2]) {
        for (axis, moves) in moves.into_iter().enumerate() {
            self.sums[axis] += moves as u64;
            self.furthest[axis] = self.furthest[axis].max(moves as u32);
        }
    }

    /// A lower bound on the moves along each axis. A move brings each tile of its line at most one
    /// move nearer to home, and the board has only `tiles` tiles that count.
    fn bounds(&self, shape: Shape, tiles: usize) -> [usize; 2] {
        Axis::BOTH.map(|axis| {
            let tiles_per_move = shape.length(axis).min(tiles.max(1)) as u64;
            let by_sum = self.sums[axis as usize].div_ceil(tiles_per_move);
            by_sum.max(self.furthest[axis as usize].into()) as usize
        })
    }
}

#[inline(always)]
fn distance_bounds(board: &Matched, measure: Measure) -> [usize; 2] {
    let mut distances = Distances::default();
    board
        .tiles()
        .for_each(|(place, home)| distances.add(measure.between(board.shape, place, home)));
    distances.bounds(board.shape, board.shape.tiles())
}

/// Each tile but the blanks must at least reach the nearest cell that wants its kind.
fn nearest_home_bound(picture: &Picture, measure: Measure) -> Fallible<usize> {
    let shape = picture.shape;
    let wanted = picture.wanted.iter().copied();
    let homes = wanted.zip(shape.places()).filter(|&(kind, _)| !picture.is_blank(kind));
    let mut homes: Vec<(u32, Place)> = collected(homes)?;
    homes.sort_unstable();
    let mut distances = Distances::default();
    let mut furthest = 0;
    let mut probes = 0;
    for cell in picture.misplaced_cells() {
        let kind = picture.held[cell];
        let place = shape.place(cell as u32);
        let first_home = homes.partition_point(|&(home_kind, _)| home_kind < kind);
        // Each minimum may come from a different home.
        let (mut min_across, mut min_down) = (i32::MAX, i32::MAX);
        let mut min_total = i32::MAX;
        for &(_, home) in
            homes[first_home..].iter().take_while(|&&(home_kind, _)| home_kind == kind)
        {
            let [across, down] = measure.between(shape, place, home);
            min_across = min_across.min(across);
            min_down = min_down.min(down);
            min_total = min_total.min(across + down);
            probes += 1;
        }
        distances.add([min_across, min_down]);
        furthest = furthest.max(min_total as usize);
        if probes > MAX_PROBES_PER_CELL * shape.tiles() {
            break;
        }
    }
    Ok(furthest.max(distances.bounds(shape, picture.wanted_tiles()).iter().sum()))
}

/// Each misplaced tile's row or column must move. So misplaced tiles that share no line need a move
/// each. A greedy matching of rows to columns finds a set of such tiles.
fn line_cover_bound(board: &Board) -> Fallible<usize> {
    let Shape { rows, columns } = board.shape;
    let misplaced_columns = |row: usize| {
        (0..columns)
            .filter(move |column| !board.may_end(row * columns + column, row * columns + column))
    };
    // The rows with the fewest misplaced tiles choose first. A row that has moved is misplaced all
    // along, so it can take any column that is left.
    let mut order = collected((0..rows).map(|row| (misplaced_columns(row).count(), row)))?;
    order.sort_unstable();
    let mut is_taken = filled(false, columns)?;
    let mut take_column =
        |row| misplaced_columns(row).any(|column| !core::mem::replace(&mut is_taken[column], true));
    let matched = order.iter().filter(|&&(count, row)| count > 0 && take_column(row)).count();
    // A second bound: a move changes only the cells of one line.
    let misplaced: usize = order.iter().map(|&(count, _)| count).sum();
    Ok(matched.max(misplaced.div_ceil(rows.max(columns))))
}

/// Adds up the bounds for the two axes. Only a shift of a line of even length is an odd
/// permutation, so if the number of those shifts does not match the board's parity, one more is
/// needed.
fn with_parity(board: &Matched, shifts: [usize; 2]) -> usize {
    let odd_shifts: usize = Axis::BOTH
        .iter()
        .filter(|&&axis| board.shape.shift_is_odd(axis))
        .map(|&axis| shifts[axis as usize])
        .sum();
    shifts[0] + shifts[1] + usize::from((odd_shifts % 2 == 1) != board.is_odd)
}

/// A bound that holds however equal tiles are matched to homes: along each axis, the tiles of a
/// kind must at least be carried to where that kind is wanted. The picture must have no surplus.
fn transport_bound(picture: &Picture, measure: Measure) -> Fallible<usize> {
    let Picture { shape, ref held, ref wanted, kinds, .. } = *picture;
    let differing = || (0..held.len()).filter(|&cell| held[cell] != wanted[cell]);
    // A counting sort groups the cells by kind: with a surplus of 1 where a kind is held but not
    // wanted, and -1 where it is wanted but not held. A kind has equally many of each.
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
        let length = shape.length(axis);
        let mut total = 0;
        let mut surpluses = filled(0, length)?;
        let mut stops = reserved(length)?;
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

/// The least cost of evening out surpluses on a ring of `length` cells, in moves of one tile: the
/// earth mover's distance. Each of the `stops` is a position and the surplus of tiles there. The
/// surpluses must add up to 0. `stops` is overwritten.
///
/// In shifts, the flow from each stop to the next is the running sum of the surpluses, less a
/// circulation that goes all the way round. The best circulation is the median of the running sums,
/// weighted by the cells that each covers.
pub(crate) fn transport(measure: Measure, stops: &mut [(usize, i32)], length: usize) -> u64 {
    if measure == Measure::Drags {
        return stops.iter().map(|&(_, surplus)| surplus.max(0) as u64).sum();
    }
    stops.sort_unstable();
    let end = stops.first().map_or(0, |&(first, _)| first + length);
    let mut sum = 0;
    // Each stop becomes the stretch after it: its length in cells, and its running sum.
    for index in 0..stops.len() {
        let (position, surplus) = stops[index];
        let next_position = stops.get(index + 1).map_or(end, |&(next, _)| next);
        sum += surplus;
        stops[index] = (next_position - position, sum);
    }
    let stretches = stops;
    stretches.sort_unstable_by_key(|&(_, sum)| sum);
    let mut covered = 0;
    let median = stretches.iter().find(|&&(cells, _)| {
        covered += cells;
        2 * covered >= length
    });
    let circulation = median.map_or(0, |&(_, sum)| sum);
    stretches.iter().map(|&(cells, sum)| cells as u64 * u64::from(sum.abs_diff(circulation))).sum()
}
