//! Keeps `pthread_cancel` out of a call.
//!
//! Cancelling unwinds the thread's stack, which through Rust's frames aborts the process. It could
//! strike while helpers are joined, or inside the caller's own callback. So a request waits until
//! the call has returned.

/// Runs `call`, which must not unwind.
#[cfg(all(unix, not(target_os = "android")))]
pub(super) fn uncancelled<T>(call: impl FnOnce() -> T) -> T {
    use libc::c_int;

    const DISABLE: c_int = if cfg!(target_vendor = "apple") { 0 } else { 1 };

    // SAFETY: this is POSIX's signature, and it touches only this thread's state and `old`.
    unsafe extern "C" {
        safe fn pthread_setcancelstate(state: c_int, old: &mut c_int) -> c_int;
    }

    let mut state = DISABLE;
    pthread_setcancelstate(DISABLE, &mut state);
    let result = call();
    pthread_setcancelstate(state, &mut 0);
    result
}

/// This system cannot cancel a thread.
#[cfg(not(all(unix, not(target_os = "android"))))]
pub(super) fn uncancelled<T>(call: impl FnOnce() -> T) -> T {
    call()
}
