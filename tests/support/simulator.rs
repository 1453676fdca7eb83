//! Loopover by the plain rules. It shares no code with the library.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub columns: usize,
    /// In reading order. Tile `n` belongs at index `n`.
    pub tiles: Vec<usize>,
}

impl Grid {
    pub fn solved(rows: usize, columns: usize) -> Self {
        Self { columns, tiles: (0..rows * columns).collect() }
    }

    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    pub fn is_solved(&self) -> bool {
        self.tiles.is_sorted()
    }

    /// `direction` is one of `LRUD`.
    pub fn shift(&mut self, direction: char, index: usize) {
        self.drag(direction, index, 1);
    }

    /// That many shifts, up to a whole turn.
    pub fn drag(&mut self, direction: char, index: usize, amount: usize) {
        let mut cells: Vec<usize> = match direction {
            'L' | 'R' => (0..self.columns).map(|column| index * self.columns + column).collect(),
            _ => (0..self.rows()).map(|row| row * self.columns + index).collect(),
        };
        assert!(index < self.tiles.len() / cells.len(), "{direction}{index} is off the board");
        if matches!(direction, 'R' | 'D') {
            cells.reverse();
        }
        let mut line: Vec<_> = cells.iter().map(|&cell| self.tiles[cell]).collect();
        line.rotate_left(amount);
        cells.into_iter().zip(line).for_each(|(cell, tile)| self.tiles[cell] = tile);
    }

    /// Numbers between spaces, as `apply` writes them.
    pub fn text(&self) -> String {
        let line = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        self.tiles.chunks(self.columns).map(line).collect::<Vec<_>>().join("\n")
    }
}
