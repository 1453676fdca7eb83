//! The block puzzle by the literal rules. It knows nothing of lattices or flows.

use std::collections::{HashMap, VecDeque};

pub type Place = (i32, i32);

/// The cells under the block, twice the same if it is upright.
type Stance = [Place; 2];

#[derive(Clone)]
pub struct Floor(pub Vec<Vec<u8>>);

impl Floor {
    pub fn parse(plain: &str) -> Self {
        Self(plain.lines().map(|row| row.bytes().collect()).collect())
    }

    pub fn at(&self, (row, column): Place) -> u8 {
        let cell = self.0.get(row as usize).and_then(|cells| cells.get(column as usize));
        cell.copied().unwrap_or(b'H')
    }

    pub fn set(&mut self, (row, column): Place, cell: u8) {
        self.0[row as usize][column as usize] = cell;
    }

    fn find(&self, cell: u8) -> Vec<Place> {
        let (rows, columns) = (self.0.len() as i32, self.0[0].len() as i32);
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        places.filter(|&place| self.at(place) == cell).collect()
    }

    /// Where one roll can take the block without a fall.
    pub fn rolls(&self, [a, b]: Stance) -> Vec<Stance> {
        let step = |from: Place, (down, right): Place| (from.0 + down, from.1 + right);
        let mut next = Vec::new();
        for way in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            if a == b {
                next.push([step(a, way), step(step(a, way), way)]);
            } else if step(a, way) == b {
                next.push([step(b, way); 2]);
            } else if step(b, way) == a {
                next.push([step(a, way); 2]);
            }
        }
        next.retain(|stance| stance.iter().any(|&place| self.at(place) != b'H'));
        next
    }

    /// Every stance of a shortest win, from the goal back.
    pub fn shortest_win(&self) -> Option<Vec<Stance>> {
        let mut queue: VecDeque<Stance> = self.find(b'b').iter().map(|&at| [at; 2]).collect();
        let mut came_from: HashMap<_, _> = queue.iter().map(|&start| (start, None)).collect();
        while let Some(stance) = queue.pop_front() {
            if stance.iter().all(|&place| self.at(place) == b'$') {
                return Some(std::iter::successors(Some(stance), |at| came_from[at]).collect());
            }
            for next in self.rolls(stance) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(stance)
                });
            }
        }
        None
    }

    /// The fewest holes, or -1.
    pub fn min_holes(&self) -> i32 {
        let mut bare = self.clone();
        self.find(b'.').into_iter().for_each(|place| bare.set(place, b'H'));
        match bare.shortest_win() {
            Some(_) => -1,
            None => (0..).find(|&holes| self.can_block_with(holes)).unwrap(),
        }
    }

    /// Some floor cell under any win must go. Once one has been tried, it is kept as `k`.
    fn can_block_with(&self, holes: i32) -> bool {
        let Some(win) = self.shortest_win() else {
            return true;
        };
        let mut floor = self.clone();
        holes > 0
            && win.into_iter().flatten().any(|place| {
                floor.at(place) == b'.' && {
                    floor.set(place, b'H');
                    let is_blocked = floor.can_block_with(holes - 1);
                    floor.set(place, b'k');
                    is_blocked
                }
            })
    }
}
