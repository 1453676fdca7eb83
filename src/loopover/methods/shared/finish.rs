//! Turns partial solutions into whole ones: a patch and insertions bring the misplaced tiles home.

use super::annealer::Annealed;
use super::insertion::{self, Limits, PartialSolution};
use super::method::ceiling;
use super::remainder::Remainder;
use super::task::Task;
use super::{matching, parity, patch};
use crate::loopover::model::{Board, Length, Path};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::TryGrow;

/// A patch beats full belts while up to this percentage of the tiles are misplaced.
const MAX_MISPLACED_PERCENT: usize = 75;

/// However small the board, `max_misplaced` allows at least this number of tiles.
const MIN_MISPLACED_LIMIT: usize = 8;

/// Finishing rarely brings more than this number of tiles home for each move that it adds.
const MAX_TILES_PER_MOVE: usize = 2;

/// Patches get this percentage of the work, besides what insertions get.
const PATCH_PERCENT: u64 = 25;

/// How many of the partial solutions are patched. Insertions take them all.
const MAX_PATCHED: usize = 3;

/// The limit tiles that a partial solution may leave misplaced, and still be worth finishing.
pub(crate) fn max_misplaced(board: &Board) -> usize {
    (board.shape.tiles() * MAX_MISPLACED_PERCENT / 100).max(MIN_MISPLACED_LIMIT)
}

/// Finishes `partials`, offers the solutions to `search`, and gives the length of the shortest.
///
/// `spent` is about the work that made the partial solutions. So as not to waste that work,
/// insertions may take twice `spent` besides `work`. If both are 0, finishing takes linear time.
pub(crate) fn finish(
    task: &Task<'_>,
    partials: &[Path],
    work: u64,
    spent: u64,
    search: &mut Search<'_>,
) -> Step<Option<Length>> {
    let board = task.board;
    let work = task.with_bonus(work);
    let limits = Limits { work, spent, ceiling: ceiling(search.best()) };
    let mut evens = even_remainders(board, partials, limits, &mut search.meter())?;
    let mut lengths = Vec::new();
    for whole in evens.extract_if(.., |even| even.misplaced_count() == 0) {
        lengths.try_push(search.offer(whole.path)?)?;
    }

    let patches = evens.len().clamp(1, MAX_PATCHED) as u64;
    let patch_work = work * PATCH_PERCENT / 100 / patches;
    for even in evens.iter().take(MAX_PATCHED) {
        let patched = patch::patch(even, board.measure, patch_work, &mut search.meter())?;
        lengths.try_push(search.offer(patched)?)?;
    }

    evens.retain(|even| limits.affords(even, board.measure));
    let inserted = search.retry_on_one_thread(|search| {
        let mut starts = Vec::new();
        evens.iter().try_for_each(|even| starts.try_push(PartialSolution::new(even)?))?;
        insertion::finish(board, starts, limits, search)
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

/// What each partial solution leaves undone, unless too many tiles are misplaced. An odd remainder
/// is made even.
fn even_remainders(
    board: &Board,
    partials: &[Path],
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Step<Vec<Remainder>> {
    let mut evens = Vec::new();
    for partial in partials {
        let spare_moves = limits.ceiling.0.saturating_sub(board.measure.of(partial).0);
        let limit = max_misplaced(board).min(spare_moves.saturating_mul(MAX_TILES_PER_MOVE));
        match remainder(board, partial, limit, meter)? {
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

/// What a path leaves undone, unless more than `limit` tiles are misplaced. Equal tiles are matched
/// to suit the path.
fn remainder(
    board: &Board,
    path: &Path,
    limit: usize,
    meter: &mut Meter<'_>,
) -> Step<Option<Remainder>> {
    Remainder::of(&*matching::along(board, path, meter)?, path, limit, meter)
}
