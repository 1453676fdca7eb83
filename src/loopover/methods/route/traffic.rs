//! The tiles on their way through a list of drags, and the switches that one sweep tries.

use super::prices::{Prices, Table, label};
use crate::loopover::methods::cooling::{List, luck};
use crate::loopover::model::{Drag, Place, Random, Shape, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, collected, filled};

/// The work of one step of a sweep, in about nanoseconds: a fixed part, and one for each tile of
/// the line.
const STEP_WORK: u64 = 90;
const WORK_PER_TILE: u64 = 3;

/// In how many steps out of ten the wraps that are tried move two cells, and not one.
const WIDE_WRAPS: usize = 3;

/// Two labels: the home of the tile that the drags before the point bring to a cell, and where
/// those after the point take it. They swap roles when the list turns round.
#[derive(Clone, Copy, Default)]
struct Cell {
    home: u16,
    end: u16,
}

pub(super) struct Traffic {
    shape: Shape,
    pub(super) list: List,
    pub(super) prices: Prices,
    /// The board at the point.
    cells: Vec<Cell>,
    /// The line that is about to move, twice over.
    line: Vec<Cell>,
    random: Random,
    work: u64,
}

pub(super) fn work_per_step(shape: Shape) -> u64 {
    STEP_WORK + WORK_PER_TILE * (shape.rows + shape.columns) as u64 / 2
}

/// The change in price if each cell's tile goes on from the next cell instead.
#[inline(always)]
fn change(table: &Table, [a, b, c]: [Cell; 3]) -> i32 {
    let price =
        |tile: Cell, cell: Cell| i32::from(table[usize::from(tile.home.wrapping_sub(cell.end))]);
    price(a, b) + price(b, c) + price(c, a) - price(a, a) - price(b, b) - price(c, c)
}

impl Traffic {
    /// `homes` is the board after the drags.
    pub(super) fn new(
        shape: Shape,
        drags: &[Drag],
        homes: &[Place],
        mut random: Random,
    ) -> Fallible<Self> {
        let mut list = List::default();
        drags.iter().try_for_each(|&drag| list.before.push(shape, drag, &mut random, &mut 0))?;
        let cell = |(end, &home)| Cell { home: label(shape, home), end: label(shape, end) };
        Ok(Self {
            shape,
            list,
            prices: Prices::new(shape)?,
            cells: collected(shape.places().zip(homes).map(cell))?,
            line: filled(Cell::default(), 2 * shape.rows.max(shape.columns))?,
            random,
            work: 0,
        })
    }

    /// Turns the list round, and goes through it in steps of a drag or a part of one.
    pub(super) fn sweep(&mut self, meter: &mut Meter<'_>) -> Step {
        let shape = self.shape;
        self.list.turn_round();
        self.cells.iter_mut().for_each(|cell| *cell = Cell { home: cell.end, end: cell.home });
        meter.spend(shape.tiles() as u64)?;
        while let Some(next) = self.list.after.drags.last_mut() {
            let cells = 1 + self.random.small(next.amount.unsigned_abs() as usize) as i32;
            let drag = Drag { amount: cells * next.amount.signum(), ..*next };
            next.amount -= drag.amount;
            self.list.after.drags.pop_if(|next| next.amount == 0);
            self.work = STEP_WORK + WORK_PER_TILE * shape.length(drag.axis) as u64;
            self.pick_up(drag);
            match self.free_switch(drag).or_else(|| self.new_switch(drag)) {
                Some(wrap) => self.wrap(drag, wrap)?,
                None => {
                    self.put_down(drag);
                    self.list.before.push(shape, drag, &mut self.random, &mut self.work)?;
                }
            }
            meter.spend(self.work)?;
        }
        Ok(())
    }

    /// The three cells whose tiles change places if `wrap` comes before the drag, and is undone
    /// after it.
    #[inline]
    fn switched(&self, drag: Drag, wrap: Drag) -> [usize; 3] {
        let crossing = Place::on(drag.axis, drag.line, wrap.line);
        let source = |drag: Drag| carried(self.shape, crossing, drag.inverse());
        [source(wrap), crossing, source(drag)].map(|place| self.shape.index(place))
    }

    /// The best wrap that cancels against a crossing drag, if it is worth making.
    #[inline]
    fn free_switch(&mut self, drag: Drag) -> Option<Drag> {
        let (axis, List { before, after, .. }) = (drag.axis.other(), &self.list);
        let (mut limit, mut best, mut work) = (luck(&mut self.random), None, 0);
        let earlier = before.run(axis).map(|drag| drag.inverse());
        for whole in earlier.chain(after.run(axis).copied()) {
            let known = [before, after].map(|side| side.amount(axis, whole.line, &mut work));
            for cells in 1..=whole.amount.abs() {
                let wrap = Drag { amount: cells * whole.amount.signum(), ..whole };
                let price = self.prices.longer_drag(known[0], wrap.amount)
                    + self.prices.longer_drag(known[1], -wrap.amount)
                    + change(
                        self.prices.table(),
                        self.switched(drag, wrap).map(|cell| self.cells[cell]),
                    );
                if price < limit {
                    (limit, best) = (price, Some(wrap));
                }
            }
        }
        self.work += work;
        best
    }

