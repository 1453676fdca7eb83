//! Makes an odd remainder even, as 3-cycles and patches can only finish an even one.
//!
//! One shift of a line of even length changes the parity, and is cheap if that line is out of order
//! anyway. Otherwise there is the *parity swap*. Turn such a line all the way round and one cell
//! more, and before each step but the last shift one crossing line, to and fro. Each tile is handed
//! back to the cell behind it, which undoes the extra step, and only two diagonal neighbours are
//! exchanged. If the extra step comes first instead, they are neighbours on the crossing line.

use super::remainder::Remainder;
use crate::loopover::model::{Axis, Drag, Path, PathBuilder, Place, Shape, carried};
use crate::memory::{Fallible, TryGrow, filled};

/// The most misplaced tiles that are tried as one of the two that the swap exchanges.
const MAX_ANCHORS: usize = 16;

/// The remainder's path, with each of a few endings that make it even.
pub(crate) fn even_paths(remainder: &Remainder) -> Fallible<Vec<Path>> {
    debug_assert!(remainder.is_odd);
    let shape = remainder.shape;
    let even_axes = || Axis::BOTH.into_iter().filter(|&axis| shape.shift_is_odd(axis));
    let mut paths = Vec::new();
    let path = || remainder.path.drags();
    for axis in even_axes() {
        if let Some(line) = line_out_of_order(remainder, axis)? {
            paths.try_push(PathBuilder::of(
                shape,
                path().chain([Drag { axis, line: line as u16, amount: 1 }]),
            )?)?;
        }
    }
    let swaps = even_axes().filter_map(|axis| best_swap(remainder, axis));
    if let Some((_, swap)) = swaps.min_by_key(|&(moves, _)| moves) {
        paths.try_push(PathBuilder::of(shape, path().chain(swap.shifts(shape)))?)?;
    }
    Ok(paths)
}

/// The line along `axis` with the most misplaced tiles, if they fill at least half of it.
fn line_out_of_order(remainder: &Remainder, axis: Axis) -> Fallible<Option<usize>> {
    let mut misplaced = filled(0, remainder.shape.lines(axis))?;
    remainder.fates.iter().for_each(|fate| misplaced[usize::from(fate.end.line(axis))] += 1);
    let fullest = (0..misplaced.len()).max_by_key(|&line| misplaced[line]);
    Ok(fullest.filter(|&line| 2 * misplaced[line] >= remainder.shape.length(axis)))
}

/// A parity swap.
#[derive(Clone, Copy)]
struct Swap {
    /// One step of the line that goes all the way round.
    turn: Drag,
    /// The shift of the crossing line, which alternates with its inverse.
    cross: Drag,
    turns_first: bool,
}

impl Swap {
    fn shifts(self, shape: Shape) -> impl Iterator<Item = Drag> {
        let Self { turn, cross, turns_first } = self;
        let mut two_steps = [cross, turn, cross.inverse(), turn];
        two_steps.rotate_right(usize::from(turns_first));
        std::iter::repeat_n(two_steps, shape.length(turn.axis) / 2).flatten().chain([turn])
    }
}

/// The swap that brings some misplaced tile nearest to its home, with an estimate of the moves for
/// the swap and for the rest of the way.
fn best_swap(remainder: &Remainder, axis: Axis) -> Option<(usize, Swap)> {
    let shape = remainder.shape;
    let anchors = remainder.fates.iter().step_by(remainder.fates.len().div_ceil(MAX_ANCHORS));
    let swaps = anchors.flat_map(|fate| {
        // The three bits of `ways` choose the two directions, and which line moves first.
        (0..8).map(move |ways| {
            let [along, across] = [1, 2].map(|way| if ways & way == 0 { 1 } else { -1 });
            let cross = Drag { axis: axis.other(), line: fate.end.along(axis), amount: across };
            let turn =
                Drag { axis, line: carried(shape, fate.end, cross).line(axis), amount: along };
            let swap = Swap { turn, cross, turns_first: ways >= 4 };
            let end: Place =
                swap.shifts(shape).fold(fate.end, |place, drag| carried(shape, place, drag));
            (2 * (shape.length(axis) + shape.steps_between(end, fate.home)), swap)
        })
    });
    swaps.min_by_key(|&(moves, _)| moves)
}
