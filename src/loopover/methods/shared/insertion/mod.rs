//! Finishes moves that leave a few tiles misplaced, by inserting 3-cycles.
//!
//! A commutator that cycles three tiles changes the fate of those three alone, wherever it is put
//! in a list of moves. So it can go at the point where they happen to stand close together, or
//! where its own moves cancel against their neighbours. Drafts are worked down by the number of
//! 3-cycles that they still need, and the best few are kept at each step.

mod commutator;
mod draft;
mod survey;

pub(crate) use draft::Draft;

use super::remainder::Remainder;
use crate::loopover::model::{Board, Length, Measure, Path};
use crate::loopover::search::{Poll, Search, Step, parallel};
use crate::memory::{TryGrow, collected};
use survey::{Findings, MAX_FOLLOWED, Survey};

/// The most insertions that are tried on one draft.
const MAX_CHILDREN: usize = 8;

/// The most drafts kept at each step, and the most moves in them all, which bound the memory.
const MAX_WIDTH: usize = 4096;
const MAX_MOVES_KEPT: usize = 1 << 20;

/// The work, in about nanoseconds, of making one draft and readying its survey: a fixed part, a
/// part for each move, and a part for each stray.
const WORK_PER_DRAFT: u64 = 1000;
const WORK_PER_MOVE: u64 = 25;
const WORK_PER_STRAY: u64 = 50;

/// A first guess at the work of looking at one point, for each stray that is followed.
const FIRST_WORK_PER_LOOK: u64 = 20;

/// How many drafts are made for each that the next step keeps, as some turn out to be the same.
const MADE_PER_KEPT: usize = 2;

/// Each step gets at least this many times the work of making its draft.
const LEAST_SHARE_IN_DRAFTS: u64 = 3;

/// For bringing a path's strays home.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// In about nanoseconds.
    pub(crate) work: u64,
    /// The work that made the drafts. Rather than waste them, it takes twice that more.
    pub(crate) spent: u64,
    /// A solution must be shorter than this.
    pub(crate) ceiling: Length,
}

impl Limits {
    /// There is a step for every two strays, and on average it handles half of them.
    pub(super) fn affords(self, remainder: &Remainder, measure: Measure) -> bool {
        let (strays, length) = (remainder.misplaced_count(), measure.of(&remainder.path).0);
        let per_step = LEAST_SHARE_IN_DRAFTS * draft_work(strays / 2, length + strays);
        strays as u64 / 2 * per_step < self.work + 2 * self.spent
    }
}

fn draft_work(strays: usize, moves: usize) -> u64 {
    let per_move = WORK_PER_MOVE + strays.min(MAX_FOLLOWED) as u64;
    WORK_PER_DRAFT + WORK_PER_STRAY * strays as u64 + per_move * moves as u64
}

/// The shortest solution that it makes of the drafts, if any is below the ceiling.
pub(super) fn finish(
    &Board { shape, measure, .. }: &Board,
    mut drafts: Vec<Draft>,
    Limits { work, spent, ceiling }: Limits,
    search: &mut Search<'_>,
) -> Step<Option<Path>> {
    let Some(hardest) = drafts.iter().max_by_key(|draft| draft.three_cycles) else {
        return Ok(None);
    };
    // The work for each point of a draft is guessed at first, and then taken from the last step.
    let overdraft = 2 * spent;
    let (mut work, mut per_point) =
        (work + overdraft, FIRST_WORK_PER_LOOK * hardest.strays.len().min(MAX_FOLLOWED) as u64);
    for needed in (1..=hardest.three_cycles).rev() {
        let mut level = collected(drafts.extract_if(.., |draft| draft.three_cycles == needed))?;
        level.retain(|draft| measure.of(&draft.path) < ceiling);
        level.sort_unstable_by_key(|draft| {
            (draft.fingerprint, draft.rating(measure), tie_break(draft))
        });
        level.dedup_by_key(|draft| draft.fingerprint);
        level.sort_unstable_by_key(|draft| (draft.rating(measure), draft.fingerprint));
        let Some(best) = level.first() else {
            continue;
        };

        // Share the work among the steps to come: first on more points, then on more drafts.
        let followed = best.strays.len().min(MAX_FOLLOWED) as u64;
        let length = measure.of(&best.path).0 as u64 + 1;
        let per_draft = draft_work(best.strays.len(), length as usize);
        let share =
            (work.saturating_sub(overdraft) / needed as u64).max(LEAST_SHARE_IN_DRAFTS * per_draft);
        let points = (share.saturating_sub(per_draft) / per_point).clamp(1, length);
        let cost = per_draft + points * per_point;
        let width =
            ((share / cost) as usize).min(MAX_MOVES_KEPT / length as usize).clamp(1, MAX_WIDTH);
        level.truncate(width);
        if work < cost {
            break;
        }

        let mut surveys = collected(level.iter().map(|draft| (draft, Findings::default())))?;
        parallel::for_each(search, &mut surveys, cost, |(draft, found), meter| {
            *found = Survey::run(
                shape,
                measure,
                draft,
                width.min(MAX_CHILDREN),
                points as usize,
                meter,
            )?;
            Ok(())
        })?;
        let (count, spent): (_, u64) =
            (level.len() as u64, surveys.iter().map(|(_, found)| found.work).sum());
        work = work.saturating_sub(count * per_draft + spent);
        per_point = 1 + spent.saturating_sub(count * length * followed) / (count * points);
        let ranked = surveys.iter().enumerate().flat_map(|(parent, (draft, found))| {
            found.best.iter().enumerate().map(move |(index, (change, _))| {
                (draft.rating(measure) as i64 + i64::from(*change), index, parent)
            })
        });
        let mut ranked = collected(ranked)?;
        ranked.sort_unstable();
        for &(_, index, parent) in ranked.iter().take(MADE_PER_KEPT * width) {
            let (draft, found) = &surveys[parent];
            let child = draft.with(shape, &found.best[index].1)?;
            debug_assert!(child.three_cycles < needed, "an insertion made no progress");
            drafts.try_push(child)?;
            search.poll()?;
        }
    }
    let finished = drafts.into_iter().filter(|draft| draft.three_cycles == 0);
    Ok(finished.map(|draft| draft.path).min_by_key(|path| measure.of(path)))
}

/// Orders drafts that are otherwise alike, so that no result hangs on how a sort treats equals.
fn tie_break(draft: &Draft) -> impl Ord + use<> {
    draft.path.drags().fold(0_u64, |hash, drag| {
        let bits = (drag.amount as u64) << 17 | u64::from(drag.line) << 1 | drag.axis as u64;
        hash.wrapping_mul(0x100_0000_01b3).wrapping_add(bits)
    })
}
