//! Each method, joined to what finishes its work. Nothing is decided here.

use fearless_simd::Level;

use crate::loopover::methods::beam::Beam;
use crate::loopover::methods::descent;
use crate::loopover::methods::insertion::{self, Draft};
use crate::loopover::methods::proof::Proof;
use crate::loopover::model::{Board, Move, invert};
use crate::loopover::search::{Search, Step};
use crate::memory::TryGrow;

/// Offers the best that can be made of paths that solve the board, or come near to it.
pub(super) fn improve_paths(
    board: &Board,
    paths: &[Vec<Move>],
    work: u64,
    search: &mut Search<'_>,
) -> Step {
    finish(board, paths, work, search)?.map_or(Ok(()), |moves| search.offer(moves))
}

/// Every other seed solves the inverse board, which to a beam is a fresh puzzle.
pub(super) fn beam(
    board: &Board,
    width: usize,
    finishing: u64,
    seed: u64,
    search: &mut Search<'_>,
) -> Step {
    let inverse = seed.is_multiple_of(2).then(|| board.inverse()).transpose()?;
    let board = inverse.as_ref().unwrap_or(board);
    let paths = Beam { width, seed, level: Level::new() }.paths(board, search)?;
    let Some(mut moves) = finish(board, &paths, finishing, search)? else {
        return Ok(());
    };
    if inverse.is_some() {
        invert(&mut moves);
    }
    search.offer(moves)
}

pub(super) fn descent(
    board: &Board,
    width: usize,
    work: u64,
    finishing: u64,
    search: &mut Search<'_>,
) -> Step {
    let drafts = descent::drafts(board, width, work, search)?;
    insertion::finish(board.shape, drafts, finishing, search)?
        .map_or(Ok(()), |moves| search.offer(moves))
}

/// Takes up the proof where the last round left it.
pub(super) fn proof(
    board: &Board,
    proof: &mut Option<Proof>,
    work: u64,
    search: &mut Search<'_>,
) -> Step {
    match proof {
        Some(proof) => proof.advance(work, search),
        None => proof.insert(Proof::new(board)?).advance(work, search),
    }
}

fn finish(
    board: &Board,
    paths: &[Vec<Move>],
    work: u64,
    search: &mut Search<'_>,
) -> Step<Option<Vec<Move>>> {
    let mut drafts = Vec::new();
    for path in paths {
        search.poll()?;
        drafts.try_extend(Draft::of_path(board, path)?)?;
    }
    insertion::finish(board.shape, drafts, work, search)
}
