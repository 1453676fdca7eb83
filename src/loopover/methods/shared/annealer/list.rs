//! A list of drags with a point in it, which sweeps carry from one end to the other.

use crate::loopover::model::{
    Axis, Drag, Length, Measure, Path, PathBuilder, Random, Shape, absorb,
};
use crate::memory::{Fallible, TryGrow};

/// The work of examining one drag of a parallel run.
const WORK_PER_RUN_DRAG: u64 = 1;

#[derive(Default)]
pub(super) struct List {
    pub(super) before: Side,
    pub(super) after: Side,
    /// Whether the list is, for now, that of the inverse board.
    is_inverse: bool,
}

/// The drags on one side of the point, the nearest last. No line comes twice in a parallel run.
#[derive(Default)]
pub(super) struct Side {
    pub(super) drags: Vec<Drag>,
}

impl List {
    /// The list's length. Call this only between sweeps, when every drag is before the point.
    pub(super) fn length(&self, measure: Measure) -> Length {
        Length(self.before.drags.iter().map(|drag| measure.cost(drag.amount) as usize).sum())
    }

    /// The list as a path on the original board. Call this only between sweeps.
    pub(super) fn path(&self, shape: Shape) -> Fallible<Path> {
        let path = PathBuilder::of(shape, self.before.drags.iter().copied())?;
        Ok(if self.is_inverse { path.inverse() } else { path })
    }

    /// Inverts the list between sweeps, so that the point is at its front.
    pub(super) fn turn_round(&mut self) {
        std::mem::swap(&mut self.before, &mut self.after);
        self.after.drags.iter_mut().for_each(|drag| *drag = drag.inverse());
        self.is_inverse = !self.is_inverse;
    }
}

impl Side {
    /// The parallel run next to the point, nearest drag first. It is empty unless it is on `axis`.
    #[inline]
    pub(super) fn parallel_run(&self, axis: Axis) -> impl Iterator<Item = &Drag> {
        self.drags.iter().rev().take_while(move |drag| drag.axis == axis)
    }

    /// How far `line` moves in the parallel run next to the point.
    #[inline]
    pub(super) fn amount(&self, axis: Axis, line: u16, work: &mut u64) -> i32 {
        let mut run = self.parallel_run(axis).inspect(|_| *work += WORK_PER_RUN_DRAG);
        run.find(|drag| drag.line == line).map_or(0, |drag| drag.amount)
    }

    /// Adds `drag` to the parallel run next to the point. It merges with a drag of the same line,
    /// or else goes at a random position in the run.
    #[inline]
    pub(super) fn push(
        &mut self,
        shape: Shape,
        drag: Drag,
        random: &mut Random,
        work: &mut u64,
    ) -> Fallible<()> {
        let end = self.drags.len();
        let mut start = end;
        while start > 0 && self.drags[start - 1].axis == drag.axis {
            start -= 1;
            *work += WORK_PER_RUN_DRAG;
            if self.drags[start].line == drag.line {
                absorb(shape, &mut self.drags, start, drag.amount);
                return Ok(());
            }
        }
        self.drags.try_push(drag)?;
        if start < end {
            self.drags.swap(end, start + random.below_small(end - start + 1));
        }
        Ok(())
    }
}
