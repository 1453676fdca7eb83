//! Picks each search's *aim*: the start that it heads for. A poor choice costs time, never
//! correctness.

use super::lattice::{Direction, Lattice};

/// The row and column of a start on the lattice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Aim {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl Aim {
    /// The direction and the number of steps from a row and column to the aim: first up or down,
    /// and then across.
    #[inline]
    pub(super) fn legs(self, (row, column): (usize, usize)) -> [(Direction, usize); 2] {
        [
            (
                if self.row < row { Direction::North } else { Direction::South },
                self.row.abs_diff(row),
            ),
            (
                if self.column < column { Direction::West } else { Direction::East },
                self.column.abs_diff(column),
            ),
        ]
    }
}

/// Caches [`start_in_quarter`] for each quarter. The outer `None` means not yet scanned.
#[derive(Default)]
pub(super) struct Aims([Option<Option<Aim>>; 4]);

impl Aims {
    /// An aim for a path that leaves the goal in `direction`, or `None` if the lattice has no
    /// start.
    ///
    /// Each direction has its own quarter of the board, like the blades of a pinwheel, so that the
    /// four paths seldom meet. If that quarter has no start, its neighbours are tried, and then the
    /// opposite quarter.
    pub(super) fn for_side(&mut self, lattice: &Lattice<'_>, direction: Direction) -> Option<Aim> {
        [0, 3, 1, 2].into_iter().find_map(|turn| {
            let quarter = Direction::from_bits(direction as u8 + turn);
            *self.0[quarter as usize].get_or_insert_with(|| start_in_quarter(lattice, quarter))
        })
    }
}

/// The quarter's start that is nearest to the goal's row and, among those, to the goal's column.
/// North's quarter is above the goal and to its right, and the others follow clockwise.
fn start_in_quarter(lattice: &Lattice<'_>, quarter: Direction) -> Option<Aim> {
    let (goal_row, goal_column) = lattice.place(lattice.goal);
    let upward = matches!(quarter, Direction::North | Direction::West);
    let rightward = matches!(quarter, Direction::North | Direction::East);
    let (first, last) =
        if rightward { (goal_column, lattice.columns - 1) } else { (0, goal_column) };
    let mut index = lattice.index(lattice.node(goal_row, first));
    let rows = if upward { goal_row + 1 } else { lattice.rows - goal_row };
    for steps in 0..rows {
        let cells = &lattice.cells[index..=index + 3 * (last - first)];
        index =
            lattice.step(if upward { Direction::North } else { Direction::South }).cells(index)[2];
        if holds_start(cells) {
            let mut nodes = cells.chunks(3);
            let is_start = |cells: &[u8]| cells[0] == b'b';
            let found =
                if rightward { nodes.position(is_start) } else { nodes.rposition(is_start) };
            if let Some(position) = found {
                let row = if upward { goal_row - steps } else { goal_row + steps };
                return Some(Aim { row, column: first + position });
            }
        }
    }
    None
}

/// Whether any cell is a start, on the lattice or off it.
#[inline]
pub(super) fn holds_start(cells: &[u8]) -> bool {
    // With no early exit, this compiles to one vector comparison.
    let holds = |word: &[u8; 16]| word.iter().fold(false, |found, &cell| found | (cell == b'b'));
    match cells.last_chunk() {
        Some(last) => holds(last) || cells.as_chunks().0.iter().any(holds),
        None => cells.contains(&b'b'),
    }
}
