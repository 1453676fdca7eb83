//! Moves that cycle three tiles and leave all others alone.
//!
//! Take one tile as the *corner*, and two *mates*: a tile in its row and a tile in its column.
//! Shift the row to bring the first mate to the corner, shift the column to bring the second, and
//! undo both in the same order. Three tiles that do not stand in such an L are first lined up by
//! two *setup* drags, which are undone at the end.

use crate::loopover::model::{Axis, Drag, Measure, Place, Shape, carried};

#[derive(Clone, Copy)]
pub(super) struct Commutator {
    pub(super) setup: [Drag; 2],
    /// The drags that bring the first mate, and then the second, to the corner.
    pub(super) core: [Drag; 2],
}

impl Commutator {
    /// Sends `first` to the corner, `second` to `first`'s place, and the corner's tile to
    /// `second`'s. The first mate is put on the corner's line along `axis`.
    ///
    /// Gives `None` for some layouts, which work with the mates in other roles.
    #[inline]
    pub(super) fn new(
        shape: Shape,
        axis: Axis,
        corner: Place,
        first: Place,
        second: Place,
    ) -> Option<Self> {
        let other = axis.other();
        let to_corner = |axis, mate: Place| Drag {
            axis,
            line: mate.line(axis),
            amount: shape.offset(axis, mate, corner),
        };
        let step_aside = |axis, mate: Place| Drag { axis, line: mate.line(axis), amount: 1 };
        // Each mate belongs on one of the corner's two lines, and may start on the other mate's.
        let first_is_on_seconds_line = first.line(other) == corner.line(other);
        let second_is_on_firsts_line = second.line(axis) == corner.line(axis);
        let setup = match (first_is_on_seconds_line, second_is_on_firsts_line) {
            (false, false) => {
                let line_up = to_corner(other, first);
                [line_up, to_corner(axis, carried(shape, second, line_up))]
            }
            (false, true) if first.line(axis) == corner.line(axis) => {
                let aside = step_aside(other, second);
                [aside, to_corner(axis, carried(shape, second, aside))]
            }
            _ => return None,
        };
        let lined_up = |mate| carried(shape, carried(shape, mate, setup[0]), setup[1]);
        Some(Self {
            setup,
            core: [to_corner(axis, lined_up(first)), to_corner(other, lined_up(second))],
        })
    }

    pub(super) fn moves(self, measure: Measure) -> i32 {
        self.drags().iter().map(|drag| measure.cost(drag.amount)).sum()
    }

    pub(super) fn drags(self) -> [Drag; 8] {
        let ([a, b], [x, y]) = (self.setup, self.core);
        [a, b, x, y, x.inverse(), y.inverse(), b.inverse(), a.inverse()]
    }
}
