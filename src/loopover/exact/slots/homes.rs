//! The slot bound of one board, of any size.

use std::borrow::Cow;

use super::costs::{Costs, TileCost};
use crate::loopover::model::{Axis, Board, Goal, Length, Place, Shape};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, collected, filled};

/// The home of a loose tile.
pub(super) const LOOSE: Place = Place { row: u16::MAX, column: u16::MAX };

/// The work of sorting a tile into its slot, in about nanoseconds.
const TILE_WORK: u64 = 12;

/// The slots that are checked for clashes in one unit of work.
const SLOTS_PER_WORK: u64 = 6;

/// Each tile's home, in reading order.
pub(crate) struct Homes<'a> {
    pub(super) board: &'a Board,
    pub(super) homes: Cow<'a, [Place]>,
}

impl<'a> Homes<'a> {
    pub(crate) fn new(board: &'a Board) -> Fallible<Self> {
        let homes = match &board.goal {
            Goal::Distinct(tiles) => Cow::Borrowed(&tiles.homes[..]),
            Goal::Kinds(picture) => {
                // For each kind, the one cell that wants it, or `LOOSE` if it is blank or repeats.
                let mut home_of_kind = filled(None, picture.kinds)?;
                for (place, &kind) in board.shape.places().zip(&picture.wanted) {
                    let is_first = home_of_kind[kind as usize].is_none() && !picture.is_blank(kind);
                    home_of_kind[kind as usize] = Some(if is_first { place } else { LOOSE });
                }
                let home = |&kind: &u32| home_of_kind[kind as usize].unwrap_or(LOOSE);
                Cow::Owned(collected(picture.held.iter().map(home))?)
            }
        };
        Ok(Self { board, homes })
    }

    /// The work of `bound`, in about nanoseconds.
    pub(crate) fn work(shape: Shape) -> u64 {
        shape.tiles() as u64
            * (2 * TILE_WORK + (shape.rows + shape.columns) as u64 / SLOTS_PER_WORK)
    }

    /// How many tiles have one home.
    pub(crate) fn count(&self) -> usize {
        self.homes.iter().filter(|&&home| home != LOOSE).count()
    }

    /// The cells of the loose tiles that may not end just anywhere.
    pub(crate) fn repeated(&self) -> impl Iterator<Item = usize> {
        (0..self.homes.len())
            .filter(|&cell| self.homes[cell] == LOOSE && !self.board.is_blank(cell))
    }

    /// For each axis, a lower bound on the moves along it.
    pub(crate) fn bound(&self, meter: &mut Meter<'_>) -> Step<[Length; 2]> {
        let [rows, columns] = Axis::BOTH.map(|axis| -> Step<_> {
            let costs = Costs::new(self.board.measure, self.board.shape.length(axis));
            Ok(Length(self.sum(axis, meter)?.div_ceil(costs.per_move().into()) as usize))
        });
        Ok([rows?, columns?])
    }

    /// The axis's sum: the cost of the tiles' fewest steps, and of the least waste.
    pub(super) fn sum(&self, axis: Axis, meter: &mut Meter<'_>) -> Step<u64> {
        let Board { shape, measure, .. } = *self.board;
        let (lines, length) = (shape.lines(axis), shape.length(axis));
        let costs = Costs::new(measure, length);
        let by_offset = collected((0..length as i32).map(|offset| costs.of(offset)))?;
        let unmarked = costs.no_direction();
        let [leavers, arrivers] =
            [unmarked.leaver, unmarked.arriver].map(|mark| filled(mark, shape.tiles()));
        let (mut leavers, mut arrivers) = (leavers?, arrivers?);
        // For each ring and each turn of it, the tiles that go home without leaving their slots.
        let mut stayers = filled(0_u16, shape.tiles())?;
        let mut sum = 0;
        let index =
            |place: Place| usize::from(place.along(axis)) * lines + usize::from(place.line(axis));
        let offset = |from: u16, to: u16, modulus: usize| {
            usize::from(to) + if to < from { modulus } else { 0 } - usize::from(from)
        };
        for (place, &home) in shape.places().zip(&*self.homes).filter(|tile| *tile.1 != LOOSE) {
            meter.spend(TILE_WORK)?;
            let TileCost { steps, marks } =
                by_offset[offset(place.along(axis), home.along(axis), length)];
            leavers[index(place)] = marks.leaver;
            arrivers[index(home)] = marks.arriver;
            if steps == 0 {
                let turn = offset(place.line(axis), home.line(axis), lines);
                stayers[usize::from(place.along(axis)) * lines + turn] += 1;
            }
            // A tile in its home column pays for leaving here, and is refunded below if it stays.
            sum += u64::from(if steps == 0 { costs.leaving } else { steps });
        }
        let clashes = |leavers: &[u8], arrivers: &[u8]| -> u16 {
            leavers.iter().zip(arrivers).map(|(a, b)| u16::from(a & b != 0)).sum()
        };
        let rings = leavers.chunks(lines).zip(arrivers.chunks(lines)).zip(stayers.chunks(lines));
        for ((leavers, arrivers), stayers) in rings {
            let mut least = i64::MAX;
            for (turn, &stayers) in stayers.iter().enumerate() {
                meter.spend(lines as u64 / SLOTS_PER_WORK)?;
                let clashes = clashes(leavers, &arrivers[turn..])
                    + clashes(&leavers[lines - turn..], arrivers);
                let refund = costs.leaving * u32::from(stayers);
                least = least.min(i64::from(clashes) - i64::from(refund));
            }
            sum = sum.saturating_add_signed(least);
        }
        Ok(sum)
    }
}
