//! The one error type, which can be built even when memory has run out.

use std::borrow::Cow;
use std::collections::TryReserveError;
use std::fmt::{self, Write};

/// The longest message in bytes: what fits the C interface's buffer with its NUL.
const MAX_MESSAGE: usize = 243;

/// The most characters of the user's text that a message quotes.
const MAX_QUOTE: usize = 24;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer. Each value is the code that the C interface gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is valid, but no answer exists.
    Impossible = -1,
    /// The moves are valid, but they do not reach the target.
    NotSolved = -9,
    /// The search ran to its end, and found no level of that par, or no solution in that part.
    /// [`Error::is_undecided`] tells whether such a level may still exist.
    NotFound = -10,
    /// The time limit or the callback ended the call before it had an answer.
    Stopped = -11,
    /// An option or a size is out of range.
    Argument = -2,
    /// The board's text is faulty.
    Board = -3,
    /// The target's text is faulty, or it does not match the board.
    Target = -4,
    /// The list of moves is faulty.
    Moves = -5,
    /// A text, a board or a tile is past a limit.
    TooLarge = -6,
    /// Memory ran out.
    Memory = -7,
}

/// The cause of a failed call, and the place in the text if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    /// The line and column, from 1.
    place: Option<(u32, u32)>,
    message: Cow<'static, str>,
    is_undecided: bool,
}

impl Error {
    pub(crate) const OUT_OF_MEMORY: Self = Self {
        kind: ErrorKind::Memory,
        place: None,
        message: Cow::Borrowed("out of memory; a smaller board or a lower effort needs less"),
        is_undecided: false,
    };

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self::build(kind, None, format_args!("{message}"))
    }

    pub(crate) fn at(kind: ErrorKind, line: u32, column: u32, cause: impl fmt::Display) -> Self {
        let message = format_args!("line {line}, column {column}: {cause}");
        Self::build(kind, Some((line, column)), message)
    }

    /// The error of a search that ended with neither a yes nor a no.
    pub(crate) fn undecided(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let error = Self::new(kind, message);
        Self { is_undecided: !error.is_memory(), ..error }
    }

    /// The same error with advice after its message. If both do not fit, the message is cut.
    pub(crate) fn with_hint(&self, hint: &str) -> Self {
        let room = MAX_MESSAGE.saturating_sub("; ".len() + hint.len());
        let message = &self.message[..self.message.floor_char_boundary(room)];
        Self::build(self.kind, self.place, format_args!("{message}; {hint}"))
    }

    fn build(kind: ErrorKind, place: Option<(u32, u32)>, message: fmt::Arguments<'_>) -> Self {
        let mut text = Clipped(String::new());
        if text.0.try_reserve_exact(MAX_MESSAGE).is_err() {
            return Self::OUT_OF_MEMORY;
        }
        // The only failure is a message that is too long, and its start is still of use.
        let _ = text.write_fmt(message);
        let message = Cow::Owned(text.0);
        Self { kind, place, message, is_undecided: false }
    }

    /// Whether a limit or the memory was at fault, and not the way a text was written.
    pub(crate) fn is_limit_or_memory(&self) -> bool {
        matches!(self.kind, ErrorKind::TooLarge | ErrorKind::Memory)
    }

    pub(crate) fn is_memory(&self) -> bool {
        self.kind == ErrorKind::Memory
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// What sort of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the question is still open: the search was stopped, or it used up its effort without
    /// ruling out what was asked for. Another seed or more time may give an answer.
    pub fn is_undecided(&self) -> bool {
        self.is_undecided
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u32> {
        self.place.map(|(line, _)| line)
    }

    /// The column at fault, from 1, in characters.
    pub fn column(&self) -> Option<u32> {
        self.place.map(|(_, column)| column)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OUT_OF_MEMORY
    }
}

/// A string that refuses to grow past [`MAX_MESSAGE`].
struct Clipped(String);

impl Write for Clipped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.0.len() + character.len_utf8() > MAX_MESSAGE {
                return Err(fmt::Error);
            }
            self.0.push(character);
        }
        Ok(())
    }
}

/// Shows a piece of the user's text in a message: quoted, short, and safe for a terminal.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('\'')?;
        let mut characters = self.0.chars();
        for character in characters.by_ref().take(MAX_QUOTE) {
            match character {
                '"' | '\'' | '\\' => f.write_char(character)?,
                _ => write!(f, "{}", character.escape_debug())?,
            }
        }
        f.write_str(if characters.next().is_some() { "...'" } else { "'" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let error = Error::new(ErrorKind::Board, "α".repeat(200));
        assert_eq!(error.message(), "α".repeat(121));
    }

    #[test]
    fn quotes_are_escaped_and_short() {
        assert_eq!(Quoted("a\x1b\\\u{200b}").to_string(), r"'a\u{1b}\\u{200b}'");
        assert_eq!(Quoted(&"x".repeat(99)).to_string().len(), MAX_QUOTE + 5);
    }
}
