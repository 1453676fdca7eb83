//! What a list of drags leaves undone, seen from one point of it.
//!
//! Play the drags before the point on the board, and undo those after it from the target. The *gap*
//! is the permutation between those two boards, and its *strays* are the tiles that it moves. Most
//! steps touch only the strays of one line, so they are cheap on a large board that is nearly
//! solved.

use crate::loopover::model::{Axis, Drag, Matched, Place, Shape, bits, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, filled, reserved};

/// The work of each pass of setting up, for each tile, in about nanoseconds.
const WORK_PER_TILE: u64 = 3;

#[derive(Clone, Copy)]
struct Cell {
    /// Where the tile in this cell should be, and where the tile is that should be here.
    ends: [Place; 2],
}

/// Which cells of each line of one kind hold strays.
struct Marks {
    words_per_line: usize,
    words: Vec<u64>,
}

impl Marks {
    fn new(shape: Shape, axis: Axis) -> Fallible<Self> {
        let words_per_line = shape.length(axis).div_ceil(64);
        Ok(Self { words_per_line, words: filled(0, words_per_line * shape.lines(axis))? })
    }

    #[inline(always)]
    fn flip(&mut self, line: u16, along: u16) {
        self.words[usize::from(line) * self.words_per_line + usize::from(along / 64)] ^=
            1 << (along % 64);
    }

    #[inline(always)]
    fn of(&self, line: u16) -> &[u64] {
        &self.words[usize::from(line) * self.words_per_line..][..self.words_per_line]
    }
}

pub(super) struct Gap {
    shape: Shape,
    cells: Vec<Cell>,
    /// Which of a cell's ends is where its tile should be. The other is for the inverse board.
    way: usize,
    marks: [Marks; 2],
    strays: usize,
    /// Room for one line.
    line: Vec<(Place, Cell)>,
}

impl Gap {
    /// The gap of an empty list.
    pub(super) fn new(board: &Matched, meter: &mut Meter<'_>) -> Step<Self> {
        let shape = board.shape;
        let mut cells = reserved(shape.tiles())?;
        for place in shape.places() {
            meter.spend(WORK_PER_TILE)?;
            cells.push(Cell { ends: [place; 2] });
        }
        let marks = [Marks::new(shape, Axis::Row)?, Marks::new(shape, Axis::Column)?];
        let line = reserved(shape.rows.max(shape.columns))?;
        let mut gap = Self { shape, cells, way: 0, marks, strays: 0, line };
        for (place, home) in board.tiles() {
            meter.spend(WORK_PER_TILE)?;
            if place != home {
                gap.set(place, home);
            }
        }
        Ok(gap)
    }

    pub(super) fn strays(&self) -> usize {
        self.strays
    }

    #[inline]
    pub(super) fn strays_on(&self, axis: Axis, line: u16) -> usize {
        self.marks[axis as usize].of(line).iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn visit_strays(&self, axis: Axis, line: u16, mut visit: impl FnMut(Place)) {
        for (index, &word) in self.marks[axis as usize].of(line).iter().enumerate() {
            bits(word).for_each(|bit| visit(Place::on(axis, line, (64 * index + bit) as u16)));
        }
    }

    /// The first stray on the line from `along` onward, going round.
    #[inline]
    pub(super) fn stray_from(&self, axis: Axis, line: u16, along: usize) -> Option<Place> {
        let (words, first) = (self.marks[axis as usize].of(line), along / 64);
        let rest = (first + 1..words.len()).chain(0..=first).map(|index| (index, words[index]));
        let mut all = [(first, words[first] & u64::MAX << (along % 64))].into_iter().chain(rest);
        let (index, word) = all.find(|&(_, word)| word != 0)?;
        Some(Place::on(axis, line, 64 * index as u16 + word.trailing_zeros() as u16))
    }

    /// Where the tile at this place should be.
    #[inline(always)]
    pub(super) fn goal(&self, place: Place) -> Place {
        self.cells[self.shape.index(place)].ends[self.way & 1]
    }

    /// Where the tile is that should be at this place.
    #[inline(always)]
    pub(super) fn source(&self, place: Place) -> Place {
        self.cells[self.shape.index(place)].ends[!self.way & 1]
    }

    #[inline(always)]
    fn flip(&mut self, place: Place) {
        self.marks[0].flip(place.row, place.column);
        self.marks[1].flip(place.column, place.row);
    }

    /// Gives the place a tile with this goal. The caller must end with a permutation.
    #[inline(always)]
    fn set(&mut self, place: Place, goal: Place) {
        let (was_stray, is_stray) = (self.goal(place) != place, goal != place);
        if was_stray != is_stray {
            self.flip(place);
            self.strays = self.strays + usize::from(is_stray) - usize::from(was_stray);
        }
        self.cells[self.shape.index(place)].ends[self.way & 1] = goal;
        self.cells[self.shape.index(goal)].ends[!self.way & 1] = place;
    }

    /// Sends the tile at each place to the next.
    pub(super) fn cycle(&mut self, [a, b, c]: [Place; 3]) {
        for (place, goal) in [(b, self.goal(a)), (c, self.goal(b)), (a, self.goal(c))] {
            self.set(place, goal);
        }
    }

    /// Adds a drag to the list, just before the point.
    pub(super) fn insert(&mut self, drag: Drag) {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        line.extend((0..self.shape.length(drag.axis) as u16).map(|along| {
            let place = Place::on(drag.axis, drag.line, along);
            (carried(self.shape, place, drag), self.cells[self.shape.index(place)])
        }));
        line.iter().for_each(|&(place, cell)| self.set(place, cell.ends[self.way & 1]));
        self.line = line;
    }

    /// Moves the point past a drag of the list, and gives the number of strays that it carried.
    #[inline]
    pub(super) fn step_over(&mut self, drag: Drag) -> usize {
        let (shape, mut line) = (self.shape, std::mem::take(&mut self.line));
        line.clear();
        self.visit_strays(drag.axis, drag.line, |place| {
            line.push((place, self.cells[shape.index(place)]))
        });
        for &(place, _) in &line {
            self.cells[shape.index(place)].ends = [place; 2];
            self.flip(place);
        }
        for &(place, cell) in &line {
            let (place, ends) =
                (carried(shape, place, drag), cell.ends.map(|end| carried(shape, end, drag)));
            self.cells[shape.index(place)].ends = ends;
            self.cells[shape.index(ends[0])].ends[1] = place;
            self.cells[shape.index(ends[1])].ends[0] = place;
            self.flip(place);
        }
        self.line = line;
        self.line.len()
    }

    /// Makes this the gap of the inverse list, on the inverse board.
    pub(super) fn invert(&mut self) {
        self.way ^= 1;
    }
}
