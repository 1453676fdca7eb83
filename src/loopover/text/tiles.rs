//! The tiles of a board as they were written.

use super::dialect::dialects;
use super::names::{Directory, Spellings};
use super::writer::push_number;
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::loopover::model::Shape;
use crate::memory::reserved_string;
use crate::text::{Grid, Text, is_number, may_form_clusters, read_board};

/// The length of the longest heading that [`Tiles::write`] adds.
const HEADING_BYTES: usize = "4096 2\n".len();

pub(crate) struct Tiles<'a> {
    pub(crate) shape: Shape,
    pub(super) grid: Grid<'a>,
    pub(crate) spellings: Spellings,
    pub(super) directory: Directory,
    pub(super) may_repeat: bool,
}

impl<'a> Tiles<'a> {
    pub(crate) fn read(board: &'a [u8], may_repeat: bool) -> Result<Self> {
        Self::read_as(Text::new(board, ErrorKind::Board)?, may_repeat, None)
    }

    /// Reads a board whose target may have free cells.
    pub(crate) fn read_with_wildcard(
        board: &'a [u8],
        may_repeat: bool,
        wildcard: Option<&[u8]>,
    ) -> Result<Self> {
        let mut text = Text::new(board, ErrorKind::Board)?;
        text.may_be_picture = wildcard.is_some();
        Self::read_as(text, may_repeat, None)
    }

    /// Reads a target. A reading whose shape is not `board_shape` is refused, so that the target's
    /// rows are split into tiles as the board's were.
    pub(crate) fn read_target(
        target: &'a [u8],
        may_repeat: bool,
        board_shape: Option<Shape>,
    ) -> Result<Self> {
        Self::read_as(Text::new(target, ErrorKind::Target)?, may_repeat, board_shape)
    }

    fn read_as(mut text: Text<'a>, may_repeat: bool, board_shape: Option<Shape>) -> Result<Self> {
        text.may_be_picture |= may_repeat;
        read_board(text, dialects(text, may_repeat), |grid| {
            let shape = Shape { rows: grid.rows(), columns: grid.columns() };
            if let Some(Shape { rows, columns }) = board_shape.filter(|&board| board != shape) {
                return Err(text.fault_anywhere(format_args!(
                    "the target is {}x{}; expected {rows}x{columns}, like the board",
                    shape.rows, shape.columns
                )));
            }
            let mut spellings = Spellings::new(shape.tiles(), text.source.len())?;
            grid.visit(|tile| Ok(spellings.push(tile)?))?;
            let (directory, repeat) = Directory::new(&spellings, may_repeat)?;
            let tiles = Self { shape, grid, spellings, directory, may_repeat };
            match repeat {
                Some((first, second)) if !may_repeat => Err(tiles.repeated(first, second)),
                _ => Ok(tiles),
            }
        })
    }

    /// The index of the first tile that is equal to `tile`.
    #[inline]
    pub(super) fn find(&self, tile: &str) -> Option<usize> {
        self.directory.find(&self.spellings, tile)
    }

    /// For each tile, the index of the first that is equal to it.
    pub(crate) fn first_equal_indexes(&self) -> impl Iterator<Item = usize> {
        self.spellings.iter().enumerate().map(|(index, tile)| self.find(tile).unwrap_or(index))
    }

    /// The error for the tile at `second`, which is the same as the one at `first`.
    pub(super) fn repeated(&self, first: usize, second: usize) -> Error {
        let (tile, place) = (Quoted(self.spellings.get(second)), self.shape.place(first as u32));
        let cause = format_args!(
            "tile {tile} is already in row {}, column {} (from 0); expected distinct tiles, \
             unless repeats are allowed",
            place.row, place.column
        );
        self.grid.fault(second, cause)
    }

    /// Writes a board that reads back the same. `order` gives each cell's tile, in reading order,
    /// as an index into `spellings`.
    pub(crate) fn write<I: Iterator<Item = usize>>(&self, order: impl Fn() -> I) -> Result<String> {
        let reads_back = |text: &str| match Tiles::read(text.as_bytes(), self.may_repeat) {
            Err(error) if error.is_memory() => Err(error),
            read => Ok(read.is_ok_and(|read| {
                let written = order().map(|index| self.spellings.get(index));
                read.shape == self.shape && read.spellings.iter().eq(written)
            })),
        };
        if !self.grid.is_separated() {
            let text = self.in_rows(order(), false)?;
            if !may_form_clusters(self.spellings.joined()) || reads_back(&text)? {
                return Ok(text);
            }
        }
        // A first row such as `3 2` or `# a` may be taken for a heading. A real heading above it
        // prevents that.
        let mut text = self.in_rows(order(), true)?;
        let first_row = text.lines().next().unwrap_or_default();
        let is_like_title = first_row.starts_with("# ") || first_row.ends_with(':');
        let is_like_size =
            self.shape.columns == 2 && !self.may_repeat && first_row.split(' ').all(is_number);
        if (is_like_title || is_like_size) && !reads_back(&text)? {
            let mut heading = reserved_string(HEADING_BYTES)?;
            if is_like_size {
                push_number(&mut heading, self.shape.rows as u32);
            }
            heading.push_str(if is_like_size { " 2\n" } else { "Board:\n" });
            text.insert_str(0, &heading);
        }
        Ok(text)
    }

    fn in_rows(&self, order: impl Iterator<Item = usize>, is_spaced: bool) -> Result<String> {
        let bytes = self.spellings.joined().len() + self.shape.tiles() + HEADING_BYTES;
        let mut text = reserved_string(bytes)?;
        let mut column = 0;
        for index in order {
            text.push_str(self.spellings.get(index));
            column += 1;
            if column == self.shape.columns {
                text.push('\n');
                column = 0;
            } else if is_spaced {
                text.push(' ');
            }
        }
        text.pop();
        Ok(text)
    }
}
