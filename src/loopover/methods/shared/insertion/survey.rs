//! Finds the cheapest 3-cycles to insert into a partial solution, by following its misplaced tiles
//! through its moves.
//!
//! Tiles are named by their index in `PartialSolution::misplaced`, and a set of tiles is a `u64`.
//! Ratings are in half moves. `commutator` explains corners, mates and setups.

use super::commutator::Commutator;
use super::partial::{Insertion, PartialSolution};
use crate::loopover::model::{
    Axis, Drag, Length, Measure, Place, Point, Shape, bits, carried, short_way,
};
use crate::loopover::search::{Meter, Step};
use crate::memory::{collected, filled, reserved};

/// The most misplaced tiles that are followed: one for each bit of a set. The first `MAX_FOLLOWED`
/// of a partial solution include three tiles of one cycle, or two exchanges, so some 3-cycle among
/// them always makes progress.
pub(super) const MAX_FOLLOWED: usize = 64;

/// The least that a 3-cycle with a setup can add to a rating: six moves, and one cycle fewer.
const MIN_CHANGE_WITH_SETUP: i32 = 2 * 6 - 1;

/// An insertion is kept only if its rating is less than `MARGIN` above the best one found.
const MARGIN: i32 = 4;

/// The work of carrying a tile through a drag, of examining a tile as a corner, of finding the cost
/// of one mate for a corner, and of evaluating a triple that is cheap enough.
const CARRY_WORK: u64 = 1;
const CORNER_WORK: u64 = 7;
const MATE_WORK: u64 = 6;
const TRIPLE_WORK: u64 = 25;

/// The fixed work of marking and clearing the lines at one point.
const POINT_WORK: u64 = 5 * CORNER_WORK;

/// The work for each drag in the two parallel runs around a point, beyond the first `FREE_DRAGS`.
const WORK_PER_RUN_DRAG: u64 = 3;
const FREE_DRAGS: usize = 16;

/// What a survey found, and what it cost.
#[derive(Default)]
pub(super) struct Findings {
    /// Each insertion with its change in rating, best first.
    pub(super) best: Vec<(i32, Insertion)>,
    pub(super) work: u64,
}

/// What a survey knows of one row or column at the current point.
#[derive(Clone, Copy, Default)]
struct Line {
    /// The followed tiles that are on the line.
    tiles: u64,
    /// The line's net shift in the parallel run that ends at the point, and in the one that starts
    /// there.
    before: i32,
    after: i32,
}

pub(super) struct Survey<'a> {
    shape: Shape,
    measure: Measure,
    partial: &'a PartialSolution,
    point: Point,
    /// Where each followed tile is at `point`.
    places: Vec<Place>,
    lines: [Vec<Line>; 2],
    /// The best insertions so far, each with its change in rating, best first.
    found: Vec<(i32, Insertion)>,
    /// The most insertions to keep.
    wanted: usize,
    /// An insertion is kept only if its change in rating is below this limit.
    limit: i32,
    /// The work since the last point.
    work: u64,
}

impl<'a> Survey<'a> {
    /// Up to `wanted` insertions that make progress, from about `points` evenly spaced points of
    /// `partial`.
    pub(super) fn best_insertions(
        shape: Shape,
        measure: Measure,
        partial: &'a PartialSolution,
        wanted: usize,
        points: usize,
        meter: &mut Meter<'_>,
    ) -> Step<Findings> {
        let places = collected(partial.misplaced.iter().take(MAX_FOLLOWED).map(|tile| tile.start))?;
        let lines = [filled(Line::default(), shape.rows)?, filled(Line::default(), shape.columns)?];
        let mut survey = Self {
            shape,
            measure,
            partial,
            point: Point::default(),
            places,
            lines,
            found: reserved(wanted + 1)?,
            wanted,
            limit: i32::MAX,
            work: 0,
        };
        let start = meter.spent();
        survey.scan(points, meter, Self::try_lined_up)?;
        if survey.found.first().is_none_or(|&(best, _)| best > MIN_CHANGE_WITH_SETUP) {
            survey.scan(points, meter, Self::try_with_setups)?;
        }
        Ok(Findings { best: survey.found, work: meter.spent() - start })
    }

    /// The set of all the tiles that are followed.
    fn all_followed(&self) -> u64 {
        u64::MAX >> (64 - self.places.len())
    }

