//! Results that are too large to build as a JSON value first.

use std::io::{self, Write};

use puzzles::loopover::{Move, Solution};

/// Writes a JSON object with these keys, on one line.
pub fn write_object(
    out: &mut dyn Write,
    keys: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "{{")?;
    keys(out)?;
    writeln!(out, "}}")
}

/// A solution's keys, piece by piece, as it may have 50 million moves.
pub fn write_solution(
    solution: &Solution,
    text: &str,
    drags: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Solution { moves, lower_bound, stopped, .. } = solution;
    write!(out, r#""count":{},"lower_bound":{lower_bound},"stopped":{stopped},"#, moves.len())?;
    write!(out, r#""text":"{text}","items":["#)?;
    for (at, &Move { direction, index, amount }) in moves.iter().enumerate() {
        let (comma, letter) = (if at == 0 { "" } else { "," }, char::from(direction as u8));
        write!(out, r#"{comma}{{"direction":"{letter}","index":{index}"#)?;
        if drags {
            write!(out, r#","amount":{amount}"#)?;
        }
        write!(out, "}}")?;
    }
    write!(out, "]")
}
