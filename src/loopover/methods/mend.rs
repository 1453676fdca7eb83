//! Brings home the strays that drafts leave, by a patch and by insertions.

use super::insertion::{self, Budget, Draft};
use super::method::{Method, Outcome, Outlook};
use super::remainder::Remainder;
use super::{belt, matching, parity};
use crate::loopover::model::{Board, Path};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::TryGrow;

/// A patch beats full belts while up to this percentage of the tiles are strays.
const MOST_STRAYS_PERCENT: usize = 75;

/// Patches get one part in this many of the work, besides what insertions get.
const PATCH_PARTS: u64 = 4;

/// So many of the drafts are patched.
const PATCHED: usize = 3;

/// The board as it stands is a draft too.
pub(crate) const METHOD: Method = Method {
    name: "mend",
    floor: |question, heat| {
        let floor = heat.floor(belt::patch_work(question.strays), question.strays);
        floor.filter(|_| question.strays <= most_strays(question.board))
    },
    run: |_, _, _| Outcome::drafted([Path::default()]),
    shares: [0, 25],
    outlook: Outlook::Gains(30),
    ..Method::PLAIN
};

fn most_strays(board: &Board) -> usize {
    (board.shape.tiles() * MOST_STRAYS_PERCENT / 100).max(8)
}

/// Passes `offer` each solution that it makes of the drafts. With no work, it takes linear time.
pub(crate) fn mend(
    board: &Board,
    drafts: &[Path],
    budget: Budget,
    search: &mut Search<'_>,
    offer: &mut dyn FnMut(Path, &mut Search<'_>) -> Step,
) -> Step {
    let (work, mut evens) = (budget.work, Vec::new());
    for draft in drafts {
        // It is rare for a stray to cost less than half a move.
        let room = budget.ceiling.0.saturating_sub(board.measure.of(draft).0).saturating_mul(2);
        let meter = &mut search.meter();
        match remainder(board, draft, most_strays(board).min(room), meter)? {
            Some(left) if left.is_odd => {
                let count = if belt::patch_work(left.strays()) > work { 1 } else { usize::MAX };
                for path in parity::even_paths(&left)?.iter().take(count) {
                    evens.try_extend(remainder(board, path, usize::MAX, meter)?)?;
                }
            }
            left => evens.try_extend(left)?,
        }
    }
    let share = work / PATCH_PARTS / evens.len().clamp(1, PATCHED) as u64;
    for even in evens.iter().take(PATCHED) {
        offer(belt::patch(even, board.measure, share, &mut search.meter())?, search)?;
    }
    evens.retain(|even| budget.affords(even, board.measure));
    let path = search.alone_if_starved(|search| {
        let mut drafts = Vec::new();
        evens.iter().try_for_each(|even| drafts.try_push(Draft::new(even)?))?;
        insertion::finish(board, drafts, budget, search)
    })?;
    path.map_or(Ok(()), |path| offer(path, search))
}

/// What a path leaves undone, unless that is more than `most` strays. Equal tiles are matched to
/// suit the path.
fn remainder(
    board: &Board,
    path: &Path,
    most: usize,
    meter: &mut Meter<'_>,
) -> Step<Option<Remainder>> {
    Remainder::of(&*matching::along(board, path, meter)?, path, most, meter)
}
