//! The work and the memory that a beam takes.

use super::changes::move_classes;
use super::geometry::MAX_LINES;
use super::select::BLOCK;
use super::shard::Link;
use crate::loopover::model::{Measure, Shape};

/// The work of hashing, choosing and building one board.
const WORK_PER_BOARD: usize = 110;

/// Scoring pairs each tile with every other on its row and its column. `PAIRS_PER_WORK` such pairs
/// take one unit of work.
const PAIRS_PER_WORK: usize = 5;

/// In shifts, a random board takes about one move for every `PAIRS_PER_MOVE` such pairs. In either
/// measure it takes `EXTRA_MOVES` more.
const PAIRS_PER_MOVE: usize = 11;
const EXTRA_MOVES: usize = 4;

/// The memory for one board besides its tiles and links: its children, its scores, and its entries
/// in the table of boards already seen.
const BYTES_PER_BOARD: usize = 130;

/// The most work in one shard's step: small enough to stay in the cache and to stop soon.
const MAX_SHARD_WORK: usize = 300_000;

/// The largest board for a beam. Above it, routing does better in shifts, and chains do in drags.
const MAX_TILES: usize = 216;
const MAX_TILES_IN_DRAGS: usize = 150;

/// In drags, about how deep a beam goes for each tile.
const TENTHS_OF_A_DRAG_PER_TILE: usize = 11;

/// The narrowest beam that can beat the other methods has `MIN_WIDTH` boards, and one more for
/// every `SQUARED_TILES_PER_WIDTH` in the square of the number of tiles, up to `AMPLE_WIDTH`. That
/// is 4 boards on 4x4, and 24 from 10x10.
const MIN_WIDTH: usize = 4;
const SQUARED_TILES_PER_WIDTH: usize = 450;
const AMPLE_WIDTH: usize = 24;

/// What a beam costs for one shape and measure.
#[derive(Clone, Copy)]
pub(super) struct CostModel {
    tiles: usize,
    /// The work of one board at one depth.
    pub(super) per_board: usize,
    /// About how deep the beam goes.
    pub(super) depth: usize,
}

impl CostModel {
    /// Gives `None` if the board does not fit a beam.
    pub(super) fn new(shape: Shape, measure: Measure) -> Option<Self> {
        let (tiles, lines) = (shape.tiles(), shape.rows + shape.columns);
        let max_tiles = if measure == Measure::Drags { MAX_TILES_IN_DRAGS } else { MAX_TILES };
        (lines <= MAX_LINES && tiles <= max_tiles).then(|| {
            let scoring = tiles * lines / PAIRS_PER_WORK * move_classes(shape, measure).count() / 2;
            let moves = match measure {
                Measure::Shifts => tiles * lines / PAIRS_PER_MOVE,
                Measure::Drags => tiles * TENTHS_OF_A_DRAG_PER_TILE / 10,
            };
            Self { tiles, per_board: WORK_PER_BOARD + scoring, depth: EXTRA_MOVES + moves }
        })
    }

    pub(super) fn max_shard_width(self) -> usize {
        (MAX_SHARD_WORK / self.per_board).min(Link::MAX_WIDTH)
    }

    /// The width of the widest beam that takes about `work` and at most `max_bytes`.
    pub(super) fn width(self, work: u64, max_bytes: usize) -> usize {
        // The tiles are held for two depths at once.
        let bytes_each = 2 * self.tiles + size_of::<Link>() * self.depth + BYTES_PER_BOARD;
        let work_each = (self.per_board * self.depth) as u64;
        ((work / work_each) as usize).min(max_bytes / bytes_each)
    }

    /// Whether `work` pays for a beam that is wide enough to beat the other methods.
    pub(super) fn is_worth_running(self, work: u64) -> bool {
        let min_width = (MIN_WIDTH + self.tiles.pow(2) / SQUARED_TILES_PER_WIDTH).min(AMPLE_WIDTH);
        self.width(work, usize::MAX) >= min_width
    }
}

/// Rounds a width down to whole blocks, and to one at least. A block takes as long to score when it
/// is partly empty.
pub(super) fn whole_blocks(width: usize) -> usize {
    (width / BLOCK).max(1) * BLOCK
}
