//! Text to rows of cells, with positions. This module knows neither puzzle.
//!
//! `readings` lists the ways of writing a board, in the order in which they are tried. Each is a
//! way of finding `rows` (from `frames`) and of laying them out as a `grid` (from `layouts`), below
//! any `heading`. Nothing is stored for each cell, so a text past a limit is refused before
//! anything large is allocated. `words` reads lists of moves.

mod backdrop;
mod cells;
mod code;
mod frames;
mod grid;
mod heading;
mod layouts;
mod literal;
mod notes;
mod numbers;
mod page;
mod readings;
mod rows;
mod rules;
mod source;
mod spaces;
mod strings;
mod unit;
mod words;

pub(crate) use backdrop::SPACE_ADVICE;
pub(crate) use grid::Grid;
pub(crate) use numbers::{is_number, without_leading_zeros};
pub(crate) use page::{AsRow, Dialect};
pub(crate) use readings::read_board;
pub(crate) use rules::{Flaw, Rules};
pub(crate) use source::{MAX_BYTES, Text, check_size, without_byte_order_mark};
pub(crate) use spaces::is_mark;
pub(crate) use unit::{Unit, bases, may_join};
pub(crate) use words::{Word, visit_words};
