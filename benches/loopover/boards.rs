//! The kinds of board that a row can ask for.

use puzzles::loopover::scramble;

use crate::families::{Dice, Look, Maker};
use crate::simulator::Grid;

/// Takes one step of making a board. Gives `None` if there is no step of that name.
fn step(maker: Maker, name: &str, count: usize) -> Option<Maker> {
    Some(match name {
        "shifts" => maker.shifts(count),
        "drags" => maker.drags(count, usize::MAX),
        "nudges" => maker.drags(count, 3),
        "wander" => maker.wander(count),
        "scatter" => maker.scatter_box(count),
        "slide" => maker.slide(),
        "nudged" => {
            let (rows, columns, mut maker) = (maker.grid.rows(), maker.grid.columns, maker);
            (0..rows).for_each(|row| maker.drag('R', row, count));
            (0..columns).for_each(|column| maker.drag('D', column, count));
            maker
        }
        "sweeps" => (0..count).rfold(maker, |maker, sweep| maker.sweep(sweep % 2 == 0)),
        "sweep" => maker.sweep(count == 0),
        "mirror" => maker.mirror(count),
        "parity" => maker.parity_swap(),
        "strays" => maker.strays(count),
        "rows" => maker.shuffle(|row, _| row < count),
        "columns" => maker.shuffle(|_, column| column < count),
        "cross" => maker.shuffle(|row, column| row.min(column) < count),
        "block" => maker.shuffle(|row, column| row.max(column) < count),
        _ => return None,
    })
}

/// A board to solve.
pub struct Level {
    pub board: String,
    pub target: String,
    /// The moves that made it, if moves alone did, and their length in shifts and in drags.
    pub history: Option<(String, [usize; 2])>,
}

/// With no steps, the board is uniformly random. `look` says which tile stands for each.
pub fn make(
    rows: usize,
    columns: usize,
    steps: &[(String, usize)],
    look: Option<Look>,
    seed: u64,
) -> Level {
    let draw = |grid: &Grid| text(&look.map_or_else(|| grid.clone(), |look| look.of(grid)));
    let target = draw(&Grid::solved(rows, columns));
    if steps.is_empty() && look.is_none() {
        return Level {
            board: scramble(rows as u32, columns as u32, seed).unwrap(),
            target,
            history: None,
        };
    }
    let (mut maker, mut is_known) = (Maker::new(rows, columns, seed), !steps.is_empty());
    if steps.is_empty() {
        maker = maker.shuffle(|_, _| true);
    }
    for (name, count) in steps {
        let drags = maker.drags.len();
        maker = step(maker, name, *count).unwrap_or_else(|| panic!("unknown setting {name}"));
        is_known &= maker.drags.len() > drags;
    }
    Level {
        board: draw(&maker.grid),
        target,
        history: is_known.then(|| (maker.history(), [maker.known(), maker.drags.len()])),
    }
}

/// The part of a target that is asked for.
#[derive(Clone, Copy)]
pub enum Mask {
    /// So many tiles from the start, in reading order.
    First(usize),
    /// A square of this side, in the corner.
    Corner(usize),
    /// This percentage of the cells, at random.
    Scattered(usize),
}

impl Mask {
    /// The target, with `?` in its free cells.
    pub fn on(self, target: &str, seed: u64) -> String {
        let (mut dice, mut cell) = (Dice(seed), 0);
        let mut keeps = |row: usize, column: usize| {
            cell += 1;
            match self {
                Self::First(count) => cell <= count,
                Self::Corner(side) => row.max(column) < side,
                Self::Scattered(percent) => dice.below(100) < percent,
            }
        };
        let rows = target.lines().enumerate().map(|(row, line)| {
            let tiles = cells(line)
                .enumerate()
                .map(|(column, tile)| if keeps(row, column) { tile } else { "?" });
            Vec::from_iter(tiles).join(" ")
        });
        Vec::from_iter(rows).join("\n")
    }
}

/// The tiles of a line or a board that `text` or a mask wrote.
pub fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().flat_map(|word| word.split_inclusive(char::is_alphabetic))
}

/// The tiles as `scramble` spells them.
fn text(grid: &Grid) -> String {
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
