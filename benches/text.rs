//! The time to read each form of board text, at two sizes ten times apart. It must be linear.

use std::time::Instant;

use puzzles::block;
use puzzles::loopover::{Notation, apply};

/// The second has ten times the cells of the first.
const SIDES: [usize; 2] = [632, 2000];

/// A name, whether it is for block, and what stands at the start, between cells, between rows and
/// at the end. `N` stands for the side.
const FORMS: &[(&str, bool, [&str; 4])] = &[
    ("Plain", true, ["", "", "\n", ""]),
    ("Margins and CRLF", true, [" ", "", " \r\n\r\n ", ""]),
    ("A title and a size line", true, ["# board\nN N\n", "", "\n", ""]),
    ("Quoted cells with padding", true, ["\"", "\";\"", "\";;\n\"", "\";;"]),
    ("A list of strings", true, ["{\"", "", "\", \"", "\"}"]),
    ("A list of lists", true, ["[['", "','", "'],['", "']]"]),
    ("A string", true, ["\"", "", r"\n", "\""]),
    ("Slashes", true, ["", "", "/", ""]),
    ("Words", true, ["", "", " ", ""]),
    ("A string with escaped slashes", true, ["\"", "", r"\/", "\""]),
    ("A string of words with escapes", true, ["\"", "", r"\u0020", "\""]),
    ("Numbers between spaces", false, ["", " ", "\n", ""]),
    ("Numbers between tabs", false, ["", "\t", "\n", ""]),
    ("Numbers in lists", false, ["[[", ", ", "], [", "]]"]),
    ("Numbers on one line", false, ["", ",", ",", ""]),
    ("Numbers in a flat list", false, ["[", ",", ",", "]"]),
    ("One list a line", false, ["[", ", ", "],\n[", "]"]),
    ("A literal that ends a statement", false, ["{{", ",", "},{", "}};"]),
    ("A drawn grid", false, ["│", "│", "│\n├─┼─┤\n│", "│"]),
    ("A size above a flat list", false, ["N N\n", " ", " ", ""]),
    ("A game ID", false, ["NxN:", ",", ",", ""]),
];

fn nanoseconds_a_cell(side: usize, is_block: bool, [start, gap, row_gap, end]: [&str; 4]) -> f64 {
    let cell = |index: usize| match is_block {
        true => ["b", "$", "."][index.min(2)].to_string(),
        false => index.to_string(),
    };
    let row = |row| (row * side..(row + 1) * side).map(cell).collect::<Vec<_>>().join(gap);
    let rows = (0..side).map(row).collect::<Vec<_>>().join(row_gap);
    let text = start.replace('N', &side.to_string()) + &rows + end;
    let time = |_| {
        let start = Instant::now();
        let plain =
            if is_block { block::to_plain(&text) } else { apply(&text, "", Notation::Lrud) };
        let elapsed = start.elapsed();
        assert_eq!(plain.unwrap().lines().count(), side);
        elapsed
    };
    (0..3).map(time).min().unwrap().as_nanos() as f64 / side.pow(2) as f64
}

fn main() {
    // Only `cargo bench` passes this flag. `cargo test --all-targets` runs this program too.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let [small, large] = SIDES;
    println!("| Form | Puzzle | ns a cell at side {small} | At side {large} |\n|---|---|---|---|");
    for &(name, is_block, marks) in FORMS {
        let [small, large] = SIDES.map(|side| nanoseconds_a_cell(side, is_block, marks));
        let puzzle = if is_block { "Block" } else { "Loopover" };
        println!("| {name} | {puzzle} | {small:.1} | {large:.1} |");
    }
}
