//! Seeded boards of the kinds that people have, made with the plain simulator.

// The tests and the benchmark each use a part of this.
#![allow(dead_code)]

use crate::simulator::Grid;

/// Seeded choices, for boards that need no shrinking.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.0 ^ self.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33) as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// A board in the making. The steps can be mixed.
pub struct Maker {
    pub grid: Grid,
    /// The drags that were made: a direction, a line and an amount.
    pub drags: Vec<(char, usize, usize)>,
    dice: Dice,
}

impl Maker {
    pub fn new(rows: usize, columns: usize, seed: u64) -> Self {
        Self { grid: Grid::solved(rows, columns), drags: Vec::new(), dice: Dice(seed) }
    }

    /// The length of the drags, in single shifts.
    pub fn known(&self) -> usize {
        self.drags.iter().map(|drag| drag.2).sum()
    }

    /// The drags, in LRUD notation.
    pub fn history(&self) -> String {
        self.drags
            .iter()
            .filter(|drag| drag.2 > 0)
            .map(|(way, line, amount)| format!("{way}{line}x{amount} "))
            .collect()
    }

    /// How many lines move this way, and how long each is.
    fn lines(&self, direction: char) -> (usize, usize) {
        let (rows, columns) = (self.grid.rows(), self.grid.columns);
        if matches!(direction, 'L' | 'R') { (rows, columns) } else { (columns, rows) }
    }

    pub fn drag(&mut self, direction: char, line: usize, amount: usize) {
        self.grid.drag(direction, line, amount);
        self.drags.push((direction, line, amount));
    }

    /// Random lines, each moved by 1 to `longest` cells and at most half way round.
    pub fn drags(mut self, count: usize, longest: usize) -> Self {
        for _ in 0..count {
            let direction = self.dice.pick(&['L', 'R', 'U', 'D']);
            let (lines, length) = self.lines(direction);
            let (line, amount) =
                (self.dice.below(lines), 1 + self.dice.below(longest.min(length / 2)));
            self.drag(direction, line, amount);
        }
        self
    }

    pub fn shifts(self, count: usize) -> Self {
        self.drags(count, 1)
    }

    /// Single shifts as a lost player makes them: half are random, and half take back one of the
    /// last few, whatever has crossed it since.
    pub fn wander(mut self, count: usize) -> Self {
        for _ in 0..count {
            if self.drags.len() < 6 || self.dice.below(2) == 0 {
                self = self.shifts(1);
            } else {
                let (way, line, _) = self.drags[self.drags.len() - 1 - self.dice.below(6)];
                self.drag(['R', 'L', 'D', 'U']["LRUD".find(way).unwrap()], line, 1);
            }
        }
        self
    }

    /// As the Box Shift Puzzle scatters the square of this side in the top left corner: one shift for
    /// each of its tiles, right or down, of a random line that holds a part of the square.
    pub fn scatter_box(mut self, side: usize) -> Self {
        let (rows, columns) = (self.grid.rows(), self.grid.columns);
        for _ in 0..side * side {
            let is_in_box = |tile: usize| (tile / columns).max(tile % columns) < side;
            let cells = (0..rows * columns).filter(|&cell| is_in_box(self.grid.tiles[cell]));
            let lines = cells.flat_map(|cell| [('R', cell / columns), ('D', cell % columns)]);
            let lines = Vec::from_iter(std::collections::BTreeSet::from_iter(lines));
            let (direction, line) = self.dice.pick(&lines);
            self.drag(direction, line, 1);
        }
        self
    }

    /// The whole picture moved down and right.
    pub fn slide(mut self) -> Self {
        for direction in ['D', 'R'] {
            let (lines, length) = self.lines(direction);
            let amount = 1 + self.dice.below(length / 2);
            (0..lines).for_each(|line| self.drag(direction, line, amount));
        }
        self
    }

    /// Every row, or every column, turned by its own amount.
    pub fn sweep(mut self, of_rows: bool) -> Self {
        let [forward, back] = if of_rows { ['R', 'L'] } else { ['D', 'U'] };
        let (lines, length) = self.lines(forward);
        for line in 0..lines {
            match self.dice.below(length) {
                amount if 2 * amount <= length => self.drag(forward, line, amount),
                amount => self.drag(back, line, length - amount),
            }
        }
        self
    }

    /// The moves by which players swap two diagonal neighbours, at a random place and facing.
    pub fn parity_swap(mut self) -> Self {
        let (rows, columns) = (self.grid.rows(), self.grid.columns);
        let turns_a_row = columns % 2 == 0 && (rows % 2 == 1 || columns <= rows);
        let [turns, crosses] =
            if turns_a_row { [['L', 'R'], ['U', 'D']] } else { [['U', 'D'], ['L', 'R']] };
        let (turn, first) = (self.dice.pick(&turns), self.dice.below(2));
        let (lines, length) = self.lines(turn);
        let (line, crossing) = (self.dice.below(lines), self.dice.below(length));
        for step in 0..length {
            self.drag(crosses[(first + step) % 2], crossing, 1);
            self.drag(turn, line, 1);
        }
        self.drag(turn, line, 1);
        self
    }

