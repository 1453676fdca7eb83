//! Tiles, targets and notations: text in, text out.

mod dialect;
mod names;
mod notation;
mod target;
mod tiles;

pub(crate) use notation::format_counted;
pub use notation::{Notation, format_moves};
pub(super) use notation::{push_number, read_moves};
pub(super) use target::goal_of;
pub(super) use tiles::Tiles;
