//! Undoes a light scramble on a board of any size.
//!
//! On a large board, a shift that undoes one of the scramble's brings a whole line nearer to home,
//! and any other carries a whole line away. So distance from home is guide enough. Only misplaced
//! tiles are stored, and a narrow beam settles the order of shifts that cross. What is left over
//! goes to `insertion`.

use super::insertion::Draft;
use crate::loopover::model::{Axis, Board, Move, Place, Random, Shape, Shift, carried};
use crate::loopover::search::{Search, Step};
use crate::memory::{Fallible, TryGrow, collected, filled, reserved};

/// The most misplaced tiles that all the boards of one depth may hold, which bounds the memory.
const MAX_TILES_KEPT: usize = 1 << 20;
const MAX_WIDTH: usize = 2048;

/// The work for one misplaced tile of one board at one depth, in about nanoseconds.
const WORK_PER_TILE: u64 = 16;

/// The work of finding the misplaced tiles, for each tile of the board.
const READING_WORK_PER_TILE: u64 = 4;

/// The descent is expected to go this many times as deep as the lower bound.
const DEPTH_PER_BOUND: u64 = 2;

/// How many children are built for each that is kept, as many turn out to be the same.
const BUILT_PER_KEPT: usize = 4;

/// About what mending one misplaced tile costs, in moves.
const MOVES_PER_MISPLACED: usize = 2;

/// Tracing an ending's strays back through its path may take one part in this many of the work.
const TRACING_PARTS: u64 = 32;

/// How many of the boards where the descent ends become drafts.
const ENDINGS: usize = 8;

struct Node {
    path: Vec<Move>,
    /// The place and home of each misplaced tile.
    misplaced: Vec<(Place, Place)>,
    score: i64,
    hash: u64,
}

/// The widest descent that takes about `work` nanoseconds, which may be 0.
pub(crate) fn width_for(board: &Board, lower_bound: usize, work: u64) -> usize {
    if work < READING_WORK_PER_TILE * board.shape.tiles() as u64 {
        return 0;
    }
    let (size, depth) = (size(board), DEPTH_PER_BOUND * (lower_bound as u64 + 1));
    ((work / (WORK_PER_TILE * size as u64) / depth) as usize)
        .min(MAX_TILES_KEPT / size)
        .min(MAX_WIDTH)
}

fn is_misplaced(&(place, home): &(Place, Place)) -> bool {
    place != home
}

/// What one board costs to handle, counted in misplaced tiles.
fn size(board: &Board) -> usize {
    let lines = board.shape.rows + board.shape.columns;
    board.tiles().filter(is_misplaced).take(MAX_TILES_KEPT).count() + lines
}

/// Drafts for the board, from a descent of this width.
pub(crate) fn drafts(
    board: &Board,
    width: usize,
    work: u64,
    search: &mut Search<'_>,
) -> Step<Vec<Draft>> {
    let (shape, cost) = (board.shape, WORK_PER_TILE * size(board) as u64);
    let misplaced = collected(board.tiles().filter(is_misplaced))?;
    let score = misplaced.iter().map(|&(place, home)| tile_score(shape, place, home)).sum();
    let mut nodes = collected([Node { path: Vec::new(), misplaced, score, hash: 0 }])?;
    let mut endings: Vec<Node> = Vec::new();
    let mut boards_left = work / cost;
    while !nodes.is_empty() && boards_left > 0 {
        let mut children = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            search.poll()?;
            children.try_extend(
                improving_moves(shape, node)?.map(|(score, single)| (score, index, single)),
            )?;
        }
        children.sort_unstable_by_key(|&(score, index, single)| {
            (score, index, single.direction as u16, single.index)
        });
        let mut next: Vec<Node> = reserved(width)?;
        for &(score, index, single) in children.iter().take(BUILT_PER_KEPT * width) {
            search.poll()?;
            boards_left = boards_left.saturating_sub(1);
            let child = nodes[index].child(shape, single, score)?;
            if !next
                .iter()
                .rev()
                .take_while(|known| known.score == score)
                .any(|known| known.hash == child.hash)
            {
                next.push(child);
            }
            if next.len() == width {
                break;
            }
        }
        endings.try_extend(std::mem::replace(&mut nodes, next).into_iter().take(ENDINGS))?;
        endings.sort_unstable_by_key(|node| {
            (
                node.path.len() + MOVES_PER_MISPLACED * node.misplaced.len(),
                node.hash,
                node.path.len(),
            )
        });
        endings.truncate(ENDINGS);
    }
    let mut drafts = Vec::new();
    for node in endings
        .iter()
        .filter(|node| (node.path.len() * node.misplaced.len()) as u64 <= work / TRACING_PARTS)
    {
        search.poll()?;
        drafts.try_extend(node.draft(shape)?)?;
    }
    Ok(drafts)
}

