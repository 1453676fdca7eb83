//! Tells a board with some order left in it from a random one, at a glance.

use crate::loopover::model::{Axis, Board, Matched, Picture, Place};
use crate::memory::{Fallible, filled};

/// About how many rows, and how many columns, are sampled. A board with blanks has all its lines
/// read.
const SAMPLED_LINES: usize = 24;

/// Agreement must differ from chance by `DEVIATIONS` standard deviations. For offsets, the margin
/// is greater by `1 / EXCESS_PARTS` of the agreement by chance.
const DEVIATIONS: u64 = 4;
const EXCESS_PARTS: u64 = 8;

/// With at least `TILES_PER_KIND` tiles of each kind on average, a matching throws away most of the
/// freedom that equal tiles give.
const TILES_PER_KIND: usize = 2;

/// Whether the board is nearer to solved, or more regular, than a random one. `matched` is the
/// board itself, or a matching of its equal tiles.
pub(super) fn is_orderly(board: &Board, matched: &Matched) -> Fallible<bool> {
    with_few_colours(board).map_or_else(|| offsets_agree(board, matched), colours_agree)
}

/// The board's picture, if going by colour does better than any matching could.
pub(crate) fn with_few_colours(board: &Board) -> Option<&Picture> {
    board.picture().filter(|picture| {
        let kinds = picture.kinds - usize::from(picture.blank.is_some());
        picture.has_surplus || kinds * TILES_PER_KIND <= picture.wanted_tiles()
    })
}

/// Pairs of tiles that share a line: how many have the same offset from home, and how many would
/// by chance.
#[derive(Clone, Copy)]
struct Tally {
    agreeing: u64,
    chance: u64,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self { agreeing: self.agreeing + other.agreeing, chance: self.chance + other.chance }
    }

    fn stands_out(self) -> bool {
        let Self { agreeing, chance } = self;
        let margin = chance / EXCESS_PARTS + (DEVIATIONS.pow(2) * (chance + 1)).isqrt();
        let is_oddly_zero = agreeing == 0 && chance >= DEVIATIONS.pow(2);
        agreeing.abs_diff(chance) > margin || is_oddly_zero
    }
}

/// Whether tiles on one line agree on their offset from home more often than chance would have it.
///
/// Tiles agree if many are at home, if lines were moved together, and if no tile has gone far. In a
/// mirror image they agree far more often, or far less.
fn offsets_agree(board: &Board, matched: &Matched) -> Fallible<bool> {
    let shape = board.shape;
    let mut counts = filled(0_u64, shape.rows.max(shape.columns))?;
    // Tallies the pairs on the lines of `line_axis`, by their offsets along `offset_axis`.
    let mut tally = |line_axis: Axis, offset_axis: Axis| {
        let lines = shape.lines(line_axis);
        let offsets = shape.length(offset_axis);
        let stride = if board.is_inverse() { 1 } else { lines.div_ceil(SAMPLED_LINES) };
        let (mut agreeing, mut pairs) = (0, 0);
        for line in (0..lines as u16).step_by(stride) {
            counts[..offsets].fill(0);
            let places =
                (0..shape.length(line_axis) as u16).map(|along| Place::on(line_axis, line, along));
            for (seen, place) in
                places.filter(|&place| !board.is_blank(shape.index(place))).enumerate()
            {
                let [from, to] = [place, matched.homes[shape.index(place)]]
                    .map(|end| usize::from(end.along(offset_axis)));
                let offset = to + if to < from { offsets } else { 0 } - from;
                agreeing += counts[offset];
                pairs += seen as u64;
                counts[offset] += 1;
            }
        }
        Tally { agreeing, chance: pairs / offsets as u64 }
    };
    let along = Axis::BOTH.map(|axis| tally(axis, axis));
    let across = Axis::BOTH.map(|axis| tally(axis, axis.other()));
    Ok([along, across]
        .into_iter()
        .flat_map(|[rows, columns]| [rows, columns, rows.plus(columns)])
        .any(Tally::stands_out))
}

/// Whether more cells hold the right colour than chance would have it. Offsets are no guide here:
/// with few kinds of tile, a matching can keep every tile near home even on a random board.
fn colours_agree(picture: &Picture) -> Fallible<bool> {
    let mut counts = filled(0_u64, picture.kinds)?;
    picture.wanted.iter().for_each(|&kind| counts[kind as usize] += 1);
    let cells = picture.shape.tiles() as u64;
    let tiles = picture.wanted_tiles().max(1) as u64;
    let wanted = picture.held.iter().filter(|&&kind| !picture.is_blank(kind));
    let chance = wanted.map(|&kind| counts[kind as usize]).sum::<u64>() / cells;
    let right = tiles - picture.misplaced_cells().count() as u64;
    let margin = (DEVIATIONS.pow(2) * chance * (tiles - chance) / tiles).isqrt();
    Ok(right > chance + margin)
}
