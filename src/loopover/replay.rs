//! Plays someone's moves on a board.

use std::fmt::Display;
use std::ops::ControlFlow;

use super::model::{Board, Place, Rings};
use super::options::Options;
use super::rewrite::Moves;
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
pub fn apply(board: impl AsRef<[u8]>, moves: impl Moves, notation: Notation) -> Result<String> {
    apply_with(board, moves, &Options { notation, ..Options::default() })
}

/// As [`apply`], with the options' `notation` and `repeats`.
pub fn apply_with(board: impl AsRef<[u8]>, moves: impl Moves, options: &Options) -> Result<String> {
    let tiles = Tiles::read(board.as_ref(), options.repeats)?;
    let (rings, _) = play(&tiles, &moves.as_text(options.notation)?, options, |_, _| Ok(()))?;
    tiles.write(|| rings.tiles())
}

/// Passes `show` each move as it was written, and the board after it as [`apply`] gives it.
///
/// If any move is faulty, `show` is not called at all. Once `show` breaks, it is not called again.
pub fn trace(
    board: impl AsRef<[u8]>,
    moves: impl Moves,
    notation: Notation,
    show: impl FnMut(&str, &str) -> ControlFlow<()>,
) -> Result<()> {
    trace_with(board, moves, &Options { notation, ..Options::default() }, show)
}

/// As [`trace`], with the options' `notation` and `repeats`.
pub fn trace_with(
    board: impl AsRef<[u8]>,
    moves: impl Moves,
    options: &Options,
    mut show: impl FnMut(&str, &str) -> ControlFlow<()>,
) -> Result<()> {
    let Options { notation, repeats, .. } = *options;
    let tiles = Tiles::read(board.as_ref(), repeats)?;
    let moves = moves.as_text(notation)?;
    read_moves(&moves, notation, tiles.shape, |_, _| Ok(()))?;
    let mut is_wanted = true;
    play(&tiles, &moves, options, |spelling, rings| {
        is_wanted = is_wanted && show(spelling, &tiles.write(|| rings.tiles())?).is_continue();
        Ok(())
    })?;
    Ok(())
}

/// The length of the moves in single shifts (`2R0` is 2), if they turn the board into the target.
///
/// If they do not, fails with [`ErrorKind::NotSolved`] and names the first misplaced tile. The
/// target is as for [`solve`](super::solve). If the moves would solve the board with their lines
/// numbered the other way, or their columns going the other way, the message names that notation.
pub fn check(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    moves: impl Moves,
    notation: Notation,
) -> Result<u64> {
    check_with(board, target, moves, &Options { notation, ..Options::default() })
}

/// As [`check`], with the options' `notation`, `repeats`, `wildcard` and `drags`.
///
/// Drags are counted as they were played: neighbouring moves of one line are one drag, whichever
/// way they go, and only an amount written as 0 is passed over.
pub fn check_with(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    moves: impl Moves,
    options: &Options,
) -> Result<u64> {
    let wildcard = options.wildcard.as_deref();
    let tiles = Tiles::read_with_wildcard(board.as_ref(), options.repeats, wildcard)?;
    let board = Board::new(goal_of(&tiles, target, wildcard)?, options.measure());
    let check_in = |notation| {
        let options = Options { notation, drags: options.drags, ..Options::default() };
        check_moves(&tiles, &board, &moves.as_text(notation)?, &options)
    };
    check_in(options.notation).map_err(|error| {
        // The twin notation is spelled the same, but means other moves.
        let (twin, advice) = options.notation.twin();
        if !error.is_limit_or_memory() && check_in(twin).is_ok() {
            error.with_hint(advice)
        } else {
            error
        }
    })
}

fn check_moves(tiles: &Tiles<'_>, board: &Board, moves: &[u8], options: &Options) -> Result<u64> {
    let (rings, length) = play(tiles, moves, options, |_, _| Ok(()))?;
    let mut misplaced =
        rings.tiles().enumerate().filter(|&(end, tile)| !board.may_end_as_given(tile, end));
    let Some((end, tile)) = misplaced.next() else {
        return Ok(length);
    };
    let name = |tile| Quoted(tiles.spellings.get(tile));
    let not_solved = |expected: &dyn Display| {
        let Place { row, column } = tiles.shape.place(end as u32);
        let tile = name(tile);
        let message =
            format_args!("not solved: tile {tile} ends in row {row}, column {column}{expected}");
        Err(Error::new(ErrorKind::NotSolved, message))
    };
    // Of the cells that want this tile, name one that lacks it. With free cells there may be none.
    match misplaced.find(|&(other, _)| board.may_end_as_given(tile, other)) {
        Some((home, _)) => {
            let Place { row, column } = tiles.shape.place(home as u32);
            not_solved(&format_args!("; expected row {row}, column {column} (from 0)"))
        }
        None => {
            let wanted = (0..tiles.shape.tiles()).find(|&other| board.may_end_as_given(other, end));
            not_solved(&format_args!(
                " (from 0); expected tile {} there",
                name(wanted.unwrap_or(tile))
            ))
        }
    }
}

/// The board after the moves, and their length. `after_each` gets each move's spelling, and the
/// board after that move.
fn play(
    tiles: &Tiles<'_>,
    moves: &[u8],
    options: &Options,
    mut after_each: impl FnMut(&str, &Rings) -> Result<()>,
) -> Result<(Rings, u64)> {
    let mut rings = Rings::new(tiles.shape)?;
    let mut length = 0;
    let mut last_line = None;
    read_moves(moves, options.notation, tiles.shape, |drag, spelling| {
        rings.drag(drag);
        let line = (drag.axis, drag.line);
        let mut continues_drag = false;
        if options.drags && drag.amount != 0 {
            continues_drag = last_line == Some(line);
            last_line = Some(line);
        }
        if !continues_drag {
            length += options.measure().cost(drag.amount) as u64;
        }
        after_each(spelling, &rings)
    })?;
    Ok((rings, length))
}
