//! Helper threads that may fail to start, but never abort the host.
//!
//! A thread of Rust's own allocates as it starts, and aborts the process if it cannot. So on Unix
//! these are bare POSIX threads. They must not use thread-local storage, which allocates too.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::memory::Fallible;

/// Far more than a job needs, as the host's thread-local storage may be taken out of it.
const STACK_BYTES: usize = 1 << 20;

/// Rust's own locks allocate on Apple's systems. These are only ever held for a moment.
pub(super) type Lock<T> = spin::mutex::SpinMutex<T, spin::relax::Yield>;

/// What a thread runs. It must not unwind.
type Task<'a> = &'a (dyn Fn() + Sync);

/// Runs `help` on as many threads as can be started, up to `count`, and tells `lead` how many.
/// Waits for them all, and passes on a panic of theirs.
pub(crate) fn with_threads(count: usize, help: Task<'_>, lead: impl FnOnce(usize)) -> Fallible<()> {
    let panic = Lock::new(None);
    let task: Task<'_> = &|| {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(help)) {
            *panic.lock() = Some(payload);
        }
    };
    run(count, task, lead)?;
    panic.into_inner().map_or(Ok(()), |payload| resume_unwind(payload))
}

#[cfg(not(unix))]
fn run(count: usize, task: Task<'_>, lead: impl FnOnce(usize)) -> Fallible<()> {
    std::thread::scope(|scope| {
        let mut threads = crate::memory::reserved(count)?;
        let builder = || std::thread::Builder::new().stack_size(STACK_BYTES);
        threads.extend((0..count).map_while(|_| builder().spawn_scoped(scope, task).ok()));
        lead(threads.len());
        // The scope would wait only for their closures, and not for the threads to end.
        threads.into_iter().for_each(|thread| _ = thread.join());
        Ok(())
    })
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn run(count: usize, task: Task<'_>, lead: impl FnOnce(usize)) -> Fallible<()> {
    use std::ffi::c_void;
    use std::mem::MaybeUninit;
    use std::ptr::null_mut;

    struct Joined(Vec<libc::pthread_t>);

    impl Drop for Joined {
        fn drop(&mut self) {
            for &thread in &self.0 {
                // SAFETY: each was started as joinable, and is joined only here.
                unsafe { libc::pthread_join(thread, null_mut()) };
            }
        }
    }

    extern "C" fn enter(task: *mut c_void) -> *mut c_void {
        // SAFETY: this points to `run`'s own `task`, which is `Sync`. `Joined` waits for this
        // thread before `run` returns or unwinds.
        unsafe { (*task.cast::<Task<'_>>())() };
        null_mut()
    }

    let mut threads = Joined(crate::memory::reserved(count)?);
    let argument = (&raw const task).cast_mut().cast();
    let (mut settings, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let settings = settings.as_mut_ptr();
    let (mut all, mut blocked) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: `settings`, `thread` and the signal sets are read only after the calls that fill them
    // have succeeded. `enter` says why `argument` is sound.
    unsafe {
        if libc::pthread_attr_init(settings) == 0 {
            // If this size is refused, the default one serves.
            libc::pthread_attr_setstacksize(settings, STACK_BYTES);
            // A thread inherits its mask, so the host's handlers never run on a helper.
            let is_masked = libc::sigfillset(all.as_mut_ptr()) == 0
                && libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), blocked.as_mut_ptr())
                    == 0;
            while is_masked
                && threads.0.len() < count
                && libc::pthread_create(thread.as_mut_ptr(), settings, enter, argument) == 0
            {
                threads.0.push(thread.assume_init());
            }
            if is_masked {
                libc::pthread_sigmask(libc::SIG_SETMASK, blocked.as_ptr(), null_mut());
            }
            libc::pthread_attr_destroy(settings);
        }
    }
    lead(threads.0.len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn every_thread_has_run_by_the_return() {
        let (runs, mut started) = (AtomicUsize::new(0), 0);
        let help = || _ = runs.fetch_add(1, Ordering::Relaxed);
        with_threads(3, &help, |count| started = count).unwrap();
        assert_eq!((started, runs.into_inner()), (3, 3));
    }

    #[test]
    #[should_panic = "in a helper"]
    fn a_panic_reaches_the_caller() {
        with_threads(2, &|| panic!("in a helper"), drop).unwrap();
    }
}
