//! What the solver gives back.

use super::model::{Drag, Length, Measure, Move, Path};
use super::text::{Notation, format_counted};
use crate::error::Result;
use crate::memory::{Fallible, reserved};

/// Moves that turn a board into its target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Within a run of row moves, or of column moves, each line moves one way, the short way. If
    /// drags are counted, each is a whole drag, and says nothing of how far it goes.
    pub moves: Vec<Move>,
    /// No solution is shorter than this. If it equals the number of moves, they are the fewest.
    pub lower_bound: usize,
    /// Whether the time limit, the callback or a lack of memory ended the search.
    pub stopped: bool,
    /// If drags are counted, the cells that each move takes its line: from 1 to half its length.
    /// Otherwise it is empty.
    pub amounts: Vec<u16>,
}

impl Solution {
    /// The moves as text that reads back in the same notation, in either measure. Each drag is one
    /// word, such as `L0x3` or `-3R0`.
    ///
    /// Fails only if memory runs out.
    pub fn text(&self, notation: Notation) -> Result<String> {
        format_counted(&self.moves, &self.amounts, notation)
    }

    /// An empty one, with room for a path of this length.
    pub(super) fn room(measure: Measure, Length(length): Length) -> Fallible<Self> {
        let amounts = reserved(if measure == Measure::Drags { length } else { 0 })?;
        Ok(Self { moves: reserved(length)?, lower_bound: 0, stopped: false, amounts })
    }

    /// Fills that room, without allocating.
    pub(super) fn spell(mut self, measure: Measure, path: &Path) -> Self {
        if measure == Measure::Drags {
            self.moves.extend(path.drags().filter_map(|drag| drag.moves().next()));
            self.amounts.extend(path.drags().map(|drag| drag.amount.unsigned_abs() as u16));
        } else {
            path.drags().flat_map(Drag::moves).for_each(|single| self.moves.push(single));
        }
        self
    }

    pub(super) fn drags(&self) -> impl Iterator<Item = Drag> {
        let amounts = self.amounts.iter().copied().chain(std::iter::repeat(1));
        let drags = self.moves.iter().map(|&single| Drag::from(single)).zip(amounts);
        drags.map(|(drag, cells)| Drag { amount: drag.amount * i32::from(cells), ..drag })
    }
}
