//! The bound for distinct tiles up to 5x5: for each axis, the length of an easier puzzle.
//!
//! In that puzzle, a tile knows only its position along the lines and its home position, and a
//! move may take any one tile from each position. This is the *walking distance* of sliding
//! puzzles.

mod key;
mod table;

use super::bound::Bound;
use crate::loopover::model::{Axis, Drag, Matched, Measure, Shape};
use crate::loopover::search::{Meter, Step};
use crate::memory::Fallible;
use key::{LANE, LANE_BITS, Layout, MAX_SIDE};
use table::Table;

/// The work of making a table, in about nanoseconds, by the number of lines if they are as long as
/// can be. Any other table is made in a moment.
const LONG_TABLE_WORK: [u64; MAX_SIDE + 1] =
    [0, 0, 500_000, 10_000_000, 200_000_000, 2_000_000_000];

/// The furthest that a move goes.
const REACH: usize = MAX_SIDE / 2;

/// For each axis and line, its tiles in the lanes of a key. An axis's key is the sum of its lines.
type Lines = [[u64; MAX_SIDE]; 2];

/// It is compiled for each measure, as it is what the longest proofs spend their time in.
pub(super) struct Walking<const DRAGS: bool> {
    lines: Lines,
    rows: Table,
    /// `None` if the board is square.
    columns: Option<Table>,
    /// For each axis, by an amount plus `REACH`: the position that each gets its tile from.
    sources: [[[u8; MAX_SIDE]; 2 * REACH + 1]; 2],
}

/// The work of making the tables, or `None` if the board is too large for them.
pub(super) fn table_work(shape: Shape, measure: Measure) -> Option<u64> {
    let (short, long) = (shape.rows.min(shape.columns), shape.rows.max(shape.columns));
    let work = || if long == MAX_SIDE { LONG_TABLE_WORK[short] } else { 0 };
    (long <= MAX_SIDE).then(|| work() * measure.reach(long) as u64)
}

impl<const DRAGS: bool> Walking<DRAGS> {
    const MEASURE: Measure = if DRAGS { Measure::Drags } else { Measure::Shifts };

    pub(super) fn new(board: &Matched, meter: &mut Meter<'_>) -> Step<Self> {
        let shape = board.shape;
        let layouts = Axis::BOTH.map(|axis| Layout::new(shape.lines(axis), shape.length(axis)));
        let sources = layouts.map(|Layout { length, .. }| {
            std::array::from_fn(|way| {
                let source =
                    |at| if at < length { (at + length + REACH - way) % length } else { at };
                std::array::from_fn(|at| source(at) as u8)
            })
        });
        let columns = (shape.rows != shape.columns)
            .then(|| Table::new(layouts[1], Self::MEASURE, meter))
            .transpose()?;
        let rows = Table::new(layouts[0], Self::MEASURE, meter)?;
        Ok(Self { lines: Lines::default(), rows, columns, sources }.on(board))
    }

    /// The same tables, for this board of the same shape.
    pub(super) fn on(self, board: &Matched) -> Self {
        let mut lines = Lines::default();
        for ((place, home), axis) in
            board.tiles().flat_map(|tile| Axis::BOTH.map(|axis| (tile, axis)))
        {
            let weight = self.table(axis).layout.weights[usize::from(home.along(axis))];
            lines[axis as usize][usize::from(place.line(axis))] +=
                weight << (LANE_BITS * usize::from(place.along(axis)));
        }
        Self { lines, ..self }
    }

    #[inline(always)]
    fn table(&self, axis: Axis) -> &Table {
        self.columns.as_ref().filter(|_| axis == Axis::Column).unwrap_or(&self.rows)
    }
}

impl<const DRAGS: bool> Bound for Walking<DRAGS> {
    type Board = Lines;

    const WORK_PER_TILE: u64 = 2;

    #[inline(always)]
    fn measure(&self) -> Measure {
        Self::MEASURE
    }

    fn start(&self) -> Fallible<(Lines, [i64; 2])> {
        Ok((self.lines, self.lines.map(|lines| lines.iter().sum::<u64>() as i64)))
    }

    #[inline(always)]
    fn keys_after(
        &self,
        lines: &mut Lines,
        axis: Axis,
        line: usize,
        steps: usize,
        key: i64,
    ) -> [i64; 2] {
        let line = lines[axis as usize][line];
        self.table(axis).layout.turned(line, steps).map(|turned| key - line as i64 + turned as i64)
    }

    #[inline(always)]
    fn moves(&self, axis: Axis, key: i64) -> u32 {
        self.table(axis).length(key as u64).into()
    }

    #[inline(always)]
    fn may_do_with(&self, axis: Axis, key: i64, moves: u32) -> bool {
        let table = self.table(axis);
        match table.layout.length {
            // Only these tables outgrow the cache.
            MAX_SIDE => table.distance(key as u64) <= moves * MAX_SIDE as u32,
            _ => u32::from(table.length(key as u64)) <= moves,
        }
    }

    #[inline(always)]
    fn play(&self, lines: &mut Lines, single: Drag) {
        let (axis, way) = (single.axis, usize::from(single.amount > 0));
        let steps = if DRAGS { single.amount.unsigned_abs() as usize } else { 1 };
        let sources = self.sources[axis as usize][(single.amount + REACH as i32) as usize];
        let line = &mut lines[axis as usize][usize::from(single.line)];
        *line = self.table(axis).layout.turned(*line, steps)[way];
        // Each crossing line passes one lane on to the next.
        let (before, lane) =
            (lines[axis.other() as usize], LANE << (LANE_BITS * usize::from(single.line)));
        for (line, source) in lines[axis.other() as usize].iter_mut().zip(sources) {
            *line = *line & !lane | before[usize::from(source)] & lane;
        }
    }
}
