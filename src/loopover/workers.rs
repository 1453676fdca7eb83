//! Shares a list of jobs among threads that end before the call returns.
//!
//! A job changes only its own item, so the results do not depend on the number of threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::search::{Halt, Poll, Search, Step};
use crate::memory::{Fallible, reserved};

/// Each thread has scratch space of its own, so this bounds the memory as well.
const MAX_THREADS: usize = 32;

const STACK_BYTES: usize = 256 << 10;

/// Starting a thread makes allocations that abort if they fail, so this much must be free first.
const HEADROOM_BYTES: usize = 4 << 20;

/// How often the caller's thread polls while it waits for the others.
const WAIT: Duration = Duration::from_millis(2);

/// The least work, in about nanoseconds, that repays starting a thread.
const WORK_PER_THREAD: u64 = 250_000;

/// Runs `job`, which takes about `work` nanoseconds, on every item. Only the caller's thread ever
/// polls the search.
pub(super) fn for_each<T: Send>(
    search: &mut Search<'_>,
    items: &mut [T],
    work: u64,
    job: impl Fn(&mut T, Poll<'_>) -> Step + Sync,
) -> Step {
    let busy_threads =
        (work * items.len() as u64 / WORK_PER_THREAD).min(MAX_THREADS as u64) as usize;
    let helpers = search.threads.min(items.len()).min(busy_threads).saturating_sub(1);
    if helpers == 0 || !has_headroom(helpers) {
        return items.iter_mut().try_for_each(|item| {
            search.poll()?;
            job(item, &mut || search.poll())
        });
    }
    let crew = Crew {
        state: Mutex::default(),
        changed: Condvar::new(),
        is_halted: AtomicBool::new(false),
    };
    let queue = Mutex::new(items.iter_mut());
    let work = |poll: Poll<'_>| loop {
        poll()?;
        let Some(item) = lock(&queue).next() else {
            return Ok(());
        };
        job(item, poll)?;
    };
    let help = || {
        let _leave = OnExit(|| crew.update(|state| state.finished += 1));
        crew.wait_for_the_start();
        if let Err(halt) = work(&mut || crew.poll()) {
            crew.halt(Some(halt));
        }
    };
    with_threads(helpers, &help, |started| {
        let _halt_helpers = OnExit(|| crew.halt(None));
        crew.start(started);
        let mut poll = || crew.poll().and_then(|()| search.poll());
        let outcome = work(&mut poll).and_then(|()| crew.wait_for_the_end(started, &mut poll));
        crew.halt(outcome.err());
    })?;
    lock(&crew.state).halt.take().map_or(Ok(()), Err)
}

/// Runs `help` on as many threads as can be started, up to `count`, and tells `lead` how many.
///
/// `thread::scope` would do, but it leaves an allocation and a destructor on the caller's thread.
#[allow(unsafe_code)]
fn with_threads(count: usize, help: &(impl Fn() + Sync), lead: impl FnOnce(usize)) -> Fallible<()> {
    let mut threads = Joined(reserved(count)?);
    threads.0.extend((0..count).map_while(|_| {
        // SAFETY: the thread borrows only `help`, which outlives this function, and `threads` joins
        // it before this function returns or unwinds.
        unsafe { thread::Builder::new().stack_size(STACK_BYTES).spawn_unchecked(help) }.ok()
    }));
    lead(threads.0.len());
    Ok(())
}

/// Waits for its threads when dropped, and passes on a panic of theirs.
struct Joined(Vec<thread::JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        let panic = self.0.drain(..).filter_map(|handle| handle.join().err()).reduce(|a, _| a);
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            std::panic::resume_unwind(panic);
        }
    }
}

fn has_headroom(helpers: usize) -> bool {
    // `black_box` keeps the compiler from dropping an allocation that is never used.
    std::hint::black_box(reserved::<u8>(HEADROOM_BYTES + 2 * helpers * STACK_BYTES)).is_ok()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a closure when dropped, so also after a panic.
struct OnExit<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

struct Crew {
    state: Mutex<State>,
    changed: Condvar,
    is_halted: AtomicBool,
}

#[derive(Default)]
struct State {
    ready: usize,
    has_started: bool,
    finished: usize,
    /// The first reason to stop that any thread had.
    halt: Option<Halt>,
}

impl Crew {
    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    /// No job may use up the headroom while a thread is still starting.
    fn start(&self, helpers: usize) {
        drop(self.changed.wait_while(lock(&self.state), |state| state.ready < helpers));
        self.update(|state| state.has_started = true);
    }

    fn wait_for_the_start(&self) {
        self.update(|state| state.ready += 1);
        drop(self.changed.wait_while(lock(&self.state), |state| !state.has_started));
    }

    fn wait_for_the_end(&self, helpers: usize, poll: Poll<'_>) -> Step {
        while lock(&self.state).finished < helpers {
            poll()?;
            drop(
                self.changed
                    .wait_timeout_while(lock(&self.state), WAIT, |state| state.finished < helpers),
            );
        }
        Ok(())
    }

    fn halt(&self, reason: Option<Halt>) {
        self.update(|state| {
            state.halt = state.halt.take().or(reason);
            state.has_started = true;
        });
        self.is_halted.store(true, Ordering::Release);
    }

    fn poll(&self) -> Step {
        if self.is_halted.load(Ordering::Acquire) { Err(Halt::Stopped) } else { Ok(()) }
    }
}
