//! The board that levels are made from.

use crate::loopover::model::{Board, Goal, Measure, Path, Picture, Rings, Shape};
use crate::loopover::search::{Meter, Poll, Step};
use crate::loopover::text::Tiles;
use crate::memory::{collected, filled, reserved};

/// The work of looking up one tile's name, in about nanoseconds.
const NAME_WORK: u64 = 30;

pub(super) struct Target {
    pub(super) shape: Shape,
    pub(super) measure: Measure,
    /// For each cell, the first one that has the same tile.
    pub(super) kinds: Vec<u32>,
    /// The commonest kind.
    pub(super) background: u32,
}

impl Target {
    pub(super) fn new(tiles: &Tiles<'_>, measure: Measure, client: &mut dyn Poll) -> Step<Self> {
        let (mut kinds, mut meter) = (reserved(tiles.shape.tiles())?, Meter::new(client));
        for first in tiles.firsts() {
            kinds.push(first as u32);
            meter.spend(NAME_WORK)?;
        }
        let mut counts = filled(0_u32, kinds.len())?;
        kinds.iter().for_each(|&kind| counts[kind as usize] += 1);
        let (_, background) = counts.into_iter().zip(0..).max().unwrap_or_default();
        Ok(Self { shape: tiles.shape, measure, kinds, background })
    }

    /// The very board that its text and the target's would be read as, so that it is solved alike.
    pub(super) fn after(&self, walk: &Path, client: &mut dyn Poll) -> Step<Board> {
        let (shape, rings) =
            (self.shape, Rings::of(self.shape, |cell| self.kinds[cell])?.after(walk));
        client.poll()?;
        let (mut numbers, mut kinds) = (filled(None, shape.tiles())?, 0);
        let mut number = |kind: usize| {
            *numbers[kind].get_or_insert_with(|| {
                kinds += 1;
                kinds as u32 - 1
            })
        };
        let held = collected(rings.tiles().map(&mut number))?;
        let wanted = collected(self.kinds.iter().map(|&kind| number(kind as usize)))?;
        client.poll()?;
        let picture = Picture { shape, held, wanted, kinds, blank: None, has_surplus: false };
        Ok(Board::new(Goal::of(picture)?, self.measure))
    }
}
