//! `--batch`: one board a line in, and one JSON result a line out, in order.
//!
//! A reader thread makes a task of each line, worker threads answer the tasks, and the main thread
//! writes the responses. Each task has a channel of its own for its response. The reader queues
//! those channels in input order, and the main thread waits on each in turn.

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
use crate::output::Output;
use crate::signals::Stoppable;
use crate::status::Status;
use crate::threads::builder;

const MAX_THREADS: usize = 256;

/// Limits the responses that queue behind a slow board, and so the memory that they take.
const MAX_PENDING_PER_THREAD: usize = 16;

/// How often a waiting thread wakes, to check for a request to stop or to update the spinner.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Answers the line of this number. It should return soon after a stop is requested.
type Responder<'a> = &'a (dyn Fn(u64, Result<String, Refusal>, &Stoppable) -> Response + Sync);

/// A line's result, whatever the question, so that the threads' code is compiled only once.
struct Response {
    status: Status,
    write: Box<WriteResult>,
}

type WriteResult = dyn FnOnce(&mut Output) -> io::Result<()> + Send;

/// A line's JSON object.
struct Written<T> {
    line: u64,
    id: Option<Box<RawValue>>,
    result: Result<(T, Status), Refusal>,
}

impl<T: Entries> Entries for Written<T> {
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

/// A line of input for a worker thread to answer.
struct Task {
    line_number: u64,
    text: Result<String, Refusal>,
    reply_to: SyncSender<Response>,
}

/// `answer` gives a job's result and exit status. It should return soon after a stop is requested.
pub fn run<T: Entries + Send + 'static>(
    lines: Lines,
    threads: usize,
    out: &mut Output,
    answer: impl Fn(Job<'_>, &Stoppable) -> Result<(T, Status), Refusal> + Sync,
) -> Outcome {
    respond_to_all(lines, threads, out, &|line, text, stop| {
        let mut id = None;
        let result = text.and_then(|text| {
            let (written_id, result) = job::run(&text, |job| answer(job, stop));
            id = written_id.map(copied_id).transpose()?;
            result
        });
        let status = result.as_ref().map_or_else(|refusal| refusal.status, |&(_, status)| status);
        let written = Written { line, id, result };
        Response { status, write: Box::new(|out| write_object(written, out)) }
    })
}

fn respond_to_all(
    lines: Lines,
    threads: usize,
    out: &mut Output,
    respond: Responder<'_>,
) -> Outcome {
    let threads = threads.clamp(1, MAX_THREADS);
    let lines = lines
        .zip(1..)
        .filter(|(line, _)| !line.as_deref().is_ok_and(|line| line.trim().is_empty()));
    let lines = Arc::new(Mutex::new(lines));
    let stop = Stoppable::start();
    let (task_sender, tasks) = sync_channel::<Task>(threads);
    let tasks = Mutex::new(tasks);
    let (pending_sender, pending) = sync_channel(MAX_PENDING_PER_THREAD * threads);
    let pending = Mutex::new(pending);
    let reader_lines = Arc::clone(&lines);
    // The reader thread is never joined, as it may be waiting for input that never comes.
    let read = move || {
        for (text, line_number) in &mut *locked(&reader_lines) {
            let (reply_to, reply) = sync_channel(1);
            if pending_sender.send(reply).is_err()
                || task_sender.send(Task { line_number, text, reply_to }).is_err()
            {
                break;
            }
        }
    };
    let work = || {
        while let Some(Task { line_number, text, reply_to }) = receive(&tasks, &stop) {
            let _ = reply_to.send(respond(line_number, text, &stop));
        }
        // The tasks that nobody will take are dropped, so that nobody waits for them.
        *locked(&tasks) = sync_channel(0).1;
    };
    let (status, is_cut_short) = thread::scope(|scope| {
        // A thread allocates as it starts, so wait for that before testing for room for the next.
        let start_worker = || {
            let (announce, started) = sync_channel(1);
            let announce_and_work = move || announce.send(()).map(|()| work());
            builder()?.spawn_scoped(scope, announce_and_work).ok()?;
            started.recv().ok()
        };
        let start_reader = || builder()?.spawn(read).ok();
        // Fewer threads give the same results. Without a worker and a reader, the main thread reads
        // and answers each line itself.
        let has_threads = start_worker().is_some() && start_reader().is_some();
        if has_threads {
            for _ in 1..threads {
                if start_worker().is_none() {
                    break;
                }
            }
        }
        let answer_next_line = || {
            if stop.is_requested() {
                return None;
            }
            let (text, line_number) = locked(&lines).next()?;
            // The request may have come during the wait for the line.
            if stop.is_requested() {
                return None;
            }
            let (reply_to, reply) = sync_channel(1);
            reply_to.send(respond(line_number, text, &stop)).ok()?;
            Some(reply)
        };
        let results = std::iter::from_fn(|| {
            if has_threads { receive(&pending, &stop) } else { answer_next_line() }
        });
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
        match items.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => {}
            item => return item.ok(),
        }
    }
    None
}

/// Waits for each response in turn, and writes it. Returns the greatest of their statuses.
fn write_in_order(
    results: impl Iterator<Item = Receiver<Response>>,
    out: &mut Output,
) -> io::Result<Status> {
    // The spinner draws nothing unless standard error is a terminal.
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let mut highest = Status::Answered;
    let mut failed = 0_u64;
    for (count, result) in (0_u64..).zip(results) {
        let response = loop {
            spinner.set_message(format!(
                "{count} boards done, {failed} without an answer ({} s)",
                spinner.elapsed().as_secs()
            ));
            match result.recv_timeout(POLL_INTERVAL) {
                Ok(result) => break result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(highest),
            }
        };
        highest = highest.max(response.status);
        failed += u64::from(response.status != Status::Answered);
        match spinner.suspend(|| (response.write)(out).and_then(|()| out.flush())) {
            // The output was closed, so any later lines stay unanswered.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Ok(highest.max(Status::Undecided));
            }
            written => written?,
        }
    }
    Ok(highest)
}

/// An id may be as large as its line, so the copy can fail.
fn copied_id(id: &str) -> Result<Box<RawValue>, Refusal> {
    let mut copy = String::new();
    copy.try_reserve_exact(id.len())?;
    copy.push_str(id);
    Ok(RawValue::from_string(copy).expect("the id was parsed with its line"))
}
