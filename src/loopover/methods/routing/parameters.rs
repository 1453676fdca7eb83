//! The annealer's parameters for shuffled boards. Each set was fitted by `benches/tune.py`.
//!
//! At first a misplaced tile costs little, and mostly for being far, so the tiles find their region
//! before any is held fast. The last stages close in on the few that are left.

use crate::loopover::methods::shared::annealer::{ALWAYS, BIT, CELL, Edits, STAGES, Schedule, log};
use crate::loopover::model::Axis;

/// A parameter's values at the `KNOTS`. Between knots, it changes linearly.
type Curve = [i32; 4];

/// The stages at which a `Curve` is given, from the start of a run to its end.
const KNOTS: [i32; 4] = [0, 26, 52, STAGES];

/// No cost at any stage.
const FREE: Curve = [0; 4];

/// A value of `guessed_cells` so large that a guessed amount may take a line anywhere.
const ANY_DISTANCE: Curve = [128 * BIT; 4];

/// Costs are in parts of `BIT`, and chances in parts of `ALWAYS`.
#[derive(Clone, Copy)]
pub(super) struct Parameters {
    /// The length of the greedy list that annealing starts from, as a percentage of the board's
    /// *disorder*: the fewest shifts that could carry distinct tiles home, or the number of a
    /// picture's misplaced tiles.
    pub(super) greedy_percent: i32,
    /// A tile's cost: for being misplaced, and for each further cell and each doubling of its
    /// distance.
    misplaced: Curve,
    per_cell_away: Curve,
    per_doubling_away: Curve,
    /// The fixed cost of a drag. A few long drags mix better than many short ones, so a drag has
    /// this cost even when shifts are counted.
    drag: i32,
    /// A larger board has more drags to choose from, so each must earn more.
    drag_per_doubling_of_tiles: i32,
    /// A drag's cost for each cell that it moves its line.
    per_shift: Curve,
    /// `wraps` and `guessed_cells` replace the fields of `edits` that have the same names.
    wraps: Curve,
    guessed_cells: Curve,
    edits: Edits,
}

/// Fitted to random and deeply scrambled boards of 15 to 30 a side. With no drag inserted or
/// deleted, the list keeps its parity.
pub(super) const DISTINCT_IN_SHIFTS: Parameters = Parameters {
    greedy_percent: 195,
    misplaced: [144, 572, 2181, 2881],
    per_cell_away: [58, 464, 624, 452],
    per_doubling_away: [173, 934, 847, 510],
    drag: 317,
    drag_per_doubling_of_tiles: 0,
    per_shift: [804, 906, 691, 462],
    wraps: [663, 711, 786, 996],
    guessed_cells: [102, 167, 208, 131],
    edits: Edits { splits: ALWAYS, partial_drags: ALWAYS, ..Edits::NONE },
};

/// Fitted to quadrants, stripes and discs, on boards of 10 to 30 a side. A steep cost for distance
/// grows the list by itself, and leaves the last misplaced tiles next to where they are wanted.
pub(super) const REGIONS_IN_SHIFTS: Parameters = Parameters {
    greedy_percent: 7,
    misplaced: [157, 1100, 2200, 5000],
    per_cell_away: [200, 2100, 450, 549],
    per_doubling_away: FREE,
    drag: 427,
    drag_per_doubling_of_tiles: 0,
    per_shift: [2128, 438, 824, 323],
    wraps: [8, 10, 291, ALWAYS],
    guessed_cells: [317, 134, 229, 980],
    edits: Edits {
        insertions: 900,
        deletions: 22,
        splits: 583,
        partial_drags: ALWAYS,
        other_amounts: 184,
        ..Edits::NONE
    },
};

