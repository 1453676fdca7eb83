//! Which method runs on which board, with what share of a round's work. `c_tests/plan.h` shows what
//! that comes to on a list of boards.

use super::round::Round;
use super::{attempts, proving, when};
use crate::loopover::search::Step;

pub(crate) struct Row {
    pub(crate) name: &'static str,
    /// The percentage of a round's work for the method, and for finishing what it leaves.
    pub(super) work: u64,
    pub(super) finishing: u64,
    pub(super) when: fn(&Round<'_>) -> bool,
    pub(super) run: fn(&mut Round<'_>) -> Step,
}

/// In the order of a round. On a tiny board the proof ends the search, so nothing else runs.
#[rustfmt::skip]
pub(crate) const PLAN: &[Row] = &[
    Row { name: "tiny proof",   work: 100, finishing:  0, when: proving::is_instant,    run: proving::run },
    Row { name: "mend",         work:  25, finishing:  0, when: when::strays_are_few,   run: attempts::mend },
    Row { name: "slide",        work: 500, finishing: 25, when: when::picture_is_new,   run: attempts::slide },
    Row { name: "anneal",       work: 110, finishing: 15, when: when::scramble_is_near, run: attempts::anneal },
    Row { name: "shift anneal", work:  90, finishing: 10, when: when::may_be_shifted,   run: attempts::anneal_shifts },
    Row { name: "gather",       work:  15, finishing:  0, when: when::cells_are_free,   run: attempts::gather },
    Row { name: "deals",        work:   5, finishing: 15, when: when::kinds_are_few,    run: attempts::deals },
    Row { name: "looks beam",   work: 120, finishing: 55, when: when::looks_fit_a_beam, run: attempts::looks_beam },
    Row { name: "small beam",   work:  75, finishing: 25, when: when::board_is_small,   run: attempts::beam },
    Row { name: "large beam",   work:  55, finishing: 45, when: when::board_is_medium,  run: attempts::beam },
    Row { name: "shorten",      work:  60, finishing: 10, when: when::moves_are_known,  run: attempts::shorten },
    Row { name: "polish",       work:  25, finishing:  5, when: when::best_is_short,    run: attempts::polish },
    Row { name: "chains",       work:  90, finishing: 40, when: when::drags_are_many,   run: attempts::chains },
    Row { name: "route",        work:  80, finishing: 20, when: when::routing_may_win,  run: attempts::route },
    Row { name: "mended belts", work:  25, finishing: 75, when: when::belts_are_short,  run: attempts::mended_belts },
    Row { name: "belts",        work: 100, finishing:  0, when: when::belts_are_long,   run: attempts::belts },
    Row { name: "proof",        work: 100, finishing:  0, when: proving::is_worthwhile, run: proving::run },
];
