//! The command's `--batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::command::{command, finish, save, start};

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
fn flags_apply_to_each_board_and_a_lines_keys_win() {
    save("batch-target", "BA/CD");
    let lines = "AB/CD\n{\"board\": \"AB/CD\", \"target\": \"AB/CD\", \"known_moves\": \"\"}";
    let arguments = "loopover solve --batch --target batch-target --known-moves L0";
    assert_eq!(outline(arguments, lines), (0, vec![(1, 1), (2, 0)]));
    let endless = "TXURVWAYLMJIGDCEHQKBOFSNP\n".repeat(2);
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
        input.write_all(b"b..$/....\r").unwrap();
        assert_eq!(
            results.next().unwrap().unwrap(),
            format!(r#"{{"input_line":{line},"count":2}}"#)
        );
    }
    // The reader leaves, and the batch ends though its input does not.
    drop(results);
    input.write_all(b"b..$/....\n").unwrap();
    assert!(child.wait().unwrap().success());
}
