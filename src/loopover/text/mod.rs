//! Tiles, targets and notations: text in, text out.

mod dialect;
mod names;
mod notation;
mod target;
mod tiles;
mod writer;

pub use notation::Notation;
pub(super) use notation::read_moves;
pub(super) use target::goal_of;
pub(super) use tiles::Tiles;
pub use writer::format_moves;
pub(crate) use writer::write_moves;
pub(super) use writer::{converted, inverted, push_number};
