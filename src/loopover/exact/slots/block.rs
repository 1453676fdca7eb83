//! Boards of one depth, with one in each lane of a vector.
//!
//! A block first takes copies of its boards' parents. When it has enough, it plays the last move on
//! all of them at once, and lists their children.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::field::{BLOCK, Field, lanes_before};
use super::play::{Order, is_return, play, track_returns};
use super::score::Scorer;
use super::stage::Stage;
use super::tables::NO_MOVE;
use crate::loopover::exact::tree::WHOLE;
use crate::loopover::model::{Axis, Drag};
use crate::memory::{Fallible, TryGrow, filled};

/// Where the fields are. After these come the tiles, the returns of the rows and of the columns, and
/// the moves so far. A move is a pair, with a field for each axis.
mod at {
    /// What the last move adds to its sum.
    pub(super) const CHANGE: usize = 0;
    /// A pair with the low bytes of the sums, and one with the high.
    pub(super) const SUMS: [usize; 2] = [1, 3];
    /// The two fields of a run, for each axis.
    pub(super) const RUNS: [usize; 2] = [5, 7];
    /// Whether the moves that have a known parity are still to be odd.
    pub(super) const IS_ODD: usize = 9;
    pub(super) const IS_FAR: usize = 10;
    pub(super) const TILES: usize = 11;
}

#[derive(Default)]
pub(super) struct Block {
    fields: Vec<Field>,
    /// While it fills: its boards, and when it is to be scored at the latest.
    pub(super) count: usize,
    pub(super) due: u64,
    /// Once it is scored, for each child: its parent's lane, its move, and its change. Each list has
    /// a block's length to spare at either end.
    children: [Vec<u8>; 3],
    /// Where those of the row moves end, and those that are still to be given.
    rows_end: usize,
    pub(super) left: Range<usize>,
    /// The part of the pass that lies behind them.
    pub(super) part: u64,
}

impl Stage<'_> {
    /// Where the moves start.
    fn path(self) -> usize {
        let shape = self.slots.board.shape;
        at::TILES + 2 * shape.tiles() + shape.rows + shape.columns
    }

    fn children(self) -> usize {
        BLOCK * (2 + self.slots.axes[0].moves.len() + self.slots.axes[1].moves.len())
    }

    pub(super) fn bytes(self) -> usize {
        BLOCK * (self.path() + 2 * self.depth) + 3 * self.children()
    }
}

impl Block {
    pub(super) fn new(stage: Stage<'_>) -> Fallible<Self> {
        let list = || filled(0, stage.children());
        let fields = filled(Field([NO_MOVE; BLOCK]), stage.path() + 2 * stage.depth)?;
        Ok(Self { fields, children: [list()?, list()?, list()?], ..Self::default() })
    }

    /// Takes the board itself, from each end of the pass.
    pub(super) fn start(&mut self, stage: Stage<'_>) {
        for (field, ends) in self.fields[at::TILES..].iter_mut().zip(&stage.slots.roots) {
            field.0[..2].copy_from_slice(ends);
        }
        for (axis, sum) in stage.slots.sums.into_iter().enumerate() {
            for (field, byte) in at::SUMS.into_iter().zip(sum.to_le_bytes()) {
                self.fields[field + axis].0.fill(byte);
            }
        }
        self.fields[at::IS_ODD].0.fill(stage.pass.is_odd.into());
        self.fields[at::IS_FAR].0[..2].copy_from_slice(&[0, 1]);
        (self.count, self.part) = (stage.ends(), WHOLE);
    }

    /// Takes up to `most` of the children of a scored block.
    pub(super) fn fill_from(&mut self, stage: Stage<'_>, giver: &mut Self, most: usize) {
        dispatch!(stage.slots.level, simd => self.copy(simd, giver));
        let taken = most.min(giver.left.len()).min(BLOCK - self.count);
        let part = giver.part * taken as u64 / giver.left.len() as u64;
        (giver.left.start, giver.part) = (giver.left.start + taken, giver.part - part);
        (self.count, self.part) = (self.count + taken, self.part + part);
    }

