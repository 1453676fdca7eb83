//! A line moved by any distance as one move.

use puzzles::ErrorKind;
use puzzles::loopover::Notation::{Lrud, RowColumn};
use puzzles::loopover::{Effort, Options, apply, check, check_with, solve};

use crate::distances::layers;
use crate::families::Maker;
use crate::loopover::{at_effort, level, solved};
use crate::simulator::Grid;

pub fn counting(drags: bool, mut options: Options) -> Options {
    options.drags = drags;
    options
}

fn drags(grid: &Grid, effort: u32) -> usize {
    solved(grid, &counting(true, level(effort))).moves.len()
}

#[test]
fn up_to_nine_tiles_are_proven_from_effort_two() {
    for (rows, columns) in [(2, 2), (3, 2), (2, 4), (4, 2), (3, 3)] {
        let layers = layers(vec![Grid::solved(rows, columns)], usize::MAX, true);
        if rows * columns == 8 {
            let sizes = Vec::from_iter(layers.iter().map(Vec::len));
            assert_eq!(sizes, [1, 10, 63, 352, 1623, 5890, 14345, 15772, 2264]);
        }
        for (distance, grids) in layers.iter().enumerate() {
            for grid in grids.iter().step_by(grids.len().div_ceil(12)) {
                let found = solved(grid, &counting(true, level(2)));
                assert_eq!((found.moves.len(), found.lower_bound), (distance, distance));
            }
        }
    }
}

#[test]
fn proofs_and_bounds_match_a_breadth_first_search() {
    for (rows, columns, deepest) in [(2, 5, 6), (4, 4, 4), (3, 6, 3), (5, 5, 3), (9, 8, 2)] {
        let layers = layers(vec![Grid::solved(rows, columns)], deepest, true);
        for (distance, grids) in layers.iter().enumerate() {
            for grid in grids.iter().step_by(grids.len().div_ceil(15)) {
                assert!(solved(grid, &counting(true, level(1))).lower_bound <= distance);
                let found = solved(grid, &counting(true, at_effort(Effort::SHORTEST)));
                assert_eq!((found.moves.len(), found.lower_bound), (distance, distance));
            }
        }
    }
}

#[test]
fn a_board_that_merged_shifts_take_nine_for_takes_six() {
    let found = solve("HAIK/EFGL/CDBP/MNOJ", None, &counting(true, level(5))).unwrap();
    assert_eq!((found.moves.len(), found.lower_bound), (6, 6));
}

#[test]
fn every_shape_is_solved_and_more_effort_is_never_longer() {
    let sides = [2, 3, 4, 7, 12, 21, 70];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        for seed in 0..2 {
            let grid = Maker::new(rows, columns, seed).shuffle(|_, _| true).grid;
            let lengths = [1, 2, 3].map(|effort| drags(&grid, effort));
            assert!(lengths.is_sorted_by(|a, b| a >= b), "{rows}x{columns}: {lengths:?}");
            assert!(lengths[0] <= 3 * rows * columns, "{rows}x{columns}: {lengths:?}");
        }
    }
}

#[test]
fn the_length_follows_the_work_that_is_left() {
    let maker = |side| Maker::new(side, side, 1);
    assert!(drags(&maker(50).shuffle(|_, _| true).grid, 5) <= 4200);
    assert!(drags(&maker(100).shuffle(|row, _| row == 99).grid, 2) <= 250);
    assert!(drags(&maker(100).shuffle(|_, column| column == 7).grid, 2) <= 250);
    assert!(drags(&maker(61).strays(3).grid, 3) <= 8);
    assert!(drags(&maker(20).drags(30, usize::MAX).grid, 5) <= 36);
    let found = solved(&maker(200).drags(10, usize::MAX).grid, &counting(true, level(5)));
    assert_eq!((found.moves.len(), found.lower_bound), (10, 10));
}

#[test]
fn known_moves_are_never_beaten_for_length() {
    let maker = Maker::new(9, 14, 1).drags(60, usize::MAX);
    let mut options = counting(true, level(1));
    options.known_moves = Some(maker.history().into());
    assert!(solved(&maker.grid, &options).moves.len() <= 60);
}

#[test]
fn moves_are_counted_as_they_were_played() {
    let count = |moves: &str, notation, drags| {
        let mut options = counting(drags, Options::default());
        options.notation = notation;
        let end = apply("ABC/DEF", moves, notation).unwrap();
        check_with("ABC/DEF", Some(end.as_bytes()), moves, &options).unwrap()
    };
    for (moves, drags) in [("L0 L0 R0", 1), ("L0 R0", 1), ("L0x3", 1), ("L0 L1 L0", 3), ("", 0)] {
        assert_eq!(count(moves, Lrud, true), drags, "{moves}");
    }
    assert_eq!(count("1R0 0C1 1R0", RowColumn, true), 1);
    assert_eq!(count("l0X5 U1x2147483647", Lrud, false), 5 + 2147483647);
}

#[test]
fn a_count_is_that_many_shifts() {
    assert_eq!(apply("ABCDE/FGHIJ", "L0x7 u1X1", Lrud), apply("ABCDE/FGHIJ", "L0 L0 U1", Lrud));
    for moves in ["U1 L0x0", "U1 L0x", "U1 L0x2147483648", "U1 3L0", "U1 L0x-1", "U1 L0x2x2"] {
        assert_eq!(apply("AB/CD", moves, Lrud).unwrap_err().kind(), ErrorKind::Moves, "{moves}");
    }
}

#[test]
fn the_text_has_a_word_for_each_drag_and_reads_back() {
    let board = "CDEAB/GHIJF";
    let found = solve(board, None, &counting(true, level(2))).unwrap();
    for notation in [Lrud, RowColumn] {
        let text = found.text(notation).unwrap();
        assert_eq!(text.split(' ').count(), 2);
        assert_eq!(check(board, None, &text, notation), Ok(3));
    }
    assert!(found.text(Lrud).unwrap().contains("R0x2"));
    assert!(solve(board, None, &level(2)).unwrap().moves.iter().all(|each| each.amount == 1));
}
