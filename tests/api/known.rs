//! Known moves, and the random moves that make levels.

use puzzles::ErrorKind;
use puzzles::loopover::Notation::{Lrud, RowColumn};
use puzzles::loopover::{Move, Options, apply, format_moves, random_moves, solve};

use crate::families::{Dice, Maker};
use crate::loopover::{level, solved};
use crate::simulator::Grid;

fn knowing(moves: &str, effort: u32) -> Options {
    let mut options = level(effort);
    options.known_moves = Some(moves.into());
    options
}

fn written(moves: &[Move]) -> String {
    format_moves(moves, Lrud).unwrap()
}

#[test]
fn no_effort_is_longer_than_the_moves_that_made_or_solve_the_board() {
    for (rows, columns, count) in [(2, 2, 9), (5, 5, 12), (9, 30, 250), (40, 40, 900)] {
        let maker = Maker::new(rows, columns, 1).shifts(count);
        for effort in 1..=3 {
            let way_back = solved(&maker.grid, &knowing(&maker.history(), effort)).moves;
            assert!(way_back.len() <= count);
            let again = solved(&maker.grid, &knowing(&written(&way_back), 1)).moves;
            assert!(again.len() <= way_back.len());
        }
    }
}

#[test]
fn a_wandering_history_is_shortened() {
    let maker = Maker::new(20, 20, 1).wander(400);
    let [tidied, shortened] =
        [1, 5].map(|effort| solved(&maker.grid, &knowing(&maker.history(), effort)).moves.len());
    assert!(shortened < tidied && tidied < 400, "{shortened}, {tidied}");
}

#[test]
fn a_long_drag_counts_the_short_way_round() {
    let maker = Maker::new(30, 30, 1).shifts(200);
    let (mut grid, mut options) = (Grid::solved(30, 30), knowing("2147483647R0 31C1 -31C1", 1));
    options.notation = RowColumn;
    grid.drag('R', 0, 2147483647 % 30);
    assert_eq!(solved(&grid, &options).moves.len(), 7);
    let padded = maker.history() + &"D3 ".repeat(30);
    assert!(solved(&maker.grid, &knowing(&padded, 1)).moves.len() <= 200);
}

#[test]
fn moves_that_lead_nowhere_are_an_error() {
    let kind = |board, moves| {
        solve(board, None, &knowing(moves, 1)).map(drop).map_err(|error| error.kind())
    };
    assert_eq!(kind("BCA/DEF", "U0"), Err(ErrorKind::Moves));
    assert_eq!(kind("BCA/DEF", ""), Err(ErrorKind::Moves));
    assert_eq!(kind("BCA/DEF", "L9"), Err(ErrorKind::Moves));
    assert_eq!(kind("BAC/DEF/GHI", "U0"), Err(ErrorKind::Impossible));
    assert_eq!(kind("ABC/DEF", ""), Ok(()));
}

#[test]
fn following_the_hints_ends_and_a_solved_board_gets_none() {
    let (mut board, mut hints) = ("DABC/HEFG/IJKL/MNOP".to_string(), "L0 L1".to_string());
    for (played, inverse) in [("L1", "R1"), ("L0", "R0")] {
        board = apply(&board, played, Lrud).unwrap();
        hints = written(
            &solve(&board, None, &knowing(&format!("{inverse} {hints}"), 1)).unwrap().moves,
        );
    }
    assert_eq!(hints, "");
}

#[test]
fn random_moves_never_cancel() {
    let mut dice = Dice(1);
    for seed in 0..200 {
        let (rows, columns, count) = (2 + dice.below(6), 2 + dice.below(6), dice.below(300));
        let moves = written(&random_moves(rows as u32, columns as u32, count, seed).unwrap());
        let moves: Vec<_> = moves.split_whitespace().collect();
        assert_eq!(moves.len(), count);
        let is_row = |single: &str| single.starts_with(['L', 'R']);
        for run in moves.chunk_by(|a, b| is_row(a) == is_row(b)) {
            for single in run {
                let on_line: Vec<_> =
                    run.iter().filter(|other| other[1..] == single[1..]).collect();
                assert!(on_line.iter().all(|other| *other == single));
                assert!(2 * on_line.len() <= if is_row(single) { columns } else { rows });
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_moves_in_every_release() {
    assert_eq!(written(&random_moves(8, 8, 10, 1).unwrap()), "U6 D0 L1 D3 D3 R0 D3 L2 U4 D5");
    assert_eq!(written(&random_moves(2, 300, 6, u64::MAX).unwrap()), "U154 U86 D261 U26 D15 D92");
}

#[test]
fn random_moves_have_limits() {
    let kind = |rows, count| random_moves(rows, 4, count, 1).unwrap_err().kind();
    assert_eq!(kind(1, 5), ErrorKind::Argument);
    assert_eq!([kind(4097, 5), kind(4, 10_000_001)], [ErrorKind::TooLarge; 2]);
}
