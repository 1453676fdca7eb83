//! Puts every move from a block of boards to the slot bound, with one board in each lane.
//!
//! No board is made for this. Sums wrap round, as no move changes one by 128 or more.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16};

use super::tables::{Along, MOST_LINES, Slots, at};
use crate::loopover::methods::lanes::{Lanes, MAX_LANES, SHORT, look_up_short};
use crate::loopover::model::{Axis, Measure, Shape};
use crate::memory::{Fallible, filled};

/// The boards in a block. It is the same with any instruction set, and so is the order of a search.
pub(super) const BLOCK: usize = MAX_LANES;

/// A byte for each board of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bytes(pub(super) [u8; BLOCK]);

impl Bytes {
    pub(super) const ZERO: Self = Self([0; BLOCK]);
}

/// The verdict on each move from a block.
#[derive(Default)]
pub(super) struct Verdicts {
    /// How it changes the sum of its axis.
    pub(super) changes: Vec<Bytes>,
    /// A bit for each board after which it could still end in time.
    pub(super) allowed: Vec<u64>,
}

pub(super) struct Scorer {
    /// The records, byte by byte.
    fields: Vec<Bytes>,
    /// For the axis in hand, by position and then by line: the position of the tile's home.
    homes: Vec<Bytes>,
    /// For the ring in hand, by line and then by turn: what the tiles of the other lines pay for
    /// leaving their home position.
    leaving: Vec<Bytes>,
}

/// The boards of a block that fit in one vector.
#[derive(Clone, Copy)]
struct Group<S> {
    simd: S,
    first: usize,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    fn load(self, bytes: &Bytes) -> Lanes<S> {
        Lanes::<S>::from_slice(self.simd, &bytes.0[self.first..][..Lanes::<S>::LEN])
    }

    #[inline(always)]
    fn store(self, lanes: Lanes<S>, bytes: &mut Bytes) {
        lanes.store_slice(&mut bytes.0[self.first..][..Lanes::<S>::LEN]);
    }

    /// How far along its line a place is, and its line.
    #[inline(always)]
    fn place(self, bytes: &Bytes, axis: Axis) -> (Lanes<S>, Lanes<S>) {
        let (column, row) = (self.load(bytes) & 15, self.load(bytes) >> 4);
        if axis == Axis::Row { (column, row) } else { (row, column) }
    }
}

impl Scorer {
    pub(super) fn new(slots: &Slots<'_>) -> Fallible<Self> {
        let fields = filled(Bytes::ZERO, slots.root.len())?;
        let Shape { rows, columns } = slots.board.shape;
        let [homes, leaving] =
            [rows * columns, rows.max(columns).pow(2)].map(|count| filled(Bytes::ZERO, count));
        Ok(Self { fields, homes: homes?, leaving: leaving? })
    }

    /// Each record has `stride` bytes.
    pub(super) fn score(
        &mut self,
        slots: &Slots<'_>,
        records: &[u8],
        stride: usize,
        out: &mut Verdicts,
    ) {
        dispatch!(slots.level, simd => self.score_with(simd, slots, records, stride, out));
    }

    #[inline(always)]
    fn score_with<S: Simd>(
        &mut self,
        simd: S,
        slots: &Slots<'_>,
        records: &[u8],
        stride: usize,
        out: &mut Verdicts,
    ) {
        let count = records.len() / stride;
        for (records, first) in records.chunks(SHORT * stride).zip((0..).step_by(SHORT)) {
            self.transpose(simd, records, stride, first);
        }
        out.allowed.fill(0);
        for first in (0..count).step_by(Lanes::<S>::LEN) {
            let (group, mut start) = (Group { simd, first }, 0);
            for (axis, along) in Axis::BOTH.into_iter().zip(&slots.axes) {
                let moves = start..start + along.lines.len() * along.amounts.len();
                let changes = &mut out.changes[moves.clone()];
                // The sizes that long proofs have are compiled on their own.
                match (slots.board.measure, along.lines.len()) {
                    (Measure::Shifts, 4) => self.along::<S, 4, false>(group, axis, along, changes),
                    (Measure::Shifts, 5) => self.along::<S, 5, false>(group, axis, along, changes),
                    (_, 2) => self.along::<S, 2, true>(group, axis, along, changes),
                    (_, 3) => self.along::<S, 3, true>(group, axis, along, changes),
                    (_, 4) => self.along::<S, 4, true>(group, axis, along, changes),
                    (_, 5) => self.along::<S, 5, true>(group, axis, along, changes),
                    _ => self.along::<S, MOST_LINES, true>(group, axis, along, changes),
                }
                let fields = &self.fields[axis as usize..];
                let room = group.load(&fields[at::ROOM]).cast_signed();
                let (least, again) =
                    (group.load(&fields[at::FIRST]), group.load(&fields[at::AGAIN]));
                for ((changes, allowed), number) in
                    changes.iter().zip(&mut out.allowed[moves.clone()]).zip(0_u8..)
                {
                    let may_follow = (least.simd_le(number) | again.simd_eq(number)).to_bitmask();
                    let is_in_time = group.load(changes).cast_signed().simd_le(room).to_bitmask();
                    *allowed |= (may_follow & is_in_time) << first & u64::MAX >> (BLOCK - count);
                }
                start = moves.end;
            }
        }
    }

