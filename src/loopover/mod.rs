//! Loopover: the row and column shifts that unscramble a wrap-around grid.
//!
//! A board is a grid of tiles, from 2 to 4,096 a side. Tiles are distinct unless
//! [`Options::repeats`] is set. A move shifts one whole row or column by one cell, and the tile
//! that drops off one end comes back at the other. With [`Options::drags`], a line may go any
//! distance in one move.
//!
//! Faulty text fails with [`ErrorKind::Board`], [`ErrorKind::Target`] or [`ErrorKind::Moves`],
//! according to which text has the fault. Any call may fail with [`ErrorKind::TooLarge`] past a
//! limit, and with [`ErrorKind::Memory`] if memory runs out before it has an answer.

mod all_shortest;
mod clock;
mod exact;
mod level;
mod methods;
mod model;
mod options;
mod parts;
mod question;
mod replay;
mod review;
mod rewrite;
mod scramble;
mod search;
mod solution;
mod solve;
mod strategy;
mod text;

pub use all_shortest::{Solutions, all_shortest, all_shortest_with_progress};
pub use level::{Level, level, level_with_progress};
pub use model::{Direction, Move};
pub use options::{Effort, Options, Progress};
pub use parts::fingerprint;
pub use replay::{apply, apply_with, check, check_with, trace, trace_with};
pub use review::{Position, Review, review, review_with_progress};
pub use rewrite::{Moves, convert, invert, invert_with};
pub use scramble::{random_moves, scramble};
pub(crate) use solution::Answer;
pub use solution::Solution;
pub(crate) use solve::solve_into;
pub use solve::{solve, solve_with_progress};
#[doc(hidden)]
pub use strategy::METHOD_NAMES;
pub(crate) use text::write_moves;
pub use text::{Notation, format_moves};

#[cfg(doc)]
use crate::ErrorKind;
