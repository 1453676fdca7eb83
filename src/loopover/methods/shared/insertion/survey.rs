//! Finds the cheapest 3-cycles to insert into a draft, by walking its strays through its moves.

use super::commutator::Commutator;
use super::draft::{Draft, Insertion};
use crate::loopover::model::{
    Axis, Drag, Length, Measure, Place, Point, Shape, bits, carried, short_way,
};
use crate::loopover::search::{Meter, Step};
use crate::memory::{collected, filled, reserved};

/// The most strays that are followed at once: one bit each. The first so many of a draft hold
/// three tiles of one cycle or two exchanges, so some 3-cycle among them always makes progress.
pub(super) const MAX_FOLLOWED: usize = 64;

/// The least that a 3-cycle with a setup can add to a rating: six moves, and one cycle fewer.
const LEAST_WITH_SETUP: i32 = 2 * 6 - 1;

/// An insertion whose rating is this much worse than the best one's is of no interest.
const MARGIN: i32 = 4;

/// The work, in about nanoseconds, of carrying a stray through a shift, of looking at it as a
/// corner, of pricing a mate for a corner, and of weighing a triple that is cheap enough.
const CARRY_WORK: u64 = 1;
const CORNER_WORK: u64 = 7;
const MATE_WORK: u64 = 6;
const TRIPLE_WORK: u64 = 25;

/// The work for each drag of the two runs around a point, beyond the usual number of them.
const RUN_WORK: u64 = 3;
const USUAL_RUNS: usize = 16;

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
    /// A bit for each stray on it.
    strays: u64,
    /// Its net shift in the run of moves that ends at the point, and in the one that starts there.
    before: i32,
    after: i32,
}

pub(super) struct Survey<'a> {
    shape: Shape,
    measure: Measure,
    draft: &'a Draft,
    point: Point,
    places: Vec<Place>,
    lines: [Vec<Line>; 2],
    /// The best insertions so far, each with its change in rating, best first.
    found: Vec<(i32, Insertion)>,
    wanted: usize,
    /// Only a change in rating below this is of interest.
    limit: i32,
    /// The work since the last point.
    work: u64,
}

impl<'a> Survey<'a> {
    /// Up to `wanted` insertions that make progress, from about `points` points of the draft.
    pub(super) fn run(
        shape: Shape,
        measure: Measure,
        draft: &'a Draft,
        wanted: usize,
        points: usize,
        meter: &mut Meter<'_>,
    ) -> Step<Findings> {
        let places = collected(draft.strays.iter().take(MAX_FOLLOWED).map(|stray| stray.start))?;
        let lines = [filled(Line::default(), shape.rows)?, filled(Line::default(), shape.columns)?];
        let mut survey = Self {
            shape,
            measure,
            draft,
            point: Point::default(),
            places,
            lines,
            found: reserved(wanted + 1)?,
            wanted,
            limit: i32::MAX,
            work: 0,
        };
        let start = meter.spent();
        survey.walk(points, meter, Self::try_lined_up)?;
        if survey.found.first().is_none_or(|&(best, _)| best > LEAST_WITH_SETUP) {
            survey.walk(points, meter, Self::try_with_setups)?;
        }
        Ok(Findings { best: survey.found, work: meter.spent() - start })
    }

    /// A bit for each stray that is followed.
    fn everyone(&self) -> u64 {
        u64::MAX >> (64 - self.places.len())
    }

    /// Calls `look` at each point, with a bit for each stray that has moved since the last.
    fn walk(
        &mut self,
        points: usize,
        meter: &mut Meter<'_>,
        look: impl Fn(&mut Self, u64),
    ) -> Step {
        let (shape, draft) = (self.shape, self.draft);
        self.places.iter_mut().zip(&draft.strays).for_each(|(place, stray)| *place = stray.start);
        self.point = Point::default();
        look(self, self.everyone());
        let stride = Length(self.measure.of(&draft.path).0.div_ceil(points));
        while self.point != draft.path.end() {
            let (next, mut moved) = (self.measure.advance(&draft.path, self.point, stride), 0);
            for drag in draft.path.between(self.point, next) {
                for (index, place) in self.places.iter_mut().enumerate() {
                    if place.line(drag.axis) == drag.line {
                        *place = carried(shape, *place, drag);
                        moved |= 1 << index;
                    }
                }
                meter.spend(CORNER_WORK + CARRY_WORK * self.places.len() as u64)?;
            }
            self.point = next;
            look(self, moved);
            meter.spend(std::mem::take(&mut self.work))?;
        }
        meter.spend(std::mem::take(&mut self.work))
    }

    /// Tries the 3-cycles that need no setup. A commutator's first shift may merge with the moves
    /// before it, and its last with those after, so strays that have not moved count too.
    fn try_lined_up(&mut self, _moved: u64) {
        self.mark_lines(1);
        for corner in 0..self.places.len() {
            let place = self.places[corner];
            let mates = Axis::BOTH.map(|axis| self.line(axis, place).strays & !(1 << corner));
            if mates[0] != 0 && mates[1] != 0 {
                self.try_corner(Axis::Row, corner, mates[0], mates[1]);
                self.try_corner(Axis::Column, corner, mates[1], mates[0]);
            }
        }
        self.mark_lines(-1);
        self.work += CORNER_WORK * (self.places.len() as u64 + 5);
    }

