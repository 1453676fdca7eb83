//! What a beam costs. Work is in about nanoseconds.

use super::geometry::MAX_SIDE;
use super::select::BLOCK;
use super::shard::Link;
use crate::loopover::model::Shape;

/// The work of hashing, choosing and building one board.
const WORK_PER_BOARD: usize = 110;

/// Scoring looks at each tile with every other on its two lines, and does this many in a unit.
const PAIRS_PER_WORK: usize = 5;

/// A random board has about one move for this many such pairs, and a few more.
const PAIRS_PER_MOVE: usize = 11;
const EXTRA_MOVES: usize = 4;

/// The memory for one board besides its tiles and links: its children, its scores, and its slots
/// among the boards already seen.
const BYTES_PER_BOARD: usize = 130;

/// The most work in one shard's step: small enough to stay in the cache and to stop soon.
const SHARD_WORK: usize = 300_000;

fn pairs(shape: Shape) -> usize {
    shape.tiles() * (shape.rows + shape.columns)
}

/// The work of one board at one depth.
pub(super) fn work_per_board(shape: Shape) -> usize {
    WORK_PER_BOARD + pairs(shape) / PAIRS_PER_WORK
}

/// About how deep the beam goes on a random board.
pub(super) fn usual_depth(shape: Shape) -> usize {
    pairs(shape) / PAIRS_PER_MOVE + EXTRA_MOVES
}

pub(super) fn most_per_shard(shape: Shape) -> usize {
    (SHARD_WORK / work_per_board(shape)).min(Link::MAX_WIDTH)
}

/// The widest beam that takes about this much work and at most this much memory. It is 0 if the
/// board does not fit a beam at all.
pub(crate) fn width_for(shape: Shape, work: u64, bytes: usize) -> usize {
    if shape.rows.max(shape.columns) > MAX_SIDE {
        return 0;
    }
    let depth = usual_depth(shape);
    // The tiles are held for two depths at once.
    let bytes_per_board = 2 * shape.tiles() + size_of::<Link>() * depth + BYTES_PER_BOARD;
    ((work / (work_per_board(shape) * depth) as u64) as usize).min(bytes / bytes_per_board)
}

/// A block of lanes takes as long to score when it is part empty.
pub(super) fn whole_blocks(width: usize) -> usize {
    (width / BLOCK).max(1) * BLOCK
}
