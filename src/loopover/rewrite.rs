//! Converts and inverts lists of moves, with no board.

use std::borrow::Cow;

use super::options::Options;
use super::solution::Solution;
use super::text::{Notation, converted, inverted};
use crate::error::Result;

/// Moves as text of any kind, or a solution.
pub trait Moves {
    /// The moves as text. Text is returned unchanged, and a solution is written in `notation`.
    fn as_text(&self, notation: Notation) -> Result<Cow<'_, [u8]>>;
}

impl<T: AsRef<[u8]>> Moves for T {
    fn as_text(&self, _: Notation) -> Result<Cow<'_, [u8]>> {
        Ok(self.as_ref().into())
    }
}

impl Moves for &Solution {
    fn as_text(&self, notation: Notation) -> Result<Cow<'_, [u8]>> {
        Ok(self.text(notation)?.into_bytes().into())
    }
}

/// The moves in another notation, joined by single spaces.
///
/// Words that move nothing are dropped. The row-column and programmer notations merge equal
/// neighbours that were written without an amount. A word that counts from the far end, such as
/// `-C0'`, needs the board's size to become LRUD, and is
/// [`ErrorKind::Moves`](crate::ErrorKind::Moves).
///
/// ```
/// use puzzles::loopover::{Notation, convert};
///
/// assert_eq!(convert("L0 L0 D1x3", Notation::Lrud, Notation::RowColumn).unwrap(), "-2R0 3C1");
/// ```
pub fn convert(moves: impl Moves, from: Notation, to: Notation) -> Result<String> {
    converted(&moves.as_text(from)?, from, to)
}

/// The moves that undo `moves`, word for word, in LRUD notation.
///
/// ```
/// assert_eq!(puzzles::loopover::invert("L0x3 U1").unwrap(), "D1 R0x3");
/// ```
pub fn invert(moves: impl Moves) -> Result<String> {
    invert_with(moves, &Options::default())
}

/// As [`invert`], from and to the options' `notation`.
pub fn invert_with(moves: impl Moves, options: &Options) -> Result<String> {
    inverted(&moves.as_text(options.notation)?, options.notation)
}
