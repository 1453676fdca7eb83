//! The slot bound against true distances, and its vector form against its plain one.

#[allow(dead_code)]
#[path = "../../../../../tests/support/simulator.rs"]
mod simulator;

use std::collections::HashSet;

use fearless_simd::Level;

use super::homes::{Homes, LOOSE};
use super::score::{BLOCK, Bytes, Scorer, Verdicts};
use super::tables::{MOST_LINES, Slots, at};
use crate::loopover::methods::lanes::levels;
use crate::loopover::model::{Axis, Board, Goal, Matched, Measure, Random, Shape};
use crate::loopover::search::Meter;
use simulator::Grid;

const MEASURES: [Measure; 2] = [Measure::Shifts, Measure::Drags];

fn board(grid: &Grid, measure: Measure) -> Board {
    let shape = Shape { rows: grid.rows(), columns: grid.columns };
    let homes = grid.tiles.iter().map(|&tile| shape.place(tile as u32)).collect();
    // The slot bound does not go by parity.
    Board::new(Goal::Distinct(Matched { shape, homes, is_odd: false }), measure)
}

/// The board's homes, with the first few tiles loose.
fn homes(board: &Board, loose: usize) -> Homes<'_> {
    let mut homes = Homes::new(board).unwrap();
    let tiles = homes.homes.to_mut().iter_mut();
    tiles.filter(|home| board.shape.index(**home) < loose).for_each(|home| *home = LOOSE);
    homes
}

fn bound(grid: &Grid, measure: Measure, loose: usize) -> [usize; 2] {
    homes(&board(grid, measure), loose).bound(&mut Meter::default()).unwrap().map(|moves| moves.0)
}

/// Every board up to some distance, four bits to a tile. Gives how many there are.
fn check_by_breadth(rows: usize, columns: usize, deepest: usize, measure: Measure) -> usize {
    let (solved, mut moves) = (Grid::solved(rows, columns), HashSet::new());
    for (way, lines) in [('L', rows), ('R', rows), ('U', columns), ('D', columns)] {
        let longest = if measure == Measure::Drags { rows * columns / lines - 1 } else { 1 };
        for (line, amount) in (0..lines).flat_map(|line| (1..=longest).map(move |n| (line, n))) {
            let mut grid = solved.clone();
            grid.drag(way, line, amount);
            moves.insert(grid.tiles);
        }
    }
    let tile = |board: u64, cell: usize| board >> (4 * cell) & 15;
    let after = |board, from: &[usize]| from.iter().rfold(0, |sum, &at| sum << 4 | tile(board, at));
    let (mut last, mut layer) = (Vec::new(), vec![after(0xfedc_ba98_7654_3210, &solved.tiles)]);
    let mut count = 0;
    for distance in 0.. {
        for &packed in &layer {
            let tiles = (0..rows * columns).map(|cell| tile(packed, cell) as usize).collect();
            let (grid, least) = (Grid { columns, tiles }, usize::from(distance > 0));
            let [across, down] = bound(&grid, measure, 0);
            assert!((least..=distance).contains(&(across + down)), "{grid:?} in {measure:?}");
        }
        count += layer.len();
        if distance == deepest || layer.is_empty() {
            break;
        }
        let children = |&board: &u64| moves.iter().map(move |from| after(board, from));
        let mut next = Vec::from_iter(layer.iter().flat_map(children));
        next.sort_unstable();
        next.dedup();
        next.retain(|board| [&last, &layer].iter().all(|seen| seen.binary_search(board).is_err()));
        (last, layer) = (layer, next);
    }
    count
}

