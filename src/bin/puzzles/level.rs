//! `puzzles loopover level`.

use std::io::Write;

use puzzles::loopover;
use serde_json::json;

use crate::args::Level;
use crate::failure::{Failure, NO_ANSWER, Outcome, tell};
use crate::input::Inputs;
use crate::scramble::fresh_seed;
use crate::watch::Watch;

pub fn run(given: &Level, json: bool, out: &mut impl Write) -> Outcome {
    let target = Inputs::default().read("target", given.file.as_deref())?;
    let mut options = given.search.added_to(given.reading.options());
    options.drags = given.drags;
    let (par, seed, watch) = (given.par, given.seed.unwrap_or_else(fresh_seed), Watch::start());
    let made = loopover::level_with_progress(target, par, seed, &options, |now| {
        watch.update(|| format!("{} moves deep, of {par}", now.best))
    })?;
    drop(watch);
    let (moves, count) = (made.text(options.notation)?, made.moves.len());
    let loopover::Level { board, lower_bound, stopped, .. } = made;
    if json {
        let keys = json!({"board": board, "moves": moves, "count": count, "lower_bound": lower_bound,
            "stopped": stopped, "seed": seed});
        writeln!(out, "{keys}")?;
    } else {
        writeln!(out, "{board}")?;
    }
    out.flush()?;
    if count == par {
        return Ok(());
    }
    let cause = if stopped { "the search was stopped" } else { "none deeper was found" };
    tell(&format!("the level has a par of {count}, not {par}: {cause}"));
    Err(Failure::Reported(NO_ANSWER))
}
