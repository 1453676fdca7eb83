//! The change that each move makes to the score, for a block of boards at once.
//!
//! Each board has a lane of its own, so the loops are the same for every shape. No child is built.
//! A move along one axis changes three things: how far its tiles are from home, which tiles they
//! share a crossing line with, and their twist against the tiles that share their home line.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::changes::{Changes, move_classes};
use super::weights::{CHANGE_BIAS, Tables};
use crate::loopover::model::{Axis, Measure, Place, Shape};
use crate::loopover::search::lanes::{LOOKUP_ENTRIES, Lanes, Sum, look_up, ring_difference};
use crate::memory::{Fallible, collected, filled};

pub(super) struct Pairs {
    shape: Shape,
    level: Level,
    measure: Measure,
    /// One for each of the `move_classes`.
    tables: Vec<Tables>,
    /// For each cell, its row and column packed into the first byte. If they do not fit, the bytes
    /// are its column and its row.
    packed: Vec<[u8; 2]>,
}

/// How many of a byte's low bits hold the column, if the row fits above them.
fn column_bits(shape: Shape) -> Option<u32> {
    let [rows, columns] = [shape.rows, shape.columns].map(|side| side.next_power_of_two().ilog2());
    (rows + columns <= u8::BITS).then_some(columns)
}

impl Pairs {
    pub(super) fn new(shape: Shape, measure: Measure, level: Level) -> Fallible<Self> {
        let pack = |Place { row, column }| match column_bits(shape) {
            Some(bits) => [(row << bits | column) as u8, 0],
            None => [column as u8, row as u8],
        };
        let tables = collected(
            move_classes(shape, measure).map(|class| Tables::new(shape, measure, class)),
        )?;
        Ok(Self { shape, level, measure, tables, packed: collected(shape.places().map(pack))? })
    }

    /// The change in score for each move on each of `boards`, which lie end to end. `moves` is the
    /// number of moves.
    pub(super) fn changes(&self, boards: &[u8], moves: usize) -> Fallible<Changes> {
        let mut changes = Changes::new(moves, boards.len() / self.shape.tiles())?;
        dispatch!(self.level, simd => self.fill(simd, boards, &mut changes))?;
        Ok(changes)
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, boards: &[u8], changes: &mut Changes) -> Fallible<()> {
        let shape = self.shape;
        let lanes = Lanes::<S>::LEN;
        let mut block = Block::new(simd, shape)?;
        for (index, boards) in boards.chunks(lanes * shape.tiles()).enumerate() {
            block.load(boards, &self.packed);
            for ((axis, steps), tables) in move_classes(shape, self.measure).zip(&self.tables) {
                block.score_distances(axis, tables);
                // These loops are compiled twice, so that short lines do not pay for long ones.
                match shape.lines(axis) > LOOKUP_ENTRIES {
                    true => block.score_crossing_pairs::<true>(axis, steps, tables),
                    false => block.score_crossing_pairs::<false>(axis, steps, tables),
                }
                match shape.length(axis) > LOOKUP_ENTRIES {
                    true => block.score_home_lines::<true>(axis, tables),
                    false => block.score_home_lines::<false>(axis, tables),
                }
                // Each tile of a line has added two biased changes.
                let bias = 2 * u16::from(CHANGE_BIAS) * shape.length(axis) as u16;
                let stride = changes.stride;
                for (sums, output) in
                    block.sums.iter().zip(changes.of_lines(shape, self.measure, (axis, steps)))
                {
                    sums[0].store(bias, &mut output[index * lanes..]);
                    sums[1].store(bias, &mut output[stride + index * lanes..]);
                }
            }
        }
        Ok(())
    }
}

/// A tile as seen along one axis: a line of that axis, a position along the line, and a
/// displacement from home. Each function that fills `Block::views` says which ones it stores.
#[derive(Clone, Copy)]
struct TileView<S: Simd> {
    line: Lanes<S>,
    along: Lanes<S>,
    displacement: Lanes<S>,
}

/// As many boards as there are lanes. In `twists` and `sums`, arrays of two are for a move backward
/// and a move forward.
struct Block<S: Simd> {
    simd: S,
    shape: Shape,
    /// For each cell, the packed home of its tile.
    homes: Vec<[Lanes<S>; 2]>,
    /// For each home, the packed cell of its tile.
    places: Vec<[Lanes<S>; 2]>,
    column_bits: Option<u32>,
    views: Vec<TileView<S>>,
    /// For each home, what moving its tile does to the cost of that tile's twists.
    twists: Vec<[S::i8s; 2]>,
    /// The change in score for each line of the axis that is being scored.
    sums: Vec<[Sum<S>; 2]>,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn new(simd: S, shape: Shape) -> Fallible<Self> {
        let zero = Lanes::<S>::splat(simd, 0);
        let count = shape.tiles();
        Ok(Self {
            simd,
            shape,
            homes: filled([zero; 2], count)?,
            places: filled([zero; 2], count)?,
            column_bits: column_bits(shape),
            views: filled(TileView { line: zero, along: zero, displacement: zero }, count)?,
            twists: filled([zero.bitcast(); 2], count)?,
            sums: filled([Sum::of(zero); 2], shape.rows.max(shape.columns))?,
        })
    }

