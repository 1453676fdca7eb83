//! The cells where the block can stand upright, seen directly in the board's text.
//!
//! Tipping over and standing up again moves the block three cells, so it only ever stands a
//! multiple of three from the goal in both directions. Those cells are the lattice's nodes.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// Of the bytes `.`, `H`, `b` and `$`, only `H` lacks this bit.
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
pub(crate) enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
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

/// A direction as amounts to add, with wrapping, so that they can be negative.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// From a node to the next node.
    node: usize,
    /// From an index in the board's cells to that of the next cell.
    cell: usize,
}

impl Step {
    pub(super) const EAST: Self = Self { node: 1, cell: 1 };

    #[inline]
    pub(super) fn back(self) -> Self {
        Self { node: self.node.wrapping_neg(), cell: self.cell.wrapping_neg() }
    }

    #[inline]
    pub(super) fn node(self, node: Node) -> Node {
        node.wrapping_add(self.node)
    }

    /// The indexes of the three cells after the one at `index`.
    #[inline]
    pub(super) fn cells(self, index: usize) -> [usize; 3] {
        let next = |index: usize| index.wrapping_add(self.cell);
        [next(index), next(next(index)), next(next(next(index)))]
    }
}

/// A node's number holds its row, counted from 1, above its column in the low `column_bits`. A step
/// off the lattice therefore lands on a border, for which [`Self::map`] has room.
pub(crate) struct Lattice<'a> {
    pub(super) cells: &'a [u8],
    /// The index in `cells` that node 0 would have, wrapping.
    origin: usize,
    /// A node's index in `cells` is `origin + 3 * node`, plus this for each row, wrapping.
    row_correction: usize,
    column_bits: u32,
    column_mask: usize,
    steps: [Step; 4],
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(crate) goal: Node,
}

impl<'a> Lattice<'a> {
    pub(crate) fn new(Board { cells, rows, columns, stride, goal }: Board<'a>) -> Self {
        let (row, column) = (goal / stride, goal % stride);
        let (rows, columns) = ((rows - row % 3).div_ceil(3), (columns - column % 3).div_ceil(3));
        let column_bits = columns.ilog2() + 1;
        let south = Step { node: 1 << column_bits, cell: stride };
        Self {
            cells,
            origin: (row % 3 * stride + column % 3).wrapping_sub(3 * stride),
            row_correction: (3 * stride).wrapping_sub(3 << column_bits),
            column_bits,
            column_mask: (1 << column_bits) - 1,
            steps: [south.back(), Step::EAST, south, Step::EAST.back()],
            rows,
            columns,
            goal: ((row / 3 + 1) << column_bits) + column / 3,
        }
    }

    /// A vector indexed by node: `inside` on the lattice, and `border` one step off it.
    pub(crate) fn map<T: Copy>(&self, inside: T, border: T) -> Result<Vec<T>, TryReserveError> {
        let width = 1 << self.column_bits;
        let mut map = Vec::new();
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
    pub(super) fn step(&self, direction: Direction) -> Step {
        self.steps[direction as usize]
    }

    #[inline]
    pub(crate) fn neighbour(&self, node: Node, direction: Direction) -> Node {
        self.step(direction).node(node)
    }

    /// Whether a node that is at most one step off the lattice is on it.
    pub(super) fn contains(&self, node: Node) -> bool {
        (self.node(0, 0)..self.node(self.rows, 0)).contains(&node)
            && self.place(node).1 < self.columns
    }

    /// The node's index in the board's cells.
    #[inline]
    pub(crate) fn index(&self, node: Node) -> usize {
        let correction = (node >> self.column_bits).wrapping_mul(self.row_correction);
        self.origin.wrapping_add(correction).wrapping_add(3 * node)
    }

    #[inline]
    pub(crate) fn is_start(&self, index: usize) -> bool {
        self.cells[index] == b'b'
    }

    /// Whether the block can roll from the cell at `index` to the next node in `direction`, which
    /// must be on the lattice.
    #[inline]
    pub(crate) fn can_step(&self, index: usize, direction: Direction) -> bool {
        self.can_roll(self.step(direction).cells(index))
    }

    /// Whether the block can lie on the first two of these cells, and then stand on the third.
    #[inline]
    pub(super) fn can_roll(&self, [near, far, next]: [usize; 3]) -> bool {
        let is_solid = |index: usize| self.cells[index] & SOLID != 0;
        is_solid(next) && (is_solid(far) || is_solid(near))
    }
}
