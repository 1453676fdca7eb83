//! Keeps a Windows DLL loaded once it has been used, as `-z nodelete` does elsewhere.
//!
//! Rust's runtime never gives its thread-local storage indexes back, so a host that loaded and
//! unloaded the library again and again would run out of them, and abort.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering};

const PIN: u32 = 1;
const FROM_ADDRESS: u32 = 4;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
}

pub(super) fn pin_module() {
    static IS_PINNED: AtomicBool = AtomicBool::new(false);
    if !IS_PINNED.swap(true, Ordering::Relaxed) {
        let (address, mut module) = (IS_PINNED.as_ptr().cast(), std::ptr::null_mut());
        // SAFETY: the address lies in this module and is not read, and `module` can be written.
        unsafe { GetModuleHandleExW(PIN | FROM_ADDRESS, address, &raw mut module) };
    }
}
