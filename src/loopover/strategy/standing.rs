//! How a method has done on this board, and so what it may hope for with more work.

use crate::loopover::methods::cooling::{BIT, log};
use crate::loopover::methods::method::Outlook;
use crate::loopover::model::Length;

/// Gains are compounded in steps of this part of a doubling.
const STEPS_PER_DOUBLING: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// The length that its last heat led to, and the work of that heat.
    pub(super) reached: Length,
    pub(super) work: u64,
    pub(super) outlook: Outlook,
    /// How many heats running have only confirmed the best solution.
    pub(super) ties: u32,
}

impl Standing {
    /// A fresh seed counts as one doubling at least, and no guess reaches beyond four.
    pub(super) fn hope(self, work: u64, best: Length) -> Length {
        let Outlook::Gains(thousandths) = self.outlook else {
            return Length(best.0.saturating_sub(1));
        };
        // How far a search for a scramble has come says little of how far it has to go.
        let Length(reached) =
            if self.outlook == Outlook::OPEN { self.reached.min(best) } else { self.reached };
        let steps = (log(work.max(1)) - log(self.work.max(1))).clamp(BIT, 4 * BIT)
            * STEPS_PER_DOUBLING
            / BIT;
        let whole = 1000 * STEPS_PER_DOUBLING as u64;
        let left =
            (0..steps).fold(1 << 24, |left, _| left * (whole - u64::from(thousandths)) / whole);
        Length(((reached.min(u32::MAX as usize) as u64 * left) >> 24) as usize)
    }
}
