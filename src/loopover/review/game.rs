//! The moves of a game, and the board at each of its positions.

use crate::error::{Error, ErrorKind, Result};
use crate::loopover::model::{
    Board, Drag, Goal, Matched, Measure, Move, Path, Picture, Place, Rings, Shape, carried,
    short_way,
};
use crate::loopover::text::{Notation, read_moves};
use crate::memory::{Fallible, TryGrow, collected, copied, reserved};

const MAX_MOVES: usize = 10_000;

/// Reads a game, with one entry for each move that the measure counts. A drag's amount is reduced
/// modulo its line's length, and a drag that moves nothing becomes a whole turn.
pub(super) fn read_game(
    text: &[u8],
    notation: Notation,
    shape: Shape,
    measure: Measure,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    read_moves(text, notation, shape, |drag, _| {
        let length = shape.length(drag.axis);
        let cells = drag.amount.unsigned_abs() as usize;
        let (count, amount) = match measure {
            Measure::Shifts => (cells, 1),
            Measure::Drags => (1, (cells + length - 1) % length + 1),
        };
        if count > MAX_MOVES - moves.len() {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the game has too many moves to review; the limit is 10,000",
            ));
        }
        let single = Move {
            amount: amount as u16,
            ..Move::new(drag.axis, drag.line.into(), drag.amount > 0)
        };
        Ok(moves.try_extend(std::iter::repeat_n(single, count))?)
    })?;
    Ok(moves)
}

#[derive(Clone, Copy)]
pub(super) struct Played {
    pub(super) drag: Drag,
    /// The least turn after which the drag's line looks the same.
    pub(super) period: usize,
}

pub(super) struct Game {
    /// The board at position 0, before any move.
    pub(super) first: Board,
    /// Move `i` leads from position `i` to the next.
    pub(super) moves: Vec<Played>,
    /// Whether the board is solved, for each position.
    pub(super) is_solved: Vec<bool>,
}

impl Game {
    /// Replays the game, with one scan of its line for each move.
    pub(super) fn new(first: Board, played: impl ExactSizeIterator<Item = Drag>) -> Fallible<Self> {
        let shape = first.shape;
        let mut moves = reserved(played.len())?;
        let mut is_solved = reserved(played.len() + 1)?;
        // The tile in each cell. A tile's number is the cell that it starts in.
        let mut tiles = collected(0..shape.tiles() as u32)?;
        // Each tile of the moving line, and the cell that it goes to.
        let mut line: Vec<(u32, usize)> = Vec::new();
        let is_misplaced =
            |tile: u32, cell: usize| usize::from(!first.may_end_as_given(tile as usize, cell));
        let kind = |tile: u32| {
            first.picture().map_or(tile, |picture| players_tiles(picture)[tile as usize])
        };
        let mut misplaced: usize =
            (0..shape.tiles()).map(|cell| is_misplaced(cell as u32, cell)).sum();
        is_solved.push(misplaced == 0);
        for drag in played {
            let drag = Drag { amount: short_way(drag.amount, shape.length(drag.axis)), ..drag };
            let places = (0..shape.length(drag.axis) as u16)
                .map(|along| Place::on(drag.axis, drag.line, along));
            line.clear();
            line.try_extend(
                places.map(|from| {
                    (tiles[shape.index(from)], shape.index(carried(shape, from, drag)))
                }),
            )?;
            let repeats_after = |&turn: &usize| {
                line.len().is_multiple_of(turn)
                    && line.iter().zip(&line[turn..]).all(|(&(a, _), &(b, _))| kind(a) == kind(b))
            };
            let period = (1..line.len()).find(repeats_after).unwrap_or(line.len());
            for &(tile, cell) in &line {
                misplaced = misplaced + is_misplaced(tile, cell) - is_misplaced(tiles[cell], cell);
                tiles[cell] = tile;
            }
            moves.push(Played { drag, period });
            is_solved.push(misplaced == 0);
        }
        Ok(Self { first, moves, is_solved })
    }

    /// The moves that lead from position `from` to position `to`, each with the position that it
    /// reaches. If `to` is earlier, they are the game's moves undone.
    pub(super) fn moves_between(
        &self,
        from: usize,
        to: usize,
    ) -> impl Iterator<Item = (Played, usize)> {
        let played = (from..to).map(|index| (self.moves[index], index + 1));
        let undone = (to..from).rev().map(|index| {
            let Played { drag, period } = self.moves[index];
            (Played { drag: drag.inverse(), period }, index)
        });
        played.chain(undone)
    }

    /// Converts a solution of a board as the solver holds it into one that the player could play,
    /// and the other way round. The two differ if there are free cells, as such a board is held
    /// backwards.
    pub(super) fn reversed_if_inverse(&self, solution: Path) -> Path {
        if self.first.is_inverse() { solution.inverse() } else { solution }
    }

    /// The board at a position. Kinds have the same numbers at every position.
    pub(super) fn board_at(&self, position: usize) -> Fallible<Board> {
        let shape = self.first.shape;
        let mut rings = Rings::new(shape)?;
        self.moves[..position].iter().for_each(|played| rings.drag(played.drag));
        let goal = match &self.first.goal {
            Goal::Distinct(tiles) => Goal::Distinct(Matched::new(
                shape,
                collected(rings.tiles().map(|tile| tiles.homes[tile]))?,
            )?),
            Goal::Kinds(picture) => {
                let moved = collected(rings.tiles().map(|tile| players_tiles(picture)[tile]))?;
                let (held, wanted) = match picture.blank {
                    None => (moved, copied(&picture.wanted)?),
                    Some(_) => (copied(&picture.held)?, moved),
                };
                Goal::Kinds(Picture { held, wanted, ..*picture })
            }
        };
        Ok(Board::new(goal, self.first.measure))
    }
}

/// The kinds of the tiles that the player moves. A picture with free cells is held backwards.
fn players_tiles(picture: &Picture) -> &[u32] {
    if picture.blank.is_some() { &picture.wanted } else { &picture.held }
}
