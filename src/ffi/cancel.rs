//! Keeps `pthread_cancel` out of a call.
//!
//! Cancelling unwinds the thread's stack, which through Rust's frames aborts the process. A
//! cancellation could strike while helper threads are joined, or inside the caller's own callback.
//! So a request waits until the call has returned.

/// Runs `call` with cancellation disabled. `call` must not unwind.
#[cfg(all(unix, not(target_os = "android")))]
pub(super) fn uncancelled<T>(call: impl FnOnce() -> T) -> T {
    use libc::c_int;

    // SAFETY: this is POSIX's signature, and it touches only this thread's state and `old`.
    unsafe extern "C" {
        safe fn pthread_setcancelstate(state: c_int, old: &mut c_int) -> c_int;
    }

    // POSIX gives `PTHREAD_CANCEL_DISABLE` no value, and what disables on one system enables on
    // another. The `libc` crate has the value for some systems. For the others, it is copied from
    // their `pthread.h`.
    #[cfg(any(target_vendor = "apple", target_os = "hurd", target_os = "redox"))]
    let disable = Some(libc::PTHREAD_CANCEL_DISABLE);
    #[cfg(not(any(target_vendor = "apple", target_os = "hurd", target_os = "redox")))]
    let disable = cfg!(any(
        target_os = "linux",
        target_os = "freebsd",
        target_os = "netbsd",
        target_os = "openbsd"
    ))
    .then_some(1);

    let mut old_state = 0;
    let is_disabled =
        disable.is_some_and(|value| pthread_setcancelstate(value, &mut old_state) == 0);
    let result = call();
    if is_disabled {
        pthread_setcancelstate(old_state, &mut 0);
    }
    result
}

/// This system cannot cancel a thread.
#[cfg(not(all(unix, not(target_os = "android"))))]
pub(super) fn uncancelled<T>(call: impl FnOnce() -> T) -> T {
    call()
}
