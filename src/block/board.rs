//! Text to a checked board.

use super::scan::{self, MAX_SIDE};
use super::solver::Board;
use crate::error::{ErrorKind, Result};
use crate::memory::reserved;
use crate::text::{Dialect, Flaw, Grid, Rules, Text, Unit, read_board};

const DIALECT: Dialect = Dialect {
    rules: Rules { min_side: 1, max_side: MAX_SIDE, flaw },
    unit: Unit::CodePoint,
    has_flat_forms: false,
    has_rows_of_digits: false,
    first_row: None,
};

fn flaw(cell: &str) -> Option<&'static Flaw> {
    const UNKNOWN: Flaw = Flaw {
        before: "unknown cell ",
        after: "; expected '.', 'H', 'b' or '$'",
        is_past_limit: false,
    };
    (!matches!(cell, "." | "H" | "h" | "b" | "B" | "$")).then_some(&UNKNOWN)
}

/// Calls `solve` with the board. Plain text is used in place, and any other form is copied.
pub(super) fn with_board<T>(text: &[u8], solve: impl FnOnce(Board<'_>) -> Result<T>) -> Result<T> {
    if let Some(board) = scan::plain_board(text, fearless_simd::Level::new()) {
        return solve(board);
    }
    let CopiedBoard { cells, columns, goal } =
        read_board(Text::new(text, ErrorKind::Board)?, &[DIALECT], copy)?;
    solve(Board { cells: &cells, rows: cells.len() / columns, columns, stride: columns, goal })
}

/// A board's cells in the plain form, with no line ends.
struct CopiedBoard {
    cells: Vec<u8>,
    columns: usize,
    /// The index of the goal in `cells`.
    goal: usize,
}

/// Copies the cells, and checks that they hold one goal and at least one start.
fn copy(grid: Grid<'_>) -> Result<CopiedBoard> {
    let text = grid.text();
    let (rows, columns) = (grid.rows(), grid.columns());
    let mut cells = reserved(rows * columns)?;
    grid.visit(|cell| {
        cells.push(match cell.as_bytes()[0] {
            b'h' => b'H',
            b'B' => b'b',
            cell => cell,
        });
        Ok(())
    })?;
    let mut goals = memchr::memchr_iter(b'$', &cells);
    let Some(goal) = goals.next() else {
        return Err(text.fault_anywhere("the board has no goal; expected exactly one '$'"));
    };
    if let Some(second) = goals.next() {
        return Err(grid.fault(second, "a second goal; expected exactly one '$'"));
    }
    if !cells.contains(&b'b') {
        return Err(text.fault_anywhere("the board has no start; expected at least one 'b'"));
    }
    Ok(CopiedBoard { cells, columns, goal })
}
