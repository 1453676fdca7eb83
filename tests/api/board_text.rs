//! Particular texts: the ways of writing a board, and the messages for faulty ones.

use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{apply, check, format_moves, solve};
use puzzles::{Error, ErrorKind, block};

use crate::cases;
use crate::loopover::level;

fn fault(board: impl AsRef<[u8]>, target: Option<&str>) -> Error {
    solve(board, target.map(str::as_bytes), &level(1)).unwrap_err()
}

#[track_caller]
fn assert_says(error: &Error, kind: ErrorKind, words: &str) {
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn the_sample_texts_read_as_listed() {
    for case in cases(include_str!("../cases/board-text.jsonl")) {
        let read = |text: &str| match case["puzzle"].as_str() {
            Some("block") => block::to_plain(text),
            _ => format_moves(&solve(text, None, &level(1))?.moves, Lrud),
        };
        if let Some(target) = case["target"].as_str() {
            let length = check(case["text"].as_str().unwrap(), Some(target.as_bytes()), "", Lrud);
            assert_eq!(length.ok(), case["moves"].as_u64(), "{case}");
            continue;
        }
        let result = read(case["text"].as_str().unwrap());
        if let Some(plain) = case["same_as"].as_str() {
            assert_eq!(result, Ok(read(plain).unwrap()), "{case}");
            continue;
        }
        let error = result.expect_err(&case.to_string());
        assert_eq!(error.kind(), ErrorKind::Board, "{case}");
        let is_misleading = |words| error.to_string().contains(words);
        assert!(!case["never_says"].as_str().is_some_and(is_misleading), "{case}: {error}");
        for (key, found) in [("line", error.line()), ("column", error.column())] {
            assert!(case[key].is_null() || case[key] == found.unwrap(), "{case}: {error}");
        }
    }
}

#[test]
fn rows_in_a_list_read_as_the_same_rows_on_lines() {
    for case in cases(include_str!("../cases/rows.jsonl")) {
        let rows = case["rows"].as_array().unwrap();
        let lines: Vec<_> = rows.iter().map(|row| row.as_str().unwrap()).collect();
        let mut texts = vec![format!("{}", case["rows"]), format!("{:#}", case["rows"])];
        if case["only_in_a_list"].is_null() {
            texts.push(lines.join("\n"));
        }
        for text in texts {
            let board = apply(&text, "", Lrud).map_err(|error| error.to_string());
            match case["says"].as_str() {
                Some(words) => assert!(board.as_ref().unwrap_err().contains(words), "{board:?}"),
                None => assert_eq!(board.as_deref(), Ok(case["board"].as_str().unwrap()), "{text}"),
            }
        }
    }
    assert_eq!(block::to_plain(r#"["|b|.|.|$|", "+-+-+-+-+"];"#).unwrap(), "b..$");
}

#[test]
fn a_flat_list_must_be_a_square() {
    let list = |count: usize| (1..=count).map(|n| n.to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(check(list(16), None, "R3 R3 R3 R3", Lrud), Ok(4));
    assert_says(&fault(list(15), None), ErrorKind::Board, "15 is not a square");
}

#[test]
fn an_unsolvable_board_is_not_bad_input() {
    let error = fault("BACDE\nFGHIJ\nKLMNO\nPQRST\nUVWXY", None);
    assert_says(&error, ErrorKind::Impossible, "unsolvable");
    assert_says(&error, ErrorKind::Impossible, "both sides are odd");
}

#[test]
fn any_character_can_be_a_tile_of_a_plain_board() {
    let letters = ('A'..='Z').chain('a'..='z');
    let greek: Vec<_> = letters.clone().chain('0'..='9').chain('α'..='ω').take(81).collect();
    let marks: Vec<_> = "[\"#,;\\]:/{}'".chars().chain(letters).chain('α'..='ω').take(81).collect();
    for tiles in [greek, marks] {
        let rows: Vec<String> = tiles.chunks(9).map(String::from_iter).collect();
        let target = rows.join("\n");
        for turn in 0..9 {
            let moves = format!("{}D0 D8 L3 U4 R8", "L0 ".repeat(turn));
            let board = apply(&target, moves, Lrud).unwrap();
            let solution = solve(&board, Some(target.as_bytes()), &level(1)).unwrap();
            let moves = format_moves(&solution.moves, Lrud).unwrap();
            assert_eq!(apply(&board, moves, Lrud).unwrap(), target);
        }
    }
    for board in ["[a\nb]", "a:\nbc\nde", "#a\nbc", "\\n\nab", "\"a\nb'", ",;\nab", "12\n34"] {
        assert_eq!(apply(board, "", Lrud).unwrap(), board);
    }
}

/// Fuzzing found these kinds of first row.
#[test]
fn a_first_row_that_looks_like_a_size_reads_back_as_a_row() {
    for board in ["2 ;\n26 xy", "2 ,\n& c\n3 x", "2 ; 3\na b c\nd e f"] {
        assert_eq!(apply(board, "", Lrud).unwrap(), board);
    }
    for board in ["abc def\n2 3", "a b\n3 2\nc d\ne f"] {
        let turned = apply(board, "U0 U1", Lrud).unwrap();
        assert_eq!(apply(turned, "D0 D1", Lrud).unwrap(), board);
    }
}

#[test]
fn forms_combine() {
    let sheet = "\u{feff}\"Board 7:\";;;\r\n\"b\";\"a\";\"c\";\r\n\"d\";\"e\";\"f\";\r\n;;;\r\n";
    assert_eq!(apply(sheet, "", Lrud).unwrap(), "b a c\nd e f");
    assert_eq!(block::to_plain("# one\n2 4\n[\"b..$\",\n \"hhhh\"]").unwrap(), "b..$\nHHHH");
}

#[test]
fn case_counts_only_if_a_letter_comes_in_both_cases() {
    assert_eq!(check("aB\ncD", Some(b"Ab\nCd"), "", Lrud), Ok(0));
    assert_eq!(check("aA\ncD", Some(b"Aa\ncD"), "L0", Lrud), Ok(1));
    assert_says(&fault("aA\ncD", Some("Aa\nCD")), ErrorKind::Target, "'C'");
    let run: String = ('A'..='Z').chain('a'..='j').collect();
    assert_eq!(check(run, None, "", Lrud), Ok(0));
}

#[test]
fn faulty_boards_get_a_place_and_a_cause() {
    for (text, place, words) in [
        (&b"AB\nC\xff"[..], Some((2, 2)), "not UTF-8"),
        (b"\xff\xfeA\0B\0", Some((1, 1)), "UTF-16"),
        (b"AB\nCD\0EF", Some((2, 3)), "NUL"),
        (b"1 2\n3 01", Some((2, 3)), "already in row 0"),
        ("αβ\rγβ".as_bytes(), Some((2, 2)), "'β'"),
        (b"My board\nAB\nCD", Some((1, 3)), "start it with '# ' or end it with ':'"),
        (b"```\nAB\nCD\n```", Some((1, 1)), "Markdown fence"),
        (b"# by me\n# for you\nAB\nCD", Some((2, 2)), "a title has one line only"),
        (b"3\nAB\nCD", Some((1, 1)), "the board below is 2x2"),
        (b"1 2 3\n4 5", Some((2, 4)), "has 2 cells; expected 3"),
        (b"1 -2\n3 4", Some((1, 3)), "'-2' is not a tile"),
        (b"[[[1]]]", Some((1, 3)), "two deep"),
        (b"[\"AB\", \"CD\"", Some((1, 1)), "never closed"),
        (br#"["A\u03b1", "\u03b1D"]"#, Some((1, 14)), "'α'"),
        (br#"["AB", "C\x"]"#, Some((1, 10)), "escape"),
        (b"A\x1b\n\x1bB", Some((2, 1)), r"'\u{1b}'"),
        (b"A\nB", Some((1, 1)), "at least 2x2"),
        (b"1 2\n3 5", None, "tile '4' is missing"),
        (b"AB\nCE", None, "pass a target"),
        (b"", None, "no board"),
    ] {
        let error = fault(text, None);
        assert_says(&error, ErrorKind::Board, words);
        assert_eq!(error.line().zip(error.column()), place, "{error}");
    }
}

#[test]
fn a_column_on_one_line_is_refused_for_its_form() {
    assert_eq!(block::to_plain("b\n.\n.\n$").unwrap(), "b\n.\n.\n$");
    assert_says(&block::to_plain("b/././$").unwrap_err(), ErrorKind::Board, "one row a line");
}

#[test]
fn a_target_must_match_its_board() {
    let faulty = |target| fault("ABC\nDEF", Some(target));
    assert_says(&faulty("AB\nCD\nEF"), ErrorKind::Target, "3x2; expected 2x3");
    assert_says(&faulty("ABC\nDEG"), ErrorKind::Target, "'G'");
    assert_says(&faulty("ABC\nDEE"), ErrorKind::Target, "'E' is already");
    assert_says(&faulty("ABC\nDE"), ErrorKind::Target, "line 2");
}

#[test]
fn limits_are_named() {
    let tiles = |length| format!("{} b\nc d", "a".repeat(length));
    assert_eq!(apply(tiles(64), "", Lrud).unwrap(), tiles(64));
    assert_says(&fault(tiles(65), None), ErrorKind::TooLarge, "64 bytes");
    let tall: String = (0..4097).map(|row| format!("{} {}\n", 2 * row, 2 * row + 1)).collect();
    assert_says(&fault(tall, None), ErrorKind::TooLarge, "4096");
    assert_says(&fault("1 ".repeat(4097) + "\n1 2", None), ErrorKind::TooLarge, "4096");
}
