//! Finds the cheapest 3-cycles to insert into a draft, by walking its strays through its moves.

use super::commutator::Commutator;
use super::draft::{Draft, Insertion};
use crate::loopover::board::{Place, Shape};
use crate::loopover::moves::{Axis, Move, Shift, carried, short_way};
use crate::memory::{Fallible, collected, filled, reserved};

/// The most strays that are followed at once: one bit each. The first so many of a draft hold
/// three tiles of one cycle or two exchanges, so some 3-cycle among them always makes progress.
pub(super) const MAX_FOLLOWED: usize = 64;

/// The least that a 3-cycle with a setup can add to a rating: six moves, and one cycle fewer.
const LEAST_WITH_SETUP: i32 = 2 * 6 - 1;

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
    draft: &'a Draft,
    point: usize,
    places: Vec<Place>,
    lines: [Vec<Line>; 2],
    /// The best insertions so far, each with its change in rating, best first.
    found: Vec<(i32, Insertion)>,
    wanted: usize,
    /// Only a change in rating below this is of interest.
    limit: i32,
}

impl<'a> Survey<'a> {
    /// Up to `wanted` insertions that make progress, from about `points` points of the draft.
    pub(super) fn run(
        shape: Shape,
        draft: &'a Draft,
        wanted: usize,
        points: usize,
    ) -> Fallible<Vec<(i32, Insertion)>> {
        let places = collected(draft.strays.iter().take(MAX_FOLLOWED).map(|stray| stray.start))?;
        let lines = [filled(Line::default(), shape.rows)?, filled(Line::default(), shape.columns)?];
        let mut survey = Self {
            shape,
            draft,
            point: 0,
            places,
            lines,
            found: reserved(wanted + 1)?,
            wanted,
            limit: i32::MAX,
        };
        survey.look_around();
        for stretch in draft.moves.chunks(draft.moves.len().div_ceil(points).max(1)) {
            for shift in Shift::merged(stretch) {
                survey.places.iter_mut().for_each(|place| *place = carried(shape, *place, shift));
            }
            survey.point += stretch.len();
            survey.look_around();
        }
        Ok(survey.found)
    }

    /// Tries the 3-cycles at the current point.
    fn look_around(&mut self) {
        self.mark_lines(1);
        let everyone = u64::MAX >> (64 - self.places.len());
        for corner in 0..self.places.len() {
            let place = self.places[corner];
            let [in_row, in_column] =
                Axis::BOTH.map(|axis| self.line(axis, place).strays & !(1 << corner));
            for row_mate in bits(if in_column == 0 { 0 } else { in_row }) {
                for column_mate in bits(in_column) {
                    self.try_lined_up(Axis::Row, corner, row_mate, column_mate);
                    self.try_lined_up(Axis::Column, corner, column_mate, row_mate);
                }
            }
            if self.limit > LEAST_WITH_SETUP {
                self.try_with_setups(corner, everyone & !(1 << corner));
            }
        }
        self.mark_lines(-1);
    }

    /// Fills in the lines with `sign` 1, and clears them again with -1.
    fn mark_lines(&mut self, sign: i32) {
        for (index, place) in self.places.iter().enumerate() {
            self.lines[0][usize::from(place.row)].strays ^= 1 << index;
            self.lines[1][usize::from(place.column)].strays ^= 1 << index;
        }
        let (before, after) = self.draft.moves.split_at(self.point);
        let same_axis = |a: &Move, b: &Move| a.axis() == b.axis();
        for &single in before.chunk_by(same_axis).next_back().unwrap_or_default() {
            self.lines[single.axis() as usize][single.line()].before +=
                sign * Shift::from(single).amount;
        }
        for &single in after.chunk_by(same_axis).next().unwrap_or_default() {
            self.lines[single.axis() as usize][single.line()].after +=
                sign * Shift::from(single).amount;
        }
    }

    #[inline]
    fn line(&self, axis: Axis, place: Place) -> &Line {
        &self.lines[axis as usize][usize::from(place.line(axis))]
    }

    /// A commutator's first shift may merge with the moves before it, and its last with those after.
    #[inline(always)]
    fn try_lined_up(&mut self, axis: Axis, corner: usize, first: usize, second: usize) {
        let (shape, other, place) = (self.shape, axis.other(), self.places[corner]);
        let cost = |axis, amount: i32, neighbour: i32| {
            amount.abs() + short_way(amount + neighbour, shape.length(axis)).abs() - neighbour.abs()
        };
        let opening =
            cost(axis, shape.gap(axis, self.places[first], place), self.line(axis, place).before);
        let closing = cost(
            other,
            shape.gap(other, place, self.places[second]),
            self.line(other, place).after,
        );
        self.consider(opening + closing, axis, corner, first, second);
    }

    /// With a setup, a commutator costs about twice the two mates' distances from the corner.
    fn try_with_setups(&mut self, corner: usize, others: u64) {
        let (shape, place) = (self.shape, self.places[corner]);
        let mut distances = [0; MAX_FOLLOWED];
        let mut near = 0;
        for mate in bits(others) {
            distances[mate] =
                Axis::BOTH.map(|axis| shape.gap(axis, place, self.places[mate]).abs()).iter().sum();
            near |= u64::from(4 * (distances[mate] + 1) - 1 < self.limit) << mate;
        }
        for first in bits(near) {
            for second in bits(near & !(1 << first)) {
                let moves = 2 * (distances[first] + distances[second]);
                if 2 * moves - 1 >= self.limit
                    || self.draft.progress([corner, second, first]).is_none()
                {
                    continue;
                }
                for axis in Axis::BOTH {
                    if let Some(commutator) =
                        Commutator::new(shape, axis, place, self.places[first], self.places[second])
                    {
                        let moves =
                            commutator.shifts().iter().map(|shift| shift.amount.abs()).sum();
                        self.consider(moves, axis, corner, first, second);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn consider(&mut self, moves: i32, axis: Axis, corner: usize, first: usize, second: usize) {
        if 2 * moves - 1 < self.limit {
            self.keep_if_good(moves, axis, corner, first, second);
        }
    }

    fn keep_if_good(&mut self, moves: i32, axis: Axis, corner: usize, first: usize, second: usize) {
        let mut strays = [corner, second, first];
        let Some(change) = self
            .draft
            .progress(strays)
            .map(|cycles| 2 * moves + cycles)
            .filter(|&change| change < self.limit)
        else {
            return;
        };
        let Some(commutator) = Commutator::new(
            self.shape,
            axis,
            self.places[corner],
            self.places[first],
            self.places[second],
        ) else {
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
        if self.found.len() == self.wanted {
            self.limit = self.found[self.wanted - 1].0;
        }
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
