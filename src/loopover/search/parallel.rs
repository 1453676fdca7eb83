//! Shares a list of jobs among threads that end before the call returns.
//!
//! A job changes only its own item, so the results do not depend on the number of threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::halt::{Halt, Meter, Poll, Step};
use super::state::Search;
use super::threads::{Lock, with_threads};

/// Each thread has scratch space of its own, so this bounds the memory as well.
const MAX_THREADS: usize = 32;

/// While the caller's thread waits for its helper threads, it yields `MAX_YIELDS` times, and from
/// then on sleeps for `SLEEP` between polls.
const MAX_YIELDS: usize = 100;
const SLEEP: Duration = Duration::from_micros(20);

/// The least work, in about nanoseconds, that repays starting a thread.
const WORK_PER_THREAD: u64 = 250_000;

/// Runs `job`, which takes about `work` nanoseconds, on every item. Only the caller's thread ever
/// polls the search.
pub(crate) fn for_each<T: Send>(
    search: &mut Search<'_>,
    items: &mut [T],
    work: u64,
    job: impl Fn(&mut T, &mut Meter<'_>) -> Step + Sync,
) -> Step {
    let total_work = work * items.len() as u64;
    let worthwhile_threads = (total_work / WORK_PER_THREAD).min(MAX_THREADS as u64) as usize;
    let threads = search.threads().min(items.len()).min(worthwhile_threads);
    let helpers = threads.saturating_sub(1);
    // Bare WebAssembly has no threads, and is smaller without the code for them.
    if helpers == 0 || cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return items.iter_mut().try_for_each(|item| {
            search.poll()?;
            job(item, &mut search.meter())
        });
    }
    let status = Status::default();
    let remaining = Lock::new(items.iter_mut());
    let run_jobs = |poller: &mut dyn Poll| loop {
        poller.poll()?;
        let Some(item) = remaining.lock().next() else {
            return Ok(());
        };
        job(item, &mut Meter::new(poller))?;
    };
    let help = || {
        let _count_as_finished = OnExit(|| _ = status.finished.fetch_add(1, Ordering::Release));
        if let Err(halt) = run_jobs(&mut || status.poll()) {
            status.halt(Some(halt));
        }
    };
    with_threads(helpers, &help, |started| {
        let _halt_helpers = OnExit(|| status.halt(None));
        let mut poll = || status.poll().and_then(|()| search.poll());
        let outcome =
            run_jobs(&mut poll).and_then(|()| status.wait_for_helpers(started, &mut poll));
        status.halt(outcome.err());
    });
    status.reason.into_inner().map_or(Ok(()), Err)
}

/// Runs a closure when dropped, so also after a panic.
struct OnExit<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// What the threads of one `for_each` share.
#[derive(Default)]
struct Status {
    /// How many helper threads have finished.
    finished: AtomicUsize,
    is_halted: AtomicBool,
    /// The first reason to stop that any thread had.
    reason: Lock<Option<Halt>>,
}

impl Status {
    fn wait_for_helpers(&self, helpers: usize, poller: &mut dyn Poll) -> Step {
        for attempt in (0..).take_while(|_| self.finished.load(Ordering::Acquire) < helpers) {
            poller.poll()?;
            if attempt < MAX_YIELDS { std::thread::yield_now() } else { std::thread::sleep(SLEEP) }
        }
        Ok(())
    }

    fn halt(&self, reason: Option<Halt>) {
        let mut first = self.reason.lock();
        *first = first.take().or(reason);
        self.is_halted.store(true, Ordering::Release);
    }

    fn poll(&self) -> Step {
        if self.is_halted.load(Ordering::Acquire) { Err(Halt::Stopped) } else { Ok(()) }
    }
}