    /// Fills all the free lanes. Those that are not then counted may hold anything.
    #[inline(always)]
    fn copy<S: Simd>(&mut self, simd: S, giver: &Self) {
        let (first, is_old) = (giver.left.start - self.count, lanes_before(simd, self.count));
        let mut lists = [u8x64::splat(simd, NO_MOVE); 4];
        for (lanes, list) in lists.iter_mut().zip(&giver.children) {
            *lanes = u8x64::from_slice(simd, &list[first..][..BLOCK]);
        }
        let [parents, moves, change, none] = lists;
        let (is_row, last) =
            (lanes_before(simd, giver.rows_end.saturating_sub(first)), giver.fields.len());
        for (field, given) in self.fields.iter_mut().zip(&giver.fields).skip(at::CHANGE + 1) {
            field.set(is_old.select(field.get(simd), given.get(simd).swizzle_dyn(parents)));
        }
        for (field, lanes) in [
            (at::CHANGE, change),
            (last, is_row.select(moves, none)),
            (last + 1, is_row.select(none, moves)),
        ] {
            let field = &mut self.fields[field];
            field.set(is_old.select(field.get(simd), lanes));
        }
    }

    /// Plays the last moves, and lists the next. Gives a bit for each board that may be solved.
    pub(super) fn score(&mut self, stage: Stage<'_>, scorer: &mut Scorer) -> u64 {
        let lanes = self.lanes_in_part(stage);
        let homes =
            dispatch!(stage.slots.level, simd => self.score_with(simd, stage, lanes, scorer));
        (self.count, self.part) = (0, if self.left.is_empty() { 0 } else { self.part });
        homes
    }

    /// At the depth where a pass is split, a 1 for each board of this machine's part, and a 0 for the others.
    fn lanes_in_part(&self, stage: Stage<'_>) -> Option<Field> {
        let part = stage.pass.part.filter(|part| part.depth as usize == stage.depth)?;
        let fields = || self.fields[stage.path()..].iter().chain([&self.fields[at::IS_FAR]]);
        let is_in_part = |lane: usize| part.has(fields().map(|field| field.0[lane].into()));
        Some(Field(std::array::from_fn(|lane| is_in_part(lane).into())))
    }

    #[inline(always)]
    fn score_with<S: Simd>(
        &mut self,
        simd: S,
        stage: Stage<'_>,
        lanes_in_part: Option<Field>,
        scorer: &mut Scorer,
    ) -> u64 {
        let Stage { slots, pass, depth } = stage;
        let (fields, path) = self.fields.split_at_mut(stage.path());
        let (header, fields) = fields.split_first_chunk_mut().expect("it has a header");
        let (tiles, returns) = fields.split_at_mut(slots.roots.len());
        let last = path.last_chunk().unwrap_or(&[Field([NO_MOVE; BLOCK]); 2]);
        let (rooms, is_home) = settle(header, last, stage);
        for (along, last) in slots.axes.iter().zip(last) {
            play(along, last.get(simd), tiles, &mut scorer.homes);
        }
        let (mut is_real, mut end) = (lanes_before(simd, self.count), BLOCK);
        if let Some(lanes) = lanes_in_part {
            is_real &= lanes.get(simd).simd_eq(1);
        }
        let is_near = header[at::IS_FAR].get(simd).simd_eq(0);
        let (of_rows, of_columns) = returns.split_at_mut(slots.board.shape.rows);
        for (along, returns) in slots.axes.iter().zip([of_rows, of_columns]) {
            let (axis, first_moves) = (along.axis as usize, pass.first_moves.as_ref());
            let (moves, room) = (last[axis].get(simd), rooms[axis].get(simd).cast_signed());
            // A first move that stands for its mirror images may come from anywhere in the first run.
            let ordered = moves | if depth == 1 && first_moves.is_some() { NO_MOVE } else { 0 };
            let order = Order::after(along, ordered, &mut header[at::RUNS[axis]..]);
            if stage.bars_returns() {
                track_returns(along, [moves, last[1 - axis].get(simd)], returns);
            }
            let changes =
                scorer.score(slots, along, tiles, &header[at::SUMS[0] + axis], self.count);
            for (change, &number) in changes.iter().zip(&along.moves) {
                if depth == 0 && first_moves.is_some_and(|all| !all.contains(&along.drag(number))) {
                    continue;
                }
                let mut is_kept =
                    is_real & order.allows(number) & change.get(simd).cast_signed().simd_le(room);
                if stage.bars_returns() {
                    is_kept &= !(is_near & is_return(simd, returns, number));
                }
                let child = [
                    Field::LANES.get(simd).compress(is_kept),
                    u8x64::splat(simd, number),
                    change.get(simd).compress(is_kept),
                ];
                for (list, lanes) in self.children.iter_mut().zip(child) {
                    lanes.store_slice(&mut list[end..][..BLOCK]);
                }
                end += is_kept.to_bitmask().count_ones() as usize;
            }
            if along.axis == Axis::Row {
                self.rows_end = end;
            }
        }
        self.left = BLOCK..end;
        (is_real & is_home.get(simd).simd_eq(1)).to_bitmask()
    }

