//! The `puzzles` command, on the crate's safe interface.

#![deny(unsafe_code)]

mod all_shortest;
mod args;
mod batch;
mod block;
mod decoder;
mod failure;
mod game;
mod input;
mod job;
mod json;
mod level;
mod loopover;
mod output;
mod review;
mod scramble;
#[allow(unsafe_code)]
mod signals;
mod solve;
mod status;
mod threads;
mod watch;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Arguments, Puzzle};
use failure::Failure;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let Arguments { puzzle, json } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() && asks_for_json() => {
            return Failure::from(error).report(true, &mut out).into();
        }
        Err(error) => error.exit(),
    };
    let outcome = match puzzle {
        Puzzle::Block(arguments) => block::run(&arguments, json, &mut out),
        Puzzle::Loopover(action) => loopover::run(&action, json, &mut out),
    };
    match outcome.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(json, &mut out).into(),
    }
}

/// Whether `--json` is on a command line that clap could not parse.
fn asks_for_json() -> bool {
    std::env::args_os().skip(1).take_while(|word| word != "--").any(|word| word == "--json")
}
