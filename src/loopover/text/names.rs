//! The spellings of a board's tiles, and which of them name the same tile.

use std::hash::{DefaultHasher, Hasher};

use hashbrown::HashTable;

use crate::error::{Error, Result};
use crate::memory::{Fallible, filled, reserved, reserved_string};
use crate::text::without_leading_zeros;

/// The bytes reserved at first for each tile: enough for any number on the largest board.
const RESERVED_BYTES_PER_TILE: usize = 8;

const ABSENT: u32 = u32::MAX;

/// Every tile's spelling, end to end.
pub(crate) struct Spellings {
    text: String,
    /// Where each spelling starts, and last, where the last one ends.
    bounds: Vec<u32>,
}

impl Spellings {
    /// Makes room for `count` tiles, whose spellings total at most `bytes`.
    pub(super) fn new(count: usize, bytes: usize) -> Fallible<Self> {
        let mut bounds = reserved(count + 1)?;
        bounds.push(0);
        Ok(Self { text: reserved_string(bytes.min(RESERVED_BYTES_PER_TILE * count))?, bounds })
    }

    #[inline]
    pub(super) fn push(&mut self, tile: &str) -> Fallible<()> {
        debug_assert!(self.bounds.len() < self.bounds.capacity());
        self.text.try_reserve(tile.len())?;
        self.text.push_str(tile);
        self.bounds.push(self.text.len() as u32);
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.bounds.len() - 1).map(|index| self.get(index))
    }

    pub(super) fn joined(&self) -> &str {
        &self.text
    }
}

/// The value of a tile that is a number. It saturates at `usize::MAX`.
#[inline]
pub(super) fn number(tile: &str) -> Option<usize> {
    tile.bytes().try_fold(0_usize, |value, digit| {
        digit
            .is_ascii_digit()
            .then(|| value.saturating_mul(10).saturating_add(usize::from(digit - b'0')))
    })
}

/// Finds the first index of a tile among some [`Spellings`].
pub(super) struct Directory {
    /// The index of each number up to the count of tiles, or [`ABSENT`]. Most large boards hold no
    /// other tiles.
    numbers: Vec<u32>,
    /// The indexes of all other tiles, hashed by their [`canonical`] spelling.
    others: HashTable<u32>,
    hasher: DefaultHasher,
    pub(super) ignores_case: bool,
}

/// The indexes of two equal tiles, the earlier first.
pub(super) type Repeat = Option<(usize, usize)>;

impl Directory {
    /// Indexes `tiles`, and gives the first repeat. Unless tiles `may_repeat`, those after that
    /// repeat are left out. Case is ignored, unless two tiles differ only in case.
    pub(super) fn new(tiles: &Spellings, may_repeat: bool) -> Result<(Self, Repeat)> {
        let numbers = filled(ABSENT, tiles.iter().len() + 1)?;
        // Salt the hash with an address, which differs between processes, so that a text cannot be
        // built to collide. `RandomState` keeps its keys in thread-local storage, whose first use
        // aborts if memory is short.
        let mut hasher = DefaultHasher::new();
        hasher.write_usize(numbers.as_ptr().addr());
        let mut directory = Self { numbers, others: HashTable::new(), hasher, ignores_case: true };
        let mut repeat = directory.fill(tiles, may_repeat)?;
        if !directory.ignores_case {
            directory.numbers.fill(ABSENT);
            directory.others.clear();
            repeat = directory.fill(tiles, may_repeat)?;
        }
        Ok((directory, repeat))
    }

    /// Adds the tiles, and gives the first repeat. At two tiles that differ only in case, it clears
    /// `ignores_case` and stops, and the caller must start again.
    fn fill(&mut self, tiles: &Spellings, may_repeat: bool) -> Result<Repeat> {
        let mut repeat = None;
        for (index, tile) in tiles.iter().enumerate() {
            if let Some(first) = self.find(tiles, tile) {
                repeat = repeat.or(Some((first, index)));
                let differ_in_case = canonical(tiles.get(first), false).ne(canonical(tile, false));
                self.ignores_case &= !differ_in_case;
                if differ_in_case || !may_repeat {
                    break;
                }
                continue;
            }
            if let Some(entry) = number(tile).and_then(|value| self.numbers.get_mut(value)) {
                *entry = index as u32;
                continue;
            }
            let hash_at =
                |&index: &u32| hash(&self.hasher, tiles.get(index as usize), self.ignores_case);
            self.others.try_reserve(1, hash_at).map_err(|_| Error::OUT_OF_MEMORY)?;
            self.others.insert_unique(hash_at(&(index as u32)), index as u32, hash_at);
        }
        Ok(repeat)
    }

    #[inline]
    pub(super) fn find(&self, tiles: &Spellings, tile: &str) -> Option<usize> {
        if let Some(value) = number(tile).filter(|&value| value < self.numbers.len()) {
            return self.find_number(value);
        }
        let is_same = |&index: &u32| {
            canonical(tiles.get(index as usize), self.ignores_case)
                .eq(canonical(tile, self.ignores_case))
        };
        let found = self.others.find(hash(&self.hasher, tile, self.ignores_case), is_same);
        found.map(|&index| index as usize)
    }

    /// The index of the tile numbered `value`, which must be at most the count of tiles.
    #[inline]
    pub(super) fn find_number(&self, value: usize) -> Option<usize> {
        Some(self.numbers[value]).filter(|&index| index != ABSENT).map(|index| index as usize)
    }
}

/// Whether two spellings differ only in case and leading zeros.
pub(super) fn are_alike(a: &str, b: &str) -> bool {
    canonical(a, true).eq(canonical(b, true))
}

/// The bytes that all spellings of a tile have in common.
fn canonical(tile: &str, ignores_case: bool) -> impl Iterator<Item = u8> {
    without_leading_zeros(tile)
        .bytes()
        .map(move |byte| if ignores_case { byte.to_ascii_uppercase() } else { byte })
}

fn hash(salted: &DefaultHasher, tile: &str, ignores_case: bool) -> u64 {
    let mut hasher = salted.clone();
    canonical(tile, ignores_case).for_each(|byte| hasher.write_u8(byte));
    hasher.finish()
}
