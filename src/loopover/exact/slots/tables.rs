//! A small board as bytes, and all that a search looks up about it.
//!
//! A board has a byte for each cell, with the home of the tile there, and then a byte for each
//! home, with the place of its tile. A place is a row and a column of four bits each. A move along
//! a known axis is one byte too, its *number*: its line, and then the index of its amount. A
//! *position* is how far along its line a cell is, so the cells at one position make a ring.

use fearless_simd::Level;

use super::costs::{Costs, STAYS};
use super::homes::{Homes, LOOSE};
use crate::loopover::model::{Axis, Board, Drag, Place, carried};
use crate::loopover::search::lanes::LOOKUP_ENTRIES;
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow, collected, filled};

/// The most rows, and the most columns. Lines are numbered in four bits, and one value is kept for
/// `NOWHERE`.
pub(crate) const MAX_LINES: usize = 15;
/// Four bits that stand for no line, position, turn or amount, as in a loose tile's home.
pub(super) const NOWHERE: u8 = MAX_LINES as u8;
pub(super) const NO_MOVE: u8 = u8::MAX;

/// The shortest line on which a return, as `stage` defines it, wastes a whole move.
pub(super) const MIN_RETURNING_LINE: usize = 4;

/// A table that is indexed by four bits.
pub(super) type Lookup = [u8; LOOKUP_ENTRIES];

/// The tables for one position along the lines.
pub(super) struct Position {
    /// By the index of a move's amount, the position whose tile the move brings here.
    pub(super) sources: Lookup,
    /// By the home position of a tile that is here, the cost of the tile's fewest steps.
    pub(super) steps: Lookup,
    /// By the same, 0 if the home position is this one, or else `NOWHERE`.
    pub(super) away: Lookup,
    /// By the same, the tile's mark as a leaver.
    pub(super) leaver_marks: Lookup,
    /// By the position of a tile whose home is here, the tile's mark as an arriver.
    pub(super) arriver_marks: Lookup,
    /// The marks for a tile that has just moved. If the move has brought the tile to its home
    /// position, its two marks clash with each other alone, and that clash refunds its cost of
    /// leaving.
    pub(super) new_leaver_marks: Lookup,
    pub(super) new_arriver_marks: Lookup,
    /// By the home position of a tile that has just moved here, what its clash as a leaver costs:
    /// 1, or the refund as a negative byte.
    pub(super) new_clash: Lookup,
    /// By the same, the cost of the tile's steps, or of leaving if its home position is this one.
    pub(super) new_steps: Lookup,
}

/// The tables for line `i`, and for a turn of a ring by `i` cells.
pub(super) struct Line {
    /// By the home line of a tile on line `i`, the turn of its ring that takes the tile there.
    pub(super) turn: Lookup,
    /// By the turn that would take a tile home, what the tile pays for leaving if its ring turns by
    /// `i`. A tile outside its home position is looked up as `NOWHERE`, and pays nothing.
    pub(super) leaving: Lookup,
}

/// The tables for the moves along one axis.
pub(super) struct Along {
    pub(super) axis: Axis,
    /// In reading order, the distance from a cell to the next line, and to the next position.
    pub(super) strides: (usize, usize),
    pub(super) positions: Vec<Position>,
    pub(super) lines: Vec<Line>,
    /// The amounts of a move. The next four tables take an index into this list.
    pub(super) amounts: Vec<i32>,
    /// What the move adds to the place of a tile that does not go round the end of the line.
    pub(super) ahead: Lookup,
    /// What the move takes off the place of a tile that does.
    pub(super) back: Lookup,
    /// How many times running a shortest solution may make the move.
    pub(super) max_repeats: Lookup,
    /// The index of the amount that undoes the move, or `NOWHERE` on lines too short for returns.
    pub(super) returns: Lookup,
    /// The number of every move, and for each, the cells that its tiles go from and to.
    pub(super) moves: Vec<u8>,
    pub(super) carries: Vec<[[u8; 2]; MAX_LINES]>,
    /// One move, in the units of this axis's sum.
    pub(super) per_move: u32,
}

pub(crate) struct Slots<'a> {
    pub(super) board: &'a Board,
    pub(super) axes: [Along; 2],
    /// Each byte of the board, as seen from the near end and from the far end. See `stage`.
    pub(super) roots: Vec<[u8; 2]>,
    /// The board's sum for each axis, which is the same from both ends.
    pub(super) sums: [u32; 2],
    /// The cells of the tiles that the bound knows nothing of, but that are wanted somewhere.
    pub(super) repeated: Vec<usize>,
    /// The instruction set. All give the same moves.
    pub(crate) level: Level,
}

