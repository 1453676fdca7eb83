//! Boards with a true par.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use puzzles::ErrorKind;
use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{Options, apply_with, level, level_with_progress, solve};

use crate::distances::layers;
use crate::drags::counting;
use crate::families::Look::{Speckles, Stripes};
use crate::repeats::text;
use crate::simulator::Grid;

#[test]
fn the_par_is_the_distance_by_a_breadth_first_search() {
    let (small, large) = (Grid::solved(2, 4), Grid::solved(3, 3));
    for (target, drags) in [(small.clone(), false), (small, true), (Stripes(3).of(&large), false)] {
        let layers = layers(vec![target.clone()], usize::MAX, drags);
        let depths =
            layers.iter().zip(0..).flat_map(|(grids, n)| grids.iter().map(move |g| (g.text(), n)));
        let (depths, mut options) =
            (HashMap::<_, usize>::from_iter(depths), counting(drags, Options::default()));
        options.repeats = true;
        // The last par is out of reach, and the one before it may be rare.
        for (par, seed) in (0..=layers.len()).flat_map(|par| [(par, 1), (par, 2)]) {
            let made = level(target.text(), par, seed, &options).unwrap();
            let depth = depths[&made.board];
            assert_eq!((made.moves.len(), made.lower_bound, made.stopped), (depth, depth, false));
            assert!(
                depth == par || (par + 1 >= layers.len() && depth + 2 >= layers.len()),
                "{par}"
            );
        }
    }
}

#[test]
fn solving_finds_nothing_shorter_and_seeds_vary() {
    let grid = Grid::solved(5, 6);
    for (target, drags) in
        [(grid.clone(), false), (grid.clone(), true), (Speckles(4).of(&grid), true)]
    {
        let (target, mut options) = (text(&target), counting(drags, crate::loopover::level(3)));
        options.repeats = true;
        let mut boards = HashSet::new();
        for seed in 0..4 {
            let made = level(&target, 8, seed, &options).unwrap();
            let (moves, mut told) = (made.text(Lrud).unwrap(), options.clone());
            assert_eq!(apply_with(&target, &moves, &options).unwrap(), made.board);
            told.known_moves = Some(moves.into());
            let found = solve(&made.board, Some(target.as_bytes()), &told).unwrap();
            assert_eq!((made.moves.len(), found.moves.len()), (8, 8));
            options.threads = 1 + seed as usize;
            assert_eq!(level(&target, 8, seed, &options).unwrap(), made);
            assert!(boards.insert(made.board));
        }
    }
}

#[test]
fn a_stopped_search_gives_the_deepest_level_so_far() {
    let mut reports = Vec::new();
    let made = level_with_progress("zx/ab", 3, 1, &Options::default(), |now| {
        reports.push((now.best, now.lower_bound));
        ControlFlow::Break(())
    });
    assert!(made.is_ok_and(|made| made.stopped && made.board == "zx\nab" && made.moves.is_empty()));
    assert_eq!(reports, [(0, 0)]);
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
