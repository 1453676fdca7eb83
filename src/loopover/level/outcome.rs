//! How a search for a level came out, if it was not stopped.

use crate::loopover::model::{Length, Path};

pub(super) enum Outcome {
    /// A path from the target to the level's board, and a lower bound on that board's solutions.
    Found { walk: Path, lower_bound: Length },
    /// No board is as deep as the par.
    TooDeep { greatest_par: Length },
    /// A level may exist, but the effort is used up.
    GaveUp,
}
