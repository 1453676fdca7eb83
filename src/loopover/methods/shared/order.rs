//! Tells a board with some order left in it from a random one, at a glance.

use crate::loopover::model::{Axis, Board, Matched, Picture, Place};
use crate::memory::{Fallible, filled};

/// About how many lines of each kind are looked at.
const LINES: usize = 24;

/// Agreement must exceed chance by this many standard deviations, and by one part in this many.
const DEVIATIONS: u64 = 4;
const EXCESS_PARTS: u64 = 8;

/// From this many tiles of each kind, a matching throws away most of the freedom.
const TILES_PER_KIND: usize = 2;

/// `matched` is the board itself, or a matching of its equal tiles.
pub(super) fn is_orderly(board: &Board, matched: &Matched) -> Fallible<bool> {
    with_few_colours(board).map_or_else(|| offsets_agree(board, matched), looks_orderly)
}

/// The board's picture, if going by its looks does better than any matching could.
pub(crate) fn with_few_colours(board: &Board) -> Option<&Picture> {
    board.picture().filter(|picture| {
        let kinds = picture.kinds - usize::from(picture.blank.is_some());
        picture.has_surplus || kinds * TILES_PER_KIND <= picture.wanted_tiles()
    })
}

/// Whether tiles on one line agree on their offset from home more often than chance would have it.
///
/// They do if many are at home, if lines were moved together, and if no tile has gone far. In a
/// mirror image they agree far more often, or far less.
fn offsets_agree(board: &Board, matched: &Matched) -> Fallible<bool> {
    let shape = board.shape;
    let mut counts = filled(0_u64, shape.rows.max(shape.columns))?;
    // The pairs on lines of one kind that agree along an axis, and how many would by chance.
    let mut tally = |kind: Axis, axis: Axis| {
        let (lines, offsets, mut agreeing, mut pairs) =
            (shape.lines(kind), shape.length(axis), 0, 0);
        for line in
            (0..lines as u16).step_by(if board.is_inverse() { 1 } else { lines.div_ceil(LINES) })
        {
            counts[..offsets].fill(0);
            let places = (0..shape.length(kind) as u16).map(|along| Place::on(kind, line, along));
            for (seen, place) in
                places.filter(|&place| !board.is_blank(shape.index(place))).enumerate()
            {
                let [from, to] = [place, matched.homes[shape.index(place)]]
                    .map(|end| usize::from(end.along(axis)));
                let count = &mut counts[to + if to < from { offsets } else { 0 } - from];
                (agreeing, pairs) = (agreeing + *count, pairs + seen as u64);
                *count += 1;
            }
        }
        (agreeing, pairs / offsets as u64)
    };
    let stands_out = |(agreeing, chance): (u64, u64)| {
        agreeing.abs_diff(chance)
            > chance / EXCESS_PARTS + (DEVIATIONS.pow(2) * (chance + 1)).isqrt()
            || agreeing == 0 && chance >= DEVIATIONS.pow(2)
    };
    let [along, across] = [|axis| axis, Axis::other]
        .map(|of: fn(Axis) -> Axis| Axis::BOTH.map(|kind| tally(kind, of(kind))));
    Ok([along, across]
        .into_iter()
        .flat_map(|[rows, columns]| [rows, columns, (rows.0 + columns.0, rows.1 + columns.1)])
        .any(stands_out))
}

/// Whether more cells look right than chance would have it. With few kinds of tile, a matching can
/// keep every tile near home, so it makes even a random board seem orderly.
fn looks_orderly(picture: &Picture) -> Fallible<bool> {
    let mut counts = filled(0_u64, picture.kinds)?;
    picture.wanted.iter().for_each(|&kind| counts[kind as usize] += 1);
    let (cells, tiles) = (picture.shape.tiles() as u64, picture.wanted_tiles().max(1) as u64);
    let wanted = picture.held.iter().filter(|&&kind| !picture.is_blank(kind));
    let chance = wanted.map(|&kind| counts[kind as usize]).sum::<u64>() / cells;
    let right = tiles - picture.wrong_cells().count() as u64;
    let margin = (DEVIATIONS.pow(2) * chance * (tiles - chance) / tiles).isqrt();
    Ok(right > chance + margin)
}
