//! A small board as a record of bytes, and all that a search looks up about it.
//!
//! A record has a few bytes for the search, then each cell's tile, then where the tile of each home
//! is, and then the moves so far. A place is one byte: a row and a column of four bits each.

use fearless_simd::Level;

use super::homes::{Homes, LOOSE};
use super::prices::{Prices, STAYS};
use crate::loopover::methods::lanes::SHORT;
use crate::loopover::model::{Axis, Board, Drag, Place, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow, collected, filled};

/// The most lines of each kind. The next number marks a loose tile.
pub(crate) const MOST_LINES: usize = 15;
pub(super) const NOWHERE: u8 = MOST_LINES as u8;

/// Where the bytes of a record are. The first few are pairs, with one for each axis.
pub(super) mod at {
    /// The low byte of the bound's sum, and the high one.
    pub(crate) const SUM: [usize; 2] = [0, 2];
    /// How much a move may add to that sum. It is signed.
    pub(crate) const ROOM: usize = 4;
    /// The moves that may follow are those from this number on, and one other.
    pub(crate) const FIRST: usize = 6;
    pub(crate) const AGAIN: usize = 8;
    /// How many times running the last move has been made.
    pub(crate) const REPEATS: usize = 10;
    /// Whether the moves that have a known parity are still to be odd.
    pub(crate) const IS_ODD: usize = 11;
    /// Where the places of loose tiles are written, and never read.
    pub(super) const UNUSED: usize = 12;
    pub(crate) const TILES: usize = 13;
}

/// What a number of four bits is looked up in.
pub(super) type Table = [u8; SHORT];

/// For one position along the lines.
pub(super) struct Position {
    /// By the home of a tile that is here: the price of its steps, and `NOWHERE` unless its home is
    /// here too.
    pub(super) steps: Table,
    pub(super) away: Table,
    /// Its mark as a leaver, and by the position of a tile whose home is here, its mark as an arriver.
    pub(super) marks: [Table; 2],
    /// The same for a tile that has just moved. If that has brought it to its home position, its two
    /// marks clash with each other alone, and that takes back what it pays for leaving.
    pub(super) new_marks: [Table; 2],
    /// By its home, what its clash as a leaver costs, and what it pays besides.
    pub(super) new_clash: Table,
    pub(super) new_steps: Table,
}

/// For one line, and for a turn of the rings by its number.
pub(super) struct Line {
    /// By a tile's home line, the turn that takes it there.
    pub(super) turn: Table,
    /// By that turn, what a tile at its home position pays.
    pub(super) leaving: Table,
}

pub(super) struct Along {
    pub(super) positions: Vec<Position>,
    pub(super) lines: Vec<Line>,
    /// A move's number is its line's times the number of amounts, plus its amount's.
    pub(super) amounts: Vec<i32>,
    pub(super) per_move: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Carry {
    pub(super) from: u16,
    pub(super) to: u16,
    pub(super) place: u8,
}

pub(super) struct Single {
    pub(super) drag: Drag,
    /// Its number along its axis, and that of the next line's first move.
    pub(super) number: u8,
    pub(super) next_line: u8,
    /// How often running a shortest solution may make it.
    pub(super) most_repeats: u8,
    pub(super) carries: Vec<Carry>,
}

pub(crate) struct Slots<'a> {
    pub(super) board: &'a Board,
    pub(super) axes: [Along; 2],
    /// The row moves, and then the column moves.
    pub(super) singles: Vec<Single>,
    /// By a tile's home, where a record has that tile's place.
    pub(super) places: [u16; 256],
    /// The board's own record, without moves, and its sums.
    pub(super) root: Vec<u8>,
    pub(super) sums: [u32; 2],
    /// The cells of the tiles that the bound knows nothing of, but that are wanted somewhere.
    pub(super) repeated: Vec<usize>,
    /// The instruction set. Each gives the same moves.
    pub(crate) level: Level,
}

fn byte(place: Place) -> u8 {
    if place == LOOSE { u8::MAX } else { (place.row << 4 | place.column) as u8 }
}