    /// Fills in the lines with `sign` 1, and clears them again with -1.
    fn mark_lines(&mut self, sign: i32) {
        for (index, place) in self.places.iter().enumerate() {
            self.lines[0][usize::from(place.row)].strays ^= 1 << index;
            self.lines[1][usize::from(place.column)].strays ^= 1 << index;
        }
        let (path, lines) = (&self.draft.path, &mut self.lines);
        let before = visit_run(path.between(Point::default(), self.point).rev(), |drag| {
            lines[drag.axis as usize][usize::from(drag.line)].before += sign * drag.amount;
        });
        let after = visit_run(path.between(self.point, path.end()), |drag| {
            lines[drag.axis as usize][usize::from(drag.line)].after += sign * drag.amount;
        });
        self.work += RUN_WORK * (before + after).saturating_sub(USUAL_RUNS) as u64;
    }

    #[inline]
    fn line(&self, axis: Axis, place: Place) -> &Line {
        &self.lines[axis as usize][usize::from(place.line(axis))]
    }

    #[inline(always)]
    fn try_corner(&mut self, axis: Axis, corner: usize, firsts: u64, seconds: u64) {
        let (shape, other, place) = (self.shape, axis.other(), self.places[corner]);
        let (before, after) = (self.line(axis, place).before, self.line(other, place).after);
        let measure = self.measure;
        let cost = |axis, amount: i32, neighbour: i32| {
            let merged = short_way(amount + neighbour, shape.length(axis));
            measure.cost(amount) + measure.cost(merged) - measure.cost(neighbour)
        };
        let least = |neighbour: i32| if neighbour == 0 { 2 } else { 0 };
        if !self.is_cheap(least(before) + least(after)) {
            return;
        }
        for first in bits(firsts) {
            self.work += MATE_WORK;
            let opening = cost(axis, shape.gap(axis, self.places[first], place), before);
            for second in bits(if self.is_cheap(opening + least(after)) { seconds } else { 0 }) {
                self.work += MATE_WORK;
                let closing = cost(other, shape.gap(other, place, self.places[second]), after);
                if self.is_cheap(opening + closing) {
                    self.keep_if_good(opening + closing, axis, corner, first, second);
                }
            }
        }
    }

    /// With a setup, a commutator costs about twice the two mates' distances from the corner.
    fn try_with_setups(&mut self, moved: u64) {
        let (shape, count) = (self.shape, self.places.len());
        let mut distances = [0; MAX_FOLLOWED];
        for corner in 0..if moved == 0 { 0 } else { count } {
            let (place, mut near) = (self.places[corner], 0);
            let mut measure = |survey: &mut Self, mates: u64| {
                for mate in bits(mates & !(1 << corner)) {
                    distances[mate] =
                        survey.measure.between(shape, place, survey.places[mate]).iter().sum();
                    near |= u64::from(survey.is_cheap(2 * (distances[mate] + 1))) << mate;
                    survey.work += MATE_WORK;
                }
                near != 0
            };
            if measure(self, moved) || moved >> corner & 1 != 0 {
                measure(self, self.everyone() & !moved);
            }
            for first in bits(near) {
                let is_new = moved & (1 << corner | 1 << first) != 0;
                for second in bits(near & !(1 << first) & if is_new { u64::MAX } else { moved }) {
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
        if self.draft.progress([corner, second, first]).is_none() {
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

    /// Whether an insertion of this many moves could be kept.
    #[inline(always)]
    fn is_cheap(&self, moves: i32) -> bool {
        2 * moves - 1 < self.limit
    }

    fn keep_if_good(&mut self, moves: i32, axis: Axis, corner: usize, first: usize, second: usize) {
        self.work += TRIPLE_WORK;
        let mut strays = [corner, second, first];
        let Some(change) = self
            .draft
            .progress(strays)
            .map(|cycles| 2 * moves + cycles)
            .filter(|&change| change < self.limit)
        else {
            return;
        };
        let Some(commutator) = self.commutator(axis, corner, first, second) else {
            return;
        };
        // One 3-cycle gives one ending wherever it is inserted, so only its best point is kept.
        let least = (0..3).min_by_key(|&index| strays[index]).unwrap_or(0);
        strays.rotate_left(least);
        match self.found.iter().position(|(_, known)| known.strays == strays) {
            Some(index) if self.found[index].0 <= change => return,
            Some(index) => drop(self.found.remove(index)),
            None => {}
        }
        let rank = self.found.partition_point(|&(known, _)| known <= change);
        self.found.insert(rank, (change, Insertion { point: self.point, commutator, strays }));
        self.found.truncate(self.wanted);
        let last = self.found.get(self.wanted - 1).map_or(i32::MAX, |&(change, _)| change);
        self.limit = last.min(self.found[0].0 + MARGIN);
    }
}

/// Visits the drags that are parallel to the first, up to one that is not, and gives their number.
#[inline(always)]
fn visit_run(drags: impl Iterator<Item = Drag>, visit: impl FnMut(Drag)) -> usize {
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
        // These moves keep the strays on the move, and come to nothing in the end.
        let turn = [(Axis::Row, 1), (Axis::Column, 1), (Axis::Row, -1), (Axis::Column, -1)];
        let drags = turn.map(|(axis, amount)| Drag { axis, line: 0, amount }).repeat(9000);
        let path = PathBuilder::of(shape, drags.into_iter()).unwrap();
        let board = Matched::new(shape, homes).unwrap();
        let remainder = Remainder::of(&board, &path, 64, &mut Meter::default());
        let draft = Draft::new(&remainder.unwrap().unwrap()).unwrap();
        let mut polls = 0;
        let poll = &mut || {
            polls += 1;
            Ok(())
        };
        let work = Survey::run(shape, Measure::Shifts, &draft, 8, 36_000, &mut Meter::new(poll))
            .unwrap()
            .work;
        assert!(work > 10_000_000 && work < 2_000_000 * polls, "{polls} polls in {work}");
    }
}
