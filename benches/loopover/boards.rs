//! The kinds of board that a row can ask for.

use puzzles::loopover::scramble;

use crate::families::Maker;
use crate::simulator::Grid;

/// Takes one step of making a board. Gives `None` if there is no step of that name.
pub fn step(maker: Maker, name: &str, count: usize) -> Option<Maker> {
    Some(match name {
        "shifts" => maker.shifts(count),
        "drags" => maker.drags(count, usize::MAX),
        "nudges" => maker.drags(count, 3),
        "slide" => maker.slide(),
        "sweeps" => (0..count).rfold(maker, |maker, sweep| maker.sweep(sweep % 2 == 0)),
        "parity" => maker.parity_swap(),
        "strays" => maker.strays(count),
        "rows" => maker.shuffle(|row, _| row < count),
        "columns" => maker.shuffle(|_, column| column < count),
        "cross" => maker.shuffle(|row, column| row.min(column) < count),
        "block" => maker.shuffle(|row, column| row.max(column) < count),
        _ => return None,
    })
}

/// A board's text, and the length of the moves that made it, if moves alone did. With no steps, the
/// board is uniformly random.
pub fn make(
    rows: usize,
    columns: usize,
    steps: &[(String, usize)],
    seed: u64,
) -> (String, Option<usize>) {
    if steps.is_empty() {
        return (scramble(rows as u32, columns as u32, seed).unwrap(), None);
    }
    let (mut maker, mut is_known) = (Maker::new(rows, columns, seed), true);
    for (name, count) in steps {
        let drags = maker.drags.len();
        maker = step(maker, name, *count).unwrap_or_else(|| panic!("unknown setting {name}"));
        is_known &= maker.drags.len() > drags;
    }
    (text(&maker.grid), is_known.then(|| maker.known()))
}

/// The tiles as `scramble` spells them.
pub fn text(grid: &Grid) -> String {
    let (mut text, count) = (String::new(), grid.tiles.len());
    for (cell, &tile) in grid.tiles.iter().enumerate() {
        if cell > 0 && cell % grid.columns == 0 {
            text.push('\n');
        } else if cell > 0 && count > 26 {
            text.push(' ');
        }
        match count {
            ..=26 => text.push(char::from(b'A' + tile as u8)),
            _ => text += &(tile + 1).to_string(),
        }
    }
    text
}
