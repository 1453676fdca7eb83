//! Makes solutions of paths that leave some strays.

use crate::loopover::methods::anneal::Anneal;
use crate::loopover::methods::insertion::{self, Draft};
use crate::loopover::methods::remainder::Remainder;
use crate::loopover::methods::{belt, parity};
use crate::loopover::model::{Board, Move};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::{TryGrow, collected};

/// A patch beats full belts while up to this percentage of the tiles are strays.
const MOST_STRAYS_PERCENT: usize = 75;

/// Patches take one part in this many of the work of mending, and insertions the rest.
const PATCH_PARTS: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Mending {
    pub(super) work: u64,
    /// Whether one patch is made even if the work does not pay for it. It takes linear time.
    pub(super) insists: bool,
}

/// Improves a path for this board, whether it solves the board or not, and offers the result.
/// Gives the length of the solution that annealing found by itself, if it did.
pub(super) fn improve_path(
    board: &Board,
    path: &[Move],
    anneal: Anneal,
    mending: Mending,
    search: &mut Search<'_>,
) -> Step<Option<usize>> {
    let found = anneal.run(board, path, search.lower_bound(), &mut || search.poll())?;
    let length = found.solution.as_ref().map(Vec::len);
    found.solution.map_or(Ok(()), |moves| search.offer(moves))?;
    found.draft.map_or(Ok(()), |draft| mend(board, &draft, mending, search))?;
    Ok(length)
}

/// Brings a path's strays home, by a patch and by insertions, and offers the results.
pub(super) fn mend(
    board: &Board,
    path: &[Move],
    mending: Mending,
    search: &mut Search<'_>,
) -> Step {
    let work = mending.work;
    let affordable = belt::most_patched(work / PATCH_PARTS).max(insertion::most_strays(work));
    // It is rare for a stray to cost less than a move.
    let useful = (board.shape.tiles() * MOST_STRAYS_PERCENT / 100)
        .min(search.best().saturating_sub(path.len()));
    let most = if mending.insists { useful } else { useful.min(affordable) };
    let Some(left) = remainder(board, path, most, search)? else {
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
        if let Some(even) = remainder(board, path, usize::MAX, search)? {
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
        insertion::finish(board.shape, collected([Draft::new(remainder)?])?, work, search)
    })?;
    moves.map_or(Ok(()), |moves| search.offer(moves))
}

/// The shortest solution that insertions make of any of these paths, each of which must leave an
/// even permutation.
pub(super) fn by_insertions(
    board: &Board,
    paths: &[Vec<Move>],
    work: u64,
    search: &mut Search<'_>,
) -> Step<Option<Vec<Move>>> {
    let mut drafts = Vec::new();
    for path in paths {
        search.poll()?;
        if let Some(remainder) = remainder(board, path, usize::MAX, search)? {
            drafts.try_push(Draft::new(&remainder)?)?;
        }
    }
    insertion::finish(board.shape, drafts, work, search)
}

fn remainder(
    board: &Board,
    path: &[Move],
    most: usize,
    search: &mut Search<'_>,
) -> Step<Option<Remainder>> {
    Remainder::of(board, path, most, &mut Meter::new(&mut || search.poll()))
}
