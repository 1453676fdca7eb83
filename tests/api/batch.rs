//! The command's `--batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::command::{HARD, command, finish, save, start, status_without_reader};

/// The exit status, and for each result its line and its count or code.
fn outline(arguments: &str, input: impl AsRef<[u8]>) -> (i32, Vec<(u64, i64)>) {
    let (status, output, errors) = finish(start(arguments, input));
    assert_eq!(errors, "");
    let brief = |result: Value| {
        let outcome = result["count"].as_i64().or(result["code"].as_i64());
        (result["input_line"].as_u64().unwrap(), outcome.unwrap())
    };
    (status, crate::cases(&output).map(brief).collect())
}

#[test]
fn each_line_gets_its_result_and_the_status_is_the_highest() {
    let lines = [
        "BCA/DEF",
        " ",
        r#"{"AB","CD"}"#,
        r#"{"id": 7, "board": [[2,1],[3,4]], "known_moves": ["L0"]}"#,
        r#"{"board": "xy\nzw", "target": ["yx", "wz"]}"#,
        "BAC/DEF/GHI",
    ];
    let results = vec![(1, 1), (3, 0), (4, 1), (5, 2), (6, -1)];
    for ending in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}{}", lines.join(ending));
        assert_eq!(outline("loopover solve --batch", &text), (1, results.clone()));
        let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(outline("loopover solve --batch --threads 3", wide), (1, results.clone()));
    }
    let faulty = b"AB/C\xff\n{\"board\": 5}\n{}\nAB/CD\0\nAB/CD\n";
    let results = vec![(1, -3), (2, -2), (3, -2), (4, -3), (5, 0)];
    assert_eq!(outline("loopover solve --batch", faulty), (2, results));
    assert_eq!(outline("block --batch --holes", "b..$/....\nbb.$\n"), (1, vec![(1, 2), (2, -1)]));
    assert_eq!(outline("block --batch", ""), (0, vec![]));
}

#[test]
fn a_replacement_character_is_a_tile_like_any_other() {
    let line =
        "\u{feff}{\"id\": \"\u{fffd}\", \"board\": \"a\u{fffd}/bc\", \"target\": \"\u{fffd}a/bc\"}";
    let wide = |bytes_of: fn(u16) -> [u8; 2]| line.encode_utf16().flat_map(bytes_of).collect();
    for bytes in [line.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        let (status, output, _) = finish(start("loopover solve --batch", bytes));
        let result: Value = serde_json::from_str(&output).unwrap();
        assert_eq!((status, &result["id"], &result["count"]), (0, &json!("\u{fffd}"), &json!(1)));
    }
}

#[test]
fn malformed_bytes_fail_their_own_line_only() {
    // Each `#` becomes half of a character.
    let lines =
        "\u{feff}BA/CD\r#\nAB#/#CD#\r\nBA/CD\n{\"board\": \"AB/CD\", \"note\": \"#\"}\nAB/CD#";
    let narrow = |half| lines.bytes().map(|byte| if byte == b'#' { half } else { byte }).collect();
    let wide = |half, bytes_of: fn(u16) -> [u8; 2]| {
        let units =
            lines.encode_utf16().map(|unit| if unit == u16::from(b'#') { half } else { unit });
        units.flat_map(bytes_of).collect()
    };
    let files: [Vec<u8>; 4] = [
        narrow(0xe2),
        narrow(0x80),
        wide(0xd83d, u16::to_le_bytes),
        wide(0xdfe6, u16::to_be_bytes),
    ];
    for bytes in files {
        let results = vec![(1, 1), (2, -3), (3, -3), (4, 1), (5, -3), (6, -3)];
        assert_eq!(outline("loopover solve --batch", &bytes), (2, results));
        let output = finish(start("loopover solve --batch", &bytes)).1;
        assert!(output.contains("column 3: the text is not valid UTF-8 or UTF-16"), "{output}");
    }
}

