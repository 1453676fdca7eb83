//! Finds each tile's home, from a target's text or from the tiles' own order.

use std::fmt::Display;

use super::names::number;
use super::tiles::Tiles;
use crate::error::{ErrorKind, Quoted, Result};
use crate::loopover::model::Place;
use crate::memory::{collected, filled};

/// The order of letters when there is no target.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The place in the target of each tile, in reading order.
pub(crate) fn homes(board: &Tiles<'_>, target: Option<&[u8]>) -> Result<Vec<Place>> {
    match target {
        Some(target) => in_target(board, &Tiles::read(target, ErrorKind::Target)?),
        None => in_order(board),
    }
}

fn in_target(board: &Tiles<'_>, target: &Tiles<'_>) -> Result<Vec<Place>> {
    let shape = board.shape;
    if target.shape != shape {
        return Err(target.grid.text().fault_anywhere(format_args!(
            "the target is {}x{}; expected {}x{}, like the board",
            target.shape.rows, target.shape.columns, shape.rows, shape.columns
        )));
    }
    let unset = Place { row: u16::MAX, column: 0 };
    let mut homes = filled(unset, shape.tiles())?;
    for (index, (tile, home)) in target.spellings.iter().zip(shape.places()).enumerate() {
        let Some(found) = board.find(tile) else {
            let cause = format_args!(
                "tile {} of the target is not on the board; expected the same tiles",
                Quoted(tile)
            );
            return Err(target.grid.fault(index, cause));
        };
        if homes[found] != unset {
            return Err(target.repeated(shape.index(homes[found]), index));
        }
        homes[found] = home;
    }
    Ok(homes)
}

fn in_order(board: &Tiles<'_>) -> Result<Vec<Place>> {
    let (shape, count, directory) = (board.shape, board.shape.tiles(), &board.directory);
    let no_order = |why: &dyn Display| {
        let cause = format_args!("{why}; pass a target to say where the tiles belong");
        Err(board.grid.text().fault_anywhere(cause))
    };
    let is_letter =
        |tile: &str| matches!(tile.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    if board.spellings.iter().any(|tile| number(tile).is_some()) {
        let first = usize::from(directory.find_number(0).is_none());
        let Some(missing) =
            (first..first + count).find(|&value| directory.find_number(value).is_none())
        else {
            let home = |tile| shape.place((number(tile).unwrap_or(first) - first) as u32);
            return Ok(collected(board.spellings.iter().map(home))?);
        };
        if board.spellings.iter().any(is_letter) {
            return no_order(&format_args!(
                "tile '{missing}' is missing, and letters mixed with digits have no agreed order"
            ));
        }
        return no_order(&format_args!(
            "tile '{missing}' is missing; expected every number from {first} to {}",
            first + count - 1
        ));
    }
    let mut homes = filled(Place::default(), count)?;
    for (index, home) in shape.places().enumerate() {
        let Some(letter) = ALPHABET.get(index..=index) else {
            return no_order(&format_args!(
                "there are {count} tiles, and the letters run out after 'z'"
            ));
        };
        let is_second_case = index >= ALPHABET.len() / 2 && directory.ignores_case;
        match board.find(letter).filter(|_| !is_second_case) {
            Some(found) => homes[found] = home,
            None => {
                return no_order(&format_args!(
                    "tile '{letter}' is missing; expected an unbroken run of letters from 'A'"
                ));
            }
        }
    }
    Ok(homes)
}
