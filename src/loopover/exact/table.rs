//! The pictures within some number of moves of one picture, the *centre*, found breadth first. A
//! *layer* is the pictures at one distance. The last whole layer is the *frontier*, and its distance is
//! the *radius*. Pictures are numbered in the order that they are found.
//!
//! One table serves three uses. Around a target, it is the perimeter of a depth-first search. With
//! a second around the board, it makes a search from both ends. And grown to the end, it lists
//! every level.
//!
//! A picture is dropped as a duplicate only by its whole key. If a collision of hashes could lose
//! one, a search would rule out solutions that exist, and give a false proof.

use hashbrown::HashTable;

use super::canonical::Canonical;
use super::packing::{Key, Packing, is_same};
use crate::loopover::model::{Drag, Length};
use crate::loopover::search::{Halt, Meter, Step};
use crate::memory::{Fallible, TryGrow, collected};

/// The most bytes that the index takes for a picture: 5 bytes a bucket, with at least 7 buckets in
/// 16 in use.
const INDEX_BYTES: usize = 12;

/// The work of making a key and looking it up, and the further work of storing it, in about
/// nanoseconds.
const LOOKUP_WORK: u64 = 15;
const STORE_WORK: u64 = 15;

/// The room that a table starts with, in pictures.
const FIRST_CAPACITY: usize = 448;

/// Odd numbers with no pattern in their bits.
const HASH_FACTORS: Key =
    [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0xd6e8_feb8_6659_fd93];

pub(crate) struct Table {
    pub(crate) packing: Packing,
    /// If set, one picture stands for all its images under the centre's symmetries, in the table
    /// and on its frontier. Any of them can still be looked up.
    canonical: Option<Canonical>,
    /// The words of each picture's key, in order of distance.
    words: Vec<u64>,
    /// The number of each picture, by its hash.
    index: HashTable<u32>,
    /// For each distance from 0, how many pictures are no further than that. Any pictures after
    /// those are part of the next layer, for which there was no room.
    layer_ends: Vec<usize>,
    /// The work that a larger table might have spared its searches, less the work of growing it so
    /// far.
    pub(super) credit: u64,
}

impl Table {
    /// A table of radius 0.
    pub(crate) fn new(packing: Packing, centre: Key) -> Step<Self> {
        let mut table = Self {
            packing,
            canonical: None,
            words: Vec::new(),
            index: HashTable::new(),
            layer_ends: collected([1])?,
            credit: 0,
        };
        table.add(centre, usize::MAX, &mut Meter::default())?;
        Ok(table)
    }

    /// A table of radius 0 that stores one of each set of symmetric pictures, where it can.
    pub(super) fn up_to_symmetry(packing: Packing, centre: Key) -> Step<Self> {
        Ok(Self { canonical: packing.canonical(centre)?, ..Self::new(packing, centre)? })
    }

    /// Whether the frontier has every picture at the radius, and not just one of each symmetric set.
    pub(super) fn has_whole_frontier(&self) -> bool {
        self.canonical.is_none()
    }

    /// The work of making a key and looking it up.
    pub(super) fn lookup_work(&self) -> u64 {
        LOOKUP_WORK + self.canonical.as_ref().map_or(0, Canonical::work)
    }

    /// The work of making a key, looking it up and storing it.
    fn store_work(&self) -> u64 {
        self.lookup_work() + STORE_WORK
    }

    /// The key under which a picture is stored.
    #[inline(always)]
    fn stored(&self, key: Key) -> Key {
        self.canonical.as_ref().map_or(key, |canonical| [canonical.of(key[0]), 0, 0, 0])
    }

    /// Every picture up to this distance is in the table.
    pub(crate) fn radius(&self) -> Length {
        Length(self.layer_ends.len() - 1)
    }

    fn len(&self) -> usize {
        self.index.len()
    }

    /// The most memory that the table takes, at its current size.
    pub(super) fn bytes(&self) -> usize {
        self.len() * self.bytes_per_picture()
    }

    /// The peak for each picture: its key, and either its share of the index or a second copy of
    /// the key. `make_room` frees the index before it reallocates the keys.
    fn bytes_per_picture(&self) -> usize {
        let key_bytes = size_of::<u64>() * self.packing.words;
        key_bytes + key_bytes.max(INDEX_BYTES)
    }

    /// How many pictures are at `distance`, which is at most the radius.
    fn layer_size(&self, distance: usize) -> usize {
        self.layer_ends[distance] - distance.checked_sub(1).map_or(0, |last| self.layer_ends[last])
    }

    /// How many pictures are on the frontier. There are none once the table has every picture.
    pub(crate) fn frontier_size(&self) -> usize {
        self.layer_size(self.radius().0)
    }

    /// The key of a picture on the frontier. `number` is below `frontier_size`.
    pub(crate) fn frontier_key(&self, number: usize) -> Key {
        self.key(self.layer_ends[self.radius().0] - self.frontier_size() + number)
    }

