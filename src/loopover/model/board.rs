//! The question that the solver answers: the fewest moves, in a measure, to a goal.

use super::matched::Matched;
use super::measure::Measure;
use super::path::Path;
use super::picture::Picture;
use super::rings::Rings;
use super::shape::{Place, Shape};
use crate::memory::{Fallible, collected, filled};

pub(crate) struct Board {
    pub(crate) shape: Shape,
    pub(crate) measure: Measure,
    pub(crate) goal: Goal,
}

/// The tile that each cell holds, and the tiles that it may hold at the end.
pub(crate) enum Goal {
    Distinct(Matched),
    Kinds(Picture),
}

impl Goal {
    /// A picture in which no tile repeats is a board of distinct tiles.
    pub(crate) fn of(picture: Picture) -> Fallible<Self> {
        let Picture { shape, ref held, ref wanted, kinds, .. } = picture;
        if kinds < shape.tiles() {
            return Ok(Self::Kinds(picture));
        }
        let mut homes = filled(Place::default(), kinds)?;
        shape.places().zip(wanted).for_each(|(place, &kind)| homes[kind as usize] = place);
        Matched::new(shape, collected(held.iter().map(|&kind| homes[kind as usize]))?)
            .map(Self::Distinct)
    }
}

impl Board {
    pub(crate) fn new(goal: Goal, measure: Measure) -> Self {
        let (Goal::Distinct(Matched { shape, .. }) | Goal::Kinds(Picture { shape, .. })) = goal;
        Self { shape, measure, goal }
    }

    pub(crate) fn picture(&self) -> Option<&Picture> {
        match &self.goal {
            Goal::Distinct(_) => None,
            Goal::Kinds(picture) => Some(picture),
        }
    }

    /// The kind of tile that starts in `cell`. A distinct tile's kind is the index of its home.
    #[inline]
    pub(crate) fn held(&self, cell: usize) -> usize {
        match &self.goal {
            Goal::Distinct(matched) => self.shape.index(matched.homes[cell]),
            Goal::Kinds(picture) => picture.held[cell] as usize,
        }
    }

    /// Whether the tile that starts in cell `start` may end in cell `end`.
    #[inline]
    pub(crate) fn may_end(&self, start: usize, end: usize) -> bool {
        match &self.goal {
            Goal::Distinct(_) => self.held(start) == end,
            Goal::Kinds(picture) => picture.takes(end, picture.held[start]),
        }
    }

    /// Whether the tile that starts in `cell` may end anywhere.
    #[inline]
    pub(crate) fn is_blank(&self, cell: usize) -> bool {
        self.picture().is_some_and(|picture| picture.is_blank(picture.held[cell]))
    }

    /// Whether this is the inverse of the board that the caller gave, as `Picture` explains.
    pub(crate) fn is_inverse(&self) -> bool {
        self.picture().is_some_and(|picture| picture.blank.is_some())
    }

    /// As `may_end`, on the board that the caller gave.
    #[inline]
    pub(crate) fn may_end_as_given(&self, start: usize, end: usize) -> bool {
        if self.is_inverse() { self.may_end(end, start) } else { self.may_end(start, end) }
    }

    pub(crate) fn is_solved_by(&self, path: &Path) -> Fallible<bool> {
        let rings = Rings::new(self.shape)?.after(path);
        Ok(rings.tiles().enumerate().all(|(end, start)| self.may_end(start, end)))
    }
}
