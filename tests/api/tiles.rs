//! Tiles that are emoji, accented letters or names, and arrays as NumPy prints them.

use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{Options, apply, apply_with, check, check_with, solve};
use puzzles::{ErrorKind, block};

use crate::loopover::level;
use crate::{Dice, cases};

fn options(repeats: bool) -> Options {
    let mut options = level(2);
    options.repeats = repeats;
    options
}

#[test]
fn the_sample_texts_are_solved_as_their_plain_twins() {
    for case in cases(include_str!("../cases/tiles.jsonl")) {
        let solved = |board: &str, target: &str| {
            let (board, target) = (case[board].as_str().unwrap(), case[target].as_str());
            solve(board, target.map(str::as_bytes), &options(case["repeats"] == true))
        };
        if let Some(word) = case["refused"].as_str() {
            assert!(solved("text", "target").unwrap_err().to_string().contains(word), "{case}");
            continue;
        }
        assert_eq!(solved("text", "target"), Ok(solved("same_as", "same_target").unwrap()));
    }
}

#[test]
fn distinct_tiles_are_code_points_if_they_can_be_and_the_target_follows_the_board() {
    assert_eq!(apply("🇫🇷\n🇩🇪", "U0", Lrud).unwrap(), "🇩🇷\n🇫🇪");
    assert_eq!(check("🇫🇷 🇩🇪\n🇮🇹 🇺🇸", Some("🇩🇪🇫🇷\n🇮🇹🇺🇸".as_bytes()), "L0", Lrud), Ok(1));
    assert_eq!(
        check_with("🇫x🇷\nxxx", Some("🇫🇷x\nxxx".as_bytes()), "L0 U0", &options(true))
            .map_err(|error| error.kind()),
        Err(ErrorKind::NotSolved)
    );
    assert_eq!(apply_with(r#"["\u2764\ufe0fa", "aa"]"#, "L0", &options(true)).unwrap(), "a❤️\naa");
    assert_eq!(apply("❤️a\n❤️\u{200d}🔥b", "", Lrud).unwrap(), "❤️a\n❤️\u{200d}🔥b");
}

#[test]
fn faults_name_their_cause_and_count_code_points() {
    for (board, repeats, column, words) in [
        ("❤️ab\ncde\n❤️❤️", true, 5, "has 2 cells; expected 3"),
        ("a \u{fe0f}\nb c", false, 3, "invisible"),
        ("a b_\nc d", false, 3, "'b_' is not a tile"),
        ("a ##b\nc d", false, 3, "not a tile"),
        ("0\n0\n1", true, 1, "is 3x1"),
        ("[[ 1  2 ...  8  9]\n [10 11 ... 17 18]]", false, 9, "NumPy"),
        ("[[1 2]\n ...\n [7 8]]", true, 2, "NumPy"),
        ("[[1 2 3]\n [4 5]]", false, 6, "has 2 cells"),
        ("[[1, 2 3], [4, 5, 6]]", false, 8, "expected a comma"),
    ] {
        let error = apply_with(board, "", &options(repeats)).unwrap_err();
        assert!(error.column() == Some(column) && error.to_string().contains(words), "{error}");
    }
    let error = solve("#1 #2\n#3 #4", None, &options(false)).unwrap_err();
    assert!(error.to_string().contains("pass a target"), "{error}");
    let error = solve("❤a/aa", Some("❤️a/aa".as_bytes()), &options(true)).unwrap_err();
    assert!(error.kind() == ErrorKind::Target && error.to_string().contains("board has 0"));
}

#[test]
fn older_forms_keep_their_meaning() {
    assert_eq!(apply_with("a-b c-d", "", &options(true)).unwrap(), "a-b\nc-d");
    assert_eq!(apply("[ab cd]", "", Lrud).unwrap(), "[ab\ncd]");
    assert_eq!(apply("# a_b\nc d\ne f", "", Lrud).unwrap(), "c d\ne f");
}

#[test]
fn numpy_and_statements_are_read() {
    assert_eq!(apply("[[ 1  2\n   3]\n [ 4  5\n   6]]", "", Lrud).unwrap(), "1 2 3\n4 5 6");
    assert_eq!(apply("[2 3 1 4]", "", Lrud).unwrap(), "2 3\n1 4");
    assert_eq!(apply("[['a' ']']\n [',' 'b']]", "", Lrud).unwrap(), "a ]\n, b");
    assert_eq!(block::to_plain("[['b' '.']\n ['.' '$']]").unwrap(), "b.\n.$");
    for moves in [r#"["R0"];"#, "{'R0'},\n"] {
        assert_eq!(apply("AB/CD", moves, Lrud).unwrap(), "BA\nCD");
    }
    assert!(apply("AB/CD", r#"["R0"];;"#, Lrud).is_err());
}

/// Shifts bring together tiles that would join, and make first rows that look like headings.
#[test]
fn every_arrangement_reads_back() {
    let pieces =
        ["🇫", "🇷", "🇩🇪", "❤️", "👍", "🏽", "e", "\u{301}", "#", ":", "2", "3", "a_b", "#0f0"];
    let (mut dice, mut boards) = (Dice(1), 0);
    for _ in 0..20_000 {
        let (options, gap) = (options(dice.below(2) == 0), dice.pick(&["", " "]));
        let columns = 2 + dice.below(2);
        let mut row = || Vec::from_iter((0..columns).map(|_| dice.pick(&pieces))).join(gap);
        let board = [row(), row(), row()].join("\n");
        if let Ok(turned) = apply_with(&board, "L0 U0 U1", &options) {
            let back = check_with(&turned, Some(board.as_bytes()), "D1 D0 R0", &options);
            assert_eq!(back, Ok(3), "{board:?} as {turned:?}");
            boards += 1;
        }
    }
    assert!(boards > 3000, "{boards}");
}
