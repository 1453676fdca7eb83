//! Levels, and their pars.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::Duration;

use puzzles::ErrorKind;
use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{
    Effort, Level, Options, apply_with, check_with, level, level_with_progress, solve,
};

use crate::distances::layers;
use crate::drags::counting;
use crate::families::Look::{Speckles, Stripes};
use crate::repeats::text;
use crate::simulator::Grid;

fn pictures(drags: bool, effort: u32) -> Options {
    let mut options = counting(drags, crate::loopover::level(effort));
    options.repeats = true;
    options
}

/// A level whose moves have been played both ways.
fn made(target: &str, par: usize, seed: u64, options: &Options) -> Level {
    let made = level(target, par, seed, options).unwrap();
    assert_eq!((made.par, made.moves.len(), made.solution.stopped), (par, par, false));
    assert_eq!(apply_with(target, made.text(Lrud).unwrap(), options).unwrap(), made.board);
    let length = check_with(&made.board, Some(target.as_bytes()), &made.solution, options);
    assert_eq!(length, Ok(par as u64));
    made
}

#[test]
fn a_small_target_has_a_proven_level_at_each_depth_and_none_beyond() {
    let few = |rows, columns, odd: &[usize]| {
        let mut grid = Grid::solved(rows, columns);
        grid.tiles.fill(0);
        odd.iter().enumerate().for_each(|(at, &tile)| grid.tiles[2 * at] = tile);
        grid
    };
    let targets = [
        Grid::solved(3, 2),
        Grid::solved(2, 3),
        Grid::solved(2, 4),
        Stripes(3).of(&Grid::solved(3, 3)),
        Speckles(2).of(&Grid::solved(4, 4)),
        few(5, 6, &[1, 2]),
        few(9, 14, &[1]),
        few(3, 3, &[]),
    ];
    for (target, drags) in targets.iter().flat_map(|target| [(target, false), (target, true)]) {
        let layers = layers(vec![target.clone()], usize::MAX, drags);
        let depths =
            layers.iter().zip(0..).flat_map(|(grids, n)| grids.iter().map(move |g| (text(g), n)));
        let (depths, options) = (HashMap::<_, usize>::from_iter(depths), pictures(drags, 1));
        for (par, seed) in (0..layers.len()).flat_map(|par| [(par, 708), (par, 996)]) {
            let made = made(&text(target), par, seed, &options);
            let depth = depths[&made.board.replace(' ', ",")];
            assert_eq!((depth, made.solution.lower_bound), (par, par));
        }
        let error = level(text(target), layers.len(), 1, &options).unwrap_err();
        assert_eq!((error.kind(), error.is_undecided()), (ErrorKind::NotFound, false));
        let greatest = format!("greatest par of this target is {}", layers.len() - 1);
        assert!(error.to_string().ends_with(&greatest), "{error}");
    }
}

#[test]
#[ignore = "takes a minute"]
fn a_target_with_millions_of_arrangements_is_listed_to_its_end() {
    let greatest = layers(vec![Grid::solved(2, 5)], usize::MAX, false).len() - 1;
    let (target, options) = (Grid::solved(2, 5).text(), Options::default());
    for par in [greatest - 3, greatest] {
        assert_eq!(made(&target, par, 1, &options).solution.lower_bound, par);
    }
    let error = level(&target, greatest + 1, 1, &options).unwrap_err();
    assert!(
        error.to_string().ends_with(&format!("greatest par of this target is {greatest}")),
        "{error}"
    );
}

#[test]
fn solving_finds_nothing_shorter_even_after_the_lowest_effort() {
    let grid = Grid::solved(5, 6);
    for (target, drags, par) in
        [(grid.clone(), false, 22), (grid.clone(), true, 8), (Speckles(4).of(&grid), true, 8)]
    {
        let (target, mut options) = (text(&target), pictures(drags, 1));
        let first = made(&target, par, 1, &options);
        (options.effort, options.threads) = (Effort::DEFAULT, 2);
        assert_eq!(made(&target, par, 1, &options), first);
        options.known_moves = Some(first.solution.text(Lrud).unwrap().into());
        let found = solve(&first.board, Some(target.as_bytes()), &options).unwrap();
        assert_eq!(found.moves.len(), par);
    }
}

#[test]
fn the_highest_effort_proves_the_par_and_gives_up() {
    let mut options = Options::default();
    options.effort = Effort::SHORTEST;
    assert_eq!(made(&Grid::solved(5, 5).text(), 16, 1, &options).solution.lower_bound, 16);
    let error = level("ABCD/EFGH/IJKL", 30, 1, &options).unwrap_err();
    assert_eq!((error.kind(), error.is_undecided()), (ErrorKind::NotFound, true));
    assert_eq!(error.to_string().matches(char::is_numeric).collect::<String>(), "30");
}

#[test]
fn a_sparse_picture_has_its_levels() {
    for (rows, columns, par, drags, seeds) in [
        (32, 32, 10, false, 1),
        (100, 100, 2, true, 20),
        (2, 501, 3, true, 1),
        (32, 32, 4, true, 1),
    ] {
        let mut target = Grid::solved(rows, columns);
        target.tiles.fill(0);
        target.tiles[..2].fill(1);
        for seed in 1..=seeds {
            assert_eq!(
                made(&text(&target), par, seed, &pictures(drags, 5)).solution.lower_bound,
                par
            );
        }
    }
}

#[test]
fn seeds_and_pars_give_levels_that_start_differently() {
    for target in [Grid::solved(3, 3).text(), Grid::solved(6, 6).text()] {
        let start = |par, seed| made(&target, par, seed, &Options::default()).moves[..3].to_vec();
        assert_eq!(HashSet::<_>::from_iter((3..7).map(|par| start(par, 1))).len(), 4);
        assert_eq!(HashSet::<_>::from_iter((1..5).map(|seed| start(4, seed))).len(), 4);
    }
}

#[test]
fn a_search_that_ends_early_is_stopped_and_gives_no_verdict() {
    let (target, mut options) = (Grid::solved(9, 9).text(), Options::default());
    options.effort = Effort::SHORTEST;
    let stopped = level_with_progress(&target, 99, 1, &options, |now| {
        if now.best > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    options.time_limit = Some(Duration::ZERO);
    assert_eq!(made("zx/ab", 0, 1, &options).board, "zx\nab");
    for outcome in [stopped, level(&target, 1, 1, &options), level("AB/CD", 9, 1, &options)] {
        let error = outcome.unwrap_err();
        assert_eq!((error.kind(), error.is_undecided()), (ErrorKind::Stopped, true), "{error}");
    }
}

#[test]
fn faults_have_their_kinds() {
    let kind = |target, par, change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        level(target, par, 1, &options).unwrap_err().kind()
    };
    assert_eq!(kind("AB\nC", 1, |_| ()), ErrorKind::Target);
    assert_eq!(kind("AA/BB", 1, |_| ()), ErrorKind::Target);
    assert_eq!(kind("AB/CD", 10_001, |_| ()), ErrorKind::TooLarge);
    assert_eq!(
        kind("AB/CD", 1, |options| options.wildcard = Some("?".into())),
        ErrorKind::Argument
    );
    assert_eq!(
        kind("AB/CD", 1, |options| options.known_moves = Some("".into())),
        ErrorKind::Argument
    );
}
