//! The vector code against the plain definition, and each instruction set against the others.

use std::ops::ControlFlow;

use super::weights::WEIGHTS;
use super::*;
use crate::loopover::board::Place;
use crate::loopover::moves::Axis;
use crate::loopover::{Solution, scramble, solvable_board};

/// Every instruction set that can run here, the one without vectors first.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels
}

fn random_board(rows: u32, columns: u32, seed: u64) -> Board {
    solvable_board(scramble(rows, columns, seed).unwrap().as_bytes(), None).unwrap()
}

fn plain_score(shape: Shape, board: &[u8]) -> i32 {
    let homes = board.iter().map(|&tile| shape.place(tile.into()));
    let tiles: Vec<(Place, Place)> = shape.places().zip(homes).collect();
    let mut score = 0;
    for (index, &(place, home)) in tiles.iter().enumerate() {
        score += WEIGHTS.misplaced * i32::from(place != home);
        for axis in Axis::BOTH {
            let (ring, drift) = (shape.length(axis), shape.gap(axis, home, place));
            score += WEIGHTS.away.at(drift, ring);
            for &(other_place, other_home) in &tiles[..index] {
                let twist = drift - shape.gap(axis, other_home, other_place);
                let is_crossed = home.along(axis) == other_home.along(axis);
                let shares = |a: Place, b: Place| a.line(axis) == b.line(axis);
                score += match (shares(place, other_place), shares(home, other_home)) {
                    (true, true) => WEIGHTS.both.at(twist, ring) - WEIGHTS.together,
                    (true, false) => {
                        WEIGHTS.now.at(twist, ring) - WEIGHTS.crossed * i32::from(is_crossed)
                    }
                    (false, true) => WEIGHTS.target.at(twist, ring),
                    (false, false) => 0,
                };
            }
        }
    }
    score
}

#[test]
fn changes_are_differences_of_the_plain_score() {
    for (rows, columns) in [(2, 2), (2, 7), (5, 5), (6, 3), (7, 7), (8, 7)] {
        let shape = Shape { rows: rows as usize, columns: columns as usize };
        let geometry = Geometry::new(shape, 0).unwrap();
        let homes = (0..70).flat_map(|seed| random_board(rows, columns, seed).homes);
        let boards: Vec<u8> = homes.map(|home| shape.index(home) as u8).collect();
        let changes = levels().into_iter().map(|level| Scorer::new(shape, level).changes(&boards));
        let changes: Vec<_> = changes.map(Result::unwrap).collect();
        for (index, board) in boards.chunks(shape.tiles()).enumerate() {
            let mut child = board.to_vec();
            for (number, shift) in geometry.moves.iter().enumerate() {
                geometry.build_child(board, number, &mut child);
                let expected = plain_score(shape, &child) - plain_score(shape, board);
                let change = changes[0].of_move(number)[index];
                assert!(changes.iter().all(|all| all.of_move(number)[index] == change));
                // On longer lines, `set_twists` cuts the largest sums short.
                if shape.length(shift.axis()) <= 7 {
                    assert_eq!(i32::from(change), expected, "{rows}x{columns}, {shift:?}");
                }
            }
        }
    }
}

#[test]
fn every_instruction_set_takes_the_same_paths() {
    for (rows, columns, width) in [(4, 4, 5000), (5, 6, 700), (3, 16, 100), (12, 13, 20)] {
        let board = random_board(rows, columns, 1);
        let paths = |level| {
            let moves = vec![Move::new(Axis::Row, 0, true); 1000];
            let first = Solution { moves, lower_bound: 0, stopped: false };
            let mut go_on = |_| ControlFlow::Continue(());
            let mut search = Search::new(first, 1, None, &mut go_on);
            Beam { width, seed: 1, level }.paths(&board, &mut search).unwrap()
        };
        let all: Vec<_> = levels().into_iter().map(paths).collect();
        assert!(!all[0].is_empty() && all.iter().all(|paths| *paths == all[0]));
    }
}
