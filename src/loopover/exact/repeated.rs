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

/// The most profiles that are tabulated, for all the kinds of one axis. Past that, or if more cells
/// want a kind than it has tiles, a tile counts the steps to the nearest position that wants it.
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
    /// For each axis and kind.
    profiles: [Vec<i64>; 2],
    /// For each kind, the changes of the line in hand. Between lines it is all zero.
    moved: Vec<[i32; 2]>,
}

struct AxisBound {
    length: usize,
    /// For each kind at the start, a sum over its tiles: its index into `steps`, or else
    /// `MAX_PROFILES` plus the steps themselves.
    profiles: Vec<i64>,
    /// For each kind and position, how that changes when a tile there moves backward, and forward.
    /// There is one such list for each number of cells that a move can go.
    changes: Vec<Vec<[i32; 2]>>,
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
        let (mut held, mut wanted) =
            (filled(0, picture.kinds * length)?, filled(0, picture.kinds * length)?);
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

    /// Adds a kind's steps for each profile, which has a digit for every position but the last.
    /// Gives what a tile at each position adds to the profile.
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

/// How far each position of a ring is from one that wants some tile.
fn steps_to_nearest(measure: Measure, wanted: &[i32]) -> Fallible<Vec<i32>> {
    let length = wanted.len();
    let (mut nearest, mut steps) = (filled(length as i32, length)?, length as i32);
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

    fn first(&self) -> Fallible<(Tiles, [i64; 2])> {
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
        let (bound, line) =
            (&self.axes[axis as usize], line_of(self.picture.shape, &tiles.kinds, axis, line));
        let (changes, profiles) =
            (&bound.changes[steps - 1][..], &tiles.profiles[axis as usize][..]);
        let (moved, mut sums) = (&mut tiles.moved[..profiles.len()], [sum; 2]);
        // A kind is looked up once, when all its tiles have moved. Half way, a digit may overflow.
        for (along, kind) in line.clone().enumerate() {
            let (moved, change) =
                (&mut moved[kind as usize], changes[kind as usize * bound.length + along]);
            *moved = [moved[0] + change[0], moved[1] + change[1]];
        }
        for kind in line {
            let (profile, [back, forth]) =
                (profiles[kind as usize], std::mem::take(&mut moved[kind as usize]));
            let before = bound.steps(profile);
            sums[0] += bound.steps(profile + i64::from(back)) - before;
            sums[1] += bound.steps(profile + i64::from(forth)) - before;
        }
        sums
    }

    #[inline(always)]
    fn play(&self, tiles: &mut Tiles, single: Drag) {
        let (shape, axis) = (self.picture.shape, single.axis);
        let (bound, profiles) = (&self.axes[axis as usize], &mut tiles.profiles[axis as usize]);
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
