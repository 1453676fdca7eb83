//! Finds each tile's home, from a target's text or from the tiles' own order.

use std::fmt::Display;

use super::names::number;
use super::tiles::Tiles;
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::loopover::model::{Goal, Matched, Picture, Place};
use crate::memory::{TryGrow, collected, filled, reserved};

/// The order of letters when there is no target.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

pub(crate) fn goal_of(tiles: &Tiles<'_>, target: Option<&[u8]>) -> Result<Goal> {
    let shape = tiles.shape;
    let Some(target) = target else {
        if tiles.may_repeat {
            let message = "tiles that may repeat have no order of their own; pass a target";
            return Err(Error::new(ErrorKind::Argument, message));
        }
        return Ok(Goal::Distinct(Matched::new(shape, in_order(tiles)?)?));
    };
    let target = tiles.read_target(target)?;
    if tiles.may_repeat {
        with_repeats(tiles, &target)
    } else {
        Ok(Goal::Distinct(Matched::new(shape, in_target(tiles, &target)?)?))
    }
}

fn in_target(board: &Tiles<'_>, target: &Tiles<'_>) -> Result<Vec<Place>> {
    let (shape, unset) = (board.shape, Place { row: u16::MAX, column: 0 });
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

fn with_repeats(board: &Tiles<'_>, target: &Tiles<'_>) -> Result<Goal> {
    let (shape, count) = (board.shape, board.shape.tiles());
    // For each kind, how many of its tiles no cell wants so far.
    let (mut held, mut spare): (Vec<u32>, Vec<u32>) = (reserved(count)?, Vec::new());
    for tile in board.spellings.iter() {
        let kind = board.find(tile).and_then(|first| held.get(first).copied());
        held.push(kind.unwrap_or(spare.len() as u32));
        match kind {
            Some(kind) => spare[kind as usize] += 1,
            None => spare.try_push(1)?,
        }
    }
    let mut wanted = reserved(count)?;
    for (index, tile) in target.spellings.iter().enumerate() {
        let first = board.find(tile);
        let Some(kind) = first.map(|first| held[first]).filter(|&kind| spare[kind as usize] > 0)
        else {
            let is_same = |other: &&str| {
                if first.is_some() { board.find(other) == first } else { *other == tile }
            };
            let [here, there] =
                [target, board].map(|tiles| tiles.spellings.iter().filter(is_same).count());
            let cause = format_args!(
                "the target has {here} of tile {}, and the board has {there}; expected as many in both",
                Quoted(tile)
            );
            return Err(target.grid.fault(index, cause));
        };
        spare[kind as usize] -= 1;
        wanted.push(kind);
    }
    Ok(Goal::of(Picture { shape, held, wanted, kinds: spare.len() })?)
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
    if !board.spellings.iter().any(is_letter) {
        let tile = Quoted(board.spellings.get(0));
        return no_order(&format_args!("tiles such as {tile} have no agreed order"));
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
