//! Windows threads.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use crate::memory::reserved;

const STACK_SIZE_PARAM_IS_A_RESERVATION: u32 = 0x1_0000;
const INFINITE: u32 = u32::MAX;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateThread(
        security: *const c_void,
        stack_bytes: usize,
        start: extern "system" fn(*mut c_void) -> u32,
        argument: *mut c_void,
        flags: u32,
        id: *mut u32,
    ) -> *mut c_void;
    fn WaitForSingleObject(handle: *mut c_void, milliseconds: u32) -> u32;
    fn CloseHandle(handle: *mut c_void) -> i32;
}

type Task<'a> = &'a (dyn Fn() + Sync);

/// Threads that are joined when this is dropped.
struct Joined(Vec<*mut c_void>);

impl Drop for Joined {
    fn drop(&mut self) {
        for &thread in &self.0 {
            // SAFETY: each `thread` is an open handle to a thread, and is closed only here.
            unsafe {
                WaitForSingleObject(thread, INFINITE);
                CloseHandle(thread);
            }
        }
    }
}

extern "system" fn enter(task: *mut c_void) -> u32 {
    // SAFETY: the argument points to `run`'s own `task`, which is `Sync`. `Joined` waits for this
    // thread before `run` returns or unwinds.
    unsafe { (*task.cast::<Task<'_>>())() };
    0
}

/// Runs `task`, which must not unwind, on up to `count` threads, and calls `lead` with the number
/// that started.
pub(super) fn run(count: usize, stack_bytes: usize, task: Task<'_>, lead: impl FnOnce(usize)) {
    let mut threads = Joined(reserved(count).unwrap_or_default());
    let argument = (&raw const task).cast_mut();
    let flags = STACK_SIZE_PARAM_IS_A_RESERVATION;
    while threads.0.len() < count.min(threads.0.capacity()) {
        // SAFETY: both NULLs are allowed, and `enter` says why `argument` is sound.
        let thread =
            unsafe { CreateThread(null(), stack_bytes, enter, argument.cast(), flags, null_mut()) };
        if thread.is_null() {
            break;
        }
        threads.0.push(thread);
    }
    lead(threads.0.len());
}
