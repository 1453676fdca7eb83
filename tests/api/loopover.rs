//! Solutions and scrambles, replayed by the simulator.

use std::collections::HashMap;

use proptest::prelude::*;
use puzzles::ErrorKind;
use puzzles::loopover::{Effort, Move, Options, Solution, scramble, solve};

use crate::simulator::Grid;
use crate::size::sample_or_whole;
use crate::{Dice, seeded};

pub fn at_effort(effort: Effort) -> Options {
    let mut options = Options::default();
    options.effort = effort;
    options
}

pub fn level(level: u32) -> Options {
    at_effort(Effort::level(level).unwrap())
}

pub fn letter(single: &Move) -> char {
    char::from(single.direction as u8)
}

/// Larger boards take too long to copy for each move.
const IDLE_CHECK_TILES: usize = 2500;

/// The grid after the moves. This checks all else that a solution promises.
pub fn replayed(grid: &Grid, solution: &Solution) -> Grid {
    let mut played = grid.clone();
    for each in &solution.moves {
        let before = (played.tiles.len() <= IDLE_CHECK_TILES).then(|| played.clone());
        played.drag(letter(each), each.index.into(), each.amount.into());
        assert!(before.is_none_or(|before| before != played), "{each} is idle");
    }
    assert!(solution.lower_bound <= solution.moves.len());
    let is_row = |each: &Move| matches!(letter(each), 'L' | 'R');
    for run in solution.moves.chunk_by(|a, b| is_row(a) == is_row(b)) {
        let length = if is_row(&run[0]) { grid.columns } else { grid.rows() };
        let mut lines = HashMap::new();
        for each in run {
            let (first, count) = lines.entry(each.index).or_insert((each, 0));
            assert!(*count == 0 || each.amount == 1 && *first == each, "twice: {run:?}");
            *count += usize::from(each.amount);
            assert!(2 * *count <= length, "untidy: {run:?}");
        }
    }
    played
}

pub fn solved(grid: &Grid, options: &Options) -> Solution {
    let solution = solve(grid.text(), None, options).unwrap();
    assert!(replayed(grid, &solution).is_solved(), "not solved:\n{}", grid.text());
    solution
}

pub fn random_grid(rows: usize, columns: usize, seed: u64) -> Grid {
    let text = scramble(rows as u32, columns as u32, seed).unwrap();
    let tiles = match rows * columns {
        ..=26 => text.lines().flat_map(str::bytes).map(|tile| usize::from(tile - b'A')).collect(),
        _ => text.split_whitespace().map(|tile| tile.parse::<usize>().unwrap() - 1).collect(),
    };
    Grid { columns, tiles }
}

/// The parity rule, by counting inversions.
fn is_solvable(grid: &Grid) -> bool {
    let tiles = &grid.tiles;
    let inversions = (0..tiles.len()).map(|b| (0..b).filter(|&a| tiles[a] > tiles[b]).count());
    tiles.len().is_multiple_of(2) || inversions.sum::<usize>().is_multiple_of(2)
}

fn check_any(grid: &Grid, options: &Options) {
    if is_solvable(grid) {
        solved(grid, options);
    } else {
        assert_eq!(solve(grid.text(), None, options).unwrap_err().kind(), ErrorKind::Impossible);
    }
}

#[test]
fn effort_one_settles_every_small_board() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)] {
        let count = rows * columns;
        let orders: usize = (1..=count).product();
        let step = sample_or_whole(if orders > 1000 { 23 } else { 1 }, 1);
        for mut rank in (0..orders).step_by(step) {
            let mut grid = Grid::solved(rows, columns);
            for last in 0..count {
                grid.tiles.swap(last, rank % (last + 1));
                rank /= last + 1;
            }
            check_any(&grid, &level(1));
        }
    }
}

