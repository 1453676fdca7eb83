//! Few drags for a shuffled picture: about one for every three tiles.
//!
//! There is no scramble to find, but with few kinds of tile nearly any list of drags can be made to
//! fit. A crossing drag that passes another moves three tiles, by any amount that it likes, and one
//! of those amounts nearly always suits. So sweeps run along the list, as in `anneal`, and at each
//! drag look for the best such pass. The price of a stray rises until few are left.

use super::cooling::{BIT, List, luck};
use super::method::{Heat, Method, Outcome, Outlook};
use super::question::Question;
use crate::loopover::model::{
    Axis, Drag, Measure, Picture, Place, Random, Shape, Tidy, carried, short_way,
};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, collected, filled};

/// In parts of a bit: the price of a drag, and of a stray at the start, the middle and the end.
/// They were fitted as `benches/tune.py` does it, to pictures of 20 to 40 a side.
const DRAG: i32 = 2750;
const STRAY: [i32; 3] = [900, 1750, 3700];

/// For the last part in so many of the work, a stray is worth the two drags that bring it home.
const CLOSING_PARTS: u64 = 16;
const CLOSING_STRAY: i32 = 6000;

/// How often, in parts of `BIT`, a drag is tried for deletion, gets a new neighbour, is passed by
/// the best part of a crossing drag, and is passed by a new one.
const DELETIONS: usize = 15;
const INSERTIONS: usize = 20;
const PARTS: usize = 70;
const WRAPS: usize = 80;

/// On a regular pattern, no one drag may pay. So the list is made to grow if it falls behind a pace
/// that ends with a drag for every so many strays.
const STRAYS_PER_DRAG: usize = 2;

/// The work of trying an edit besides that for its cells, in about nanoseconds.
const EDIT_WORK: u64 = 25;

/// It needs this much work for each stray and each line, to make enough sweeps.
const LEAST_WORK: u64 = 15;

/// A cell is two bytes: the kind that it holds, and the kind that it wants. Blanks are a kind like
/// any other. Those that no cell wants add the same number of strays to every list.
type Cell = u16;
const MOST_KINDS: usize = 256;

pub(crate) const METHOD: Method = Method {
    name: "press",
    floor: |&Question { board, strays, .. }, heat| {
        board.picture().filter(|it| board.measure == Measure::Drags && it.kinds <= MOST_KINDS)?;
        let least = LEAST_WORK * strays as u64 * (board.shape.rows + board.shape.columns) as u64;
        Heat { most_work: heat.work, ..*heat }.floor(least, strays / 8)
    },
    run: |Question { board, .. }, heat, search| {
        board.picture().map_or(Ok(Outcome::NOTHING), |it| run(it, heat, &mut search.meter()))
    },
    shares: [100, 20],
    outlook: Outlook::Gains(150),
    ..Method::PLAIN
};

fn run(picture: &Picture, heat: &Heat, meter: &mut Meter<'_>) -> Step<Outcome> {
    let (shape, side) = (picture.shape, picture.shape.rows.max(picture.shape.columns));
    let cell = |(&held, &wanted): (&u32, &u32)| (wanted as Cell) << 8 | held as Cell;
    let spare = picture.spare()?.into_iter().zip(0..).filter(|&(_, kind)| !picture.is_blank(kind));
    let spare: usize = spare.map(|(count, _)| count as usize).sum();
    let mut press = Press {
        shape,
        cells: collected(picture.held.iter().zip(&picture.wanted).map(cell))?,
        line: filled(0, 2 * side)?,
        crossing: filled(0, side)?,
        changes: filled(0, side)?,
        list: List::default(),
        random: Random::new(heat.seed),
        stray: 0,
        is_stuck: false,
        work: 0,
    };
    let end = meter.spent() + heat.work;
    while let Some(left @ 1..) = end.checked_sub(meter.spent()) {
        let done = (2 * BIT as u64 * (heat.work - left) / heat.work) as i32;
        let [from, to] = [0, 1].map(|next| STRAY[(done / BIT) as usize + next]);
        press.stray = from + (to - from) * (done % BIT) / BIT;
        if left < heat.work / CLOSING_PARTS {
            press.stray = CLOSING_STRAY;
        }
        let strays: usize = press.cells.iter().map(|&cell| clash(cell, cell) as usize).sum();
        let due = (strays - spare) * done as usize / (2 * BIT as usize * STRAYS_PER_DRAG);
        press.is_stuck = press.list.before.drags.len() < due;
        press.sweep(meter)?;
    }
    let mut drags = Vec::new();
    press.list.copy_to(&mut drags)?;
    Outcome::drafted([Tidy::of(shape, drags.into_iter())?])
}

