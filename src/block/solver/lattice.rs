//! The cells where the block can stand upright, seen directly in the board's text.
//!
//! Tipping over and standing up again moves the block three cells, so it only ever stands a
//! multiple of three from the goal in both directions. Those cells are the lattice's nodes.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// Of the four kinds of cell, only `H` lacks this bit.
const SOLID: u8 = 0x20;

/// A checked board. Each cell is one of `.`, `H`, `b` and `$`.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(crate) cells: &'a [u8],
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The distance in `cells` from one row to the next.
    pub(crate) stride: usize,
    /// The index of the goal in `cells`.
    pub(crate) goal: usize,
}

/// A node's index in a [`Lattice::map`].
pub(crate) type Node = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    North,
    East,
    South,
    West,
}

impl Way {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction in the two lowest bits.
    #[inline]
    pub(crate) fn from_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::from_bits(self as u8 ^ 2)
    }
}

/// What one way adds to a node, and to an index in the board's cells, wrapping.
#[derive(Clone, Copy)]
pub(super) struct Stride(usize, usize);

impl Stride {
    pub(super) const EAST: Self = Self(1, 1);

    #[inline]
    pub(super) fn back(self) -> Self {
        Self(self.0.wrapping_neg(), self.1.wrapping_neg())
    }

    #[inline]
    pub(super) fn node(self, node: Node) -> Node {
        node.wrapping_add(self.0)
    }

    /// The indexes of the three cells after the one at `index`.
    #[inline]
    pub(super) fn cells(self, index: usize) -> [usize; 3] {
        let next = |index: usize| index.wrapping_add(self.1);
        [next(index), next(next(index)), next(next(next(index)))]
    }
}

/// A node is its row, counted from 1, and then its column in the low bits. A step off the lattice
/// therefore lands on a border that maps have room for.
pub(crate) struct Lattice<'a> {
    pub(super) cells: &'a [u8],
    /// The index in `cells` that node 0 would have, wrapping.
    origin: usize,
    /// What a row adds to an index beyond three times what it adds to a node, wrapping.
    row_gap: usize,
    column_bits: u32,
    column_mask: usize,
    strides: [Stride; 4],
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(crate) goal: Node,
}

impl<'a> Lattice<'a> {
    pub(crate) fn new(Board { cells, rows, columns, stride, goal }: Board<'a>) -> Self {
        let (row, column) = (goal / stride, goal % stride);
        let (rows, columns) = ((rows - row % 3).div_ceil(3), (columns - column % 3).div_ceil(3));
        let column_bits = columns.ilog2() + 1;
        let south = Stride(1 << column_bits, stride);
        Self {
            cells,
            origin: (row % 3 * stride + column % 3).wrapping_sub(3 * stride),
            row_gap: (3 * stride).wrapping_sub(3 << column_bits),
            column_bits,
            column_mask: (1 << column_bits) - 1,
            strides: [south.back(), Stride::EAST, south, Stride::EAST.back()],
            rows,
            columns,
            goal: ((row / 3 + 1) << column_bits) + column / 3,
        }
    }

    /// A value for each node, and another for every place one step off the lattice.
    pub(crate) fn map<T: Copy>(&self, inside: T, border: T) -> Result<Vec<T>, TryReserveError> {
        let (mut map, width) = (Vec::new(), 1 << self.column_bits);
        map.try_reserve_exact((self.rows + 2) * width)?;
        map.resize(width, border);
        map.resize((self.rows + 1) * width, inside);
        for row in map.chunks_exact_mut(width) {
            (row[self.columns], row[width - 1]) = (border, border);
        }
        map.resize((self.rows + 2) * width, border);
        Ok(map)
    }

    /// The node in this row and column of the lattice, from 0.
    #[inline]
    pub(super) fn node(&self, row: usize, column: usize) -> Node {
        ((row + 1) << self.column_bits) + column
    }

    /// The row and column of a node on the lattice.
    #[inline]
    pub(super) fn place(&self, node: Node) -> (usize, usize) {
        ((node >> self.column_bits) - 1, node & self.column_mask)
    }

    #[inline]
    pub(super) fn stride(&self, way: Way) -> Stride {
        self.strides[way as usize]
    }

    #[inline]
    pub(crate) fn step(&self, node: Node, way: Way) -> Node {
        self.stride(way).node(node)
    }

    /// Whether a node that is at most one step off the lattice is on it.
    pub(super) fn contains(&self, node: Node) -> bool {
        (self.node(0, 0)..self.node(self.rows, 0)).contains(&node)
            && self.place(node).1 < self.columns
    }

    /// The node's index in the board's cells.
    #[inline]
    pub(crate) fn index(&self, node: Node) -> usize {
        let gaps = (node >> self.column_bits).wrapping_mul(self.row_gap);
        self.origin.wrapping_add(gaps).wrapping_add(3 * node)
    }

    #[inline]
    pub(crate) fn is_start(&self, index: usize) -> bool {
        self.cells[index] == b'b'
    }

    /// Whether the block can roll from the node at `index` to the next, which is on the lattice.
    #[inline]
    pub(crate) fn is_open(&self, index: usize, way: Way) -> bool {
        self.can_roll(self.stride(way).cells(index))
    }

    /// Whether the block can lie on the first two of these cells, and then stand on the third.
    #[inline]
    pub(super) fn can_roll(&self, [near, far, next]: [usize; 3]) -> bool {
        let is_solid = |index: usize| self.cells[index] & SOLID != 0;
        is_solid(next) && (is_solid(far) || is_solid(near))
    }
}
