//! `puzzles loopover all-shortest`.

use std::io::Write;

use puzzles::loopover::{self, Move, Notation, Solutions};
use serde::ser::SerializeMap;

use crate::args::AllShortest;
use crate::failure::{Outcome, Refusal};
use crate::game::{read_known, read_target};
use crate::input::{Inputs, Role};
use crate::json::{Entries, write_object};
use crate::output::Output;
use crate::solve::{Request, run_batch};
use crate::status::Status;
use crate::watch::Watch;

pub fn run(given: &AllShortest, json: bool, out: &mut Output) -> Outcome {
    let AllShortest { file, target, known, .. } = given;
    let mut options = given.search.added_to(target.options(&given.reading));
    let answer = |Request { board, target, options, progress }: Request<'_>| {
        let found =
            loopover::all_shortest_with_progress(board, target, given.most, options, progress)?;
        Ok((WrittenSolutions::new(found, options.notation)?, Status::Answered))
    };
    if given.batch {
        return run_batch(file.as_deref(), target, known, options, out, answer);
    }
    let mut inputs = Inputs::default();
    let board = inputs.read(Role::BOARD, file.as_deref())?;
    let target = read_target(target, &mut inputs)?;
    options.known_moves = read_known(known, &mut inputs)?;
    let watch = Watch::start("gives up");
    let progress = &|now| watch.show_search(now);
    let (found, _) =
        answer(Request { board: &board, target: target.as_deref(), options: &options, progress })?;
    drop(watch);
    if json {
        return Ok(write_object(found, out)?);
    }
    writeln!(out, "length: {}\ncount: {}", found.length, found.count)?;
    writeln!(out, "{}", format!("first moves: {}", found.first_moves.join(" ")).trim_end())?;
    Ok(found.solutions.iter().try_for_each(|solution| writeln!(out, "{solution}"))?)
}

/// The shortest solutions, with their moves written in the notation that was asked for.
struct WrittenSolutions {
    length: usize,
    count: u64,
    first_moves: Vec<String>,
    solutions: Vec<String>,
}

impl WrittenSolutions {
    fn new(found: Solutions, notation: Notation) -> Result<Self, Refusal> {
        let first_moves = format_each(found.first_moves.chunks(1), notation)?;
        let solutions = format_each(found.solutions.iter().map(Vec::as_slice), notation)?;
        Ok(Self { length: found.length, count: found.count, first_moves, solutions })
    }
}

fn format_each<'a>(
    lists: impl ExactSizeIterator<Item = &'a [Move]>,
    notation: Notation,
) -> Result<Vec<String>, Refusal> {
    let mut texts = Vec::new();
    texts.try_reserve_exact(lists.len())?;
    for moves in lists {
        texts.push(loopover::format_moves(moves, notation)?);
    }
    Ok(texts)
}

impl Entries for WrittenSolutions {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("length", &self.length)?;
        object.serialize_entry("count", &self.count)?;
        object.serialize_entry("first_moves", &self.first_moves)?;
        object.serialize_entry("solutions", &self.solutions)
    }
}
