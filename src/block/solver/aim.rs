//! Picks a start for each search to head for. A poor choice costs time, never correctness.

use super::{Lattice, Node, Way};

/// A start that suits a path leaving the goal this way, or `None` if the lattice has no start.
///
/// Each way has its own quarter of the board, like the blades of a pinwheel, so that the four
/// paths seldom meet.
pub(super) fn start_for(lattice: &Lattice<'_>, way: Way, known: &mut Aims) -> Option<Node> {
    [0, 3, 1, 2].into_iter().find_map(|turn| {
        let quarter = Way::from_bits(way as u8 + turn);
        *known.0[quarter as usize].get_or_insert_with(|| start_in_quarter(lattice, quarter))
    })
}

/// The quarters that have been scanned.
#[derive(Default)]
pub(super) struct Aims([Option<Option<Node>>; 4]);

/// In the nearest row that has any, the start nearest to the goal's column.
fn start_in_quarter(lattice: &Lattice<'_>, quarter: Way) -> Option<Node> {
    let goal = lattice.goal;
    let upward = matches!(quarter, Way::North | Way::West);
    let rightward = matches!(quarter, Way::North | Way::East);
    let (first, last) =
        if rightward { (goal.column, lattice.columns - 1) } else { (0, goal.column) };
    let rows = if upward { goal.row + 1 } else { lattice.rows - goal.row };
    (0..rows)
        .map(|steps| if upward { goal.row - steps } else { goal.row + steps })
        .filter(|&row| holds_start(lattice.span(row, first, last)))
        .find_map(|row| {
            let columns = (0..=last - first)
                .map(|steps| if rightward { first + steps } else { last - steps });
            columns.map(|column| Node { row, column }).find(|&node| lattice.is_start(node))
        })
}

/// Whether any cell is a start, on the lattice or off it. `b` is the largest of the cells' bytes.
fn holds_start(cells: &[u8]) -> bool {
    let Some(last) = cells.last_chunk::<16>() else {
        return cells.contains(&b'b');
    };
    let mut largest = *last;
    for chunk in cells.as_chunks::<16>().0 {
        for (largest, &cell) in largest.iter_mut().zip(chunk) {
            *largest = cell.max(*largest);
        }
    }
    largest.iter().fold(false, |found, &cell| found | (cell == b'b'))
}
