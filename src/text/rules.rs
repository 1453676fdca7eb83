//! What a puzzle asks of its sides and of each cell.

use super::source::Text;
use crate::error::{Error, Quoted, Result};

/// Why a cell is refused. The message is the cell, in quotes, between `before` and `after`.
#[derive(Clone, Copy)]
pub(crate) struct Flaw {
    pub(crate) before: &'static str,
    pub(crate) after: &'static str,
    /// Whether the error is one of size, and not of spelling.
    pub(crate) is_past_limit: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) min_side: usize,
    pub(crate) max_side: usize,
    /// What is wrong with a cell, if anything. The cell is never empty.
    pub(crate) flaw: fn(&str) -> Option<&'static Flaw>,
}

impl Rules {
    pub(super) fn too_many(self, text: Text<'_>, at: usize, what: &str) -> Error {
        let limit = self.max_side;
        text.too_large(at, format_args!("too many {what}; the limit is {limit} a side"))
    }

    pub(super) fn allows(self, cell: &str) -> bool {
        (self.flaw)(cell).is_none()
    }

    /// Checks one cell that is not empty. `at` gives its byte offset, and is called only on error.
    #[inline]
    pub(super) fn check(self, text: Text<'_>, cell: &str, at: impl Fn() -> usize) -> Result<()> {
        let Some(&Flaw { before, after, is_past_limit }) = (self.flaw)(cell) else {
            return Ok(());
        };
        let cause = format_args!("{before}{}{after}", Quoted(cell));
        Err(if is_past_limit { text.too_large(at(), cause) } else { text.fault(at(), cause) })
    }
}
