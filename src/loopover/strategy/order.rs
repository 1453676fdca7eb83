//! Tells a board with some order left in it from a random one, at a glance.

use crate::loopover::model::{Axis, Board, Matched, Picture, Place};
use crate::memory::{Fallible, filled};

/// About how many lines of each kind are looked at.
const LINES: usize = 24;

/// Agreement must exceed chance by this many standard deviations, and by one part in this many.
const DEVIATIONS: u64 = 4;
const EXCESS_PARTS: u64 = 8;

/// If fewer cells than this look right by chance, the tiles are nearly distinct.
const FEW_BY_CHANCE: u64 = 4;

/// `matched` is the board itself, or a matching of its equal tiles.
pub(super) fn is_orderly(board: &Board, matched: &Matched) -> Fallible<bool> {
    Ok(offsets_agree(matched)? && board.picture().map_or(Ok(true), looks_orderly)?)
}

/// Whether tiles on one line agree on their offset from home more often than chance would have it.
///
/// They do if many are at home, if lines were moved together, and if no tile has gone far.
fn offsets_agree(board: &Matched) -> Fallible<bool> {
    let shape = board.shape;
    let mut counts = filled(0_u64, shape.rows.max(shape.columns))?;
    // For each axis, the pairs that agree, and how many would by chance.
    let [rows, columns] = Axis::BOTH.map(|axis| {
        let (length, lines) = (shape.length(axis), shape.lines(axis));
        let (mut agreeing, mut pairs) = (0, 0);
        for line in (0..lines as u16).step_by(lines.div_ceil(LINES)) {
            counts[..length].fill(0);
            for along in 0..length as u16 {
                let home = board.homes[shape.index(Place::on(axis, line, along))].along(axis);
                let offset = usize::from(home) + if home < along { length } else { 0 };
                let count = &mut counts[offset - usize::from(along)];
                agreeing += *count;
                *count += 1;
            }
            pairs += (length * (length - 1) / 2) as u64;
        }
        (agreeing, pairs / length as u64)
    });
    let stands_out = |(agreeing, chance): (u64, u64)| {
        agreeing > chance + chance / EXCESS_PARTS + (DEVIATIONS.pow(2) * chance).isqrt()
    };
    Ok([rows, columns, (rows.0 + columns.0, rows.1 + columns.1)].into_iter().any(stands_out))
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
    Ok(chance < FEW_BY_CHANCE && picture.blank.is_none()
        || right > chance + margin.max(FEW_BY_CHANCE - 1))
}
