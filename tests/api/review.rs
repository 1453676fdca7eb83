//! Reviews of games.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzles::ErrorKind;
use puzzles::loopover::Notation::{Lrud, RowColumn};
use puzzles::loopover::{
    Effort, Move, Options, Review, check_with, invert, review, review_with_progress,
};

use crate::drags::counting;
use crate::families::Look::{Speckles, Stripes};
use crate::families::{Dice, Maker};
use crate::loopover::{letter, level, replayed};
use crate::puzzle::Puzzle;
use crate::repeats::text;
use crate::simulator::Grid;

fn after(grid: &Grid, single: &Move) -> Grid {
    Puzzle::after(grid, (letter(single), single.index.into(), single.amount.into()))
}

/// What holds of every review, even one that was stopped.
fn check_promises(found: &Review, grid: &Grid, target: &str, options: &Options) {
    let Review { positions, solution, .. } = found;
    assert_eq!(positions.len(), found.moves.len() + 1);
    for pair in positions.windows(2) {
        assert!(
            pair[0].best.abs_diff(pair[1].best) <= 1
                && pair[0].lower_bound.abs_diff(pair[1].lower_bound) <= 1,
            "{positions:?}"
        );
    }
    let mut now = grid.clone();
    for (index, position) in positions.iter().enumerate() {
        let is_solved = check_with(text(&now), Some(target.as_bytes()), "", options).is_ok();
        assert_eq!(
            [position.best == 0, position.lower_bound == 0, position.next.is_none()],
            [is_solved; 3]
        );
        assert!(position.lower_bound <= position.best);
        assert!(position.next.is_none_or(|next| after(&now, &next) != now), "{now:?}");
        now = found.moves.get(index).map_or(now.clone(), |played| after(&now, played));
    }
    replayed(grid, solution);
    assert_eq!(
        check_with(text(grid), Some(target.as_bytes()), solution, options),
        Ok(positions[0].best as u64)
    );
    assert_eq!(
        (solution.moves.first().copied(), solution.lower_bound),
        (positions[0].next, positions[0].lower_bound)
    );
}

#[test]
fn each_position_of_a_small_game_is_proven_at_its_true_distance() {
    let mut dice = Dice(1);
    for puzzle in Puzzle::small() {
        for effort in [1, 1, 5, 5] {
            let layer = &puzzle.layers[dice.below(puzzle.layers.len())];
            let (mut grid, moves) = (layer[dice.below(layer.len())].clone(), puzzle.moves());
            let game = Vec::from_iter(
                (0..dice.below(25))
                    .map(|_| dice.pick(&moves))
                    .map(|(way, line, amount)| format!("{way}{line}x{amount}")),
            );
            let mut options = puzzle.options.clone();
            options.effort = Effort::level(effort).unwrap();
            let found =
                review(text(&grid), Some(puzzle.target.as_bytes()), game.join(" "), &options)
                    .unwrap();
            check_promises(&found, &grid, &puzzle.target, &options);
            for (index, position) in found.positions.iter().enumerate() {
                let distance = puzzle.distance(&grid).unwrap();
                assert!((position.lower_bound..=position.best).contains(&distance));
                assert!(effort == 1 || position.lower_bound == position.best);
                assert!(position.next.is_none_or(|next| {
                    puzzle.distance(&after(&grid, &next)).unwrap() < position.best
                }));
                grid = found.moves.get(index).map_or(grid.clone(), |played| after(&grid, played));
            }
        }
    }
}

