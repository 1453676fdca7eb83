//! Lower bounds and claims of "shortest", against exhaustive search.

use puzzles::loopover::{Effort, Options, solve};

use crate::distances::{self, Near};
use crate::loopover::{at_effort, level, random_grid, solved};
use crate::simulator::Grid;
use crate::size::sample_or_whole;

fn layers(rows: usize, columns: usize, deepest: usize) -> Vec<Vec<Grid>> {
    distances::layers(vec![Grid::solved(rows, columns)], deepest, false)
}

fn assert_proven(grid: &Grid, options: &Options, distance: usize) {
    let solution = solved(grid, options);
    let found = (solution.moves.len(), solution.lower_bound, solution.stopped);
    assert_eq!(found, (distance, distance, false), "\n{}", grid.text());
}

/// Compares the count of boards at each distance with the known table, and solves those boards.
fn check_table(rows: usize, columns: usize, known: &[usize]) {
    let layers = layers(rows, columns, usize::MAX);
    assert_eq!(layers.iter().map(Vec::len).collect::<Vec<_>>(), known);
    for (distance, grids) in layers.iter().enumerate() {
        let step = sample_or_whole(grids.len().div_ceil(1000), 1);
        std::thread::scope(|scope| {
            for part in grids.chunks(grids.len().div_ceil(4)) {
                let check = move |grid| assert_proven(grid, &Options::default(), distance);
                scope.spawn(move || part.iter().step_by(step).for_each(check));
            }
        });
    }
}

#[test]
fn the_default_effort_proves_every_2x2_and_2x3_board() {
    check_table(2, 2, &[1, 4, 10, 8, 1]);
    check_table(2, 3, &[1, 7, 31, 115, 274, 253, 36, 3]);
    check_table(3, 2, &[1, 7, 31, 115, 274, 253, 36, 3]);
}

#[test]
fn the_default_effort_proves_every_2x4_board() {
    check_table(2, 4, &[1, 8, 44, 208, 854, 2936, 8468, 15144, 10789, 1864, 4]);
}

#[test]
fn the_default_effort_proves_every_3x3_board() {
    check_table(3, 3, &[1, 12, 96, 736, 5208, 28674, 89497, 54741, 2475]);
}

#[test]
fn no_effort_overstates_its_bound_on_boards_at_a_known_distance() {
    let shapes = [(4, 2, 10), (2, 5, 7), (3, 4, 5), (4, 4, 4), (2, 9, 4), (5, 5, 4), (7, 4, 3)];
    for (rows, columns, deepest) in shapes {
        for (distance, grids) in layers(rows, columns, deepest).iter().enumerate() {
            for grid in grids.iter().step_by(grids.len().div_ceil(40)) {
                assert!((1..=4).all(|n| solved(grid, &level(n)).lower_bound <= distance));
                assert_proven(grid, &at_effort(Effort::SHORTEST), distance);
            }
        }
    }
}

/// Too deep for one search from solved, so one from each end must meet in the middle.
#[test]
fn proofs_of_random_boards_match_a_search_from_both_ends() {
    for (rows, columns, half) in [(2, 5, 7), (3, 4, 6)].into_iter().take(sample_or_whole(1, 2)) {
        let near = Near::new(rows, columns, half);
        for start in (0..8).map(|seed| random_grid(rows, columns, seed)) {
            assert_proven(&start, &at_effort(Effort::SHORTEST), near.distance(&start).unwrap());
        }
    }
}

/// A proof tries only some first moves on a board that mirrors itself.
#[test]
fn symmetric_boards_are_proven_at_their_known_distance() {
    for (rows, columns, deepest) in [(2, 2, 9), (2, 4, 10), (3, 3, 8), (4, 4, 5), (2, 6, 6)] {
        let count = rows * columns;
        let (down, right) = (
            |cell| (cell + columns) % count,
            |cell| cell / columns * columns + (cell + 2) % columns,
        );
        let (turned, flipped) =
            (|cell| count - 1 - cell, |cell| (cell % rows * columns + cell / rows) % count);
        let mut symmetries: Vec<&dyn Fn(usize) -> usize> = vec![&down, &right, &turned];
        symmetries.extend((rows == columns).then_some(&flipped as &dyn Fn(usize) -> usize));
        let mut checked = 0;
        for (distance, grids) in layers(rows, columns, deepest).iter().enumerate() {
            let is_symmetric = |grid: &&Grid| {
                symmetries.iter().any(|image| {
                    (0..count).all(|cell| grid.tiles[image(cell)] == image(grid.tiles[cell]))
                })
            };
            for grid in grids.iter().filter(is_symmetric).take(sample_or_whole(10, 100)) {
                assert_proven(grid, &at_effort(Effort::SHORTEST), distance);
                checked += 1;
            }
        }
        assert!(checked > 10);
    }
}

#[test]
fn a_proof_gives_the_same_moves_on_any_threads() {
    for (rows, columns) in [(2, 6), (3, 5), (4, 4)] {
        let (grid, mut options) = (random_grid(rows, columns, 2), at_effort(Effort::SHORTEST));
        let alone = solved(&grid, &options);
        options.threads = 3;
        assert_eq!(solved(&grid, &options), alone);
    }
}

#[test]
fn a_4x4_board_and_its_inverse_are_proven_equally_far() {
    for seed in 0..20 {
        let grid = random_grid(4, 4, seed);
        let mut inverse = grid.clone();
        grid.tiles.iter().enumerate().for_each(|(cell, &tile)| inverse.tiles[tile] = cell);
        let options = at_effort(Effort::SHORTEST);
        assert_proven(&grid, &options, solved(&inverse, &options).lower_bound);
    }
}

#[test]
fn the_default_effort_proves_the_published_boards() {
    for (board, length) in [
        ("DEABC/FGHIJ/KLMNO/PQRST/UVWXY", 2),
        ("ACDBE/FGHIJ/KLMNO/PQRST/UVWXY", 8),
        ("ABCDE/KGHIJ/PLMNO/FQRST/UVWXY", 8),
    ] {
        let solution = solve(board, None, &Options::default()).unwrap();
        assert_eq!((solution.moves.len(), solution.lower_bound), (length, length), "{board}");
    }
}
