//! Boards on which tiles repeat.

use std::collections::HashMap;
use std::ops::ControlFlow;

use puzzles::ErrorKind;
use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{
    Effort, Options, Solution, apply, apply_with, check_with, solve, solve_with_progress,
};

use crate::distances::layers;
use crate::drags::counting;
use crate::families::Look::{self, Speckles, Stripes};
use crate::families::{Dice, Maker};
use crate::loopover::{at_effort, level, replayed};
use crate::simulator::Grid;
use crate::size::sample_or_whole;

fn repeating(mut options: Options) -> Options {
    options.repeats = true;
    options
}

/// With commas, as one line of equal numbers between spaces could be rows.
pub fn text(grid: &Grid) -> String {
    grid.text().replace(' ', ",")
}

pub fn solved(grid: &Grid, target: &Grid, options: Options) -> Solution {
    let solution = solve(text(grid), Some(text(target).as_bytes()), &repeating(options)).unwrap();
    assert_eq!(&replayed(grid, &solution), target, "\n{}", grid.text());
    solution
}

fn shuffled(rows: usize, columns: usize, look: Look, seed: u64) -> (Grid, Grid) {
    let grid = Maker::new(rows, columns, seed).shuffle(|_, _| true).grid;
    (look.of(&grid), look.of(&Grid::solved(rows, columns)))
}

#[test]
fn proofs_and_bounds_match_a_breadth_first_search() {
    let all = usize::MAX;
    for (rows, columns, look, deepest) in [
        (2, 2, Stripes(2), all),
        (2, 3, Speckles(5), all),
        (3, 3, Stripes(3), all),
        (3, 3, Speckles(8), 6),
        (2, 7, Speckles(3), 6),
        (3, 4, Speckles(3), all),
        (4, 4, Stripes(2), all),
        (4, 4, Speckles(2), all),
        (4, 4, Stripes(4), 6),
        (4, 4, Speckles(9), 4),
        (5, 5, Speckles(3), 4),
        (2, 20, Speckles(2), 3),
    ] {
        let target = look.of(&Grid::solved(rows, columns));
        for (distance, grids) in layers(vec![target.clone()], deepest, false).iter().enumerate() {
            for grid in grids.iter().step_by(grids.len().div_ceil(sample_or_whole(3, 15))) {
                assert!((1..=3).all(|n| solved(grid, &target, level(n)).lower_bound <= distance));
                let found = solved(grid, &target, at_effort(Effort::SHORTEST));
                assert_eq!(
                    (found.moves.len(), found.lower_bound),
                    (distance, distance),
                    "\n{}",
                    grid.text()
                );
            }
        }
    }
}

/// The distance between two pictures, by plain breadth-first searches of `radius` moves from both.
fn distance_by_meeting(grid: &Grid, target: &Grid, radius: usize, drags: bool) -> Option<usize> {
    let [near, far] =
        [grid, target].map(|grid| layers(vec![grid.clone()], radius, drags).into_iter().zip(0..));
    let far = HashMap::<_, usize>::from_iter(
        far.flat_map(|(grids, n)| grids.into_iter().map(move |grid| (grid, n))),
    );
    near.flat_map(|(grids, n)| grids.iter().filter_map(|grid| Some(n + far.get(grid)?)).min()).min()
}

#[test]
fn larger_pictures_are_proven_as_a_plain_search_from_both_ends_finds() {
    for (rows, columns, look, drags, radius) in [
        (5, 5, Speckles(2), false, 4),
        (5, 5, Speckles(3), true, 3),
        (6, 6, Stripes(2), false, 4),
        (4, 5, Speckles(5), false, 4),
        (7, 7, Speckles(6), false, 3),
        (7, 7, Stripes(3), true, 2),
        (12, 9, Look::Square(2), false, 4),
    ] {
        let target = look.of(&Grid::solved(rows, columns));
        for seed in 0..2 {
            let options = counting(drags, repeating(Options::default()));
            let made =
                puzzles::loopover::level(text(&target), 2 * radius - seed, seed as u64, &options)
                    .unwrap();
            let tiles =
                made.board.split([',', ' ', '\n']).map(|tile| tile.parse().unwrap()).collect();
            let grid = Grid { columns, tiles };
            assert_eq!(distance_by_meeting(&grid, &target, radius, drags), Some(made.par));
            let found = solved(&grid, &target, options);
            assert_eq!(
                [found.moves.len(), found.lower_bound, made.solution.lower_bound],
                [made.par; 3]
            );
        }
    }
}

#[test]
fn the_default_effort_proves_any_board_of_a_picture_with_few_arrangements() {
    let cross = "RRGRR/RRGRR/GGGGG/RRGRR/RRGRR".as_bytes();
    let options = counting(true, repeating(Options::default()));
    let found = solve("RGRRG/GGRGR/RRRRR/GRRGG/RGRRR", Some(cross), &options).unwrap();
    assert_eq!((found.moves.len(), found.lower_bound), (10, 10));
    for (rows, columns, look) in [
        (5, 5, Stripes(2)),
        (2, 12, Speckles(2)),
        (10, 10, Look::Square(2)),
        (70, 90, Look::Square(1)),
    ] {
        for (seed, drags) in [(1, false), (2, true)] {
            let (grid, target) = shuffled(rows, columns, look, seed);
            let found = solved(&grid, &target, counting(drags, Options::default()));
            assert_eq!(found.moves.len(), found.lower_bound, "{rows}x{columns}");
        }
    }
}

