//! The score that the beam ranks boards by. Lower is better, and all distances are on the torus.
//!
//! Distance from home says little on its own, as every shift carries some tiles nearer and others
//! away. What a shift cannot change is how two tiles on the moving line stand to each other, so
//! most of the score is about pairs. The *twist* of a pair in a row is how much their column offset
//! differs from their offset in the target. Columns are scored as rows are. A move's *crossing
//! lines* are the lines of the other axis.

use super::geometry::MAX_LINES;
use crate::loopover::model::{Axis, Measure, Shape, short_way};

/// A cost of `(jump + linear * k + square * k * k) / 64` at a distance `k` above zero.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    jump: i32,
    linear: i32,
    square: i32,
}

impl Curve {
    /// The cost of `offset`, taken the short way round a ring of `ring` cells.
    pub(super) fn at(self, offset: i32, ring: usize) -> i32 {
        match short_way(offset, ring).abs() {
            0 => 0,
            k => (self.jump + self.linear * k + self.square * k * k) / 64,
        }
    }
}

#[derive(Clone, Copy)]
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
    /// Taken off for a pair that shares a row in both, whatever its twist.
    pub(super) together: i32,
    /// Taken off for a pair that shares a row now and a column in the target.
    pub(super) crossed: i32,
}

/// For lines of up to `SHORT_LINE` cells. Fitted by simultaneous perturbation, to the mean length
/// of solutions from 5x5 to 10x10.
const SHORT: Weights = Weights {
    misplaced: 18,
    away: Curve { jump: -704, linear: 944, square: 480 },
    now: Curve { jump: 48, linear: 736, square: 192 },
    target: Curve { jump: 128, linear: 464, square: 176 },
    both: Curve { jump: 1104, linear: 2256, square: 256 },
    together: 5,
    crossed: 16,
};
const SHORT_LINE: i32 = 7;

/// What the weights tend to as a line gets longer. They are flatter, so that a long line's sums fit
/// in bytes. Fitted as `benches/tune.py` does it, from 11x11 to 15x15 and on thin boards.
const LONG: Weights = Weights {
    misplaced: 0,
    away: Curve { jump: -760, linear: 1050, square: 122 },
    now: Curve { jump: -275, linear: 365, square: 2 },
    target: Curve { jump: 222, linear: 28, square: 0 },
    both: Curve { jump: 240, linear: 475, square: 6 },
    together: 5,
    crossed: 5,
};

/// In drags, what counts is whether an offset is right, and not how near it is. These two sets
/// stand in for `SHORT` and `LONG`, and were fitted from 6x6 to 11x11.
const SHORT_DRAGS: Weights = Weights {
    misplaced: 8,
    away: Curve { jump: 640, linear: 0, square: 0 },
    now: Curve { jump: 640, linear: 0, square: 0 },
    target: Curve { jump: 960, linear: 0, square: 0 },
    both: Curve { jump: 2560, linear: 0, square: 0 },
    together: 3,
    crossed: 8,
};
const LONG_DRAGS: Weights = Weights {
    misplaced: 18,
    away: Curve { jump: 640, linear: 0, square: 0 },
    now: Curve { jump: 480, linear: 0, square: 0 },
    target: Curve { jump: 213, linear: 0, square: 0 },
    both: Curve { jump: 1280, linear: 0, square: 0 },
    together: 7,
    crossed: 6,
};

impl Weights {
    /// The weights for offsets along lines of `axis`.
    pub(super) fn new(shape: Shape, measure: Measure, axis: Axis) -> Self {
        let (short, long) = match measure {
            Measure::Shifts => (SHORT, LONG),
            Measure::Drags => (SHORT_DRAGS, LONG_DRAGS),
        };
        let blend = |short: i32, long: i32, length: usize| {
            // The short weights' share falls with the square of the line's length.
            let short_share = SHORT_LINE.pow(2);
            let whole = SHORT_LINE.max(length as i32).pow(2);
            (short * short_share + long * (whole - short_share)) / whole
        };
        let weight = |short, long| blend(short, long, shape.length(axis));
        let curve = |short: Curve, long: Curve| Curve {
            jump: weight(short.jump, long.jump),
            linear: weight(short.linear, long.linear),
            square: weight(short.square, long.square),
        };
        Self {
            misplaced: blend(short.misplaced, long.misplaced, shape.rows.max(shape.columns)),
            away: curve(short.away, long.away),
            now: curve(short.now, long.now),
            target: curve(short.target, long.target),
            both: curve(short.both, long.both),
            together: weight(short.together, long.together),
            crossed: weight(short.crossed, long.crossed),
        }
    }
}

/// A byte for each offset on a ring, from 0.
pub(super) type Table = [u8; MAX_LINES];

/// Added to a change in cost, so that it fits an unsigned byte.
pub(super) const CHANGE_BIAS: u8 = 128;

/// Added to the cost of a pair, so that it fits an unsigned byte.
pub(super) const PAIR_BIAS: i32 = 32;

/// The weights as lookup tables, for one move class: an axis, and a move by `steps` cells. Arrays
/// of two are for backward and forward. A cost that does not fit a byte is clamped.
pub(super) struct Tables {
    /// The change for a tile that is off its home line, by its offset from home along the line.
    pub(super) off_line: [Table; 2],
    /// As `off_line`, for a tile on its home line, where it can reach or leave its home.
    pub(super) on_line: [Table; 2],
    /// The change for a pair from one home line, by its twist, as a signed byte.
    pub(super) twist_changes: [Table; 2],
    /// The cost of a pair that shares a crossing line now but not in the target, by its twist.
    pub(super) shared_now: Table,
    /// As `shared_now`, for a pair that shares a crossing line in the target too.
    pub(super) shared_in_both: Table,
    pub(super) crossed: u8,
}

impl Tables {
    pub(super) fn new(shape: Shape, measure: Measure, (axis, steps): (Axis, usize)) -> Self {
        let (lines, length) = (shape.lines(axis), shape.length(axis));
        let Weights { misplaced, away, target, .. } = Weights::new(shape, measure, axis);
        let crossing = Weights::new(shape, measure, axis.other());
        let table = |bias: i32, cost: &dyn Fn(i32) -> i32| -> Table {
            std::array::from_fn(|offset| (bias + cost(offset as i32)).clamp(0, 255) as u8)
        };
        let changes = |cost: &dyn Fn(i32) -> i32| {
            [-(steps as i32), steps as i32]
                .map(|step| table(CHANGE_BIAS.into(), &|k| cost(k + step) - cost(k)))
        };
        let signed = |table: Table| table.map(|change| change.wrapping_sub(CHANGE_BIAS));
        Self {
            off_line: changes(&|k| away.at(k, length)),
            on_line: changes(&|k| {
                away.at(k, length) + misplaced * short_way(k, length).abs().min(1)
            }),
            twist_changes: changes(&|k| target.at(k, length)).map(signed),
            shared_now: table(PAIR_BIAS, &|k| crossing.now.at(k, lines)),
            // Such a pair is already charged `target`, wherever it is.
            shared_in_both: table(PAIR_BIAS, &|k| {
                crossing.both.at(k, lines) - crossing.together - crossing.target.at(k, lines)
            }),
            crossed: crossing.crossed as u8,
        }
    }
}
