//! Why the command gave no answer, and how it says so.

use std::collections::TryReserveError;
use std::io::{self, Write};

use puzzles::{Error, ErrorKind};
use serde::ser::SerializeMap;

use crate::json::{Entries, write_object};
use crate::output::Output;
use crate::status::Status;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why the command does not exit with 0.
pub enum Failure {
    Refused(Refusal),
    Output(io::Error),
    /// Everything has been printed, and only this exit status is left to give.
    Reported(Status),
}

/// What is printed in place of an answer: an error of the library's, or one of the command's own.
pub struct Refusal {
    pub kind: ErrorKind,
    pub status: Status,
    /// The line and the column count from 1, and are 0 if no place in a text is at fault.
    line: u32,
    column: u32,
    message: String,
}

impl Refusal {
    pub fn bad_input(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, status: Status::BadInput, line: 0, column: 0, message: message.into() }
    }

    /// The files or the flags cannot be used.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::bad_input(ErrorKind::Argument, message)
    }

    pub fn at(self, line: u32, column: u32) -> Self {
        let message = format!("line {line}, column {column}: {}", self.message);
        Self { line, column, message, ..self }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let kind = error.kind();
        let status = match kind {
            _ if error.is_undecided() => Status::Undecided,
            ErrorKind::Impossible | ErrorKind::NotSolved | ErrorKind::NotFound => Status::No,
            _ => Status::BadInput,
        };
        let (line, column) = (error.line().unwrap_or(0), error.column().unwrap_or(0));
        Self { kind, status, line, column, message: error.to_string() }
    }
}

impl From<TryReserveError> for Refusal {
    fn from(error: TryReserveError) -> Self {
        Error::from(error).into()
    }
}

impl From<clap::Error> for Refusal {
    /// The first paragraph of clap's message has the cause, and the rest is the usage.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
        Self::usage(cause.map(str::trim).collect::<Vec<_>>().join(" "))
    }
}

impl Entries for Refusal {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("code", &(self.kind as i32))?;
        object.serialize_entry("column", &self.column)?;
        object.serialize_entry("line", &self.line)?;
        object.serialize_entry("message", &self.message)
    }
}

impl<T: Into<Refusal>> From<T> for Failure {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Clap cannot see a conflict with a global flag that stands before the subcommand.
pub fn refuse_show_with_json(show: bool, json: bool) -> Result<(), Refusal> {
    if show && json {
        return Err(Refusal::usage("--show cannot be used with --json"));
    }
    Ok(())
}

impl Failure {
    /// Prints the failure, and returns the exit status.
    pub fn report(self, json: bool, out: &mut Output) -> Status {
        let refusal = match self {
            Self::Refused(refusal) => refusal,
            Self::Reported(status) => return status,
            // There was an answer, and whoever closed the output has read all that they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Answered;
            }
            Self::Output(error) => {
                tell(&format!("cannot write the result: {error}"));
                return Status::BadInput;
            }
        };
        let status = refusal.status;
        // If these writes fail too, the exit status still reports the failure.
        if json {
            let _ = write_object(refusal, out).and_then(|()| out.flush());
        } else {
            let _ = out.flush();
            let faulty_text = match refusal.kind {
                ErrorKind::Target => "target: ",
                ErrorKind::Moves => "moves: ",
                _ => "",
            };
            tell(&format!("{faulty_text}{}", refusal.message));
        }
        status
    }
}

/// Prints to standard error. Unlike `eprintln!`, does not panic if standard error is closed.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "puzzles: {message}");
}
