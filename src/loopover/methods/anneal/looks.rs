//! The gap between two pictures. No tile is told from its equals, as a wrong guess at which is
//! which would hide the scramble. A cell is a stray if its two kinds clash.

use super::gap::{Gap, MOVE_WORK, PRICE_WORK, SETUP_WORK, Strays};
use super::prices::Prices;
use crate::loopover::model::{Axis, Drag, Picture, Place, Random, Shape, short_way};
use crate::loopover::search::{Meter, Step};
use crate::memory::{filled, reserved};

/// A line's amount is put to a vote one time in this many, by so many cells, as a vote is slow.
const AIMS_PER_VOTE: usize = 4;
const VOTERS: usize = 12;

/// Otherwise it is a guess of up to this many cells: on a noisy picture, half of a double shift
/// gains nothing.
const MOST_GUESSED: usize = 3;

pub(super) struct Looks {
    shape: Shape,
    /// The kind that each cell holds, and the kind that it wants.
    cells: Vec<[u32; 2]>,
    blank: u32,
    /// Which of the two moves with a drag. The other does on the inverse board.
    way: usize,
    strays: Strays,
    /// Room for one line, and for the votes on each of its turns.
    line: Vec<[u32; 2]>,
    votes: Vec<u8>,
}

impl Looks {
    /// The gap of an empty list.
    pub(super) fn new(picture: &Picture, meter: &mut Meter<'_>) -> Step<Self> {
        let (shape, side) = (picture.shape, picture.shape.rows.max(picture.shape.columns));
        let mut gap = Self {
            shape,
            cells: reserved(shape.tiles())?,
            blank: picture.blank.unwrap_or(u32::MAX),
            way: 0,
            strays: Strays::none(shape)?,
            line: reserved(side)?,
            votes: filled(0, side)?,
        };
        for (place, (&held, &wanted)) in
            shape.places().zip(picture.held.iter().zip(&picture.wanted))
        {
            meter.spend(SETUP_WORK)?;
            gap.cells.push([held, wanted]);
            gap.strays.update(place, false, gap.clashes([held, wanted]));
        }
        Ok(gap)
    }

    #[inline(always)]
    fn clashes(&self, [held, wanted]: [u32; 2]) -> bool {
        (held != wanted) & (held != self.blank)
    }

    /// A cell, once the tile of another has come to it.
    #[inline(always)]
    fn joined(&self, from: [u32; 2], to: [u32; 2]) -> [u32; 2] {
        if self.way == 0 { [from[0], to[1]] } else { [to[0], from[1]] }
    }

    #[inline(always)]
    fn at(&self, place: Place) -> [u32; 2] {
        self.cells[self.shape.index(place)]
    }

    #[inline(always)]
    fn set(&mut self, place: Place, cell: [u32; 2]) {
        self.strays.update(place, self.clashes(self.at(place)), self.clashes(cell));
        self.cells[self.shape.index(place)] = cell;
    }

    #[inline(always)]
    fn load(&mut self, axis: Axis, line: u16) {
        let (across, step) = self.shape.steps(axis);
        let cells = self.cells[usize::from(line) * across..].iter().step_by(step);
        self.line.clear();
        self.line.extend(cells.take(self.shape.length(axis)));
    }

    /// Turns what a line holds, or the whole of its cells.
    #[inline(always)]
    fn turn(&mut self, Drag { axis, line, amount }: Drag, is_whole: bool) {
        self.load(axis, line);
        let length = self.line.len();
        let mut from = forward(-amount, length);
        for along in 0..length {
            let cell = if is_whole {
                self.line[from]
            } else {
                self.joined(self.line[from], self.line[along])
            };
            self.set(Place::on(axis, line, along as u16), cell);
            from = if from + 1 == length { 0 } else { from + 1 };
        }
    }

    fn guess(&self, axis: Axis, random: &mut Random) -> i32 {
        let cells = if random.small(4) == 0 { 1 + random.small(MOST_GUESSED) as i32 } else { 1 };
        short_way(if random.coin() { cells } else { -cells }, self.shape.length(axis))
    }
}

