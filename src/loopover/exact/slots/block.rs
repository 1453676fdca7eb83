//! A *block* is up to `BLOCK` boards of one depth, with one in each lane of a vector.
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
use crate::loopover::exact::tree::PASS_WEIGHT;
use crate::loopover::model::{Axis, Drag, bits};
use crate::memory::{Fallible, TryGrow, filled};

/// The indices of a block's fields. After the header come the tiles, the returns of the rows and of
/// the columns, and the moves so far. Each move takes a field for each axis, of which one holds
/// `NO_MOVE`.
mod at {
    /// What the last move adds to its sum.
    pub(super) const CHANGE: usize = 0;
    /// Where the low bytes of the sums start, and the high bytes. Each has a field for each axis.
    pub(super) const SUMS: [usize; 2] = [1, 3];
    /// For each axis, where the two fields of its streak start. See `Order::after`.
    pub(super) const STREAKS: [usize; 2] = [5, 7];
    /// 1 if an odd number of moves is still to come along an axis whose moves have a known parity.
    pub(super) const IS_ODD: usize = 9;
    /// 1 if the board was reached from the far end.
    pub(super) const IS_FAR: usize = 10;
    pub(super) const TILES: usize = 11;
}

#[derive(Default)]
pub(super) struct Block {
    fields: Vec<Field>,
    /// How many boards wait to be scored.
    pub(super) count: usize,
    /// The block is scored, full or not, once its worker has scored this number of blocks.
    pub(super) due: u64,
    /// Three lists that scoring fills, with an entry for each child: its parent's lane, its move,
    /// and the change in the sum. Each list has `BLOCK` entries to spare at either end.
    children: [Vec<u8>; 3],
    /// The index at which the children by row moves end, and those by column moves start.
    rows_end: usize,
    /// The indices of the children that no deeper block has taken yet.
    pub(super) pending: Range<usize>,
    /// The weight of the waiting boards or pending children, out of `PASS_WEIGHT`.
    pub(super) weight: u64,
}

impl Stage<'_> {
    /// The index of the first field of the moves so far.
    fn path_start(self) -> usize {
        let shape = self.slots.board.shape;
        at::TILES + 2 * shape.tiles() + shape.rows + shape.columns
    }

    /// The length of each list in `Block::children`.
    fn children_len(self) -> usize {
        BLOCK * (2 + self.slots.axes[0].moves.len() + self.slots.axes[1].moves.len())
    }

    /// The memory of a block at this depth.
    pub(super) fn bytes(self) -> usize {
        BLOCK * (self.path_start() + 2 * self.depth) + 3 * self.children_len()
    }
}

impl Block {
    pub(super) fn new(stage: Stage<'_>) -> Fallible<Self> {
        let list = || filled(0, stage.children_len());
        let fields = filled(Field([NO_MOVE; BLOCK]), stage.path_start() + 2 * stage.depth)?;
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
        self.count = stage.ends();
        self.weight = PASS_WEIGHT;
    }

    /// Takes up to `max_children` of the pending children of a scored block.
    pub(super) fn fill_from(&mut self, stage: Stage<'_>, giver: &mut Self, max_children: usize) {
        dispatch!(stage.slots.level, simd => self.copy(simd, giver));
        let taken = max_children.min(giver.pending.len()).min(BLOCK - self.count);
        let weight = giver.weight * taken as u64 / giver.pending.len() as u64;
        giver.pending.start += taken;
        giver.weight -= weight;
        self.count += taken;
        self.weight += weight;
    }

    /// Fills every free lane with the parent and the move of one of the giver's children. Lanes
    /// that `fill_from` does not then count may hold anything.
    #[inline(always)]
    fn copy<S: Simd>(&mut self, simd: S, giver: &Self) {
        let first = giver.pending.start - self.count;
        let is_old = lanes_before(simd, self.count);
        let mut lists = [u8x64::splat(simd, NO_MOVE); 4];
        for (lanes, list) in lists.iter_mut().zip(&giver.children) {
            *lanes = u8x64::from_slice(simd, &list[first..][..BLOCK]);
        }
        let [parents, moves, change, none] = lists;
        let is_row = lanes_before(simd, giver.rows_end.saturating_sub(first));
        let last_move = giver.fields.len();
        for (field, given) in self.fields.iter_mut().zip(&giver.fields).skip(at::CHANGE + 1) {
            field.set(is_old.select(field.get(simd), given.get(simd).swizzle_dyn(parents)));
        }
        for (field, lanes) in [
            (at::CHANGE, change),
            (last_move, is_row.select(moves, none)),
            (last_move + 1, is_row.select(none, moves)),
        ] {
            let field = &mut self.fields[field];
            field.set(is_old.select(field.get(simd), lanes));
        }
    }

