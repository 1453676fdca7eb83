//! `--batch`: one board a line in, and one JSON result a line out, in order.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

use crate::failure::{BAD_INPUT, Failure, Outcome, tell};
use crate::input::{Lines, copied};
use crate::job::{self, Job};
use crate::json::write_object;
use crate::signals::Stoppable;
use crate::threads::builder;

const MAX_THREADS: usize = 256;

/// How many results each thread may be ahead of the slowest board. This bounds the memory.
const AHEAD_PER_THREAD: usize = 16;

/// How often a batch that waits for input looks for a signal.
const WAIT: Duration = Duration::from_millis(100);

/// Writes the keys of an answer's JSON object. They go straight to the output, as the text of a
/// solution is many times its size.
pub type Keys = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

/// Answers a job, and gives its exit status. It should hurry once a stop is requested.
type Answer<'a> = &'a (dyn Fn(Job<'_>, &Stoppable) -> Outcome<(Keys, u8)> + Sync);

struct Response {
    line: u64,
    id: Option<Vec<u8>>,
    keys: Keys,
    status: u8,
}

/// A line's number, its text, and where its response goes.
type Task = (u64, Outcome<Vec<u8>>, SyncSender<Response>);

pub fn run(lines: Lines, threads: usize, out: &mut impl Write, answer: Answer<'_>) -> Outcome {
    let threads = threads.clamp(1, MAX_THREADS);
    let lines = lines.zip(1..).filter(|(line, _)| !line.as_deref().is_ok_and(is_blank));
    let (lines, stop) = (Arc::new(Mutex::new(lines)), Stoppable::start());
    let (give_task, tasks) = sync_channel::<Task>(threads);
    let (give_turn, turns) = sync_channel(AHEAD_PER_THREAD * threads);
    let (tasks, turns, unread) = (Mutex::new(tasks), Mutex::new(turns), Arc::clone(&lines));
    // Nothing waits for this, as it may itself wait for input that never comes.
    let read = move || {
        for (line, number) in &mut *locked(&unread) {
            let (give_result, result) = sync_channel(1);
            if give_turn.send(result).is_err()
                || give_task.send((number, line, give_result)).is_err()
            {
                break;
            }
        }
    };
    let work = || {
        while let Some((number, line, result)) = receive(&tasks, &stop) {
            let _ = result.send(respond(number, line, &stop, answer));
        }
        // The tasks that nobody will take are dropped, so that nobody waits for them.
        *locked(&tasks) = sync_channel(0).1;
    };
    let (status, is_cut_short) = thread::scope(|scope| {
        // Fewer threads give the same results. With none, this one reads and answers each line.
        let start_worker = || builder()?.spawn_scoped(scope, work).ok();
        let has_help = start_worker().and_then(|_| builder()?.spawn(read).ok()).is_some();
        (1..threads).take_while(|_| has_help).map_while(|_| start_worker()).for_each(drop);
        let next_alone = || {
            let goes_on = || !stop.is_requested();
            let (line, number) = goes_on().then(|| locked(&lines).next())?.filter(|_| goes_on())?;
            let (give_result, result) = sync_channel(1);
            give_result.send(respond(number, line, &stop, answer)).ok().map(|()| result)
        };
        let results =
            std::iter::from_fn(|| if has_help { receive(&turns, &stop) } else { next_alone() });
        let written = write_in_order(results, out);
        let is_cut_short = stop.is_requested();
        stop.request();
        written.map(|status| (status, is_cut_short))
    })?;
    if is_cut_short {
        tell("stopped; the lines after the last result were not solved");
        return Err(Failure::Reported(BAD_INPUT));
    }
    if status == 0 { Ok(()) } else { Err(Failure::Reported(status)) }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next item, unless there are no more or a stop is requested.
fn receive<T>(items: &Mutex<Receiver<T>>, stop: &Stoppable) -> Option<T> {
    let items = locked(items);
    while !stop.is_requested() {
        match items.recv_timeout(WAIT) {
            Err(RecvTimeoutError::Timeout) => {}
            item => return item.ok(),
        }
    }
    None
}

/// Gives the highest exit status.
fn write_in_order(
    results: impl Iterator<Item = Receiver<Response>>,
    out: &mut impl Write,
) -> Outcome<u8> {
    // It draws nothing unless standard error is a terminal.
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let (mut highest, mut count, mut failed) = (0, 0_u64, 0_u64);
    for result in results {
        let response = loop {
            spinner.set_message(format!(
                "{count} boards done, {failed} without an answer ({} s)",
                spinner.elapsed().as_secs()
            ));
            match result.recv_timeout(WAIT) {
                Ok(result) => break result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(highest),
            }
        };
        let status = response.status;
        (highest, count, failed) = (highest.max(status), count + 1, failed + u64::from(status > 0));
        match spinner.suspend(|| write(response, out)) {
            // The reader has all that it wanted, and the verdicts so far stand.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(highest)
}

fn write(Response { line, id, keys, .. }: Response, out: &mut impl Write) -> io::Result<()> {
    write_object(out, |out| {
        write!(out, r#""input_line":{line},"#)?;
        if let Some(id) = id {
            [br#""id":"#, &id[..], b","].iter().try_for_each(|part| out.write_all(part))?;
        }
        keys(out)
    })?;
    out.flush()
}

fn respond(line: u64, text: Outcome<Vec<u8>>, stop: &Stoppable, answer: Answer<'_>) -> Response {
    let mut id = None;
    let outcome = text.and_then(|text| {
        let (written, outcome) = job::run(&text, |job| answer(job, stop));
        id = written.map(|id| copied(id.as_bytes())).transpose()?;
        outcome
    });
    match outcome {
        Ok((keys, status)) => Response { line, id, keys, status },
        Err(failure) => {
            let mut object = Vec::new();
            let status = failure.report(true, &mut object);
            let keys =
                move |out: &mut dyn Write| out.write_all(&object[1..object.len() - "}\n".len()]);
            Response { line, id, keys: Box::new(keys), status }
        }
    }
}

fn is_blank(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok_and(|line| line.trim().is_empty())
}
