//! The `puzzles` command, on the crate's safe interface.

#![forbid(unsafe_code)]

mod args;
mod block;
mod failure;
mod input;
mod loopover;
mod watch;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Arguments, Puzzle};

fn main() -> ExitCode {
    let Arguments { puzzle, json } = Arguments::parse();
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = match puzzle {
        Puzzle::Block(arguments) => block::run(&arguments, json, &mut out),
        Puzzle::Loopover(action) => loopover::run(&action, json, &mut out),
    };
    match outcome.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(json, &mut out),
    }
}
