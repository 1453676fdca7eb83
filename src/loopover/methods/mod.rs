//! The ways of finding a solution: each file or folder but `shared` implements `Method`. No method
//! calls another, and `strategy` shares out the work among them.

pub(super) mod beam;
pub(super) mod belts;
pub(super) mod chain;
pub(super) mod deal;
pub(super) mod gather;
pub(super) mod proof;
pub(super) mod repair;
pub(super) mod routing;
pub(super) mod scramble;
pub(super) mod shared;
pub(super) mod windows;
