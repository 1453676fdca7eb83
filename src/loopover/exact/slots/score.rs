//! Works out how every move from a block of boards changes the slot bound, with one board in each
//! lane.
//!
//! The moves are not played. Sums are bytes that wrap round, which is safe as no move changes a sum
//! by 128 or more.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::field::{BLOCK, Field};
use super::tables::{Along, MAX_LINES, Slots};
use crate::loopover::model::{Axis, Measure, Shape};
use crate::loopover::search::lanes::{Lanes, look_up_short};
use crate::memory::{Fallible, filled};

pub(super) struct Scorer {
    /// For each move along the current axis, what it adds to the sum.
    changes: Vec<Field>,
    /// For the current axis, by position and then by line: the position of the tile's home. Between
    /// calls, `play` uses these fields as scratch space.
    pub(super) homes: Vec<Field>,
    /// For the current ring, by line and then by turn: what the tiles of the other lines pay for
    /// leaving their home position.
    leaving: Vec<Field>,
}

/// The boards of a block that fit in one vector.
#[derive(Clone, Copy)]
struct Group<S> {
    simd: S,
    first: usize,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    fn load(self, bytes: &Field) -> Lanes<S> {
        Lanes::<S>::from_slice(self.simd, &bytes.0[self.first..][..Lanes::<S>::LEN])
    }

    #[inline(always)]
    fn store(self, lanes: Lanes<S>, bytes: &mut Field) {
        lanes.store_slice(&mut bytes.0[self.first..][..Lanes::<S>::LEN]);
    }

    /// A place's position, and its line.
    #[inline(always)]
    fn place(self, bytes: &Field, axis: Axis) -> (Lanes<S>, Lanes<S>) {
        let (column, row) = (self.load(bytes) & 15, self.load(bytes) >> 4);
        if axis == Axis::Row { (column, row) } else { (row, column) }
    }
}

#[inline(always)]
fn lanes<S: Simd>(_: S) -> usize {
    Lanes::<S>::LEN
}

impl Scorer {
    pub(super) fn new(slots: &Slots<'_>) -> Fallible<Self> {
        let Shape { rows, columns } = slots.board.shape;
        let moves = slots.axes[0].moves.len().max(slots.axes[1].moves.len());
        let [changes, homes, leaving] = [moves, rows * columns, rows.max(columns).pow(2)]
            .map(|count| filled(Field::ZERO, count));
        Ok(Self { changes: changes?, homes: homes?, leaving: leaving? })
    }

    /// What each move along an axis adds to its `sum`, for the first `count` boards.
    pub(super) fn score(
        &mut self,
        slots: &Slots<'_>,
        along: &Along,
        tiles: &[Field],
        sum: &Field,
        count: usize,
    ) -> &[Field] {
        dispatch!(slots.level, simd => for first in (0..count).step_by(lanes(simd)) {
            self.score_group(Group { simd, first }, slots, along, tiles, sum);
        });
        &self.changes[..along.moves.len()]
    }

    #[inline(always)]
    fn score_group<S: Simd>(
        &mut self,
        group: Group<S>,
        slots: &Slots<'_>,
        along: &Along,
        tiles: &[Field],
        sum: &Field,
    ) {
        let start = Lanes::<S>::splat(group.simd, 0) - group.load(sum);
        for change in &mut self.changes {
            group.store(start, change);
        }
        // Each size that long proofs have gets its own compiled copy.
        match (slots.board.measure, along.lines.len()) {
            (Measure::Shifts, 4) => self.add_sums::<S, 4, false>(group, along, tiles),
            (Measure::Shifts, 5) => self.add_sums::<S, 5, false>(group, along, tiles),
            (_, 2) => self.add_sums::<S, 2, true>(group, along, tiles),
            (_, 3) => self.add_sums::<S, 3, true>(group, along, tiles),
            (_, 4) => self.add_sums::<S, 4, true>(group, along, tiles),
            (_, 5) => self.add_sums::<S, 5, true>(group, along, tiles),
            _ => self.add_sums::<S, MAX_LINES, true>(group, along, tiles),
        }
    }

