//! Any text is refused with a sound error, or read as moves that play as the simulator says.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/support/simulator.rs"]
mod simulator;

use std::ops::ControlFlow;

use puzzles::ErrorKind;
use puzzles::loopover::{Effort, Notation, Options, apply_with, check_with, solve, trace_with};
use simulator::Grid;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [rows, columns, colours, moves @ ..] = data else {
        return;
    };
    let mut start = Grid::solved(2 + usize::from(rows % 11), 2 + usize::from(columns % 11));
    // Often there are more colours than tiles, and then none repeats.
    start.tiles.iter_mut().for_each(|tile| *tile %= usize::from(*colours) + 1);
    for notation in [Notation::Lrud, Notation::RowColumn] {
        replay(&start, moves, notation);
    }
});

fn replay(start: &Grid, moves: &[u8], notation: Notation) {
    let (board, mut grid, mut length) = (start.text(), start.clone(), 0);
    let mut options = Options::default();
    options.notation = notation;
    options.repeats = start.tiles.last() != Some(&(start.tiles.len() - 1));
    let end = match apply_with(&board, moves, &options) {
        Ok(end) => end,
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::Moves);
            return assert!(
                error.line().is_some() && !error.to_string().contains(char::is_control)
            );
        }
    };
    let each = |spelling: &str, _: &str| {
        length += play(&mut grid, &spelling.to_ascii_uppercase(), notation);
        ControlFlow::Continue(())
    };
    trace_with(&board, moves, &options, each).unwrap();
    assert_eq!(end, grid.text());
    assert_eq!(check_with(&board, Some(end.as_bytes()), moves, &options), Ok(length));

    options.known_moves = (length % 4 >= 2).then(|| moves.into());
    options.effort = Effort::level(1 + (length % 2) as u32).unwrap();
    let solution = solve(end, Some(board.as_bytes()), &options).unwrap();
    assert!(options.known_moves.is_none() || solution.moves.len() as u64 <= length);
    assert!(solution.lower_bound as u64 <= length);
    for single in solution.moves {
        grid.shift(char::from(single.direction as u8), single.index.into());
    }
    assert_eq!(&grid, start);
}

/// Plays a move that the library has accepted, and gives its length.
fn play(grid: &mut Grid, word: &str, notation: Notation) -> u64 {
    if notation == Notation::Lrud {
        grid.shift(char::from(word.as_bytes()[0]), word[1..].parse().unwrap());
        return 1;
    }
    let (amount, index) = word.split_once(['R', 'C']).unwrap();
    let (directions, lines) =
        if word.contains('R') { (['R', 'L'], grid.rows()) } else { (['D', 'U'], grid.columns) };
    let count: u64 = amount.trim_start_matches(['+', '-']).parse().unwrap_or(1);
    let line: usize = index.trim_end_matches('\'').parse().unwrap_or(0);
    let line = if index.ends_with('\'') { lines - 1 - line } else { line };
    for _ in 0..count as usize % (grid.tiles.len() / lines) {
        grid.shift(directions[usize::from(amount.starts_with('-'))], line);
    }
    count
}