    /// Spreads up to 16 records over the fields, from this lane on.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, records: &[u8], stride: usize, first: usize) {
        for (fields, start) in
            self.fields.as_chunks_mut::<SHORT>().0.iter_mut().zip((0..).step_by(SHORT))
        {
            let mut square = [u8x16::splat(simd, 0); SHORT];
            for (index, row) in square.iter_mut().enumerate() {
                let record = (index * stride).min(records.len() - stride);
                *row = u8x16::from_slice(simd, &records[record + start..][..SHORT]);
            }
            for _ in 0..SHORT.ilog2() {
                let before = square;
                for index in 0..SHORT / 2 {
                    (square[2 * index], square[2 * index + 1]) =
                        before[index].interleave(before[index + SHORT / 2]);
                }
            }
            for (row, field) in square.iter().zip(fields) {
                row.store_slice(&mut field.0[first..][..SHORT]);
            }
        }
    }

    /// Finds what each move along an axis adds to its sum. Unless marks are compared `BY_BITS`, they
    /// clash when they are equal, which is quicker.
    #[inline(always)]
    fn along<S: Simd, const LINES: usize, const BY_BITS: bool>(
        &mut self,
        group: Group<S>,
        axis: Axis,
        along: &Along,
        changes: &mut [Bytes],
    ) {
        let lines = if LINES < MOST_LINES { LINES } else { along.lines.len() };
        let (simd, length, by_line) = (group.simd, along.positions.len(), &along.lines[..lines]);
        let (across, step) = if axis == Axis::Row { (length, 1) } else { (1, lines) };
        let (cells, places) = self.fields[at::TILES..].split_at(lines * length);
        for (position, homes) in self.homes.chunks_exact_mut(lines).enumerate() {
            for (line, home) in homes.iter_mut().enumerate() {
                group.store(group.place(&cells[line * across + position * step], axis).0, home);
            }
        }
        let zero = Lanes::<S>::splat(simd, 0);
        let start = zero - group.load(&self.fields[at::SUM[0] + axis as usize]);
        for change in changes.iter_mut() {
            group.store(start, change);
        }

        // For the ring in hand, by line: its tile's steps, and the turn that takes it home.
        let [mut steps, mut turns] = [[zero; LINES]; 2];
        // That tile's mark. For the tile whose home it is: its line, and its marks before that line
        // moves and after. Each is there twice, so that a slice may start at any line.
        let [mut leavers, mut sources, mut still, mut moved] = [[[zero; LINES]; 2]; 4];
        let (leavers, sources) = (leavers.as_flattened_mut(), sources.as_flattened_mut());
        let (still, moved) = (still.as_flattened_mut(), moved.as_flattened_mut());
        let [mut positions, mut arrivers] = [[zero; LINES]; 2];
        let leaving = &mut self.leaving[..lines * lines];
        for (position, here) in along.positions.iter().enumerate() {
            let mut all_steps = zero;
            for line in 0..lines {
                let cell = line * across + position * step;
                let (home, home_line) = group.place(&cells[cell], axis);
                leavers[line] = look_up_short(simd, &here.marks[0], home);
                steps[line] = look_up_short(simd, &here.steps, home);
                turns[line] = look_up_short(simd, &by_line[line].turn, home_line)
                    | look_up_short(simd, &here.away, home);
                all_steps += steps[line];
                (positions[line], sources[line]) = group.place(&places[cell], axis);
                still[line] = look_up_short(simd, &here.marks[1], positions[line]);
                [leavers[lines + line], sources[lines + line], still[lines + line]] =
                    [leavers[line], sources[line], still[line]];
            }
            for turn in 0..lines {
                let mut all = zero;
                for line in 0..lines {
                    arrivers[line] = look_up_short(simd, &by_line[turn].leaving, turns[line]);
                    all += arrivers[line];
                }
                for line in 0..lines {
                    group.store(all - arrivers[line], &mut leaving[line * lines + turn]);
                }
            }
            for (index, &amount) in along.amounts.iter().enumerate() {
                let from = (position + length).wrapping_add_signed(-amount as isize) % length;
                for line in 0..lines {
                    moved[line] =
                        look_up_short(simd, &along.positions[from].new_marks[1], positions[line]);
                    moved[lines + line] = moved[line];
                }
                let homes = &self.homes[from * lines..][..lines];
                for line in 0..lines {
                    // Slots are counted from this line.
                    for slot in 0..lines {
                        let moves = sources[line + slot].simd_eq(line as u8);
                        arrivers[slot] = moves.select(moved[line + slot], still[line + slot]);
                    }
                    let home = group.load(&homes[line]);
                    let newcomer = look_up_short(simd, &here.new_marks[0], home);
                    let price = look_up_short(simd, &here.new_clash, home);
                    let mut least = Lanes::<S>::splat(simd, i8::MAX as u8).cast_signed();
                    for turn in 0..lines {
                        let mut waste = group.load(&leaving[line * lines + turn]);
                        waste += match BY_BITS {
                            true => (newcomer & arrivers[turn]).simd_eq(0).select(zero, price),
                            false => {
                                newcomer.simd_eq(arrivers[turn]).to_vector().cast_unsigned() & price
                            }
                        };
                        for slot in 1..lines {
                            let arriver =
                                arrivers[slot + turn - if slot + turn < lines { 0 } else { lines }];
                            waste = match BY_BITS {
                                true => waste + (leavers[line + slot] & arriver).min(1),
                                false => {
                                    waste
                                        - leavers[line + slot]
                                            .simd_eq(arriver)
                                            .to_vector()
                                            .cast_unsigned()
                                }
                            };
                        }
                        least = least.min(waste.cast_signed());
                    }
                    let steps =
                        all_steps - steps[line] + look_up_short(simd, &here.new_steps, home);
                    let change = &mut changes[line * along.amounts.len() + index];
                    group.store(group.load(change) + least.cast_unsigned() + steps, change);
                }
            }
        }
    }
}
