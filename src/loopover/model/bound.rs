//! A lower bound on the length of a solution, for any board.
//!
//! Only row shifts change a tile's column, and only column shifts its row. So a bound on the one
//! kind of move and a bound on the other add up.

use super::board::Board;
use super::shape::Axis;

/// A bound that takes one pass over the board.
pub(crate) fn quick_bound(board: &Board) -> usize {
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
pub(crate) fn with_parity(board: &Board, shifts: [usize; 2]) -> usize {
    let odd_shifts: usize = Axis::BOTH
        .iter()
        .filter(|&&axis| board.shape.shift_is_odd(axis))
        .map(|&axis| shifts[axis as usize])
        .sum();
    shifts[0] + shifts[1] + usize::from((odd_shifts % 2 == 1) != board.is_odd)
}
