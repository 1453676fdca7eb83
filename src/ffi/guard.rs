//! The one place where errors become codes, and where panics stop.

use std::panic::{self, AssertUnwindSafe};
use std::ptr;

use libc::c_char;

use super::cancel::uncancelled;
use super::status::{PUZZLES_ERROR_INTERNAL, PUZZLES_OK, puzzles_error};
use crate::error::{Error, Result};

/// Runs `call`, and writes its outcome to `report`. Returns the value, or the failure's code.
///
/// # Safety
/// `report` is NULL or valid for a write.
pub(super) unsafe fn guard<T>(
    report: *mut puzzles_error,
    call: impl FnOnce() -> Result<T>,
) -> Result<T, i32> {
    #[cfg(windows)]
    super::pin::pin_module();
    // No state outlives a call, so nothing can be seen half changed after a panic.
    let outcome = uncancelled(|| panic::catch_unwind(AssertUnwindSafe(call)));
    let (code, error, message_parts) = match &outcome {
        Ok(Ok(_)) => (PUZZLES_OK, None, ["", ""]),
        Ok(Err(error)) => (error.kind() as i32, Some(error), [error.message(), ""]),
        Err(payload) => {
            let owned = payload.downcast_ref::<String>().map(String::as_str);
            let cause = owned.or(payload.downcast_ref().copied()).unwrap_or("a panic");
            (PUZZLES_ERROR_INTERNAL, None, ["a bug in libpuzzles, please report it: ", cause])
        }
    };
    if !report.is_null() {
        let line = error.and_then(Error::line).unwrap_or(0);
        let column = error.and_then(Error::column).unwrap_or(0);
        let message = c_message(message_parts);
        // SAFETY: `report` is not NULL, so the caller has promised that it can be written.
        unsafe { report.write(puzzles_error { code, line, column, message }) };
    }
    outcome.ok().and_then(Result::ok).ok_or(code)
}

/// As [`guard`], for a call that gives NULL on failure.
///
/// # Safety
/// As for [`guard`].
pub(super) unsafe fn guard_pointer<T>(
    report: *mut puzzles_error,
    call: impl FnOnce() -> Result<*mut T>,
) -> *mut T {
    // SAFETY: the caller's promise is the same.
    unsafe { guard(report, call) }.unwrap_or(ptr::null_mut())
}

/// The parts joined as a C string, cut after the last whole character that fits.
fn c_message<const SIZE: usize>(parts: [&str; 2]) -> [c_char; SIZE] {
    let mut bytes = [0; SIZE];
    let mut length = 0;
    for character in parts.iter().flat_map(|part| part.chars()) {
        if length + character.len_utf8() >= SIZE {
            break;
        }
        length += character.encode_utf8(&mut bytes[length..]).len();
    }
    bytes.map(|byte| byte as c_char)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_internal_error() {
        let mut report = puzzles_error { code: 0, line: 7, column: 7, message: [1; 244] };
        // SAFETY: the report is a local.
        let result = unsafe { guard::<()>(&mut report, || panic!("{}", "é".repeat(200))) };
        assert_eq!(result, Err(PUZZLES_ERROR_INTERNAL));
        assert_eq!((report.code, report.line, report.column), (PUZZLES_ERROR_INTERNAL, 0, 0));
        let bytes = report.message.map(|byte| byte as u8);
        let text = std::ffi::CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap();
        assert!(text.starts_with("a bug in libpuzzles") && text.ends_with('é'), "{text}");

        // SAFETY: NULL is allowed.
        assert!(unsafe { guard_pointer::<u8>(ptr::null_mut(), || panic!("again")) }.is_null());
    }
}
