//! Plays someone's moves on a board.

use std::ops::ControlFlow;

use super::model::{Board, Measure, Rings};
use super::options::Options;
use super::text::{Notation, Tiles, goal_of, read_moves};
use crate::error::{Error, ErrorKind, Quoted, Result};

/// The board after the moves.
///
/// Rows are joined by `\n`. Tiles keep their spelling, with single spaces between them if they
/// were separated or listed one by one. The result reads back as the same board.
///
/// ```
/// use puzzles::loopover::{Notation, apply};
///
/// assert_eq!(apply("ABC\nDEF", "R0 U2", Notation::Lrud).unwrap(), "CAF\nDEB");
/// ```
pub fn apply(
    board: impl AsRef<[u8]>,
    moves: impl AsRef<[u8]>,
    notation: Notation,
) -> Result<String> {
    apply_with(board, moves, &Options { notation, ..Options::default() })
}

/// As [`apply`], with the options' `notation` and `repeats`.
pub fn apply_with(
    board: impl AsRef<[u8]>,
    moves: impl AsRef<[u8]>,
    options: &Options,
) -> Result<String> {
    let tiles = Tiles::read(board.as_ref(), options.repeats)?;
    let (rings, _) = play(&tiles, moves.as_ref(), options.notation, |_, _| Ok(()))?;
    tiles.write(|| rings.tiles())
}

/// Passes `show` each move as it was written, and the board after it as [`apply`] gives it.
///
/// If any move is faulty, `show` is not called at all. Once it breaks, it is not called again.
pub fn trace(
    board: impl AsRef<[u8]>,
    moves: impl AsRef<[u8]>,
    notation: Notation,
    show: impl FnMut(&str, &str) -> ControlFlow<()>,
) -> Result<()> {
    trace_with(board, moves, &Options { notation, ..Options::default() }, show)
}

/// As [`trace`], with the options' `notation` and `repeats`.
pub fn trace_with(
    board: impl AsRef<[u8]>,
    moves: impl AsRef<[u8]>,
    options: &Options,
    mut show: impl FnMut(&str, &str) -> ControlFlow<()>,
) -> Result<()> {
    let Options { notation, repeats, .. } = *options;
    let tiles = Tiles::read(board.as_ref(), repeats)?;
    read_moves(moves.as_ref(), notation, tiles.shape, |_, _| Ok(()))?;
    let mut is_wanted = true;
    play(&tiles, moves.as_ref(), notation, |spelling, rings| {
        is_wanted = is_wanted && show(spelling, &tiles.write(|| rings.tiles())?).is_continue();
        Ok(())
    })?;
    Ok(())
}

/// The length of the moves in single shifts (`2R0` is 2), if they turn the board into the target.
///
/// If they do not, fails with [`ErrorKind::NotSolved`] and names the first misplaced tile. The
/// target is as for [`solve`](super::solve).
pub fn check(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    moves: impl AsRef<[u8]>,
    notation: Notation,
) -> Result<u64> {
    check_with(board, target, moves, &Options { notation, ..Options::default() })
}

/// As [`check`], with the options' `notation` and `repeats`.
pub fn check_with(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    moves: impl AsRef<[u8]>,
    options: &Options,
) -> Result<u64> {
    let tiles = Tiles::read(board.as_ref(), options.repeats)?;
    let board = Board::new(goal_of(&tiles, target)?, Measure::Shifts);
    let (rings, length) = play(&tiles, moves.as_ref(), options.notation, |_, _| Ok(()))?;
    let mut misplaced = rings.tiles().enumerate().filter(|&(end, tile)| !board.may_end(tile, end));
    let Some((end, tile)) = misplaced.next() else {
        return Ok(length);
    };
    // Of the cells that want this tile, name one that lacks it.
    let home = misplaced.map(|(other, _)| other).find(|&other| board.may_end(tile, other));
    let [place, home] = [end, home.unwrap_or(end)].map(|cell| tiles.shape.place(cell as u32));
    let name = Quoted(tiles.spellings.get(tile));
    let message = format_args!(
        "not solved: tile {name} ends in row {}, column {}; expected row {}, column {} (from 0)",
        place.row, place.column, home.row, home.column
    );
    Err(Error::new(ErrorKind::NotSolved, message))
}

/// The board after the moves, and their length in single shifts.
fn play(
    tiles: &Tiles<'_>,
    moves: &[u8],
    notation: Notation,
    mut after_each: impl FnMut(&str, &Rings) -> Result<()>,
) -> Result<(Rings, u64)> {
    let (mut rings, mut length) = (Rings::new(tiles.shape)?, 0);
    read_moves(moves, notation, tiles.shape, |drag, spelling| {
        rings.drag(drag);
        length += u64::from(drag.amount.unsigned_abs());
        after_each(spelling, &rings)
    })?;
    Ok((rings, length))
}
