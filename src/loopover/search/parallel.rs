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

/// While the caller's thread waits for the others, it yields this many times, and then takes naps.
const YIELDS: usize = 100;
const NAP: Duration = Duration::from_micros(20);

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
    let busy_threads =
        (work * items.len() as u64 / WORK_PER_THREAD).min(MAX_THREADS as u64) as usize;
    let helpers = search.threads().min(items.len()).min(busy_threads).saturating_sub(1);
    // Bare WebAssembly has no threads, and is smaller without the code for them.
    if helpers == 0 || cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return items.iter_mut().try_for_each(|item| {
            search.poll()?;
            job(item, &mut search.meter())
        });
    }
    let (crew, queue) = (Crew::default(), Lock::new(items.iter_mut()));
    let work = |asked: &mut dyn Poll| loop {
        asked.poll()?;
        let Some(item) = queue.lock().next() else {
            return Ok(());
        };
        job(item, &mut Meter::new(asked))?;
    };
    let help = || {
        let _leave = OnExit(|| _ = crew.finished.fetch_add(1, Ordering::Release));
        if let Err(halt) = work(&mut || crew.poll()) {
            crew.halt(Some(halt));
        }
    };
    with_threads(helpers, &help, |started| {
        let _halt_helpers = OnExit(|| crew.halt(None));
        let mut poll = || crew.poll().and_then(|()| search.poll());
        let outcome = work(&mut poll).and_then(|()| crew.wait_for_the_end(started, &mut poll));
        crew.halt(outcome.err());
    });
    crew.reason.into_inner().map_or(Ok(()), Err)
}

/// Runs a closure when dropped, so also after a panic.
struct OnExit<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

#[derive(Default)]
struct Crew {
    finished: AtomicUsize,
    is_halted: AtomicBool,
    /// The first reason to stop that any thread had.
    reason: Lock<Option<Halt>>,
}

impl Crew {
    fn wait_for_the_end(&self, helpers: usize, asked: &mut dyn Poll) -> Step {
        for turn in (0..).take_while(|_| self.finished.load(Ordering::Acquire) < helpers) {
            asked.poll()?;
            if turn < YIELDS { std::thread::yield_now() } else { std::thread::sleep(NAP) }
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
