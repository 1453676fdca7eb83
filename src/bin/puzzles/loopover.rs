//! `puzzles loopover`.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use puzzles::loopover::{self, Options, Solution};
use serde::Serialize;

use crate::args::{Known, Loopover, Moves, Play, Target};
use crate::failure::{Failure, Outcome, Refusal, refuse_both, tell};
use crate::input::{Inputs, Role, copied};
use crate::json::{WrittenSolution, write_object};
use crate::status::Status;
use crate::watch::Watch;
use crate::{batch, level, scramble};

pub fn run(action: &Loopover, json: bool, out: &mut impl Write) -> Outcome {
    match action {
        Loopover::Solve { play, target, search, known, shorter_than, batch } => {
            let mut options = search.added_to(target.options(&play.reading));
            options.shorter_than = *shorter_than;
            match batch {
                true => solve_batch(play, target, known, options, out),
                false => solve_one(play, target, known, options, json, out),
            }
        }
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
            let (target, moves) =
                (read_target(target, &mut game.inputs)?, read_moves(moves, &mut game.inputs)?);
            let length = loopover::check_with(&game.board, target.as_deref(), &moves, &options);
            if let Ok(count) = length {
                write_value("count", count, json, out)?;
            }
            // The verdict comes first, as the reader of the pictures may have left.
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

fn read_target(given: &Target, inputs: &mut Inputs) -> Result<Option<Vec<u8>>, Refusal> {
    given.target.as_deref().map(|path| inputs.read(Role::TARGET, Some(path))).transpose()
}

fn read_moves(given: &Moves, inputs: &mut Inputs) -> Result<Vec<u8>, Refusal> {
    match &given.moves {
        Some(moves) => Ok(moves.clone().into_bytes()),
        None => inputs.read(Role::MOVES, given.moves_file.as_deref()),
    }
}

fn read_known(given: &Known, inputs: &mut Inputs) -> Result<Option<Vec<u8>>, Refusal> {
    match &given.known_moves_file {
        Some(path) => inputs.read(Role::KNOWN_MOVES, Some(path)).map(Some),
        None => Ok(given.known_moves.clone().map(String::into_bytes)),
    }
}

fn solve_one(
    play: &Play,
    target: &Target,
    known: &Known,
    mut options: Options,
    json: bool,
    out: &mut impl Write,
) -> Outcome {
    let mut game = Game::read(play, json)?;
    let target = read_target(target, &mut game.inputs)?;
    options.known_moves = read_known(known, &mut game.inputs)?;
    let solution = solve(&game.board, target.as_deref(), &options)?;
    let status = verdict(&solution, &options);
    let solution = WrittenSolution::new(solution, &options)?;
    let write = || -> Outcome {
        if json {
            write_object(solution, out)?;
        } else {
            writeln!(out, "{}", solution.text)?;
            game.show(solution.text.as_bytes(), out)?;
        }
        Ok(out.flush()?)
    };
    let written = write();
    // The verdict stands even if the reader has left.
    let Some(asked) = options.shorter_than.filter(|_| status != Status::Answered) else {
        return written;
    };
    match status {
        _ if json => {}
        Status::No => tell(&format!("no solution has fewer than {asked} moves")),
        _ => tell(&format!(
            "undecided: no solution of fewer than {asked} moves was found, or ruled out"
        )),
    }
    Err(Failure::Reported(status))
}

/// The answer to `--shorter-than`. Without that flag, any solution is an answer.
fn verdict(solution: &Solution, options: &Options) -> Status {
    match options.shorter_than {
        Some(asked) if solution.lower_bound >= asked => Status::No,
        Some(asked) if solution.moves.len() >= asked => Status::Undecided,
        _ => Status::Answered,
    }
}

fn solve_batch(
    play: &Play,
    target: &Target,
    known: &Known,
    mut options: Options,
    out: &mut impl Write,
) -> Outcome {
    let mut inputs = Inputs::default();
    let lines = inputs.lines(play.file.as_deref())?;
    let (target, known_moves) =
        (read_target(target, &mut inputs)?, read_known(known, &mut inputs)?);
    let threads = std::mem::replace(&mut options.threads, 1);
    batch::run(lines, threads, out, &|job, stop| {
        let mut options = options.clone();
        let known_moves = job.known_moves.as_deref().or(known_moves.as_deref());
        options.known_moves = known_moves.map(copied).transpose()?;
        let target = job.target.as_deref().or(target.as_deref());
        let solution =
            loopover::solve_with_progress(&job.board, target, &options, |_| stop.flow())?;
        let status = verdict(&solution, &options);
        Ok((WrittenSolution::new(solution, &options)?, status))
    })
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
        Ok(Self { play, board: inputs.read(Role::BOARD, play.file.as_deref())?, inputs })
    }

    /// Draws the board before the moves and after each, if that was asked for.
    fn show(&self, moves: &[u8], out: &mut impl Write) -> Outcome {
        if !self.play.show {
            return Ok(());
        }
        let options = &self.play.reading.options();
        let mut written = draw("start", &loopover::apply_with(&self.board, "", options)?, out);
        loopover::trace_with(&self.board, moves, options, |single, board| {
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

fn solve(board: &[u8], target: Option<&[u8]>, options: &Options) -> Outcome<Solution> {
    let watch = Watch::start("prints the best so far");
    let solution = loopover::solve_with_progress(board, target, options, |now| {
        watch.update(|| {
            let pass = now.pass_percent.map(|percent| format!(", {percent}% through this pass"));
            format!(
                "{} moves, at least {} needed{}",
                now.best,
                now.lower_bound,
                pass.unwrap_or_default()
            )
        })
    })?;
    if watch.finish() && solution.stopped {
        let (count, least) = (solution.moves.len(), solution.lower_bound);
        tell(&format!("stopped at {count} moves; no solution has fewer than {least}"));
    }
    Ok(solution)
}

/// Writes a value bare, or as the only entry of a JSON object.
fn write_value(
    key: &str,
    value: impl Display + Serialize,
    json: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if json { write_object((key, value), out) } else { writeln!(out, "{value}") }
}