impl<'a> Slots<'a> {
    pub(crate) fn new(homes: &Homes<'a>, meter: &mut Meter<'_>) -> Step<Self> {
        let (board, shape) = (homes.board, homes.board.shape);
        let mut places = [at::UNUSED as u16; 256];
        for (place, cell) in shape.places().zip(at::TILES + shape.tiles()..) {
            places[usize::from(byte(place))] = cell as u16;
        }
        let mut root = filled(u8::MAX, (at::TILES + 2 * shape.tiles()).next_multiple_of(SHORT))?;
        for ((place, &home), cell) in shape.places().zip(&*homes.homes).zip(at::TILES..) {
            root[cell] = byte(home);
            root[usize::from(places[usize::from(byte(home))])] = byte(place);
        }
        let axes = [Along::new(board, Axis::Row)?, Along::new(board, Axis::Column)?];
        let mut singles = Vec::new();
        for (axis, along) in Axis::BOTH.into_iter().zip(&axes) {
            for line in 0..shape.lines(axis) {
                for (index, &amount) in along.amounts.iter().enumerate() {
                    let drag = Drag { axis, line: line as u16, amount };
                    singles.try_push(Single::new(board, drag, index, along.amounts.len())?)?;
                }
            }
        }
        Ok(Self {
            board,
            axes,
            singles,
            places,
            root,
            sums: [homes.sum(Axis::Row, meter)? as u32, homes.sum(Axis::Column, meter)? as u32],
            repeated: collected(homes.repeated())?,
            level: Level::new(),
        })
    }
}

impl Along {
    fn new(board: &Board, axis: Axis) -> Fallible<Self> {
        let (lines, length) = (board.shape.lines(axis), board.shape.length(axis));
        let prices = Prices::new(board.measure, length);
        let by_way = collected((0..length as i32).map(|way| prices.of(way)))?;
        let table = |count: usize, other: u8, entry: &dyn Fn(usize) -> u8| -> Table {
            std::array::from_fn(|index| if index < count { entry(index) } else { other })
        };
        let way = |from: usize, to: usize| by_way[(to + length - from) % length];
        let position = |here| {
            let unless_home = |usual: Table, entry: u8| {
                std::array::from_fn(|other| if other == here { entry } else { usual[other] })
            };
            let steps = table(length, 0, &|home| way(here, home).0 as u8);
            let marks = [
                table(length, prices.no_marks()[0], &|home| way(here, home).1[0]),
                table(length, prices.no_marks()[1], &|from| way(from, here).1[1]),
            ];
            Position {
                steps,
                away: unless_home([NOWHERE; SHORT], 0),
                marks,
                new_marks: marks.map(|marks| unless_home(marks, STAYS)),
                new_clash: unless_home([1; SHORT], (prices.leaving as u8).wrapping_neg()),
                new_steps: unless_home(steps, prices.leaving as u8),
            }
        };
        let line = |line| Line {
            turn: table(lines, NOWHERE, &|home| ((home + lines - line) % lines) as u8),
            leaving: table(lines, 0, &|turn| if turn == line { 0 } else { prices.leaving as u8 }),
        };
        let amounts = board.measure.amounts(length);
        Ok(Self {
            positions: collected((0..length).map(position))?,
            lines: collected((0..lines).map(line))?,
            amounts: collected(
                amounts.filter(|&amount| board.measure.may_go_on(0, amount, length)),
            )?,
            per_move: prices.per_move(),
        })
    }
}

impl Single {
    fn new(board: &Board, drag: Drag, index: usize, amounts: usize) -> Fallible<Self> {
        let (&Board { shape, measure, .. }, Drag { axis, line, amount }) = (board, drag);
        let length = shape.length(axis);
        let carry = |along| {
            let from = Place::on(axis, line, along as u16);
            let ends = [from, carried(shape, from, drag)];
            let [from, to] = ends.map(|place| (at::TILES + shape.index(place)) as u16);
            Carry { from, to, place: byte(ends[1]) }
        };
        let repeats = (0..).take_while(|&done| measure.may_go_on(done * amount, amount, length));
        Ok(Self {
            drag,
            number: (usize::from(line) * amounts + index) as u8,
            next_line: ((usize::from(line) + 1) * amounts) as u8,
            most_repeats: repeats.count() as u8,
            carries: collected((0..length).map(carry))?,
        })
    }
}
