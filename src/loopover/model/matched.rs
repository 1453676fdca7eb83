//! A board on which every tile has one home.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::path::Path;
use super::shape::{Place, Shape};
use crate::memory::{Fallible, collected, filled};

/// How many indexes `is_odd` settles at a time.
const BATCH: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct Matched {
    pub(crate) shape: Shape,
    /// The place in the target of each tile, in reading order.
    pub(crate) homes: Vec<Place>,
    /// Whether `homes` is an odd permutation.
    pub(crate) is_odd: bool,
}

impl Matched {
    pub(crate) fn new(shape: Shape, homes: Vec<Place>) -> Fallible<Self> {
        let images = collected(homes.iter().map(|&home| shape.index(home) as u32))?;
        Ok(Self { shape, homes, is_odd: is_odd(images, &mut |_| Fallible::Ok(()))? })
    }

    /// A random board, which may be unsolvable if both sides are odd.
    #[cfg(test)]
    pub(crate) fn shuffled(shape: Shape, seed: u64) -> Self {
        let mut homes = Vec::from_iter(shape.places());
        let mut random = super::random::Random::new(seed);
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

    /// How many tiles are not at home.
    pub(crate) fn misplaced_count(&self) -> usize {
        self.tiles().filter(|(place, home)| place != home).count()
    }

    pub(crate) fn is_odd_after(&self, path: &Path) -> bool {
        self.is_odd != path.is_odd(self.shape)
    }

    /// The board whose solutions are this one's, backwards.
    pub(crate) fn inverse(&self) -> Fallible<Self> {
        let mut homes = filled(Place::default(), self.homes.len())?;
        self.tiles().for_each(|(place, home)| homes[self.shape.index(home)] = place);
        Ok(Self { homes, ..*self })
    }
}

/// Whether the permutation that sends each index to its image is odd. `poll` is told the number of
/// swaps before each group of them, and may end the work with an error.
pub(crate) fn is_odd<E: From<TryReserveError>>(
    mut images: Vec<u32>,
    poll: &mut dyn FnMut(usize) -> Result<(), E>,
) -> Result<bool, E> {
    // Following a cycle would wait on memory at every step. These swaps, each of which sends one
    // number to its own place, do not depend on each other.
    let mut unsettled = Vec::new();
    let mut is_odd = false;
    for first in (0..images.len()).step_by(BATCH) {
        let end = images.len().min(first + BATCH);
        unsettled.try_reserve(end - first)?;
        unsettled.extend(first as u32..end as u32);
        while !unsettled.is_empty() {
            poll(unsettled.len())?;
            unsettled.retain(|&number| {
                let image = images[number as usize];
                images.swap(number as usize, image as usize);
                is_odd ^= image != number;
                image != number
            });
        }
    }
    Ok(is_odd)
}
