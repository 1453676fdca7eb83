//! The ways of finding a solution. Each says what it would cost, and `strategy` decides.

pub(super) mod beam;
pub(super) mod belt;
pub(super) mod descent;
pub(super) mod insertion;
pub(super) mod proof;
