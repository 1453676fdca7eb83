//! Moves and hashes on small boards, stored as one byte a cell: the index of the tile's home.

use crate::loopover::model::{Axis, Drag, Measure, Random, Shape};
use crate::memory::{Fallible, TryGrow, collected};

/// The most rows and columns together, as the scores have tables of this size.
pub(super) const MAX_LINES: usize = 64;

pub(super) const BYTE_VALUES: usize = 256;

/// One cell of a move: its tile goes `from` here `to` there.
#[derive(Clone, Copy)]
struct Carry {
    /// The hash changes by `factor` times the tile's key.
    factor: u64,
    from: u16,
    to: u16,
}

/// A board's hash is the sum of each cell's key times its tile's key, so a move updates it cheaply.
/// Moves are numbered line by line, the rows first, in the order of the measure's amounts.
pub(super) struct Geometry {
    /// The size of one board, which is its number of tiles.
    pub(super) bytes: usize,
    pub(super) moves: Vec<Drag>,
    /// For each move, where its entries in `carries` start and end.
    spans: Vec<(usize, usize)>,
    carries: Vec<Carry>,
    tile_keys: [u64; BYTE_VALUES],
}

impl Geometry {
    pub(super) fn new(shape: Shape, measure: Measure, seed: u64) -> Fallible<Self> {
        let bytes = shape.tiles();
        let mut random = Random::new(seed);
        let cell_keys = collected((0..BYTE_VALUES).map(|_| random.next()))?;
        let tile_keys = [(); BYTE_VALUES].map(|()| random.next());
        let mut moves = Vec::new();
        let mut spans = Vec::new();
        let mut carries = Vec::new();
        for axis in Axis::BOTH {
            let length = shape.length(axis);
            let (across, step) = shape.strides(axis);
            let amounts = |line| measure.amounts(length).map(move |amount| (line, amount));
            for (line, amount) in (0..shape.lines(axis)).flat_map(amounts) {
                moves.try_push(Drag { axis, line: line as u16, amount })?;
                spans.try_push((carries.len(), carries.len() + length))?;
                carries.try_extend((0..length).map(|along| {
                    let next = (along + length).wrapping_add_signed(amount as isize) % length;
                    let [from, to] = [along, next].map(|along| line * across + along * step);
                    let factor = cell_keys[to].wrapping_sub(cell_keys[from]);
                    Carry { factor, from: from as u16, to: to as u16 }
                }))?;
            }
        }
        Ok(Self { bytes, moves, spans, carries, tile_keys })
    }

    #[inline]
    fn carries(&self, move_index: usize) -> &[Carry] {
        let (start, end) = self.spans[move_index];
        &self.carries[start..end]
    }

    #[inline]
    pub(super) fn hash_after(&self, board: &[u8], hash: u64, move_index: usize) -> u64 {
        self.carries(move_index).iter().fold(hash, |hash, carry| {
            let tile = board[usize::from(carry.from)];
            hash.wrapping_add(carry.factor.wrapping_mul(self.tile_keys[usize::from(tile)]))
        })
    }

    #[inline]
    pub(super) fn build_child(&self, parent: &[u8], move_index: usize, child: &mut [u8]) {
        child.copy_from_slice(parent);
        for carry in self.carries(move_index) {
            child[usize::from(carry.to)] = parent[usize::from(carry.from)];
        }
    }
}
