//! Lists the boards of a target that has few arrangements, breadth first.
//!
//! Such a target may be large, but all except a few of its tiles are of one kind. So a board is held
//! as the cells of those few, and only their lines are moved.

use hashbrown::HashTable;

use super::client::Client;
use super::outcome::Outcome;
use super::target::Target;
use crate::loopover::model::{Axis, Drag, Length, Place, Random, Tidy, carried};
use crate::loopover::search::{Halt, Meter, Step};
use crate::memory::{Fallible, TryGrow, collected};

const MOST_ARRANGEMENTS: u64 = 500_000;

/// With more tiles outside the commonest kind, there are more arrangements than that.
const MOST_TILES: usize = 10;

/// The work of one move, in about nanoseconds.
const MOVE_WORK: u64 = 50;

pub(super) struct Listing<'a> {
    target: &'a Target,
    /// The kind of each of the few tiles, in order, and its cell in the target.
    tiles: Vec<(u32, u32)>,
    /// The bits of a cell's number, and how many boards moves can reach.
    bits: usize,
    reachable: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    /// The board before it, and the move from there.
    source: u32,
    drag: Drag,
}

impl<'a> Listing<'a> {
    /// `None` if the target has too many arrangements.
    pub(super) fn new(target: &'a Target) -> Fallible<Option<Self>> {
        let (shape, cells) = (target.shape, target.kinds.iter().copied().zip(0..));
        let foreground = cells.filter(|&(kind, _)| kind != target.background);
        let mut tiles = collected(foreground.take(MOST_TILES + 1))?;
        if tiles.len() > MOST_TILES {
            return Ok(None);
        }
        let most = (shape.tiles() - tiles.len()) as u32;
        tiles.sort_unstable();
        // Each further tile has one more place to go, and can be swapped with those of its kind.
        let (mut arrangements, mut places) = (1, u64::from(most));
        for equal in tiles.chunk_by(|a, b| a.0 == b.0).flat_map(|kind| 1..=kind.len() as u64) {
            places += 1;
            arrangements = arrangements * places / equal;
            if arrangements > MOST_ARRANGEMENTS {
                return Ok(None);
            }
        }
        let reachable = arrangements as usize >> u8::from(most == 1 && !shape.allows_odd_boards());
        Ok(Some(Self { target, tiles, bits: shape.tiles().ilog2() as usize + 1, reachable }))
    }

    /// A shortest path to a random board that is as deep as the par, if any is.
    pub(super) fn draw(&self, random: &mut Random, client: &mut Client<'_>) -> Step<Outcome> {
        let Target { shape, measure, .. } = *self.target;
        let key = self.key(self.tiles.iter().map(|&(_, cell)| shape.place(cell)));
        let drag = Drag { axis: Axis::Row, line: 0, amount: 0 };
        let (mut entries, mut keys) =
            (collected([Entry { key, source: 0, drag }])?, Keys::default());
        keys.add(key)?;
        let (mut start, mut places, mut drags) = (0, Vec::new(), Vec::new());
        for depth in 1..=client.par.0 {
            let (end, is_last) = (entries.len(), depth == client.par.0);
            let mut meter = Meter::new(client);
            // Of the last layer, the boards that follow from one random source are enough.
            for source in start..end {
                if entries.len() == self.reachable || is_last && entries.len() > end {
                    break;
                }
                if is_last {
                    entries.swap(source, source + random.below(end - source));
                }
                let cell =
                    |tile| entries[source].key >> (tile * self.bits) & ((1 << self.bits) - 1);
                places.clear();
                places
                    .try_extend((0..self.tiles.len()).map(|tile| shape.place(cell(tile) as u32)))?;
                drags.clear();
                for axis in Axis::BOTH {
                    for (tile, line) in places.iter().map(|place| place.line(axis)).enumerate() {
                        if places[..tile].iter().all(|place| place.line(axis) != line) {
                            let amounts = measure.amounts(shape.length(axis));
                            drags.try_extend(amounts.map(|amount| Drag { axis, line, amount }))?;
                        }
                    }
                }
                for &drag in &drags {
                    let key = self.key(places.iter().map(|&place| carried(shape, place, drag)));
                    if keys.add(key)? {
                        entries.try_push(Entry { key, source: source as u32, drag })?;
                    }
                }
                meter.spend(MOVE_WORK * drags.len() as u64)?;
            }
            if entries.len() == end {
                return Ok(Outcome::TooDeep { greatest_par: Length(depth - 1) });
            }
            client.reach(Length(depth));
            start = end;
        }
        let last = entries[start + random.below(entries.len() - start)];
        let back = std::iter::successors(Some(last), |entry| Some(entries[entry.source as usize]));
        let back = back.take(client.par.0).map(|entry| entry.drag.inverse());
        Ok(Outcome::Found { walk: Tidy::of(shape, back)?.inverse(), lower_bound: client.par })
    }

    /// The cells of the few tiles, with those of each kind in order. They take at most 50 bits.
    fn key(&self, places: impl Iterator<Item = Place>) -> u64 {
        let mut cells = [0; MOST_TILES];
        for (mut at, place) in places.enumerate() {
            let cell = self.target.shape.index(place) as u64;
            while at > 0 && self.tiles[at - 1].0 == self.tiles[at].0 && cells[at - 1] > cell {
                (cells[at], at) = (cells[at - 1], at - 1);
            }
            cells[at] = cell;
        }
        cells.iter().rfold(0, |key, cell| key << self.bits | cell)
    }
}

#[derive(Default)]
struct Keys(HashTable<u64>);

impl Keys {
    /// Whether it is new.
    fn add(&mut self, key: u64) -> Step<bool> {
        let hash = |&key: &u64| Random::new(key).next();
        if self.0.find(hash(&key), |&known| known == key).is_some() {
            return Ok(false);
        }
        self.0.try_reserve(1, hash).map_err(|_| Halt::Memory)?;
        self.0.insert_unique(hash(&key), key, hash);
        Ok(true)
    }
}
