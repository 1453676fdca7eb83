//! Applying, checking and writing moves.

use proptest::collection::vec;
use proptest::prelude::*;
use puzzles::ErrorKind;
use puzzles::loopover::Notation::{Lrud, LrudFrom1, Programmer, RowColumn};
use puzzles::loopover::{
    Direction, Move, Options, apply, check, convert, format_moves, invert, invert_with, solve,
};

use crate::loopover::letter;
use crate::seeded;
use crate::simulator::Grid;

const BOARD: &str = "ABCD\nEFGH\nIJKL";

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_notation_plays_as_the_simulator_does(
        (rows, columns) in (2..9_usize, 2..9_usize),
        choices in vec((0..4_usize, 0..8_usize, 1..4_usize), 0..60),
    ) {
        use Direction::{Down, Left, Right, Up};
        let (start, mut moves) = (Grid::solved(rows, columns), Vec::new());
        for (way, line, repeats) in choices {
            let (direction, index) = ([Left, Right, Up, Down][way], line % [rows, columns][way / 2]);
            moves.extend(vec![Move { direction, index: index as u16, amount: 1 }; repeats]);
        }
        let mut end = start.clone();
        moves.iter().for_each(|single| end.shift(letter(single), single.index.into()));
        for notation in [Lrud, RowColumn, LrudFrom1, Programmer] {
            let text = format_moves(&moves, notation).unwrap();
            prop_assert_eq!(apply(start.text(), &text, notation).unwrap(), end.text());
            let length = check(start.text(), Some(end.text().as_bytes()), &text, notation);
            prop_assert_eq!(length, Ok(moves.len() as u64));
            let undone = invert(convert(&text, notation, Lrud).unwrap()).unwrap();
            prop_assert_eq!(apply(end.text(), undone, Lrud).unwrap(), start.text());
        }
    }
}

#[test]
fn a_list_of_moves_may_be_written_in_many_ways() {
    let expected = apply(BOARD, "L0 L0 U2", Lrud).unwrap();
    assert_eq!(expected, "CDGB\nEFKH\nIJAL");
    for moves in [
        "l0,l0, u2",
        "\u{feff}L0\r\nL0\rU02\r\n\r\n",
        r#"["L0", "L0", "U2"]"#,
        "{'L0',\n 'L0',\n 'U2',\n}",
        "[L0, L0, U2]",
        r#""L0 L0\nU2""#,
        r"L0\nL0\nU2",
        "\"L0\";\"L0\";\"U2\";;",
        "# my solution\nL0\tL0\u{a0}U2",
        r#"["\u004c0", "L0 U2"]"#,
        r#"new String[] {"L0", "L0", "U2"};"#,
        "L0 L0 // the top row, which isn't \"right\": R1\r\nU2//done",
        "// by hand\nMy solution: // (3)\nL0 L0 (2)\nU2, (1), // in C:\\new\n// end",
        "L0x2 // first:\nU2",
        "L0x2 (2)\rU2",
        r"L0 L0 (2) // row\nU2 (1)",
        r#""L0 L0 // row\nU2 (1) \/\/ column""#,
        "\"L0x2 // first:\"\n\"U2\"",
        r#"["L0 // it's [one]", "L0", "U2 (3)"] (3) // a list"#,
        "// a list\n[L0, // first ]\n 'L0', // don't\n U2]",
    ] {
        assert_eq!(apply(BOARD, moves, Lrud).as_ref(), Ok(&expected), "{moves}");
    }
    for empty in ["", " \n", "[]", "\"\""] {
        assert_eq!(apply(BOARD, empty, Lrud).unwrap(), BOARD);
    }
}

