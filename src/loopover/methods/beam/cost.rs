//! What a beam costs. Work is in about nanoseconds.

use super::changes::strides;
use super::geometry::MAX_LINES;
use super::select::BLOCK;
use super::shard::Link;
use crate::loopover::model::{Measure, Shape};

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

/// Above this many distinct tiles, routing beats a beam.
const MOST_TILES: usize = 216;

/// In drags, it is chains that do, and a beam goes about this many tenths of a move deep for each
/// tile that is wrong.
const MOST_TILES_IN_DRAGS: usize = 150;
const TENTHS_OF_A_DRAG_PER_TILE: usize = 11;

/// What a beam costs on one board.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    tiles: usize,
    /// The work of one board at one depth.
    pub(super) per_board: usize,
    /// About how deep the beam goes.
    pub(super) depth: usize,
}

impl Cost {
    /// Gives `None` if the board does not fit a beam.
    pub(super) fn new(shape: Shape, measure: Measure) -> Option<Self> {
        let (tiles, lines) = (shape.tiles(), shape.rows + shape.columns);
        let most_tiles = if measure == Measure::Drags { MOST_TILES_IN_DRAGS } else { MOST_TILES };
        (lines <= MAX_LINES && tiles <= most_tiles).then(|| {
            let scoring = tiles * lines / PAIRS_PER_WORK * strides(shape, measure).count() / 2;
            let moves = match measure {
                Measure::Shifts => tiles * lines / PAIRS_PER_MOVE,
                Measure::Drags => tiles * TENTHS_OF_A_DRAG_PER_TILE / 10,
            };
            Self { tiles, per_board: WORK_PER_BOARD + scoring, depth: EXTRA_MOVES + moves }
        })
    }

    pub(super) fn most_per_shard(self) -> usize {
        (SHARD_WORK / self.per_board).min(Link::MAX_WIDTH)
    }

    /// The widest beam that takes about this much work and at most this much memory.
    pub(super) fn width(self, work: u64, bytes: usize) -> usize {
        // The tiles are held for two depths at once.
        let each = 2 * self.tiles + size_of::<Link>() * self.depth + BYTES_PER_BOARD;
        ((work / (self.per_board * self.depth) as u64) as usize).min(bytes / each)
    }

    /// Whether this work pays for a beam that is wide enough to beat the other methods.
    pub(super) fn is_repaid_by(self, work: u64) -> bool {
        // This grows from 4 boards on 4x4, to 24 from 10x10.
        self.width(work, usize::MAX) >= (4 + self.tiles.pow(2) / 450).min(24)
    }
}

/// A block of lanes takes as long to score when it is part empty.
pub(super) fn whole_blocks(width: usize) -> usize {
    (width / BLOCK).max(1) * BLOCK
}
