//! Targets with cells that take any tile.

use std::collections::HashSet;

use puzzles::ErrorKind;
use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{Effort, Options, Solution, check_with, solve};

use crate::distances::layers;
use crate::drags::counting;
use crate::families::Look::{self, Speckles, Stripes};
use crate::families::{Dice, Maker};
use crate::loopover::{at_effort, level, replayed};
use crate::repeats::text;
use crate::simulator::Grid;
use crate::size::sample_or_whole;

/// The tile that each cell wants, if any.
type Wanted = Vec<Option<usize>>;

pub fn wanting(target: &Grid, mut is_wanted: impl FnMut(usize) -> bool) -> Wanted {
    target.tiles.iter().enumerate().map(|(cell, &tile)| is_wanted(cell).then_some(tile)).collect()
}

fn meets(grid: &Grid, wanted: &Wanted) -> bool {
    grid.tiles.iter().zip(wanted).all(|(tile, wanted)| wanted.is_none_or(|own| own == *tile))
}

fn wild(mut options: Options) -> Options {
    options.wildcard = Some("?".into());
    options
}

pub fn solved(grid: &Grid, wanted: &Wanted, options: Options) -> Solution {
    let spelt = |cell: &Option<usize>| cell.map_or("?".into(), |tile| tile.to_string());
    let row = |row: &[_]| Vec::from_iter(row.iter().map(spelt)).join(",");
    let target = Vec::from_iter(wanted.chunks(grid.columns).map(row)).join("\n");
    let (mut options, given) = (wild(options), Some(target.as_bytes()));
    options.repeats = HashSet::<_>::from_iter(&grid.tiles).len() < grid.tiles.len();
    let found = solve(text(grid), given, &options).unwrap();
    assert!(meets(&replayed(grid, &found), wanted), "\n{}\n{target}", grid.text());
    let length = check_with(text(grid), given, found.text(Lrud).unwrap(), &options);
    assert_eq!(length, Ok(found.moves.len() as u64));
    found
}

/// Every order of the tiles, including those that no moves reach.
fn all_orders(grid: &Grid) -> Vec<Grid> {
    let mut orders = HashSet::from([grid.clone()]);
    for last in 1..grid.tiles.len() {
        let swapped = |(mut grid, other): (Grid, usize)| {
            grid.tiles.swap(last, other);
            grid
        };
        let pairs = orders.iter().flat_map(|grid| (0..=last).map(|other| (grid.clone(), other)));
        orders = pairs.map(swapped).collect();
    }
    let mut orders = Vec::from_iter(orders);
    orders.sort_by(|a, b| a.tiles.cmp(&b.tiles));
    orders
}

#[test]
fn proofs_and_bounds_match_a_search_from_every_solved_board() {
    // A mask has a bit for each wanted cell.
    let cases: [(usize, usize, Option<Look>, &[u32]); 5] = [
        (2, 3, None, &[0, 1, 0b111, 0b1011, 0b11111, 0b111111]),
        (2, 4, None, &[0b1111, 0b0110_1001]),
        (3, 3, Some(Speckles(6)), &[0b111, 0b011_011, 0b1111111]),
        (3, 4, Some(Stripes(3)), &[0b111, 0b1111, 0b1_0011_0011]),
        (2, 7, Some(Speckles(2)), &[0b11, 0b1111111]),
    ];
    for (rows, columns, look, masks) in cases {
        let distinct = Grid::solved(rows, columns);
        let target = look.map_or(distinct.clone(), |look| look.of(&distinct));
        let orders = all_orders(&target);
        for (mask, drags) in masks
            .iter()
            .step_by(sample_or_whole(3, 1))
            .flat_map(|mask| [(mask, false), (mask, true)])
        {
            let wanted = wanting(&target, |cell| mask >> cell & 1 == 1);
            let ends = orders.iter().filter(|grid| meets(grid, &wanted)).cloned().collect();
            for (distance, grids) in layers(ends, usize::MAX, drags).iter().enumerate() {
                for grid in grids.iter().step_by(grids.len().div_ceil(8)) {
                    assert!(
                        solved(grid, &wanted, counting(drags, level(1))).lower_bound <= distance
                    );
                    let found = solved(grid, &wanted, counting(drags, at_effort(Effort::SHORTEST)));
                    assert_eq!((found.moves.len(), found.lower_bound), (distance, distance));
                }
            }
        }
    }
}

