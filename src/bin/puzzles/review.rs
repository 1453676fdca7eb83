//! `puzzles loopover review`.

use std::io::Write;

use puzzles::Error;
use puzzles::loopover::{self, Move, Notation, Position};
use serde::ser::SerializeMap;

use crate::args::Review;
use crate::failure::{Outcome, tell};
use crate::game::{read_moves, read_target};
use crate::input::{Inputs, Role};
use crate::json::{Entries, Object, Objects, WrittenSolution, write_object};
use crate::output::Output;
use crate::watch::Watch;

pub fn run(given: &Review, json: bool, out: &mut Output) -> Outcome {
    let options = given.search.added_to(given.target.options(&given.reading));
    let mut inputs = Inputs::default();
    let board = inputs.read(Role::BOARD, given.file.as_deref())?;
    let target = read_target(&given.target, &mut inputs)?;
    let moves = read_moves(&given.moves, &mut inputs)?;
    let watch = Watch::start("prints what is known");
    let review =
        loopover::review_with_progress(board, target.as_deref(), moves, &options, |now| {
            watch.show_search(now)
        })?;
    drop(watch);
    let positions =
        review.positions.iter().map(|&position| WrittenPosition::new(position, options.notation));
    let positions = positions.collect::<Result<Vec<_>, _>>()?;
    if json {
        let solution = Object(WrittenSolution::new(review.solution, &options)?);
        return Ok(write_object(
            WrittenReview { stopped: review.stopped, positions, solution },
            out,
        )?);
    }
    if review.stopped {
        tell("stopped; more time may find shorter solutions, and more wasted moves");
    }
    writeln!(out, "{:>5} {:<10} {}", 0, "start", positions[0].length_text())?;
    for (index, (&played, pair)) in review.moves.iter().zip(positions.windows(2)).enumerate() {
        let (before, after) = (&pair[0], &pair[1]);
        let played = format_move(played, options.notation)?;
        write!(out, "{:>5} {played:<10} {}", index + 1, after.length_text())?;
        match &before.next {
            _ if after.lower_bound < before.best => writeln!(out)?,
            Some(better) => writeln!(out, "  wasted: play {better}")?,
            None => writeln!(out, "  wasted: the board was solved")?,
        }
    }
    Ok(())
}

fn format_move(single: Move, notation: Notation) -> Result<String, Error> {
    loopover::format_moves(&[single], notation)
}

struct WrittenPosition {
    best: usize,
    lower_bound: usize,
    next: Option<String>,
}

impl WrittenPosition {
    fn new(
        Position { best, lower_bound, next, .. }: Position,
        notation: Notation,
    ) -> Result<Self, Error> {
        let next = next.map(|next| format_move(next, notation)).transpose()?;
        Ok(Self { best, lower_bound, next })
    }

    fn length_text(&self) -> String {
        match self.lower_bound {
            bound if bound == self.best => bound.to_string(),
            bound => format!("{} (at least {bound})", self.best),
        }
    }
}

impl Entries for &WrittenPosition {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("best", &self.best)?;
        object.serialize_entry("lower_bound", &self.lower_bound)?;
        object.serialize_entry("next", &self.next)
    }
}

struct WrittenReview {
    stopped: bool,
    positions: Vec<WrittenPosition>,
    solution: Object<WrittenSolution>,
}

impl Entries for WrittenReview {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("stopped", &self.stopped)?;
        object.serialize_entry("positions", &Objects(self.positions.iter()))?;
        object.serialize_entry("solution", &self.solution)
    }
}
