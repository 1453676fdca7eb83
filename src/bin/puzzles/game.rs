//! Reads a Loopover board and the texts that go with it, and draws it.

use std::io::{self, Write};
use std::ops::ControlFlow;

use puzzles::loopover;

use crate::args::{Known, Moves, Play, Target};
use crate::failure::{Outcome, Refusal, refuse_show_with_json};
use crate::input::{Inputs, Role};
use crate::output::Output;

pub fn read_target(given: &Target, inputs: &mut Inputs) -> Result<Option<Vec<u8>>, Refusal> {
    given.target.as_deref().map(|path| inputs.read(Role::TARGET, Some(path))).transpose()
}

pub fn read_moves(given: &Moves, inputs: &mut Inputs) -> Result<Vec<u8>, Refusal> {
    match &given.moves {
        Some(moves) => Ok(moves.clone().into_bytes()),
        None => inputs.read(Role::MOVES, given.moves_file.as_deref()),
    }
}

pub fn read_known(given: &Known, inputs: &mut Inputs) -> Result<Option<Vec<u8>>, Refusal> {
    match &given.known_moves_file {
        Some(path) => inputs.read(Role::KNOWN_MOVES, Some(path)).map(Some),
        None => Ok(given.known_moves.clone().map(String::into_bytes)),
    }
}

/// A board, and the inputs from which to read its target and moves.
pub struct Game<'a> {
    play: &'a Play,
    pub board: Vec<u8>,
    pub inputs: Inputs,
}

impl<'a> Game<'a> {
    pub fn read(play: &'a Play, json: bool) -> Result<Self, Refusal> {
        refuse_show_with_json(play.show, json)?;
        let mut inputs = Inputs::default();
        Ok(Self { play, board: inputs.read(Role::BOARD, play.file.as_deref())?, inputs })
    }

    /// Draws the board before the moves and after each move, if `--show` was given.
    pub fn show(&self, moves: &[u8], out: &mut Output) -> Outcome {
        if !self.play.show {
            return Ok(());
        }
        let options = &self.play.reading.options();
        let mut written = draw("start", &loopover::apply_with(&self.board, "", options)?, out);
        loopover::trace_with(&self.board, moves, options, |word, board| {
            written = draw(word, board, out);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(written?)
    }
}

fn draw(title: &str, board: &str, out: &mut Output) -> io::Result<()> {
    writeln!(out, "\n{title}:")?;
    if !board.contains(' ') {
        return writeln!(out, "{board}");
    }
    let width = board.split([' ', '\n']).map(|tile| tile.chars().count()).max().unwrap_or(0);
    board.lines().try_for_each(|row| {
        let tiles: Vec<_> = row.split(' ').map(|tile| format!("{tile:>width$}")).collect();
        writeln!(out, "{}", tiles.join(" "))
    })
}
