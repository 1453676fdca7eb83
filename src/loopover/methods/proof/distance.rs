//! The bound for distinct tiles on any board. A key is the tiles' total distance from home along an
//! axis, and a shift takes one step for each tile of its line.

use super::bound::{Bound, line_of, shift};
use crate::loopover::model::{Axis, Drag, Matched, Measure, Place, ring_distance};
use crate::memory::{Fallible, collected, copied};

pub(super) struct Distance<'a> {
    board: &'a Matched,
    /// For each axis, by a tile's offset to its home plus a whole turn: how its distance changes
    /// when it moves backward, and forward.
    changes: [Vec<[i64; 2]>; 2],
}

impl<'a> Distance<'a> {
    pub(super) fn new(board: &'a Matched) -> Fallible<Self> {
        let [rows, columns] =
            Axis::BOTH.map(|axis| {
                let length = board.shape.length(axis);
                let distance = |along, home| ring_distance(along, home % length, length) as i64;
                collected((0..2 * length).map(|home| {
                    [length - 1, 1].map(|along| distance(along, home) - distance(0, home))
                }))
            });
        Ok(Self { board, changes: [rows?, columns?] })
    }
}

impl Bound for Distance<'_> {
    /// Each tile's home.
    type Board = Vec<Place>;

    const MEASURE: Measure = Measure::Shifts;
    const WORK_PER_TILE: u64 = 2;

    fn start(&self) -> Fallible<(Vec<Place>, [i64; 2])> {
        let Matched { shape, homes, .. } = self.board;
        let key = |axis| {
            self.board.tiles().map(|(place, home)| shape.distance(axis, place, home) as i64).sum()
        };
        Ok((copied(homes)?, Axis::BOTH.map(key)))
    }

    #[inline(always)]
    fn keys_after(
        &self,
        homes: &mut Vec<Place>,
        axis: Axis,
        line: usize,
        key: i64,
    ) -> impl IntoIterator<Item = i64> {
        let (shape, changes) = (self.board.shape, &self.changes[axis as usize]);
        line_of(shape, homes, axis, line).enumerate().fold([key; 2], |keys, (along, home)| {
            let [backward, forward] =
                changes[shape.length(axis) - along + usize::from(home.along(axis))];
            [keys[0] + backward, keys[1] + forward]
        })
    }

    #[inline(always)]
    fn moves(&self, axis: Axis, key: i64) -> u32 {
        (key as u64).div_ceil(self.board.shape.length(axis) as u64) as u32
    }

    #[inline(always)]
    fn may_do_with(&self, axis: Axis, key: i64, shifts: u32) -> bool {
        key <= i64::from(shifts) * self.board.shape.length(axis) as i64
    }

    #[inline(always)]
    fn play(&self, homes: &mut Vec<Place>, single: Drag) {
        shift(self.board.shape, homes, single);
    }
}
