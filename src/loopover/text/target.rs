//! Finds each tile's home, from a target's text or from the tiles' own order.

use std::fmt::Display;

use super::dialect::is_tile;
use super::names::{are_alike, number};
use super::tiles::Tiles;
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::loopover::model::{Goal, Matched, Picture, Place};
use crate::memory::{Fallible, TryGrow, collected, filled, reserved};

/// The kind of a free cell, while a target is read.
const FREE: u32 = u32::MAX;

/// The order of letters when there is no target.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

pub(crate) fn goal_of(
    tiles: &Tiles<'_>,
    target: Option<&[u8]>,
    wildcard: Option<&[u8]>,
) -> Result<Goal> {
    let shape = tiles.shape;
    let wildcard = wildcard.map(read_wildcard).transpose()?;
    let has_kinds = tiles.may_repeat || wildcard.is_some();
    let Some(target) = target else {
        let message = match wildcard {
            Some(_) => "a wildcard stands for cells of a target; pass a target",
            None if has_kinds => "tiles that may repeat have no order of their own; pass a target",
            None => return Ok(Goal::Distinct(Matched::new(shape, homes_in_order(tiles)?)?)),
        };
        return Err(Error::new(ErrorKind::Argument, message));
    };
    if let Some(wildcard) = wildcard
        && let Some(index) = tiles.spellings.iter().position(|tile| are_alike(tile, wildcard))
    {
        let cause = format_args!(
            "the board holds the wildcard {}; expected it only in the target",
            Quoted(wildcard)
        );
        return Err(tiles.grid.fault(index, cause));
    }
    let target = Tiles::read_target(target, has_kinds, Some(shape))?;
    if has_kinds {
        with_kinds(tiles, &target, wildcard)
    } else {
        Ok(Goal::Distinct(Matched::new(shape, homes_in_target(tiles, &target)?)?))
    }
}

fn read_wildcard(wildcard: &[u8]) -> Result<&str> {
    str::from_utf8(wildcard).ok().filter(|wildcard| is_tile(wildcard)).ok_or_else(|| {
        let message = "the wildcard is not a tile; expected one character such as ?, or letters \
                       and digits, and none that marks out rows or cells";
        Error::new(ErrorKind::Argument, message)
    })
}

/// The home of each of the board's distinct tiles: its place in the target.
fn homes_in_target(board: &Tiles<'_>, target: &Tiles<'_>) -> Result<Vec<Place>> {
    let shape = board.shape;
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

/// The goal where tiles may repeat or cells may be free. Kinds are numbered in the order in which
/// they first appear on the board.
fn with_kinds(board: &Tiles<'_>, target: &Tiles<'_>, wildcard: Option<&str>) -> Result<Goal> {
    let shape = board.shape;
    let count = shape.tiles();
    let mut held: Vec<u32> = reserved(count)?;
    // For each kind, its tiles on the board, less the target's cells seen to want it.
    let mut spare: Vec<u32> = Vec::new();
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
        if Some(tile) == wildcard {
            wanted.push(FREE);
            continue;
        }
        let first = board.find(tile);
        let Some(kind) = first.map(|first| held[first]).filter(|&kind| spare[kind as usize] > 0)
        else {
            let is_same = |other: &&str| {
                if first.is_some() { board.find(other) == first } else { *other == tile }
            };
            let [in_target, on_board] =
                [target, board].map(|tiles| tiles.spellings.iter().filter(is_same).count());
            let cause = format_args!(
                "the target has {in_target} of tile {}, and the board has {on_board}; expected {}",
                Quoted(tile),
                if wildcard.is_some() { "no more in the target" } else { "as many in both" }
            );
            return Err(target.grid.fault(index, cause));
        };
        spare[kind as usize] -= 1;
        wanted.push(kind);
    }
    let mut picture =
        Picture { shape, held, wanted, kinds: spare.len(), blank: None, has_surplus: false };
    if spare.iter().sum::<u32>() > 1 {
        return Ok(Goal::Kinds(with_blanks(picture, &spare)?));
    }
    // A single free cell gets the tile that is left.
    if let Some(left) = spare.iter().position(|&count| count > 0) {
        picture
            .wanted
            .iter_mut()
            .filter(|kind| **kind == FREE)
            .for_each(|kind| *kind = left as u32);
    }
    Ok(Goal::of(picture)?)
}

/// Swaps the board and the target of a picture with free cells, as [`Picture`] requires. Free
/// cells, and all kinds that the target does not ask for, become the blank kind, 0. The other kinds
/// are renumbered from 1. `spare` counts each kind's tiles that the target does not ask for.
fn with_blanks(picture: Picture, spare: &[u32]) -> Fallible<Picture> {
    let Picture { held: mut wanted, wanted: mut held, shape, .. } = picture;
    let blank = 0;
    let mut renumbered = filled(blank, spare.len())?;
    let mut kinds = 1;
    let mut has_surplus = false;
    for kind in &mut held {
        if *kind != FREE && renumbered[*kind as usize] == blank {
            renumbered[*kind as usize] = kinds as u32;
            kinds += 1;
            has_surplus |= spare[*kind as usize] > 0;
        }
        *kind = renumbered.get(*kind as usize).copied().unwrap_or(blank);
    }
    wanted.iter_mut().for_each(|kind| *kind = renumbered[*kind as usize]);
    Ok(Picture { shape, held, wanted, kinds, blank: Some(blank), has_surplus })
}

/// The home of each tile when there is no target: numbers from 0 or 1, or letters from `A`.
fn homes_in_order(board: &Tiles<'_>) -> Result<Vec<Place>> {
    let Tiles { shape, ref directory, .. } = *board;
    let count = shape.tiles();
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
        // If case is ignored, looking for `a` would find `A` again.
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
