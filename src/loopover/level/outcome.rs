//! How a search for a level came out, if it was not stopped.

use crate::loopover::model::{Length, Path};

pub(super) enum Outcome {
    /// A path from the target, and a length that no way back can beat.
    Found { walk: Path, lower_bound: Length },
    /// No board is as deep as the par.
    TooDeep { greatest_par: Length },
    /// A level may exist, but the effort is used up.
    GaveUp,
}
