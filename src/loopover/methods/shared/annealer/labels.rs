//! The ways of labelling a board's tiles and cells for a `Gap`, each with its own distance.

use super::gap::{Cell, Gap, Metric};
use crate::loopover::model::{Board, Matched, Picture, Place, Shape, ring_distance};
use crate::loopover::search::{Meter, Step};
use crate::memory::{TryGrow, filled, reserved};

/// The distance of a tile that is one cell from where it is wanted, unless a caller gives its own
/// scale.
pub(crate) const CELL: u8 = 4;

/// A tile in a cell that wants another colour is one `CELL` away, wherever it is.
pub(crate) struct Colours;

/// The label of a blank, which fits any cell.
const BLANK: u32 = u32::MAX;

impl Metric for Colours {
    #[inline(always)]
    fn distance(&self, from: Cell, to: Cell) -> u8 {
        CELL * u8::from((from.tile != to.end) & ((from.tile | to.end) != BLANK))
    }
}

/// A table of distances, by the sum of the two labels.
pub(crate) struct Lookup(Vec<u8>);

impl Metric for Lookup {
    #[inline(always)]
    fn distance(&self, from: Cell, to: Cell) -> u8 {
        self.0[(from.tile + to.end) as usize]
    }
}

/// A gap in which a tile is right or wrong by its colour alone.
pub(crate) fn by_colour(picture: &Picture, meter: &mut Meter<'_>) -> Step<Gap<Colours>> {
    let cell =
        |(&kind, &end)| Cell { tile: if picture.is_blank(kind) { BLANK } else { kind }, end };
    Gap::new(picture.shape, Colours, picture.held.iter().zip(&picture.wanted).map(cell), meter)
}

/// A gap in which a tile's distance is `distance(rows, columns)`, of the rows and the columns
/// between the tile and its home in `matched`.
pub(crate) fn by_home(
    board: &Board,
    matched: &Matched,
    distance: impl Fn(usize, usize) -> u8,
    meter: &mut Meter<'_>,
) -> Step<Gap<Lookup>> {
    let shape = board.shape;
    let mut table = offset_table(shape, distance, meter)?;
    // With any end, a blank's label leads to a stretch of zeros.
    let blank = table.0.len();
    table.0.try_extend(std::iter::repeat_n(0, if board.is_inverse() { blank } else { 0 }))?;
    let cells = matched.tiles().map(|(place, home)| {
        let cell = offset_labels(shape, home, place);
        if board.is_blank(shape.index(place)) { Cell { tile: blank as u32, ..cell } } else { cell }
    });
    Gap::new(shape, table, cells, meter)
}

/// The distance in a straight line, scaled so that one cell is `CELL`.
pub(crate) fn straight_line(rows: usize, columns: usize) -> u8 {
    let square = (rows.pow(2) + columns.pow(2)) * usize::from(CELL).pow(2);
    square.isqrt().min(u8::MAX.into()) as u8
}

/// The work of `by_nearest_home`, which compares each cell with each that wants a colour.
pub(crate) fn nearest_home_work(picture: &Picture) -> u64 {
    let wanting = picture.wanted.iter().filter(|&&kind| !picture.is_blank(kind)).count();
    picture.shape.tiles() as u64 * wanting as u64
}

/// A gap in which a tile's distance is from the nearest cell that wants its colour. The table has a
/// byte for each colour and cell.
pub(crate) fn by_nearest_home(picture: &Picture, meter: &mut Meter<'_>) -> Step<Gap<Lookup>> {
    let (shape, tiles) = (picture.shape, picture.shape.tiles());
    let offsets = offset_table(shape, straight_line, meter)?;
    let mut table = filled(u8::MAX, picture.kinds * tiles)?;
    for (home, &kind) in shape.places().zip(&picture.wanted) {
        if picture.is_blank(kind) {
            continue;
        }
        for (place, nearest) in shape.places().zip(&mut table[kind as usize * tiles..]) {
            let cell = offset_labels(shape, home, place);
            *nearest = offsets.distance(cell, cell).min(*nearest);
        }
        meter.spend(tiles as u64)?;
    }
    if let Some(blank) = picture.blank {
        table[blank as usize * tiles..][..tiles].fill(0);
    }
    let cells =
        picture.held.iter().zip(0..).map(|(&kind, end)| Cell { tile: kind * tiles as u32, end });
    Gap::new(shape, Lookup(table), cells, meter)
}

/// Labels for a tile and an end. Their sum is the index of the offset
/// `home - end + (rows, columns)`, in a grid with twice the board's rows and columns.
#[inline(always)]
fn offset_labels(shape: Shape, home: Place, end: Place) -> Cell {
    let index = |row: usize, column: usize| (row * 2 * shape.columns + column) as u32;
    Cell {
        tile: index(home.row.into(), home.column.into()),
        end: index(shape.rows - usize::from(end.row), shape.columns - usize::from(end.column)),
    }
}

/// The distances for `offset_labels`.
fn offset_table(
    Shape { rows, columns }: Shape,
    distance: impl Fn(usize, usize) -> u8,
    meter: &mut Meter<'_>,
) -> Step<Lookup> {
    let mut table = reserved(4 * rows * columns)?;
    for down in (0..rows).map(|row| ring_distance(0, row, rows)) {
        table.extend((0..columns).map(|column| distance(down, ring_distance(0, column, columns))));
        table.extend_from_within(table.len() - columns..);
        meter.spend(2 * columns as u64)?;
    }
    table.extend_from_within(..);
    Ok(Lookup(table))
}
