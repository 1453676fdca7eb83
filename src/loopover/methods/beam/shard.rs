//! One part of the beam: the boards whose hashes fall in one range.
//!
//! Equal boards always land in the same shard, so each shard can drop repeats and pick its best by
//! itself, within the processor's cache and on any thread.

use fearless_simd::Level;

use super::ending::Ending;
use super::geometry::Geometry;
use super::pairs::Pairs;
use super::select::{Children, best_of, scale};
use crate::loopover::model::Measure;
use crate::memory::{Fallible, TryGrow, collected, filled};

/// Entries in the table of boards already seen, for each board of the shard's width.
const SEEN_PER_BOARD: usize = 8;

/// The most children that a shard passes on for each board of its width, which bounds the memory.
const MAX_CANDIDATES_PER_BOARD: usize = 4;

/// Safety margins on the number of children are one part in `MARGIN`.
const MARGIN: usize = 8;

/// The share of children that are new is estimated as if `PRIOR_CHILDREN` more had been offered,
/// and half of those had been new. That steadies the estimate while the numbers are small.
const PRIOR_CHILDREN: usize = 8;

/// The low bits of a hash are poorly mixed, so a board's index in `Shard::seen` comes from the bits
/// above them.
const WEAK_HASH_BITS: u32 = 12;

/// How a board was reached: its parent's shard and index there, and the index of the move.
#[derive(Clone, Copy, Default)]
pub(super) struct Link(u32);

impl Link {
    /// Enough for every amount of every line, on any board that fits a beam.
    const MOVE_BITS: usize = 11;
    const PARENT_BITS: usize = 12;
    const SHARD_SHIFT: usize = Self::MOVE_BITS + Self::PARENT_BITS;
    const MAX_MOVES: usize = 1 << Self::MOVE_BITS;
    pub(super) const MAX_WIDTH: usize = 1 << Self::PARENT_BITS;
    pub(super) const MAX_SHARDS: usize = 1 << (u32::BITS as usize - Self::SHARD_SHIFT);

    fn new(shard: usize, parent: usize, move_index: usize) -> Self {
        let link =
            Self((shard << Self::SHARD_SHIFT | parent << Self::MOVE_BITS | move_index) as u32);
        debug_assert_eq!(link.parts(), (shard, parent, move_index));
        link
    }

    /// The parent's shard, the parent's index, and the move's index.
    pub(super) fn parts(self) -> (usize, usize, usize) {
        let bits = self.0 as usize;
        let parent = (bits >> Self::MOVE_BITS) % Self::MAX_WIDTH;
        (bits >> Self::SHARD_SHIFT, parent, bits % Self::MAX_MOVES)
    }
}

/// A board that has been scored but not built. Scores and hashes are relative to the first board's.
#[derive(Clone, Copy, Default)]
struct Candidate {
    hash: u64,
    score: i32,
    link: Link,
}

/// What all the shards share.
pub(super) struct Context {
    pub(super) geometry: Geometry,
    pub(super) pairs: Pairs,
    pub(super) measure: Measure,
    pub(super) level: Level,
    pub(super) shards: usize,
    /// The most boards in one shard.
    pub(super) width: usize,
    /// How many of its best boards each shard rates as endings.
    pub(super) rated: usize,
}

impl Context {
    #[inline]
    fn shard_of(&self, hash: u64) -> usize {
        scale((hash >> 32) as u32, self.shards)
    }
}

/// A shard's boards at one depth, and their best children. Every shard reads it for the next depth.
#[derive(Default)]
pub(super) struct Layer {
    boards: Vec<u8>,
    /// Sorted by the shard that they belong to.
    children: Vec<Candidate>,
    /// Where each shard's children end.
    ends: Vec<u32>,
}

impl Layer {
    /// Stores `children`, grouped by shard with a counting sort.
    fn set_children(&mut self, context: &Context, children: &[Candidate]) -> Fallible<()> {
        self.ends.clear();
        resize(&mut self.ends, context.shards)?;
        resize(&mut self.children, children.len())?;
        for child in children {
            self.ends[context.shard_of(child.hash)] += 1;
        }
        // Each shard's end starts where its children will, and moves on as they are placed.
        let mut start = 0;
        for end in &mut self.ends {
            let count = *end;
            *end = start;
            start += count;
        }
        for &child in children {
            let end = &mut self.ends[context.shard_of(child.hash)];
            self.children[*end as usize] = child;
            *end += 1;
        }
        Ok(())
    }

    fn children_for(&self, shard: usize) -> &[Candidate] {
        let start = shard.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.children[start as usize..self.ends[shard] as usize]
    }
}

#[derive(Default)]
pub(super) struct Shard {
    id: usize,
    pub(super) layer: Layer,
    /// A lossy hash table of the boards offered to this shard so far. An entry is a 32-bit tag of a
    /// board's hash.
    seen: Vec<u32>,
    /// For each depth from 1, how each board was reached.
    pub(super) links: Vec<Vec<Link>>,
    /// The best boards at this depth that insertions could finish.
    pub(super) endings: Vec<Ending>,
}

impl Shard {
    pub(super) fn new(id: usize) -> Self {
        Self { id, ..Self::default() }
    }

