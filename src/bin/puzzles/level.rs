//! `puzzles loopover level`.

use std::io::Write;

use puzzles::loopover;
use serde::ser::SerializeMap;

use crate::args::Level;
use crate::failure::{Outcome, tell};
use crate::input::{Inputs, Role};
use crate::json::{Entries, Object, WrittenSolution, write_object};
use crate::output::Output;
use crate::scramble::fresh_seed;
use crate::watch::Watch;

pub fn run(given: &Level, json: bool, out: &mut Output) -> Outcome {
    let target = Inputs::default().read(Role::TARGET, given.file.as_deref())?;
    let mut options = given.search.added_to(given.reading.options());
    options.drags = given.drags;
    let par = given.par;
    let seed = given.seed.unwrap_or_else(fresh_seed);
    let watch = Watch::start("gives up");
    let made = loopover::level_with_progress(target, par, seed, &options, |now| {
        watch.update(|| format!("{} moves deep, of {par}", now.best))
    })?;
    drop(watch);
    match made.solution.lower_bound {
        bound if bound == par => tell(&format!("the par of {par} is proven")),
        bound => tell(&format!(
            "the par of {par} is the best that the solver knows; \
             no solution has fewer than {bound} moves"
        )),
    }
    if !json {
        return Ok(writeln!(out, "{}", made.board)?);
    }
    let moves = made.text(options.notation)?;
    let solution = Object(WrittenSolution::new(made.solution, &options)?);
    Ok(write_object(WrittenLevel { board: made.board, par, moves, solution, seed }, out)?)
}

struct WrittenLevel {
    board: String,
    par: usize,
    moves: String,
    solution: Object<WrittenSolution>,
    seed: u64,
}

impl Entries for WrittenLevel {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("board", &self.board)?;
        object.serialize_entry("par", &self.par)?;
        object.serialize_entry("moves", &self.moves)?;
        object.serialize_entry("solution", &self.solution)?;
        object.serialize_entry("seed", &self.seed)
    }
}
