//! The exact lengths of the easier puzzle, by breadth-first search.
//!
//! Turning the ring and mirroring it keep a board's length, and turn its neighbours into those of
//! its image. So each length is written for up to ten boards at once, and only one is searched
//! from.

use super::key::{LANE_BITS, Layout, MAX_SIDE, Numbering, lanes};
use crate::loopover::model::{Measure, ring_distance};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow, filled};

/// Any longer length is written as this. A search sees few such boards, and finding them is slow.
const FAR: u8 = 8;

/// The work of looking up one board, in about nanoseconds.
const LOOK_WORK: u64 = 4;

pub(super) struct Table {
    pub(super) layout: Layout,
    numbering: Numbering,
    lengths: Vec<u8>,
    /// On the longest lines: for each position and value of its lane, the total distance of its
    /// tiles from home.
    distances: Vec<[u8; 1 << LANE_BITS]>,
}

impl Table {
    pub(super) fn new(layout: Layout, measure: Measure, meter: &mut Meter<'_>) -> Step<Self> {
        let numbering = Numbering::new(layout)?;
        let mut table = Self {
            layout,
            lengths: filled(FAR, numbering.count)?,
            numbering,
            distances: if layout.length == MAX_SIDE {
                distances(layout, measure)?
            } else {
                Vec::new()
            },
        };
        let solved = layout.key(|along, home| if along == home { layout.lines as u8 } else { 0 });
        let (mut queue, mut done) = (Vec::new(), 0);
        table.note(solved, 0, &mut queue)?;
        let mut lines = filled(0, layout.length.pow(layout.length as u32))?;
        while let Some(&key) = queue.get(done).filter(|&&key| table.length(key) + 1 < FAR) {
            done += 1;
            let (count, length) = (every_line(layout, key, &mut lines), table.length(key) + 1);
            for steps in 1..=measure.reach(layout.length) {
                meter.spend(2 * LOOK_WORK * count as u64)?;
                for &line in &lines[..count] {
                    for next in layout.turned(line, steps).map(|turned| key - line + turned) {
                        if table.length(next) == FAR {
                            table.note(next, length, &mut queue)?;
                        }
                    }
                }
            }
        }
        Ok(table)
    }

    #[inline(always)]
    pub(super) fn length(&self, key: u64) -> u8 {
        self.lengths[self.numbering.of(key)]
    }

    /// The total distance from home. It needs only small tables, which stay in the nearest cache.
    #[inline(always)]
    pub(super) fn distance(&self, key: u64) -> u32 {
        lanes(key)
            .into_iter()
            .zip(&self.distances[..MAX_SIDE])
            .map(|(lane, distances)| u32::from(distances[lane]))
            .sum()
    }

    /// Writes the length of a board and of its images.
    #[inline(never)]
    fn note(&mut self, key: u64, length: u8, queue: &mut Vec<u64>) -> Fallible<()> {
        let (layout, matrix) = (self.layout, self.layout.matrix(key));
        let ring = layout.length;
        for (turn, step) in (0..ring).flat_map(|turn| [(turn, 1), (turn, ring - 1)]) {
            let image: [usize; MAX_SIDE] = std::array::from_fn(|at| (turn + at * step) % ring);
            let key = layout.key(|along, home| matrix[image[along]][image[home]]);
            self.lengths[self.numbering.of(key)] = length;
        }
        queue.try_push(key)
    }
}

fn distances(layout: Layout, measure: Measure) -> Fallible<Vec<[u8; 1 << LANE_BITS]>> {
    let mut distances = filled([0; 1 << LANE_BITS], MAX_SIDE)?;
    for lane in layout.lane_values() {
        let counts = layout.counts(lane);
        for (along, distances) in distances[..layout.length].iter_mut().enumerate() {
            distances[lane] = (0..layout.length)
                .map(|home| {
                    counts[home]
                        * measure.cost(ring_distance(along, home, layout.length) as i32) as u8
                })
                .sum();
        }
    }
    Ok(distances)
}

/// Lists the ways of taking one tile from each position, and gives their number.
fn every_line(layout: Layout, key: u64, lines: &mut [u64]) -> usize {
    let (matrix, mut count) = (layout.matrix(key), 1);
    lines[0] = 0;
    for (along, counts) in matrix[..layout.length].iter().enumerate() {
        let homes = (0..layout.length).filter(|&home| counts[home] > 0);
        let total = count * homes.clone().count();
        // The lines so far are at the start, so they are overwritten last.
        for (home, start) in homes.zip((0..total).step_by(count).rev()) {
            for index in 0..count {
                lines[start + index] = lines[index] + (layout.weights[home] << (LANE_BITS * along));
            }
        }
        count = total;
    }
    count
}

#[cfg(test)]
mod tests {
    use std::collections::hash_map::{Entry, HashMap};

    use super::super::key::Matrix;
    use super::*;

    /// Every matrix and its length, with no keys, numbers or symmetries.
    fn plain_lengths(lines: usize, ring: usize, deepest: u8) -> HashMap<Matrix, u8> {
        let mut solved = Matrix::default();
        (0..ring).for_each(|at| solved[at][at] = lines as u8);
        let (mut lengths, mut level) = (HashMap::from([(solved, 0)]), vec![solved]);
        for length in 1..=deepest {
            for matrix in std::mem::take(&mut level) {
                let mut moved = vec![[matrix; 2]];
                for along in 0..ring {
                    let homes = (0..ring).filter(|&home| matrix[along][home] > 0);
                    let choices =
                        homes.flat_map(|home| moved.iter().map(move |&pair| (home, pair)));
                    moved = Vec::from_iter(choices.map(|(home, mut pair)| {
                        for (next, step) in pair.iter_mut().zip([1, ring - 1]) {
                            next[along][home] -= 1;
                            next[(along + step) % ring][home] += 1;
                        }
                        pair
                    }));
                }
                for &next in moved.as_flattened() {
                    if let Entry::Vacant(entry) = lengths.entry(next) {
                        entry.insert(length);
                        level.push(next);
                    }
                }
            }
        }
        lengths
    }

    #[test]
    fn tables_match_a_plain_search() {
        // The numbers of such matrices are known.
        let small = [(2, 2, 3), (5, 2, 6), (3, 3, 55), (5, 3, 231), (4, 4, 10_147), (5, 4, 40_176)];
        for (lines, ring, count) in small.into_iter().chain([(2, 5, 6_210), (3, 5, 153_040)]) {
            assert_eq!(compare(lines, ring, 20), count);
        }
    }

    #[test]
    fn the_largest_tables_match_it_near_to_solved() {
        compare(4, 5, 4);
        compare(5, 5, 3);
    }

    #[test]
    fn the_largest_numberings_have_no_gaps() {
        let count = |lines| Numbering::new(Layout::new(lines, 5)).unwrap().count;
        assert_eq!([count(4), count(5)], [2_224_955, 22_069_251]);
    }

    /// Gives the number of matrices that were compared.
    fn compare(lines: usize, ring: usize, deepest: u8) -> usize {
        let layout = Layout::new(lines, ring);
        let table = Table::new(layout, Measure::Shifts, &mut Meter::default()).unwrap();
        let plain = plain_lengths(lines, ring, deepest);
        let is_near = |length: &&u8| **length <= deepest.min(FAR - 1);
        assert_eq!(
            table.lengths.iter().filter(is_near).count(),
            plain.values().filter(is_near).count()
        );
        for (matrix, &length) in &plain {
            assert_eq!(
                table.length(layout.key(|along, home| matrix[along][home])),
                length.min(FAR)
            );
        }
        plain.len()
    }
}
