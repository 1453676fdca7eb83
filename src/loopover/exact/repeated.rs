//! The bound for repeated tiles, which holds however equal tiles are matched.
//!
//! Along an axis, the tiles of one kind must be carried to the positions where that kind is wanted.
//! The fewest steps for that depend only on the kind's *profile*: how many of its tiles are at each
//! position. A sum is the sum of those steps over the kinds, and a move makes one step for each
//! tile. In drags, a step goes any distance.

use super::bound::{Bound, line_of, turn};
use crate::loopover::model::{Axis, Drag, Measure, Picture, Shape, transport};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow, collected, copied, filled, reserved};

/// The most profiles that are tabulated for one axis, shared equally among the kinds. If a kind has
/// more than its share, or more cells want it than it has tiles, each of its tiles counts the steps
/// to the nearest position that wants the kind.
const MAX_PROFILES: usize = 1 << 16;

/// The work of counting a tile, or of one kind at one position, in about nanoseconds.
const ENTRY_WORK: u64 = 10;

pub(super) struct Repeated<'a> {
    picture: &'a Picture,
    measure: Measure,
    axes: [AxisBound; 2],
}

pub(super) struct Tiles {
    kinds: Vec<u32>,
    /// For each axis, each kind's profile, encoded as in `AxisBound::profiles`.
    profiles: [Vec<i64>; 2],
    /// Scratch space for `sums_after`: how each kind's profile changes when the line moves
    /// backward, and forward. It is all zero between calls.
    moved: Vec<[i32; 2]>,
}

struct AxisBound {
    length: usize,
    /// Each kind's profile on the board to solve, as a number to which each tile adds the weight of
    /// its position. For a tabulated kind the number is an index into `steps`. For any other it is
    /// `MAX_PROFILES` plus the steps themselves.
    profiles: Vec<i64>,
    /// For each kind and position, how the profile changes when a tile there moves backward, and
    /// forward. There is one such list for each number of cells that a move can go.
    changes: Vec<Vec<[i32; 2]>>,
    /// The fewest steps for each tabulated profile.
    steps: Vec<u32>,
}

impl<'a> Repeated<'a> {
    pub(super) fn new(picture: &'a Picture, measure: Measure, meter: &mut Meter<'_>) -> Step<Self> {
        let rows = AxisBound::new(picture, measure, Axis::Row, meter)?;
        let columns = AxisBound::new(picture, measure, Axis::Column, meter)?;
        Ok(Self { picture, measure, axes: [rows, columns] })
    }
}

impl AxisBound {
    fn new(picture: &Picture, measure: Measure, axis: Axis, meter: &mut Meter<'_>) -> Step<Self> {
        let (shape, length) = (picture.shape, picture.shape.length(axis));
        // For each kind and position, how many tiles are there, and how many are wanted.
        let mut held = filled(0, picture.kinds * length)?;
        let mut wanted = filled(0, picture.kinds * length)?;
        for (cell, place) in shape.places().enumerate() {
            meter.spend(ENTRY_WORK)?;
            held[picture.held[cell] as usize * length + usize::from(place.along(axis))] += 1;
            wanted[picture.wanted[cell] as usize * length + usize::from(place.along(axis))] += 1;
        }
        let mut bound = Self {
            length,
            profiles: reserved(picture.kinds)?,
            changes: collected((0..measure.reach(length)).map(|_| Vec::new()))?,
            steps: Vec::new(),
        };
        bound.changes.iter_mut().try_for_each(|changes| changes.try_reserve_exact(held.len()))?;
        for ((held, wanted), kind) in held.chunks(length).zip(wanted.chunks(length)).zip(0..) {
            meter.spend(ENTRY_WORK * (length * measure.reach(length)) as u64)?;
            let is_balanced = held.iter().sum::<i32>() == wanted.iter().sum();
            let base = shape.lines(axis).min(wanted.iter().sum::<i32>() as usize) + 1;
            let (start, weights) = match base.checked_pow(length as u32 - 1) {
                _ if picture.has_surplus && picture.is_blank(kind) => {
                    (MAX_PROFILES, filled(0, length)?)
                }
                Some(profiles) if is_balanced && profiles <= MAX_PROFILES / picture.kinds => {
                    (bound.steps.len(), bound.tabulate(measure, wanted, base, profiles)?)
                }
                _ => (MAX_PROFILES, steps_to_nearest(measure, wanted)?),
            };
            let tiles =
                held.iter().zip(&weights).map(|(&count, &weight)| i64::from(count * weight));
            bound.profiles.push(start as i64 + tiles.sum::<i64>());
            for (changes, cells) in bound.changes.iter_mut().zip(1..) {
                changes.extend((0..length).map(|along| {
                    [length - cells, cells]
                        .map(|more| weights[(along + more) % length] - weights[along])
                }));
            }
        }
        Ok(bound)
    }

