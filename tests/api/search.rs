//! Efforts, threads, the time limit and the callback.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzles::loopover::{Effort, Options, solve_with_progress};

use crate::families::Maker;
use crate::loopover::{at_effort, level, random_grid, replayed, solved};
use crate::simulator::Grid;
use crate::size::sample_or_whole;

/// One or more boards for each method. Only the first can be proven.
fn boards(seed: u64) -> Vec<Grid> {
    let shapes =
        [(4, 4), (5, 5), (3, 9), (8, 7), (12, 12), (2, 40), (17, 16), (21, 19), (30, 8), (70, 70)];
    let mut boards: Vec<_> = shapes.map(|(rows, columns)| random_grid(rows, columns, seed)).into();
    let make = || Maker::new(30, 24, seed);
    let others = [make().shifts(100), make().shuffle(|row, _| row < 5), make().slide().strays(40)];
    boards.extend(others.map(|maker| maker.grid));
    boards.into_iter().step_by(sample_or_whole(4, 1)).collect()
}

#[test]
fn a_higher_effort_is_never_longer() {
    for (grid, most) in boards(1).into_iter().zip([6, 5, 4].into_iter().cycle()) {
        let (rows, columns) = (grid.rows(), grid.columns);
        let lengths: Vec<_> = (1..=most).map(|n| solved(&grid, &level(n)).moves.len()).collect();
        assert!(lengths.is_sorted_by(|a, b| a >= b), "{rows}x{columns}: {lengths:?}");
        assert!(lengths[lengths.len() - 1] < lengths[0], "{rows}x{columns}: {lengths:?}");
    }
}

#[test]
fn the_moves_do_not_depend_on_the_threads_or_on_earlier_calls() {
    for (grid, threads) in boards(2).into_iter().zip([2, usize::MAX].into_iter().cycle()) {
        let (rows, columns) = (grid.rows(), grid.columns);
        let mut options = Options::default();
        let alone = solved(&grid, &options);
        options.threads = threads;
        assert_eq!(solved(&grid, &options), alone, "{rows}x{columns}");
    }
}

/// The margins are wide enough for any seeds, and tight enough to notice a method that has broken.
#[test]
fn the_default_effort_finds_short_solutions() {
    for (rows, columns, mean) in [
        (5, 5, 26),
        (6, 6, 45),
        (10, 10, 215),
        (20, 20, 1420),
        (25, 2, 110),
        (8, 17, 350),
        (16, 16, 825),
    ] {
        let length =
            |seed| solved(&random_grid(rows, columns, seed), &Options::default()).moves.len();
        let count = sample_or_whole(1, 5);
        let total: usize = (0..count).map(length).sum();
        // One board may stray further from the mean than five do.
        let limit = sample_or_whole(mean + mean / 10, 5 * mean);
        assert!(total <= limit, "{total} moves for {count} boards of {rows}x{columns}");
    }
}

#[test]
fn progress_starts_with_the_first_solution_and_only_improves() {
    let grid = random_grid(6, 6, 3);
    let (mut options, mut reports) = (Options::default(), Vec::new());
    options.threads = 2;
    let caller = std::thread::current().id();
    let solution = solve_with_progress(grid.text(), None, &options, |now| {
        assert_eq!(std::thread::current().id(), caller);
        reports.push(now);
        ControlFlow::Continue(())
    });
    let solution = solution.unwrap();
    assert_eq!(reports[0].best, solved(&grid, &level(1)).moves.len());
    assert!(reports.is_sorted_by(|a, b| a.best >= b.best && a.lower_bound <= b.lower_bound));
    let last = reports.last().unwrap();
    assert_eq!((last.best, last.lower_bound), (solution.moves.len(), solution.lower_bound));
    assert!(!solution.stopped);
}

#[test]
fn the_callback_ends_a_search_that_would_not_end() {
    for (grid, calls) in boards(4).into_iter().skip(1).zip([9, 1, 2, 3].into_iter().cycle()) {
        let mut options = at_effort(Effort::SHORTEST);
        options.threads = calls % 3;
        let mut bests = Vec::new();
        let solution = solve_with_progress(grid.text(), None, &options, |now| {
            bests.push(now.best);
            if bests.len() < calls { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let solution = solution.unwrap();
        assert!(replayed(&grid, &solution).is_solved() && solution.stopped);
        assert_eq!((bests.len(), bests.last()), (calls, Some(&solution.moves.len())));
    }
}

#[test]
fn the_time_limit_ends_a_search_that_would_not_end() {
    for grid in boards(5).into_iter().skip(1).chain([random_grid(400, 400, 5)]) {
        let mut options = at_effort(Effort::SHORTEST);
        options.time_limit = Some(Duration::from_millis(30));
        assert!(solved(&grid, &options).stopped);
    }
}

#[test]
fn a_limit_of_zero_has_run_out_at_any_effort() {
    let grid = random_grid(6, 6, 1);
    for effort in [Effort::FASTEST, Effort::SHORTEST] {
        let mut options = at_effort(effort);
        options.time_limit = Some(Duration::ZERO);
        let late = solved(&grid, &options);
        assert!(late.stopped && late.moves == solved(&grid, &at_effort(Effort::FASTEST)).moves);
        assert!(!solved(&Grid::solved(6, 6), &options).stopped);
    }
}