#[test]
fn any_mask_works_with_any_shape_colours_measure_and_known_moves() {
    let mut dice = Dice(1);
    for seed in 0..sample_or_whole(60, 240) {
        let [rows, columns] = [(); 2].map(|()| dice.pick(&[2, 3, 4, 5, 8, 13, 24, 41]));
        let maker = Maker::new(rows, columns, seed).drags(dice.pick(&[2, 9, 999]), usize::MAX);
        let look =
            dice.pick(&[None, None, Some(Stripes(2)), Some(Speckles(3)), Some(Speckles(rows))]);
        let seen = |grid: &Grid| look.map_or(grid.clone(), |look| look.of(grid));
        let (first, percent) = (dice.below(rows * columns), dice.pick(&[0, 0, 10, 50, 98]));
        let target = seen(&Grid::solved(rows, columns));
        let wanted =
            wanting(
                &target,
                |cell| if percent == 0 { cell <= first } else { dice.below(100) < percent },
            );
        let (drags, is_told) = (dice.pick(&[true, false]), dice.below(4) == 0);
        let lengths = [1, 2, 3].map(|effort| {
            let mut options = counting(drags, level(effort));
            options.known_moves = is_told.then(|| maker.history().into());
            let found = solved(&seen(&maker.grid), &wanted, options);
            let made = if drags { maker.drags.len() } else { maker.known() };
            assert!(found.lower_bound <= made && (!is_told || found.moves.len() <= made));
            found.moves.len()
        });
        assert!(lengths.is_sorted_by(|a, b| a >= b), "{seed}: {lengths:?}");
    }
}

#[test]
fn the_length_follows_the_wanted_tiles() {
    let (grid, target) = (Maker::new(50, 50, 1).shuffle(|_, _| true).grid, Grid::solved(50, 50));
    let at = grid.tiles.iter().position(|&tile| tile == 0).unwrap();
    let distance: usize = [at / 50, at % 50].map(|gap| gap.min(50 - gap)).iter().sum();
    for (drags, one, row, corner) in [(false, distance, 800, 700), (true, 2, 100, 65)] {
        let found = |is_wanted: fn(usize) -> bool| {
            solved(&grid, &wanting(&target, is_wanted), counting(drags, level(4)))
        };
        let single = found(|cell| cell == 0);
        assert_eq!((single.moves.len(), single.lower_bound), (one, one));
        assert!(found(|cell| cell < 50).moves.len() <= row);
        assert!(found(|cell| cell < 250 && cell % 50 < 5).moves.len() <= corner);
    }
}

#[test]
fn two_free_cells_make_every_board_solvable() {
    let length = |target: &str| {
        let found = solve("BAC/DEF/GHI", Some(target.as_bytes()), &wild(level(2)));
        found.map(|found| found.moves.len()).map_err(|error| error.kind())
    };
    assert!(length("ABC/DEF/G??").is_ok_and(|moves| moves > 0));
    assert_eq!(length("ABC/DEF/GH?"), Err(ErrorKind::Impossible));
    assert_eq!(length("???/???/???"), Ok(0));
}

#[test]
fn faults_name_their_cause() {
    let fault = |board, target: Option<&str>, wildcard: &str, kind, words| {
        let mut options = level(1);
        options.wildcard = Some(wildcard.into());
        let target = target.map(str::as_bytes);
        let errors =
            [solve(board, target, &options).err(), check_with(board, target, "", &options).err()];
        for error in errors.map(Option::unwrap) {
            assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
        }
    };
    fault("AB/CD", None, "?", ErrorKind::Argument, "target");
    fault("AB/CD", Some("AB/??"), "", ErrorKind::Argument, "wildcard");
    fault("AB/CD", Some("AB/??"), "a b", ErrorKind::Argument, "wildcard");
    fault("AB/CD", Some("AA/??"), "?", ErrorKind::Target, "'A'");
    fault("AB/CD", Some("AZ/??"), "?", ErrorKind::Target, "'Z'");
    fault("AB/Cx", Some("AB/XX"), "X", ErrorKind::Board, "wildcard");
    fault("1 2\n3 00", Some("1 2\n0 0"), "0", ErrorKind::Board, "wildcard");
    fault("AA/CD", Some("AA/??"), "?", ErrorKind::Board, "'A'");
    assert!(solve("?A/BC", Some(b"A?/BC"), &level(2)).is_ok_and(|found| found.moves.len() == 1));
}
