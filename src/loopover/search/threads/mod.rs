//! Helper threads that may fail to start, but never abort the host program.
//!
//! A thread of Rust's own allocates as it starts, and aborts the process if it cannot. So these are
//! the system's bare threads. They must not use thread-local storage, which allocates too.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod glibc;

#[cfg(any(unix, windows))]
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code)]
mod system;

#[cfg(not(any(unix, windows)))]
mod system {
    pub(super) fn run(_: usize, _: usize, _: &(dyn Fn() + Sync), lead: impl FnOnce(usize)) {
        lead(0);
    }
}

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The stack that a helper can use, which is far more than a job needs.
const STACK_BYTES: usize = 1 << 20;

/// A spin lock, as Rust's own locks allocate on Apple's systems. Each is only ever held for a
/// moment.
pub(super) type Lock<T> = spin::mutex::SpinMutex<T, spin::relax::Yield>;

/// Runs `help` on as many threads as can be started, up to `count`. Meanwhile the caller's thread
/// runs `lead`, with the number that started. Waits for all the threads, and passes on any panic
/// from `help`.
pub(crate) fn with_threads(count: usize, help: &(dyn Fn() + Sync), lead: impl FnOnce(usize)) {
    let panic = Lock::new(None);
    let task = || {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(help)) {
            *panic.lock() = Some(payload);
        }
    };
    system::run(count, STACK_BYTES, &task, lead);
    if let Some(payload) = panic.into_inner() {
        resume_unwind(payload);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn every_thread_has_run_by_the_return() {
        let runs = AtomicUsize::new(0);
        let mut started = 0;
        let help = || _ = runs.fetch_add(1, Ordering::Relaxed);
        with_threads(3, &help, |count| started = count);
        assert_eq!((started, runs.into_inner()), (3, 3));
    }

    #[test]
    #[should_panic = "in a helper"]
    fn a_panic_reaches_the_caller() {
        with_threads(2, &|| panic!("in a helper"), drop);
    }
}