    /// Sets the shard up at depth 0, where only shard 0 has a board to expand.
    pub(super) fn start(&mut self, context: &Context, board: &[u8]) -> Fallible<()> {
        self.seen = filled(0, SEEN_PER_BOARD * context.width)?;
        self.layer.boards.try_extend(board.iter().copied())?;
        let root = [Candidate::default()];
        let parents = if self.id == 0 { &root[..] } else { &[] };
        self.expand(context, parents, context.width)
    }

    /// Goes one move deeper.
    pub(super) fn advance(&mut self, context: &Context, previous: &[Layer]) -> Fallible<()> {
        let offered: usize = previous.iter().map(|layer| layer.children_for(self.id).len()).sum();
        let mut kept = self.new_children(previous, offered)?;
        // Ask for enough children that, with as many repeats as this time, a few too many are new.
        let tried = offered + PRIOR_CHILDREN;
        let new = kept.len() + PRIOR_CHILDREN / 2;
        let wanted = ((MARGIN + 1) * context.width * tried).div_ceil(MARGIN * new);
        let mut scores = collected(kept.iter().map(|child| child.score))?;
        if let Some(mut is_among_best) = best_of(&mut scores, context.width) {
            let mut count = 0;
            for index in 0..kept.len() {
                kept[count] = kept[index];
                count += usize::from(is_among_best(kept[index].score));
            }
            kept.truncate(count);
        }
        self.links.try_push(collected(kept.iter().map(|child| child.link))?)?;
        self.build(context, previous, &kept)?;
        self.rate(context, &kept, &mut scores[..kept.len()])?;
        self.expand(context, &kept, wanted)
    }

    /// The children offered to this shard that are not in `seen`, which they are added to.
    fn new_children(&mut self, previous: &[Layer], offered: usize) -> Fallible<Vec<Candidate>> {
        let mut fresh = filled(Candidate::default(), offered)?;
        let mut count = 0;
        let entries = self.seen.len();
        for child in previous.iter().flat_map(|layer| layer.children_for(self.id)) {
            let index = scale((child.hash >> WEAK_HASH_BITS) as u32, entries);
            let tag = (child.hash >> 32 ^ child.hash) as u32;
            fresh[count] = *child;
            count += usize::from(std::mem::replace(&mut self.seen[index], tag) != tag);
        }
        fresh.truncate(count);
        Ok(fresh)
    }

    fn build(&mut self, context: &Context, previous: &[Layer], kept: &[Candidate]) -> Fallible<()> {
        let bytes = context.geometry.bytes;
        resize(&mut self.layer.boards, kept.len() * bytes)?;
        for (child, board) in kept.iter().zip(self.layer.boards.chunks_exact_mut(bytes)) {
            let (shard, parent, move_index) = child.link.parts();
            let parent_board = &previous[shard].boards[parent * bytes..][..bytes];
            context.geometry.build_child(parent_board, move_index, board);
        }
        Ok(())
    }

    /// Sets `endings` from the boards with the best scores.
    fn rate(&mut self, context: &Context, kept: &[Candidate], scores: &mut [i32]) -> Fallible<()> {
        let mut is_among_best = best_of(scores, context.rated);
        let boards = self.layer.boards.chunks_exact(context.geometry.bytes).zip(kept).enumerate();
        let best = boards
            .filter(|(_, (_, child))| is_among_best.as_mut().is_none_or(|test| test(child.score)));
        self.endings.clear();
        let depth = self.links.len();
        let shard = self.id;
        self.endings.try_extend(best.filter_map(|(index, (board, _))| {
            Ending::new(board, context.measure, depth, shard, index)
        }))
    }

    /// Scores every child of `parents`, and keeps about `wanted` of them, sorted by shard.
    fn expand(&mut self, context: &Context, parents: &[Candidate], wanted: usize) -> Fallible<()> {
        let geometry = &context.geometry;
        let bytes = geometry.bytes;
        let moves = geometry.moves.len();
        let boards = &self.layer.boards[..parents.len() * bytes];
        let scores = &collected(parents.iter().map(|parent| parent.score))?;
        let all = Children { scores, changes: &context.pairs.changes(boards, moves)?, moves };

        // While the beam is still filling up, the few shards that have boards must feed them all.
        let limit = (MAX_CANDIDATES_PER_BOARD * context.width).max(moves);
        let safely_under_limit = limit * (MARGIN - 1) / MARGIN;
        let wanted =
            if parents.len() * moves <= limit { limit } else { wanted.min(safely_under_limit) };
        let chosen = all.best(context.level, wanted, limit)?;

        let children = collected(chosen.iter().map(|child| {
            let (parent, move_index) = (usize::from(child.parent), usize::from(child.move_index));
            let parent_board = &boards[parent * bytes..][..bytes];
            let hash = geometry.hash_after(parent_board, parents[parent].hash, move_index);
            Candidate {
                hash,
                score: all.score(parent, move_index),
                link: Link::new(self.id, parent, move_index),
            }
        }))?;
        self.layer.set_children(context, &children)
    }
}

fn resize<T: Copy + Default>(items: &mut Vec<T>, count: usize) -> Fallible<()> {
    items.try_reserve_exact(count.saturating_sub(items.len()))?;
    items.resize(count, T::default());
    Ok(())
}
