//! The tiles of a board as they were written.

use super::dialect::{DISTINCT, REPEATING};
use super::names::{Directory, Spellings};
use super::notation::push_number;
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::loopover::model::Shape;
use crate::memory::reserved_string;
use crate::text::{Grid, Text, is_number, read_board};

pub(crate) struct Tiles<'a> {
    pub(crate) shape: Shape,
    pub(super) grid: Grid<'a>,
    pub(crate) spellings: Spellings,
    pub(super) directory: Directory,
    pub(super) may_repeat: bool,
}

impl<'a> Tiles<'a> {
    /// `kind` says whether this is the board or the target.
    pub(crate) fn read(text: &'a [u8], kind: ErrorKind, may_repeat: bool) -> Result<Self> {
        let dialect = if may_repeat { REPEATING } else { DISTINCT };
        read_board(Text::new(text, kind)?, dialect, |grid| {
            let shape = Shape { rows: grid.rows(), columns: grid.columns() };
            let mut spellings = Spellings::new(shape.tiles(), text.len())?;
            grid.visit(|tile| Ok(spellings.push(tile)?))?;
            let (directory, repeat) = Directory::new(&spellings, may_repeat)?;
            let tiles = Self { shape, grid, spellings, directory, may_repeat };
            match repeat {
                Some((first, second)) if !may_repeat => Err(tiles.repeated(first, second)),
                _ => Ok(tiles),
            }
        })
    }

    /// The index of the first tile with this spelling.
    #[inline]
    pub(super) fn find(&self, tile: &str) -> Option<usize> {
        self.directory.find(&self.spellings, tile)
    }

    /// The error for the tile at `second`, which is the same as the one at `first`.
    pub(super) fn repeated(&self, first: usize, second: usize) -> Error {
        let (tile, place) = (Quoted(self.spellings.get(second)), self.shape.place(first as u32));
        let cause = format_args!(
            "tile {tile} is already in row {}, column {} (from 0); expected distinct tiles, \
             unless repeats are allowed (PUZZLES_FLAG_REPEATS, the repeats option or --repeats)",
            place.row, place.column
        );
        self.grid.fault(second, cause)
    }

    /// Writes the tiles with these indexes, in reading order, so that they read back the same.
    pub(crate) fn write(&self, order: impl Iterator<Item = usize>) -> Result<String> {
        let Shape { rows, columns } = self.shape;
        let mut text =
            reserved_string(self.spellings.bytes() + self.shape.tiles() + "4096 2\n".len())?;
        let mut column = 0;
        for index in order {
            text.push_str(self.spellings.get(index));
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
            && !self.may_repeat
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
        match Tiles::read(text.as_bytes(), ErrorKind::Board, false) {
            Err(error) if error.is_memory() => Err(error),
            read => Ok(read.is_ok_and(|tiles| tiles.shape == self.shape)),
        }
    }
}
