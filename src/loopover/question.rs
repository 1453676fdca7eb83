//! A caller's board, target and known moves, read and held the way that the solver holds them.

use super::model::{Board, Goal, Orientation, Path, PathBuilder, Rings};
use super::options::Options;
use super::text::{Notation, Tiles, goal_of, read_moves};
use crate::error::{Error, ErrorKind, Result};

pub(super) struct Question {
    /// Always solvable.
    pub(super) board: Board,
    pub(super) orientation: Orientation,
    /// A solution of `board`.
    pub(super) known: Option<Path>,
}

impl Question {
    pub(super) fn read(board: &[u8], target: Option<&[u8]>, options: &Options) -> Result<Self> {
        Self::of(read_board(board, target, options)?, options)
    }

    /// `board` is as the caller gave it.
    pub(super) fn of(board: Board, options: &Options) -> Result<Self> {
        check_solvable(&board)?;
        let known = options
            .known_moves
            .as_deref()
            .map(|moves| known_solution(&board, moves, options.notation));
        let known = known.transpose()?;
        let (orientation, board) = Orientation::of(board)?;
        Ok(Self { board, orientation, known: known.map(|path| orientation.convert(path)) })
    }
}

/// The board as the caller gave it, which may be unsolvable.
pub(super) fn read_board(board: &[u8], target: Option<&[u8]>, options: &Options) -> Result<Board> {
    let wildcard = options.wildcard.as_deref();
    let goal =
        goal_of(&Tiles::read_with_wildcard(board, options.repeats, wildcard)?, target, wildcard)?;
    Ok(Board::new(goal, options.measure()))
}

fn check_solvable(board: &Board) -> Result<()> {
    if matches!(&board.goal, Goal::Distinct(tiles) if tiles.is_odd)
        && !board.shape.allows_odd_boards()
    {
        let why = format_args!(
            "the board is unsolvable: it is an odd permutation of the target, \
             and as both sides are odd ({}x{}), every move is an even one",
            board.shape.rows, board.shape.columns
        );
        return Err(Error::new(ErrorKind::Impossible, why));
    }
    Ok(())
}

/// The known moves as a solution: as they are if they solve the board, and undone if they make it
/// from the target.
fn known_solution(board: &Board, moves: &[u8], notation: Notation) -> Result<Path> {
    let mut builder = PathBuilder::new(board.shape, 0)?;
    read_moves(moves, notation, board.shape, |drag, _| Ok(builder.push(drag)?))?;
    let path = builder.finish();
    let rings = Rings::new(board.shape)?.after(&path);
    let solves = rings.tiles().enumerate().all(|(end, start)| board.may_end_as_given(start, end));
    let inverse_solves =
        || rings.tiles().enumerate().all(|(end, start)| board.may_end_as_given(end, start));
    if !solves && !inverse_solves() {
        let message = "the known moves neither solve the board nor make it from the target";
        return Err(Error::new(ErrorKind::Moves, message));
    }
    Ok(if solves { path } else { path.inverse() })
}
