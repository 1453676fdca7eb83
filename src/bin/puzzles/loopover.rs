//! `puzzles loopover`.

use std::fmt::Display;
use std::io::{self, Write};

use puzzles::loopover;
use serde::Serialize;

use crate::args::Loopover;
use crate::failure::Outcome;
use crate::game::{Game, read_moves, read_target};
use crate::input::Inputs;
use crate::json::write_object;
use crate::output::Output;
use crate::{all_shortest, level, review, scramble, solve};

pub fn run(action: &Loopover, json: bool, out: &mut Output) -> Outcome {
    match action {
        Loopover::Solve(given) => solve::run(given, json, out),
        Loopover::AllShortest(given) => all_shortest::run(given, json, out),
        Loopover::Review(given) => review::run(given, json, out),
        Loopover::Apply { play, moves, .. } => {
            let mut game = Game::read(play, json)?;
            let moves = read_moves(moves, &mut game.inputs)?;
            let board = loopover::apply_with(&game.board, &moves, &play.reading.options())?;
            write_value("board", &board, json, out)?;
            game.show(&moves, out)
        }
        Loopover::Invert { writing, moves, .. } => {
            let moves = read_moves(moves, &mut Inputs::default())?;
            Ok(write_value("moves", &loopover::invert_with(moves, &writing.options())?, json, out)?)
        }
        Loopover::Convert { writing, to, moves, .. } => {
            let moves = read_moves(moves, &mut Inputs::default())?;
            let converted = loopover::convert(moves, writing.notation.into(), (*to).into())?;
            Ok(write_value("moves", converted, json, out)?)
        }
        Loopover::Check { play, target, moves } => {
            let mut game = Game::read(play, json)?;
            let options = target.options(&play.reading);
            let target = read_target(target, &mut game.inputs)?;
            let moves = read_moves(moves, &mut game.inputs)?;
            let length = loopover::check_with(&game.board, target.as_deref(), &moves, &options);
            if let Ok(count) = length {
                write_value("count", count, json, out)?;
            }
            // A failed check outranks a failure to draw, which may only be a closed pipe.
            let shown = game.show(&moves, out);
            length?;
            shown
        }
        Loopover::Level(given) => level::run(given, json, out),
        &Loopover::Scramble { rows, columns, seed, shifts } => {
            scramble::run(rows, columns.unwrap_or(rows), seed, shifts, json, out)
        }
    }
}

/// Writes a value bare, or as the only entry of a JSON object.
fn write_value(
    key: &str,
    value: impl Display + Serialize,
    json: bool,
    out: &mut Output,
) -> io::Result<()> {
    if json { write_object((key, value), out) } else { writeln!(out, "{value}") }
}