    /// Whether one of its boards was reached from the far end.
    pub(super) fn is_far(&self, lane: usize) -> bool {
        self.fields[at::IS_FAR].0[lane] == 1
    }

    /// Writes the moves to one of its boards, as they apply to the near end.
    pub(super) fn path(&self, stage: Stage<'_>, lane: usize, path: &mut Vec<Drag>) -> Fallible<()> {
        let numbers = self.fields[stage.path()..].iter().map(|field| field.0[lane]);
        let moves = stage.slots.axes.iter().cycle().zip(numbers).filter(|pair| pair.1 != NO_MOVE);
        path.clear();
        for (along, number) in moves {
            path.try_push(along.drag(number))?;
        }
        if self.is_far(lane) {
            path.reverse();
            for drag in path {
                drag.line = stage.slots.board.shape.lines(drag.axis) as u16 - 1 - drag.line;
            }
        }
        Ok(())
    }
}

/// Brings the sums and the parity up to date. Gives the room along each axis, and a 1 for each board
/// whose sums are 0.
#[inline(always)]
fn settle(
    header: &mut [Field; at::TILES],
    last: &[Field; 2],
    stage: Stage<'_>,
) -> ([Field; 2], Field) {
    let (limits, parities) = (stage.limits(), stage.pass.parities);
    let (mut rooms, mut is_home) = ([Field::ZERO; 2], Field::ZERO);
    for lane in 0..BLOCK {
        let mut sums = [0; 2];
        for (axis, sum) in sums.iter_mut().enumerate() {
            let has_moved = u8::from(last[axis].0[lane] != NO_MOVE);
            let (low, high) = (at::SUMS[0] + axis, at::SUMS[1] + axis);
            let change = header[at::CHANGE].0[lane] & has_moved.wrapping_neg();
            *sum = i32::from(header[low].0[lane])
                + (i32::from(header[high].0[lane]) << 8)
                + i32::from(change as i8);
            (header[low].0[lane], header[high].0[lane]) = (*sum as u8, (*sum >> 8) as u8);
            header[at::IS_ODD].0[lane] ^= has_moved & parities[axis] as u8;
        }
        let (is_odd, is_far) =
            (header[at::IS_ODD].0[lane].into(), header[at::IS_FAR].0[lane].into());
        for (axis, room) in rooms.iter_mut().enumerate() {
            room.0[lane] = limits.room(axis, sums, is_odd, is_far) as u8;
        }
        is_home.0[lane] = u8::from(sums[0] | sums[1] == 0);
    }
    (rooms, is_home)
}
