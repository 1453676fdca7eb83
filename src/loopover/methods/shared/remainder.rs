//! A *remainder*: a path, and the tiles that it leaves misplaced.

use crate::loopover::model::{Matched, Path, Place, Rings, Shape};
use crate::loopover::search::{Meter, Step};
use crate::memory::{TryGrow, collected};

/// The work of examining one tile.
const WORK_PER_TILE: u64 = 4;

/// Where a misplaced tile starts, where the path takes it, and where it belongs.
#[derive(Clone, Copy)]
pub(super) struct Fate {
    pub(super) start: Place,
    pub(super) end: Place,
    pub(super) home: Place,
}

pub(crate) struct Remainder {
    pub(super) shape: Shape,
    pub(crate) path: Path,
    /// In reading order of their ends.
    pub(super) fates: Vec<Fate>,
    pub(crate) is_odd: bool,
}

impl Remainder {
    /// Gives `None` if the path leaves more than `max_misplaced` tiles misplaced.
    pub(crate) fn of(
        board: &Matched,
        path: &Path,
        max_misplaced: usize,
        meter: &mut Meter<'_>,
    ) -> Step<Option<Self>> {
        let shape = board.shape;
        let mut fates = Vec::new();
        let rings = played(shape, path, meter)?;
        for end in shape.places() {
            meter.spend(WORK_PER_TILE)?;
            let tile = rings.as_ref().map_or(shape.index(end), |rings| rings.tile_at(end));
            if board.homes[tile] == end {
                continue;
            }
            if fates.len() == max_misplaced {
                return Ok(None);
            }
            fates.try_push(Fate {
                start: shape.place(tile as u32),
                end,
                home: board.homes[tile],
            })?;
        }
        Ok(Some(Self { shape, path: path.copy()?, fates, is_odd: board.is_odd_after(path) }))
    }

    pub(crate) fn misplaced_count(&self) -> usize {
        self.fates.len()
    }
}

/// The board that this path solves.
pub(crate) fn solved_by(shape: Shape, path: &Path, meter: &mut Meter<'_>) -> Step<Matched> {
    let rings = played(shape, path, meter)?;
    let mut homes = collected(shape.places())?;
    if let Some(rings) = &rings {
        for place in shape.places() {
            meter.spend(WORK_PER_TILE)?;
            homes[rings.tile_at(place)] = place;
        }
    }
    Ok(Matched { shape, homes, is_odd: path.is_odd(shape) })
}

/// Where the path takes each tile, or `None` if the path is empty.
pub(super) fn played(shape: Shape, path: &Path, meter: &mut Meter<'_>) -> Step<Option<Rings>> {
    if path.is_empty() {
        return Ok(None);
    }
    let mut rings = Rings::new(shape)?;
    for drag in path.drags() {
        meter.spend(shape.length(drag.axis) as u64)?;
        rings.drag(drag);
    }
    Ok(Some(rings))
}
