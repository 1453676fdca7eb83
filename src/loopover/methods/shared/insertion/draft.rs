//! Moves that solve all of a board but a few tiles, the *strays*.

use super::commutator::Commutator;
use crate::loopover::methods::shared::remainder::Remainder;
use crate::loopover::model::{Measure, Path, PathBuilder, Place, Point, Random, Shape};
use crate::memory::{Fallible, collected, copied, filled, reserved};

/// A tile that the moves leave away from home.
#[derive(Clone, Copy)]
pub(super) struct Stray {
    /// Where it is before the moves.
    pub(super) start: Place,
    /// The index of the first stray of its cycle, and the cycle's length.
    cycle: (u32, u32),
}

pub(crate) struct Draft {
    pub(super) path: Path,
    /// Cycle by cycle. Each stray ends in the home of the next one in its cycle.
    pub(super) strays: Vec<Stray>,
    /// The fewest 3-cycles that bring the strays home.
    pub(super) three_cycles: usize,
    pub(super) cycles: usize,
    /// Equal for drafts that end in the same board.
    pub(super) fingerprint: u64,
}

/// A 3-cycle at some point of a draft.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    pub(super) point: Point,
    pub(super) commutator: Commutator,
    /// Each of these strays takes the place, and so the ending, of the next.
    pub(super) strays: [usize; 3],
}

impl Draft {
    /// The remainder must be even.
    pub(crate) fn new(remainder: &Remainder) -> Fallible<Self> {
        debug_assert!(!remainder.is_odd);
        let mut fates = copied(&remainder.fates)?;
        fates.sort_unstable_by_key(|fate| fate.home);
        let owner = |place: Place| fates.partition_point(|fate| fate.home < place);
        let next = collected(fates.iter().map(|fate| owner(fate.end)))?;
        let starts = collected(fates.iter().map(|fate| fate.start))?;
        Self::from_permutation(remainder.path.copy()?, &starts, &next)
    }

    /// The tile that starts at `starts[i]` ends in the home of tile `next[i]`.
    fn from_permutation(path: Path, starts: &[Place], next: &[usize]) -> Fallible<Self> {
        let mut draft = Self {
            path,
            strays: reserved(starts.len())?,
            three_cycles: 0,
            cycles: 0,
            fingerprint: 0,
        };
        let mut is_listed = filled(false, starts.len())?;
        let bits = |tile: usize| u64::from(starts[tile].row) << 16 | u64::from(starts[tile].column);
        for mut tile in (0..starts.len()).filter(|&tile| next[tile] != tile) {
            let first = draft.strays.len();
            while !std::mem::replace(&mut is_listed[tile], true) {
                draft.strays.push(Stray { start: starts[tile], cycle: (0, 0) });
                draft.fingerprint ^= Random::new(bits(tile) << 32 | bits(next[tile])).next();
                tile = next[tile];
            }
            let length = draft.strays.len() - first;
            draft.strays[first..]
                .iter_mut()
                .for_each(|stray| stray.cycle = (first as u32, length as u32));
            draft.three_cycles += length / 2;
            draft.cycles += usize::from(length > 0);
        }
        Ok(draft)
    }

    /// Lower is better among drafts that need equally many 3-cycles. In half moves.
    ///
    /// Few long cycles are better than many short ones, as more triples of their tiles are of use.
    pub(super) fn rating(&self, measure: Measure) -> usize {
        2 * measure.of(&self.path).0 + self.cycles
    }

    pub(super) fn with(&self, shape: Shape, insertion: &Insertion) -> Fallible<Self> {
        let (path, point) = (&self.path, insertion.point);
        let drags = path.between(Point::default(), point).chain(insertion.commutator.drags());
        let successor = |index: usize| {
            let (first, length) = self.strays[index].cycle;
            if index + 1 == (first + length) as usize { first as usize } else { index + 1 }
        };
        let mut next = collected((0..self.strays.len()).map(successor))?;
        let [a, b, c] = insertion.strays;
        (next[a], next[b], next[c]) = (next[b], next[c], next[a]);
        Self::from_permutation(
            PathBuilder::of(shape, drags.chain(path.between(point, path.end())))?,
            &collected(self.strays.iter().map(|stray| stray.start))?,
            &next,
        )
    }

    /// If cycling these strays leaves one 3-cycle less to do, the change in the number of cycles.
    #[inline]
    pub(super) fn progress(&self, [a, b, c]: [usize; 3]) -> Option<i32> {
        let [x, y, z] = [a, b, c].map(|index| self.strays[index].cycle);
        // The length of the cycle that closes when `from` takes the ending of `to`.
        let span = |from: usize, to: usize, length: u32| {
            (from as u32).wrapping_sub(to as u32).wrapping_add(if from < to { length } else { 0 })
        };
        let split = |closed: u32, own: u32, other: u32| {
            ([own, other, 0], [closed, own + other - closed, 0])
        };
        let (old, new) = match (x == y, y == z, z == x) {
            (true, true, _) => ([x.1, 0, 0], [span(a, b, x.1), span(b, c, x.1), span(c, a, x.1)]),
            (true, ..) => split(span(a, b, x.1), x.1, z.1),
            (_, true, _) => split(span(b, c, y.1), y.1, x.1),
            (.., true) => split(span(c, a, z.1), z.1, y.1),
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
