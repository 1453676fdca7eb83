//! `shorter_than`, against exhaustive search.

use puzzles::ErrorKind;
use puzzles::loopover::{Effort, Options, Solution, apply_with, check_with, level};

use crate::distances::layers;
use crate::drags::counting;
use crate::families::Look::{Speckles, Stripes};
use crate::free::{self, wanting};
use crate::loopover::{self, at_effort, random_grid, solved};
use crate::simulator::Grid;
use crate::size::sample_or_whole;

fn asking(length: usize, mut options: Options) -> Options {
    options.shorter_than = Some(length);
    options
}

#[track_caller]
fn assert_answers(found: &Solution, asked: usize, distance: usize) {
    let answers = (found.moves.len() < asked, found.lower_bound >= asked, found.stopped);
    assert_eq!(answers, (distance < asked, distance >= asked, false), "{asked}, {distance}");
    assert!(found.lower_bound <= distance);
}

#[test]
fn the_answer_is_that_of_a_breadth_first_search() {
    let shapes = [(2, 2, 4), (2, 4, 10), (3, 3, 8), (2, 6, 5), (4, 4, 3), (5, 4, 3), (2, 17, 2)];
    for ((rows, columns, deepest), drags) in
        shapes.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        for (distance, grids) in
            layers(vec![Grid::solved(rows, columns)], deepest, drags).iter().enumerate()
        {
            for grid in grids.iter().step_by(grids.len().div_ceil(sample_or_whole(2, 6))) {
                for asked in 0..distance + 4 {
                    let options = asking(asked, counting(drags, at_effort(Effort::SHORTEST)));
                    assert_answers(&solved(grid, &options), asked, distance);
                }
            }
        }
    }
}

#[test]
fn it_agrees_with_a_proof_on_pictures_and_parts_with_any_threads() {
    for seed in 0..24 {
        let (rows, columns) = [(3, 4), (2, 6), (4, 4)][seed % 3];
        let look = [None, Some(Stripes(3)), Some(Speckles(rows * columns - 1)), None][seed % 4];
        let [grid, target] = [random_grid(rows, columns, seed as u64), Grid::solved(rows, columns)]
            .map(|grid| look.map_or(grid.clone(), |look| look.of(&grid)));
        let wanted = wanting(&target, |cell| seed < 12 || cell % 3 > 0);
        let mut options = counting(seed % 5 < 2, at_effort(Effort::SHORTEST));
        let distance = free::solved(&grid, &wanted, options.clone()).lower_bound;
        for asked in [distance - 1, distance, distance + 1, distance + 5] {
            options.threads = 1;
            let found = free::solved(&grid, &wanted, asking(asked, options.clone()));
            assert_answers(&found, asked, distance);
            options.threads = 3;
            assert_eq!(free::solved(&grid, &wanted, asking(asked, options.clone())), found);
        }
    }
}

#[test]
fn it_ends_on_boards_that_no_proof_would() {
    for (side, no, yes) in [(5, 19, 25), (6, 24, 45), (30, 400, 3300)] {
        let ask = |asked| {
            solved(&random_grid(side, side, 1), &asking(asked, at_effort(Effort::SHORTEST)))
        };
        assert!(ask(no).lower_bound >= no && ask(yes).moves.len() < yes);
    }
}

#[test]
fn known_moves_answer_it_and_too_little_effort_does_not() {
    let grid = random_grid(6, 6, 1);
    let known = solved(&grid, &loopover::level(3));
    let mut options = asking(known.moves.len() + 1, at_effort(Effort::SHORTEST));
    options.known_moves = Some(known.text(options.notation).unwrap().into());
    assert_eq!(solved(&grid, &options).moves, known.moves);
    let found = solved(&grid, &asking(33, loopover::level(2)));
    assert!(found.lower_bound < 33 && found.moves.len() >= 33 && !found.stopped);
}

#[test]
fn a_level_refuses_it_and_a_replay_ignores_it() {
    let options = asking(0, Options::default());
    assert_eq!(level("AB/CD", 1, 1, &options).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(apply_with("BA/CD", "L0", &options).unwrap(), "AB\nCD");
    assert_eq!(check_with("BA/CD", None, "L0", &options), Ok(1));
}
