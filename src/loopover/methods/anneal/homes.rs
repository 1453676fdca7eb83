//! The gap where each tile has one home: a permutation. Most steps touch only the strays of one
//! line, so they are cheap on a large board that is nearly solved.

use super::gap::{Gap, MOVE_WORK, PRICE_WORK, SETUP_WORK, Strays};
use super::prices::Prices;
use crate::loopover::model::{Axis, Drag, Matched, Place, Random, Shape, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::reserved;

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
    strays: Strays,
    /// Room for one line.
    line: Vec<(Place, Cell)>,
}

impl Homes {
    /// The gap of an empty list.
    pub(super) fn new(board: &Matched, meter: &mut Meter<'_>) -> Step<Self> {
        let shape = board.shape;
        let mut cells = reserved(shape.tiles())?;
        for place in shape.places() {
            meter.spend(SETUP_WORK)?;
            cells.push(Cell { ends: [place; 2] });
        }
        let line = reserved(shape.rows.max(shape.columns))?;
        let mut gap = Self { shape, cells, way: 0, strays: Strays::none(shape)?, line };
        for (place, home) in board.tiles() {
            meter.spend(SETUP_WORK)?;
            if place != home {
                gap.set(place, home);
            }
        }
        Ok(gap)
    }

    /// Where the tile at this place should be.
    #[inline(always)]
    fn goal(&self, place: Place) -> Place {
        self.cells[self.shape.index(place)].ends[self.way & 1]
    }

    /// Gives the place a tile with this goal. The caller must end with a permutation.
    #[inline(always)]
    fn set(&mut self, place: Place, goal: Place) {
        self.strays.update(place, self.goal(place) != place, goal != place);
        self.cells[self.shape.index(place)].ends[self.way & 1] = goal;
        self.cells[self.shape.index(goal)].ends[!self.way & 1] = place;
    }
}

impl Gap for Homes {
    #[inline(always)]
    fn strays(&self) -> &Strays {
        &self.strays
    }

    #[inline(always)]
    fn aim(&self, axis: Axis, stray: Place, backward: bool, _: &mut Random) -> i32 {
        let end = self.cells[self.shape.index(stray)].ends[(self.way ^ usize::from(backward)) & 1];
        self.shape.gap(axis, stray, end)
    }

    #[inline(always)]
    fn allows(&self, prices: &Prices, drag: Drag, allowance: i32, work: &mut u64) -> bool {
        let (Drag { axis, line, amount }, shape) = (drag, self.shape);
        let strays = self.strays.on(axis, line);
        let mut change = (shape.length(axis) - strays) as i32 * prices.leaving(axis, amount);
        if change - strays as i32 * prices.most_gain(axis) >= allowance {
            return false;
        }
        *work += PRICE_WORK * strays as u64;
        self.strays.visit(axis, line, |place| {
            let (goal, next) = (self.goal(place), carried(shape, place, drag));
            change += prices.along(axis, next, goal) - prices.along(axis, place, goal);
        });
        change < allowance
    }

    #[inline(always)]
    fn change(&self, prices: &Prices, from: Place, to: Place) -> i32 {
        prices.tile(to, self.goal(from)) - prices.tile(from, self.goal(from))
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
        self.strays.visit(drag.axis, drag.line, |place| {
            line.push((place, self.cells[shape.index(place)]))
        });
        for &(place, _) in &line {
            self.cells[shape.index(place)].ends = [place; 2];
            self.strays.flip(place);
        }
        for &(place, cell) in &line {
            let (place, ends) =
                (carried(shape, place, drag), cell.ends.map(|end| carried(shape, end, drag)));
            self.cells[shape.index(place)].ends = ends;
            self.cells[shape.index(ends[0])].ends[1] = place;
            self.cells[shape.index(ends[1])].ends[0] = place;
            self.strays.flip(place);
        }
        self.line = line;
        *work += MOVE_WORK * self.line.len() as u64;
    }

    fn invert(&mut self) {
        self.way ^= 1;
    }
}
