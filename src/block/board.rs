//! Text to a checked board.

use super::scan::{self, MAX_SIDE};
use super::solver::Board;
use crate::error::{ErrorKind, Result};
use crate::memory::reserved;
use crate::text::{Cells, Rules, Text};

const RULES: Rules = Rules {
    min_side: 1,
    max_side: MAX_SIDE,
    cells: Cells::OneOf { alphabet: ".Hb$", expected: "'.', 'H', 'b' or '$'" },
};

/// Passes `solve` the board. Plain text is used where it lies, and any other form is copied.
pub(super) fn with_board<T>(text: &[u8], solve: impl FnOnce(Board<'_>) -> Result<T>) -> Result<T> {
    if let Some(board) = scan::plain_board(text, fearless_simd::Level::new()) {
        return solve(board);
    }
    let text = Text::new(text, ErrorKind::Board)?;
    let grid = text.grid(RULES)?;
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
    solve(Board { cells: &cells, rows, columns, stride: columns, goal })
}
