//! Text to rows of cells, with positions. This module knows neither puzzle.
//!
//! `readings` lists the ways of writing a board, in the order in which they are tried. A *reading*
//! has three steps:
//!
//! 1. A *frame* finds the rows in the text: its lines, say, or the items of a list.
//! 2. Any *headings*, which are a title and a size line, are taken off the top, leaving a *page*.
//! 3. A *layout* splits the page's rows into cells, and checks that they make a `Grid`.
//!
//! A *dialect* holds what a puzzle allows. Nothing is stored for each cell, so a text past a limit
//! is refused before anything large is allocated. `words` reads lists of moves.

mod background;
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

pub(crate) use background::SPACE_ADVICE;
pub(crate) use grid::Grid;
pub(crate) use numbers::{is_number, without_leading_zeros};
pub(crate) use page::{AsRow, Dialect};
pub(crate) use readings::read_board;
pub(crate) use rules::{Flaw, Rules};
pub(crate) use source::{MAX_BYTES, Text, check_size, without_byte_order_mark};
pub(crate) use spaces::is_delimiter;
pub(crate) use unit::{Unit, base_characters, may_form_clusters};
pub(crate) use words::{Word, visit_words};