    /// Carries the tiles along the path, and calls `examine` at about `points` points, with the set
    /// of tiles that have moved since the point before.
    fn scan(
        &mut self,
        points: usize,
        meter: &mut Meter<'_>,
        examine: impl Fn(&mut Self, u64),
    ) -> Step {
        let (shape, partial) = (self.shape, self.partial);
        for (place, tile) in self.places.iter_mut().zip(&partial.misplaced) {
            *place = tile.start;
        }
        self.point = Point::default();
        examine(self, self.all_followed());
        let stride = Length(self.measure.of(&partial.path).0.div_ceil(points));
        while self.point != partial.path.end() {
            let next = self.measure.advance(&partial.path, self.point, stride);
            let mut moved = 0;
            for drag in partial.path.between(self.point, next) {
                for (index, place) in self.places.iter_mut().enumerate() {
                    if place.line(drag.axis) == drag.line {
                        *place = carried(shape, *place, drag);
                        moved |= 1 << index;
                    }
                }
                meter.spend(CORNER_WORK + CARRY_WORK * self.places.len() as u64)?;
            }
            self.point = next;
            examine(self, moved);
            meter.spend(std::mem::take(&mut self.work))?;
        }
        meter.spend(std::mem::take(&mut self.work))
    }

    /// Tries the 3-cycles that need no setup. A commutator's first shift may merge with the moves
    /// before it, and its last with those after, so tiles that have not moved count too.
    fn try_lined_up(&mut self, _moved: u64) {
        self.mark_lines(1);
        for corner in 0..self.places.len() {
            let place = self.places[corner];
            let [row_mates, column_mates] =
                Axis::BOTH.map(|axis| self.line(axis, place).tiles & !(1 << corner));
            if row_mates != 0 && column_mates != 0 {
                self.try_corner(Axis::Row, corner, row_mates, column_mates);
                self.try_corner(Axis::Column, corner, column_mates, row_mates);
            }
        }
        self.mark_lines(-1);
        self.work += POINT_WORK + CORNER_WORK * self.places.len() as u64;
    }

    /// Fills in `self.lines` for the point if `sign` is 1, and clears them again if it is -1.
    fn mark_lines(&mut self, sign: i32) {
        for (index, place) in self.places.iter().enumerate() {
            self.lines[0][usize::from(place.row)].tiles ^= 1 << index;
            self.lines[1][usize::from(place.column)].tiles ^= 1 << index;
        }
        let (path, lines) = (&self.partial.path, &mut self.lines);
        let before = visit_parallel_run(path.between(Point::default(), self.point).rev(), |drag| {
            lines[drag.axis as usize][usize::from(drag.line)].before += sign * drag.amount;
        });
        let after = visit_parallel_run(path.between(self.point, path.end()), |drag| {
            lines[drag.axis as usize][usize::from(drag.line)].after += sign * drag.amount;
        });
        self.work += WORK_PER_RUN_DRAG * (before + after).saturating_sub(FREE_DRAGS) as u64;
    }

    #[inline]
    fn line(&self, axis: Axis, place: Place) -> &Line {
        &self.lines[axis as usize][usize::from(place.line(axis))]
    }

    /// Tries each first mate in `firsts`, on the corner's line along `axis`, with each second mate
    /// in `seconds`, on its other line.
    #[inline(always)]
    fn try_corner(&mut self, axis: Axis, corner: usize, firsts: u64, seconds: u64) {
        let (shape, measure) = (self.shape, self.measure);
        let other = axis.other();
        let place = self.places[corner];
        let (before, after) = (self.line(axis, place).before, self.line(other, place).after);
        // The moves added by a drag and its inverse, if one merges with a `neighbour` in the path.
        let cost = |axis, amount: i32, neighbour: i32| {
            let merged = short_way(amount + neighbour, shape.length(axis));
            measure.cost(amount) + measure.cost(merged) - measure.cost(neighbour)
        };
        let min_cost = |neighbour: i32| if neighbour == 0 { 2 } else { 0 };
        if !self.is_cheap(min_cost(before) + min_cost(after)) {
            return;
        }
        for first in bits(firsts) {
            self.work += MATE_WORK;
            let opening = cost(axis, shape.offset(axis, self.places[first], place), before);
            let seconds = if self.is_cheap(opening + min_cost(after)) { seconds } else { 0 };
            for second in bits(seconds) {
                self.work += MATE_WORK;
                let closing = cost(other, shape.offset(other, place, self.places[second]), after);
                if self.is_cheap(opening + closing) {
                    self.keep_if_good(opening + closing, axis, corner, first, second);
                }
            }
        }
    }