    /// The best wrap on any crossing line by one random amount, if it is worth making.
    #[inline]
    fn new_switch(&mut self, drag: Drag) -> Option<Drag> {
        let (shape, axis) = (self.shape, drag.axis.other());
        let is_wide = self.random.small(10) < WIDE_WRAPS && shape.length(axis) > 3;
        let cells = 1 + i32::from(is_wide);
        let wrap = Drag { axis, line: 0, amount: if self.random.coin() { cells } else { -cells } };
        let mut limit = luck(&mut self.random) - 2 * self.prices.longer_drag(0, cells);
        let (table, length) = (self.prices.table(), shape.length(drag.axis));
        let (first, step) = (self.switched(drag, wrap)[0], shape.steps(drag.axis).1);
        let (own, moved) = (&self.line[..length], self.line_after(drag));
        let mut best = None;
        for (along, (&own, &moved)) in own.iter().zip(moved).enumerate() {
            let price = change(table, [self.cells[first + along * step], own, moved]);
            if price < limit {
                (limit, best) = (price, Some(Drag { line: along as u16, ..wrap }));
            }
        }
        best
    }

    /// Goes past the drag, and puts the wrap and its inverse on each side of it.
    fn wrap(&mut self, drag: Drag, wrap: Drag) -> Fallible<()> {
        let (shape, [a, b, c]) = (self.shape, self.switched(drag, wrap));
        for (cell, home) in [(b, a), (c, b), (a, c)].map(|(to, from)| (to, self.cells[from].home)) {
            self.cells[cell].home = home;
        }
        self.pick_up(drag);
        self.put_down(drag);
        // An inverse that cancels must do so at once, before another wrap comes between.
        let cancels =
            self.list.after.amount(wrap.axis, wrap.line, &mut self.work) / wrap.amount > 0;
        if cancels {
            self.pick_up(wrap);
            self.put_down(wrap);
        }
        let List { before, after, .. } = &mut self.list;
        before.push(shape, wrap, &mut self.random, &mut self.work)?;
        before.push(shape, drag, &mut self.random, &mut self.work)?;
        let side = if cancels { after } else { before };
        side.push(shape, wrap.inverse(), &mut self.random, &mut self.work)
    }

    /// Copies the shift's line to `line`.
    #[inline]
    fn pick_up(&mut self, Drag { axis, line, .. }: Drag) {
        let (length, (across, step)) = (self.shape.length(axis), self.shape.steps(axis));
        let (first, second) = self.line[..2 * length].split_at_mut(length);
        for (along, (first, second)) in first.iter_mut().zip(second).enumerate() {
            let cell = self.cells[usize::from(line) * across + along * step];
            (*first, *second) = (cell, cell);
        }
    }

    /// Where in `line` the cells begin, as they stand after the drag.
    #[inline]
    fn start_after(&self, drag: Drag) -> usize {
        (if drag.amount > 0 { self.shape.length(drag.axis) as i32 } else { 0 } - drag.amount)
            as usize
    }

    #[inline]
    fn line_after(&self, drag: Drag) -> &[Cell] {
        &self.line[self.start_after(drag)..][..self.shape.length(drag.axis)]
    }

    /// Copies it back, moved.
    #[inline]
    fn put_down(&mut self, drag: Drag) {
        let (length, (across, step)) = (self.shape.length(drag.axis), self.shape.steps(drag.axis));
        for (along, &cell) in self.line[self.start_after(drag)..][..length].iter().enumerate() {
            self.cells[usize::from(drag.line) * across + along * step] = cell;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::network;
    use super::super::prices::STAGES;
    use super::*;
    use crate::loopover::model::Matched;

    /// The sweeps never replay the list, so this does, one tile at a time.
    #[test]
    fn the_cells_tell_where_the_list_takes_each_tile() {
        for (rows, columns) in [(2, 2), (2, 9), (9, 2), (3, 3), (4, 7), (8, 8), (13, 6), (2, 700)] {
            let (shape, mut random) = (Shape { rows, columns }, Random::new(1));
            let mut boards = (1..).map(|seed| Matched::shuffled(shape, seed));
            let board = boards.find(|board| shape.allows_odd_boards() || !board.is_odd).unwrap();
            let meter = &mut Meter::default();
            let (first, homes) = network::lay(&board, &mut random, meter).unwrap();
            let mut traffic = Traffic::new(shape, &first, &homes, random).unwrap();
            for stage in (0..STAGES).step_by(8) {
                traffic.prices.set(stage, meter).unwrap();
                traffic.sweep(meter).unwrap();
            }
            let (mut drags, mut ends) = (Vec::new(), board.homes.clone());
            traffic.list.copy_to(&mut drags).unwrap();
            for (start, home) in board.tiles() {
                let end = drags.iter().fold(start, |place, &drag| carried(shape, place, drag));
                let cell = traffic.cells[shape.index(end)];
                assert_eq!([cell.home, cell.end], [home, end].map(|place| label(shape, place)));
                ends[shape.index(end)] = home;
            }
            assert!(!Matched::new(shape, ends).unwrap().is_odd, "{rows}x{columns}");
        }
    }
}
