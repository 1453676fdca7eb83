//! The board that levels are made from.

use crate::loopover::model::{Board, Goal, Measure, Path, Picture, Rings, Shape};
use crate::loopover::search::{Meter, Poll, Step};
use crate::loopover::text::Tiles;
use crate::memory::{Fallible, TryGrow, collected, copied, filled, reserved};

/// The work of looking up one tile's name, in about nanoseconds.
const NAME_WORK: u64 = 30;

pub(super) struct Target {
    pub(super) shape: Shape,
    pub(super) measure: Measure,
    /// The kind of tile in each cell. Kinds are numbered from 0, in order of first appearance.
    pub(super) kinds: Vec<u32>,
    kind_count: usize,
    /// The commonest kind.
    pub(super) background: u32,
}

impl Target {
    pub(super) fn new(tiles: &Tiles<'_>, measure: Measure, poller: &mut dyn Poll) -> Step<Self> {
        let mut kinds = reserved(tiles.shape.tiles())?;
        let mut meter = Meter::new(poller);
        let mut counts: Vec<u32> = Vec::new();
        // `first` is the first cell with the same tile, so a tile that is its own first starts a
        // new kind.
        for first in tiles.first_equal_indexes() {
            if first == kinds.len() {
                counts.try_push(0)?;
            }
            let kind = kinds.get(first).copied().unwrap_or(counts.len() as u32 - 1);
            counts[kind as usize] += 1;
            kinds.push(kind);
            meter.spend(NAME_WORK)?;
        }
        let kind_count = counts.len();
        let (_, background) = counts.into_iter().zip(0..).max().unwrap_or_default();
        Ok(Self { shape: tiles.shape, measure, kinds, kind_count, background })
    }

    /// The board after a walk, with the target's own numbers for its kinds, so that one table
    /// around the target serves every walk.
    pub(super) fn picture_after(&self, walk: &Path) -> Fallible<Picture> {
        let rings = Rings::of(self.shape, |cell| self.kinds[cell])?.after(walk);
        let held = collected(rings.tiles().map(|kind| kind as u32))?;
        let wanted = copied(&self.kinds)?;
        Ok(Picture {
            shape: self.shape,
            held,
            wanted,
            kinds: self.kind_count,
            blank: None,
            has_surplus: false,
        })
    }

    /// The board after a walk, with its kinds numbered as they would be if it were read from text.
    /// So the solver treats it exactly as it will treat the finished level.
    pub(super) fn board_after(&self, walk: &Path, poller: &mut dyn Poll) -> Step<Board> {
        let mut picture = self.picture_after(walk)?;
        poller.poll()?;
        let mut numbers = filled(None, picture.kinds)?;
        let mut count = 0;
        for kind in picture.held.iter_mut().chain(&mut picture.wanted) {
            *kind = *numbers[*kind as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            });
        }
        poller.poll()?;
        Ok(Board::new(Goal::of(picture)?, self.measure))
    }
}
