//! Gives each of some equal tiles a home of its own, so that the methods for distinct tiles apply.
//!
//! A matching is made for a path: a tile that the path leaves in a cell of its kind belongs there.
//! So only the tiles that look wrong are strays. What they leave is always an even permutation, as
//! two equal tiles can exchange their homes.

use super::remainder::played;
use crate::loopover::model::{Axis, Board, Kinds, Move, Place, Shape, are_odd};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, collected, filled, reserved};

/// Up to this many strays each take the nearest home, at a cost of their number squared.
const FEW_STRAYS: usize = 128;

/// The work of one look at a cell, in about nanoseconds.
const CELL_WORK: u64 = 5;

const NONE: u32 = u32::MAX;

/// A board of distinct tiles whose solutions solve this one too. `None` if this one is such a
/// board.
pub(crate) fn along(board: &Board, path: &[Move], meter: &mut Meter<'_>) -> Step<Option<Board>> {
    matched(board, path, Matching::keep_near, meter)
}

/// As `along` with no path, but strays get homes from all over the board. A full run of belts is
/// longer than usual if every tile is a little way from home, and this gives it a usual board.
pub(crate) fn scattered(board: &Board, meter: &mut Meter<'_>) -> Step<Option<Board>> {
    matched(board, &[], Matching::scatter, meter)
}

fn matched<'a>(
    board: &'a Board,
    path: &[Move],
    complete: fn(&mut Matching<'a>, &mut Meter<'_>) -> Step,
    meter: &mut Meter<'_>,
) -> Step<Option<Board>> {
    let Some(kinds) = &board.kinds else {
        return Ok(None);
    };
    let (shape, count) = (board.shape, board.shape.tiles());
    let rings = played(shape, path, meter)?;
    let tile_at = |place| rings.as_ref().map_or(shape.index(place), |rings| rings.tile_at(place));
    let mut matching = Matching {
        shape,
        kinds,
        held: reserved(count)?,
        goals: reserved(count)?,
        is_taken: reserved(count)?,
    };
    for (place, cell) in shape.places().zip(0..) {
        meter.spend(CELL_WORK)?;
        let kind = board.kind_at(board.homes[tile_at(place)]);
        let is_right = kind == board.kind_at(place);
        matching.held.push(kind as u32);
        matching.goals.push(if is_right { cell } else { NONE });
        matching.is_taken.push(is_right);
    }
    complete(&mut matching, meter)?;
    matching.make_even(meter)?;
    let mut homes = filled(Place::default(), count)?;
    for (place, &goal) in shape.places().zip(&matching.goals) {
        meter.spend(CELL_WORK)?;
        homes[tile_at(place)] = shape.place(goal);
    }
    Ok(Some(Board { shape, homes, is_odd: are_odd(shape, path), kinds: None }))
}

/// The board after the path, cell by cell.
struct Matching<'a> {
    shape: Shape,
    kinds: &'a Kinds,
    held: Vec<u32>,
    /// The cell that each cell's tile is bound for, and whether some tile is bound for each.
    goals: Vec<u32>,
    is_taken: Vec<bool>,
}

