//! Lets Ctrl-C and SIGTERM end a search, and not the command.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::threads;

/// Signals that come within this time of the first count as the same request, because `timeout`
/// signals its child and then the child's process group.
const SAME_REQUEST_WINDOW: Duration = Duration::from_millis(500);

/// How often the timer thread checks for the first signal.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);
static IS_NEXT_SIGNAL_FATAL: AtomicBool = AtomicBool::new(false);

/// While a `Stoppable` lives, the first request to stop only sets a flag for the search to poll. A
/// second request ends the command.
pub struct Stoppable {
    /// Set by `request`, when the command itself wants its searches to stop.
    is_requested_by_us: AtomicBool,
}

impl Stoppable {
    pub fn start() -> Self {
        let timer = || {
            while !IS_SIGNALLED.load(Ordering::Relaxed) {
                thread::sleep(POLL_INTERVAL);
            }
            thread::sleep(SAME_REQUEST_WINDOW);
            IS_NEXT_SIGNAL_FATAL.store(true, Ordering::Relaxed);
        };
        // Without the timer, a second signal is a second request however soon it comes.
        let is_timed = threads::builder().is_some_and(|builder| builder.spawn(timer).is_ok());
        listen(is_timed);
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
        // No search is left to stop. After a signal, though, a repeat of it still gets its window.
        IS_NEXT_SIGNAL_FATAL.fetch_or(!IS_SIGNALLED.load(Ordering::Relaxed), Ordering::Relaxed);
    }
}

#[cfg(not(windows))]
fn listen(is_timed: bool) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag;

    /// A shell reports a process that a signal killed with this status plus the signal's number.
    const KILLED_BY_SIGNAL: i32 = 128;

    // A signal's default action never kills a container's first process, which must exit instead.
    let is_first_process = std::process::id() == 1;
    // A signal that the parent ignored stays ignored.
    // SAFETY: a process starts with `SIG_IGN` or `SIG_DFL` as the action, and neither runs any
    // code.
    let is_ignored = |signal| unsafe {
        let action = libc::signal(signal, libc::SIG_IGN);
        libc::signal(signal, action);
        action == libc::SIG_IGN
    };
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        // These fail only for a signal that cannot be handled.
        let _ = if is_first_process {
            flag::register_conditional_shutdown(
                signal,
                KILLED_BY_SIGNAL + signal,
                &IS_NEXT_SIGNAL_FATAL,
            )
        } else {
            flag::register_conditional_default(signal, &IS_NEXT_SIGNAL_FATAL)
        };
        let _ = flag::register(signal, &IS_SIGNALLED);
        if !is_timed {
            let _ = flag::register(signal, &IS_NEXT_SIGNAL_FATAL);
        }
    }
}

/// `signal-hook` relies on the C runtime's `SIG_GET`, which Wine takes for a handler's address.
#[cfg(windows)]
fn listen(is_timed: bool) {
    const CTRL_C_EVENT: u32 = 0;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    /// Windows runs this handler on a thread of its own, and ends the process if it returns 0.
    extern "system" fn handle<const IS_TIMED: bool>(event: u32) -> i32 {
        let was_fatal = IS_NEXT_SIGNAL_FATAL.fetch_or(!IS_TIMED, Ordering::Relaxed);
        IS_SIGNALLED.store(true, Ordering::Relaxed);
        (event == CTRL_C_EVENT && !was_fatal).into()
    }

    // SAFETY: the handler has the documented type, and lasts as long as the process.
    unsafe { SetConsoleCtrlHandler(if is_timed { handle::<true> } else { handle::<false> }, 1) };
}
