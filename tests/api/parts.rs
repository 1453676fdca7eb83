//! A proof in parts.

use std::collections::HashSet;
use std::time::Duration;

use puzzles::ErrorKind;
use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{
    Effort, Options, Solution, all_shortest, check_with, fingerprint, level, solve,
};

use crate::drags::counting;
use crate::families::Look::{Speckles, Stripes};
use crate::families::Maker;
use crate::loopover::at_effort;
use crate::repeats::text;
use crate::simulator::Grid;

fn asking(shorter_than: usize, part: u32, parts: u32, mut options: Options) -> Options {
    (options.shorter_than, options.part, options.parts) = (Some(shorter_than), part, parts);
    options
}

/// The solutions of those parts that have one.
fn finds(
    board: &str,
    target: &str,
    shorter_than: usize,
    parts: u32,
    options: &Options,
) -> Vec<Solution> {
    let search = |part| {
        solve(board, Some(target.as_bytes()), &asking(shorter_than, part, parts, options.clone()))
    };
    let found = (1..=parts).filter_map(|part| {
        search(part).map_err(|error| assert_eq!(error.kind(), ErrorKind::NotFound)).ok()
    });
    let check = |found: &Solution| {
        let length = check_with(board, Some(target.as_bytes()), found, options).unwrap() as usize;
        assert!(length < shorter_than && !found.stopped);
    };
    found.inspect(check).collect()
}

/// Most of these levels have a single solution, which is longer than the moves that decide its part.
#[test]
fn the_parts_lose_no_solution_and_each_is_in_one() {
    let mut were_split = 0;
    for (rows, columns, look, drags, par) in [
        (4, 4, None, false, 10),
        (5, 4, None, true, 8),
        (5, 5, Some(Speckles(3)), false, 7),
        (4, 6, Some(Stripes(4)), true, 6),
        (16, 3, None, false, 7),
    ] {
        let solved = Grid::solved(rows, columns);
        let target = text(&look.map_or(solved.clone(), |look| look.of(&solved)));
        let mut options = counting(drags, at_effort(Effort::SHORTEST));
        options.repeats = true;
        for seed in 0..6 {
            let (board, parts) =
                (level(&target, par, seed, &options).unwrap().board, [1, 2, 7][seed as usize % 3]);
            assert!(finds(&board, &target, par, parts, &options).is_empty());
            let found = finds(&board, &target, par + 1, parts, &options);
            assert!(
                !found.is_empty() && found.iter().all(|found| found.lower_bound <= par),
                "{board}"
            );
            assert!(!finds(&board, &target, par + 2, parts, &options).is_empty(), "{board}");
            let count = all_shortest(&board, Some(target.as_bytes()), 0, &options).unwrap().count;
            were_split += usize::from(count == 1 && parts == 7 && found.len() == 1);
        }
    }
    assert!(were_split >= 3, "{were_split}");
}

#[test]
fn a_symmetric_board_keeps_a_solution_in_some_part() {
    let (board, target) = (Maker::new(4, 4, 1).mirror(0).grid.text(), Grid::solved(4, 4).text());
    let shortest = solve(&board, None, &at_effort(Effort::SHORTEST)).unwrap().moves.len();
    assert!(finds(&board, &target, shortest, 5, &Options::default()).is_empty());
    assert!(!finds(&board, &target, shortest + 1, 5, &Options::default()).is_empty());
}

#[test]
fn the_split_does_not_depend_on_threads_the_effort_or_known_moves() {
    let (target, mut options) = (Grid::solved(4, 5).text(), Options::default());
    let made = level(&target, 15, 1, &options).unwrap();
    let with_solutions = |options: &Options| {
        Vec::from_iter((1..=6).filter(|&part| {
            solve(&made.board, None, &asking(16, part, 6, options.clone())).is_ok()
        }))
    };
    let plain = with_solutions(&options);
    (options.threads, options.effort) = (3, Effort::FASTEST);
    options.known_moves =
        Some(format!("{} {}", made.solution.text(Lrud).unwrap(), "L0 U0 R0 D0 ".repeat(3)).into());
    assert!(plain.len() < 6 && with_solutions(&options) == plain);
}

#[test]
fn a_fingerprint_changes_with_all_that_the_split_depends_on() {
    let of = |board, target: &str, shorter_than, parts, drags| {
        let options = asking(shorter_than, 1, parts, counting(drags, Options::default()));
        fingerprint(board, Some(target.as_bytes()), &options).unwrap()
    };
    let all = [
        of("BAC/DEF", "ABC/DEF", 5, 2, false),
        of("BCA/DEF", "ABC/DEF", 5, 2, false),
        of("BAC/DEF", "ABC/DFE", 5, 2, false),
        of("BA/CD/EF", "AB/CD/EF", 5, 2, false),
        of("BAC/DEF", "ABC/DEF", 6, 2, false),
        of("BAC/DEF", "ABC/DEF", 5, 3, false),
        of("BAC/DEF", "ABC/DEF", 5, 2, true),
    ];
    assert_eq!(HashSet::from(all).len(), all.len());
}

#[test]
fn faults_have_their_kinds() {
    let kind = |board: &str, options| solve(board, None, &options).unwrap_err().kind();
    let plain = |shorter_than, part, parts| asking(shorter_than, part, parts, Options::default());
    let mut no_question = plain(1, 1, 1);
    no_question.shorter_than = None;
    for options in
        [plain(0, 1, 1), plain(5, 0, 2), plain(5, 3, 2), plain(5, 1, 1_000_001), no_question]
    {
        assert_eq!(kind("BA/CD", options), ErrorKind::Argument);
    }
    assert_eq!(kind("BAC/DEF/GHI", plain(5, 2, 2)), ErrorKind::Impossible);
    let hard = puzzles::loopover::scramble(5, 5, 1).unwrap();
    assert_eq!(kind(&hard, plain(17, 1_000_000, 1_000_000)), ErrorKind::NotFound);
    // The bound alone answers this, for every part.
    assert_eq!(
        kind(&puzzles::loopover::scramble(16, 16, 1).unwrap(), plain(140, 1, 64)),
        ErrorKind::NotFound
    );
    let deep = counting(true, plain(5000, 1, 2));
    assert_eq!(kind(&puzzles::loopover::scramble(128, 128, 1).unwrap(), deep), ErrorKind::Memory);
    let mut late = plain(23, 1, 2);
    late.time_limit = Some(Duration::ZERO);
    assert_eq!(kind(&hard, late), ErrorKind::Stopped);
    assert_eq!(
        kind(&Maker::new(2, 130, 1).shifts(9).grid.text(), counting(true, plain(9, 1, 2))),
        ErrorKind::TooLarge
    );
    assert_eq!(level("AB/CD", 1, 1, &plain(5, 1, 2)).unwrap_err().kind(), ErrorKind::Argument);
}