    /// Adds the sum after each move to that move's entry in `changes`. `LINES` is the number of
    /// lines, or `MAX_LINES` for any number. Without `BY_BITS`, marks clash when they are equal,
    /// which is quicker to test.
    #[inline(always)]
    fn add_sums<S: Simd, const LINES: usize, const BY_BITS: bool>(
        &mut self,
        group: Group<S>,
        along: &Along,
        tiles: &[Field],
    ) {
        let lines = if LINES < MAX_LINES { LINES } else { along.lines.len() };
        let simd = group.simd;
        let length = along.positions.len();
        let by_line = &along.lines[..lines];
        let axis = along.axis;
        let (across, step) = along.strides;
        let (cells, places) = tiles.split_at(lines * length);
        for (position, homes) in self.homes.chunks_exact_mut(lines).enumerate() {
            for (line, home) in homes.iter_mut().enumerate() {
                group.store(group.place(&cells[line * across + position * step], axis).0, home);
            }
        }
        let zero = Lanes::<S>::splat(simd, 0);
        // With mask registers, adding a constant 1 is compiled to two instructions, and adding an
        // unknown value to one.
        let one =
            Lanes::<S>::splat(simd, if lanes(simd) == BLOCK { std::hint::black_box(1) } else { 1 });

        // For the current ring, by line: its tile's steps, and the turn that takes it home.
        let [mut steps, mut turns] = [[zero; LINES]; 2];
        // By line too: `leavers` has the mark of the tile that is there. For the tile whose home is
        // there, `sources` has its line, and `still` and `moved` have its marks before and after
        // that line moves. Each list is stored twice over, so that a slice may start at any line.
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
                leavers[line] = look_up_short(simd, &here.leaver_marks, home);
                steps[line] = look_up_short(simd, &here.steps, home);
                turns[line] = look_up_short(simd, &by_line[line].turn, home_line)
                    | look_up_short(simd, &here.away, home);
                all_steps += steps[line];
                (positions[line], sources[line]) = group.place(&places[cell], axis);
                still[line] = look_up_short(simd, &here.arriver_marks, positions[line]);
                [leavers[lines + line], sources[lines + line], still[lines + line]] =
                    [leavers[line], sources[line], still[line]];
            }
            // Fill `leaving`, with `arrivers` as scratch space.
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
            // A move brings one new tile into this ring. Try each amount, on each line.
            for (index, &from) in here.sources[..along.amounts.len()].iter().enumerate() {
                let from = usize::from(from);
                for line in 0..lines {
                    moved[line] = look_up_short(
                        simd,
                        &along.positions[from].new_arriver_marks,
                        positions[line],
                    );
                    moved[lines + line] = moved[line];
                }
                let homes = &self.homes[from * lines..][..lines];
                for line in 0..lines {
                    // Slots are counted from the line that moves, so slot 0 gets the new tile.
                    for slot in 0..lines {
                        let moves = sources[line + slot].simd_eq(line as u8);
                        arrivers[slot] = moves.select(moved[line + slot], still[line + slot]);
                    }
                    let home = group.load(&homes[line]);
                    let newcomer = look_up_short(simd, &here.new_leaver_marks, home);
                    let clash_cost = look_up_short(simd, &here.new_clash, home);
                    let mut least = Lanes::<S>::splat(simd, i8::MAX as u8).cast_signed();
                    for turn in 0..lines {
                        let mut waste = group.load(&leaving[line * lines + turn]);
                        waste = clash::<S, BY_BITS>(newcomer, arrivers[turn])
                            .select(waste + clash_cost, waste);
                        for slot in 1..lines {
                            let arriver =
                                arrivers[slot + turn - if slot + turn < lines { 0 } else { lines }];
                            waste = clash::<S, BY_BITS>(leavers[line + slot], arriver)
                                .select(waste + one, waste);
                        }
                        least = least.min(waste.cast_signed());
                    }
                    let steps =
                        all_steps - steps[line] + look_up_short(simd, &here.new_steps, home);
                    let change = &mut self.changes[line * along.amounts.len() + index];
                    group.store(group.load(change) + least.cast_unsigned() + steps, change);
                }
            }
        }
    }
}

#[inline(always)]
fn clash<S: Simd, const BY_BITS: bool>(leaver: Lanes<S>, arriver: Lanes<S>) -> S::mask8s {
    if BY_BITS { (leaver & arriver).simd_ne(0) } else { leaver.simd_eq(arriver) }
}
