//! Turns partial solutions into whole ones: a patch and insertions bring the misplaced tiles home.

use super::annealer::Annealed;
use super::insertion::{self, Draft, Limits};
use super::method::ceiling;
use super::remainder::Remainder;
use super::task::Task;
use super::{matching, parity, patch};
use crate::loopover::model::{Board, Length, Path};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::TryGrow;

/// A patch beats full belts while up to this percentage of the tiles are misplaced.
const MAX_MISPLACED_PERCENT: usize = 75;

/// Patches get this percentage of the work, besides what insertions get.
const PATCH_PERCENT: u64 = 25;

/// How many of the partial solutions are patched. Insertions take them all.
const MAX_PATCHED: usize = 3;

/// A partial solution that leaves more tiles misplaced than this is not worth finishing.
pub(crate) fn max_misplaced(board: &Board) -> usize {
    (board.shape.tiles() * MAX_MISPLACED_PERCENT / 100).max(8)
}

/// Offers `search` the solutions that it makes of the partial ones, and gives the shortest's length.
///
/// `spent` is about the work that made the partial solutions. Rather than waste those, insertions may take
/// twice that besides `work`. If both are 0, finishing takes linear time.
pub(crate) fn finish(
    task: &Task<'_>,
    partials: &[Path],
    work: u64,
    spent: u64,
    search: &mut Search<'_>,
) -> Step<Option<Length>> {
    let (board, work) = (task.board, task.with_bonus(work));
    let limits = Limits { work, spent, ceiling: ceiling(search.best()) };
    let mut evens = even_remainders(board, partials, limits, &mut search.meter())?;
    let mut lengths = Vec::new();
    for whole in evens.extract_if(.., |even| even.misplaced_count() == 0) {
        lengths.try_push(search.offer(whole.path)?)?;
    }

    let patch_work = work * PATCH_PERCENT / 100 / evens.len().clamp(1, MAX_PATCHED) as u64;
    for even in evens.iter().take(MAX_PATCHED) {
        let patched = patch::patch(even, board.measure, patch_work, &mut search.meter())?;
        lengths.try_push(search.offer(patched)?)?;
    }

    evens.retain(|even| limits.affords(even, board.measure));
    let inserted = search.alone_if_starved(|search| {
        let mut drafts = Vec::new();
        evens.iter().try_for_each(|even| drafts.try_push(Draft::new(even)?))?;
        insertion::finish(board, drafts, limits, search)
    })?;
    lengths.try_extend(inserted.map(|path| search.offer(path)).transpose()?)?;
    Ok(lengths.into_iter().min())
}

/// As `finish`, for both of the lists that a run of the annealer may end with.
pub(crate) fn finish_annealed(
    task: &Task<'_>,
    annealed: Annealed,
    work: u64,
    spent: u64,
    search: &mut Search<'_>,
) -> Step<Option<Length>> {
    let solved = annealed.solution.map(|path| search.offer(path)).transpose()?;
    let finished = finish(task, annealed.partial.as_slice(), work, spent, search)?;
    Ok(solved.into_iter().chain(finished).min())
}

/// What each partial solution leaves undone, if that is little enough. An odd remainder is made even.
fn even_remainders(
    board: &Board,
    partials: &[Path],
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Step<Vec<Remainder>> {
    let mut evens = Vec::new();
    for partial in partials {
        // It is rare for a misplaced tile to cost less than half a move.
        let spare_moves = limits.ceiling.0.saturating_sub(board.measure.of(partial).0);
        let most = max_misplaced(board).min(spare_moves.saturating_mul(2));
        match remainder(board, partial, most, meter)? {
            Some(odd) if odd.is_odd => {
                let affords_all = patch::patch_work(odd.misplaced_count()) <= limits.work;
                let paths = parity::even_paths(&odd)?;
                for path in paths.iter().take(if affords_all { paths.len() } else { 1 }) {
                    evens.try_extend(remainder(board, path, usize::MAX, meter)?)?;
                }
            }
            even => evens.try_extend(even)?,
        }
    }
    Ok(evens)
}

/// What a path leaves undone, unless more than `most` tiles are misplaced. Equal tiles are matched to
/// suit the path.
fn remainder(
    board: &Board,
    path: &Path,
    most: usize,
    meter: &mut Meter<'_>,
) -> Step<Option<Remainder>> {
    Remainder::of(&*matching::along(board, path, meter)?, path, most, meter)
}
