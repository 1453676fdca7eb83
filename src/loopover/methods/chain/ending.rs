//! Once every closed slot is right, the belt has the tiles of the open ones, in any order.

use super::slots::Slots;
use crate::loopover::model::{PathBuilder, Place, is_odd};
use crate::memory::{Fallible, collected, filled};

/// The turn at which the most tiles are over their rings, of those that leave an even permutation.
fn last_turn(slots: &Slots) -> Fallible<u16> {
    let rings = slots.belt.len();
    let mut right = filled(0, rings)?;
    for (place, tile) in slots.belt.iter().enumerate() {
        right[usize::from(slots.turn_for(tile.column, place as u16))] += 1;
    }
    let is_odd = is_odd(collected(slots.belt.iter().map(|tile| tile.column.into()))?, &mut |_| {
        Fallible::Ok(())
    })?;
    let turns = (0..rings).filter(|turn| rings % 2 == 1 || (turn % 2 == 1) == is_odd);
    Ok(turns.max_by_key(|&turn| right[turn]).unwrap_or(0) as u16)
}

/// Turns every ring home, which solves the board if it `sorts` the belt first.
pub(super) fn finish(slots: &Slots, sorts: bool, drags: &mut PathBuilder) -> Fallible<()> {
    let last = last_turn(slots)?;
    let turn = if sorts { sort(slots, last, drags)? } else { slots.turn };
    drags.push(slots.turning(turn, last))?;
    (0..slots.belt.len() as u16)
        .try_for_each(|ring| drags.push(slots.reopening(slots.open_slot(ring), 0)))
}

/// Sorts the belt for its last turn, and gives the turn that it is left at. Ring 0 goes to and fro
/// between two slots, so that it always has one tile in hand, and swaps it for the one over it.
fn sort(slots: &Slots, last: u16, drags: &mut PathBuilder) -> Fallible<u16> {
    let mut turn = slots.turn;
    let mut wants = collected(slots.belt.iter().map(|tile| slots.turn_for(tile.column, last)))?;
    let mut hand = slots.reopening(Place { row: 1, column: 0 }, 0);
    for start in 0..wants.len() as u16 {
        let mut place = start;
        let mut swaps = if wants[usize::from(start)] == start { 0 } else { 2 };
        // A cycle begins and ends with a swap at its start.
        while swaps > 0 {
            swaps -= usize::from(place == start);
            let next = slots.turn_for(0, place);
            drags.push(slots.turning(std::mem::replace(&mut turn, next), next))?;
            drags.push(hand)?;
            hand.amount = -hand.amount;
            place = std::mem::replace(&mut wants[usize::from(place)], place);
        }
    }
    Ok(turn)
}
