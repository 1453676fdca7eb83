//! Any text is refused with a sound error, or read as moves that play as the simulator says.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/support/simulator.rs"]
mod simulator;

use std::ops::ControlFlow;

use puzzles::ErrorKind;
use puzzles::loopover::{
    Effort, Notation, Options, apply_with, check_with, level, solve, trace_with,
};
use simulator::Grid;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [rows, columns, colours, free, moves @ ..] = data else {
        return;
    };
    let mut start = Grid::solved(2 + usize::from(rows % 11), 2 + usize::from(columns % 11));
    // Often there are more colours than tiles, and then none repeats.
    start.tiles.iter_mut().for_each(|tile| *tile %= usize::from(*colours) + 1);
    for notation in [Notation::Lrud, Notation::RowColumn] {
        replay(&start, moves, notation, (*free).into());
    }
});

/// The target leaves its last `free` cells free, unless it has too few.
fn replay(start: &Grid, moves: &[u8], notation: Notation, free: usize) {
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
    options.drags = length % 8 >= 4;
    let wanted = start.tiles.len().checked_sub(free).unwrap_or(start.tiles.len());
    let spelt = |(cell, tile): (usize, &usize)| {
        let tile = if cell < wanted { tile.to_string() } else { "?".into() };
        tile + if (cell + 1) % start.columns == 0 { "\n" } else { "," }
    };
    let target = String::from_iter(start.tiles.iter().enumerate().map(spelt));
    options.wildcard = (wanted < start.tiles.len()).then(|| "?".into());
    let solution = solve(end, Some(target.as_bytes()), &options).unwrap();
    assert!(options.known_moves.is_none() || solution.moves.len() as u64 <= length);
    assert!(solution.lower_bound as u64 <= length);
    solution
        .text(Notation::Lrud)
        .unwrap()
        .split_whitespace()
        .for_each(|word| _ = play(&mut grid, word, Notation::Lrud));
    assert_eq!(grid.tiles[..wanted], start.tiles[..wanted]);

    (options.known_moves, options.wildcard) = (None, None);
    if free == 255 {
        let made = level(&board, length as usize % 4, length, &options).unwrap();
        assert_eq!(apply_with(&board, made.text(notation).unwrap(), &options), Ok(made.board));
    }
}

/// Plays a move that the library has accepted, and gives its length.
fn play(grid: &mut Grid, word: &str, notation: Notation) -> u64 {
    if notation == Notation::Lrud {
        let (line, count) = word[1..].split_once(['x', 'X']).unwrap_or((&word[1..], "1"));
        let (direction, count) = (char::from(word.as_bytes()[0]), count.parse().unwrap());
        let length = if "LR".contains(direction) { grid.columns } else { grid.rows() };
        grid.drag(direction, line.parse().unwrap(), count as usize % length);
        return count;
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