#[test]
fn it_holds_on_every_tiny_board() {
    for measure in MEASURES {
        for (rows, columns, count) in [(2, 2, 24), (2, 3, 720), (4, 2, 40_320), (3, 3, 181_440)] {
            assert_eq!(check_by_breadth(rows, columns, usize::MAX, measure), count);
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn it_holds_on_every_2x5_board_and_millions_of_3x4() {
    for (measure, deepest) in [(Measure::Shifts, 7), (Measure::Drags, 6)] {
        assert_eq!(check_by_breadth(2, 5, usize::MAX, measure), 3_628_800);
        for (rows, columns) in [(3, 4), (4, 3)] {
            assert!(check_by_breadth(rows, columns, deepest, measure) > 2_000_000);
        }
    }
}

/// Moves of one kind are few, and those of the other many, which is the hardest test of one axis.
fn check_walks(walks: usize) {
    let (mut random, mut tight) = (Random::new(walks as u64), 0);
    for (rows, columns) in (2..=12).flat_map(|rows| (2..=12).map(move |columns| (rows, columns))) {
        for walk in 0..walks {
            let (measure, rare) = (MEASURES[walk % 2], walk / 2 % 2);
            let (mut grid, mut counts) = (Grid::solved(rows, columns), [0; 2]);
            let (loose, odds) =
                ([0, 0, 1, rows][random.below(4)], 1 + random.below(rows + columns));
            while counts[rare] < 12 {
                let axis = if random.below(odds + 1) == 0 { rare } else { 1 - rare };
                let (lines, length) = [(rows, columns), (columns, rows)][axis];
                let amount =
                    if measure == Measure::Drags { 1 + random.below(length - 1) } else { 1 };
                grid.drag(
                    [['L', 'R'], ['U', 'D']][axis][random.below(2)],
                    random.below(lines),
                    amount,
                );
                counts[axis] += 1;
                if axis == rare {
                    let found = bound(&grid, measure, loose);
                    assert!(found[0] <= counts[0] && found[1] <= counts[1], "{grid:?}, {counts:?}");
                    tight += usize::from(counts[rare] > 2 && found[rare] == counts[rare]);
                }
            }
        }
    }
    assert!(tight > 100 * walks, "only {tight} bounds were reached");
}

#[test]
fn it_holds_along_random_walks_of_every_shape() {
    check_walks(24);
}

#[test]
#[ignore = "takes a minute"]
fn it_holds_along_many_random_walks() {
    check_walks(2000);
}

#[test]
fn every_instruction_set_scores_a_move_as_the_plain_bound_does() {
    let mut random = Random::new(1);
    let sides = [2, 3, 4, 5, 6, 9, MOST_LINES];
    for (case, (rows, columns)) in sides.iter().flat_map(|&a| sides.map(|b| (a, b))).enumerate() {
        for measure in MEASURES {
            // From nearly solved to random, and as many as end part-way through a vector.
            let count = if rows * columns <= 25 { BLOCK - case % 5 } else { 3 };
            let grids = Vec::from_iter((0..count).map(|index| {
                let mut grid = Grid::solved(rows, columns);
                for _ in 0..[1, 4, 200][index % 3] {
                    grid.drag('L', random.below(rows), 1 + random.below(columns - 1));
                    grid.drag('U', random.below(columns), 1 + random.below(rows - 1));
                }
                grid
            }));
            let score = |level| scores(&grids, measure, case % 3, level);
            let found = score(Level::fallback());
            assert!(levels().into_iter().all(|level| score(level) == found));
            assert_eq!(found, plain_scores(&grids, measure, case % 3), "{rows}x{columns}");
        }
    }
}

fn slots(board: &Board, loose: usize) -> Slots<'_> {
    Slots::new(&homes(board, loose), &mut Meter::default()).unwrap()
}

/// For each board and move, the change in the sum.
fn scores(grids: &[Grid], measure: Measure, loose: usize, level: Level) -> Vec<i64> {
    let mut records = Vec::new();
    for grid in grids {
        let board = board(grid, measure);
        let Slots { mut root, sums, .. } = slots(&board, loose);
        root[at::SUM[0]..][..2].copy_from_slice(&sums.map(|sum| sum as u8));
        records.extend(root);
    }
    let board = board(&grids[0], measure);
    let slots = Slots { level, ..slots(&board, loose) };
    let moves = slots.singles.len();
    let mut out = Verdicts { changes: vec![Bytes::ZERO; moves], allowed: vec![0; moves] };
    Scorer::new(&slots).unwrap().score(&slots, &records, slots.root.len(), &mut out);
    let of_board = |lane| out.changes.iter().map(move |change: &Bytes| change.0[lane] as i8 as i64);
    (0..grids.len()).flat_map(of_board).collect()
}

fn plain_scores(grids: &[Grid], measure: Measure, loose: usize) -> Vec<i64> {
    let sum = |grid: &Grid, axis| {
        homes(&board(grid, measure), loose).sum(axis, &mut Meter::default()).unwrap() as i64
    };
    let (first, mut changes) = (board(&grids[0], measure), Vec::new());
    let singles = slots(&first, loose).singles;
    for (grid, drag) in grids.iter().flat_map(|grid| singles.iter().map(move |it| (grid, it.drag)))
    {
        let mut child = grid.clone();
        let way = [['L', 'R'], ['U', 'D']][drag.axis as usize][usize::from(drag.amount > 0)];
        child.drag(way, drag.line.into(), drag.amount.unsigned_abs() as usize);
        let [own, other] =
            [drag.axis, Axis::other(drag.axis)].map(|axis| sum(&child, axis) - sum(grid, axis));
        assert_eq!(other, 0);
        changes.push(own);
    }
    changes
}
