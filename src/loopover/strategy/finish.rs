//! Makes solutions of paths that leave some strays.

use crate::loopover::methods::anneal::{Anneal, Annealed};
use crate::loopover::methods::insertion::{self, Budget, Draft};
use crate::loopover::methods::remainder::{Remainder, solved_by};
use crate::loopover::methods::{belt, matching, parity};
use crate::loopover::model::{Board, Length, Path, Picture, Point, Random, Shape, Tidy};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::{TryGrow, collected};

/// A patch beats full belts while up to this percentage of the tiles are strays.
const MOST_STRAYS_PERCENT: usize = 75;

/// Patches take one part in this many of the work of mending, and insertions the rest.
const PATCH_PARTS: u64 = 4;

/// A window needs this much work for each of its moves, and for each tile to set it up.
const LEAST_WORK_PER_WINDOW_MOVE: u64 = 10_000;
const WINDOW_WORK_PER_TILE: u64 = 30;

/// From this many tiles of each kind, a matching throws away most of the freedom.
const TILES_PER_KIND: usize = 2;

/// The board's picture, if going by its looks does better than any matching could.
pub(super) fn by_looks(board: &Board) -> Option<&Picture> {
    board.picture().filter(|picture| picture.kinds * TILES_PER_KIND <= board.shape.tiles())
}

/// Improves a path for this board, whether it solves the board or not, and offers the result.
pub(super) fn improve_path(
    board: &Board,
    path: &Path,
    anneal: Anneal,
    mending: Budget,
    search: &mut Search<'_>,
) -> Step<Annealed> {
    let (lower_bound, meter) = (search.lower_bound(), &mut search.meter());
    let found = match by_looks(board) {
        Some(picture) => anneal.by_looks(picture, path, lower_bound, meter)?,
        None => {
            anneal.by_homes(&*matching::along(board, path, meter)?, path, lower_bound, meter)?
        }
    };
    search.offer(found.solution.as_ref().map(Path::copy).transpose()?)?;
    found.draft.as_ref().map_or(Ok(()), |draft| mend(board, draft, mending, search))?;
    Ok(found)
}

/// Anneals pieces of the best solution, each as a puzzle of its own, and offers each gain.
pub(super) fn improve_windows(
    shape: Shape,
    Length(window): Length,
    anneal: Anneal,
    search: &mut Search<'_>,
) -> Step {
    // Windows overlap by half. If the work does not pay for all, they are spread over the list.
    let least =
        LEAST_WORK_PER_WINDOW_MOVE * window as u64 + WINDOW_WORK_PER_TILE * shape.tiles() as u64;
    let count = (2 * search.best().0 / window).min((anneal.work / least) as usize).max(1);
    let (mut random, anneal) =
        (Random::new(anneal.seed), Anneal { work: anneal.work / count as u64, ..anneal });
    for index in 0..count {
        let (length, stretch) = (search.best().0, search.best().0 / count);
        let start = (index * stretch + random.below(stretch + 1)).saturating_sub(window / 2);
        let (best, measure) = (search.best_path(), search.measure());
        let from = measure.advance(
            best,
            Point::default(),
            Length(start.min(length.saturating_sub(window))),
        );
        let to = measure.advance(best, from, Length(window));
        let (piece, meter) = (Tidy::of(shape, best.between(from, to))?, &mut search.meter());
        let found =
            anneal.by_homes(&solved_by(shape, &piece, meter)?, &piece, Length(0), meter)?.solution;
        if let Some(shorter) = found.filter(|found| measure.of(found) < measure.of(&piece)) {
            let best = search.best_path();
            let drags = best.between(Point::default(), from).chain(shorter.drags());
            search.offer([Tidy::of(shape, drags.chain(best.between(to, best.end())))?])?;
        }
    }
    Ok(())
}

/// Brings a path's strays home, by a patch and by insertions, and offers the results. If the
/// budget insists, it is on one patch, which takes linear time.
pub(super) fn mend(board: &Board, path: &Path, mending: Budget, search: &mut Search<'_>) -> Step {
    let work = mending.work;
    let affordable = belt::most_patched(work / PATCH_PARTS).max(insertion::most_strays(work));
    // It is rare for a stray to cost less than a move.
    let useful = (board.shape.tiles() * MOST_STRAYS_PERCENT / 100)
        .min(search.best().0.saturating_sub(board.measure.of(path).0));
    let most = if mending.insists { useful } else { useful.min(affordable) };
    let Some(left) = remainder(board, path, most, &mut search.meter())? else {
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
        if let Some(even) = remainder(board, path, usize::MAX, &mut search.meter())? {
            mend_even(board, &even, work / paths.len() as u64, search)?;
        }
    }
    Ok(())
}

fn mend_even(board: &Board, remainder: &Remainder, work: u64, search: &mut Search<'_>) -> Step {
    let patched = belt::patch(remainder, board.measure, work / PATCH_PARTS, &mut search.meter())?;
    search.offer([patched])?;
    if remainder.strays() > insertion::most_strays(work) {
        return Ok(());
    }
    let path = search.alone_if_starved(|search| {
        insertion::finish(
            board.shape,
            collected([Draft::new(remainder)?])?,
            Budget::of(work),
            search,
        )
    })?;
    search.offer(path)
}

/// The shortest solution that insertions make of any of these paths, each of which must leave an
/// even permutation.
pub(super) fn by_insertions(
    board: &Board,
    paths: &[Path],
    budget: Budget,
    search: &mut Search<'_>,
) -> Step<Option<Path>> {
    let (mut drafts, meter) = (Vec::new(), &mut search.meter());
    for path in paths {
        if let Some(remainder) = remainder(board, path, usize::MAX, meter)? {
            drafts.try_push(Draft::new(&remainder)?)?;
        }
    }
    insertion::finish(board.shape, drafts, budget, search)
}

/// Finishes a path in linear time, by one patch.
pub(super) fn patched(board: &Board, path: &Path, meter: &mut Meter<'_>) -> Step<Option<Path>> {
    match remainder(board, path, usize::MAX, meter)? {
        Some(left) if left.is_odd => patched(board, &parity::even_paths(&left)?[0], meter),
        left => left.map(|left| belt::patch(&left, board.measure, 0, meter)).transpose(),
    }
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
