//! A partial solution, with its misplaced tiles sorted into the cycles of their permutation.

use super::commutator::Commutator;
use crate::loopover::methods::shared::remainder::Remainder;
use crate::loopover::model::{Measure, Path, PathBuilder, Place, Point, Random, Shape};
use crate::memory::{Fallible, collected, copied, filled, reserved};

/// A tile that the moves leave away from home.
#[derive(Clone, Copy)]
pub(super) struct MisplacedTile {
    /// Where the tile is before the moves.
    pub(super) start: Place,
    cycle: Cycle,
}

/// One cycle of the permutation, as a range of `PartialSolution::misplaced`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cycle {
    first: u32,
    length: u32,
}

pub(crate) struct PartialSolution {
    pub(super) path: Path,
    /// Listed cycle by cycle. Each tile ends in the home of the next one in its cycle.
    pub(super) misplaced: Vec<MisplacedTile>,
    /// The fewest 3-cycles that bring the misplaced tiles home.
    pub(super) three_cycles: usize,
    pub(super) cycles: usize,
    /// A hash that is equal for partial solutions that end in the same board.
    pub(super) fingerprint: u64,
}

/// A 3-cycle at some point of a partial solution.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    pub(super) point: Point,
    pub(super) commutator: Commutator,
    /// Indices into `PartialSolution::misplaced`. Each of these tiles takes the place of the next,
    /// and so ends where the next would have.
    pub(super) tiles: [usize; 3],
}

impl PartialSolution {
    /// The remainder must be even.
    pub(crate) fn new(remainder: &Remainder) -> Fallible<Self> {
        debug_assert!(!remainder.is_odd);
        let mut fates = copied(&remainder.fates)?;
        fates.sort_unstable_by_key(|fate| fate.home);
        let tile_with_home = |place: Place| fates.partition_point(|fate| fate.home < place);
        let next = collected(fates.iter().map(|fate| tile_with_home(fate.end)))?;
        let starts = collected(fates.iter().map(|fate| fate.start))?;
        Self::from_permutation(remainder.path.copy()?, &starts, &next)
    }

    /// The tile that starts at `starts[i]` ends in the home of tile `next[i]`.
    fn from_permutation(path: Path, starts: &[Place], next: &[usize]) -> Fallible<Self> {
        let mut partial = Self {
            path,
            misplaced: reserved(starts.len())?,
            three_cycles: 0,
            cycles: 0,
            fingerprint: 0,
        };
        let mut is_listed = filled(false, starts.len())?;
        let bits = |tile: usize| u64::from(starts[tile].row) << 16 | u64::from(starts[tile].column);
        for mut tile in (0..starts.len()).filter(|&tile| next[tile] != tile) {
            let first = partial.misplaced.len();
            while !std::mem::replace(&mut is_listed[tile], true) {
                let member = MisplacedTile { start: starts[tile], cycle: Cycle::default() };
                partial.misplaced.push(member);
                let link = bits(tile) << 32 | bits(next[tile]);
                partial.fingerprint ^= Random::new(link).next();
                tile = next[tile];
            }
            let length = partial.misplaced.len() - first;
            let cycle = Cycle { first: first as u32, length: length as u32 };
            partial.misplaced[first..].iter_mut().for_each(|member| member.cycle = cycle);
            partial.three_cycles += length / 2;
            partial.cycles += usize::from(length > 0);
        }
        Ok(partial)
    }

    /// A score in half moves. Lower is better, among partial solutions that need equally many
    /// 3-cycles.
    ///
    /// Few long cycles are better than many short ones, as more triples of their tiles are of use.
    pub(super) fn rating(&self, measure: Measure) -> usize {
        2 * measure.of(&self.path).0 + self.cycles
    }

    pub(super) fn with_insertion(&self, shape: Shape, insertion: &Insertion) -> Fallible<Self> {
        let (path, point) = (&self.path, insertion.point);
        let drags = path.between(Point::default(), point).chain(insertion.commutator.drags());
        let successor = |index: usize| {
            let Cycle { first, length } = self.misplaced[index].cycle;
            if index + 1 == (first + length) as usize { first as usize } else { index + 1 }
        };
        let mut next = collected((0..self.misplaced.len()).map(successor))?;
        let [a, b, c] = insertion.tiles;
        (next[a], next[b], next[c]) = (next[b], next[c], next[a]);
        Self::from_permutation(
            PathBuilder::of(shape, drags.chain(path.between(point, path.end())))?,
            &collected(self.misplaced.iter().map(|tile| tile.start))?,
            &next,
        )
    }

    /// The change in the number of cycles from cycling the misplaced tiles `a`, `b` and `c`. `None`
    /// unless that leaves fewer 3-cycles to do.
    #[inline]
    pub(super) fn progress(&self, [a, b, c]: [usize; 3]) -> Option<i32> {
        let [x, y, z] = [a, b, c].map(|index| self.misplaced[index].cycle);
        // The length of the cycle that closes when `from` ends where `to` would have.
        let span = |from: usize, to: usize, length: u32| {
            (from as u32).wrapping_sub(to as u32).wrapping_add(if from < to { length } else { 0 })
        };
        // Two of the tiles are in the cycle `shared`, and the third is in `other`.
        let split = |from: usize, to: usize, shared: Cycle, other: Cycle| {
            let closed = span(from, to, shared.length);
            let joined = shared.length + other.length - closed;
            ([shared.length, other.length, 0], [closed, joined, 0])
        };
        // The lengths of the cycles that change, before and after.
        let (old, new) = match (x == y, y == z, z == x) {
            (true, true, _) => {
                let length = x.length;
                ([length, 0, 0], [span(a, b, length), span(b, c, length), span(c, a, length)])
            }
            (true, ..) => split(a, b, x, z),
            (_, true, _) => split(b, c, y, x),
            (.., true) => split(c, a, z, y),
            _ => return None,
        };
        // Three tiles of one cycle taken the wrong way round give spans that add up to twice its
        // length, and so fail this test too.
        let needed = |lengths: [u32; 3]| lengths.iter().map(|length| length / 2).sum::<u32>();
        let cycles =
            |lengths: [u32; 3]| lengths.iter().filter(|&&length| length > 1).count() as i32;
        (needed(new) < needed(old)).then(|| cycles(new) - cycles(old))
    }
}