impl<'a> Slots<'a> {
    pub(crate) fn new(homes: &Homes<'a>, meter: &mut Meter<'_>) -> Step<Self> {
        let board = homes.board;
        let shape = board.shape;
        let tiles = shape.tiles();
        let byte = |place: Place| (place.row << 4 | place.column) as u8;
        let turned = |place| shape.place((tiles - 1 - shape.index(place)) as u32);
        let mut roots = filled([u8::MAX; 2], 2 * tiles)?;
        for (place, &home) in shape.places().zip(&*homes.homes).filter(|tile| *tile.1 != LOOSE) {
            for (end, (place, home)) in
                [(place, home), (turned(home), turned(place))].into_iter().enumerate()
            {
                roots[shape.index(place)][end] = byte(home);
                roots[tiles + shape.index(home)][end] = byte(place);
            }
        }
        Ok(Self {
            board,
            axes: [Along::new(board, Axis::Row)?, Along::new(board, Axis::Column)?],
            roots,
            sums: [homes.sum(Axis::Row, meter)? as u32, homes.sum(Axis::Column, meter)? as u32],
            repeated: collected(homes.repeated())?,
            level: Level::new(),
        })
    }
}

impl Along {
    pub(super) fn drag(&self, number: u8) -> Drag {
        let amount = self.amounts[usize::from(number & 15)];
        Drag { axis: self.axis, line: (number >> 4).into(), amount }
    }

    fn new(board: &Board, axis: Axis) -> Fallible<Self> {
        let (lines, length) = (board.shape.lines(axis), board.shape.length(axis));
        let costs = Costs::new(board.measure, length);
        let by_offset = collected((0..length as i32).map(|offset| costs.of(offset)))?;
        let table = |count: usize, other: u8, entry: &dyn Fn(usize) -> u8| -> Lookup {
            std::array::from_fn(|index| if index < count { entry(index) } else { other })
        };
        let may_turn_further =
            |done, amount| board.measure.may_turn_further(done * amount, amount, length);
        let amounts =
            collected(board.measure.amounts(length).filter(|&amount| may_turn_further(0, amount)))?;
        let by_amount = |entry: &dyn Fn(i32) -> i32| {
            table(amounts.len(), 0, &|index| entry(amounts[index]) as u8)
        };
        let around = |position: i32| position.rem_euclid(length as i32);
        let cost = |from: usize, to: usize| by_offset[(to + length - from) % length];
        let position = |here| {
            let unless_home = |usual: Lookup, entry: u8| {
                std::array::from_fn(|other| if other == here { entry } else { usual[other] })
            };
            let steps = table(length, 0, &|home| cost(here, home).steps as u8);
            let unmarked = costs.no_direction();
            let leaver_marks =
                table(length, unmarked.leaver, &|home| cost(here, home).marks.leaver);
            let arriver_marks =
                table(length, unmarked.arriver, &|from| cost(from, here).marks.arriver);
            Position {
                sources: by_amount(&|amount| around(here as i32 - amount)),
                steps,
                away: unless_home([NOWHERE; LOOKUP_ENTRIES], 0),
                leaver_marks,
                arriver_marks,
                new_leaver_marks: unless_home(leaver_marks, STAYS),
                new_arriver_marks: unless_home(arriver_marks, STAYS),
                new_clash: unless_home([1; LOOKUP_ENTRIES], (costs.leaving as u8).wrapping_neg()),
                new_steps: unless_home(steps, costs.leaving as u8),
            }
        };
        let line = |line| Line {
            turn: table(lines, NOWHERE, &|home| ((home + lines - line) % lines) as u8),
            leaving: table(lines, 0, &|turn| if turn == line { 0 } else { costs.leaving as u8 }),
        };
        let (mut moves, mut carries) = (Vec::new(), Vec::new());
        for line in 0..lines as u16 {
            for (&amount, number) in amounts.iter().zip(line << 4..) {
                moves.try_push(number as u8)?;
                carries.try_push(std::array::from_fn(|along| {
                    let from = Place::on(axis, line, (along % length) as u16);
                    [from, carried(board.shape, from, Drag { axis, line, amount })]
                        .map(|place| board.shape.index(place) as u8)
                }))?;
            }
        }
        let undoing = |index: usize| {
            let back = amounts.iter().position(|&other| around(amounts[index] + other) == 0);
            back.filter(|_| length >= MIN_RETURNING_LINE).map_or(NOWHERE, |back| back as u8)
        };
        Ok(Self {
            axis,
            strides: board.shape.strides(axis),
            positions: collected((0..length).map(position))?,
            lines: collected((0..lines).map(line))?,
            ahead: by_amount(&|amount| around(amount) << (4 * axis as usize)),
            back: by_amount(&|amount| around(-amount) << (4 * axis as usize)),
            max_repeats: by_amount(&|amount| {
                (0..).take_while(|&done| may_turn_further(done, amount)).count() as i32
            }),
            returns: table(amounts.len(), NOWHERE, &undoing),
            amounts,
            moves,
            carries,
            per_move: costs.per_move(),
        })
    }
}
