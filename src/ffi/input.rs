//! C strings as byte slices.

use libc::c_char;

use crate::error::{Error, ErrorKind, Result};
use crate::memory::copied;
use crate::text::{MAX_BYTES, check_size};

/// The string's bytes, or `None` for NULL. A string longer than `MAX_BYTES` is cut one byte past
/// that limit, which is enough for the parser to refuse it.
///
/// # Safety
/// `text` is NULL, or a NUL-terminated string that stays unchanged for `'a`.
pub(super) unsafe fn optional_text<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: `strnlen` stops at the NUL, so it counts only bytes that the caller vouches for.
    (!text.is_null()).then(|| unsafe {
        std::slice::from_raw_parts(text.cast(), libc::strnlen(text, MAX_BYTES + 1))
    })
}

/// The string's bytes. NULL is an error, whose message calls the argument `name`.
///
/// # Safety
/// As for [`optional_text`].
pub(super) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a [u8]> {
    // SAFETY: the caller's promise is the same.
    let text = unsafe { optional_text(text) };
    text.ok_or_else(|| {
        Error::new(ErrorKind::Argument, format_args!("{name} is NULL; expected a string"))
    })
}

/// A copy of the string, or `None` for NULL. Fails if the string is longer than `MAX_BYTES`.
///
/// # Safety
/// `text` is NULL, or a NUL-terminated string.
pub(super) unsafe fn owned_text(text: *const c_char) -> Result<Option<Vec<u8>>> {
    // SAFETY: the caller vouches for the string, which is copied at once.
    let text = unsafe { optional_text(text) };
    text.map(|text| check_size(text).and_then(|()| Ok(copied(text)?))).transpose()
}