#[test]
fn row_column_moves_have_defaults_and_wrap() {
    for (written, meaning) in [
        ("R", "R0"),
        ("-2r1 c3", "L1 L1 D3"),
        ("-C0'", "U3"),
        ("R'", "R2"),
        ("\u{2212}2R0\u{2019} \u{2212}C", "L2 L2 U0"),
        ("R // first:\nC' // it's last", "R0 D3"),
        ("0R1 4R1", ""),
        ("2147483647R0 -2147483647C1", "L0 U1"),
        (r#"["-C0'", "2R1"]"#, "U3 R1 R1"),
    ] {
        assert_eq!(apply(BOARD, written, RowColumn), apply(BOARD, meaning, Lrud), "{written}");
    }
    assert_eq!(check(BOARD, None, "2000000000R0 -2000000000R1", RowColumn), Ok(4_000_000_000));
}

#[test]
fn row_column_text_merges_neighbours_and_always_has_the_amount() {
    let (left, down) = (
        Move { direction: Direction::Left, index: 0, amount: 1 },
        Move { direction: Direction::Down, index: 12, amount: 1 },
    );
    assert_eq!(format_moves(&[left, left, down, left], RowColumn).unwrap(), "-2R0 1C12 -1R0");
}

#[test]
fn a_faulty_move_is_named_with_its_place() {
    for (moves, notation, place, words) in [
        ("L0 1C0", Lrud, (1, 4), "choose the row-column notation"),
        ("R0\n  L0", RowColumn, (2, 3), "choose the LRUD notation"),
        ("L0 L3", Lrud, (1, 4), "'L3' is off the board"),
        ("U4", Lrud, (1, 1), "a column from 0 to 3"),
        ("U4294967296", Lrud, (1, 1), "off the board"),
        ("L1 L0", LrudFrom1, (1, 4), "an index from 1"),
        ("U5", LrudFrom1, (1, 1), "a column from 1 to 4"),
        ("L0 (2) U1", Lrud, (1, 4), "'(2)' is not a move"),
        ("[L0, (2), U1]", Lrud, (1, 6), "'(2)' is not a move"),
        ("L0(2)", Lrud, (1, 1), "not a move"),
        ("L0 / U1", Lrud, (1, 4), "not a move"),
        (r"L0 // é→\nX1", Lrud, (1, 11), "'X1'"),
        ("L0x2 U1:\nL0", Lrud, (1, 6), "not a move"),
        ("L0L0", Lrud, (1, 1), "not a move"),
        ("L", Lrud, (1, 1), "not a move"),
        ("L0 U1:\nL0", Lrud, (1, 4), "not a move"),
        ("2147483648R0", RowColumn, (1, 1), "too far"),
        (r#"["L0", "X1"]"#, Lrud, (1, 9), "'X1'"),
        (r#"["L0""#, Lrud, (1, 1), "never closed"),
    ] {
        let error = apply(BOARD, moves, notation).unwrap_err();
        let found = (error.kind(), error.line().zip(error.column()));
        assert_eq!(found, (ErrorKind::Moves, Some(place)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn check_names_the_first_misplaced_tile() {
    let error = check(BOARD, None, "R1", Lrud).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotSolved);
    assert!(error.to_string().contains("tile 'H'"), "{error}");
}

#[test]
fn check_names_the_twin_notation_only_if_that_solves_the_board() {
    let board = apply(BOARD, "R0 D2", Lrud).unwrap();
    for (moves, notation, kind, twin) in [
        ("U3 L1", Lrud, ErrorKind::NotSolved, Some("lrud-from-1,")),
        ("U3 L1 U4 D4", Lrud, ErrorKind::Moves, Some("lrud-from-1,")),
        ("U2 L0", LrudFrom1, ErrorKind::Moves, Some("lrud,")),
        ("C2 -R", RowColumn, ErrorKind::NotSolved, Some("programmer,")),
        ("-C2 -R", Programmer, ErrorKind::NotSolved, Some("row-column,")),
        ("U3 L2", Lrud, ErrorKind::NotSolved, None),
    ] {
        let error = check(&board, None, moves, notation).unwrap_err();
        let message = error.to_string();
        let named = message.split_once("in the notation ").and_then(|it| it.1.split(' ').next());
        assert_eq!((error.kind(), named), (kind, twin), "{message}");
    }
}

#[test]
fn apply_keeps_spellings_and_needs_no_order() {
    assert_eq!(apply("007,x9\nα,Q", "R0", Lrud).unwrap(), "x9 007\nα Q");
    assert_eq!(apply("[['a','b'],['c','d']]", "D1", Lrud).unwrap(), "a d\nc b");
    assert_eq!(apply("ab/cd", "D1", Lrud).unwrap(), "ad\ncb");
}

#[test]
fn a_move_carries_its_amount_into_every_function() {
    let (board, mut options) = ("DEABC/FGHIJ", Options::default());
    options.drags = true;
    let solution = solve(board, None, &options).unwrap();
    assert_eq!(solution.moves, [Move { direction: Direction::Left, index: 0, amount: 2 }]);
    assert_eq!(solution.moves[0].to_string(), "L0x2");
    assert_eq!(format_moves(&solution.moves, RowColumn).unwrap(), "-2R0");
    assert_eq!(apply(board, &solution, RowColumn).unwrap(), "ABCDE\nFGHIJ");
    assert_eq!(invert(&solution).unwrap(), "R0x2");
    assert_eq!(format_moves(&[Move { amount: 0, ..solution.moves[0] }], Lrud).unwrap(), "");
}

#[test]
fn moves_are_rewritten_without_a_board() {
    for (moves, from, to, expected) in [
        ("L0 l00, L0x3 L0x1 L0 R0 R0 D0", Lrud, RowColumn, "-2R0 -3R0 -1R0 -1R0 2R0 1C0"),
        ("L0 L0 u11X70000 L0x1", Lrud, Lrud, "L0 L0 U11x70000 L0"),
        ("-3R0 0C1' C", RowColumn, Lrud, "L0x3 D0"),
        ("R1 0C2 R1 R1' R1' 1R1'", RowColumn, RowColumn, "2R1 2R1' 1R1'"),
        ("[\"D99999999999999999999\"]", Lrud, RowColumn, "1C99999999999999999999"),
        ("", Lrud, RowColumn, ""),
        ("L0 R9 U19x2 D999", Lrud, LrudFrom1, "L1 R10 U20x2 D1000"),
        ("L1 R10 U20x2 D01000 D101", LrudFrom1, Lrud, "L0 R9 U19x2 D999 D100"),
        ("U1 U1 D2 R1 L3", LrudFrom1, Programmer, "2C0 -1C1 1R0 -1R2"),
        ("2C0' -R1", Programmer, RowColumn, "-2C0' -1R1"),
    ] {
        assert_eq!(convert(moves, from, to).unwrap(), expected);
    }
    assert_eq!(invert("L0x3 U1").unwrap(), "D1 R0x3");
    let mut options = Options::default();
    options.notation = RowColumn;
    assert_eq!(invert_with("-12R10 0R1 C3' C3'", &options).unwrap(), "-1C3' -1C3' 12R10");

    let error = convert("R0\n-C0'", RowColumn, Lrud).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Moves, Some(2)));
    assert_eq!(invert("L0 X1"), apply(BOARD, "L0 X1", Lrud));
    assert_eq!(invert("L0x2147483648"), apply(BOARD, "L0x2147483648", Lrud));
}