impl Matching<'_> {
    fn scatter(&mut self, meter: &mut Meter<'_>) -> Step {
        // The step is prime and above any number of cells, so this visits each cell once.
        let count = self.shape.tiles() as u64;
        let cells = (0..count).map(|index| (index * 2_654_435_761 % count) as usize);
        self.match_among(cells, &mut self.stacks()?, meter)
    }

    fn stacks(&self) -> Fallible<Stacks> {
        Ok(Stacks {
            tops: filled(NONE, self.kinds.count)?,
            below: filled(NONE, self.shape.tiles())?,
        })
    }

    fn keep_near(&mut self, meter: &mut Meter<'_>) -> Step {
        let (shape, count) = (self.shape, self.shape.tiles());
        let strays =
            collected((0..count).filter(|&cell| !self.is_taken[cell]).take(FEW_STRAYS + 1))?;
        if strays.len() <= FEW_STRAYS {
            strays.iter().for_each(|&cell| self.take_nearest(cell, &strays));
            return Ok(());
        }
        // A tile that stays in its line needs only one pass of a belt.
        let mut stacks = self.stacks()?;
        for axis in Axis::BOTH {
            let (across, step) = shape.steps(axis);
            for line in 0..shape.lines(axis) {
                self.match_among(
                    (0..shape.length(axis)).map(|along| line * across + along * step),
                    &mut stacks,
                    meter,
                )?;
            }
        }
        self.match_among(0..count, &mut stacks, meter)
    }

    fn take_nearest(&mut self, cell: usize, strays: &[usize]) {
        let (shape, place) = (self.shape, self.shape.place(cell as u32));
        let free = strays
            .iter()
            .filter(|&&goal| !self.is_taken[goal] && self.kinds.in_target[goal] == self.held[cell]);
        if let Some(&goal) =
            free.min_by_key(|&&goal| shape.steps_between(place, shape.place(goal as u32)))
        {
            (self.goals[cell], self.is_taken[goal]) = (goal as u32, true);
        }
    }

    /// Matches as many of these cells' tiles as can be with these cells.
    fn match_among(
        &mut self,
        cells: impl DoubleEndedIterator<Item = usize> + Clone,
        stacks: &mut Stacks,
        meter: &mut Meter<'_>,
    ) -> Step {
        let wanted = |cell: usize| self.kinds.in_target[cell] as usize;
        for cell in cells.clone().rev() {
            meter.spend(CELL_WORK)?;
            if !self.is_taken[cell] {
                stacks.below[cell] = std::mem::replace(&mut stacks.tops[wanted(cell)], cell as u32);
            }
        }
        for cell in cells.clone() {
            meter.spend(CELL_WORK)?;
            let top = &mut stacks.tops[self.held[cell] as usize];
            if self.goals[cell] == NONE && *top != NONE {
                (self.goals[cell], self.is_taken[*top as usize]) = (*top, true);
                *top = stacks.below[*top as usize];
            }
        }
        cells.for_each(|cell| stacks.tops[wanted(cell)] = NONE);
        Ok(())
    }

    /// Exchanges the goals of two equal tiles if the permutation is odd: of two strays, if it can.
    fn make_even(&mut self, meter: &mut Meter<'_>) -> Step {
        let (mut is_odd, count) = (false, self.goals.len());
        // Every cell is taken by now, so the marks can serve to follow the cycles.
        for first in 0..count {
            let mut cell = first;
            while std::mem::take(&mut self.is_taken[cell]) {
                meter.spend(CELL_WORK)?;
                cell = self.goals[cell] as usize;
                is_odd ^= cell != first;
            }
        }
        if !is_odd {
            return Ok(());
        }
        // For each kind, a stray if one has been seen, or else the last tile.
        let (mut seen, mut best) = (filled(NONE, self.kinds.count)?, None);
        let is_stray = |cell: usize| self.goals[cell] as usize != cell;
        for cell in 0..count {
            meter.spend(CELL_WORK)?;
            let seen = &mut seen[self.held[cell] as usize];
            if *seen != NONE {
                let other = *seen as usize;
                let steps = self
                    .shape
                    .steps_between(self.shape.place(*seen), self.shape.place(cell as u32));
                let pair = (
                    usize::from(!is_stray(cell)) + usize::from(!is_stray(other)),
                    steps,
                    cell,
                    other,
                );
                best = Some(best.map_or(pair, |best| pair.min(best)));
            }
            if *seen == NONE || is_stray(cell) || !is_stray(*seen as usize) {
                *seen = cell as u32;
            }
        }
        let (.., cell, other) = best.expect("some tile repeats");
        self.goals.swap(cell, other);
        Ok(())
    }
}

/// For each kind, a stack of free cells that want it.
struct Stacks {
    tops: Vec<u32>,
    below: Vec<u32>,
}