    #[inline(always)]
    fn splat(&self, value: usize) -> Lanes<S> {
        Lanes::<S>::splat(self.simd, value as u8)
    }

    /// Spreads some boards over the lanes.
    #[inline(always)]
    fn load(&mut self, boards: &[u8], packed: &[[u8; 2]]) {
        let count = packed.len();
        let places = &mut self.places[..count];
        for (lane, board) in (0..Lanes::<S>::LEN).zip(boards.chunks_exact(count)) {
            let cells = self.homes.iter_mut().zip(packed);
            if self.column_bits.is_some() {
                for (&tile, (homes, cell)) in board.iter().zip(cells) {
                    let tile = usize::from(tile);
                    (homes[0][lane], places[tile][0][lane]) = (packed[tile][0], cell[0]);
                }
                continue;
            }
            for (&tile, (homes, cell)) in board.iter().zip(cells) {
                let tile = usize::from(tile);
                for half in 0..2 {
                    (homes[half][lane], places[tile][half][lane]) =
                        (packed[tile][half], cell[half]);
                }
            }
        }
    }

    /// A packed cell's line of `axis`, and its position along that line.
    #[inline(always)]
    fn unpack(&self, [low, high]: [Lanes<S>; 2], axis: Axis) -> (Lanes<S>, Lanes<S>) {
        let (row, column) = match self.column_bits {
            Some(bits) => (low >> bits, low & ((1 << bits) - 1)),
            None => (high, low),
        };
        if axis == Axis::Row { (row, column) } else { (column, row) }
    }

    /// Starts `sums` with the change in the tiles' own costs. Fills `views`, by cell, with each
    /// tile's home and how many lines the tile is from there.
    #[inline(always)]
    fn score_distances(&mut self, axis: Axis, tables: &Tables) {
        let (lines, length) = (self.shape.lines(axis), self.shape.length(axis));
        let (across, step) = self.shape.strides(axis);
        for line in 0..lines {
            let mut sums = [Sum::of(self.splat(0)); 2];
            for along in 0..length {
                let (home_line, home_along) =
                    self.unpack(self.homes[line * across + along * step], axis);
                let displacement = ring_difference::<S>(self.splat(line), home_line, lines as u8);
                self.views[line * length + along] =
                    TileView { line: home_line, along: home_along, displacement };
                let offset = ring_difference::<S>(self.splat(along), home_along, length as u8);
                for (direction, sum) in sums.iter_mut().enumerate() {
                    let on_line = look_up(self.simd, &tables.on_line[direction], offset, length);
                    let off_line = look_up(self.simd, &tables.off_line[direction], offset, length);
                    *sum = *sum + Sum::of(displacement.simd_eq(0).select(on_line, off_line));
                }
            }
            self.sums[line] = sums;
        }
    }

    /// Adds the change for pairs that share a crossing line. A move takes each of its tiles out of
    /// one crossing line and into another. Reads `views` as `score_distances` leaves them.
    #[inline(always)]
    fn score_crossing_pairs<const IS_LONG: bool>(
        &mut self,
        axis: Axis,
        steps: usize,
        tables: &Tables,
    ) {
        let simd = self.simd;
        let length = self.shape.length(axis);
        let zero = Sum::of(self.splat(0));
        let ring = if IS_LONG { self.shape.lines(axis) } else { LOOKUP_ENTRIES };
        for (first, upper) in self.views.chunks_exact(length).enumerate() {
            for (second, lower) in self.views.chunks_exact(length).enumerate().skip(first + 1) {
                // The two lines as they are, and with the upper one moved backward or forward.
                let [mut unmoved, mut backward, mut forward] = [zero; 3];
                let mut before = length - steps;
                for along in 0..length {
                    let (upper_before, lower_before) = (&upper[before], &lower[before]);
                    let (upper, lower) = (&upper[along], &lower[along]);
                    unmoved = unmoved + crossing_cost(simd, tables, upper, lower, ring);
                    backward = backward + crossing_cost(simd, tables, upper, lower_before, ring);
                    forward = forward + crossing_cost(simd, tables, upper_before, lower, ring);
                    before = if before + 1 == length { 0 } else { before + 1 };
                }
                let (backward, forward) = (backward - unmoved, forward - unmoved);
                self.sums[first] = [self.sums[first][0] + backward, self.sums[first][1] + forward];
                self.sums[second] =
                    [self.sums[second][0] + forward, self.sums[second][1] + backward];
            }
        }
    }

