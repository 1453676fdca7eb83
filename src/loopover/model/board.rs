//! A board as the solvers see it: where each tile has to go.

use alloc::vec::Vec;

use super::moves::{Move, Shift, are_odd};
use super::rings::Rings;
use super::shape::{Place, Shape};
use crate::memory::{Fallible, collected, filled};

pub(crate) struct Board {
    pub(crate) shape: Shape,
    /// The place in the target of each tile, in reading order.
    pub(crate) homes: Vec<Place>,
    /// Whether that permutation is odd.
    pub(crate) is_odd: bool,
    /// If some tiles are equal, `homes` is only one way of matching them with the target's.
    pub(crate) kinds: Option<Kinds>,
}

/// Which tiles are equal.
pub(crate) struct Kinds {
    /// The kind that belongs in each cell, in reading order.
    pub(crate) in_target: Vec<u32>,
    /// Kinds are numbered from 0.
    pub(crate) count: usize,
}

impl Board {
    pub(crate) fn new(shape: Shape, homes: Vec<Place>) -> Fallible<Self> {
        let is_odd = is_odd(homes.len(), |index| shape.index(homes[index]))?;
        Ok(Self { shape, homes, is_odd, kinds: None })
    }

    /// It may be unsolvable if both sides are odd.
    #[cfg(test)]
    pub(crate) fn shuffled(shape: Shape, seed: u64) -> Self {
        let (mut homes, mut random) =
            (Vec::from_iter(shape.places()), super::random::Random::new(seed));
        (0..homes.len()).for_each(|last| homes.swap(last, random.below(last + 1)));
        Self::new(shape, homes).unwrap()
    }

    /// Each tile's place and home, in reading order.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Place, Place)> {
        let rows = self.homes.chunks(self.shape.columns).zip(0..);
        rows.flat_map(|(homes, row)| {
            homes.iter().zip(0..).map(move |(&home, column)| (Place { row, column }, home))
        })
    }

    pub(crate) fn is_odd_after(&self, moves: &[Move]) -> bool {
        self.is_odd != are_odd(self.shape, moves)
    }

    /// What belongs in this cell. Distinct tiles are each a kind of their own.
    #[inline]
    pub(crate) fn kind_at(&self, home: Place) -> usize {
        let index = self.shape.index(home);
        self.kinds.as_ref().map_or(index, |kinds| kinds.in_target[index] as usize)
    }

    /// Whether the tile with this home may end at this place.
    #[inline]
    pub(crate) fn fits(&self, place: Place, home: Place) -> bool {
        self.kind_at(place) == self.kind_at(home)
    }

    pub(crate) fn is_solved_by(&self, shifts: impl Iterator<Item = Shift>) -> Fallible<bool> {
        let mut rings = Rings::new(self.shape)?;
        shifts.for_each(|shift| rings.shift(shift));
        Ok(self.shape.places().all(|place| self.fits(place, self.homes[rings.tile_at(place)])))
    }

    /// The board whose solutions are this matching's, backwards.
    pub(crate) fn inverse(&self) -> Fallible<Self> {
        let mut homes = filled(Place::default(), self.homes.len())?;
        self.tiles().for_each(|(place, home)| homes[self.shape.index(home)] = place);
        Ok(Self { homes, kinds: None, ..*self })
    }
}

/// Whether the permutation of `0..count` that sends each number to its `image` is odd.
pub(crate) fn is_odd(count: usize, image: impl Fn(usize) -> usize) -> Fallible<bool> {
    // Following a cycle would wait on memory at every step. These swaps, each of which sends one
    // number to its own place, do not depend on each other.
    let mut images = collected((0..count).map(|number| image(number) as u32))?;
    let mut unsettled = collected(0..count as u32)?;
    let mut is_odd = false;
    while !unsettled.is_empty() {
        unsettled.retain(|&number| {
            let image = images[number as usize];
            images.swap(number as usize, image as usize);
            is_odd ^= image != number;
            image != number
        });
    }
    Ok(is_odd)
}
