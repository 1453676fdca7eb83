//! The annealer's parameters for finding the moves that scrambled a board.
//!
//! A run first collects the right drags, and then finds their order. After single shifts, most
//! tiles that have moved are one cell from home, and distance is a good guide. After long drags,
//! any offset is as likely as another, and only being misplaced counts. So the costs follow the
//! share of the scramble's moves that seem to be single shifts, and one rule serves both. The costs
//! were fitted by `benches/tune.py` to shifts and drags on boards of 10 to 300 a side.

use super::annealer::{
    ALWAYS, Annealed, Annealer, BIT, Edits, RunSettings, STAGES, Schedule, by_colour, by_home, log,
};
use super::{matching, order};
use crate::loopover::model::{Axis, Board, Length, Matched, Measure, Path, Shape};
use crate::loopover::search::{Meter, Step};

/// A partial solution is rated as if each misplaced tile took `MOVES_PER_MISPLACED` more moves.
pub(crate) const MOVES_PER_MISPLACED: usize = 2;

/// If the list is empty after more than `MAX_EMPTY_SWEEPS` sweeps in a row, no drag is of any use
/// on the board.
const MAX_EMPTY_SWEEPS: u64 = 40;

/// The temperature falls evenly to this fraction of its first value, in parts of `BIT`. Only the
/// tiles' costs are divided by it.
const LAST_TEMPERATURE: i32 = BIT / 8;

/// An offset or a drag of more than `FAR` cells says no more about the scramble than one of `FAR`.
const FAR: i32 = 6;

/// What a tile with a home of its own costs: for being misplaced, for each axis on which it is off,
/// and for each further cell if all the scramble's moves were single shifts.
const MISPLACED: i32 = 190;
const OFF_AXIS: i32 = 55;
const TILE_PER_CELL: i32 = 120;

/// A tile's `OFF_AXIS` and `TILE_PER_CELL` costs are held as a one-byte distance, in units of this
/// cost.
const COST_PER_DISTANCE: i32 = 8;

/// What each further cell of a drag costs, if all the moves were single shifts.
const DRAG_PER_CELL: i32 = 270;

/// What stands for `MISPLACED` and `DRAG_PER_CELL` when annealing by colour, where no distance is
/// known, and a cell may hold the right colour by chance.
const WRONG_COLOUR: i32 = 380;
const DRAG_PER_CELL_BY_COLOUR: i32 = 2500;

/// A drag's first cell costs `DRAG_PER_DOUBLING` for each doubling of its line's length from two
/// cells, and `DRAG_PER_LONG_DOUBLING` more for each doubling past `LONG_LINE` cells. No line
/// counts as shorter than `SHORT_LINE`. A long line may gain much by chance, and passings soon lock
/// a false drag into the list for good.
const DRAG_PER_DOUBLING: i32 = 220;
const DRAG_PER_LONG_DOUBLING: i32 = 80;
const SHORT_LINE: usize = 6;
const LONG_LINE: usize = 64;

/// If single shifts make up at least this share of the scramble, in parts of `BIT`, the edits are
/// `EDITS_FOR_SHIFTS`. Colours do not show the share, so a picture is given exactly this share if
/// shifts are expected.
const MANY_SINGLES: i32 = 100;

/// Every drag also pays for its cells after the first, at this cost for a whole turn of its line.
const DRAG_PER_TURN: i32 = 400;

/// The edits if all the scramble's moves were single shifts. Only a wrap can find two shifts that
/// cancel. Passings, which are always tried, matter far more than any other edit.
const EDITS_FOR_SHIFTS: Edits = Edits {
    insertions: 600,
    votes: 200,
    deletions: 140,
    wraps: 400,
    partial_drags: ALWAYS,
    guessed_cells: 90,
    ..Edits::NONE
};

/// The edits if the scramble's moves were long drags, where no amount is likelier than another.
const EDITS_FOR_DRAGS: Edits = Edits {
    insertions: 500,
    votes: ALWAYS,
    wraps: 200,
    other_amounts: 200,
    partial_drags: 0,
    guessed_cells: 128 * BIT,
    ..EDITS_FOR_SHIFTS
};

/// How many tiles vote on an amount. A tile with a home of its own knows the way, but a colour says
/// little.
const VOTERS_BY_HOME: i32 = 4;
const VOTERS_BY_COLOUR: i32 = 16;

/// The work of counting one tile in `shares_of_singles`.
const COUNT_WORK: u64 = 2;

struct Costs {
    shape: Shape,
    misplaced: i32,
    per_distance: i32,
    /// For each axis, the share of the scramble's moves that are single shifts, in parts of `BIT`.
    singles: [i32; 2],
    drag_per_cell: i32,
    voters: i32,
}

