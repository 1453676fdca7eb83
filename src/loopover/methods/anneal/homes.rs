//! The gap where each tile has one home: a permutation. Most steps touch only the strays of one
//! line, so they are cheap on a large board that is nearly solved. With blanks, they touch the
//! whole line.

use super::gap::{Gap, MOVE_WORK, PRICE_WORK, SETUP_WORK, Strays};
use super::prices::Prices;
use crate::loopover::model::{Axis, Board, Drag, Matched, Place, Random, Shape, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::reserved;

/// Where a blank should be, and where the tile is for a cell that wants none. No drag carries it.
const ANY: Place = Place { row: u16::MAX, column: u16::MAX };

#[derive(Clone, Copy)]
struct Cell {
    /// Where the tile in this cell should be, and where the tile is that should be here.
    ends: [Place; 2],
}

pub(super) struct Homes {
    shape: Shape,
    cells: Vec<Cell>,
    /// Which of a cell's ends is where its tile should be. The other is for the inverse board.
    way: usize,
    has_blanks: bool,
    strays: Strays,
    /// Room for one line.
    line: Vec<(Place, Cell)>,
}

impl Homes {
    /// The gap of an empty list.
    pub(super) fn new(board: &Board, matched: &Matched, meter: &mut Meter<'_>) -> Step<Self> {
        let (shape, has_blanks) = (board.shape, board.is_inverse());
        let mut cells = reserved(shape.tiles())?;
        for place in shape.places() {
            meter.spend(SETUP_WORK)?;
            cells.push(Cell { ends: [place; 2] });
        }
        let blanks =
            matched.tiles().filter(|tile| has_blanks && board.is_blank(shape.index(tile.0)));
        for (place, home) in blanks {
            meter.spend(SETUP_WORK)?;
            cells[shape.index(place)].ends[0] = ANY;
            cells[shape.index(home)].ends[1] = ANY;
        }
        let (line, mut strays) = (reserved(shape.rows.max(shape.columns))?, Strays::none(shape)?);
        for (place, home) in matched.tiles() {
            meter.spend(SETUP_WORK)?;
            let cell = shape.index(place);
            if cells[cell].ends[0] != ANY {
                cells[cell].ends[0] = home;
                cells[shape.index(home)].ends[1] = place;
            }
            let ends = cells[cell].ends;
            strays.update(place, false, ends[0] != place && ends != [ANY; 2]);
        }
        Ok(Self { shape, cells, way: 0, has_blanks, strays, line })
    }

    /// Where the tile at this place should be.
    #[inline(always)]
    fn goal(&self, place: Place) -> Place {
        self.cells[self.shape.index(place)].ends[self.way & 1]
    }

    /// Gives the place a tile with this goal. The caller must end with a permutation.
    #[inline(always)]
    fn set(&mut self, place: Place, goal: Place) {
        let ends = &mut self.cells[self.shape.index(place)].ends;
        let (old, is_wanted) =
            (std::mem::replace(&mut ends[self.way & 1], goal), ends[!self.way & 1] != ANY);
        let is_stray = |goal| (goal != place) & (is_wanted | (goal != ANY));
        self.strays.update(place, is_stray(old), is_stray(goal));
        self.point(goal, !self.way & 1, place);
    }

    /// Sets one end of a cell, if there is such a cell.
    #[inline(always)]
    fn point(&mut self, place: Place, end: usize, to: Place) {
        if let Some(cell) = self.cells.get_mut(self.shape.index(place)) {
            cell.ends[end] = to;
        }
    }

    /// Visits the cells of a line that a drag might change.
    #[inline(always)]
    fn visit(&self, Drag { axis, line, .. }: Drag, mut visit: impl FnMut(Place)) {
        if self.has_blanks {
            (0..self.shape.length(axis) as u16).for_each(|at| visit(Place::on(axis, line, at)));
        } else {
            self.strays.visit(axis, line, visit);
        }
    }
}

impl Gap for Homes {
    #[inline(always)]
    fn strays(&self) -> &Strays {
        &self.strays
    }

    #[inline(always)]
    fn aim(&self, axis: Axis, stray: Place, backward: bool, _: &mut Random) -> i32 {
        let (ends, way) =
            (self.cells[self.shape.index(stray)].ends, self.way ^ usize::from(backward));
        match ends[way & 1] {
            ANY => self.shape.gap(axis, ends[!way & 1], stray),
            end => self.shape.gap(axis, stray, end),
        }
    }

    #[inline(always)]
    fn allows(&self, prices: &Prices, drag: Drag, allowance: i32, work: &mut u64) -> bool {
        let (Drag { axis, line, amount }, shape) = (drag, self.shape);
        let seen = if self.has_blanks { shape.length(axis) } else { self.strays.on(axis, line) };
        let mut change = (shape.length(axis) - seen) as i32 * prices.leaving(axis, amount);
        if change - seen as i32 * prices.most_gain(axis) >= allowance {
            return false;
        }
        *work += PRICE_WORK * seen as u64;
        self.visit(drag, |place| {
            let (goal, next) = (self.goal(place), carried(shape, place, drag));
            if goal != ANY {
                change += prices.along(axis, next, goal) - prices.along(axis, place, goal);
            }
        });
        change < allowance
    }

    #[inline(always)]
    fn change(&self, prices: &Prices, from: Place, to: Place) -> i32 {
        match self.goal(from) {
            ANY => 0,
            goal => prices.tile(to, goal) - prices.tile(from, goal),
        }
    }

    fn cycle(&mut self, [a, b, c]: [Place; 3]) {
        for (place, goal) in [(b, self.goal(a)), (c, self.goal(b)), (a, self.goal(c))] {
            self.set(place, goal);
        }
    }

    fn insert(&mut self, drag: Drag) {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        line.extend((0..self.shape.length(drag.axis) as u16).map(|along| {
            let place = Place::on(drag.axis, drag.line, along);
            (carried(self.shape, place, drag), self.cells[self.shape.index(place)])
        }));
        line.iter().for_each(|&(place, cell)| self.set(place, cell.ends[self.way & 1]));
        self.line = line;
    }

    #[inline]
    fn step_over(&mut self, drag: Drag, work: &mut u64) {
        let (shape, mut line) = (self.shape, std::mem::take(&mut self.line));
        line.clear();
        self.visit(drag, |place| line.push((place, self.cells[shape.index(place)])));
        let is_stray = |place, cell: Cell| (cell.ends[0] != place) & (cell.ends != [ANY; 2]);
        for &(place, cell) in &line {
            self.cells[shape.index(place)].ends = [place; 2];
            if is_stray(place, cell) {
                self.strays.flip(place);
            }
        }
        for &(old, cell) in &line {
            let (place, ends) =
                (carried(shape, old, drag), cell.ends.map(|end| carried(shape, end, drag)));
            self.cells[shape.index(place)].ends = ends;
            self.point(ends[0], 1, place);
            self.point(ends[1], 0, place);
            if is_stray(old, cell) {
                self.strays.flip(place);
            }
        }
        self.line = line;
        *work += MOVE_WORK * self.line.len() as u64;
    }

    fn invert(&mut self) {
        self.way ^= 1;
    }
}
