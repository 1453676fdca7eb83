//! `--batch`: one board a line in, and one JSON result a line out, in order.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use serde::ser::SerializeMap;
use serde_json::value::RawValue;

use crate::failure::{Failure, Outcome, Refusal, tell};
use crate::input::Lines;
use crate::job::{self, Job};
use crate::json::{Entries, write_object};
use crate::signals::Stoppable;
use crate::status::Status;
use crate::threads::builder;

const MAX_THREADS: usize = 256;

/// How many results each thread may be ahead of the slowest board. This bounds the memory.
const AHEAD_PER_THREAD: usize = 16;

/// How often a batch that waits for input looks for a signal.
const WAIT: Duration = Duration::from_millis(100);

/// Answers a job, and gives its exit status. It should hurry once a stop is requested.
type Answer<'a, T> = &'a (dyn Fn(Job<'_>, &Stoppable) -> Result<(T, Status), Refusal> + Sync);

struct Response<T> {
    line: u64,
    id: Option<Box<RawValue>>,
    result: Result<(T, Status), Refusal>,
}

impl<T> Response<T> {
    fn status(&self) -> Status {
        self.result.as_ref().map_or_else(|refusal| refusal.status, |&(_, status)| status)
    }
}

impl<T: Entries> Entries for Response<T> {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("input_line", &self.line)?;
        if let Some(id) = &self.id {
            object.serialize_entry("id", id)?;
        }
        match &self.result {
            Ok((answer, _)) => answer.add_to(object),
            Err(refusal) => refusal.add_to(object),
        }
    }
}

/// A line's number, its text, and where its response goes.
type Task<T> = (u64, Result<String, Refusal>, SyncSender<Response<T>>);

pub fn run<T: Entries + Send + 'static>(
    lines: Lines,
    threads: usize,
    out: &mut impl Write,
    answer: Answer<'_, T>,
) -> Outcome {
    let threads = threads.clamp(1, MAX_THREADS);
    let lines = lines
        .zip(1..)
        .filter(|(line, _)| !line.as_deref().is_ok_and(|line| line.trim().is_empty()));
    let (lines, stop) = (Arc::new(Mutex::new(lines)), Stoppable::start());
    let (give_task, tasks) = sync_channel::<Task<T>>(threads);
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
        // A thread takes memory of its own as it starts, so the room for the next is judged only after that.
        let start_worker = || {
            let (announce, started) = sync_channel(1);
            let announce_and_work = move || announce.send(()).map(|()| work());
            builder()?.spawn_scoped(scope, announce_and_work).ok()?;
            started.recv().ok()
        };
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
        return Err(Failure::Reported(Status::BadInput));
    }
    if status == Status::Answered { Ok(()) } else { Err(Failure::Reported(status)) }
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

/// Gives the exit status of the highest rank.
fn write_in_order<T: Entries>(
    results: impl Iterator<Item = Receiver<Response<T>>>,
    out: &mut impl Write,
) -> io::Result<Status> {
    // It draws nothing unless standard error is a terminal.
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let (mut highest, mut count, mut failed) = (Status::Answered, 0_u64, 0_u64);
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
        highest = highest.max(response.status());
        count += 1;
        failed += u64::from(response.status() != Status::Answered);
        match spinner.suspend(|| write_object(response, out).and_then(|()| out.flush())) {
            // The reader has left, so any later lines stay unanswered.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Ok(highest.max(Status::Undecided));
            }
            written => written?,
        }
    }
    Ok(highest)
}

fn respond<T>(
    line: u64,
    text: Result<String, Refusal>,
    stop: &Stoppable,
    answer: Answer<'_, T>,
) -> Response<T> {
    let mut id = None;
    let result = text.and_then(|text| {
        let (written_id, result) = job::run(&text, |job| answer(job, stop));
        id = written_id.map(copied_id).transpose()?;
        result
    });
    Response { line, id, result }
}

/// An id may be as large as its line, so the copy can fail.
fn copied_id(id: &str) -> Result<Box<RawValue>, Refusal> {
    let mut copy = String::new();
    copy.try_reserve_exact(id.len())?;
    copy.push_str(id);
    Ok(RawValue::from_string(copy).expect("the id was parsed with its line"))
}
