//! Why the command gave no answer, and how it says so.

use std::collections::TryReserveError;
use std::io::{self, Write};

use puzzles::{Error, ErrorKind};
use serde_json::json;

pub const NO_ANSWER: u8 = 1;
pub const BAD_INPUT: u8 = 2;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    Puzzle(Error),
    /// The files or the flags cannot be used.
    Usage(String),
    /// A text never reached the library.
    Unread(ErrorKind, String),
    Output(io::Error),
    /// The failures have been reported, and this exit status is the highest of theirs.
    Reported(u8),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Puzzle(error)
    }
}

impl From<TryReserveError> for Failure {
    fn from(error: TryReserveError) -> Self {
        Self::Puzzle(error.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<clap::Error> for Failure {
    /// The first paragraph has the cause, and the rest is the usage.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
        Self::Usage(cause.map(str::trim).collect::<Vec<_>>().join(" "))
    }
}

/// Clap cannot see a conflict with a global flag that stands before the subcommand.
pub fn refuse_both(show: bool, json: bool) -> Outcome {
    if show && json {
        return Err(Failure::Usage("--show cannot be used with --json".into()));
    }
    Ok(())
}

impl Failure {
    /// Gives the exit status.
    pub fn report(self, json: bool, out: &mut impl Write) -> u8 {
        let (kind, line, column, message) = match self {
            Self::Puzzle(error) => (error.kind(), error.line(), error.column(), error.to_string()),
            Self::Usage(message) => (ErrorKind::Argument, None, None, message),
            Self::Unread(kind, message) => (kind, None, None, message),
            // The reader has all that it wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Reported(status) => return status,
            Self::Output(error) => {
                tell(&format!("cannot write the result: {error}"));
                return BAD_INPUT;
            }
        };
        // If these writes fail too, the exit status still tells.
        if json {
            let (code, line, column) = (kind as i32, line.unwrap_or(0), column.unwrap_or(0));
            let report = json!({"code": code, "line": line, "column": column, "message": message});
            let _ = writeln!(out, "{report}");
        }
        let _ = out.flush();
        let text = match kind {
            ErrorKind::Target => "target: ",
            ErrorKind::Moves => "moves: ",
            _ => "",
        };
        if !json {
            tell(&format!("{text}{message}"));
        }
        let is_valid =
            matches!(kind, ErrorKind::Impossible | ErrorKind::NotSolved | ErrorKind::NotFound);
        if is_valid { NO_ANSWER } else { BAD_INPUT }
    }
}

/// Unlike `eprintln!`, does not panic if standard error is closed.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "puzzles: {message}");
}
