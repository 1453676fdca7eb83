//! The cells where the block can stand upright, seen directly in the board's text.
//!
//! Tipping over and standing up again moves the block three cells, so it only ever stands a
//! multiple of three from the goal in both directions. Those cells are the lattice's nodes.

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

/// A place on the lattice, counted in nodes from the top left one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) row: u16,
    pub(crate) column: u16,
}

impl Node {
    /// The next node in this direction. Off the lattice, a coordinate is too large.
    #[inline]
    pub(crate) fn step(self, way: Way) -> Self {
        let (down, right) = way.vector();
        Self {
            row: self.row.wrapping_add_signed(down),
            column: self.column.wrapping_add_signed(right),
        }
    }

    #[inline]
    pub(super) fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.column.abs_diff(other.column))
    }
}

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
        Self::ALL[usize::from(bits & 3)]
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::from_bits(self as u8 + 2)
    }

    #[inline]
    fn vector(self) -> (i16, i16) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lattice<'a> {
    /// The board's cells from the top left node on.
    cells: &'a [u8],
    origin: usize,
    stride: usize,
    pub(super) rows: u16,
    pub(super) columns: u16,
    pub(crate) goal: Node,
}

impl<'a> Lattice<'a> {
    pub(crate) fn new(board: Board<'a>) -> Self {
        let (row, column) = (board.goal / board.stride, board.goal % board.stride);
        let origin = row % 3 * board.stride + column % 3;
        Self {
            cells: &board.cells[origin..],
            origin,
            stride: board.stride,
            rows: (board.rows - row % 3).div_ceil(3) as u16,
            columns: (board.columns - column % 3).div_ceil(3) as u16,
            goal: Node { row: (row / 3) as u16, column: (column / 3) as u16 },
        }
    }

    pub(crate) fn node_count(&self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    /// The node's number, below [`Self::node_count`].
    #[inline]
    pub(crate) fn number(&self, node: Node) -> usize {
        usize::from(node.row) * usize::from(self.columns) + usize::from(node.column)
    }

    #[inline]
    pub(crate) fn contains(&self, node: Node) -> bool {
        node.row < self.rows && node.column < self.columns
    }

    #[inline]
    fn offset(&self, node: Node) -> usize {
        3 * (usize::from(node.row) * self.stride + usize::from(node.column))
    }

    /// The node's index in the board's cells.
    pub(crate) fn index(&self, node: Node) -> usize {
        self.origin + self.offset(node)
    }

    #[inline]
    pub(crate) fn is_start(&self, node: Node) -> bool {
        self.cells[self.offset(node)] == b'b'
    }

    /// The cells of one row from the node in column `first` to the one in column `last`.
    pub(super) fn span(&self, row: u16, first: u16, last: u16) -> &'a [u8] {
        &self.cells
            [self.offset(Node { row, column: first })..=self.offset(Node { row, column: last })]
    }

    /// The index and content of the next three cells, which must be on the board.
    #[inline]
    pub(super) fn ahead(&self, node: Node, way: Way) -> [(usize, u8); 3] {
        let (down, right) = way.vector();
        let step = isize::from(down) * self.stride as isize + isize::from(right);
        let cell = |steps: isize| {
            let offset = self.offset(node).wrapping_add_signed(steps * step);
            (self.origin + offset, self.cells[offset])
        };
        [cell(1), cell(2), cell(3)]
    }

    /// Whether the block can roll from a node to the next, which must be on the lattice.
    #[inline]
    pub(crate) fn is_open(&self, node: Node, way: Way) -> bool {
        let [(_, near), (_, far), (_, next)] = self.ahead(node, way);
        (next != b'H') & ((near != b'H') | (far != b'H'))
    }
}
