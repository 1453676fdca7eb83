//! What a list of drags leaves undone, seen from one point of it.
//!
//! Play the drags before the point on the board, and undo those after it from the target. The *gap*
//! is how those two boards differ, and its *strays* are the cells where they do.

use super::prices::Prices;
use crate::loopover::model::{Axis, Drag, Place, Random, Shape, bits};
use crate::memory::{Fallible, filled};

/// The work, in about nanoseconds, of setting up one tile in one pass, of pricing it, and of moving
/// it.
pub(super) const SETUP_WORK: u64 = 3;
pub(super) const PRICE_WORK: u64 = 2;
pub(super) const MOVE_WORK: u64 = 6;

/// All that annealing needs to know of a goal. Each `work` is added to.
pub(super) trait Gap {
    fn strays(&self) -> &Strays;

    /// An amount that may take the tile of this stray to a place that wants it or, `backward`, that
    /// may lead to a tile that its cell wants.
    fn aim(&self, axis: Axis, stray: Place, backward: bool, random: &mut Random) -> i32;

    /// The same for a drag of the stray's whole line.
    #[inline(always)]
    fn aim_line(&mut self, axis: Axis, stray: Place, random: &mut Random, _work: &mut u64) -> i32 {
        self.aim(axis, stray, false, random)
    }

    /// Whether inserting a drag raises the price of the strays by less than `allowance`.
    fn allows(&self, prices: &Prices, drag: Drag, allowance: i32, work: &mut u64) -> bool;

    /// How the price changes if the tile at one place goes to another.
    fn change(&self, prices: &Prices, from: Place, to: Place) -> i32;

    /// Sends the tile at each place to the next.
    fn cycle(&mut self, places: [Place; 3]);

    /// Adds a drag to the list, just before the point.
    fn insert(&mut self, drag: Drag);

    /// Moves the point past a drag of the list.
    fn step_over(&mut self, drag: Drag, work: &mut u64);

    /// Makes this the gap of the inverse list, on the inverse board.
    fn invert(&mut self);
}

/// Which cells of each row and of each column are strays.
pub(super) struct Strays {
    words_per_line: [usize; 2],
    words: [Vec<u64>; 2],
    pub(super) count: usize,
}

impl Strays {
    pub(super) fn none(shape: Shape) -> Fallible<Self> {
        let words_per_line = Axis::BOTH.map(|axis| shape.length(axis).div_ceil(64));
        let [rows, columns] =
            Axis::BOTH.map(|axis| filled(0, words_per_line[axis as usize] * shape.lines(axis)));
        Ok(Self { words_per_line, words: [rows?, columns?], count: 0 })
    }

    /// Leaves the count alone.
    #[inline(always)]
    pub(super) fn flip(&mut self, place: Place) {
        for axis in Axis::BOTH {
            let (line, along) = (usize::from(place.line(axis)), place.along(axis));
            let index = line * self.words_per_line[axis as usize] + usize::from(along / 64);
            self.words[axis as usize][index] ^= 1 << (along % 64);
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, place: Place, was_stray: bool, is_stray: bool) {
        if was_stray != is_stray {
            self.flip(place);
            self.count = self.count + usize::from(is_stray) - usize::from(was_stray);
        }
    }

    #[inline(always)]
    fn of(&self, axis: Axis, line: u16) -> &[u64] {
        let count = self.words_per_line[axis as usize];
        &self.words[axis as usize][usize::from(line) * count..][..count]
    }

    #[inline]
    pub(super) fn on(&self, axis: Axis, line: u16) -> usize {
        self.of(axis, line).iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn visit(&self, axis: Axis, line: u16, mut visit: impl FnMut(Place)) {
        for (index, &word) in self.of(axis, line).iter().enumerate() {
            bits(word).for_each(|bit| visit(Place::on(axis, line, (64 * index + bit) as u16)));
        }
    }

    /// The first stray on the line from `along` onward, going round.
    #[inline]
    pub(super) fn first_from(&self, axis: Axis, line: u16, along: usize) -> Option<Place> {
        let (words, first) = (self.of(axis, line), along / 64);
        let rest = (first + 1..words.len()).chain(0..=first).map(|index| (index, words[index]));
        let mut all = [(first, words[first] & u64::MAX << (along % 64))].into_iter().chain(rest);
        let (index, word) = all.find(|&(_, word)| word != 0)?;
        Some(Place::on(axis, line, 64 * index as u16 + word.trailing_zeros() as u16))
    }
}
