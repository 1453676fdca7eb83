//! A first solution for any board, in linear time.

use super::finish::remainder;
use super::plan::Facts;
use crate::loopover::methods::{belt, matching};
use crate::loopover::model::{Board, Move};
use crate::loopover::search::{Meter, Step};

/// A full run takes at least this many moves a tile, and more than this many tenths on a random
/// board.
const LEAST_MOVES_PER_TILE: usize = 2;
const USUAL_TENTHS_PER_TILE: usize = 27;

/// `distinct` is the board itself, or a matching of its equal tiles.
pub(super) fn by_belts(board: &Board, distinct: &Board, facts: Facts) -> Step<Vec<Move>> {
    let (tiles, poll) = (board.shape.tiles(), &mut || Ok(()));
    let meter = &mut Meter::new(poll);
    let dealt = if facts.can_be_dealt() { dealt(board, meter)? } else { None };
    let mut best = match dealt {
        Some(moves) if moves.len() <= LEAST_MOVES_PER_TILE * tiles => return Ok(moves),
        Some(moves) => shorter(moves, belt::solve(distinct)?),
        None => belt::solve(distinct)?,
    };
    if 10 * best.len() > USUAL_TENTHS_PER_TILE * tiles
        && let Some(scattered) = matching::scattered(board, meter)?
    {
        best = shorter(best, belt::solve(&scattered)?);
    }
    Ok(best)
}

fn shorter(a: Vec<Move>, b: Vec<Move>) -> Vec<Move> {
    std::cmp::min_by_key(a, b, Vec::len)
}

fn dealt(board: &Board, meter: &mut Meter<'_>) -> Step<Option<Vec<Move>>> {
    let Some(path) = belt::best_deal(board, 0, 1, meter)? else {
        return Ok(None);
    };
    let left = remainder(board, &path, usize::MAX, &mut || Ok(()))?;
    left.map(|left| belt::patch(&left, 0, meter)).transpose()
}
