//! What the methods are built from. Nothing here knows of any method.

pub(crate) mod annealer;
pub(crate) mod belt;
pub(crate) mod finish;
mod insertion;
pub(crate) mod lines;
pub(crate) mod matching;
pub(crate) mod method;
pub(crate) mod order;
mod parity;
mod patch;
pub(crate) mod remainder;
pub(crate) mod task;
pub(crate) mod unscramble;
