//! The exit status.

use std::process::ExitCode;

/// The order of the variants matters: a batch exits with the greatest status of any of its lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered,
    /// It is proven that the answer is no.
    No,
    /// The question is still open.
    Undecided,
    BadInput,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Answered => 0,
            Status::No => 1,
            Status::BadInput => 2,
            Status::Undecided => 3,
        })
    }
}