impl Schedule for Costs {
    fn tile_cost(&self, stage: i32, distance: u8) -> i32 {
        let temperature = BIT - (BIT - LAST_TEMPERATURE) * stage / (STAGES - 1);
        (self.misplaced + self.per_distance * i32::from(distance)) * BIT / temperature
    }

    fn drag_cost(&self, _: i32, axis: Axis, cells: i32) -> i32 {
        let length = self.shape.length(axis);
        let doublings_from =
            |cells: usize| log(length.max(SHORT_LINE).max(cells) as u64) - log(cells as u64);
        let for_length = DRAG_PER_DOUBLING * doublings_from(2);
        let for_long_line = DRAG_PER_LONG_DOUBLING * doublings_from(LONG_LINE);
        let first_cell = (for_length + for_long_line) / BIT;
        first_cell
            + further_cells(self.drag_per_cell, self.singles[axis as usize], cells)
            + DRAG_PER_TURN * (cells - 1) / length as i32
    }

    fn edits(&self, _: i32, axis: Axis) -> Edits {
        let expects_shifts = self.singles[axis as usize] >= MANY_SINGLES;
        Edits {
            voters: self.voters,
            ..if expects_shifts { EDITS_FOR_SHIFTS } else { EDITS_FOR_DRAGS }
        }
    }
}

/// The cost of the cells after the first, in a drag or in a tile's offset.
fn further_cells(per_cell: i32, singles: i32, cells: i32) -> i32 {
    per_cell * singles * (cells.min(FAR) - 1) / BIT
}

/// The settings of a run with no overtime, which ends early with a solution as short as `stop_length`.
pub(crate) fn run_settings(work: u64, measure: Measure, stop_length: Length) -> RunSettings {
    RunSettings {
        work,
        overtime: 0,
        measure,
        moves_per_misplaced: MOVES_PER_MISPLACED,
        stop_length,
        max_empty_sweeps: MAX_EMPTY_SWEEPS,
    }
}

/// Anneals `start`, which need not solve the board. `expected` says whether a picture is thought to
/// be scrambled by shifts or by drags. For distinct tiles, their offsets from home show which.
pub(crate) fn unscramble(
    board: &Board,
    start: &Path,
    expected: Measure,
    settings: RunSettings,
    seed: u64,
    meter: &mut Meter<'_>,
) -> Step<Annealed> {
    let shape = board.shape;
    if let Some(picture) = order::with_few_colours(board) {
        let costs = Costs {
            shape,
            misplaced: WRONG_COLOUR,
            per_distance: 0,
            singles: [if expected == Measure::Shifts { MANY_SINGLES } else { 0 }; 2],
            drag_per_cell: DRAG_PER_CELL_BY_COLOUR,
            voters: VOTERS_BY_COLOUR,
        };
        let mut annealer = Annealer::new(shape, by_colour(picture, meter)?, seed)?;
        annealer.append(start.drags(), meter)?;
        return annealer.anneal(&costs, settings, meter);
    }
    let matched = matching::along(board, start, meter)?;
    let singles = shares_of_singles(board, &matched, meter)?;
    let costs = Costs {
        shape,
        misplaced: MISPLACED,
        per_distance: COST_PER_DISTANCE,
        singles,
        drag_per_cell: DRAG_PER_CELL,
        voters: VOTERS_BY_HOME,
    };
    let cost_along = |axis: Axis, cells: usize| match cells {
        0 => 0,
        _ => OFF_AXIS + further_cells(TILE_PER_CELL, singles[axis as usize], cells as i32),
    };
    let distance = |rows, columns| {
        ((cost_along(Axis::Column, rows) + cost_along(Axis::Row, columns)) / COST_PER_DISTANCE)
            as u8
    };
    let mut annealer = Annealer::new(shape, by_home(board, &matched, distance, meter)?, seed)?;
    drop(matched);
    annealer.append(start.drags(), meter)?;
    annealer.anneal(&costs, settings, meter)
}

/// For each axis: of the tiles that are off along it, the share that are one cell off, in parts of
/// `BIT`.
fn shares_of_singles(board: &Board, matched: &Matched, meter: &mut Meter<'_>) -> Step<[i32; 2]> {
    let shape = board.shape;
    // For each axis, the tiles that are not off, one cell off, and further off. Starting from 1
    // avoids a division by 0.
    let mut counts = [[1_u64; 3]; 2];
    for (place, home) in matched.tiles().filter(|(place, _)| !board.is_blank(shape.index(*place))) {
        meter.spend(COUNT_WORK)?;
        for axis in Axis::BOTH {
            counts[axis as usize][shape.distance(axis, place, home).min(2)] += 1;
        }
    }
    Ok(counts.map(|[_, near, far]| (near * BIT as u64 / (near + far)) as i32))
}