/// Being misplaced at all counts as much as one cell of distance.
#[inline]
fn tile_score(shape: Shape, place: Place, home: Place) -> i64 {
    i64::from(shape.gap(Axis::Row, place, home).abs() + shape.gap(Axis::Column, place, home).abs())
        + i64::from(place != home)
}

/// The moves that lower the node's score, each with the new score.
fn improving_moves(shape: Shape, node: &Node) -> Fallible<impl Iterator<Item = (i64, Move)>> {
    // Start as if every tile on the line were at home, and correct that for those that are not.
    let leaving_home = 2;
    let totals = |axis| {
        filled([node.score + leaving_home * shape.length(axis) as i64; 2], shape.lines(axis))
    };
    let mut scores = [totals(Axis::Row)?, totals(Axis::Column)?];
    for &(place, home) in &node.misplaced {
        let here = tile_score(shape, place, home);
        for axis in Axis::BOTH {
            let line = place.line(axis);
            for (score, amount) in scores[axis as usize][usize::from(line)].iter_mut().zip([-1, 1])
            {
                *score +=
                    tile_score(shape, carried(shape, place, Shift { axis, line, amount }), home)
                        - here
                        - leaving_home;
            }
        }
    }
    let limit = node.score;
    let moves = Axis::BOTH.into_iter().zip(scores).flat_map(|(axis, lines)| {
        lines.into_iter().enumerate().flat_map(move |(line, [backward, forward])| {
            [(backward, Move::new(axis, line, false)), (forward, Move::new(axis, line, true))]
        })
    });
    Ok(moves.filter(move |&(score, _)| score < limit))
}

impl Node {
    fn child(&self, shape: Shape, single: Move, score: i64) -> Fallible<Self> {
        let (axis, length) = (single.axis(), shape.length(single.axis()));
        let place_at = |along: usize| match axis {
            Axis::Row => Place { row: single.index, column: along as u16 },
            Axis::Column => Place { row: along as u16, column: single.index },
        };
        let mut line = collected((0..length).map(|along| (place_at(along), place_at(along))))?;
        let mut misplaced = reserved(self.misplaced.len() + length)?;
        for &(place, home) in &self.misplaced {
            if place.line(axis) == single.index {
                line[usize::from(place.along(axis))].1 = home;
            } else {
                misplaced.push((place, home));
            }
        }
        let mut hash = self.hash;
        let key = |place: Place, home: Place| {
            Random::new((shape.index(place) as u64) << 32 | shape.index(home) as u64).next()
        };
        for (place, home) in line {
            let next = carried(shape, place, single.into());
            hash ^= key(place, home) ^ key(next, home);
            misplaced.extend((next != home).then_some((next, home)));
        }
        let path = collected(self.path.iter().copied().chain([single]))?;
        Ok(Self { path, misplaced, score, hash })
    }

    /// An odd board first needs one more shift of an even line. That of a misplaced tile is as good
    /// as any.
    fn draft(&self, shape: Shape) -> Fallible<Option<Draft>> {
        let draft = |node: &Self| Draft::of_ending(shape, &node.path, &node.misplaced);
        if let Some(draft) = draft(self)? {
            return Ok(Some(draft));
        }
        let axis = Axis::BOTH
            .into_iter()
            .filter(|&axis| shape.shift_is_odd(axis))
            .min_by_key(|&axis| shape.length(axis));
        match (axis, self.misplaced.first()) {
            (Some(axis), Some((place, _))) => {
                draft(&self.child(shape, Move::new(axis, place.line(axis).into(), true), 0)?)
            }
            _ => Ok(None),
        }
    }
}
