//! The conditions of the plan's rows. Each asks the method what it would cost, if it can say.

use super::finish::by_looks;
use super::round::Round;
use crate::loopover::methods::beam::Cost;
use crate::loopover::methods::route::Outlook;
use crate::loopover::methods::{belt, chain, gather};
use crate::loopover::model::{Measure, Shape};

/// Once annealing has found the best length again this often, more of it is unlikely to do better.
const SETTLED: u32 = 2;

/// Above this many tiles, a beam leaves so many strays that finishing needs a larger share.
const MEDIUM: usize = 100;

/// Polishing needs a round with this much work for each move, to make enough sweeps.
const POLISH_WORK_PER_MOVE: u64 = 10_000;

/// Routing may beat its outlook by one part in this many.
const ROUTE_DOUBT_PARTS: usize = 20;

/// Up to this side and from this round, insertions place a belt's last tiles better than its sort.
const MOST_SIDE_TO_MEND: usize = 24;
const MENDING_ROUND: u64 = 4;

/// Whether a beam by looks does better than any method could on a matching.
fn looks_suffice(round: &Round<'_>) -> bool {
    round.memory.has_beam_by_looks && by_looks(round.board).is_some()
}

pub(super) fn strays_are_few(round: &Round<'_>) -> bool {
    round.is_orderly && !looks_suffice(round)
}

pub(super) fn picture_is_new(round: &Round<'_>) -> bool {
    round.board.picture().is_some() && round.is_first()
}

pub(super) fn scramble_is_near(round: &Round<'_>) -> bool {
    let is_first_look = round.board.picture().is_some() && round.is_first();
    (round.is_orderly || is_first_look)
        && round.memory.agreements < SETTLED
        && !round.memory.is_too_deep
}

/// By looks, annealing cannot tell whether long drags or single shifts made the board.
pub(super) fn may_be_shifted(round: &Round<'_>) -> bool {
    round.board.measure == Measure::Drags
        && by_looks(round.board).is_some()
        && round.is_orderly
        && round.memory.agreements < SETTLED
}

pub(super) fn kinds_are_few(round: &Round<'_>) -> bool {
    let least_work = round.board.picture().and_then(belt::least_deal_work);
    // A deal takes about a shift for each tile, and a drag for each that is wrong.
    let parts = if round.board.measure == Measure::Drags { 3 } else { 1 };
    parts * round.search.best().0 > round.tiles()
        && least_work.is_some_and(|work| work <= round.share(100))
}

pub(super) fn looks_fit_a_beam(round: &Round<'_>) -> bool {
    let cost = round
        .board
        .picture()
        .and_then(|picture| Cost::for_repeated_tiles(picture, round.board.measure));
    let may_win =
        |cost: Cost| round.leader != "deals" || cost.may_beat(round.search.best(), round.work);
    cost.is_some_and(|cost| cost.is_of_use(round.work) && may_win(cost))
}

fn tiles_fit_a_beam(round: &Round<'_>) -> bool {
    let cost = Cost::for_distinct_tiles(round.board.shape, round.board.measure);
    !looks_suffice(round) && cost.is_some_and(|cost| cost.is_of_use(round.work))
}

pub(super) fn board_is_small(round: &Round<'_>) -> bool {
    round.tiles() <= MEDIUM && tiles_fit_a_beam(round)
}

pub(super) fn board_is_medium(round: &Round<'_>) -> bool {
    round.tiles() > MEDIUM && tiles_fit_a_beam(round)
}

pub(super) fn moves_are_known(round: &Round<'_>) -> bool {
    round.has_known_moves && round.memory.agreements < SETTLED
}

/// Polishing never shortens what routing or belts have made.
pub(super) fn best_is_short(round: &Round<'_>) -> bool {
    round.is_orderly
        && !round.has_known_moves
        && round.memory.agreements < SETTLED
        && !matches!(round.leader, "route" | "mended belts" | "belts")
        && round.search.best().0 as u64 * POLISH_WORK_PER_MOVE <= round.share(100)
}

pub(super) fn routing_may_win(round: &Round<'_>) -> bool {
    let best = round.search.best().0;
    let length = || Outlook::of(&round.matched)?.length(round.work);
    round.board.measure == Measure::Shifts
        && !round.leader.ends_with("beam")
        && length().is_some_and(|length| {
            length.0 < best + best / ROUTE_DOUBT_PARTS
                && length < belt::usual_length(round.board.shape)
        })
}

/// Belts take over two moves a tile, whatever the board.
fn belts_may_win(round: &Round<'_>) -> bool {
    let best = round.search.best();
    round.board.measure == Measure::Shifts
        && best.0 > 2 * round.tiles()
        && (round.leader.ends_with("belts") || best > belt::usual_length(round.board.shape))
}

pub(super) fn belts_are_short(round: &Round<'_>) -> bool {
    let Shape { rows, columns } = round.board.shape;
    belts_may_win(round) && rows.max(columns) <= MOST_SIDE_TO_MEND && round.number >= MENDING_ROUND
}

pub(super) fn belts_are_long(round: &Round<'_>) -> bool {
    belts_may_win(round) && !belts_are_short(round)
}

pub(super) fn cells_are_free(round: &Round<'_>) -> bool {
    round.board.picture().and_then(gather::least_work).is_some_and(|work| work <= round.share(100))
}

/// Chains take over a drag for each stray.
pub(super) fn drags_are_many(round: &Round<'_>) -> bool {
    let is_worthwhile = |strays: usize| {
        round.search.best().0 > strays && round.work >= chain::LEAST_WORK_PER_STRAY * strays as u64
    };
    round.board.measure == Measure::Drags
        && !round.leader.ends_with("beam")
        && is_worthwhile(round.matched.strays())
}
