//! Moves and hashes on small boards, stored as one byte a cell: the index of the tile's home.

use crate::loopover::model::{Axis, Drag, Measure, Random, Shape};
use crate::memory::{Fallible, TryGrow, collected};

/// The most rows and columns together, as the scores have tables of this size.
pub(super) const MAX_LINES: usize = 64;

/// The values of a byte.
pub(super) const BYTE: usize = 256;

/// One cell of a move: its tile goes `from` here `to` there.
#[derive(Clone, Copy)]
struct Carry {
    /// What this adds to the hash, for each unit of the tile's key.
    factor: u64,
    from: u16,
    to: u16,
}

/// A board's hash is the sum of each cell's key times its tile's key, so a move updates it cheaply.
/// Moves are numbered line by line, the rows first, in the order of the measure's amounts.
pub(super) struct Geometry {
    /// The size of a board.
    pub(super) bytes: usize,
    pub(super) moves: Vec<Drag>,
    /// Where each move's carries start and end.
    spans: Vec<(usize, usize)>,
    carries: Vec<Carry>,
    tile_keys: [u64; BYTE],
}

impl Geometry {
    pub(super) fn new(shape: Shape, measure: Measure, seed: u64) -> Fallible<Self> {
        let (bytes, mut random) = (shape.tiles(), Random::new(seed));
        let cell_keys = collected((0..BYTE).map(|_| random.next()))?;
        let tile_keys = [(); BYTE].map(|()| random.next());
        let (mut moves, mut spans, mut carries) = (Vec::new(), Vec::new(), Vec::new());
        for axis in Axis::BOTH {
            let (length, (across, step)) = (shape.length(axis), shape.steps(axis));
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
    fn carries(&self, number: usize) -> &[Carry] {
        &self.carries[self.spans[number].0..self.spans[number].1]
    }

    #[inline]
    pub(super) fn hash_after(&self, board: &[u8], hash: u64, number: usize) -> u64 {
        self.carries(number).iter().fold(hash, |hash, carry| {
            let tile = board[usize::from(carry.from)];
            hash.wrapping_add(carry.factor.wrapping_mul(self.tile_keys[usize::from(tile)]))
        })
    }

    #[inline]
    pub(super) fn build_child(&self, parent: &[u8], number: usize, child: &mut [u8]) {
        child.copy_from_slice(parent);
        for carry in self.carries(number) {
            child[usize::from(carry.to)] = parent[usize::from(carry.from)];
        }
    }
}
