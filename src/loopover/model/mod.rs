//! Shapes, boards and moves. There is no text and no search here, and only `core` and `alloc`.

mod bits;
mod board;
mod bound;
mod moves;
mod random;
mod rings;
mod shape;
mod tidy;

pub(crate) use bits::bits;
pub(crate) use board::{Board, Kinds, is_odd};
pub(crate) use bound::{quick_bound, transport, with_parity};
pub use moves::{Direction, Move};
pub(crate) use moves::{Shift, are_odd, carried, invert};
pub(crate) use random::Random;
pub(crate) use rings::Rings;
pub(crate) use shape::{Axis, MAX_SIDE, MIN_SIDE, Place, Shape, ring_distance, short_way};
pub(crate) use tidy::{Tidy, push_cancelling};
