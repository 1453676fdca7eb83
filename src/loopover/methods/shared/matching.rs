//! Gives each of some equal tiles a home of its own, so that the methods for distinct tiles apply.
//!
//! A matching is made for a path: a tile that the path leaves in a cell of its kind belongs there.
//! So only the tiles that end on another colour are misplaced. Their permutation is always made
//! even, as two equal tiles can exchange their homes.

use std::borrow::Cow;

use super::remainder::played;
use crate::loopover::model::{Axis, Board, Goal, Matched, Path, Picture, Place, Shape, is_odd};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, collected, copied, filled, reserved};

/// If at most `FEW_MISPLACED` tiles are misplaced, each takes the nearest free home. That takes
/// time quadratic in their number.
const FEW_MISPLACED: usize = 128;

/// The work of examining one cell.
const CELL_WORK: u64 = 5;

/// A prime above any number of cells, so that its multiples visit each cell of a board once.
const SCATTER_STRIDE: u64 = 2_654_435_761;

const NONE: u32 = u32::MAX;

/// A board of distinct tiles whose solutions also solve `board`. Equal tiles are matched to suit
/// `path`, and those that it leaves misplaced get homes nearby.
pub(crate) fn along<'a>(
    board: &'a Board,
    path: &Path,
    meter: &mut Meter<'_>,
) -> Step<Cow<'a, Matched>> {
    Ok(match &board.goal {
        Goal::Distinct(matched) => Cow::Borrowed(matched),
        Goal::Kinds(picture) => Cow::Owned(matched(picture, path, Matching::keep_near, meter)?),
    })
}

/// As `along` with no path, but misplaced tiles get homes from all over the board. A full run of
/// belts is longer than usual if every tile is a little way from home, and scattering avoids that.
pub(crate) fn scattered(picture: &Picture, meter: &mut Meter<'_>) -> Step<Matched> {
    matched(picture, &Path::default(), Matching::scatter, meter)
}

/// `assign_rest` gives goals to the tiles that `path` leaves misplaced.
fn matched<'a>(
    picture: &'a Picture,
    path: &Path,
    assign_rest: fn(&mut Matching<'a>, &mut Meter<'_>) -> Step,
    meter: &mut Meter<'_>,
) -> Step<Matched> {
    let (shape, count) = (picture.shape, picture.shape.tiles());
    let rings = played(shape, path, meter)?;
    let tile_at = |place| rings.as_ref().map_or(shape.index(place), |rings| rings.tile_at(place));
    let mut matching = Matching {
        shape,
        picture,
        wanted: Cow::Borrowed(&picture.wanted),
        blank: picture.blank,
        held: reserved(count)?,
        goals: reserved(count)?,
        is_taken: reserved(count)?,
    };
    for (place, cell) in shape.places().zip(0..) {
        meter.spend(CELL_WORK)?;
        let kind = picture.held[tile_at(place)];
        let is_right = picture.wanted[cell as usize] == kind && !picture.is_blank(kind);
        matching.held.push(kind);
        matching.goals.push(if is_right { cell } else { NONE });
        matching.is_taken.push(is_right);
    }
    assign_rest(&mut matching, meter)?;
    if let Some(blank) = matching.blank.take() {
        matching.leave_to_blanks(blank)?;
        assign_rest(&mut matching, meter)?;
    }
    matching.make_even(meter)?;
    let mut homes = filled(Place::default(), count)?;
    for (place, &goal) in shape.places().zip(&matching.goals) {
        meter.spend(CELL_WORK)?;
        homes[tile_at(place)] = shape.place(goal);
    }
    Ok(Matched { shape, homes, is_odd: path.is_odd(shape) })
}

/// The board after the path, cell by cell.
struct Matching<'a> {
    shape: Shape,
    picture: &'a Picture,
    held: Vec<u32>,
    wanted: Cow<'a, [u32]>,
    /// Blanks wait until all the other tiles are matched.
    blank: Option<u32>,
    /// The cell that each cell's tile is bound for, and whether some tile is bound for each.
    goals: Vec<u32>,
    is_taken: Vec<bool>,
}

