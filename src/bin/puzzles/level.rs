//! `puzzles loopover level`.

use std::io::Write;

use puzzles::loopover;
use serde_json::json;

use crate::args::Level;
use crate::failure::Outcome;
use crate::input::Inputs;
use crate::json::{write_object, write_solution};
use crate::scramble::fresh_seed;
use crate::watch::Watch;

pub fn run(given: &Level, json: bool, out: &mut impl Write) -> Outcome {
    let target = Inputs::default().read("target", given.file.as_deref())?;
    let mut options = given.search.added_to(given.reading.options());
    options.drags = given.drags;
    let (par, seed) = (given.par, given.seed.unwrap_or_else(fresh_seed));
    let watch = Watch::start("gives up");
    let made = loopover::level_with_progress(target, par, seed, &options, |now| {
        watch.update(|| format!("{} moves deep, of {par}", now.best))
    })?;
    drop(watch);
    if !json {
        return Ok(writeln!(out, "{}", made.board)?);
    }
    let (moves, back) = (made.text(options.notation)?, made.solution.text(options.notation)?);
    Ok(write_object(out, |out| {
        let board = json!(made.board);
        write!(out, r#""board":{board},"par":{par},"moves":"{moves}","solution":{{"#)?;
        write_solution(&made.solution, &back, options.drags, out)?;
        write!(out, r#"}},"seed":{seed}"#)
    })?)
}
