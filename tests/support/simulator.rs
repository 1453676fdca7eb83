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
        let mut cells: Vec<usize> = match direction {
            'L' | 'R' => (0..self.columns).map(|column| index * self.columns + column).collect(),
            _ => (0..self.rows()).map(|row| row * self.columns + index).collect(),
        };
        assert!(index < self.tiles.len() / cells.len(), "{direction}{index} is off the board");
        if matches!(direction, 'R' | 'D') {
            cells.reverse();
        }
        for pair in cells.windows(2) {
            self.tiles.swap(pair[0], pair[1]);
        }
    }

    /// Numbers between spaces, as `apply` writes them.
    pub fn text(&self) -> String {
        let line = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        self.tiles.chunks(self.columns).map(line).collect::<Vec<_>>().join("\n")
    }
}