    /// Plays the last moves, and lists the next. Returns a bit for each board that may be solved.
    pub(super) fn score(&mut self, stage: Stage<'_>, scorer: &mut Scorer) -> u64 {
        let lanes = self.lanes_in_part(stage);
        let may_be_solved =
            dispatch!(stage.slots.level, simd => self.score_with(simd, stage, lanes, scorer));
        self.count = 0;
        if self.pending.is_empty() {
            self.weight = 0;
        }
        may_be_solved
    }

    /// At the depth where a pass is split, a 1 for each board of this machine's part, and a 0 for
    /// the others.
    fn lanes_in_part(&self, stage: Stage<'_>) -> Option<Field> {
        let part = stage.pass.part.filter(|part| part.depth as usize == stage.depth)?;
        let fields = || self.fields[stage.path_start()..].iter().chain([&self.fields[at::IS_FAR]]);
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
        let (fields, path) = self.fields.split_at_mut(stage.path_start());
        let (header, fields) = fields.split_first_chunk_mut().expect("it has a header");
        let (tiles, returns) = fields.split_at_mut(slots.roots.len());
        let last = path.last_chunk().unwrap_or(&[Field([NO_MOVE; BLOCK]); 2]);
        let (max_changes, has_zero_sums) = update_header(header, last, stage);
        for (along, last) in slots.axes.iter().zip(last) {
            play(along, last.get(simd), tiles, &mut scorer.homes);
        }
        let mut is_live = lanes_before(simd, self.count);
        let mut end = BLOCK;
        if let Some(lanes) = lanes_in_part {
            is_live &= lanes.get(simd).simd_eq(1);
        }
        let is_near = header[at::IS_FAR].get(simd).simd_eq(0);
        let (of_rows, of_columns) = returns.split_at_mut(slots.board.shape.rows);
        for (along, returns) in slots.axes.iter().zip([of_rows, of_columns]) {
            let axis = along.axis as usize;
            let first_moves = pass.first_moves.as_ref();
            let moves = last[axis].get(simd);
            let max_change = max_changes[axis].get(simd).cast_signed();
            // A first move that stands for its mirror images may come from anywhere in the first
            // parallel run, so any move may follow it.
            let ordered = moves | if depth == 1 && first_moves.is_some() { NO_MOVE } else { 0 };
            let order = Order::after(along, ordered, &mut header[at::STREAKS[axis]..]);
            if stage.bars_returns() {
                track_returns(along, [moves, last[1 - axis].get(simd)], returns);
            }
            let changes =
                scorer.score(slots, along, tiles, &header[at::SUMS[0] + axis], self.count);
            for (change, &number) in changes.iter().zip(&along.moves) {
                if depth == 0 && first_moves.is_some_and(|all| !all.contains(&along.drag(number))) {
                    continue;
                }
                let mut is_kept = is_live
                    & order.allows(number)
                    & change.get(simd).cast_signed().simd_le(max_change);
                if stage.bars_returns() {
                    is_kept &= !(is_near & is_return(simd, returns, number));
                }
                // Only vectors as wide as a block compress in one instruction. With others it is
                // quicker to copy the few children one by one.
                if S::u8s::LEN < BLOCK {
                    let [parents, moves, changes] = &mut self.children;
                    for lane in bits(is_kept.to_bitmask()) {
                        (parents[end], moves[end], changes[end]) =
                            (lane as u8, number, change.0[lane]);
                        end += 1;
                    }
                    continue;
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
        self.pending = BLOCK..end;
        (is_live & has_zero_sums.get(simd).simd_eq(1)).to_bitmask()
    }

    /// Whether the board in `lane` was reached from the far end.
    pub(super) fn is_far(&self, lane: usize) -> bool {
        self.fields[at::IS_FAR].0[lane] == 1
    }

    /// Sets `path` to the moves that led to the board in `lane`, as they apply to the near end.
    pub(super) fn path(&self, stage: Stage<'_>, lane: usize, path: &mut Vec<Drag>) -> Fallible<()> {
        let numbers = self.fields[stage.path_start()..].iter().map(|field| field.0[lane]);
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

/// Applies the `last` move to each board's sums and parity. Returns the most that the next move may
/// add to each axis's sum, and a 1 for each board whose sums are 0.
#[inline(always)]
fn update_header(
    header: &mut [Field; at::TILES],
    last: &[Field; 2],
    stage: Stage<'_>,
) -> ([Field; 2], Field) {
    let limits = stage.limits();
    let parities = stage.pass.parities;
    let mut max_changes = [Field::ZERO; 2];
    let mut has_zero_sums = Field::ZERO;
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
        let is_odd = header[at::IS_ODD].0[lane].into();
        let is_far = header[at::IS_FAR].0[lane].into();
        for (axis, max_change) in max_changes.iter_mut().enumerate() {
            max_change.0[lane] = limits.max_change(axis, sums, is_odd, is_far) as u8;
        }
        has_zero_sums.0[lane] = u8::from(sums[0] | sums[1] == 0);
    }
    (max_changes, has_zero_sums)
}
