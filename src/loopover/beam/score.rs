//! The change in score that each move makes, for a block of boards at once.
//!
//! Each board has a lane of its own, so the loops are the same for every shape. No child is built.
//! A shift along one axis changes three things: how far its tiles are from home, which tiles they
//! share a crossing line with, and their twist against the tiles that share their home line.

use super::lanes::{LANES, Lanes};
use super::weights::WEIGHTS;
use crate::loopover::board::{Place, Shape};
use crate::loopover::moves::Axis;
use crate::memory::{Fallible, filled};
use crate::vector::Kernel;

/// A tile as seen along one axis: a line of that kind, a position along it, and a displacement.
#[derive(Clone, Copy)]
struct Seen {
    line: Lanes,
    along: Lanes,
    drift: Lanes,
}

/// A value for each direction of a shift: backward, then forward.
type Ways = [Lanes; 2];

pub(super) struct Scorer {
    shape: Shape,
    /// For each cell, the home of its tile: the row in the high byte, the column in the low.
    homes: Vec<Lanes>,
    /// For each home, the cell of its tile, packed in the same way.
    places: Vec<Lanes>,
    /// Each cell's index in that packed form.
    packed: [i16; 256],
    seen: Vec<Seen>,
    twists: Vec<Ways>,
}

impl Scorer {
    pub(super) fn new(shape: Shape) -> Fallible<Self> {
        let mut packed = [0; 256];
        for (packed, Place { row, column }) in packed.iter_mut().zip(shape.places()) {
            *packed = (row << 8 | column) as i16;
        }
        let (zero, count) = (Lanes::ZERO, shape.tiles());
        let seen = filled(Seen { line: zero, along: zero, drift: zero }, count)?;
        Ok(Self {
            shape,
            homes: filled(zero, count)?,
            places: filled(zero, 256)?,
            packed,
            seen,
            twists: filled([zero; 2], count)?,
        })
    }

    /// Spreads up to [`LANES`] boards over the lanes.
    #[inline(always)]
    fn load(&mut self, boards: &[u8]) {
        let places = &mut self.places[..256];
        for (lane, board) in (0..LANES).zip(boards.chunks_exact(self.homes.len())) {
            for ((&tile, homes), &cell) in board.iter().zip(&mut self.homes).zip(&self.packed) {
                homes.0[lane] = self.packed[usize::from(tile)];
                places[usize::from(tile)].0[lane] = cell;
            }
        }
    }

    /// Sets the change for each line of this kind.
    #[inline(always)]
    fn score_axis(&mut self, axis: Axis, changes: &mut [Ways]) {
        let (lines, length) = (self.shape.lines(axis), self.shape.length(axis));
        let (line_ring, along_ring) = (Lanes::all(lines as i16), Lanes::all(length as i16));
        let (across, step) = self.shape.steps(axis);

        // By cell: the home of the tile there, and how many lines it is from that home.
        for (line, (seen, change)) in
            self.seen.chunks_exact_mut(length).zip(&mut *changes).enumerate()
        {
            *change = [Lanes::ZERO; 2];
            for (along, seen) in seen.iter_mut().enumerate() {
                let (home_line, home_along) =
                    unpack(self.homes[line * across + along * step], axis);
                let drift = (Lanes::all(line as i16) - home_line).wrapped(line_ring);
                *seen = Seen { line: home_line, along: home_along, drift };
                let offset = Lanes::all(along as i16) - home_along;
                let here = distance_cost(offset, drift, along_ring);
                change[0] += distance_cost(offset - Lanes::all(1), drift, along_ring) - here;
                change[1] += distance_cost(offset + Lanes::all(1), drift, along_ring) - here;
            }
        }
        add_crossing_pairs(&self.seen, length, line_ring, changes);

        // By home: the place of the tile that belongs there, and how far along it is from home.
        for (line, seen) in self.seen.chunks_exact_mut(length).enumerate() {
            for (along, seen) in seen.iter_mut().enumerate() {
                let (now_line, now_along) = unpack(self.places[line * across + along * step], axis);
                let drift = (now_along - Lanes::all(along as i16)).wrapped(along_ring);
                *seen = Seen { line: now_line, along: now_along, drift };
            }
        }
        for (seen, twists) in
            self.seen.chunks_exact(length).zip(self.twists.chunks_exact_mut(length))
        {
            set_home_line_twists(seen, along_ring, twists);
        }
        for (line, change) in changes.iter_mut().enumerate() {
            let (line, [mut backward, mut forward]) = (Lanes::all(line as i16), *change);
            for (seen, twist) in self.seen.iter().zip(&self.twists) {
                backward = (backward + twist[0]).if_equal(seen.line, line, backward);
                forward = (forward + twist[1]).if_equal(seen.line, line, forward);
            }
            *change = [backward, forward];
        }
    }
}

