//! A text's bytes, and errors at places in them.

use std::fmt::Display;

use super::unit::{Unit, may_form_clusters};
use crate::error::{Error, ErrorKind, Result};

/// The longest text that is read, in bytes.
pub(crate) const MAX_BYTES: usize = 512 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A text that is known to be UTF-8, free of NULs and within the limit.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub(crate) source: &'a str,
    /// The kind of error that a fault in this text is.
    kind: ErrorKind,
    /// What the current reading takes for one character.
    pub(super) unit: Unit,
    /// Whether the current reading expects commas between a list's items, or only white space.
    pub(super) has_commas: bool,
    /// Whether to accept what programs write: a list in `array(...)` or after `new`, and `2.0`
    /// for 2.
    pub(super) is_code: bool,
    /// Whether the tiles could be a picture, which someone may have drawn on spaces.
    pub(crate) may_be_picture: bool,
}

pub(crate) fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_BYTES {
        let message = "the text is longer than the limit of 512 MiB";
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}

impl<'a> Text<'a> {
    pub(crate) fn new(bytes: &'a [u8], kind: ErrorKind) -> Result<Self> {
        check_size(bytes)?;
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes {
            return Err(Error::at(kind, 1, 1, "the text is UTF-16; save it as UTF-8"));
        }
        let bytes = without_byte_order_mark(bytes);
        let source = str::from_utf8(bytes).map_err(|error| {
            let (before, after) = bytes.split_at(error.valid_up_to());
            let cause =
                format_args!("the text is not UTF-8 (byte {:#04x}); save it as UTF-8", after[0]);
            error_after(before, kind, cause)
        })?;
        let text = Self {
            source,
            kind,
            unit: Unit::CodePoint,
            has_commas: true,
            is_code: false,
            may_be_picture: false,
        };
        match memchr::memchr(0, bytes) {
            Some(at) => Err(text.fault(at, "the text holds a NUL byte; expected UTF-8 text")),
            None => Ok(text),
        }
    }

    /// Another text, read in the same way.
    pub(super) fn with_source(self, source: &str) -> Text<'_> {
        Text { source, ..self }
    }

    /// Whether clusters could differ from code points. A `\u` escape may stand for any code point.
    pub(crate) fn may_have_clusters(self) -> bool {
        may_form_clusters(self.source)
            || memchr::memmem::find(self.source.as_bytes(), b"\\u").is_some()
    }

    /// An error at a byte offset.
    pub(crate) fn fault(self, at: usize, cause: impl Display) -> Error {
        error_after(&self.source.as_bytes()[..at], self.kind, cause)
    }

    /// An error of the text as a whole.
    pub(crate) fn fault_anywhere(self, cause: impl Display) -> Error {
        Error::new(self.kind, cause)
    }

    /// An error at a byte offset, for something that is past a limit.
    pub(super) fn too_large(self, at: usize, cause: impl Display) -> Error {
        error_after(&self.source.as_bytes()[..at], ErrorKind::TooLarge, cause)
    }

    /// The byte offset of `part`, which must be a slice of this text.
    pub(super) fn offset(self, part: &str) -> usize {
        index_in(self.source, part)
    }

    /// All that follows `part`, which must be a slice of this text.
    pub(super) fn after(self, part: &str) -> &'a str {
        &self.source[self.offset(part) + part.len()..]
    }
}

/// Where `part` starts in `whole`, of which it must be a slice.
pub(super) fn index_in(whole: &str, part: &str) -> usize {
    let index = part.as_ptr().addr() - whole.as_ptr().addr();
    debug_assert!(index + part.len() <= whole.len());
    index
}

pub(crate) fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// An error at the place that follows the valid UTF-8 in `before`.
fn error_after(before: &[u8], kind: ErrorKind, cause: impl Display) -> Error {
    let count = |byte| memchr::memchr_iter(byte, before).count();
    let crlfs = memchr::memmem::find_iter(before, b"\r\n").count();
    let line = 1 + count(b'\n') + count(b'\r') - crlfs;
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    let starts_character = |byte: &&u8| **byte & 0xc0 != 0x80;
    let column = 1 + before[start..].iter().filter(starts_character).count();
    Error::at(kind, line as u32, column as u32, cause)
}
