//! The bound for distinct tiles on a large board. A sum is the tiles' total moves from home along
//! an axis, and a move lowers it by at most 1 for each tile of its line.

use super::bound::{Bound, line_of, turn};
use crate::loopover::model::{Axis, Drag, Matched, Measure, Place, Shape, short_way};
use crate::memory::{Fallible, collected, copied};

pub(super) struct Distance<'a> {
    board: &'a Matched,
    measure: Measure,
    /// How a tile's distance from home changes when it moves backward, and forward. Each axis has a
    /// list, indexed by the move's steps and then by the tile's offset to its home plus the line's
    /// length.
    changes: [Vec<[i64; 2]>; 2],
}

impl<'a> Distance<'a> {
    pub(super) fn new(board: &'a Matched, measure: Measure) -> Fallible<Self> {
        let [rows, columns] = Axis::BOTH.map(|axis| {
            let length = board.shape.length(axis);
            let distance = move |offset| i64::from(measure.cost(short_way(offset, length)));
            collected((1..=measure.reach(length) as i32).flat_map(|steps| {
                let offsets = 0..2 * length as i32;
                offsets.map(move |offset| {
                    [steps, -steps].map(|more| distance(offset + more) - distance(offset))
                })
            }))
        });
        Ok(Self { board, measure, changes: [rows?, columns?] })
    }
}

impl Bound for Distance<'_> {
    /// Each tile's home.
    type Board = Vec<Place>;

    const WORK_PER_TILE: u64 = 2;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.board.shape
    }

    #[inline(always)]
    fn measure(&self) -> Measure {
        self.measure
    }

    fn root(&self) -> Fallible<(Vec<Place>, [i64; 2])> {
        let Matched { shape, homes, .. } = self.board;
        let moves = |(place, home)| self.measure.between(*shape, place, home);
        let sum = |axis| self.board.tiles().map(|tile| i64::from(moves(tile)[axis as usize])).sum();
        Ok((copied(homes)?, Axis::BOTH.map(sum)))
    }

    #[inline(always)]
    fn sums_after(
        &self,
        homes: &mut Vec<Place>,
        axis: Axis,
        line: usize,
        steps: usize,
        sum: i64,
    ) -> [i64; 2] {
        let shape = self.board.shape;
        let changes = &self.changes[axis as usize][2 * shape.length(axis) * (steps - 1)..];
        line_of(shape, homes, axis, line).enumerate().fold([sum; 2], |sums, (along, home)| {
            let [backward, forward] =
                changes[shape.length(axis) - along + usize::from(home.along(axis))];
            [sums[0] + backward, sums[1] + forward]
        })
    }

    #[inline(always)]
    fn play(&self, homes: &mut Vec<Place>, single: Drag) {
        turn(self.board.shape, homes, single);
    }
}
