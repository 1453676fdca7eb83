//! The tiles of a board as they were written, and which spellings name the same tile.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use super::notation::push_number;
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::loopover::model::{MAX_SIDE, MIN_SIDE, Shape};
use crate::memory::{Fallible, filled, reserved, reserved_string};
use crate::text::{Cells, Grid, Rules, TITLE_HINT, Text, is_number, without_leading_zeros};

const RULES: Rules = Rules { min_side: MIN_SIDE, max_side: MAX_SIDE, cells: Cells::Distinct };

pub(crate) struct Tiles<'a> {
    pub(crate) shape: Shape,
    pub(crate) grid: Grid<'a>,
    /// Every tile's spelling, end to end.
    spellings: String,
    /// Where each spelling starts, and last, where the last one ends.
    bounds: Vec<u32>,
}

impl<'a> Tiles<'a> {
    /// `kind` says whether this is the board or the target.
    pub(crate) fn read(text: &'a [u8], kind: ErrorKind) -> Result<Self> {
        let grid = Text::new(text, kind)?.grid(RULES)?;
        let shape = Shape { rows: grid.rows(), columns: grid.columns() };
        let (mut spellings, mut bounds) = (String::new(), reserved(shape.tiles() + 1)?);
        spellings.try_reserve(text.len().min(8 * shape.tiles()))?;
        bounds.push(0);
        grid.visit(|tile| {
            spellings.try_reserve(tile.len())?;
            spellings.push_str(tile);
            bounds.push(spellings.len() as u32);
            Ok(())
        })?;
        Ok(Self { shape, grid, spellings, bounds })
    }

    #[inline]
    pub(crate) fn spelling(&self, index: usize) -> &str {
        &self.spellings[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        (0..self.shape.tiles()).map(|index| self.spelling(index))
    }

    /// The error for the tile at `second`, which is the same as the one at `first`.
    pub(crate) fn repeated(&self, first: usize, second: usize) -> Error {
        let (tile, place) = (Quoted(self.spelling(second)), self.shape.place(first as u32));
        let cause = format_args!(
            "tile {tile} is already in row {}, column {} (from 0); expected distinct tiles",
            place.row, place.column
        );
        let error = self.grid.fault(second, cause);
        if place.row == 0 && second >= self.shape.columns {
            error.with_hint(TITLE_HINT)
        } else {
            error
        }
    }

    /// Writes the tiles with these indexes, in reading order, so that they read back the same.
    pub(crate) fn write(&self, order: impl Iterator<Item = usize>) -> Result<String> {
        let Shape { rows, columns } = self.shape;
        let mut text =
            reserved_string(self.spellings.len() + self.shape.tiles() + "4096 2\n".len())?;
        let mut column = 0;
        for index in order {
            text.push_str(self.spelling(index));
            column += 1;
            if column == columns {
                text.push('\n');
                column = 0;
            } else if self.grid.is_separated() {
                text.push(' ');
            }
        }
        text.pop();
        // A first row such as `3 2` may be taken for the size of the rows below. A true size line
        // above it settles the matter.
        let is_like_size = columns == 2
            && self.grid.is_separated()
            && text.split([' ', '\n']).take(2).all(is_number);
        if is_like_size && !self.is_shape_of(&text)? {
            let mut size = reserved_string("4096 2\n".len())?;
            push_number(&mut size, rows as u32);
            size.push_str(" 2\n");
            text.insert_str(0, &size);
        }
        Ok(text)
    }

    fn is_shape_of(&self, text: &str) -> Result<bool> {
        match Tiles::read(text.as_bytes(), ErrorKind::Board) {
            Err(error) if error.kind() == ErrorKind::Memory => Err(error),
            read => Ok(read.is_ok_and(|tiles| tiles.shape == self.shape)),
        }
    }
}

/// The value of a tile that is a number. One too large for any board's run is `usize::MAX`.
#[inline]
pub(crate) fn number(tile: &str) -> Option<usize> {
    tile.bytes().try_fold(0_usize, |value, digit| {
        digit
            .is_ascii_digit()
            .then(|| value.saturating_mul(10).saturating_add(usize::from(digit - b'0')))
    })
}

/// Finds a board's tiles by their spelling. Building it proves that they are distinct.
pub(crate) struct Directory<'a> {
    /// Numbers up to the count of tiles, which is all that most large boards hold.
    numbers: Vec<u32>,
    others: HashMap<Name<'a>, u32>,
    pub(crate) ignores_case: bool,
}

const ABSENT: u32 = u32::MAX;

impl<'a> Directory<'a> {
    pub(crate) fn new(tiles: &'a Tiles<'_>) -> Result<Self> {
        let numbers = filled(ABSENT, tiles.shape.tiles() + 1)?;
        let mut directory = Self { numbers, others: HashMap::new(), ignores_case: true };
        let mut clash = directory.fill(tiles)?;
        if clash.is_some() {
            // Either the board holds some letter in both cases, or the clash will come again.
            directory.ignores_case = false;
            directory.numbers.fill(ABSENT);
            directory.others.clear();
            clash = directory.fill(tiles)?;
        }
        clash.map_or(Ok(directory), |(first, second)| Err(tiles.repeated(first, second)))
    }

    /// Stops at the first two tiles with one name, and gives their indexes.
    fn fill(&mut self, tiles: &'a Tiles<'_>) -> Fallible<Option<(usize, usize)>> {
        for (index, tile) in tiles.spellings().enumerate() {
            let entry = match number(tile).and_then(|value| self.numbers.get_mut(value)) {
                Some(entry) => entry,
                None => {
                    self.others.try_reserve(1)?;
                    self.others.entry(Name::new(tile, self.ignores_case)).or_insert(ABSENT)
                }
            };
            if *entry != ABSENT {
                return Ok(Some((*entry as usize, index)));
            }
            *entry = index as u32;
        }
        Ok(None)
    }

    /// The index of the tile with this spelling.
    #[inline]
    pub(crate) fn find(&self, tile: &str) -> Option<usize> {
        match number(tile).filter(|&value| value < self.numbers.len()) {
            Some(value) => self.find_number(value),
            None => {
                self.others.get(&Name::new(tile, self.ignores_case)).map(|&index| index as usize)
            }
        }
    }

    /// The index of the tile with this value, which is at most the count of tiles.
    #[inline]
    pub(crate) fn find_number(&self, value: usize) -> Option<usize> {
        Some(self.numbers[value]).filter(|&index| index != ABSENT).map(|index| index as usize)
    }
}

struct Name<'a> {
    spelling: &'a str,
    ignores_case: bool,
}

impl<'a> Name<'a> {
    fn new(tile: &'a str, ignores_case: bool) -> Self {
        Self { spelling: without_leading_zeros(tile), ignores_case }
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        self.spelling
            .bytes()
            .map(|byte| if self.ignores_case { byte.to_ascii_uppercase() } else { byte })
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes().eq(other.bytes())
    }
}

impl Eq for Name<'_> {}

impl Hash for Name<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes().for_each(|byte| state.write_u8(byte));
    }
}