/// 1 if the tile of one cell would be wrong in another.
#[inline(always)]
fn clash(from: Cell, to: Cell) -> i16 {
    i16::from(from & 0xff != to >> 8)
}

#[inline(always)]
fn joined(from: Cell, to: Cell) -> Cell {
    from & 0xff | to & 0xff00
}

struct Press {
    shape: Shape,
    /// The board after the drags before the point, and the target before those after it.
    cells: Vec<Cell>,
    /// The line in hand, twice over so that any turn of it is one slice, and one that crosses it.
    line: Vec<Cell>,
    crossing: Vec<Cell>,
    /// For each cell of a line, how many more strays there would be if it were chosen.
    changes: Vec<i16>,
    list: List,
    random: Random,
    stray: i32,
    is_stuck: bool,
    work: u64,
}

impl Press {
    fn sweep(&mut self, meter: &mut Meter<'_>) -> Step {
        self.list.turn_round();
        self.cells.iter_mut().for_each(|cell| *cell = cell.swap_bytes());
        self.work += self.cells.len() as u64 / 4;
        let (lines, points) =
            (self.shape.rows + self.shape.columns, self.list.after.drags.len() + 1);
        let (tries, mut owed) =
            ((points * INSERTIONS / BIT as usize).max(lines / 4), self.random.small(points));
        loop {
            owed += tries;
            while owed >= points {
                owed -= points;
                self.try_inserting()?;
                meter.spend(std::mem::take(&mut self.work))?;
            }
            let Some(drag) = self.list.after.drags.pop() else {
                return Ok(());
            };
            self.step_over(drag)?;
            meter.spend(std::mem::take(&mut self.work))?;
        }
    }

    fn happens(&mut self, chance: usize) -> bool {
        self.random.small(BIT as usize) < chance
    }

    fn accepts(&mut self, drags: i32, strays: i16) -> bool {
        self.work += EDIT_WORK;
        DRAG * drags + self.stray * i32::from(strays) < luck(&mut self.random)
    }

    /// How many more drags there are if a line that moves by `amount` moves by `more` too.
    fn more_drags(&self, axis: Axis, amount: i32, more: i32) -> i32 {
        i32::from(short_way(amount + more, self.shape.length(axis)) != 0) - i32::from(amount != 0)
    }

    fn load(&mut self, axis: Axis, line: u16) {
        let length = read(self.shape, &self.cells, axis, line, &mut self.line);
        self.line.copy_within(..length, length);
        self.work += length as u64;
    }

    /// Where the line in hand starts once it is turned.
    fn start(&self, axis: Axis, amount: i32) -> usize {
        (if amount > 0 { self.shape.length(axis) as i32 } else { 0 } - amount) as usize
    }

    /// The strays on the line in hand, if its tiles were turned.
    fn strays(&self, axis: Axis, amount: i32) -> i16 {
        let pairs =
            self.line[self.start(axis, amount)..].iter().zip(&self.line[..self.shape.length(axis)]);
        pairs.map(|(&from, &to)| clash(from, to)).sum()
    }

    /// Writes the line in hand to the board. `join` makes each cell of a turned and an unturned one.
    #[inline(always)]
    fn store(&mut self, Drag { axis, line, amount }: Drag, join: impl Fn(Cell, Cell) -> Cell) {
        let (length, (across, step)) = (self.shape.length(axis), self.shape.steps(axis));
        let pairs = self.line[self.start(axis, amount)..].iter().zip(&self.line[..length]);
        let cells = self.cells[usize::from(line) * across..].chunks_mut(step);
        cells.zip(pairs).for_each(|(cell, (&from, &to))| cell[0] = join(from, to));
        self.work += length as u64;
    }

    /// One of the places of a line at which the change is least.
    fn least_change(&mut self, length: usize) -> (usize, i16) {
        let (changes, first) = (&self.changes[..length], self.random.small(length));
        let least = changes.iter().copied().min().unwrap_or(0);
        self.work += length as u64;
        ((first..length).chain(0..first).find(|&at| changes[at] == least).unwrap_or(0), least)
    }

    /// Tries the best turn of a random line.
    fn try_inserting(&mut self) -> Fallible<()> {
        let line = self.random.small(self.shape.rows + self.shape.columns);
        let (axis, line) = line
            .checked_sub(self.shape.rows)
            .map_or((Axis::Row, line), |column| (Axis::Column, column));
        let (line, length) = (line as u16, self.shape.length(axis));
        self.load(axis, line);
        let now = self.strays(axis, 0);
        self.work += EDIT_WORK;
        if now < 2 {
            return Ok(());
        }
        self.changes[0] = i16::MAX;
        (1..length)
            .for_each(|amount| self.changes[amount] = self.strays(axis, amount as i32) - now);
        self.work += (length * (length / 4 + 4)) as u64;
        let (amount, change) = self.least_change(length);
        let drag = Drag { axis, line, amount: short_way(amount as i32, length) };
        let known = self.list.before.amount(axis, line, &mut self.work);
        if !self.is_stuck && !self.accepts(self.more_drags(axis, known, drag.amount), change) {
            return Ok(());
        }
        self.store(drag, joined);
        self.push(drag)
    }