impl Matching<'_> {
    /// Makes all the cells that are left want blanks. Any such cell that holds a blank keeps it.
    fn leave_to_blanks(&mut self, blank: u32) -> Fallible<()> {
        self.wanted = Cow::Owned(filled(blank, self.held.len())?);
        for cell in (0..self.held.len()).filter(|&cell| self.held[cell] == blank) {
            if !std::mem::replace(&mut self.is_taken[cell], true) {
                self.goals[cell] = cell as u32;
            }
        }
        Ok(())
    }

    /// Whether this cell's tile is to be given a goal now.
    #[inline]
    fn is_due(&self, cell: usize) -> bool {
        self.goals[cell] == NONE && Some(self.held[cell]) != self.blank
    }

    fn scatter(&mut self, meter: &mut Meter<'_>) -> Step {
        let count = self.shape.tiles() as u64;
        let cells = (0..count).map(|index| (index * SCATTER_STRIDE % count) as usize);
        self.match_among(cells, &mut self.stacks()?, meter)
    }

    fn stacks(&self) -> Fallible<Stacks> {
        Ok(Stacks {
            tops: filled(NONE, self.picture.kinds)?,
            below: filled(NONE, self.shape.tiles())?,
        })
    }

    /// Gives each tile that is due a goal nearby, or else in its own row or column if it can.
    fn keep_near(&mut self, meter: &mut Meter<'_>) -> Step {
        let (shape, count) = (self.shape, self.shape.tiles());
        let misplaced =
            collected((0..count).filter(|&cell| self.is_due(cell)).take(FEW_MISPLACED + 1))?;
        if misplaced.len() <= FEW_MISPLACED {
            let is_open =
                |&cell: &usize| !self.is_taken[cell] && Some(self.wanted[cell]) != self.blank;
            let open = collected((0..count).filter(is_open))?;
            for cell in misplaced {
                meter.spend(CELL_WORK * open.len() as u64)?;
                self.take_nearest(cell, &open);
            }
            return Ok(());
        }
        // A tile that stays in its line needs only one belt pass.
        let mut stacks = self.stacks()?;
        for axis in Axis::BOTH {
            let (across, step) = shape.strides(axis);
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

    fn take_nearest(&mut self, cell: usize, open: &[usize]) {
        let (shape, place) = (self.shape, self.shape.place(cell as u32));
        let free = open
            .iter()
            .filter(|&&goal| !self.is_taken[goal] && self.wanted[goal] == self.held[cell]);
        if let Some(&goal) =
            free.min_by_key(|&&goal| shape.steps_between(place, shape.place(goal as u32)))
        {
            (self.goals[cell], self.is_taken[goal]) = (goal as u32, true);
        }
    }

    /// Gives as many as possible of the tiles in `cells` a goal in `cells`.
    fn match_among(
        &mut self,
        cells: impl DoubleEndedIterator<Item = usize> + Clone,
        stacks: &mut Stacks,
        meter: &mut Meter<'_>,
    ) -> Step {
        let wanted = |cell: usize| self.wanted[cell] as usize;
        for cell in cells.clone().rev() {
            meter.spend(CELL_WORK)?;
            if !self.is_taken[cell] {
                stacks.below[cell] = std::mem::replace(&mut stacks.tops[wanted(cell)], cell as u32);
            }
        }
        for cell in cells.clone() {
            meter.spend(CELL_WORK)?;
            let top = &mut stacks.tops[self.held[cell] as usize];
            if self.is_due(cell) && *top != NONE {
                (self.goals[cell], self.is_taken[*top as usize]) = (*top, true);
                *top = stacks.below[*top as usize];
            }
        }
        cells.for_each(|cell| stacks.tops[wanted(cell)] = NONE);
        Ok(())
    }

    /// Exchanges the goals of two equal tiles if the permutation is odd. Two misplaced tiles are
    /// preferred, and then two that are near each other.
    fn make_even(&mut self, meter: &mut Meter<'_>) -> Step {
        if !is_odd(copied(&self.goals)?, &mut |swaps| meter.spend(CELL_WORK * swaps as u64))? {
            return Ok(());
        }
        // For each kind, the last misplaced tile seen, or else the last tile.
        let mut seen = filled(NONE, self.picture.kinds)?;
        let mut best = None;
        let is_misplaced = |cell: usize| self.goals[cell] as usize != cell;
        for cell in 0..self.goals.len() {
            meter.spend(CELL_WORK)?;
            let seen = &mut seen[self.held[cell] as usize];
            if *seen != NONE {
                let other = *seen as usize;
                let steps = self
                    .shape
                    .steps_between(self.shape.place(*seen), self.shape.place(cell as u32));
                let at_home = usize::from(!is_misplaced(cell)) + usize::from(!is_misplaced(other));
                let pair = Exchange { at_home, steps, cell, other };
                best = Some(best.map_or(pair, |best| pair.min(best)));
            }
            if *seen == NONE || is_misplaced(cell) || !is_misplaced(*seen as usize) {
                *seen = cell as u32;
            }
        }
        let Exchange { cell, other, .. } = best.expect("some tile repeats");
        self.goals.swap(cell, other);
        Ok(())
    }
}

/// Two equal tiles that could exchange their goals. The least in this order is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Exchange {
    /// How many of the two tiles are at home, and would become misplaced.
    at_home: usize,
    /// The distance between the tiles.
    steps: usize,
    cell: usize,
    other: usize,
}

/// For each kind, a stack of free cells that want it.
struct Stacks {
    tops: Vec<u32>,
    below: Vec<u32>,
}
