//! The last drags of a solution. Once every closed slot is right, the belt holds the tiles of the
//! open slots, in any order.

use super::slots::Slots;
use crate::loopover::model::{PathBuilder, Place, is_odd};
use crate::memory::{Fallible, collected, filled};

/// The turn at which the most tiles are over their rings, of those that leave an even permutation.
fn last_turn(slots: &Slots) -> Fallible<u16> {
    let rings = slots.belt.len();
    let mut tiles_right = filled(0, rings)?;
    for (position, tile) in slots.belt.iter().enumerate() {
        tiles_right[usize::from(slots.turn_for(tile.column, position as u16))] += 1;
    }
    let permutation = collected(slots.belt.iter().map(|tile| tile.column.into()))?;
    let is_odd = is_odd(permutation, &mut |_| Fallible::Ok(()))?;
    let turns = (0..rings).filter(|turn| rings % 2 == 1 || (turn % 2 == 1) == is_odd);
    Ok(turns.max_by_key(|&turn| tiles_right[turn]).unwrap_or(0) as u16)
}

/// Turns the belt and every ring home. With `sorts_belt`, the belt is sorted first, and the board
/// ends solved.
pub(super) fn finish(slots: &Slots, sorts_belt: bool, drags: &mut PathBuilder) -> Fallible<()> {
    let last = last_turn(slots)?;
    let turn = if sorts_belt { sort(slots, last, drags)? } else { slots.turn };
    drags.push(slots.belt_drag(turn, last))?;
    (0..slots.belt.len() as u16)
        .try_for_each(|ring| drags.push(slots.ring_drag(slots.open_slot(ring), 0)))
}

/// Sorts the belt for its `last` turn, and gives the turn that the belt is left at. Ring 0 goes to
/// and fro between two slots as a buffer: each of its drags swaps the tile that it holds for the
/// belt's tile over it.
fn sort(slots: &Slots, last: u16, drags: &mut PathBuilder) -> Fallible<u16> {
    let mut turn = slots.turn;
    let mut destinations =
        collected(slots.belt.iter().map(|tile| slots.turn_for(tile.column, last)))?;
    let mut buffer_drag = slots.ring_drag(Place { row: 1, column: 0 }, 0);
    for start in 0..destinations.len() as u16 {
        let mut position = start;
        let mut swaps_at_start = if destinations[usize::from(start)] == start { 0 } else { 2 };
        // A cycle begins and ends with a swap at its start.
        while swaps_at_start > 0 {
            swaps_at_start -= usize::from(position == start);
            let next = slots.turn_for(0, position);
            drags.push(slots.belt_drag(turn, next))?;
            turn = next;
            drags.push(buffer_drag)?;
            buffer_drag.amount = -buffer_drag.amount;
            position = std::mem::replace(&mut destinations[usize::from(position)], position);
        }
    }
    Ok(turn)
}
