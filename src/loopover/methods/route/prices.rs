//! What a tile pays for ending away from home, and what moves cost, as the cooling goes on.
//!
//! At first a tile pays little, and mostly for being far, so the tiles find their region before any
//! is held fast. The numbers were fitted as `benches/tune.py` does it, to random and deeply
//! scrambled boards of 15 to 40 a side.

use crate::loopover::methods::cooling::{BIT, log};
use crate::loopover::model::{Place, Shape, ring_distance};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, filled};

/// The prices change this many times.
pub(super) const STAGES: i32 = 32;

/// Prices at the start, the middle and the end of the cooling, in parts of a bit.
type Schedule = [i32; 3];

/// What a stray pays: once, for each doubling of its distance in a straight line, and for each cell
/// of that after the first.
const ASTRAY: Schedule = [150, 700, 3650];
const PER_DOUBLING: Schedule = [280, 680, 400];
const PER_CELL: Schedule = [45, 580, 400];

/// What a move costs, and more for each doubling of the tiles, which give it more chances to gain.
const MOVE: Schedule = [904, 474, 134];
const MOVE_PER_DOUBLING: i32 = 40;

/// What a drag costs besides its moves. Long drags mix better than the same moves apart.
const DRAG: i32 = 315;

/// A tile's price, by the difference between the labels of its home and of where it ends.
pub(super) type Table = [i16; 1 << u16::BITS];
pub(super) const MOST_TILES: usize = 1 << (u16::BITS - 2);

/// The work of making the table, in about nanoseconds for each tile.
const WORK_PER_TILE: u64 = 20;

pub(super) struct Prices {
    shape: Shape,
    table: Vec<i16>,
    per_move: i32,
}

/// The difference of two labels tells the offset between their places.
pub(super) fn label(shape: Shape, place: Place) -> u16 {
    place.row * 2 * shape.columns as u16 + place.column
}

impl Prices {
    pub(super) fn new(shape: Shape) -> Fallible<Self> {
        Ok(Self { shape, table: filled(0, 1 << u16::BITS)?, per_move: 0 })
    }

    #[inline]
    pub(super) fn table(&self) -> &Table {
        self.table.first_chunk().expect("it was made so")
    }

    /// What it costs to move a line by `more`, where it moves by `amount` already.
    #[inline]
    pub(super) fn longer_drag(&self, amount: i32, more: i32) -> i32 {
        let price = |amount: i32| self.per_move * amount.abs() + DRAG * i32::from(amount != 0);
        price(amount + more) - price(amount)
    }

    pub(super) fn set(&mut self, stage: i32, meter: &mut Meter<'_>) -> Step {
        let (shape, half) = (self.shape, STAGES / 2);
        let now = |schedule: Schedule| {
            let [from, to] = [0, 1].map(|next| schedule[(stage / half) as usize + next]);
            from + (to - from) * (2 * (stage % half) + 1) / STAGES
        };
        self.per_move = now(MOVE) + MOVE_PER_DOUBLING * log(shape.tiles() as u64) / BIT;
        let [astray, per_doubling, per_cell] = [ASTRAY, PER_DOUBLING, PER_CELL].map(now);
        for Place { row, column } in shape.places().skip(1) {
            let sides = [(row, shape.rows), (column, shape.columns)];
            let [down, across] = sides.map(|(at, side)| ring_distance(0, at.into(), side) as u64);
            let square = down * down + across * across;
            let distance = (square * (BIT * BIT) as u64).isqrt() as i32;
            let further = per_doubling * log(square) / 2 + per_cell * (distance - BIT);
            let price = (astray + further / BIT).min(i16::MAX.into()) as i16;
            let start = label(shape, Place { row, column: 0 });
            for offset in [start + column, start.wrapping_sub(column)] {
                self.table[usize::from(offset)] = price;
                self.table[usize::from(offset.wrapping_neg())] = price;
            }
        }
        meter.spend(WORK_PER_TILE * shape.tiles() as u64)
    }
}