fn any_grid(sides: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Grid> {
    sides.prop_flat_map(|(rows, columns)| {
        let tiles = Just(Grid::solved(rows, columns).tiles).prop_shuffle();
        tiles.prop_map(move |tiles| Grid { columns, tiles })
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_shape_is_settled(grid in any_grid((2..=12_usize, 2..=12_usize)), effort in 1..=3_u32) {
        check_any(&grid, &level(effort));
    }

    #[test]
    fn thin_shapes_are_settled(
        grid in any_grid(prop_oneof![(2..=3_usize, 2..=90_usize), (2..=90_usize, 2..=3_usize)]),
        effort in 1..=3_u32,
    ) {
        check_any(&grid, &level(effort));
    }

    #[test]
    fn any_target_is_reached(grid in any_grid((2..=9_usize, 2..=9_usize)), stride in 0..100_usize) {
        let count = grid.tiles.len();
        let named = |grid: &Grid| {
            let name = |tile| (tile * 101 + stride) % count * 7 + 3;
            Grid { tiles: grid.tiles.iter().map(name).collect(), ..*grid }.text()
        };
        let target = named(&Grid::solved(grid.rows(), grid.columns));
        match solve(named(&grid), Some(target.as_bytes()), &level(1)) {
            Ok(solution) => assert!(replayed(&grid, &solution).is_solved()),
            Err(error) => prop_assert!(error.kind() == ErrorKind::Impossible && !is_solvable(&grid)),
        }
    }
}

#[test]
fn effort_one_takes_at_most_four_moves_a_tile() {
    for side in [2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 51, 100] {
        let length = |seed| solved(&random_grid(side, side, seed), &level(1)).moves.len();
        let total: usize = (0..10).map(length).sum();
        assert!(total <= 10 * 4 * side * side, "{total} moves for ten boards of side {side}");
    }
}

#[test]
fn patterned_boards_take_at_most_four_moves_a_tile() {
    const SIDE: usize = 200;
    type Pattern = fn(usize, usize) -> (usize, usize);
    let patterns: [Pattern; 6] = [
        |row, column| (column, row),
        |row, column| (row, SIDE - 1 - column),
        |row, column| (SIDE - 1 - row, column),
        |row, column| (column, SIDE - 1 - row),
        |row, column| (SIDE - 1 - row, SIDE - 1 - column),
        |row, column| (row / 2 + row % 2 * SIDE / 2, column / 2 + column % 2 * SIDE / 2),
    ];
    for (index, pattern) in patterns.iter().enumerate() {
        let homes = (0..SIDE * SIDE).map(|cell| pattern(cell / SIDE, cell % SIDE));
        let grid =
            Grid { columns: SIDE, tiles: homes.map(|(row, column)| row * SIDE + column).collect() };
        let length = solved(&grid, &level(1)).moves.len();
        assert!(length <= 4 * SIDE * SIDE, "{length} moves for pattern {index}");
    }
}

#[test]
fn three_misplaced_tiles_do_not_cost_a_pass_over_the_board() {
    let mut dice = Dice(2);
    let random = [(); 10].map(|()| [0, 3000, 6000].map(|start| start + dice.below(3000)));
    for [a, b, c] in random.into_iter().chain([[0, 33, 66], [0, 3300, 6600], [0, 3333, 6666]]) {
        let mut grid = Grid::solved(100, 100);
        grid.tiles.swap(a, b);
        grid.tiles.swap(b, c);
        let length = solved(&grid, &Options::default()).moves.len();
        assert!(length <= 500, "{length} moves for tiles {a}, {b} and {c}");
    }
}

#[test]
fn scrambles_are_solvable_and_even_handed() {
    assert!((0..200).all(|seed| is_solvable(&random_grid(3, 5, seed))));
    let mut counts = HashMap::new();
    (0..24_000).for_each(|seed| *counts.entry(random_grid(2, 2, seed)).or_insert(0) += 1);
    // The standard deviation is 31.
    assert!(counts.len() == 24 && counts.values().all(|count| (880..1120).contains(count)));
}

/// Programs keep seeds, so these must never change.
#[test]
fn a_seed_always_gives_the_same_scramble() {
    assert_eq!(scramble(3, 3, 1).unwrap(), "GCA\nFDE\nHBI");
    let numbers = "1 14 17 13 10 9 6 15 20\n27 25 3 4 26 22 16 11 19\n12 2 18 23 8 5 21 7 24";
    assert_eq!(scramble(3, 9, u64::MAX).unwrap(), numbers);
}

#[test]
fn scrambles_refuse_sides_out_of_range() {
    assert_eq!(scramble(1, 5, 0).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(scramble(2, 4097, 0).unwrap_err().kind(), ErrorKind::TooLarge);
    solved(&random_grid(2, 4096, 0), &level(1));
}
