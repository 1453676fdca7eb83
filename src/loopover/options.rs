//! What a caller asks of the solver, and the progress that the solver reports.

use std::time::Duration;

use super::model::Measure;
use super::text::Notation;
use crate::error::{Error, ErrorKind, Result};

/// How much work to spend on a shorter solution.
///
/// An effort is a budget of work, not of time. Unless it is stopped, it gives the same moves on
/// every machine and with any number of threads. A higher effort never gives a longer solution,
/// except with `shorter_than`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effort(pub(super) u32);

impl Effort {
    /// Level 1: the first solution, which takes time linear in its moves.
    pub const FASTEST: Self = Self(1);
    /// Level 5: a fraction of a second.
    pub const DEFAULT: Self = Self(5);
    /// Level 9: seconds.
    pub const BEST: Self = Self(9);
    /// Searches until the solution is proven shortest. On most boards of more than 25 tiles
    /// that never happens, so set a time limit or stop the search from its callback.
    pub const SHORTEST: Self = Self(100);

    /// The effort with a level from 1 to 9.
    pub fn level(level: u32) -> Option<Self> {
        (Self::FASTEST.0..=Self::BEST.0).contains(&level).then_some(Self(level))
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Settings for [`solve`](super::solve). Start from `Options::default()`, and set what you need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How hard to look for a short solution.
    pub effort: Effort,
    /// How long after the call to stop improving. A limit of zero has already run out. A first
    /// solution is always completed, and known moves are always replayed, each of which may cost a
    /// scan of its line. On `wasm32-unknown-unknown`, which has no clock, any limit but zero is an
    /// error, and the callback runs often enough to keep the time itself.
    pub time_limit: Option<Duration>,
    /// The most threads to use. With 0 or 1, the caller's thread works alone.
    pub threads: usize,
    /// Moves that solve the board or, failing that, the moves that made it from the target. The
    /// solution is no longer than they are, and from effort 2 the solver works at shortening them.
    pub known_moves: Option<Vec<u8>>,
    /// How `known_moves` are written, and the moves that a `_with` function reads.
    pub notation: Notation,
    /// Whether tiles may repeat. Equal tiles are then interchangeable, and a target is needed.
    pub repeats: bool,
    /// Whether a line that travels any distance makes one move. Every length then counts drags.
    pub drags: bool,
    /// A spelling, such as `?`, for the cells of the target that take any tile. The target is then
    /// read as if tiles may repeat, and may hold a tile less often than the board does.
    pub wildcard: Option<Vec<u8>>,
    /// Asks only whether some solution has fewer than `shorter_than` moves, and ends the search as
    /// soon as that is known. The answer is yes if the returned solution is that short, though it
    /// need not be the shortest. The answer is no if the lower bound has reached `shorter_than`.
    /// Otherwise the effort or the time ran out first.
    pub shorter_than: Option<usize>,
    /// Which of the `parts` to search, from 1.
    pub part: u32,
    /// The number of parts to split a search into, up to 1,000,000, or 0 for no split. The lists of
    /// moves that are shorter than `shorter_than` are shared among the parts, and
    /// [`solve`](super::solve) searches the one numbered `part` to its end, whatever the effort.
    /// The call then gives any solution that is short enough, which may be a known one from another
    /// part. Otherwise it fails: with [`ErrorKind::NotFound`] if this part has no such solution,
    /// and with [`ErrorKind::Stopped`] if the part must be run again. If every part says "not
    /// found", and has the same [`fingerprint`](super::fingerprint), no solution is shorter than
    /// `shorter_than`.
    pub parts: u32,
    /// For the project's own ablations, and no part of the API: one of `METHOD_NAMES` to switch
    /// off.
    #[doc(hidden)]
    pub without_method: Option<&'static str>,
}

impl Options {
    pub(super) fn measure(&self) -> Measure {
        if self.drags { Measure::Drags } else { Measure::Shifts }
    }

    /// Fails if `shorter_than` or `parts` is set, as only `solve` takes them. `call` names the
    /// refusing call in the message.
    pub(super) fn refuse_length_and_parts(&self, call: &str) -> Result<()> {
        if self.shorter_than.is_none() && self.parts == 0 {
            return Ok(());
        }
        let message = format_args!(
            "{call} takes no length to be shorter than, and no parts; \
             expected neither in the options"
        );
        Err(Error::new(ErrorKind::Argument, message))
    }
}

/// The state of a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The length of the best solution so far.
    pub best: usize,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// If a proof is in a pass of iterative deepening that would raise the lower bound, about what
    /// percentage of that pass is done.
    pub pass_percent: Option<u8>,
}