#[test]
fn a_character_may_straddle_two_reads() {
    let line = format!(r#"{{"id": "{}", "board": "BA/CD"}}"#, "é€🟦x".repeat(4000));
    let marked = format!("\u{feff}{line}");
    for bytes in [line.into_bytes(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let output = finish(start("loopover solve --batch", bytes)).1;
        assert_eq!(output.matches("é€🟦x").count(), 4000);
    }
}

#[test]
fn flags_apply_to_each_board_and_a_lines_keys_win() {
    save("batch-target", "BA/CD");
    let lines = "AB/CD\n{\"board\": \"AB/CD\", \"target\": \"AB/CD\", \"known_moves\": \"\"}";
    let arguments = "loopover solve --batch --target batch-target --known-moves L0";
    assert_eq!(outline(arguments, lines), (0, vec![(1, 1), (2, 0)]));
    let endless = format!("{HARD}\n").repeat(2);
    let (_, output, _) =
        finish(start("loopover solve --batch --effort shortest --time-limit 20ms", endless));
    assert_eq!(output.matches(r#""stopped":true"#).count(), 2);
}

#[test]
fn threads_keep_the_order() {
    let board = |seed: u32| puzzles::loopover::scramble(2 + seed % 5, 4, seed.into()).unwrap();
    let lines: String =
        (0..100).map(|seed| json!({"board": board(seed)}).to_string() + "\n").collect();
    let [alone, together] = [1, 4].map(|threads| {
        outline(&format!("loopover solve --batch --effort 2 --threads {threads}"), &lines)
    });
    assert!(alone.1.len() == 100 && alone == together);
}

#[test]
fn a_result_comes_before_the_next_line_does() {
    let mut child = command("block --batch --threads 2").spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut results = BufReader::new(output).lines();
    for line in 1..=3 {
        input.write_all(b"b..$\r").unwrap();
        assert_eq!(
            results.next().unwrap().unwrap(),
            format!(r#"{{"input_line":{line},"count":2}}"#)
        );
    }
    // The reader leaves, and the batch ends though its input does not.
    drop(results);
    input.write_all(b"b..$/....\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_result_repeats_its_lines_id_as_it_was_written() {
    let ids = [r#""a\u0062""#, "1.50", "-123456789012345678901234567890"];
    for (arguments, board) in [("block --batch", "b..$"), ("loopover solve --batch", "AB/CD")] {
        for rest in [&format!(r#", "bo\u0061rd": "{board}""#), r#", "board": "?""#, ""] {
            let all = ids.iter().chain(&["null", "[1]", "true"]);
            let lines: String = all.map(|id| format!("{{\"id\": {id}{rest}}}\n")).collect();
            let (_, output, _) = finish(start(arguments, lines));
            assert_eq!(output.matches(r#""id":"#).count(), 3);
            assert_eq!(output.matches("count").count(), if rest.contains(board) { 6 } else { 0 });
            for ((id, line), result) in ids.iter().zip(1..).zip(output.lines()) {
                assert!(result.starts_with(&format!(r#"{{"input_line":{line},"id":{id},"#)));
            }
        }
    }
}

#[test]
fn broken_json_is_called_that() {
    let deep = format!(r#"{{"board":{}"#, "[".repeat(2 << 20));
    for line in [r#"{"board":"#, r#"{"board": "AB/CD"} x"#, r#"{"board": "\ud83d"}"#, &deep] {
        for arguments in ["block --batch", "loopover solve --batch"] {
            let (status, output, _) = finish(start(arguments, line));
            assert!(status == 2 && output.contains("broken JSON"), "{output}");
        }
    }
    let escaped = r#"{"board": "\ud83d\udfe6a\nbc", "target": "a🟦\/bc"}"#;
    assert_eq!(outline("loopover solve --batch", escaped), (0, vec![(1, 1)]));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "reads a gigabyte"]
fn a_line_that_is_too_large_is_one_error() {
    let run = |cap: &str, line: &str| {
        let script = format!(
            "({line}; echo; echo BA/CD) | (ulimit -v {cap}; \"$0\" loopover solve --batch)"
        );
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_puzzles")]).output().unwrap();
        let results = Vec::from_iter(crate::cases(str::from_utf8(&output.stdout).unwrap()));
        assert!(results.len() == 2 && results[1]["input_line"] == 2 && results[1]["count"] == 1);
        results[0]["code"].as_i64().unwrap()
    };
    assert_eq!(run("300000", "head -c 400000000 /dev/zero"), -7);
    assert_eq!(run("2000000", "head -c 540000000 /dev/zero"), -6);
    let list = r#"printf '{"board":['; yes 1, | head -c 60000000 | tr -d '\n'; printf '1]}'"#;
    assert_eq!(run("400000", list), -6);
}

/// Each cap leaves room for the work, but for few threads or none.
#[cfg(target_os = "linux")]
#[test]
fn a_batch_goes_on_with_the_threads_that_it_can_start() {
    let run = |setting: &str, input: &str, arguments: &str| {
        let script = format!("{input} | ({setting} \"$0\" {arguments})");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_puzzles")]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let caps =
        [30, 60, 170, 200, 240, 300, 500].map(|megabytes| format!("ulimit -v {megabytes}000;"));
    for setting in caps.iter().map(String::as_str).chain(["RUST_MIN_STACK=999999999999999"]) {
        let output = run(setting, "yes BA/CD | head -99", "loopover solve --batch --threads 200");
        assert_eq!(output.matches(r#""count":1,"#).count(), 99, "{setting}");
    }
    let output = run("ulimit -v 60000;", "head -c 90000000 /dev/zero", "block --json");
    assert!(output.contains(r#""code":-7"#) && output.contains("out of memory"), "{output}");
}

#[test]
fn a_question_sets_the_status_of_one_board_or_many() {
    let ask = |asked| finish(start(&format!("loopover solve --shorter-than {asked}"), "BCA/DEF"));
    assert_eq!(ask(2), (0, "R0\n".into(), String::new()));
    assert_eq!(ask(1), (1, "R0\n".into(), "puzzles: no solution has fewer than 1 moves\n".into()));
    assert_eq!(ask(0).0, 1);
    let (status, _, message) = finish(start("loopover solve --shorter-than 22 --effort 2", HARD));
    assert!(status == 3 && message.contains("was found, or ruled out"), "{message}");
    let lines = "AB/CD\nBA/CD";
    assert_eq!(
        outline("loopover solve --batch --shorter-than 2", lines),
        (0, vec![(1, 0), (2, 1)])
    );
    assert_eq!(
        outline("loopover solve --batch --shorter-than 1", lines),
        (1, vec![(1, 0), (2, 1)])
    );
}

#[test]
fn bad_input_outranks_undecided_which_outranks_no() {
    let arguments = "loopover solve --batch --shorter-than 22 --effort 2";
    let (yes, no, bad) = ("BA/CD", "BAC/DEF/GHI", "AB/C");
    for (lines, status) in [
        ([yes, HARD, yes], 3),
        ([no, HARD, yes], 3),
        ([yes, HARD, no], 3),
        ([bad, HARD, no], 2),
        ([no, HARD, bad], 2),
    ] {
        assert_eq!(outline(arguments, lines.join("\n")).0, status, "{lines:?}");
    }
}

#[test]
fn a_closed_pipe_leaves_the_remaining_lines_open() {
    let arguments = "loopover solve --batch --shorter-than 22 --effort 2";
    for (first, status) in [("BA/CD", 3), ("BAC/DEF/GHI", 3), ("AB/C", 2)] {
        assert_eq!(
            status_without_reader(arguments, &format!("{first}\n{HARD}")),
            status,
            "{first}"
        );
    }
}
