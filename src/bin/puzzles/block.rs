//! `puzzles block`.

use std::io::Write;

use puzzles::block::{self, Cell};
use puzzles::{Error, ErrorKind};
use serde::ser::SerializeMap;

use crate::args::Block;
use crate::batch;
use crate::failure::{Outcome, refuse_show_with_json};
use crate::input::{Inputs, Role};
use crate::json::{Entries, Objects, write_object};
use crate::output::Output;
use crate::status::Status;

pub fn run(arguments: &Block, json: bool, out: &mut Output) -> Outcome {
    refuse_show_with_json(arguments.show, json)?;
    let mut inputs = Inputs::default();
    if arguments.batch {
        let lines = inputs.lines(arguments.file.as_deref())?;
        let is_listed = arguments.holes || arguments.route;
        return batch::run(lines, arguments.threads, out, |job, _| {
            let cells = find(&job.board, arguments.route)?;
            Ok((Found { cells, is_listed }, Status::Answered))
        });
    }
    answer(&inputs.read(Role::BOARD, arguments.file.as_deref())?, arguments, json, out)
}

fn find(board: &[u8], is_route: bool) -> Result<Vec<Cell>, Error> {
    if is_route { block::find_route(board) } else { block::find_holes(board) }
}

fn answer(board: &[u8], arguments: &Block, json: bool, out: &mut Output) -> Outcome {
    let is_listed = arguments.holes || arguments.route;
    let cells = match find(board, arguments.route) {
        Err(error) if error.kind() == ErrorKind::Impossible && !is_listed && !json => {
            // A failed write is ignored, so that the exit status still says no.
            let _ = writeln!(out, "-1");
            return Err(error.into());
        }
        found => found?,
    };
    if json {
        return Ok(write_object(Found { cells, is_listed }, out)?);
    }
    if is_listed {
        cells.iter().try_for_each(|cell| writeln!(out, "{} {}", cell.row, cell.column))?;
    } else {
        writeln!(out, "{}", cells.len())?;
    }
    if arguments.show {
        out.write_all(&picture(block::to_plain(board)?, &cells, arguments.route))?;
        writeln!(out)?;
    }
    Ok(())
}

/// The holes or the route.
struct Found {
    cells: Vec<Cell>,
    /// Whether the cells were asked for, and not only their number.
    is_listed: bool,
}

impl Entries for Found {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("count", &self.cells.len())?;
        if self.is_listed {
            object.serialize_entry("items", &Objects(self.cells.iter()))?;
        }
        Ok(())
    }
}

impl Entries for &Cell {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("row", &self.row)?;
        object.serialize_entry("column", &self.column)
    }
}

/// Draws `cells` on the board. Marks floor cells only, so that the holes, the starts and the goal
/// still show.
fn picture(board: String, cells: &[Cell], is_route: bool) -> Vec<u8> {
    let stride = board.find('\n').unwrap_or(board.len()) + 1;
    let index = |cell: &Cell| cell.row as usize * stride + cell.column as usize;
    let mut picture = board.into_bytes();
    let mut mark = |index: usize, mark| {
        if picture[index] == b'.' {
            picture[index] = mark;
        }
    };
    cells.iter().for_each(|cell| mark(index(cell), if is_route { b'*' } else { b'X' }));
    for pair in cells.windows(2).filter(|_| is_route) {
        let (from, to) = (index(&pair[0]), index(&pair[1]));
        let line = if pair[0].row == pair[1].row { b'-' } else { b'|' };
        // The block stands upright at every third cell. Mark the two that it lies on in between.
        mark((2 * from + to) / 3, line);
        mark((from + 2 * to) / 3, line);
    }
    picture
}
