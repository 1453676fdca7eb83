//! Adds random moves to a walk.
//!
//! On a picture with plain areas, most moves change little, and a long walk of them has short cuts
//! that no solve is sure to find. A *choosy* walk takes the most telling of a few.

use super::target::Target;
use crate::loopover::model::{
    Axis, Drag, Length, Measure, Path, Place, Random, Rings, Tidy, carried,
};
use crate::loopover::search::{Meter, Poll, Step};

/// With more choices, nearly all moves would run across the picture's stripes.
const SHIFT_CHOICES: usize = 7;
const DRAG_CHOICES: usize = 3;

/// A cell that goes wrong counts this many times as much as one that only changes, until so many
/// tenths of its line are wrong. A line that is wrong all along is as orderly as one that is right.
const WRONG_WEIGHT: i32 = 4;
const MOST_WRONG_TENTHS: i32 = 7;

/// The work of looking at a cell, in about nanoseconds.
const CELL_WORK: u64 = 10;

pub(super) fn lengthened(
    target: &Target,
    mut walk: Path,
    Length(length): Length,
    is_choosy: bool,
    random: &mut Random,
    client: &mut dyn Poll,
) -> Step<Path> {
    let Target { shape, measure, ref kinds } = *target;
    let rings = is_choosy.then(|| Rings::of(shape, |cell| kinds[cell])).transpose()?;
    let mut rings = rings.map(|rings| rings.after(&walk));
    let choices = if measure == Measure::Drags { DRAG_CHOICES } else { SHIFT_CHOICES };
    let mut meter = Meter::new(client);
    // Some of the new moves may cancel.
    while let Some(lacking @ 1..) = length.checked_sub(measure.of(&walk).0) {
        let mut tidy = Tidy::new(shape, length)?;
        walk.drags().try_for_each(|drag| tidy.push(drag))?;
        for _ in 0..lacking {
            let mut drag = any_move(target, random);
            if let Some(rings) = &mut rings {
                let others = (1..choices).map(|_| any_move(target, random));
                drag =
                    others.chain([drag]).max_by_key(|&it| harm(target, rings, it)).unwrap_or(drag);
                rings.drag(drag);
                meter.spend(CELL_WORK * (choices * shape.length(drag.axis)) as u64)?;
            }
            tidy.push(drag)?;
        }
        walk = tidy.finish();
    }
    Ok(walk)
}

fn any_move(&Target { shape, measure, .. }: &Target, random: &mut Random) -> Drag {
    let is_row = random.below(shape.rows + shape.columns) < shape.rows;
    let axis = if is_row { Axis::Row } else { Axis::Column };
    let mut amounts = measure.amounts(shape.length(axis));
    let amount = amounts.nth(random.below(amounts.len())).unwrap_or(1);
    Drag { axis, line: random.below(shape.lines(axis)) as u16, amount }
}

fn harm(&Target { shape, ref kinds, .. }: &Target, rings: &Rings, drag: Drag) -> i32 {
    let (length, [mut before, mut after, mut changed]) = (shape.length(drag.axis), [0; 3]);
    for from in (0..length as u16).map(|along| Place::on(drag.axis, drag.line, along)) {
        let to = carried(shape, from, drag);
        let (old, new, wanted) = (rings.tile_at(to), rings.tile_at(from), kinds[shape.index(to)]);
        before += i32::from(old != wanted as usize);
        after += i32::from(new != wanted as usize);
        changed += i32::from(new != old);
    }
    let most = length as i32 * MOST_WRONG_TENTHS / 10;
    WRONG_WEIGHT * (after.min(most) - before.min(most)) + changed
}
