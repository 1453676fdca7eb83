//! A small target in one measure, with true distances to it by the plain simulator.

use std::collections::{HashMap, HashSet};

use puzzles::loopover::Options;

use super::distances::layers;
use super::simulator::Grid;

/// A direction, a line and an amount.
pub type Turn = (char, usize, usize);

pub struct Puzzle {
    /// As the library takes it, with the options to read it by.
    pub target: String,
    pub options: Options,
    /// The boards at each distance up to the radius.
    pub layers: Vec<Vec<Grid>>,
    pub radius: usize,
    distances: HashMap<Grid, usize>,
}

impl Puzzle {
    /// Tiles are hexadecimal digits, in rows between slashes. `wanted` is `tiles`, with any `?` for free cells.
    pub fn new(tiles: &str, wanted: &str, drags: bool, radius: usize) -> Self {
        let cells = |text: &str| {
            Vec::from_iter(
                text.chars().filter(|&c| c != '/').map(|c| c.to_digit(16).map(|n| n as usize)),
            )
        };
        let (columns, wanted) = (tiles.find('/').unwrap(), cells(wanted));
        let grid = Grid { columns, tiles: cells(tiles).into_iter().flatten().collect() };
        let mut options = Options::default();
        (options.repeats, options.drags, options.wildcard) = (true, drags, Some("?".into()));

        // Every way of filling the free cells is solved.
        let (free, mut solved) =
            (Vec::from_iter((0..wanted.len()).filter(|&cell| wanted[cell].is_none())), vec![grid]);
        for (count, &last) in free.iter().enumerate() {
            let swapped = |(mut grid, &other): (Grid, &usize)| {
                grid.tiles.swap(last, other);
                grid
            };
            solved = solved
                .iter()
                .flat_map(|grid| free[..=count].iter().map(|other| (grid.clone(), other)))
                .map(swapped)
                .collect();
        }
        let mut seen = HashSet::new();
        solved.retain(|grid| seen.insert(grid.clone()));

        let spelt = |cell: &Option<usize>| cell.map_or("?".into(), |tile| tile.to_string());
        let rows =
            wanted.chunks(columns).map(|row| Vec::from_iter(row.iter().map(spelt)).join(","));
        let layers = layers(solved, radius, drags);
        let distances = layers
            .iter()
            .zip(0..)
            .flat_map(|(grids, n)| grids.iter().map(move |grid| (grid.clone(), n)))
            .collect();
        Self { target: Vec::from_iter(rows).join("\n"), options, layers, radius, distances }
    }

    /// Whole targets of each kind that the exact search tells apart, wide and tall, in both measures.
    pub fn small() -> impl Iterator<Item = Self> {
        let targets = [
            ("01/23", "01/23"),
            ("01/23/45", "01/23/45"),
            ("0123/4567", "0123/4567"),
            ("01/23/45/66", "01/23/45/66"),
            ("000/111/222", "000/111/222"),
            ("0110/1001/0011", "0110/1001/0011"),
            ("0123/4567", "0123/4???"),
            ("012/345/666", "01?/3??/???"),
            ("001/122/001/122", "00?/1??/???/??2"),
        ];
        let cases = targets.into_iter().flat_map(|target| [(target, false), (target, true)]);
        cases.map(|((tiles, wanted), drags)| Self::new(tiles, wanted, drags, usize::MAX))
    }

    pub fn distance(&self, grid: &Grid) -> Option<usize> {
        self.distances.get(grid).copied()
    }

    /// Every single move. Some have the same effect.
    pub fn moves(&self) -> Vec<Turn> {
        let (rows, columns) = (self.layers[0][0].rows(), self.layers[0][0].columns);
        let ways = [
            ('L', rows, columns),
            ('R', rows, columns),
            ('U', columns, rows),
            ('D', columns, rows),
        ];
        let of_way = |(way, lines, length): Turn| {
            let longest = if self.options.drags { length / 2 } else { 1 };
            (0..lines).flat_map(move |line| (1..=longest).map(move |amount| (way, line, amount)))
        };
        ways.into_iter().flat_map(of_way).collect()
    }

    pub fn after(grid: &Grid, (way, line, amount): Turn) -> Grid {
        let mut after = grid.clone();
        after.drag(way, line, amount);
        after
    }
}
