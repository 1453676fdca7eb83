//! Finds each tile's home, from a target's text or from the tiles' own order.

use std::fmt::Display;

use super::names::number;
use super::tiles::Tiles;
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::loopover::model::{Board, Kinds, Place};
use crate::memory::{collected, filled, reserved};

/// The order of letters when there is no target.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Where each tile has to go. Equal tiles are matched in reading order.
pub(crate) fn board_of(tiles: &Tiles<'_>, target: Option<&[u8]>) -> Result<Board> {
    let shape = tiles.shape;
    let Some(target) = target else {
        if tiles.may_repeat {
            let message = "tiles that may repeat have no order of their own; pass a target";
            return Err(Error::new(ErrorKind::Argument, message));
        }
        return Ok(Board::new(shape, in_order(tiles)?)?);
    };
    let target = tiles.read_target(target)?;
    if tiles.may_repeat {
        with_repeats(tiles, &target)
    } else {
        Ok(Board::new(shape, in_target(tiles, &target)?)?)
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

fn with_repeats(board: &Tiles<'_>, target: &Tiles<'_>) -> Result<Board> {
    const NONE: u32 = u32::MAX;
    let (shape, count) = (board.shape, board.shape.tiles());
    // The first tile of each kind holds that kind's number, and the next of its tiles to be
    // matched.
    let (mut firsts, mut next_equal) = (filled((NONE, NONE), count)?, filled(NONE, count)?);
    for index in (0..count).rev() {
        let first = board.find(board.spellings.get(index)).unwrap_or(index);
        next_equal[index] = std::mem::replace(&mut firsts[first].1, index as u32);
    }
    let mut homes = filled(Place::default(), count)?;
    let mut kinds = Kinds { in_target: reserved(count)?, count: 0 };
    for (index, (tile, home)) in target.spellings.iter().zip(shape.places()).enumerate() {
        let first = board.find(tile);
        let Some((kind, next)) =
            first.map(|first| &mut firsts[first]).filter(|first| first.1 != NONE)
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
        if *kind == NONE {
            *kind = kinds.count as u32;
            kinds.count += 1;
        }
        kinds.in_target.push(*kind);
        homes[*next as usize] = home;
        *next = next_equal[*next as usize];
    }
    Ok(Board { kinds: (kinds.count < count).then_some(kinds), ..Board::new(shape, homes)? })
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
