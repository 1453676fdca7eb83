//! The ways of finding a solution. Each says what it would cost, and `strategy` decides.

pub(super) mod anneal;
pub(super) mod beam;
pub(super) mod belt;
pub(super) mod chain;
mod cooling;
pub(super) mod gather;
pub(super) mod insertion;
pub(super) mod matching;
pub(super) mod parity;
pub(super) mod proof;
pub(super) mod remainder;
pub(super) mod route;
pub(super) mod slide;
pub(super) mod sweep;
