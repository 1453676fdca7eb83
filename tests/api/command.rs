//! The `puzzles` command.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::simulator::Grid;

const BLOCK: &str = "b..$\n....\nHHHH\nHHHH\n";
const UNBLOCKABLE: &str = "bb.$";
const LOOPOVER: &str = "DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY\n";
/// Effort 2 neither solves this board in fewer than 22 moves nor rules that out.
pub const HARD: &str = "TXURVWAYLMJIGDCEHQKBOFSNP";

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzles"));
    command.args(arguments.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn start(arguments: &str, input: impl AsRef<[u8]>) -> Child {
    feed(command(arguments), input)
}

fn feed(mut command: Command, input: impl AsRef<[u8]>) -> Child {
    let mut child = command.spawn().unwrap();
    // A command that refuses its flags exits without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child
}

/// The exit status, standard output and standard error.
pub fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The exit status, when standard output is a pipe whose reader has already left.
pub fn status_without_reader(arguments: &str, input: &str) -> i32 {
    let mut child = command(arguments).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child).0
}

#[track_caller]
fn assert_prints(arguments: &str, input: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(finish(start(arguments, input)), (0, expected.into(), String::new()));
}

#[track_caller]
fn assert_fails(arguments: &str, input: impl AsRef<[u8]>, status: i32, words: &str) {
    let (found, output, message) = finish(start(arguments, input));
    assert!(found == status && output.is_empty() && message.contains(words), "{found}: {message}");
}

fn json_of(arguments: &str, input: &str) -> (i32, Value) {
    let (status, output, _) = finish(start(&format!("{arguments} --json"), input));
    (status, serde_json::from_str(&output).unwrap())
}

pub fn save(name: &str, text: &str) {
    std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), text).unwrap();
}

#[test]
fn block_prints_counts_cells_and_pictures() {
    assert_prints("block", BLOCK, "2\n");
    assert_prints("block --holes", BLOCK, "0 1\n0 2\n");
    assert_prints("block --show", BLOCK, "2\nbXX$\n....\nHHHH\nHHHH\n");
    let corner = "b...\nH...\nH...\n...$";
    assert_prints("block --route --show", corner, "0 0\n0 3\n3 3\nb--*\nH..|\nH..|\n...$\n");
    let (status, output, _) = finish(start("block", UNBLOCKABLE));
    assert_eq!((status, output.as_str()), (1, "-1\n"));
    assert_fails("block --holes", UNBLOCKABLE, 1, "cannot be blocked");
    assert_fails("block --route", "bHH$", 1, "cannot be won");
}

#[test]
fn loopover_solves_applies_and_checks() {
    assert_prints("loopover solve", LOOPOVER, "L0 L0\n");
    assert_prints("loopover solve --notation row-column --effort shortest", LOOPOVER, "-2R0\n");
    assert_prints("loopover solve --show", "CAB/DEF", "L0\n\nstart:\nCAB\nDEF\n\nL0:\nABC\nDEF\n");
    assert_prints("loopover apply --drags --moves R0x2", "ABC/DEF", "BCA\nDEF\n");
    assert_prints("loopover invert --drags", "L0x3 U1", "D1 R0x3\n");
    assert_prints(
        "loopover invert --json --notation row-column --moves -2R0",
        "",
        "{\"moves\":\"2R0\"}\n",
    );
    assert_prints("loopover apply --moves R0,U2", "ABC/DEF", "CAF\nDEB\n");
    assert_prints("loopover check --notation row-column --moves -2R0", LOOPOVER, "2\n");
    assert_fails("loopover check --moves L0", LOOPOVER, 1, "not solved");
    assert_fails("loopover solve", "BAC/DEF/GHI", 1, "unsolvable");

    save("board.txt", "xyz/123");
    save("target.txt", "yzx/123");
    assert_prints("loopover solve board.txt --target target.txt", "", "L0\n");
    assert_prints("loopover check board.txt --target target.txt", "R0 R0", "2\n");
}

