//! A small board as bytes, and all that a search looks up about it.
//!
//! A board is each cell's tile, known by its home, and then where the tile of each home is. A place
//! is one byte: a row and a column of four bits each. So is a move along a known axis: its line, and
//! the index of its amount.

use fearless_simd::Level;

use super::homes::{Homes, LOOSE};
use super::prices::{Prices, STAYS};
use crate::loopover::model::{Axis, Board, Drag, Place, carried};
use crate::loopover::search::lanes::SHORT;
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow, collected, filled};

/// The most lines of each kind. The next number marks a loose tile.
pub(crate) const MOST_LINES: usize = 15;
pub(super) const NOWHERE: u8 = MOST_LINES as u8;
pub(super) const NO_MOVE: u8 = u8::MAX;

/// On a shorter line, a return wastes less than a move.
pub(super) const RETURNING_LINE: usize = 4;

/// What a number of four bits is looked up in.
pub(super) type Table = [u8; SHORT];

/// For one position along the lines.
pub(super) struct Position {
    /// By a move's amount, the position whose tile it brings here.
    pub(super) sources: Table,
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
    pub(super) axis: Axis,
    /// From a cell to that of the next line, and of the next position.
    pub(super) steps: (usize, usize),
    pub(super) positions: Vec<Position>,
    pub(super) lines: Vec<Line>,
    pub(super) amounts: Vec<i32>,
    /// By amount: what it adds to a place, and what it takes off one that goes round the end.
    pub(super) ways: [Table; 2],
    /// How often running a shortest solution may make it, and the amount of its return, if that counts.
    pub(super) most_repeats: Table,
    pub(super) returns: Table,
    /// Its moves, and for each, the cells that its tiles go from and to.
    pub(super) moves: Vec<u8>,
    pub(super) carries: Vec<[[u8; 2]; MOST_LINES]>,
    pub(super) per_move: u32,
}

pub(crate) struct Slots<'a> {
    pub(super) board: &'a Board,
    pub(super) axes: [Along; 2],
    /// The bytes of the board from each end. Both ends have these sums.
    pub(super) roots: Vec<[u8; 2]>,
    pub(super) sums: [u32; 2],
    /// The cells of the tiles that the bound knows nothing of, but that are wanted somewhere.
    pub(super) repeated: Vec<usize>,
    /// The instruction set. Each gives the same moves.
    pub(crate) level: Level,
}

impl<'a> Slots<'a> {
    pub(crate) fn new(homes: &Homes<'a>, meter: &mut Meter<'_>) -> Step<Self> {
        let (board, shape, tiles) = (homes.board, homes.board.shape, homes.board.shape.tiles());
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
        let prices = Prices::new(board.measure, length);
        let by_way = collected((0..length as i32).map(|way| prices.of(way)))?;
        let table = |count: usize, other: u8, entry: &dyn Fn(usize) -> u8| -> Table {
            std::array::from_fn(|index| if index < count { entry(index) } else { other })
        };
        let may_go_on = |done, amount| board.measure.may_go_on(done * amount, amount, length);
        let amounts =
            collected(board.measure.amounts(length).filter(|&amount| may_go_on(0, amount)))?;
        let by_amount = |entry: &dyn Fn(i32) -> i32| {
            table(amounts.len(), 0, &|index| entry(amounts[index]) as u8)
        };
        let around = |position: i32| position.rem_euclid(length as i32);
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
                sources: by_amount(&|amount| around(here as i32 - amount)),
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
            back.filter(|_| length >= RETURNING_LINE).map_or(NOWHERE, |back| back as u8)
        };
        Ok(Self {
            axis,
            steps: board.shape.steps(axis),
            positions: collected((0..length).map(position))?,
            lines: collected((0..lines).map(line))?,
            ways: [1, -1]
                .map(|way| by_amount(&|amount| around(way * amount) << (4 * axis as usize))),
            most_repeats: by_amount(&|amount| {
                (0..).take_while(|&done| may_go_on(done, amount)).count() as i32
            }),
            returns: table(amounts.len(), NOWHERE, &undoing),
            amounts,
            moves,
            carries,
            per_move: prices.per_move(),
        })
    }
}
