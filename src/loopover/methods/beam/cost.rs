//! What a beam costs. Work is in about nanoseconds.

use super::changes::strides;
use super::geometry::{BYTE, MAX_LINES};
use super::select::BLOCK;
use super::shard::Link;
use crate::loopover::model::{Length, Measure, Picture, Shape};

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

/// For repeated tiles: the pairs that scoring does in a unit of work, and its work for each tile.
const LOOKS_PAIRS_PER_WORK: usize = 5;
const LOOKS_WORK_PER_TILE: usize = 2;

/// A wrong cell takes a move for every so many rows and columns, counting a few more than there
/// are.
const LOOKS_LINES_PER_MOVE: usize = 55;
const LOOKS_EXTRA_LINES: usize = 20;

/// A beam by colour is of no use below this width.
const NARROWEST_BY_LOOKS: usize = 16;

/// From these widths, by colour and by homes, each doubling gains little.
const WIDE_BY_LOOKS: usize = 1000;
const WIDE_BY_HOMES: usize = 256;

/// A narrower beam by colour takes about one move for each wrong cell and each this many lines, and a
/// quarter more for each doubling of two kinds.
const NARROW_LINES_PER_MOVE: usize = 20;

/// Above this many distinct tiles, routing beats a beam.
const MOST_TILES: usize = 216;

/// In drags, it is chains that do, and a beam goes about this many tenths of a move deep for each
/// tile that is wrong.
const MOST_TILES_IN_DRAGS: usize = 150;
const TENTHS_OF_A_DRAG_PER_TILE: usize = 11;

/// What a beam costs on one board.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// The size of one board.
    bytes: usize,
    /// A narrower beam does not beat the other methods.
    narrowest: usize,
    /// From this width, each doubling gains little.
    pub(super) wide: usize,
    /// About how long a narrow beam's solution is, if that is known.
    narrow_length: Length,
    /// The work of one board at one depth.
    pub(super) per_board: usize,
    /// About how deep the beam goes.
    pub(super) depth: usize,
}

impl Cost {
    /// Gives `None` if the board does not fit a beam.
    pub(super) fn for_repeated_tiles(picture: &Picture, measure: Measure) -> Option<Self> {
        let (shape, has_blanks) = (picture.shape, usize::from(picture.blank.is_some()));
        let (tiles, lines) = (shape.tiles(), shape.rows + shape.columns);
        (lines <= MAX_LINES && picture.kinds + has_blanks <= BYTE).then(|| {
            let (wrong, doublings) =
                (picture.wrong_cells().count(), picture.kinds.ilog2() as usize);
            let scoring = LOOKS_WORK_PER_TILE * tiles + tiles * lines / LOOKS_PAIRS_PER_WORK;
            let (narrow_length, depth) = match measure {
                Measure::Shifts => (
                    wrong * lines * (doublings + 3) / (4 * NARROW_LINES_PER_MOVE),
                    (1 + has_blanks) * wrong * (lines + LOOKS_EXTRA_LINES) / LOOKS_LINES_PER_MOVE,
                ),
                Measure::Drags => (wrong * 2 / 3, (1 + has_blanks) * wrong * (doublings + 3) / 8),
            };
            Self {
                bytes: tiles,
                narrowest: NARROWEST_BY_LOOKS,
                wide: WIDE_BY_LOOKS,
                narrow_length: Length(narrow_length),
                per_board: per_board(shape, measure, scoring),
                depth: depth + EXTRA_MOVES,
            }
        })
    }

    pub(super) fn for_distinct_tiles(shape: Shape, measure: Measure) -> Option<Self> {
        let (tiles, lines) = (shape.tiles(), shape.rows + shape.columns);
        let most_tiles = if measure == Measure::Drags { MOST_TILES_IN_DRAGS } else { MOST_TILES };
        (lines <= MAX_LINES && tiles <= most_tiles).then(|| Self {
            bytes: tiles,
            // This grows from 4 boards on 4x4, to 24 from 10x10.
            narrowest: (4 + tiles * tiles / 450).min(24),
            wide: WIDE_BY_HOMES,
            narrow_length: Length(0),
            per_board: per_board(shape, measure, tiles * lines / PAIRS_PER_WORK),
            depth: EXTRA_MOVES
                + match measure {
                    Measure::Shifts => tiles * lines / PAIRS_PER_MOVE,
                    Measure::Drags => tiles * TENTHS_OF_A_DRAG_PER_TILE / 10,
                },
        })
    }

    pub(super) fn most_per_shard(self) -> usize {
        (SHARD_WORK / self.per_board).min(Link::MAX_WIDTH)
    }

    /// The widest beam that takes about this much work and at most this much memory.
    pub(super) fn width(self, work: u64, bytes: usize) -> usize {
        // The tiles are held for two depths at once.
        let each = 2 * self.bytes + size_of::<Link>() * self.depth + BYTES_PER_BOARD;
        ((work / (self.per_board * self.depth) as u64) as usize).min(bytes / each)
    }

    /// A first guess at the length, which is 0 for a wide beam. `None` if the beam would be too narrow.
    pub(super) fn estimate(self, work: u64) -> Option<Length> {
        let width = self.width(work, usize::MAX);
        (width >= self.narrowest).then_some(if width < self.wide {
            self.narrow_length
        } else {
            Length(0)
        })
    }
}

/// `scoring` is the work for one stride along each axis.
fn per_board(shape: Shape, measure: Measure, scoring: usize) -> usize {
    WORK_PER_BOARD + scoring * strides(shape, measure).count() / 2
}

/// A block of lanes takes as long to score when it is part empty.
pub(super) fn whole_blocks(width: usize) -> usize {
    (width / BLOCK).max(1) * BLOCK
}