/// The line of this kind, and the position along it.
#[inline(always)]
fn unpack(packed: Lanes, axis: Axis) -> (Lanes, Lanes) {
    let (mut line, mut along) = (packed, packed);
    let (line_shift, along_shift) = if axis == Axis::Row { (8, 0) } else { (0, 8) };
    for lane in 0..LANES {
        line.0[lane] = packed.0[lane] >> line_shift & 0xff;
        along.0[lane] = packed.0[lane] >> along_shift & 0xff;
    }
    (line, along)
}

/// The part of a tile's own cost that a shift along its line can change.
#[inline(always)]
fn distance_cost(offset: Lanes, lines_away: Lanes, ring: Lanes) -> Lanes {
    let distance = offset.on_ring(ring);
    WEIGHTS.away.at(distance)
        + Lanes::ZERO.if_equal(distance + lines_away, Lanes::ZERO, Lanes::all(WEIGHTS.misplaced))
}

/// What two tiles on different lines cost if they share a crossing line.
#[inline(always)]
fn crossing_cost(a: &Seen, b: &Seen, ring: Lanes) -> Lanes {
    let twist = (a.drift - b.drift).on_ring(ring);
    let cost = WEIGHTS.now.at(twist);
    let cost = (cost + WEIGHTS.both.at(twist) + Lanes::all(WEIGHTS.together))
        .if_equal(a.along, b.along, cost);
    (cost + Lanes::all(WEIGHTS.crossed)).if_equal(a.line, b.line, cost)
}

/// A shift parts each tile from its crossing line, and joins it to the next.
#[inline(always)]
fn add_crossing_pairs(seen: &[Seen], length: usize, ring: Lanes, changes: &mut [Ways]) {
    for (first, upper) in seen.chunks_exact(length).enumerate() {
        for (second, lower) in seen.chunks_exact(length).enumerate().skip(first + 1) {
            // The two lines as they are, and with the upper one a step backward or forward.
            let [mut level, mut backward, mut forward] = [Lanes::ZERO; 3];
            let (mut upper_before, mut lower_before) = (&upper[length - 1], &lower[length - 1]);
            for (upper, lower) in upper.iter().zip(lower) {
                level += crossing_cost(upper, lower, ring);
                backward += crossing_cost(upper, lower_before, ring);
                forward += crossing_cost(upper_before, lower, ring);
                (upper_before, lower_before) = (upper, lower);
            }
            changes[first][0] += backward - level;
            changes[first][1] += forward - level;
            changes[second][0] += forward - level;
            changes[second][1] += backward - level;
        }
    }
}

/// For the tiles of one home line: what moving each does to its twist against the others.
#[inline(always)]
fn set_home_line_twists(seen: &[Seen], ring: Lanes, twists: &mut [Ways]) {
    for (index, a) in seen.iter().enumerate() {
        let mut own = [Lanes::ZERO; 2];
        for (b, other) in seen[..index].iter().zip(&mut *twists) {
            let twist = a.drift - b.drift;
            // Two tiles on one line move together.
            let step = Lanes::ZERO.if_equal(a.line, b.line, Lanes::all(1));
            let here = WEIGHTS.target.at(twist.on_ring(ring));
            let less = WEIGHTS.target.at((twist - step).on_ring(ring)) - here;
            let more = WEIGHTS.target.at((twist + step).on_ring(ring)) - here;
            own = [own[0] + less, own[1] + more];
            *other = [other[0] + more, other[1] + less];
        }
        twists[index] = own;
    }
}

/// Scores the children of some boards. `changes` gets, for each block of boards, two entries for
/// each row and then two for each column.
pub(super) struct ScoreChildren<'a> {
    pub(super) scorer: &'a mut Scorer,
    pub(super) boards: &'a [u8],
    pub(super) changes: &'a mut [Lanes],
}

impl Kernel for ScoreChildren<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let shape = self.scorer.shape;
        let changes = self.changes.as_chunks_mut().0.chunks_exact_mut(shape.rows + shape.columns);
        for (boards, changes) in self.boards.chunks(LANES * shape.tiles()).zip(changes) {
            self.scorer.load(boards);
            let (rows, columns) = changes.split_at_mut(shape.rows);
            self.scorer.score_axis(Axis::Row, rows);
            self.scorer.score_axis(Axis::Column, columns);
        }
    }
}