/// Fitted to noise in two to four colours, on the same boards. Distance gives no pull there, so
/// wraps must grow the list, until most tiles pass a free switch.
pub(super) const NOISE_IN_SHIFTS: Parameters = Parameters {
    greedy_percent: 17,
    misplaced: [837, 656, 2980, 7940],
    per_cell_away: [518, 560, 520, 493],
    per_doubling_away: FREE,
    drag: 309,
    drag_per_doubling_of_tiles: 0,
    per_shift: [555, 454, 459, 496],
    wraps: [53, 104, 547, ALWAYS],
    guessed_cells: [50, 170, 369, 259],
    edits: Edits {
        insertions: 208,
        deletions: 10,
        splits: 395,
        partial_drags: ALWAYS,
        other_amounts: 393,
        ..Edits::NONE
    },
};

/// Fitted to pictures of regions and of noise, on boards of 14 to 40 a side. A drag may go any
/// distance, so a tile's distance does not count.
pub(super) const PICTURE_IN_DRAGS: Parameters = Parameters {
    greedy_percent: 14,
    misplaced: [540, 1000, 2100, 6000],
    per_cell_away: FREE,
    per_doubling_away: FREE,
    drag: 0,
    drag_per_doubling_of_tiles: 180,
    per_shift: FREE,
    wraps: [200, 300, 400, 700],
    guessed_cells: ANY_DISTANCE,
    edits: Edits {
        insertions: 150,
        votes: ALWAYS,
        voters: 100,
        deletions: 100,
        other_amounts: 636,
        ..Edits::NONE
    },
};

/// Fitted to pictures of 5 to 10 a side. With ample work for each move, drags come and go freely,
/// and the list stays short.
pub(super) const SHORT_IN_SHIFTS: Parameters = Parameters {
    greedy_percent: 10,
    misplaced: [235, 1730, 862, 2629],
    per_cell_away: [926, 698, 1156, 314],
    drag: 248,
    per_shift: [1170, 530, 616, 431],
    wraps: [53, 174, 903, ALWAYS],
    guessed_cells: [62, 52, 161, 243],
    edits: Edits {
        insertions: ALWAYS,
        deletions: 125,
        splits: 665,
        partial_drags: ALWAYS,
        other_amounts: 227,
        ..Edits::NONE
    },
    ..NOISE_IN_SHIFTS
};

/// As `SHORT_IN_SHIFTS`, for drags.
pub(super) const SHORT_IN_DRAGS: Parameters = Parameters {
    misplaced: [757, 1188, 1709, 3574],
    drag_per_doubling_of_tiles: 200,
    edits: Edits { insertions: 910, votes: 782, deletions: 191, ..PICTURE_IN_DRAGS.edits },
    ..PICTURE_IN_DRAGS
};

fn value_at(stage: i32, curve: Curve) -> i32 {
    let next = KNOTS.partition_point(|&knot| knot <= stage);
    let (from, to) = (KNOTS[next - 1], KNOTS[next]);
    curve[next - 1] + (curve[next] - curve[next - 1]) * (stage - from) / (to - from)
}

impl Parameters {
    pub(super) fn for_tiles(&self, tiles: usize) -> impl Schedule {
        let drag = self.drag + self.drag_per_doubling_of_tiles * log(tiles as u64) / BIT;
        Self { drag, ..*self }
    }
}

impl Schedule for Parameters {
    fn tile_cost(&self, stage: i32, distance: u8) -> i32 {
        let further_cells = i32::from(distance.saturating_sub(CELL)) * BIT / i32::from(CELL);
        let doublings = log(distance.max(CELL).into()) - log(CELL.into());
        let for_distance = value_at(stage, self.per_cell_away) * further_cells
            + value_at(stage, self.per_doubling_away) * doublings;
        value_at(stage, self.misplaced) + for_distance / BIT
    }

    fn drag_cost(&self, stage: i32, _: Axis, cells: i32) -> i32 {
        self.drag + value_at(stage, self.per_shift) * cells
    }

    fn edits(&self, stage: i32, _: Axis) -> Edits {
        let wraps = value_at(stage, self.wraps);
        let guessed_cells = value_at(stage, self.guessed_cells);
        Edits { wraps, guessed_cells, ..self.edits }
    }
}
