//! The ways of finding a solution. Each is a `Method`, and `strategy` races them.

pub(super) mod anneal;
pub(super) mod beam;
pub(super) mod belt;
pub(super) mod chain;
pub(super) mod cooling;
pub(super) mod gather;
pub(super) mod insertion;
mod lanes;
pub(super) mod lines;
mod matching;
pub(super) mod mend;
pub(super) mod method;
mod order;
mod parity;
pub(super) mod press;
pub(super) mod proof;
pub(super) mod question;
pub(super) mod relatives;
pub(super) mod remainder;
pub(super) mod route;