#[test]
fn any_shape_picture_measure_and_stop_keeps_the_promises() {
    let mut dice = Dice(2);
    for seed in 0..40 {
        let [rows, columns] = [(); 2].map(|()| dice.pick(&[2, 4, 5, 9, 16]));
        let (drags, look) =
            (seed % 2 == 0, dice.pick(&[None, Some(Stripes(2)), Some(Speckles(3))]));
        let maker = Maker::new(rows, columns, seed)
            .drags(dice.pick(&[3, 40]), if drags { usize::MAX } else { 2 });
        let seen = |grid: &Grid| look.map_or(grid.clone(), |look| look.of(grid));
        let (grid, mut target) = (seen(&maker.grid), text(&seen(&Grid::solved(rows, columns))));
        let mut options = counting(drags, level(2));
        (options.repeats, options.wildcard) = (true, Some("?".into()));
        if seed % 5 == 0 {
            target = format!(
                "{}\n{}",
                target.rsplit_once('\n').unwrap().0,
                vec!["?"; columns].join(",")
            );
        }
        options.time_limit = (seed % 3 == 0).then_some(Duration::ZERO);
        let found = review(
            text(&grid),
            Some(target.as_bytes()),
            invert(maker.history()).unwrap(),
            &options,
        )
        .unwrap();
        check_promises(&found, &grid, &target, &options);
        assert!(
            found.positions.iter().rev().zip(0..).all(|(position, left)| position.best <= left)
        );
        assert!(!found.stopped || seed % 3 == 0);
    }
}

#[test]
fn a_stopped_review_never_hints_at_a_move_that_changes_nothing() {
    let (grid, mut options) =
        (Grid { columns: 4, tiles: vec![0, 1, 0, 1, 2, 3, 2, 3] }, counting(true, level(1)));
    (options.repeats, options.time_limit) = (true, Some(Duration::ZERO));
    let found = review(text(&grid), Some(text(&grid).as_bytes()), "R0 R1 R1", &options).unwrap();
    check_promises(&found, &grid, &text(&grid), &options);
}

#[test]
fn the_default_effort_proves_every_position_of_a_4x4_game() {
    let maker = Maker::new(4, 4, 1).shifts(40);
    let found =
        review(maker.grid.text(), None, invert(maker.history()).unwrap(), &Options::default())
            .unwrap();
    assert!(
        found.positions.len() == 41
            && found.positions.iter().all(|position| position.best == position.lower_bound)
    );
}

#[test]
fn a_higher_effort_is_never_worse_and_a_callback_stops_the_shortest() {
    let (grid, target) = (Maker::new(6, 6, 1).shuffle(|_, _| true).grid, Grid::solved(6, 6).text());
    let [low, high] =
        [2, 3].map(|effort| review(grid.text(), None, "L0 U1 R2 D3", &level(effort)).unwrap());
    assert!(low.positions.iter().zip(&high.positions).all(|(low, high)| high.best <= low.best));
    let (mut options, mut reports) = (Options::default(), 0);
    options.effort = Effort::SHORTEST;
    let stop = |now: puzzles::loopover::Progress| {
        assert!(0 < now.lower_bound && now.lower_bound < now.best && now.best < 200);
        reports += 1;
        if reports == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let stopped = review_with_progress(grid.text(), None, "L0 U1 R2 D3", &options, stop).unwrap();
    assert!(stopped.stopped && stopped.solution.stopped && reports == 3);
    check_promises(&stopped, &grid, &target, &options);
}

#[test]
fn moves_are_counted_by_the_measure_up_to_the_limit() {
    let count = |moves: &str, drags, notation| {
        let mut options = counting(drags, level(1));
        options.notation = notation;
        review("CAB/DEF", None, moves, &options)
            .map(|found| found.moves.len())
            .map_err(|error| error.kind())
    };
    assert_eq!([count("L0x3 U1", false, Lrud), count("L0x3 L0", true, Lrud)], [Ok(4), Ok(2)]);
    assert_eq!(
        [count("0R0", false, RowColumn), count("0R0 2147483647C1", true, RowColumn)],
        [Ok(0), Ok(2)]
    );
    assert_eq!(count("L0x10000", false, Lrud), Ok(10_000));
    assert_eq!(
        [count("L0x10000 U0", false, Lrud), count("L0x2147483647", false, Lrud)],
        [Err(ErrorKind::TooLarge); 2]
    );
    assert_eq!(count("L2", false, Lrud), Err(ErrorKind::Moves));
    assert_eq!(
        review("BAC/DEF/GHI", None, "", &level(1)).unwrap_err().kind(),
        ErrorKind::Impossible
    );
    let mut options = level(1);
    options.shorter_than = Some(3);
    assert_eq!(review("BA/CD", None, "", &options).unwrap_err().kind(), ErrorKind::Argument);
}