    #[inline(always)]
    fn steps(&self, profile: i64) -> i64 {
        match profile - MAX_PROFILES as i64 {
            ..0 => self.steps[profile as usize].into(),
            steps => steps,
        }
    }

    /// Appends to `steps` the fewest steps for each profile of one kind. A profile is a number in
    /// `base`, with a digit for the tiles at each position but the last. Returns each position's
    /// weight: what a tile there adds to the profile.
    fn tabulate(
        &mut self,
        measure: Measure,
        wanted: &[i32],
        base: usize,
        profiles: usize,
    ) -> Fallible<Vec<i32>> {
        let last = self.length - 1;
        let weights = collected((0..last).map(|along| base.pow(along as u32) as i32).chain([0]))?;
        let mut stops = reserved(self.length)?;
        for profile in 0..profiles as i32 {
            stops.clear();
            stops.extend(
                (0..last)
                    .map(|along| (along, profile / weights[along] % base as i32 - wanted[along])),
            );
            stops.push((last, -stops.iter().map(|stop| stop.1).sum::<i32>()));
            self.steps.try_push(transport(measure, &mut stops, self.length) as u32)?;
        }
        Ok(weights)
    }
}

/// For each position along a line, the steps to the nearest position at which `wanted` is not 0.
fn steps_to_nearest(measure: Measure, wanted: &[i32]) -> Fallible<Vec<i32>> {
    let length = wanted.len();
    let mut nearest = filled(length as i32, length)?;
    let mut steps = length as i32;
    for along in (0..2 * length).chain((0..2 * length).rev()).map(|along| along % length) {
        steps = if wanted[along] > 0 { 0 } else { steps + 1 };
        nearest[along] = nearest[along].min(measure.cost(steps));
    }
    Ok(nearest)
}

impl Bound for Repeated<'_> {
    type Board = Tiles;

    const WORK_PER_TILE: u64 = 5;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.picture.shape
    }

    #[inline(always)]
    fn measure(&self) -> Measure {
        self.measure
    }

    fn root(&self) -> Fallible<(Tiles, [i64; 2])> {
        let sums = self
            .axes
            .each_ref()
            .map(|axis| axis.profiles.iter().map(|&profile| axis.steps(profile)).sum());
        let kinds = copied(&self.picture.held)?;
        let profiles = [copied(&self.axes[0].profiles)?, copied(&self.axes[1].profiles)?];
        Ok((Tiles { kinds, moved: filled([0; 2], profiles[0].len())?, profiles }, sums))
    }

    #[inline(always)]
    fn sums_after(
        &self,
        tiles: &mut Tiles,
        axis: Axis,
        line: usize,
        steps: usize,
        sum: i64,
    ) -> [i64; 2] {
        let bound = &self.axes[axis as usize];
        let line = line_of(self.picture.shape, &tiles.kinds, axis, line);
        let changes = &bound.changes[steps - 1][..];
        let profiles = &tiles.profiles[axis as usize][..];
        let moved = &mut tiles.moved[..profiles.len()];
        let mut sums = [sum; 2];
        // A kind's steps are looked up only after all its tiles have moved, as a digit of its
        // profile may overflow part of the way through.
        for (along, kind) in line.clone().enumerate() {
            let moved = &mut moved[kind as usize];
            let change = changes[kind as usize * bound.length + along];
            *moved = [moved[0] + change[0], moved[1] + change[1]];
        }
        for kind in line {
            let profile = profiles[kind as usize];
            let [back, forth] = std::mem::take(&mut moved[kind as usize]);
            let before = bound.steps(profile);
            sums[0] += bound.steps(profile + i64::from(back)) - before;
            sums[1] += bound.steps(profile + i64::from(forth)) - before;
        }
        sums
    }

    #[inline(always)]
    fn play(&self, tiles: &mut Tiles, single: Drag) {
        let (shape, axis) = (self.picture.shape, single.axis);
        let bound = &self.axes[axis as usize];
        let profiles = &mut tiles.profiles[axis as usize];
        let changes = &bound.changes[single.amount.unsigned_abs() as usize - 1];
        for (along, kind) in
            line_of(shape, &tiles.kinds, axis, usize::from(single.line)).enumerate()
        {
            let changes = changes[kind as usize * bound.length + along];
            profiles[kind as usize] += i64::from(changes[usize::from(single.amount > 0)]);
        }
        turn(shape, &mut tiles.kinds, single);
    }

    fn is_solved(&self, tiles: &Tiles) -> bool {
        tiles.kinds.iter().enumerate().all(|(cell, &kind)| self.picture.takes(cell, kind))
    }
}
