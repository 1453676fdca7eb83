//! `puzzles block`.

use std::io::{self, Write};

use puzzles::block::{self, Cell};
use puzzles::{Error, ErrorKind};

use crate::args::Block;
use crate::batch;
use crate::failure::{Outcome, refuse_both};
use crate::input::Inputs;
use crate::json::write_object;

pub fn run(arguments: &Block, json: bool, out: &mut impl Write) -> Outcome {
    refuse_both(arguments.show, json)?;
    let mut inputs = Inputs::default();
    if arguments.batch {
        let lines = inputs.lines(arguments.file.as_deref())?;
        let (is_route, is_listed) = (arguments.route, arguments.holes || arguments.route);
        return batch::run(lines, arguments.threads, out, &|job, _| {
            let cells = find(&job.board, is_route)?;
            Ok((Box::new(move |out| write_keys(&cells, is_listed, out)), 0))
        });
    }
    answer(&inputs.read("board", arguments.file.as_deref())?, arguments, json, out)
}

fn find(board: &[u8], is_route: bool) -> Result<Vec<Cell>, Error> {
    if is_route { block::find_route(board) } else { block::find_holes(board) }
}

fn answer(board: &[u8], arguments: &Block, json: bool, out: &mut impl Write) -> Outcome {
    let is_listed = arguments.holes || arguments.route;
    let cells = match find(board, arguments.route) {
        Err(error) if error.kind() == ErrorKind::Impossible && !is_listed && !json => {
            // The verdict stands, even if nobody reads this.
            let _ = writeln!(out, "-1");
            return Err(error.into());
        }
        found => found?,
    };
    match (json, is_listed) {
        (true, _) => write_object(out, |out| write_keys(&cells, is_listed, out))?,
        (false, true) => {
            cells.iter().try_for_each(|cell| writeln!(out, "{} {}", cell.row, cell.column))?;
        }
        (false, false) => writeln!(out, "{}", cells.len())?,
    }
    if arguments.show {
        out.write_all(&picture(block::to_plain(board)?, &cells, arguments.route))?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_keys(cells: &[Cell], is_listed: bool, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#""count":{}"#, cells.len())?;
    if !is_listed {
        return Ok(());
    }
    write!(out, r#","items":["#)?;
    for (index, Cell { row, column }) in cells.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, r#"{comma}{{"row":{row},"column":{column}}}"#)?;
    }
    write!(out, "]")
}

/// Marks floor cells only, so that the holes, the starts and the goal still show.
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
        mark((2 * from + to) / 3, line);
        mark((from + 2 * to) / 3, line);
    }
    picture
}
