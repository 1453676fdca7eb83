//! Adds random moves to a walk.
//!
//! A line that is all background (the commonest kind) is never moved, as that changes nothing. On a
//! picture with plain areas, most other moves change little, and a long walk of them has short cuts
//! that no solve is sure to find. So a *greedy* walk draws a few random moves at each step, and
//! takes the one that adds the most disorder.

use super::target::Target;
use crate::loopover::model::{
    Axis, Drag, Length, Measure, Path, PathBuilder, Place, Random, Rings, carried,
};
use crate::loopover::search::{Meter, Poll, Step};
use crate::memory::{Fallible, filled};

/// How many moves a greedy walk draws at each step, in shifts and in drags. With more, nearly all
/// the moves that it takes would run across the picture's stripes.
const SHIFT_CHOICES: usize = 7;
const DRAG_CHOICES: usize = 3;

/// In `added_disorder`, the weight of one more misplaced tile. A cell that changes has a weight of
/// 1.
const MISPLACED_WEIGHT: i32 = 4;

/// Misplaced tiles count only up to this share of their line, in tenths. A line that is misplaced
/// all along is as orderly as one that is solved.
const MAX_MISPLACED_TENTHS: i32 = 7;

/// The work of examining one cell, in about nanoseconds.
const CELL_WORK: u64 = 10;

/// Adds moves to `walk` until it has `length` of them after simplifying.
pub(super) fn lengthened(
    target: &Target,
    mut walk: Path,
    Length(length): Length,
    is_greedy: bool,
    random: &mut Random,
    poller: &mut dyn Poll,
) -> Step<Path> {
    let Target { shape, measure, .. } = *target;
    let mut board = Walked::new(target, &walk)?;
    let choices = if measure == Measure::Drags { DRAG_CHOICES } else { SHIFT_CHOICES };
    let mut meter = Meter::new(poller);
    // Some of the new moves may cancel.
    while let Some(missing @ 1..) = length.checked_sub(measure.of(&walk).0) {
        let mut builder = PathBuilder::new(shape, length)?;
        walk.drags().try_for_each(|drag| builder.push(drag))?;
        for _ in 0..missing {
            let mut drag = board.random_move(random);
            if is_greedy {
                let others = (1..choices).map(|_| board.random_move(random));
                let disorder = |&drag: &Drag| added_disorder(target, &board.kinds, drag);
                drag = others.chain([drag]).max_by_key(disorder).unwrap_or(drag);
            }
            board.play(drag);
            meter.spend(CELL_WORK * (choices * shape.length(drag.axis)) as u64)?;
            builder.push(drag)?;
        }
        walk = builder.finish();
    }
    Ok(walk)
}

/// The board at the end of a walk.
struct Walked<'a> {
    target: &'a Target,
    kinds: Rings,
    /// For each axis and line, how many of the line's tiles are not of the background kind.
    foreground: [Vec<i32>; 2],
}

impl<'a> Walked<'a> {
    fn new(target: &'a Target, walk: &Path) -> Fallible<Self> {
        let shape = target.shape;
        let kinds = Rings::of(shape, |cell| target.kinds[cell])?.after(walk);
        let foreground = [filled(0, shape.rows)?, filled(0, shape.columns)?];
        let mut board = Self { target, kinds, foreground };
        (0..shape.rows as u16).for_each(|row| board.count(Axis::Row, row, 1));
        Ok(board)
    }

    /// Adds `sign` to the counts for each foreground tile of a line.
    fn count(&mut self, axis: Axis, line: u16, sign: i32) {
        for along in 0..self.target.shape.length(axis) as u16 {
            let place = Place::on(axis, line, along);
            if self.kinds.tile_at(place) != self.target.background as usize {
                self.foreground[Axis::Row as usize][usize::from(place.row)] += sign;
                self.foreground[Axis::Column as usize][usize::from(place.column)] += sign;
            }
        }
    }

    fn play(&mut self, drag: Drag) {
        self.count(drag.axis, drag.line, -1);
        self.kinds.drag(drag);
        self.count(drag.axis, drag.line, 1);
    }

    /// A random move of a line that is not all background. The target must have such a line.
    fn random_move(&self, random: &mut Random) -> Drag {
        let Target { shape, measure, .. } = *self.target;
        let (axis, line) = loop {
            let is_row = random.below(shape.rows + shape.columns) < shape.rows;
            let axis = if is_row { Axis::Row } else { Axis::Column };
            let line = random.below(shape.lines(axis));
            if self.foreground[axis as usize][line] > 0 {
                break (axis, line as u16);
            }
        };
        let mut amounts = measure.amounts(shape.length(axis));
        let amount = amounts.nth(random.below(amounts.len())).unwrap_or(1);
        Drag { axis, line, amount }
    }
}

/// A score for how much a drag would disorder the board `rings`: by the tiles that it misplaces,
/// and by the cells that it changes.
fn added_disorder(&Target { shape, ref kinds, .. }: &Target, rings: &Rings, drag: Drag) -> i32 {
    let length = shape.length(drag.axis);
    let (mut misplaced_before, mut misplaced_after) = (0, 0);
    let mut changed = 0;
    for from in (0..length as u16).map(|along| Place::on(drag.axis, drag.line, along)) {
        let to = carried(shape, from, drag);
        let (old, new) = (rings.tile_at(to), rings.tile_at(from));
        let wanted = kinds[shape.index(to)] as usize;
        misplaced_before += i32::from(old != wanted);
        misplaced_after += i32::from(new != wanted);
        changed += i32::from(new != old);
    }
    let cap = length as i32 * MAX_MISPLACED_TENTHS / 10;
    MISPLACED_WEIGHT * (misplaced_after.min(cap) - misplaced_before.min(cap)) + changed
}
