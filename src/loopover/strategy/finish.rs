//! Makes solutions of paths that leave some strays.

use crate::loopover::methods::anneal::Anneal;
use crate::loopover::methods::insertion::{self, Budget, Draft};
use crate::loopover::methods::remainder::{Remainder, solved_by};
use crate::loopover::methods::{belt, matching, parity};
use crate::loopover::model::{Board, Move, Random, Shape, Shift, Tidy};
use crate::loopover::search::{Meter, Poll, Search, Step};
use crate::memory::{TryGrow, collected, copied};

/// A patch beats full belts while up to this percentage of the tiles are strays.
const MOST_STRAYS_PERCENT: usize = 75;

/// Patches take one part in this many of the work of mending, and insertions the rest.
const PATCH_PARTS: u64 = 4;

/// A window needs this much work for each of its moves, and for each tile to set it up.
const LEAST_WORK_PER_WINDOW_MOVE: u64 = 10_000;
const WINDOW_WORK_PER_TILE: u64 = 30;

/// Improves a path for this board, whether it solves the board or not, and offers the result.
/// Gives the length of the solution that annealing found by itself, if it did, and its draft.
pub(super) fn improve_path(
    board: &Board,
    path: &[Move],
    anneal: Anneal,
    mending: Budget,
    search: &mut Search<'_>,
) -> Step<(Option<usize>, Option<Vec<Move>>)> {
    let matched = matching::along(board, path, &mut Meter::new(&mut || search.poll()))?;
    let found =
        anneal.run(matched.as_ref().unwrap_or(board), path, search.lower_bound(), &mut || {
            search.poll()
        })?;
    let length = found.solution.as_ref().map(Vec::len);
    found.solution.map_or(Ok(()), |moves| search.offer(moves))?;
    found.draft.as_ref().map_or(Ok(()), |draft| mend(board, draft, mending, search))?;
    Ok((length, found.draft))
}

/// Anneals pieces of the best solution, each as a puzzle of its own, and offers each gain.
pub(super) fn improve_windows(
    shape: Shape,
    window: usize,
    anneal: Anneal,
    search: &mut Search<'_>,
) -> Step {
    // Windows overlap by half. If the work does not pay for all, they are spread over the list.
    let least =
        LEAST_WORK_PER_WINDOW_MOVE * window as u64 + WINDOW_WORK_PER_TILE * shape.tiles() as u64;
    let count = (2 * search.best() / window).min((anneal.work / least) as usize).max(1);
    let (mut random, anneal) =
        (Random::new(anneal.seed), Anneal { work: anneal.work / count as u64, ..anneal });
    for index in 0..count {
        let (length, stretch) = (search.best(), search.best() / count);
        let start = (index * stretch + random.below(stretch + 1)).saturating_sub(window / 2);
        let start = start.min(length.saturating_sub(window));
        let end = length.min(start + window);
        let piece = copied(&search.best_moves()[start..end])?;
        let board = solved_by(shape, &piece, &mut Meter::new(&mut || search.poll()))?;
        let found = anneal.run(&board, &piece, 0, &mut || search.poll())?.solution;
        if let Some(shorter) = found.filter(|found| found.len() < piece.len()) {
            let best = search.best_moves();
            let parts = [&best[..start], &shorter, &best[end..]];
            search.offer(Tidy::of(shape, parts.into_iter().flat_map(Shift::merged))?)?;
        }
    }
    Ok(())
}

/// Brings a path's strays home, by a patch and by insertions, and offers the results. If the
/// budget insists, it is on one patch, which takes linear time.
pub(super) fn mend(board: &Board, path: &[Move], mending: Budget, search: &mut Search<'_>) -> Step {
    let work = mending.work;
    let affordable = belt::most_patched(work / PATCH_PARTS).max(insertion::most_strays(work));
    // It is rare for a stray to cost less than a move.
    let useful = (board.shape.tiles() * MOST_STRAYS_PERCENT / 100)
        .min(search.best().saturating_sub(path.len()));
    let most = if mending.insists { useful } else { useful.min(affordable) };
    let Some(left) = remainder(board, path, most, &mut || search.poll())? else {
        return Ok(());
    };
    if !left.is_odd {
        return mend_even(board, &left, work, search);
    }
    let mut paths = parity::even_paths(&left)?;
    if left.strays() > affordable {
        paths.truncate(1);
    }
    drop(left);
    for path in &paths {
        if let Some(even) = remainder(board, path, usize::MAX, &mut || search.poll())? {
            mend_even(board, &even, work / paths.len() as u64, search)?;
        }
    }
    Ok(())
}

fn mend_even(board: &Board, remainder: &Remainder, work: u64, search: &mut Search<'_>) -> Step {
    let patched =
        belt::patch(remainder, work / PATCH_PARTS, &mut Meter::new(&mut || search.poll()))?;
    search.offer(patched)?;
    if remainder.strays() > insertion::most_strays(work) {
        return Ok(());
    }
    let moves = search.alone_if_starved(|search| {
        insertion::finish(
            board.shape,
            collected([Draft::new(remainder)?])?,
            Budget::of(work),
            search,
        )
    })?;
    moves.map_or(Ok(()), |moves| search.offer(moves))
}

/// The shortest solution that insertions make of any of these paths, each of which must leave an
/// even permutation.
pub(super) fn by_insertions(
    board: &Board,
    paths: &[Vec<Move>],
    budget: Budget,
    search: &mut Search<'_>,
) -> Step<Option<Vec<Move>>> {
    let mut drafts = Vec::new();
    for path in paths {
        search.poll()?;
        if let Some(remainder) = remainder(board, path, usize::MAX, &mut || search.poll())? {
            drafts.try_push(Draft::new(&remainder)?)?;
        }
    }
    insertion::finish(board.shape, drafts, budget, search)
}

/// What a path leaves undone, unless that is more than `most` strays. Equal tiles are matched to
/// suit the path.
pub(super) fn remainder(
    board: &Board,
    path: &[Move],
    most: usize,
    poll: Poll<'_>,
) -> Step<Option<Remainder>> {
    let meter = &mut Meter::new(poll);
    let matched = matching::along(board, path, meter)?;
    Remainder::of(matched.as_ref().unwrap_or(board), path, most, meter)
}
