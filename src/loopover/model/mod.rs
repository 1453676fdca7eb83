//! Shapes, boards and moves. There is no text and no search here, and only `core` and `alloc`.

mod bits;
mod board;
mod bound;
mod matched;
mod measure;
mod moves;
mod orientation;
mod path;
mod path_builder;
mod picture;
mod random;
mod rings;
mod shape;

pub(crate) use bits::bits;
pub(crate) use board::{Board, Goal};
pub(crate) use bound::{quick_bound, transport};
pub(crate) use matched::{Matched, is_odd};
pub(crate) use measure::{Length, Measure};
pub use moves::{Direction, Move};
pub(crate) use moves::{Drag, carried};
pub(crate) use orientation::Orientation;
pub(crate) use path::{Path, Point};
pub(crate) use path_builder::{PathBuilder, absorb};
pub(crate) use picture::Picture;
pub(crate) use random::Random;
pub(crate) use rings::Rings;
pub(crate) use shape::{Axis, MAX_SIDE, MIN_SIDE, Place, Shape, ring_distance, short_way};