/// An amount of less than a whole turn, as a turn forward.
#[inline(always)]
fn forward(amount: i32, length: usize) -> usize {
    (amount + if amount < 0 { length as i32 } else { 0 }) as usize
}

impl Gap for Looks {
    #[inline(always)]
    fn strays(&self) -> &Strays {
        &self.strays
    }

    /// Any other stray on the line may be the one.
    fn aim(&self, axis: Axis, stray: Place, _: bool, random: &mut Random) -> i32 {
        let along = random.small(self.shape.length(axis));
        match self.strays.first_from(axis, stray.line(axis), along) {
            Some(other) if other != stray && random.coin() => self.shape.gap(axis, stray, other),
            _ => self.guess(axis, random),
        }
    }

    fn aim_line(&mut self, axis: Axis, stray: Place, random: &mut Random, work: &mut u64) -> i32 {
        if random.small(AIMS_PER_VOTE) != 0 {
            return self.guess(axis, random);
        }
        let (line, length) = (stray.line(axis), self.shape.length(axis));
        self.load(axis, line);
        let mut votes = std::mem::take(&mut self.votes);
        votes[..length].fill(0);
        for voter in 0..VOTERS {
            // Cells that are right have a say too.
            let along = random.small(length);
            let stray = self.strays.first_from(axis, line, along).filter(|_| voter % 3 != 0);
            let along = stray.map_or(along, |stray| stray.along(axis).into());
            let (before, after) = self.line.split_at(along);
            let (near, far) = votes[..length].split_at_mut(after.len());
            for (votes, cells) in [(near, after), (far, before)] {
                for (vote, &cell) in votes.iter_mut().zip(cells) {
                    *vote += u8::from(!self.clashes(self.joined(after[0], cell)));
                }
            }
        }
        *work += (VOTERS * (length / 2 + 10) + 3 * length) as u64;
        // Of turns that look alike, the shortest is the likeliest.
        let turn = (1..length).max_by_key(|&turn| (votes[turn], turn.max(length - turn)));
        self.votes = votes;
        short_way(turn.unwrap_or(1) as i32, length)
    }

    fn allows(&self, prices: &Prices, drag: Drag, allowance: i32, work: &mut u64) -> bool {
        let (length, (across, step)) = (self.shape.length(drag.axis), self.shape.steps(drag.axis));
        let cells = &self.cells[usize::from(drag.line) * across..];
        let mut room = allowance + prices.astray * self.strays.on(drag.axis, drag.line) as i32;
        let (mut from, mut to) = (0, forward(drag.amount, length));
        while from < length && room > 0 {
            room -= prices.astray
                * i32::from(self.clashes(self.joined(cells[from * step], cells[to * step])));
            (from, to) = (from + 1, if to + 1 == length { 0 } else { to + 1 });
        }
        *work += PRICE_WORK * from as u64;
        room > 0
    }

    #[inline(always)]
    fn change(&self, prices: &Prices, from: Place, to: Place) -> i32 {
        let (before, after) = (self.at(from), self.joined(self.at(from), self.at(to)));
        prices.astray * (i32::from(self.clashes(after)) - i32::from(self.clashes(before)))
    }

    fn cycle(&mut self, [a, b, c]: [Place; 3]) {
        let moved = [(a, b), (b, c), (c, a)]
            .map(|(from, to)| (to, self.joined(self.at(from), self.at(to))));
        moved.into_iter().for_each(|(place, cell)| self.set(place, cell));
    }

    fn insert(&mut self, drag: Drag) {
        self.turn(drag, false);
    }

    fn step_over(&mut self, drag: Drag, work: &mut u64) {
        *work += MOVE_WORK * self.shape.length(drag.axis) as u64 / 2;
        self.turn(drag, true);
    }

    fn invert(&mut self) {
        self.way ^= 1;
    }
}
