//! POSIX threads.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use crate::memory::reserved;

/// The signals that a fault raises. POSIX leaves a fault undefined while they are blocked, and the
/// host program's crash reporter would never run.
const FAULTS: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS];

type Task<'a> = &'a (dyn Fn() + Sync);

/// Threads that are joined when this is dropped.
struct Joined(Vec<libc::pthread_t>);

impl Drop for Joined {
    fn drop(&mut self) {
        for &thread in &self.0 {
            // SAFETY: each thread was started as joinable, and is joined only here.
            unsafe { libc::pthread_join(thread, null_mut()) };
        }
    }
}

extern "C" fn enter(task: *mut c_void) -> *mut c_void {
    // SAFETY: the argument points to `run`'s own `task`, which is `Sync`. `Joined` waits for this
    // thread before `run` returns or unwinds.
    unsafe { (*task.cast::<Task<'_>>())() };
    null_mut()
}

/// Runs `task`, which must not unwind, on up to `count` threads, and calls `lead` with the number
/// that started.
pub(super) fn run(count: usize, stack_bytes: usize, task: Task<'_>, lead: impl FnOnce(usize)) {
    let mut threads = Joined(reserved(count).unwrap_or_default());
    let count = count.min(threads.0.capacity());
    let argument = (&raw const task).cast_mut().cast();
    let mut thread = MaybeUninit::uninit();
    let mut settings = MaybeUninit::uninit();
    let settings = settings.as_mut_ptr();
    let (mut mask, mut own_mask) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let mask = mask.as_mut_ptr();
    // SAFETY: `settings`, `thread` and the masks are read only after the calls that fill them have
    // succeeded. `enter` says why `argument` is sound.
    unsafe {
        if libc::pthread_attr_init(settings) == 0 {
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            let stack_bytes = stack_bytes.saturating_add(super::glibc::stack_overhead(&*settings));
            // If this size is refused, the default one serves.
            libc::pthread_attr_setstacksize(settings, stack_bytes);
            // A new thread inherits this thread's signal mask. Blocking all but `FAULTS` keeps the
            // host program's other handlers off the helpers.
            let is_masked = libc::sigfillset(mask) == 0
                && FAULTS.iter().all(|&signal| libc::sigdelset(mask, signal) == 0)
                && libc::pthread_sigmask(libc::SIG_BLOCK, mask, own_mask.as_mut_ptr()) == 0;
            while is_masked
                && threads.0.len() < count
                && libc::pthread_create(thread.as_mut_ptr(), settings, enter, argument) == 0
            {
                threads.0.push(thread.assume_init());
            }
            if is_masked {
                libc::pthread_sigmask(libc::SIG_SETMASK, own_mask.as_ptr(), null_mut());
            }
            libc::pthread_attr_destroy(settings);
        }
    }
    lead(threads.0.len());
}
