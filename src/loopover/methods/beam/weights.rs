//! What the beam thinks of a board. Lower is better, and all distances are on the torus.
//!
//! Distance from home says little on its own, as every shift carries some tiles nearer and others
//! away. What a shift cannot change is how two tiles on the moving line stand to each other, so
//! most of the score is about pairs. The *twist* of a pair in a row is how much their column offset
//! differs from their offset in the target. Columns are scored as rows are.

use crate::loopover::model::short_way;

/// A row and a column must fit one byte, and an offset must index a table of one vector.
pub(super) const MAX_SIDE: usize = 16;

/// A cost of `(jump + linear * k + square * k * k) / 4` at a distance `k` above zero.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    jump: i32,
    linear: i32,
    square: i32,
}

impl Curve {
    /// The cost of an offset on a ring of this length.
    pub(super) fn at(self, offset: i32, ring: usize) -> i32 {
        match short_way(offset, ring).abs() {
            0 => 0,
            k => (self.jump + self.linear * k + self.square * k * k) / 4,
        }
    }
}

pub(super) struct Weights {
    /// For each tile that is not at home.
    pub(super) misplaced: i32,
    /// For each tile, by its distance from home along each axis.
    pub(super) away: Curve,
    /// For a pair that shares a row now but not in the target, by its twist.
    pub(super) now: Curve,
    /// For a pair that shares a row in the target but not now, by its twist.
    pub(super) target: Curve,
    /// For a pair that shares a row in both, by its twist.
    pub(super) both: Curve,
    /// Taken off for such a pair, whatever its twist.
    pub(super) together: i32,
    /// Taken off for a pair that shares a row now and a column in the target.
    pub(super) crossed: i32,
}

/// Fitted by simultaneous perturbation, to the mean length of solutions from 5x5 to 10x10.
pub(super) const WEIGHTS: Weights = Weights {
    misplaced: 18,
    away: Curve { jump: -44, linear: 59, square: 30 },
    now: Curve { jump: 3, linear: 46, square: 12 },
    target: Curve { jump: 8, linear: 29, square: 11 },
    both: Curve { jump: 69, linear: 141, square: 16 },
    together: 5,
    crossed: 16,
};

/// A byte for each offset on a ring, from 0.
pub(super) type Table = [u8; MAX_SIDE];

/// What is added to a change in cost to make it a byte without a sign.
pub(super) const CHANGE_BIAS: u8 = 128;

/// What is added to the cost of a pair for the same reason.
pub(super) const PAIR_BIAS: i32 = 32;

/// The weights for shifts of one kind of line. Arrays of two are for backward and forward.
/// On boards of more than about 12 a side, the largest costs are cut short to fit a byte.
pub(super) struct Tables {
    /// The change for a tile that is off its home line, by its offset from home along the line.
    pub(super) off_line: [Table; 2],
    /// The same for a tile on its home line, where it can arrive or leave.
    pub(super) on_line: [Table; 2],
    /// The change for a pair from one home line, by its twist, as a signed byte.
    pub(super) twisting: [Table; 2],
    /// What it costs a pair to share a crossing line, by its twist.
    pub(super) strangers: Table,
    /// The same for a pair that shares one in the target too.
    pub(super) partners: Table,
    pub(super) crossed: u8,
}

impl Tables {
    pub(super) fn new(lines: usize, length: usize) -> Self {
        let Weights { misplaced, away, now, target, both, together, crossed } = WEIGHTS;
        let table = |bias: i32, cost: &dyn Fn(i32) -> i32| -> Table {
            std::array::from_fn(|offset| (bias + cost(offset as i32)).clamp(0, 255) as u8)
        };
        let changes = |cost: &dyn Fn(i32) -> i32| {
            [-1, 1].map(|step| table(CHANGE_BIAS.into(), &|k| cost(k + step) - cost(k)))
        };
        let signed = |table: Table| table.map(|change| change.wrapping_sub(CHANGE_BIAS));
        Self {
            off_line: changes(&|k| away.at(k, length)),
            on_line: changes(&|k| {
                away.at(k, length) + misplaced * short_way(k, length).abs().min(1)
            }),
            twisting: changes(&|k| target.at(k, length)).map(signed),
            strangers: table(PAIR_BIAS, &|k| now.at(k, lines)),
            // Such a pair pays `target` wherever it is.
            partners: table(PAIR_BIAS, &|k| both.at(k, lines) - together - target.at(k, lines)),
            crossed: crossed as u8,
        }
    }
}
