//! The methods that race, and the work of each round. `c_tests/plan.h` shows what that comes to on
//! a list of boards.

use crate::loopover::methods::method::Method;
use crate::loopover::methods::{
    anneal, beam, belt, chain, gather, lines, mend, press, relatives, route,
};

/// Of methods that hope for the same, the earlier runs first.
pub(crate) const METHODS: &[Method] = &[
    anneal::SCRAMBLE,
    lines::SWEEPS,
    lines::SLIDE,
    lines::TURNS,
    gather::METHOD,
    press::METHOD,
    beam::BY_LOOKS,
    beam::BY_HOMES,
    relatives::OTHER_MEASURE,
    relatives::FRESH_START,
    anneal::WINDOWS,
    mend::METHOD,
    belt::DEALS,
    chain::METHOD,
    route::METHOD,
    belt::BELTS,
    belt::MENDED_BELTS,
];

/// The work of rounds 2 to 9. Later rounds, which only a search for the shortest reaches, repeat
/// the last with fresh seeds. Work is counted, never timed, in units of one or two nanoseconds.
const ROUND_WORK: [u64; 8] = [
    500_000,
    3_000_000,
    18_000_000,
    150_000_000,
    250_000_000,
    500_000_000,
    1_200_000_000,
    7_500_000_000,
];

/// Below this many tiles, a beam is soon near the shortest, so a round has only a part of that.
const SMALL: u64 = 36;

pub(crate) fn round_work(round: u64, tiles: usize) -> u64 {
    let work = ROUND_WORK[(round - 2).min(ROUND_WORK.len() as u64 - 1) as usize];
    work * SMALL.min(tiles as u64).pow(2) / SMALL.pow(2)
}
