//! `puzzles loopover`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::ControlFlow;

use puzzles::loopover::{self, Move, Options, Solution};
use serde_json::json;

use crate::args::{Loopover, Moves, Play, Search, Target};
use crate::failure::{Outcome, refuse_both, tell};
use crate::input::Inputs;
use crate::watch::Watch;

/// JavaScript reads a number below this exactly.
const FRESH_SEEDS: u64 = 1 << 53;

pub fn run(action: &Loopover, json: bool, out: &mut impl Write) -> Outcome {
    match action {
        Loopover::Solve { play, target, search } => {
            let mut game = Game::read(play, json)?;
            let target = game.read_target(target)?;
            let solution = solve(&game.board, target.as_deref(), search)?;
            let moves = loopover::format_moves(&solution.moves, play.notation())?;
            if json {
                return Ok(write_json(&solution, &moves, out)?);
            }
            writeln!(out, "{moves}")?;
            game.show(moves.as_bytes(), out)
        }
        Loopover::Apply { play, moves } => {
            let mut game = Game::read(play, json)?;
            let moves = game.read_moves(moves)?;
            write_board(&loopover::apply(&game.board, &moves, play.notation())?, json, out)?;
            game.show(&moves, out)
        }
        Loopover::Check { play, target, moves } => {
            let mut game = Game::read(play, json)?;
            let (target, moves) = (game.read_target(target)?, game.read_moves(moves)?);
            let length = loopover::check(&game.board, target.as_deref(), &moves, play.notation());
            if let Ok(count) = length {
                writeln!(out, "{}", if json { json!({"count": count}) } else { json!(count) })?;
            }
            // The verdict comes first, as the reader of the pictures may have left.
            let shown = game.show(&moves, out);
            length?;
            shown
        }
        &Loopover::Scramble { rows, columns, seed } => {
            let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % FRESH_SEEDS);
            let board = loopover::scramble(rows, columns.unwrap_or(rows), seed)?;
            let text = if json { json!({"board": board, "seed": seed}).to_string() } else { board };
            Ok(writeln!(out, "{text}")?)
        }
    }
}

/// A board, and the means to read what goes with it.
struct Game<'a> {
    play: &'a Play,
    board: Vec<u8>,
    inputs: Inputs,
}

impl<'a> Game<'a> {
    fn read(play: &'a Play, json: bool) -> Outcome<Self> {
        refuse_both(play.show, json)?;
        let mut inputs = Inputs::default();
        Ok(Self { play, board: inputs.read("board", play.file.as_deref())?, inputs })
    }

    fn read_target(&mut self, given: &Target) -> Outcome<Option<Vec<u8>>> {
        given.target.as_deref().map(|path| self.inputs.read("target", Some(path))).transpose()
    }

    fn read_moves(&mut self, given: &Moves) -> Outcome<Vec<u8>> {
        match &given.moves {
            Some(moves) => Ok(moves.clone().into_bytes()),
            None => self.inputs.read("moves", given.moves_file.as_deref()),
        }
    }

    /// Draws the board before the moves and after each, if that was asked for.
    fn show(&self, moves: &[u8], out: &mut impl Write) -> Outcome {
        if !self.play.show {
            return Ok(());
        }
        let notation = self.play.notation();
        let mut written = draw("start", &loopover::apply(&self.board, "", notation)?, out);
        loopover::trace(&self.board, moves, notation, |single, board| {
            written = draw(single, board, out);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(written?)
    }
}

fn draw(title: &str, board: &str, out: &mut impl Write) -> io::Result<()> {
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

fn solve(board: &[u8], target: Option<&[u8]>, search: &Search) -> Outcome<Solution> {
    let mut options = Options::default();
    options.effort = search.effort;
    options.time_limit = Some(search.time_limit).filter(|limit| !limit.is_zero());
    options.threads = search.threads;
    let watch = Watch::start();
    let solution = loopover::solve_with_progress(board, target, &options, |now| watch.update(now))?;
    if watch.finish() && solution.stopped {
        let (count, least) = (solution.moves.len(), solution.lower_bound);
        tell(&format!("stopped at {count} moves; no solution has fewer than {least}"));
    }
    Ok(solution)
}

fn write_board(board: &str, json: bool, out: &mut impl Write) -> io::Result<()> {
    if json { writeln!(out, "{}", json!({"board": board})) } else { writeln!(out, "{board}") }
}

/// Written piece by piece, as a solution may have 50 million moves.
fn write_json(solution: &Solution, text: &str, out: &mut impl Write) -> io::Result<()> {
    let Solution { moves, lower_bound, stopped, .. } = solution;
    write!(out, r#"{{"count":{},"lower_bound":{lower_bound},"stopped":{stopped},"#, moves.len())?;
    write!(out, r#""text":"{text}","items":["#)?;
    for (at, &Move { direction, index }) in moves.iter().enumerate() {
        let (comma, letter) = (if at == 0 { "" } else { "," }, char::from(direction as u8));
        write!(out, r#"{comma}{{"direction":"{letter}","index":{index}}}"#)?;
    }
    writeln!(out, "]}}")
}