#[test]
fn any_shape_in_any_number_of_colours_is_solved() {
    let mut dice = Dice(1);
    for seed in 0..300 {
        let (rows, columns) = (2 + dice.below(24), 2 + dice.below(24));
        let most = dice.pick(&[4, 30, rows * columns - 1]);
        let colours = 1 + dice.below(most.min(rows * columns - 1));
        let (grid, target) =
            shuffled(rows, columns, dice.pick(&[Stripes(colours), Speckles(colours)]), seed);
        let [first, second] = [1, 2].map(|n| solved(&grid, &target, level(n)).moves.len());
        assert!(second <= first);
    }
}

#[test]
fn a_swap_on_an_odd_board_is_solvable_if_any_tile_repeats() {
    let target = Grid { columns: 5, tiles: (0..25).map(|tile| tile.min(23)).collect() };
    let mut grid = target.clone();
    grid.tiles.swap(0, 1);
    for effort in 1..=4 {
        assert!(!solved(&grid, &target, level(effort)).moves.is_empty());
    }
}

/// The margins are wide enough for any seeds, and tight enough to notice a method that has broken.
#[test]
fn solutions_are_far_shorter_than_for_distinct_tiles() {
    for (side, look, effort, most) in [
        (5, Stripes(5), 5, 19),
        (10, Stripes(2), 5, 55),
        (10, Stripes(10), 5, 155),
        (20, Stripes(4), 5, 650),
        (200, Speckles(3), 1, 50_000),
    ] {
        let (grid, target) = shuffled(side, side, look, 1);
        let length = solved(&grid, &target, level(effort)).moves.len();
        assert!(length <= most, "{length} moves for side {side}, {look:?}");
    }
}

#[test]
fn a_picture_that_was_moved_whole_or_by_rows_is_moved_back() {
    for maker in [Maker::new(20, 30, 1).slide(), Maker::new(30, 20, 1).sweep(true)] {
        let look = Speckles(6);
        let target = look.of(&Grid::solved(maker.grid.rows(), maker.grid.columns));
        assert!(solved(&look.of(&maker.grid), &target, level(3)).moves.len() <= maker.known());
    }
}

#[test]
fn threads_change_nothing_and_the_callback_stops_the_search() {
    for (side, look) in [(7, Speckles(3)), (9, Speckles(60)), (40, Stripes(4))] {
        let (grid, target) = shuffled(side, side, look, 2);
        let mut options = repeating(level(4));
        let alone = solved(&grid, &target, options.clone());
        options.threads = 3;
        assert_eq!(solved(&grid, &target, options.clone()), alone);

        let mut calls = 0;
        options.effort = Effort::SHORTEST;
        let stopped =
            solve_with_progress(text(&grid), Some(text(&target).as_bytes()), &options, |_| {
                calls += 1;
                if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        let stopped = stopped.unwrap();
        assert!(replayed(&grid, &stopped) == target && stopped.stopped && calls == 3);
    }
}

#[test]
fn texts_follow_the_rules_for_repeats() {
    let options = repeating(Options::default());
    for (board, plain) in [
        ("ABA/BAB", "ABA\nBAB"),
        ("2 2\n1 1\n2 1", "2 2\n1 1\n2 1"),
        ("|a|a|\n|b|a|", "a a\nb a"),
        ("[[0,0],[1,0]]", "0 0\n1 0"),
        ("0011/1100", "0011\n1100"),
        ("..#\n#..", "..#\n#.."),
    ] {
        assert_eq!(apply_with(board, "", &options).as_deref(), Ok(plain));
    }
    assert_eq!(check_with("AAB/ABB", Some(b"ABA/BAB"), "L0 R1", &options), Ok(2));
    for (board, target, kind, words) in [
        ("ABA/BAB", None, ErrorKind::Argument, "target"),
        ("ABA/BAB", Some("AAA/ABB"), ErrorKind::Target, "'A'"),
        ("0011 1100 0101 1010", Some("0011/1100"), ErrorKind::Board, "'/'"),
    ] {
        let error = solve(board, target.map(str::as_bytes), &options).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
    }
    assert!(apply("ABA/BAB", "", Lrud).unwrap_err().to_string().contains("repeats"));
}

/// With every tile matched to a home nearby, belts would take 3.6 moves a tile.
#[test]
fn many_colours_take_no_longer_than_distinct_tiles() {
    let (grid, target) = shuffled(100, 100, Speckles(200), 1);
    assert!(solved(&grid, &target, level(1)).moves.len() < 34_300);
}