#[test]
fn a_scramble_can_be_solved_within_a_time_limit() {
    let board = puzzles::loopover::scramble(6, 7, 9).unwrap();
    assert_prints("loopover scramble 6 7 --seed 9", "", &format!("{board}\n"));
    let (_, found) =
        json_of("loopover solve --effort shortest --time-limit 50ms --threads 2", &board);
    assert_eq!(found["stopped"], true);
    save("moves.txt", found["text"].as_str().unwrap());
    assert_prints("loopover check --moves-file moves.txt", board, &format!("{}\n", found["count"]));
}

#[test]
fn json_has_the_fields_of_the_c_structs() {
    assert_eq!(json_of("block", BLOCK), (0, json!({"count": 2})));
    let items = json!([{"row": 0, "column": 0}, {"row": 0, "column": 3}]);
    assert_eq!(json_of("block --route", BLOCK), (0, json!({"count": 2, "items": items})));
    let items = json!([{"direction": "L", "index": 0}]);
    let solution =
        json!({"count": 1, "items": items, "lower_bound": 1, "stopped": false, "text": "L0"});
    assert_eq!(json_of("loopover solve", "CAB/DEF"), (0, solution));
    assert_eq!(json_of("loopover apply --moves L0", "\"B\n\\D").1, json!({"board": "B\"\n\\D"}));
    let (status, error) = json_of("block", "b..$\n..x.");
    assert_eq!(
        (status, json!([error["code"], error["line"], error["column"]])),
        (2, json!([-3, 2, 3]))
    );
    let (status, error) = json_of("block", UNBLOCKABLE);
    assert_eq!((status, &error["code"]), (1, &json!(-1)));
}

#[test]
fn bad_input_exits_with_two() {
    assert_fails("block", "b..$\n..x.", 2, "line 2, column 3");
    assert_fails("block", "b..$\0junk", 2, "NUL");
    assert_fails("block absent.txt", "", 2, "absent.txt");
    assert_fails("block --route --holes", BLOCK, 2, "cannot be used");
    assert_fails("loopover solve --effort 10", LOOPOVER, 2, "expected 1 to 9");
    assert_fails("loopover solve --time-limit soon", LOOPOVER, 2, "expected seconds");
    assert_fails("loopover apply", LOOPOVER, 2, "cannot both come from standard input");
    assert_fails("loopover apply --moves 1C0", LOOPOVER, 2, "moves: line 1");
    assert_fails("loopover scramble 1", "", 2, "at least 2x2");
}