    fn step_over(&mut self, drag: Drag) -> Fallible<()> {
        let Drag { axis, line, amount } = drag;
        self.load(axis, line);
        if !self.is_stuck
            && self.happens(DELETIONS)
            && self.accepts(-1, self.strays(axis, -amount) - self.strays(axis, 0))
        {
            self.store(drag, |turned, unturned| joined(unturned, turned));
            return Ok(());
        }
        self.store(drag, |turned, _| turned);
        for index in (0..self.list.before.drags.len()).rev() {
            let other = self.list.before.drags[index];
            if other.axis == axis {
                break;
            }
            if self.passes(drag, other, other.amount)?
                || self.happens(PARTS) && self.passes_best(drag, other)?
            {
                return Ok(());
            }
        }
        if self.happens(WRAPS) {
            let turned = &self.line[self.start(axis, amount)..];
            for (change, (&crossed, &next)) in
                self.changes.iter_mut().zip(turned.iter().zip(&self.line))
            {
                *change = clash(next, crossed) - clash(crossed, crossed) - clash(next, next);
            }
            if let (crossed, ..0) = self.least_change(self.shape.length(axis)) {
                let (axis, line) = (axis.other(), crossed as u16);
                let amount = self.list.before.amount(axis, line, &mut self.work);
                if self.passes_best(drag, Drag { axis, line, amount })? {
                    return Ok(());
                }
            }
        }
        self.push(drag)
    }

    /// As `passes`, with the amount that leaves the fewest strays.
    fn passes_best(&mut self, drag: Drag, other: Drag) -> Fallible<bool> {
        let crossing = Place::on(other.axis, other.line, drag.line);
        let [first, last] = [crossing, carried(self.shape, crossing, drag)]
            .map(|at| self.cells[self.shape.index(at)]);
        let length = read(self.shape, &self.cells, other.axis, other.line, &mut self.crossing);
        for (change, &cell) in self.changes.iter_mut().zip(&self.crossing[..length]) {
            *change = clash(first, cell) + clash(cell, last) - clash(cell, cell);
        }
        self.changes[usize::from(drag.line)] = i16::MAX;
        self.work += length as u64;
        let amount = self.least_change(length).0 as i32 - i32::from(drag.line);
        self.passes(drag, other, short_way(amount, length))
    }

    /// Tries moving this much of a crossing drag from before `drag` to after it, which cycles three
    /// tiles. If that is accepted, both are put in the list.
    fn passes(&mut self, drag: Drag, other: Drag, amount: i32) -> Fallible<bool> {
        let (passing, crossing) =
            (Drag { amount, ..other }, Place::on(other.axis, other.line, drag.line));
        let places =
            [crossing, carried(self.shape, crossing, passing), carried(self.shape, crossing, drag)];
        let cells = places.map(|place| self.cells[self.shape.index(place)]);
        let change =
            |at: usize| clash(cells[at], cells[(at + 1) % 3]) - clash(cells[at], cells[at]);
        let next = self.list.after.amount(other.axis, other.line, &mut self.work);
        let drags = self.more_drags(other.axis, other.amount, -amount)
            + self.more_drags(other.axis, next, amount);
        if !self.accepts(drags, change(0) + change(1) + change(2)) {
            return Ok(false);
        }
        for (at, place) in places.into_iter().enumerate() {
            self.cells[self.shape.index(place)] = joined(cells[(at + 2) % 3], cells[at]);
        }
        [passing.inverse(), drag, passing].into_iter().try_for_each(|one| self.push(one))?;
        Ok(true)
    }

    fn push(&mut self, drag: Drag) -> Fallible<()> {
        self.list.before.push(self.shape, drag, &mut self.random, &mut self.work)
    }
}

/// Copies a line of the board, and gives its length.
#[inline(always)]
fn read(shape: Shape, cells: &[Cell], axis: Axis, line: u16, into: &mut [Cell]) -> usize {
    let (length, (across, step)) = (shape.length(axis), shape.steps(axis));
    let cells = &cells[usize::from(line) * across..];
    match axis {
        Axis::Row => into[..length].copy_from_slice(&cells[..length]),
        Axis::Column => {
            into.iter_mut().zip(cells.chunks(step)).for_each(|(to, from)| *to = from[0])
        }
    }
    length
}
