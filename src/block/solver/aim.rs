//! Picks a start for each search to head for. A poor choice costs time, never correctness.

use super::lattice::{Lattice, Way};

/// The row and column of a start on the lattice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Aim(pub(super) usize, pub(super) usize);

impl Aim {
    /// Which way it lies from a place and how many steps, first up or down and then across.
    #[inline]
    pub(super) fn legs(self, (row, column): (usize, usize)) -> [(Way, usize); 2] {
        [
            (if self.0 < row { Way::North } else { Way::South }, self.0.abs_diff(row)),
            (if self.1 < column { Way::West } else { Way::East }, self.1.abs_diff(column)),
        ]
    }
}

/// What the quarters that have been scanned hold.
#[derive(Default)]
pub(super) struct Aims([Option<Option<Aim>>; 4]);

impl Aims {
    /// A start that suits a path leaving the goal this way, or `None` if the lattice has no start.
    ///
    /// Each way has its own quarter of the board, like the blades of a pinwheel, so that the four
    /// paths seldom meet.
    pub(super) fn for_side(&mut self, lattice: &Lattice<'_>, way: Way) -> Option<Aim> {
        [0, 3, 1, 2].into_iter().find_map(|turn| {
            let quarter = Way::from_bits(way as u8 + turn);
            *self.0[quarter as usize].get_or_insert_with(|| start_in_quarter(lattice, quarter))
        })
    }
}

/// In the nearest row that has any, the start nearest to the goal's column.
fn start_in_quarter(lattice: &Lattice<'_>, quarter: Way) -> Option<Aim> {
    let (goal_row, goal_column) = lattice.place(lattice.goal);
    let upward = matches!(quarter, Way::North | Way::West);
    let rightward = matches!(quarter, Way::North | Way::East);
    let (first, last) =
        if rightward { (goal_column, lattice.columns - 1) } else { (0, goal_column) };
    let mut index = lattice.index(lattice.node(goal_row, first));
    for steps in 0..if upward { goal_row + 1 } else { lattice.rows - goal_row } {
        let cells = &lattice.cells[index..=index + 3 * (last - first)];
        index = lattice.stride(if upward { Way::North } else { Way::South }).cells(index)[2];
        if holds_start(cells) {
            let (mut nodes, is_start) = (cells.chunks(3), |cells: &[u8]| cells[0] == b'b');
            let found =
                if rightward { nodes.position(is_start) } else { nodes.rposition(is_start) };
            if let Some(offset) = found {
                return Some(Aim(
                    if upward { goal_row - steps } else { goal_row + steps },
                    first + offset,
                ));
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
