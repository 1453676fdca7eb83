//! What the beam thinks of a board. Lower is better, and all distances are on the torus.
//!
//! Distance from home says little on its own, as every shift carries some tiles nearer and others
//! away. What a shift cannot change is how two tiles on the moving line stand to each other, so
//! most of the score is about pairs. The *twist* of a pair in a row is how much their column offset
//! differs from their offset in the target. Columns are scored as rows are.

use super::lanes::Lanes;

/// A cost of `jump + linear * k + square * k * k` at a distance `k` above zero, and none at zero.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub(super) jump: i16,
    pub(super) linear: i16,
    pub(super) square: i16,
}

impl Curve {
    #[inline(always)]
    pub(super) fn at(self, distance: Lanes) -> Lanes {
        let slope = distance * Lanes::all(self.square) + Lanes::all(self.linear);
        Lanes::ZERO.if_equal(distance, Lanes::ZERO, slope * distance + Lanes::all(self.jump))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// For each tile that is not at home.
    pub(super) misplaced: i16,
    /// For each tile, by its distance from home along each axis.
    pub(super) away: Curve,
    /// For a pair that shares a row now, by its twist.
    pub(super) now: Curve,
    /// For a pair that shares a row in the target, by its twist.
    pub(super) target: Curve,
    /// Added to those two for a pair that shares a row in both, by its twist.
    pub(super) both: Curve,
    /// Added for such a pair whatever its twist.
    pub(super) together: i16,
    /// For a pair that shares a row now and a column in the target.
    pub(super) crossed: i16,
}

pub(super) const WEIGHTS: Weights = Weights {
    misplaced: 60,
    away: Curve { jump: 0, linear: 60, square: 20 },
    now: Curve { jump: 12, linear: 24, square: 4 },
    target: Curve { jump: 12, linear: 24, square: 4 },
    both: Curve { jump: 176, linear: 7, square: -8 },
    together: -30,
    crossed: -40,
};