    /// A cycle of tiles from all over the board. Where the board allows only even permutations, the
    /// count must be odd.
    pub fn strays(mut self, count: usize) -> Self {
        let mut cells = std::collections::BTreeMap::new();
        while cells.len() < count {
            cells.insert(self.dice.below(self.grid.tiles.len()), self.dice.below(1 << 30));
        }
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_key(|cell| cell.1);
        cells.windows(2).for_each(|pair| self.grid.tiles.swap(pair[0].0, pair[1].0));
        self
    }

    /// The rows in reverse order (0), or the columns (1). Any other way transposes a square, and
    /// reverses both on a rectangle. Two tiles are exchanged if the board could not be solved.
    pub fn mirror(mut self, way: usize) -> Self {
        let (rows, columns) = (self.grid.rows(), self.grid.columns);
        let mut is_odd = false;
        for cell in 0..rows * columns {
            let (row, column) = (cell / columns, cell % columns);
            let other = match way {
                0 => (rows - 1 - row) * columns + column,
                1 => row * columns + columns - 1 - column,
                _ if rows == columns => column * columns + row,
                _ => rows * columns - 1 - cell,
            };
            if cell < other {
                self.grid.tiles.swap(cell, other);
                is_odd ^= true;
            }
        }
        if is_odd && rows * columns % 2 == 1 {
            self.grid.tiles.swap(0, 1);
        }
        self
    }

    /// Shuffles the cells that `is_in` picks by row and column, counted from a random cell.
    pub fn shuffle(mut self, is_in: impl Fn(usize, usize) -> bool) -> Self {
        let (rows, columns) = (self.grid.rows(), self.grid.columns);
        let (top, left) = (self.dice.below(rows), self.dice.below(columns));
        let picked = (0..rows * columns).filter(|cell| is_in(cell / columns, cell % columns));
        let cells: Vec<_> = picked
            .map(|cell| (cell / columns + top) % rows * columns + (cell + left) % columns)
            .collect();
        let mut is_odd = false;
        for last in 1..cells.len() {
            let other = self.dice.below(last + 1);
            self.grid.tiles.swap(cells[last], cells[other]);
            is_odd ^= other != last;
        }
        if is_odd && rows * columns % 2 == 1 {
            self.grid.tiles.swap(cells[0], cells[1]);
        }
        self
    }
}

/// A target of repeated tiles, in so many colours.
#[derive(Clone, Copy, Debug)]
pub enum Look {
    /// Equal horizontal stripes.
    Stripes(usize),
    /// Equal upright stripes.
    Uprights(usize),
    /// Every colour about equally often, in no order.
    Speckles(usize),
    /// Nested frames.
    Rings(usize),
    Checks(usize),
    /// A random colour in each square of a five by five grid.
    Patches(usize),
    Quadrants,
    /// A disc in the middle, that spans this percentage of the shorter side.
    Disc(usize),
    /// A square of this side, in the top left corner.
    Square(usize),
}

impl Look {
    /// The grid with each tile in the colour of its home.
    pub fn of(self, grid: &Grid) -> Grid {
        let count = grid.tiles.len();
        let (rows, columns, side) = (grid.rows(), grid.columns, grid.rows().min(grid.columns));
        let colour = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            match self {
                Self::Stripes(colours) | Self::Speckles(colours) => cell * colours / count,
                Self::Uprights(colours) => column * colours / columns,
                Self::Rings(colours) => {
                    row.min(column).min(rows - 1 - row).min(columns - 1 - column) * 2 * colours
                        / side
                }
                Self::Checks(colours) => (row + column) % colours,
                Self::Patches(colours) => {
                    Dice((row * 5 / rows * 5 + column * 5 / columns) as u64).below(colours)
                }
                Self::Quadrants => 2 * (2 * row / rows) + 2 * column / columns,
                Self::Square(side) => usize::from(row.max(column) < side),
                Self::Disc(percent) => {
                    let square = |at: usize, length: usize| (2 * at + 1).abs_diff(length).pow(2);
                    usize::from(
                        square(row, rows) + square(column, columns) < (side * percent / 100).pow(2),
                    )
                }
            }
        };
        let mut picture: Vec<_> = (0..count).map(colour).collect();
        if let Self::Speckles(_) = self {
            let mut dice = Dice(count as u64);
            (1..count).for_each(|last| picture.swap(last, dice.below(last + 1)));
        }
        Grid {
            columns: grid.columns,
            tiles: grid.tiles.iter().map(|&tile| picture[tile]).collect(),
        }
    }
}