    /// Adds the change for pairs that share a home line. Fills `views`, by home, with each tile's
    /// place and how far along its line the tile is from home.
    #[inline(always)]
    fn score_home_lines<const IS_LONG: bool>(&mut self, axis: Axis, tables: &Tables) {
        let (lines, length) = (self.shape.lines(axis), self.shape.length(axis));
        let (across, step) = self.shape.strides(axis);
        for line in 0..lines {
            for along in 0..length {
                let (now_line, now_along) =
                    self.unpack(self.places[line * across + along * step], axis);
                let displacement = ring_difference::<S>(now_along, self.splat(along), length as u8);
                self.views[line * length + along] =
                    TileView { line: now_line, along: now_along, displacement };
            }
            let cells = line * length..(line + 1) * length;
            set_twists(
                self.simd,
                tables,
                &self.views[cells.clone()],
                &mut self.twists[cells],
                if IS_LONG { length } else { LOOKUP_ENTRIES },
            );
        }
        for line in 0..lines {
            let mut sums = self.sums[line];
            let line_lanes = self.splat(line);
            let zero = self.splat(0);
            for (view, twists) in self.views.iter().zip(&self.twists) {
                for (sum, twist) in sums.iter_mut().zip(twists) {
                    let biased = twist.bitcast::<Lanes<S>>() + CHANGE_BIAS;
                    *sum = *sum + Sum::of(view.line.simd_eq(line_lanes).select(biased, zero));
                }
            }
            self.sums[line] = sums;
        }
    }
}

/// Gives an index for `distance`, and the size of table that the index needs. On a ring of more
/// than `LOOKUP_ENTRIES` cells the index is the distance the short way round, which halves the table.
#[inline(always)]
fn folded<S: Simd>(distance: Lanes<S>, ring: usize) -> (Lanes<S>, usize) {
    match ring {
        ..=LOOKUP_ENTRIES => (distance, ring),
        _ => (distance.min((distance ^ u8::MAX) + (ring as u8 + 1)), ring / 2 + 1),
    }
}

/// What two tiles on different lines cost if they share a crossing line.
#[inline(always)]
fn crossing_cost<S: Simd>(
    simd: S,
    tables: &Tables,
    a: &TileView<S>,
    b: &TileView<S>,
    ring: usize,
) -> Sum<S> {
    // These tables are the same both ways round the ring.
    let difference = (a.displacement - b.displacement).bitcast::<S::i8s>().abs().bitcast();
    let (twist, entries) = folded::<S>(difference, ring);
    let crossed = Lanes::<S>::splat(simd, tables.crossed);
    let bonus = a.line.simd_eq(b.line).select(crossed, Lanes::<S>::splat(simd, 0));
    let shared_now = look_up(simd, &tables.shared_now, twist, entries) - bonus;
    let shared_in_both = look_up(simd, &tables.shared_in_both, twist, entries);
    Sum::of(a.along.simd_eq(b.along).select(shared_in_both, shared_now))
}

/// For each tile of one home line, sets what moving it does to the cost of its twists against the
/// others.
///
/// The sums saturate at the limits of a signed byte.
#[inline(always)]
fn set_twists<S: Simd>(
    simd: S,
    tables: &Tables,
    views: &[TileView<S>],
    twists: &mut [[S::i8s; 2]],
    ring: usize,
) {
    let zero = Lanes::<S>::splat(simd, 0);
    for (index, a) in views.iter().enumerate() {
        let mut own: [S::i8s; 2] = [zero.bitcast(); 2];
        for (b, other) in views[..index].iter().zip(&mut *twists) {
            let twist = ring_difference::<S>(a.displacement, b.displacement, views.len() as u8);
            let (near, entries) = folded::<S>(twist, ring);
            let backward = look_up(simd, &tables.twist_changes[0], near, entries);
            let forward = look_up(simd, &tables.twist_changes[1], near, entries);
            for (direction, [same_direction, opposite_direction]) in
                [[backward, forward], [forward, backward]].into_iter().enumerate()
            {
                // A twist the other way round is changed the other way.
                let change = if ring > LOOKUP_ENTRIES {
                    near.simd_eq(twist).select(same_direction, opposite_direction)
                } else {
                    same_direction
                };
                // Two tiles on one line move together.
                let change: S::i8s = a.line.simd_eq(b.line).select(zero, change).bitcast();
                own[direction] = own[direction].saturating_add(change);
                other[1 - direction] = other[1 - direction].saturating_add(change);
            }
        }
        twists[index] = own;
    }
}
