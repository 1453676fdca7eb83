//! Lets Ctrl-C and SIGTERM end a search, and not the command.

use std::ffi::c_int;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Signals this close together are one request: `timeout` signals its child, and then its group.
const ONE_REQUEST: Duration = Duration::from_millis(500);

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static REQUESTED_AT: OnceLock<Instant> = OnceLock::new();

/// While this lives, the first request to stop is only noted. Any other ends the command.
pub struct Stoppable {
    is_requested_by_us: AtomicBool,
}

impl Stoppable {
    pub fn start() -> Self {
        IS_SEARCHING.store(true, Ordering::Relaxed);
        for signal in [libc::SIGINT, libc::SIGTERM] {
            // SAFETY: ignoring a signal runs no code. One that the parent ignored stays so.
            if unsafe { libc::signal(signal, libc::SIG_IGN) } != libc::SIG_IGN {
                handle(signal);
            }
        }
        Self { is_requested_by_us: AtomicBool::new(false) }
    }

    pub fn is_requested(&self) -> bool {
        REQUESTED_AT.get().is_some() || self.is_requested_by_us.load(Ordering::Relaxed)
    }

    /// What a search's callback should answer.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn request(&self) {
        self.is_requested_by_us.store(true, Ordering::Relaxed);
    }
}

impl Drop for Stoppable {
    fn drop(&mut self) {
        IS_SEARCHING.store(false, Ordering::Relaxed);
    }
}

fn handle(signal: c_int) {
    // SAFETY: the handler does only what a signal handler may.
    unsafe { libc::signal(signal, on_signal as extern "C" fn(c_int) as libc::sighandler_t) };
}

extern "C" fn on_signal(signal: c_int) {
    static HAS_COME: AtomicBool = AtomicBool::new(false);
    // Windows has just put the default handler back.
    handle(signal);
    let is_noted = match HAS_COME.swap(true, Ordering::Relaxed) {
        // Only the first handler ever sets the time, so none waits for another.
        false => IS_SEARCHING.load(Ordering::Relaxed) && REQUESTED_AT.set(Instant::now()).is_ok(),
        true => REQUESTED_AT.get().is_none_or(|first| first.elapsed() < ONE_REQUEST),
    };
    if !is_noted {
        // SAFETY: both calls are allowed in a signal handler.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}
