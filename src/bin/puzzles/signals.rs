//! Lets Ctrl-C and SIGTERM end a search, and not the command.

use std::ffi::c_int;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::threads;

/// Signals this close together are one request: `timeout` signals its child, and then its group.
const ONE_REQUEST: Duration = Duration::from_millis(500);

/// How often the thread that times this looks for the first signal.
const LOOK_EVERY: Duration = Duration::from_millis(20);

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);
static IS_FATAL: AtomicBool = AtomicBool::new(false);

/// While this lives, the first request to stop is only noted. Any other ends the command.
pub struct Stoppable {
    is_requested_by_us: AtomicBool,
}

impl Stoppable {
    pub fn start() -> Self {
        let timer = || {
            while !IS_SIGNALLED.load(Ordering::Relaxed) {
                thread::sleep(LOOK_EVERY);
            }
            thread::sleep(ONE_REQUEST);
            IS_FATAL.store(true, Ordering::Relaxed);
        };
        // Without the timer, a second signal is a second request however soon it comes.
        let is_timed = threads::builder().is_some_and(|builder| builder.spawn(timer).is_ok());
        for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            // These fail only for a signal that cannot be handled.
            let _ = flag::register_conditional_default(signal, &IS_FATAL);
            let _ = flag::register(signal, &IS_SIGNALLED);
            if !is_timed {
                let _ = flag::register(signal, &IS_FATAL);
            }
        }
        Self { is_requested_by_us: AtomicBool::new(false) }
    }

    pub fn is_requested(&self) -> bool {
        IS_SIGNALLED.load(Ordering::Relaxed) || self.is_requested_by_us.load(Ordering::Relaxed)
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
        IS_FATAL.fetch_or(!IS_SIGNALLED.load(Ordering::Relaxed), Ordering::Relaxed);
    }
}

/// A signal that the parent ignored stays so. Any other is left with its default action.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: neither action runs any code, and a process starts with one of the two.
    unsafe {
        let action = libc::signal(signal, libc::SIG_IGN);
        libc::signal(signal, action);
        action == libc::SIG_IGN
    }
}
