//! Counts and first moves, against a count over whole runs that knows nothing of the search's order.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::Duration;

use puzzles::ErrorKind;
use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{
    Options, all_shortest, all_shortest_with_progress, format_moves, scramble,
};

use crate::families::Maker;
use crate::loopover::letter;
use crate::puzzle::{Puzzle, Turn};
use crate::repeats::text;
use crate::simulator::Grid;
use crate::size::sample_or_whole;

/// The solutions of exactly `left` moves whose first run is of rows, or of columns. None may be shorter.
fn count(
    puzzle: &Puzzle,
    grid: &Grid,
    of_rows: bool,
    left: usize,
    known: &mut HashMap<(Grid, bool, usize), u64>,
) -> u64 {
    if left <= puzzle.radius && puzzle.distance(grid) != Some(left) {
        return 0;
    }
    if left == 0 {
        return 1;
    }
    if let Some(&count) = known.get(&(grid.clone(), of_rows, left)) {
        return count;
    }
    // Each line in turn gets every net turn that there are moves left for.
    let (way, lines, length) =
        if of_rows { ('R', grid.rows(), grid.columns) } else { ('D', grid.columns, grid.rows()) };
    let mut runs = vec![(grid.clone(), 0)];
    for line in 0..lines {
        for (before, cost) in runs.clone() {
            for turn in 1..length {
                let cost = cost + if puzzle.options.drags { 1 } else { turn.min(length - turn) };
                runs.extend(
                    (cost <= left).then(|| (Puzzle::after(&before, (way, line, turn)), cost)),
                );
            }
        }
    }
    let sum = runs[1..]
        .iter()
        .map(|(after, cost)| count(puzzle, after, !of_rows, left - cost, known))
        .sum();
    known.insert((grid.clone(), of_rows, left), sum);
    sum
}

fn check(puzzle: &Puzzle, grid: &Grid, known: &mut HashMap<(Grid, bool, usize), u64>) {
    let found =
        all_shortest(text(grid), Some(puzzle.target.as_bytes()), 30, &puzzle.options).unwrap();
    let mut ways = |grid: &Grid, left| {
        [true, false].map(|of_rows| count(puzzle, grid, of_rows, left, known)).iter().sum::<u64>()
    };
    let length = (0..).find(|&left| ways(grid, left) > 0).unwrap();
    let expected = if length == 0 { 1 } else { ways(grid, length) };
    assert_eq!((found.length, found.count), (length, expected), "{grid:?} to {}", puzzle.target);

    // A move is known by its effect on distinct tiles.
    let effect = |turn: Turn| Puzzle::after(&Grid::solved(grid.rows(), grid.columns), turn).tiles;
    let nearer = puzzle
        .moves()
        .into_iter()
        .filter(|&turn| length > 0 && ways(&Puzzle::after(grid, turn), length - 1) > 0);
    let nearer = BTreeSet::from_iter(nearer.map(effect));
    let mut listed = Vec::from_iter(
        found
            .first_moves
            .iter()
            .map(|each| effect((letter(each), each.index.into(), each.amount.into()))),
    );
    listed.sort();
    assert_eq!(listed, Vec::from_iter(nearer), "{grid:?} to {}", puzzle.target);

    assert_eq!(HashSet::<_>::from_iter(&found.solutions).len() as u64, expected.min(30));
    for solution in &found.solutions {
        let play = |grid, each| {
            Puzzle::after(&grid, (letter(each), each.index.into(), each.amount.into()))
        };
        assert_eq!(
            (solution.len(), puzzle.distance(&solution.iter().fold(grid.clone(), play))),
            (length, Some(0))
        );
    }
}

/// At most `most` boards of each target, from all its distances.
#[test]
fn small_targets_have_their_true_counts_and_first_moves() {
    let most: usize = sample_or_whole(30, usize::MAX);
    for puzzle in Puzzle::small() {
        let (boards, known) = (Vec::from_iter(puzzle.layers.iter().flatten()), &mut HashMap::new());
        boards
            .iter()
            .step_by(boards.len().div_ceil(most))
            .for_each(|grid| check(&puzzle, grid, known));
    }
}

/// Lists with a line that goes and comes back are found from the far end, and a mirror image has symmetries.
#[test]
fn each_solution_counts_once_whatever_the_end_or_the_symmetry() {
    for (target, drags, radius) in
        [("0123/4567/89ab/cdef", false, 4), ("01234/56789/abcde", true, 3)]
    {
        let puzzle = Puzzle::new(target, target, drags, radius);
        let solved = &puzzle.layers[0][0];
        let (rows, columns) = (solved.rows(), solved.columns);
        for seed in 0..8 {
            let mut maker =
                Maker::new(rows, columns, seed).drags(radius - 1, if drags { columns } else { 1 });
            for way in "LURD".chars() {
                maker.drag(way, seed as usize % 2, 1);
            }
            check(&puzzle, &maker.grid, &mut HashMap::new());
        }
        let slid = (0..rows).fold(solved.clone(), |grid, row| {
            Puzzle::after(&grid, ('R', row, if drags { 2 } else { 1 }))
        });
        check(&puzzle, &slid, &mut HashMap::new());
    }
}

#[test]
fn the_result_does_not_depend_on_threads_or_on_how_many_are_listed() {
    let (board, mut options) = (scramble(4, 4, 3).unwrap(), Options::default());
    let alone = all_shortest(&board, None, usize::MAX, &options).unwrap();
    assert_eq!(HashSet::<_>::from_iter(&alone.solutions).len() as u64, alone.count);
    options.threads = 3;
    let few = all_shortest(&board, None, 2, &options).unwrap();
    assert_eq!(
        (few.count, &few.first_moves, &few.solutions[..]),
        (alone.count, &alone.first_moves, &alone.solutions[..2])
    );
}

/// One tile that goes 6 cells each way takes any of the orders of 6 row shifts and 6 column shifts.
#[test]
fn many_solutions_on_a_large_board_are_all_counted() {
    let lone = |cell| {
        text(&Grid { columns: 20, tiles: (0..400).map(|at| usize::from(at == cell)).collect() })
    };
    let mut options = Options::default();
    options.repeats = true;
    let found = all_shortest(lone(6 * 20 + 6), Some(lone(0).as_bytes()), 0, &options).unwrap();
    assert_eq!((found.length, found.count), (12, 924));
    assert_eq!(format_moves(&found.first_moves, Lrud).unwrap(), "L6 U6");
}

#[test]
fn faults_have_their_kinds() {
    let kind = |board: &str, change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        all_shortest(board, None, 1, &options).unwrap_err().kind()
    };
    assert_eq!(kind("BAC/DEF/GHI", |_| ()), ErrorKind::Impossible);
    assert_eq!(kind("BA/CD", |options| options.shorter_than = Some(2)), ErrorKind::Argument);
    assert_eq!(kind("BA/CD", |options| options.parts = 2), ErrorKind::Argument);
    assert_eq!(
        kind("BA/CD", |options| options.time_limit = Some(Duration::ZERO)),
        ErrorKind::Stopped
    );
    let wide = Maker::new(2, 130, 1).shifts(1).grid.text();
    assert_eq!(kind(&wide, |options| options.drags = true), ErrorKind::TooLarge);

    // A request to stop is heeded even if it comes with the proof.
    let stop_once_proven = |now: puzzles::loopover::Progress| {
        if now.best == now.lower_bound { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let stopped =
        all_shortest_with_progress("CAB/DEF", None, 1, &Options::default(), stop_once_proven);
    assert!(stopped.is_err_and(|error| error.kind() == ErrorKind::Stopped && error.is_undecided()));
}