    #[inline(always)]
    fn key(&self, number: usize) -> Key {
        let own = &self.words[number * self.packing.words..][..self.packing.words];
        std::array::from_fn(|word| own.get(word).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn find(&self, key: Key) -> Option<usize> {
        let has_key = |&number: &u32| is_same(self.key(number as usize), key);
        self.index.find(hash(key), has_key).map(|&number| number as usize)
    }

    /// Whether a picture is at most `moves` from the centre. `moves` must not be above the radius.
    #[inline(always)]
    pub(crate) fn is_within(&self, key: Key, Length(moves): Length) -> bool {
        self.find(self.stored(key)).is_some_and(|number| number < self.layer_ends[moves])
    }

    /// The moves of a shortest way to the centre, from a picture that is within the radius.
    pub(crate) fn path_to_centre(&self, mut key: Key) -> Fallible<Vec<Drag>> {
        let number = self.find(self.stored(key)).expect("the picture is in the table");
        let (mut way, mut moves) = (Vec::new(), Vec::new());
        for left in (0..self.layer_ends.partition_point(|&end| end <= number)).rev() {
            self.packing.list_moves(key, &mut moves)?;
            let nearer = moves.iter().find(|&&(_, child)| self.is_within(child, Length(left)));
            let &(drag, child) = nearer.expect("some move leads to the layer before");
            way.try_push(drag)?;
            key = child;
        }
        Ok(way)
    }

    /// About the work of the next `grow`.
    pub(crate) fn growth_work(&self) -> u64 {
        self.store_work() * self.packing.max_moves() * self.frontier_size() as u64
    }

    /// Whether the table would fit `max_bytes` with another layer, if layers keep growing by the
    /// same ratio.
    pub(super) fn may_grow_within(&self, max_bytes: usize) -> bool {
        let frontier = self.frontier_size() as u64;
        let Length(radius) = self.radius();
        let before = radius.checked_sub(1).map_or(1, |last| self.layer_size(last)) as u64;
        let expected = self.layer_ends[radius] as u64 + frontier * frontier / before;
        let expected = expected.min(self.packing.arrangements).max(self.len() as u64 + 1);
        frontier > 0 && expected <= (max_bytes / self.bytes_per_picture()) as u64
    }

    /// Adds the next layer. If the layer does not fit `max_bytes`, the radius stays as it was, and
    /// the table is full. After a `Halt` the table may have lost pictures, and must not be used
    /// again.
    pub(crate) fn grow(&mut self, max_bytes: usize, meter: &mut Meter<'_>) -> Step {
        let max_len = max_bytes / self.bytes_per_picture();
        let mut moves = Vec::new();
        self.credit = self.credit.saturating_sub(self.growth_work());
        for number in 0..self.frontier_size() {
            if self.len() as u64 == self.packing.arrangements {
                break;
            }
            self.packing.list_moves(self.frontier_key(number), &mut moves)?;
            meter.spend(self.store_work() * moves.len() as u64)?;
            for &(_, child) in &moves {
                let child = self.stored(child);
                if self.find(child).is_none() {
                    if self.len() >= max_len {
                        return Ok(());
                    }
                    self.add(child, max_len, meter)?;
                }
            }
        }
        Ok(self.layer_ends.try_push(self.len())?)
    }

    #[inline]
    fn add(&mut self, key: Key, max_len: usize, meter: &mut Meter<'_>) -> Step {
        if self.len() == self.index.capacity() || self.words.len() == self.words.capacity() {
            self.make_room(max_len, meter)?;
        }
        self.words.extend_from_slice(&key[..self.packing.words]);
        self.add_to_index(key);
        Ok(())
    }

    /// Doubles the room, up to `max_len` pictures. The old index is freed first, to keep the peak
    /// low.
    #[cold]
    fn make_room(&mut self, max_len: usize, meter: &mut Meter<'_>) -> Step {
        let count = std::mem::take(&mut self.index).len();
        let capacity = FIRST_CAPACITY.max(2 * count).min(max_len);
        self.words.try_reserve_exact((capacity - count) * self.packing.words)?;
        let no_rehash = |_: &u32| unreachable!("the index is empty");
        self.index.try_reserve(capacity, no_rehash).map_err(|_| Halt::Memory)?;
        for number in 0..count {
            self.add_to_index(self.key(number));
            meter.spend(LOOKUP_WORK)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_to_index(&mut self, key: Key) {
        let number = self.len() as u32;
        self.index.insert_unique(hash(key), number, |_| unreachable!("the index has room"));
    }
}

/// Both halves of the hash are well mixed, as a 32-bit machine uses only the low one.
#[inline(always)]
fn hash(key: Key) -> u64 {
    let fold = |bits: u64| bits ^ bits >> 32;
    let products =
        key.into_iter().zip(HASH_FACTORS).map(|(word, factor)| word.wrapping_mul(factor));
    fold(fold(products.fold(0, u64::wrapping_add)).wrapping_mul(HASH_FACTORS[0]))
}
