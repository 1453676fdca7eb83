//! The length of a solution follows the disorder of the board, and not its size.

use proptest::prelude::*;
use puzzles::loopover::{Options, Solution};

use crate::families::Maker;
use crate::loopover::{level, solved};
use crate::seeded;

fn length(maker: &Maker, options: &Options) -> usize {
    solved(&maker.grid, options).moves.len()
}

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![2..6_usize, 2..20_usize, 2..120_usize]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_few_drags_are_undone_in_no_more_shifts(rows in side(), columns in side(), count in 1..=6_usize, longest in 1..60_usize, seed: u64) {
        let maker = Maker::new(rows, columns, seed).drags(count, longest);
        let solution = solved(&maker.grid, &Options::default());
        prop_assert!(solution.moves.len() <= maker.known(), "{:?}", maker.drags);
    }

    #[test]
    fn effort_two_is_enough_for_that_unless_the_board_is_thin(rows in 12..150_usize, columns in 12..150_usize, count in 1..=8_usize, seed: u64) {
        let maker = Maker::new(rows, columns, seed).drags(count, usize::MAX);
        prop_assert!(length(&maker, &level(2)) <= maker.known(), "{:?}", maker.drags);
    }

    #[test]
    fn whole_lines_are_proven_at_effort_one(rows in 8..60_usize, columns in 8..60_usize, kind in 0..5, seed: u64) {
        let maker = Maker::new(rows, columns, seed);
        let maker = match kind {
            0 => maker.slide(),
            1 | 2 => maker.sweep(kind == 1),
            _ => maker.sweep(kind == 3).sweep(kind == 4),
        };
        let Solution { moves, lower_bound, .. } = solved(&maker.grid, &level(1));
        prop_assert_eq!((moves.len(), lower_bound), (maker.known(), maker.known()));
    }

    #[test]
    fn the_parity_swap_is_matched(half in 1..40_usize, other in 2..80_usize, is_tall: bool, seed: u64) {
        let (rows, columns) = if is_tall { (2 * half, other) } else { (other, 2 * half) };
        let maker = Maker::new(rows, columns, seed).parity_swap();
        prop_assert_eq!(maker.grid.tiles.iter().enumerate().filter(|&(cell, &tile)| cell != tile).count(), 2);
        prop_assert!(length(&maker, &level(2)) <= maker.known());
    }

    #[test]
    fn so_is_the_swap_of_two_neighbours(half in 1..20_usize, other in 2..40_usize, is_tall: bool, at: (u8, u8)) {
        let (rows, columns) = if is_tall { (2 * half, other) } else { (other, 2 * half) };
        let mut maker = Maker::new(rows, columns, 1);
        let cell = |down, right| (at.0 as usize + down) % rows * columns + (at.1 as usize + right) % columns;
        maker.grid.tiles.swap(cell(0, 0), if is_tall { cell(0, 1) } else { cell(1, 0) });
        prop_assert!(length(&maker, &level(2)) <= 4 * half + 1);
    }

    #[test]
    fn one_line_costs_at_most_eight_moves_a_tile(cells in 3..200_usize, lines in 4..200_usize, is_row: bool, seed: u64) {
        let (rows, columns) = if is_row { (lines, cells) } else { (cells, lines) };
        let maker = Maker::new(rows, columns, seed).shuffle(|row, column| if is_row { row == 0 } else { column == 0 });
        let strays: Vec<_> = maker.grid.tiles.iter().enumerate().filter(|&(cell, &tile)| cell != tile).collect();
        let inversions: usize =
            strays.iter().map(|a| strays.iter().filter(|b| a.0 < b.0 && a.1 > b.1).count()).sum();
        let parity_swap = if cells % 2 == 1 && inversions % 2 == 1 { 2 * lines + 1 } else { 0 };
        prop_assert!(length(&maker, &level(2)) <= 8 * cells + parity_swap);
    }

    /// Any set of cells makes a patch take its own course, so this only asks for a solution.
    #[test]
    fn any_part_is_patched(rows in side(), columns in side(), steps in (1..5_usize, 1..5_usize, 0..4_usize), seed: u64) {
        let is_in = |row: usize, column: usize| row == 0 && column < 2 || row.is_multiple_of(steps.0) && (row + column).is_multiple_of(steps.1) && row < rows / 2;
        length(&Maker::new(rows, columns, seed).shuffle(is_in).shifts(steps.2), &level(2));
    }
}

#[test]
fn scrambles_whose_moves_cross_are_undone_at_about_their_length() {
    for (rows, columns, count, longest) in
        [(10, 10, 40, 1), (20, 20, 80, 1), (30, 60, 100, 1), (20, 20, 40, 10), (50, 40, 50, 25)]
    {
        let maker = Maker::new(rows, columns, 1).drags(count, longest);
        let found = length(&maker, &Options::default());
        assert!(5 * found <= 6 * maker.known(), "{rows}x{columns}: {found} for {}", maker.known());
    }
}

/// Belts would take over three moves a tile.
#[test]
fn a_scramble_too_deep_to_undo_still_costs_less_than_a_random_board() {
    for (rows, columns, count) in [(20, 20, 300), (24, 35, 300)] {
        let found = length(&Maker::new(rows, columns, 1).shifts(count), &Options::default());
        assert!(10 * found <= 27 * rows * columns, "{rows}x{columns}: {found}");
    }
}

#[test]
fn a_large_board_gets_its_few_moves_back() {
    let mut maker = Maker::new(1000, 1000, 1);
    maker.drag('R', 0, 1);
    maker.drag('D', 0, 1);
    assert_eq!(length(&maker, &level(2)), 2);
    assert!(length(&maker.shifts(8), &level(2)) <= 10);
    assert!(length(&Maker::new(1000, 1000, 1).strays(3), &level(2)) <= 4000);
}

#[test]
fn parts_and_mixtures_cost_what_is_out_of_order() {
    let make = || Maker::new(100, 90, 1);
    for (index, (maker, beyond_known)) in [
        (make().shuffle(|row, _| row < 3), 1800),
        (make().shuffle(|_, column| column < 3), 2000),
        (make().shuffle(|row, column| row.min(column) == 0), 1500),
        (make().shuffle(|row, column| row.max(column) < 20), 3600),
        (make().shuffle(|row, _| row == 0).shifts(20), 720),
        (make().shifts(20).shuffle(|row, _| row == 0), 720),
        (make().shifts(20).strays(5), 600),
        (make().slide().strays(5), 600),
    ]
    .into_iter()
    .enumerate()
    {
        let found = length(&maker, &level(4));
        assert!(found <= maker.known() + beyond_known, "board {index}: {found}");
    }
}
