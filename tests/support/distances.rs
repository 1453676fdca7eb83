//! True distances, by breadth-first search on the plain simulator.

use std::collections::{HashMap, HashSet};

use super::simulator::Grid;

/// The boards at each distance from the nearest of some solved ones, up to `deepest`.
pub fn layers(solved: Vec<Grid>, deepest: usize, in_drags: bool) -> Vec<Vec<Grid>> {
    let (rows, columns) = (solved[0].rows(), solved[0].columns);
    let lines = [('L', rows), ('R', rows), ('U', columns), ('D', columns)];
    let mut seen: HashSet<_> = solved.iter().cloned().collect();
    let mut layers = vec![solved];
    for depth in 0..deepest {
        let mut next = Vec::new();
        for grid in &layers[depth] {
            for (direction, count) in lines {
                let longest = if in_drags { rows * columns / count / 2 } else { 1 };
                for (index, amount) in
                    (0..count).flat_map(|index| (1..=longest).map(move |n| (index, n)))
                {
                    let mut child = grid.clone();
                    child.drag(direction, index, amount);
                    next.extend(seen.insert(child.clone()).then_some(child));
                }
            }
        }
        if next.is_empty() {
            break;
        }
        layers.push(next);
    }
    layers
}

/// The boards of distinct tiles that are near to solved.
pub struct Near(HashMap<Vec<usize>, usize>);

impl Near {
    pub fn new(rows: usize, columns: usize, deepest: usize) -> Self {
        let layers = layers(vec![Grid::solved(rows, columns)], deepest, false).into_iter().zip(0..);
        Self(layers.flat_map(|(grids, n)| grids.into_iter().map(move |g| (g.tiles, n))).collect())
    }

    /// Any distance up to twice as far, by meeting in the middle.
    pub fn distance(&self, grid: &Grid) -> Option<usize> {
        let through = |(moves, length): (&Vec<usize>, &usize)| {
            Some(length + self.0.get(&Vec::from_iter(moves.iter().map(|&cell| grid.tiles[cell])))?)
        };
        self.0.iter().filter_map(through).min()
    }
}