    /// Tries the 3-cycles that need a setup and include a tile that has `moved`. Such a commutator
    /// costs about twice the sum of the two mates' distances from the corner.
    fn try_with_setups(&mut self, moved: u64) {
        let shape = self.shape;
        let corners = if moved == 0 { 0 } else { self.places.len() };
        let mut distances = [0; MAX_FOLLOWED];
        for corner in 0..corners {
            let place = self.places[corner];
            let mut near = 0;
            // Adds to `near` those `mates` that may be cheap enough, and tells if it has any.
            let mut find_near = |survey: &mut Self, mates: u64| {
                for mate in bits(mates & !(1 << corner)) {
                    distances[mate] =
                        survey.measure.between(shape, place, survey.places[mate]).iter().sum();
                    near |= u64::from(survey.is_cheap(2 * (distances[mate] + 1))) << mate;
                    survey.work += MATE_WORK;
                }
                near != 0
            };
            let corner_has_moved = moved >> corner & 1 != 0;
            if find_near(self, moved) || corner_has_moved {
                find_near(self, self.all_followed() & !moved);
            }
            for first in bits(near) {
                let is_new = moved & (1 << corner | 1 << first) != 0;
                let makes_new_triple = if is_new { u64::MAX } else { moved };
                for second in bits(near & !(1 << first) & makes_new_triple) {
                    self.work += CARRY_WORK;
                    if self.is_cheap(2 * (distances[first] + distances[second])) {
                        self.try_triple(corner, first, second);
                    }
                }
            }
        }
    }

    fn try_triple(&mut self, corner: usize, first: usize, second: usize) {
        self.work += TRIPLE_WORK;
        if self.partial.progress([corner, second, first]).is_none() {
            return;
        }
        for axis in Axis::BOTH {
            self.work += TRIPLE_WORK;
            let moves =
                self.commutator(axis, corner, first, second).map(|cycle| cycle.moves(self.measure));
            if let Some(moves) = moves.filter(|&moves| self.is_cheap(moves)) {
                self.keep_if_good(moves, axis, corner, first, second);
            }
        }
    }

    fn commutator(
        &self,
        axis: Axis,
        corner: usize,
        first: usize,
        second: usize,
    ) -> Option<Commutator> {
        Commutator::new(
            self.shape,
            axis,
            self.places[corner],
            self.places[first],
            self.places[second],
        )
    }

    /// Whether an insertion that adds `moves` could be kept. At best it also removes one cycle.
    #[inline(always)]
    fn is_cheap(&self, moves: i32) -> bool {
        2 * moves - 1 < self.limit
    }

    fn keep_if_good(&mut self, moves: i32, axis: Axis, corner: usize, first: usize, second: usize) {
        self.work += TRIPLE_WORK;
        let mut tiles = [corner, second, first];
        let Some(change) = self
            .partial
            .progress(tiles)
            .map(|cycles| 2 * moves + cycles)
            .filter(|&change| change < self.limit)
        else {
            return;
        };
        let Some(commutator) = self.commutator(axis, corner, first, second) else {
            return;
        };
        // A 3-cycle has the same result wherever it is inserted, so only its best point is kept.
        let lowest = (0..3).min_by_key(|&index| tiles[index]).unwrap_or(0);
        tiles.rotate_left(lowest);
        match self.found.iter().position(|(_, known)| known.tiles == tiles) {
            Some(index) if self.found[index].0 <= change => return,
            Some(index) => drop(self.found.remove(index)),
            None => {}
        }
        let rank = self.found.partition_point(|&(known, _)| known <= change);
        self.found.insert(rank, (change, Insertion { point: self.point, commutator, tiles }));
        self.found.truncate(self.wanted);
        let worst_kept = self.found.get(self.wanted - 1).map_or(i32::MAX, |&(change, _)| change);
        self.limit = worst_kept.min(self.found[0].0 + MARGIN);
    }
}

/// Visits the drags that are parallel to the first, up to one that is not, and gives their number.
#[inline(always)]
fn visit_parallel_run(drags: impl Iterator<Item = Drag>, visit: impl FnMut(Drag)) -> usize {
    let mut axis = None;
    drags.take_while(|drag| *axis.get_or_insert(drag.axis) == drag.axis).map(visit).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loopover::methods::shared::remainder::Remainder;
    use crate::loopover::model::{Matched, PathBuilder};

    #[test]
    fn a_long_survey_polls_all_along() {
        let shape = Shape { rows: 64, columns: 64 };
        let mut homes: Vec<_> = shape.places().collect();
        homes[..64].reverse();
        // These moves keep the misplaced tiles on the move, and come to nothing in the end.
        let turn = [(Axis::Row, 1), (Axis::Column, 1), (Axis::Row, -1), (Axis::Column, -1)];
        let drags = turn.map(|(axis, amount)| Drag { axis, line: 0, amount }).repeat(9000);
        let path = PathBuilder::of(shape, drags.into_iter()).unwrap();
        let board = Matched::new(shape, homes).unwrap();
        let remainder = Remainder::of(&board, &path, 64, &mut Meter::default());
        let partial = PartialSolution::new(&remainder.unwrap().unwrap()).unwrap();
        let mut polls = 0;
        let poll = &mut || {
            polls += 1;
            Ok(())
        };
        let meter = &mut Meter::new(poll);
        let found = Survey::best_insertions(shape, Measure::Shifts, &partial, 8, 36_000, meter);
        let work = found.unwrap().work;
        assert!(work > 10_000_000 && work < 2_000_000 * polls, "{polls} polls in {work}");
    }
}