#[test]
fn a_bad_flag_is_json_too() {
    for (arguments, words) in [
        ("block --route --holes", "cannot be used"),
        ("loopover solve --effort 10", "expected 1 to 9"),
        ("loopover solve --fast", "'--fast'"),
        ("loopover scramble", "<ROWS>"),
        ("sudoku", "'sudoku'"),
    ] {
        let (status, error) = json_of(arguments, "");
        assert_eq!((status, &error["code"]), (2, &json!(-2)));
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
}

#[test]
fn only_zero_means_no_time_limit() {
    let board = puzzles::loopover::scramble(5, 5, 1).unwrap();
    for (limit, stopped) in [("1e-10", true), ("1e-400", true), ("1e-9ms", true), ("0.0e5", false)]
    {
        let (_, found) =
            json_of(&format!("loopover solve --effort 2 --time-limit {limit}"), &board);
        assert_eq!(found["stopped"], stopped, "{limit}");
    }
}

#[test]
fn a_scramble_tells_its_seed() {
    let (_, fresh) = json_of("loopover scramble 4", "");
    let seed = fresh["seed"].as_u64().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(json_of(&format!("loopover scramble 4 --seed {seed}"), "").1, fresh);
}

/// Linux shows which signals a process handles, so these need not guess when to send one.
#[cfg(target_os = "linux")]
mod signals {
    use super::*;

    fn has(child: &Child, mask: &str, signal: i32) -> bool {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let bits = status.lines().find_map(|line| line.strip_prefix(mask)).unwrap().trim();
        u64::from_str_radix(bits, 16).unwrap() >> (signal - 1) & 1 == 1
    }

    fn endless_search(interrupts: libc::sighandler_t) -> Child {
        endless("loopover solve --effort shortest --json", interrupts)
    }

    /// Starts the command on a 7x7 board, and waits until it handles signals.
    fn endless(arguments: &str, interrupts: libc::sighandler_t) -> Child {
        let mut command = command(arguments);
        let set_up = move || {
            // SAFETY: the disposition is one of the two built-in ones.
            unsafe { libc::signal(libc::SIGINT, interrupts) };
            Ok(())
        };
        // SAFETY: `signal` may be called between fork and exec.
        unsafe { std::os::unix::process::CommandExt::pre_exec(&mut command, set_up) };
        let child = feed(command, puzzles::loopover::scramble(7, 7, 1).unwrap().replace('\n', "/"));
        while !has(&child, "SigCgt:", libc::SIGTERM) {
            std::thread::yield_now();
        }
        child
    }

    fn finish_after(signal: i32, child: Child) -> (i32, String, String) {
        // SAFETY: the process is this test's own child, and has not been waited for.
        unsafe { libc::kill(child.id() as i32, signal) };
        finish(child)
    }

    fn assert_stops(child: Child, signal: i32) {
        let (status, output, _) = finish_after(signal, child);
        assert!(status == 0 && output.contains(r#""stopped":true"#), "{status}: {output}");
    }

    #[test]
    fn either_signal_prints_the_best_solution() {
        assert_stops(endless_search(libc::SIG_DFL), libc::SIGINT);
        assert_stops(endless_search(libc::SIG_DFL), libc::SIGTERM);
    }

    #[test]
    fn a_signal_leaves_a_question_open() {
        for (question, status, words) in [
            ("solve --shorter-than 40", 3, r#""stopped":true"#),
            ("level --par 40", 3, r#""code":-11"#),
            ("solve --shorter-than 40 --batch", 2, "were not solved"),
        ] {
            let arguments = format!("loopover {question} --effort shortest --json");
            for signal in [libc::SIGINT, libc::SIGTERM] {
                let (found, output, errors) =
                    finish_after(signal, endless(&arguments, libc::SIG_DFL));
                let printed = output + &errors;
                assert!(
                    found == status && printed.contains(words),
                    "{question}: {found}, {printed}"
                );
            }
        }
    }

    #[test]
    fn an_ignored_interrupt_stays_ignored() {
        let child = endless_search(libc::SIG_IGN);
        let is_ignored = has(&child, "SigIgn:", libc::SIGINT);
        assert_stops(child, libc::SIGTERM);
        assert!(is_ignored);
    }
}

#[test]
fn utf16_with_a_mark_is_read() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let text: Vec<u8> = "\u{feff}βα\r\nγδ\r\n".encode_utf16().flat_map(bytes_of).collect();
        assert_prints("loopover apply --moves L0", &text, "αβ\nγδ\n");
        assert_fails("loopover apply --moves L0", &text[..text.len() - 1], 2, "UTF-16");
    }
}

#[test]
fn malformed_bytes_are_named_by_their_text_and_place() {
    let cause = "line 3, column 2: the text is not valid UTF-8 or UTF-16";
    let narrow = ["α\r\nβ\rγ".as_bytes(), b"\xe9 "].concat();
    let units = "\u{feff}α\r\nβ\rγ".encode_utf16().chain([0xd83d, 0x20]);
    for bytes in [narrow, units.flat_map(u16::to_le_bytes).collect()] {
        assert_fails("loopover solve", &bytes, 2, &format!("puzzles: {cause}"));
        assert_fails("loopover level --par 1", &bytes, 2, &format!("target: {cause}"));
        assert_fails("loopover invert", &bytes, 2, &format!("moves: {cause}"));
        let output = finish(start("block --json", &bytes)).1;
        assert!(output.starts_with(r#"{"code":-3,"column":2,"line":3,"#), "{output}");
    }
}

#[test]
fn no_and_undecided_differ_with_or_without_a_reader() {
    for (question, board, status) in [
        ("solve --shorter-than 2", "BCA/DEF", 0),
        ("solve --shorter-than 1", "BCA/DEF", 1),
        ("solve --shorter-than 22 --effort 2", HARD, 3),
        ("solve --shorter-than 22 --effort shortest --time-limit 1e-9", HARD, 3),
        ("solve --effort shortest --time-limit 1e-9", HARD, 0),
        ("level --par 4", "AB/CD", 0),
        ("level --par 5", "AB/CD", 1),
        ("level --par 18 --time-limit 1e-9", HARD, 3),
    ] {
        for flag in ["", " --json"] {
            let arguments = format!("loopover {question}{flag}");
            assert_eq!(finish(start(&arguments, board)).0, status, "{arguments}");
            assert_eq!(status_without_reader(&arguments, board), status, "{arguments}");
        }
    }
}

#[test]
fn a_missing_level_is_a_no_only_if_none_exists() {
    for (flags, target, status, code) in [
        ("--par 9", "AB/CD", 1, -10),
        ("--par 18 --time-limit 1e-9", HARD, 3, -11),
        ("--par 30 --seed 1", "ABCD/EFGH/IJKL", 3, -10),
    ] {
        let (found, error) = json_of(&format!("loopover level {flags}"), target);
        assert_eq!((found, &error["code"]), (status, &json!(code)), "{error}");
    }
}

/// The same three shifts in each notation.
const NOTATIONS: [(&str, &str); 4] = [
    ("lrud", "L0x2 U2"),
    ("lrud-from-1", "L1x2 U3"),
    ("row-column", "-2R0 -1C2"),
    ("programmer", "-2R0 1C2"),
];

#[test]
fn moves_are_converted_between_any_two_notations() {
    for (from, given) in NOTATIONS {
        for (to, expected) in NOTATIONS {
            let arguments = format!("loopover convert --notation {from} --to {to}");
            assert_prints(&arguments, given, &format!("{expected}\n"));
        }
    }
    let converted = json_of("loopover convert --to programmer --moves D0", "");
    assert_eq!(converted, (0, json!({"moves": "-1C0"})));
    save("commented-moves", "R1 // first:\nD2 (2)\n");
    let arguments = "loopover convert --notation lrud-from-1 --to lrud";
    assert_prints(&format!("{arguments} --moves-file commented-moves"), "", "R0 D1\n");
    assert_fails(arguments, "R0", 2, "moves: line 1");
    assert_fails("loopover convert", "R0", 2, "--to");
}

#[test]
fn text_and_pictures_follow_the_notation_and_items_do_not() {
    let (board, solved) = ("AHC\nDBF\nGEI", "ABC\nDEF\nGHI");
    for (notation, up, down) in [("lrud-from-1", "U2", "D2"), ("programmer", "1C1", "-1C1")] {
        let with = |action: &str| format!("loopover {action} --notation {notation}");
        for action in ["solve", "solve --batch"] {
            let (_, found) = json_of(&with(action), "AHC/DBF/GEI");
            let items = json!([{"direction": "U", "index": 1}]);
            assert_eq!((&found["text"], &found["items"]), (&json!(up), &items));
        }
        let pictures = format!("\nstart:\n{board}\n\n{up}:\n{solved}\n");
        assert_prints(&with("solve --show"), board, &format!("{up}\n{pictures}"));
        assert_prints(&with(&format!("solve --known-moves {up}")), board, &format!("{up}\n"));
        assert_prints(
            &with(&format!("check --show --moves {up}")),
            board,
            &format!("1\n{pictures}"),
        );
        assert_prints(&with(&format!("apply --moves {down}")), solved, &format!("{board}\n"));
        assert_prints(&with("invert"), up, &format!("{down}\n"));

        let (_, level) = json_of(&with("level --par 3 --seed 1"), "ABC/DEF");
        let made = level["board"].as_str().unwrap();
        let [moves, back] = [&level["moves"], &level["solution"]["text"]]
            .map(|moves| moves.as_str().unwrap().replace(' ', ","));
        assert_prints(&with(&format!("apply --moves {moves}")), "ABC/DEF", &format!("{made}\n"));
        assert_prints(&with(&format!("check --moves {back}")), made, "3\n");
    }
}

#[test]
fn a_closed_pipe_is_not_a_crash_and_changes_no_verdict() {
    let mut child = start("loopover scramble 500", "");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(finish(child), (0, String::new(), String::new()));

    save("large.txt", &puzzles::loopover::scramble(100, 100, 1).unwrap());
    let mut child = start("loopover check large.txt --show", "L0 U0 ".repeat(50));
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(finish(child).0, 1);
}

#[test]
fn a_level_comes_with_the_moves_that_made_it() {
    for (shape, solved) in
        [("2 3", "ABC/DEF".to_string()), ("8", (1..=64).map(|n| format!("{n} ")).collect())]
    {
        let (_, level) = json_of(&format!("loopover scramble {shape} --shifts 20 --seed 7"), "");
        let (board, moves) = (level["board"].as_str().unwrap(), level["moves"].as_str().unwrap());
        assert_eq!((moves.split(' ').count(), &level["seed"]), (20, &json!(7)));
        let moves = moves.replace(' ', ",");
        assert_prints(&format!("loopover apply --moves {moves}"), solved, &format!("{board}\n"));
        save("level-moves", &moves);
        for known in [format!("--known-moves {moves}"), "--known-moves-file level-moves".into()] {
            let (_, hints) = json_of(&format!("loopover solve --effort 1 {known}"), board);
            assert!(hints["count"].as_u64().unwrap() <= 20);
        }
    }
    assert_fails("loopover solve --known-moves U0", LOOPOVER, 2, "known moves neither");
}

#[test]
fn tiles_may_repeat_on_request() {
    save("stripes", "AAA/BBB");
    assert_prints("loopover solve --repeats --target stripes", "ABA/BAB", "D1\n");
    assert_prints("loopover check --repeats --target stripes --moves U1", "ABA/BAB", "1\n");
    assert_prints("loopover apply --repeats --moves U1", "ABA/BAB", "AAA\nBBB\n");
    assert_fails("loopover solve --target stripes", "ABA/BAB", 2, "repeats");
}

#[test]
fn drags_are_one_word_and_one_picture_each() {
    assert_prints("loopover solve --drags", LOOPOVER, "L0x2\n");
    assert_prints("loopover check --drags --moves L0x7", LOOPOVER, "1\n");
    let shown = finish(start("loopover solve --drags --show", LOOPOVER)).1;
    assert_eq!(shown.matches(':').count(), 2, "{shown}");
    for flag in ["--json", "--batch"] {
        let printed = finish(start(&format!("loopover solve --drags {flag}"), "DEABC/FGHIJ")).1;
        let items = &serde_json::from_str::<Value>(&printed).unwrap()["items"];
        assert_eq!(items, &json!([{"direction": "L", "index": 0, "amount": 2}]));
    }
}

#[test]
fn a_wildcard_frees_cells_in_a_batch_too() {
    let line = r#"{"board": "BAC/DEF/GHI", "target": "A??/???/???"}"#;
    let printed = finish(start("loopover solve --batch --wildcard ?", line)).1;
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["text"], "L0");
    assert_fails("loopover check --wildcard ? --moves L0", LOOPOVER, 2, "target");
}

#[test]
fn a_level_is_printed_only_at_its_par() {
    let (status, printed, _) =
        finish(start("loopover level --par 5 --seed 7 --json", "ABC/DEF/GHI"));
    let made: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(
        (status, &made["par"], &made["solution"]["lower_bound"], &made["seed"]),
        (0, &json!(5), &json!(5), &json!(7))
    );
    let board = format!("{}\n", made["board"].as_str().unwrap());
    let (status, printed, note) = finish(start("loopover level --par 5 --seed 7", "ABC/DEF/GHI"));
    assert_eq!((status, &printed, &*note), (0, &board, "puzzles: the par of 5 is proven\n"));
    let (status, _, note) =
        finish(start("loopover level --par 24 --seed 1", Grid::solved(6, 6).text()));
    assert!(status == 0 && note.contains("24 is the best that the solver knows"), "{note}");
    let [moves, back] = [&made["moves"], &made["solution"]["text"]]
        .map(|moves| moves.as_str().unwrap().replace(' ', ","));
    assert_prints(&format!("loopover apply --moves {moves}"), "ABC/DEF/GHI", &board);
    assert_prints(&format!("loopover check --moves {back}"), board, "5\n");
}

#[test]
fn a_path_is_shown_as_it_was_typed() {
    assert_fails(r"block no\such\\file", "", 2, r#""no\such\\file""#);
}

#[test]
fn all_shortest_prints_the_count_the_first_moves_and_some_solutions() {
    assert_prints(
        "loopover all-shortest",
        "CDAB/EFGH",
        "length: 2\ncount: 1\nfirst moves: L0 R0\nR0 R0\n",
    );
    let expected =
        json!({"length": 2, "count": 1, "first_moves": ["-1R0", "1R0"], "solutions": []});
    assert_eq!(
        json_of("loopover all-shortest --most 0 --notation programmer", "CDAB/EFGH"),
        (0, expected)
    );
    assert_fails("loopover all-shortest --time-limit 1e-9", HARD, 3, "stopped");
    let (status, lines, _) =
        finish(start("loopover all-shortest --batch --threads 2", "AB/CD\nBAC/DEF/GHI\n"));
    let lines = Vec::from_iter(crate::cases(&lines));
    assert_eq!((status, &lines[0]["solutions"], &lines[1]["code"]), (1, &json!([""]), &json!(-1)));
}

#[test]
fn a_review_marks_the_wasted_moves_as_the_manual_shows() {
    let manual = include_str!("../../docs/command.md").replace('\r', "");
    let shown = manual.split("--moves \"U1 D1 L0\"\n").nth(1).unwrap().split("```").next().unwrap();
    assert_prints("loopover review --moves U1,D1,L0", "CAB/DEF/GHI", shown);
    let (status, review) = json_of("loopover review --moves -1R0 --notation row-column", "CAB/DEF");
    let positions = json!([{"best": 1, "lower_bound": 1, "next": "-1R0"}, {"best": 0, "lower_bound": 0, "next": null}]);
    assert_eq!(
        (status, &review["positions"], &review["solution"]["text"]),
        (0, &positions, &json!("-1R0"))
    );
    let (status, review) = json_of("loopover review --moves L0,U1 --time-limit 1e-9", HARD);
    assert_eq!(
        (status, &review["stopped"], review["positions"].as_array().unwrap().len()),
        (0, &json!(true), 3)
    );
}

#[test]
fn every_result_of_a_part_names_the_part_and_the_question() {
    let mut questions = Vec::new();
    for (flags, board, status, code) in [
        ("99 --part 2/3", HARD, 0, json!(null)),
        ("17 --part 2/3", HARD, 1, json!(-10)),
        ("22 --part 2/3 --time-limit 1e-9", HARD, 3, json!(-11)),
        ("22 --part 2/3", "BAC/DEF/GHI", 1, json!(-1)),
    ] {
        let (found, result) = json_of(&format!("loopover solve --shorter-than {flags}"), board);
        assert_eq!(
            (found, &result["code"], &result["part"], &result["parts"]),
            (status, &code, &json!(2), &json!(3))
        );
        assert!(!questions.contains(&result["question"]) && result["question"].is_string());
        questions.push(result["question"].clone());
    }
    assert_eq!(
        json_of("loopover solve --shorter-than 17 --part 3/3 --threads 2", HARD).1["question"],
        questions[1]
    );
    let (_, unread) = json_of("loopover solve no-such-file --shorter-than 9 --part 1/2", "");
    assert_eq!([&unread["part"], &unread["code"]], [1, -2]);
    assert_fails(
        "loopover solve --shorter-than 17 --part 1/3",
        HARD,
        1,
        "only if every part says so",
    );
    for flags in [
        "--part 1/2",
        "--shorter-than 9 --part 3/2",
        "--shorter-than 9 --part 0/0",
        "--shorter-than 0 --part 1/2",
    ] {
        assert_eq!(json_of(&format!("loopover solve {flags}"), HARD).1["code"], -2, "{flags}");
    }
}
