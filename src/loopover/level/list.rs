//! Draws a level from a *listing*: a breadth-first table of the boards around a target that has few
//! arrangements. The table's *frontier* is its outermost layer.

use super::caller::LevelCaller;
use super::outcome::Outcome;
use super::target::Target;
use crate::loopover::exact::{Packing, Table};
use crate::loopover::model::{Length, PathBuilder, Random};
use crate::loopover::search::{Meter, Step};

const MAX_ARRANGEMENTS: u64 = 5_000_000;

/// The work of trying one move, in about nanoseconds.
const MOVE_WORK: u64 = 50;

/// A table of the target alone. `None` if the target has too many arrangements to list.
pub(super) fn table(target: &Target) -> Step<Option<Table>> {
    let packing = Packing::new(target.shape, target.measure, &target.kinds);
    let packing = packing.filter(|packing| packing.arrangements <= MAX_ARRANGEMENTS);
    packing.map(|packing| Table::new(packing, packing.key(&target.kinds))).transpose()
}

/// Finds a shortest path to a random board whose depth is the par, if there is such a board. Gives
/// up rather than add a layer that takes over `max_layer_work`. The table's radius must be below
/// the par.
pub(super) fn draw(
    target: &Target,
    table: &mut Table,
    max_layer_work: u64,
    random: &mut Random,
    caller: &mut LevelCaller<'_>,
) -> Step<Outcome> {
    let packing = table.packing;
    let par = caller.par;
    while table.radius().0 + 1 < par.0 {
        if table.growth_work() > max_layer_work {
            return Ok(Outcome::GaveUp);
        }
        let greatest_par = table.radius();
        table.grow(usize::MAX, &mut Meter::new(caller))?;
        if table.frontier_size() == 0 {
            return Ok(Outcome::TooDeep { greatest_par });
        }
        caller.note_depth(table.radius());
    }

    // The layer at the par would be the largest, so it is not built. One board of the frontier that has
    // a move outwards is enough.
    let first = random.below(table.frontier_size());
    let mut moves = Vec::new();
    let mut meter = Meter::new(caller);
    for key in
        (first..table.frontier_size()).chain(0..first).map(|number| table.frontier_key(number))
    {
        packing.list_moves(key, &mut moves)?;
        meter.spend(MOVE_WORK * moves.len() as u64)?;
        moves.retain(|&(_, child)| !table.is_within(child, Length(par.0 - 1)));
        if !moves.is_empty() {
            let (last, _) = moves[random.below(moves.len())];
            let back = [last.inverse()].into_iter().chain(table.path_to_centre(key)?);
            return Ok(Outcome::Found {
                walk: PathBuilder::of(target.shape, back)?.inverse(),
                lower_bound: par,
            });
        }
    }
    Ok(Outcome::TooDeep { greatest_par: table.radius() })
}
