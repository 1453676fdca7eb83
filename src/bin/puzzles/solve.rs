//! `puzzles loopover solve`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use puzzles::loopover::{self, Options, Progress, Solution};
use serde::ser::SerializeMap;

use crate::args::{Known, Part, Solve, Target};
use crate::batch;
use crate::failure::{Failure, Outcome, Refusal, tell};
use crate::game::{Game, read_known, read_target};
use crate::input::{Inputs, copied};
use crate::json::{Entries, WrittenSolution, write_object};
use crate::output::Output;
use crate::status::Status;
use crate::watch::Watch;

pub fn run(given: &Solve, json: bool, out: &mut Output) -> Outcome {
    let Solve { play, target, search, known, .. } = given;
    let mut options = search.added_to(target.options(&play.reading));
    options.shorter_than = given.shorter_than;
    if given.batch {
        return run_batch(play.file.as_deref(), target, known, options, out, |request| {
            let solution = loopover::solve_with_progress(
                request.board,
                request.target,
                request.options,
                request.progress,
            )?;
            let status = verdict(&solution, request.options);
            Ok((WrittenSolution::new(solution, request.options)?, status))
        });
    }
    if let Some(Part { number, count }) = given.part {
        (options.part, options.parts) = (number, count);
    }
    let texts = read(given, &mut options, json);
    if json && given.part.is_some() {
        return write_part(texts, &options, out);
    }
    let (game, target) = texts?;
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
    // The exit status gives the verdict, even if the output was closed.
    let Some(limit) = options.shorter_than.filter(|_| status != Status::Answered) else {
        return written;
    };
    match status {
        _ if json => {}
        Status::No => tell(&format!("no solution has fewer than {limit} moves")),
        _ => tell(&format!(
            "undecided: no solution of fewer than {limit} moves was found, or ruled out"
        )),
    }
    Err(Failure::Reported(status))
}

/// The board and any target, or why they could not be read.
type Texts<'a> = Result<(Game<'a>, Option<Vec<u8>>), Refusal>;

/// Reads the board and the target, and puts any known moves into `options`.
fn read<'a>(given: &'a Solve, options: &mut Options, json: bool) -> Texts<'a> {
    let mut game = Game::read(&given.play, json)?;
    let target = read_target(&given.target, &mut game.inputs)?;
    options.known_moves = read_known(&given.known, &mut game.inputs)?;
    Ok((game, target))
}

/// The answer to `--shorter-than`. Without that flag, any solution is an answer.
fn verdict(solution: &Solution, options: &Options) -> Status {
    match options.shorter_than {
        Some(limit) if solution.lower_bound >= limit => Status::No,
        Some(limit) if solution.moves.len() >= limit => Status::Undecided,
        _ => Status::Answered,
    }
}

fn solve(board: &[u8], target: Option<&[u8]>, options: &Options) -> Result<Solution, Refusal> {
    let watch = Watch::start(if options.parts > 0 { "gives up" } else { "prints the best so far" });
    let solution =
        loopover::solve_with_progress(board, target, options, |now| watch.show_search(now))?;
    if watch.finish() && solution.stopped {
        let count = solution.moves.len();
        let bound = solution.lower_bound;
        tell(&format!("stopped at {count} moves; no solution has fewer than {bound}"));
    }
    Ok(solution)
}

/// Searches one part, and writes its result as JSON. Even a failure says which part of which
/// question it answers.
fn write_part(texts: Texts<'_>, options: &Options, out: &mut Output) -> Outcome {
    let mut question = None;
    let result = texts.and_then(|(Game { board, .. }, target)| {
        question =
            Some(format!("{:016x}", loopover::fingerprint(&board, target.as_deref(), options)?));
        Ok(WrittenSolution::new(solve(&board, target.as_deref(), options)?, options)?)
    });
    let status = result.as_ref().map_or_else(|refusal| refusal.status, |_| Status::Answered);
    let written = write_object(
        WrittenPart { part: options.part, parts: options.parts, question, result },
        out,
    )
    .and_then(|()| out.flush());
    // The exit status gives the verdict, even if the output was closed.
    match written {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Err(Failure::Reported(status)),
    }
}

struct WrittenPart {
    part: u32,
    parts: u32,
    /// The question's fingerprint, or `None` if the board or the target cannot be read.
    question: Option<String>,
    result: Result<WrittenSolution, Refusal>,
}

impl Entries for WrittenPart {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("part", &self.part)?;
        object.serialize_entry("parts", &self.parts)?;
        object.serialize_entry("question", &self.question)?;
        match &self.result {
            Ok(solution) => solution.add_to(object),
            Err(refusal) => refusal.add_to(object),
        }
    }
}

/// The arguments of one search, such as for one line of a batch.
pub struct Request<'a> {
    pub board: &'a [u8],
    pub target: Option<&'a [u8]>,
    pub options: &'a Options,
    pub progress: &'a dyn Fn(Progress) -> ControlFlow<()>,
}

/// Answers each line of the file. A line's own target and known moves take the place of the flags'.
pub fn run_batch<T: Entries + Send + 'static>(
    file: Option<&Path>,
    target: &Target,
    known: &Known,
    mut options: Options,
    out: &mut Output,
    answer: impl Fn(Request<'_>) -> Result<(T, Status), Refusal> + Sync,
) -> Outcome {
    let mut inputs = Inputs::default();
    let lines = inputs.lines(file)?;
    let target = read_target(target, &mut inputs)?;
    let known_moves = read_known(known, &mut inputs)?;
    // The threads go to the batch, and each board is searched on one.
    let threads = std::mem::replace(&mut options.threads, 1);
    batch::run(lines, threads, out, |job, stop| {
        let mut options = options.clone();
        let known_moves = job.known_moves.as_deref().or(known_moves.as_deref());
        options.known_moves = known_moves.map(copied).transpose()?;
        let target = job.target.as_deref().or(target.as_deref());
        answer(Request { board: &job.board, target, options: &options, progress: &|_| stop.flow() })
    })
}
