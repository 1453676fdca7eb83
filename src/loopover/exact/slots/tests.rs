//! The slot bound against true distances, its vector form against its plain one, and its passes
//! against known solutions.

use std::collections::{BTreeMap, HashSet};

use fearless_simd::Level;

use super::field::{BLOCK, Field};
use super::homes::{Homes, LOOSE};
use super::score::Scorer;
use super::tables::{MAX_LINES, MIN_RETURNING_LINE, Slots};
use crate::instruction_sets::levels;
use crate::loopover::exact::deepening::Deepening;
use crate::loopover::exact::tests::play;
use crate::loopover::exact::tests::simulator::Grid;
use crate::loopover::exact::tests::size::sample_or_whole;
use crate::loopover::exact::tree::{Pass, Tree};
use crate::loopover::model::{Axis, Board, Drag, Goal, Matched, Measure, Random, Shape};
use crate::loopover::search::Meter;

const MEASURES: [Measure; 2] = [Measure::Shifts, Measure::Drags];

fn board(grid: &Grid, measure: Measure) -> Board {
    let shape = Shape { rows: grid.rows(), columns: grid.columns };
    let homes = grid.tiles.iter().map(|&tile| shape.place(tile as u32)).collect();
    // The slot bound does not go by parity.
    Board::new(Goal::Distinct(Matched { shape, homes, is_odd: false }), measure)
}

/// The board's homes, with the first `loose` tiles made loose.
fn homes(board: &Board, loose: usize) -> Homes<'_> {
    let mut homes = Homes::new(board).unwrap();
    let tiles = homes.homes.to_mut().iter_mut();
    tiles.filter(|home| board.shape.index(**home) < loose).for_each(|home| *home = LOOSE);
    homes
}

fn bound(grid: &Grid, measure: Measure, loose: usize) -> [usize; 2] {
    homes(&board(grid, measure), loose).bound(&mut Meter::default()).unwrap().map(|moves| moves.0)
}

fn any_drag(random: &mut Random, grid: &Grid, measure: Measure, axis: usize) -> Drag {
    let (lines, length) = [(grid.rows(), grid.columns), (grid.columns, grid.rows())][axis];
    let amount = (1 + random.below(measure.reach(length))) as i32 * [-1, 1][random.below(2)];
    Drag { axis: Axis::BOTH[axis], line: random.below(lines) as u16, amount }
}

/// A line goes and comes back. In between, one line crosses it, and those beside it may move.
fn a_return(random: &mut Random, grid: &Grid, measure: Measure, axis: usize) -> Vec<Drag> {
    let mut drags =
        Vec::from_iter([axis, 1 - axis].map(|axis| any_drag(random, grid, measure, axis)));
    for _ in 0..random.below(3) {
        let [beside, crossing] = [axis, 1 - axis].map(|axis| any_drag(random, grid, measure, axis));
        if beside.line != drags[0].line {
            drags.extend([beside, Drag { line: drags[1].line, ..crossing }]);
        }
    }
    drags.push(drags[0].inverse());
    drags
}

/// Checks the bound on every board up to `deepest` moves from solved, and returns how many there
/// are. A board is packed with four bits to a tile.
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
            let grid = Grid { columns, tiles };
            let least = usize::from(distance > 0);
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
fn the_bound_holds_on_every_tiny_board() {
    for measure in MEASURES {
        for (rows, columns, count) in [(2, 2, 24), (2, 3, 720), (4, 2, 40_320), (3, 3, 181_440)] {
            assert_eq!(check_by_breadth(rows, columns, usize::MAX, measure), count);
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_bound_holds_on_every_2x5_board_and_millions_of_3x4() {
    for (measure, deepest) in [(Measure::Shifts, 7), (Measure::Drags, 6)] {
        assert_eq!(check_by_breadth(2, 5, usize::MAX, measure), 3_628_800);
        for (rows, columns) in [(3, 4), (4, 3)] {
            assert!(check_by_breadth(rows, columns, deepest, measure) > 2_000_000);
        }
    }
}

/// Checks the bound along random walks. Moves along one axis are few, and along the other many,
/// which is the hardest test of one axis. On lines that are long enough, some walks have a return,
/// which must cost a move that the bound misses.
#[test]
fn the_bound_holds_along_random_walks_of_every_shape() {
    let walks: usize = sample_or_whole(24, 2000);
    let mut random = Random::new(walks as u64);
    // How often the bound was exact, in walks without a return and with one.
    let mut tight = [0; 2];
    for (rows, columns) in (2..=12).flat_map(|rows| (2..=12).map(move |columns| (rows, columns))) {
        for walk in 0..walks {
            let measure = MEASURES[walk % 2];
            let rare = walk / 2 % 2;
            let mut grid = Grid::solved(rows, columns);
            let mut counts = [0; 2];
            let loose = [0, 0, 1, rows][random.below(4)];
            let odds = 1 + random.below(rows + columns);
            let mut return_at =
                ([columns, rows][rare] >= MIN_RETURNING_LINE).then(|| random.below(24));
            let mut has_return = false;
            while counts[rare] < 12 {
                let axis = if random.below(odds + 1) == 0 { rare } else { 1 - rare };
                let mut drags = vec![any_drag(&mut random, &grid, measure, axis)];
                if axis == rare && return_at.take_if(|at| *at == counts[rare]).is_some() {
                    drags = a_return(&mut random, &grid, measure, axis);
                    has_return = true;
                }
                for drag in drags {
                    play(&mut grid, drag);
                    counts[drag.axis as usize] += 1;
                }
                if axis == rare {
                    let mut found = bound(&grid, measure, loose);
                    found[rare] += usize::from(has_return);
                    assert!(found[0] <= counts[0] && found[1] <= counts[1], "{grid:?}, {counts:?}");
                    tight[usize::from(has_return)] +=
                        usize::from(counts[rare] > 2 && found[rare] == counts[rare]);
                }
            }
        }
    }
    assert!(tight[0] > 100 * walks && tight[1] > walks, "only {tight:?} bounds were reached");
}

/// The first solution that a full pass finds, and how many boards it saw.
fn full_pass(slots: &Slots<'_>, pass: &Pass) -> (Option<Vec<Drag>>, u64) {
    let mut worker = slots.worker().unwrap();
    slots.start(&mut worker, pass).unwrap();
    let seen = slots.traverse(&mut worker, pass, None, u64::MAX).unwrap();
    (Slots::solution(&worker).map(<[Drag]>::to_vec), seen)
}

/// A short scramble is mostly the only way back, so a pass that loses any sort of list fails here.
#[test]
fn every_instruction_sets_full_pass_undoes_any_scramble_of_its_length() {
    let scrambles: usize = sample_or_whole(150, 6000);
    let mut random = Random::new(scrambles as u64);
    let shapes = [(5, 5), (4, 4), (4, 5), (5, 4), (3, 4), (6, 3), (2, 7), (6, 6), (7, 9), (15, 15)];
    for case in 0..scrambles {
        let (rows, columns) = shapes[case / 2 % shapes.len()];
        let measure = MEASURES[case % 2];
        let (mut grid, mut drags) = (Grid::solved(rows, columns), Vec::new());
        let least = 3 + random.below(if measure == Measure::Drags || rows > 6 { 4 } else { 8 });
        while drags.len() < least {
            let axis = random.below(2);
            match random.below(least) {
                0 => drags.extend(a_return(&mut random, &grid, measure, axis)),
                _ => drags.push(any_drag(&mut random, &grid, measure, axis)),
            }
        }
        drags.truncate(least + 1);
        drags.iter().for_each(|&drag| play(&mut grid, drag));
        let Goal::Distinct(tiles) = board(&grid, measure).goal else { unreachable!() };
        let board =
            Board::new(Goal::Distinct(Matched::new(tiles.shape, tiles.homes).unwrap()), measure);
        let pass = Deepening::new(&board, slots(&board, 0)).unwrap().pass;
        let pass = Pass { length: drags.len() as u32, first_moves: None, ..pass };
        let found = full_pass(&slots(&board, 0), &pass);
        if case % 7 == 0 {
            let at = |level| full_pass(&Slots { level, ..slots(&board, 0) }, &pass);
            assert!(levels().into_iter().all(|level| at(level) == found), "{drags:?}");
        }
        let moves = found.0.unwrap_or_else(|| panic!("{rows}x{columns} in {measure:?}: {drags:?}"));
        moves.iter().for_each(|&drag| play(&mut grid, drag));
        assert!(moves.len() <= drags.len() && grid.tiles.is_sorted(), "{drags:?}, {moves:?}");
    }
}

/// The drags as a search lists them: each parallel run has its lines in order, each line goes the
/// short way round, and half a turn goes forward.
fn in_order(drags: &[Drag], grid: &Grid, measure: Measure) -> Vec<Drag> {
    let mut runs: Vec<(Axis, BTreeMap<u16, i32>)> = Vec::new();
    let length_of = |axis| [grid.columns, grid.rows()][axis as usize] as i32;
    for drag in drags {
        if runs.last().is_none_or(|&(axis, _)| axis != drag.axis) {
            runs.push((drag.axis, BTreeMap::new()));
        }
        let turns = &mut runs.last_mut().unwrap().1;
        let turn = turns.entry(drag.line).or_default();
        *turn = (*turn + drag.amount).rem_euclid(length_of(drag.axis));
        turns.retain(|_, turn| *turn != 0);
        runs.pop_if(|(_, turns)| turns.is_empty());
    }
    let mut list = Vec::new();
    for (axis, turns) in runs {
        for (line, turn) in turns {
            let amount = if 2 * turn > length_of(axis) { turn - length_of(axis) } else { turn };
            list.extend(match measure {
                Measure::Drags => vec![Drag { axis, line, amount }],
                Measure::Shifts => vec![
                    Drag { axis, line, amount: amount.signum() };
                    amount.unsigned_abs() as usize
                ],
            });
        }
    }
    list
}

/// Each planted list must itself come out of the pass, from one end or the other, so that another
/// solution cannot hide its loss. Many lists have a return, on short lines too.
#[test]
fn a_planted_list_survives_a_full_pass() {
    let lists: usize = sample_or_whole(1500, 30_000);
    let mut random = Random::new(lists as u64);
    let shapes = [(5, 5), (4, 4), (4, 5), (3, 4), (4, 3), (3, 3), (6, 3), (2, 7), (6, 6), (7, 9)];
    for case in 0..lists {
        let (rows, columns) = shapes[case / 2 % shapes.len()];
        let measure = MEASURES[case % 2];
        let (mut grid, mut drags) = (Grid::solved(rows, columns), Vec::new());
        let length = 4 + random.below(if measure == Measure::Drags || rows > 5 { 3 } else { 5 });
        while drags.len() < length {
            let axis = random.below(2);
            match random.below(4) {
                0 => drags.extend(a_return(&mut random, &grid, measure, axis)),
                _ => drags.push(any_drag(&mut random, &grid, measure, axis)),
            }
        }
        let planted = in_order(&drags[..length], &grid, measure);
        if planted.is_empty() {
            continue;
        }
        planted.iter().rev().for_each(|drag| play(&mut grid, drag.inverse()));
        let Goal::Distinct(tiles) = board(&grid, measure).goal else { unreachable!() };
        let board =
            Board::new(Goal::Distinct(Matched::new(tiles.shape, tiles.homes).unwrap()), measure);
        let slots = || slots(&board, 0);
        let pass = Deepening::new(&board, slots()).unwrap().pass;
        // A pass must find shorter lists too.
        let pass = Pass {
            length: (planted.len() + usize::from(case % 5 == 0)) as u32,
            first_moves: None,
            ..pass
        };
        let slots = slots();
        let mut worker = slots.worker().unwrap();
        slots.start(&mut worker, &pass).unwrap();
        while Slots::solution(&worker) != Some(&planted) {
            assert!(!Slots::is_idle(&worker), "{rows}x{columns} in {measure:?} lost {planted:?}");
            slots.traverse(&mut worker, &pass, None, u64::MAX).unwrap();
        }
    }
}

#[test]
fn every_instruction_set_scores_a_move_as_the_plain_bound_does() {
    let mut random = Random::new(1);
    let sides = [2, 3, 4, 5, 6, 9, MAX_LINES];
    for (case, (rows, columns)) in sides.iter().flat_map(|&a| sides.map(|b| (a, b))).enumerate() {
        for measure in MEASURES {
            // From nearly solved to random, with counts that end part of the way through a vector.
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
            let found = score(Level::baseline());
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
    let (mut tiles, mut sums) = (vec![Field::ZERO; 2 * grids[0].tiles.len()], [Field::ZERO; 2]);
    for (lane, grid) in grids.iter().enumerate() {
        let board = board(grid, measure);
        let slots = slots(&board, loose);
        tiles.iter_mut().zip(slots.roots).for_each(|(field, ends)| field.0[lane] = ends[0]);
        sums.iter_mut().zip(slots.sums).for_each(|(field, sum)| field.0[lane] = sum as u8);
    }
    let board = board(&grids[0], measure);
    let slots = Slots { level, ..slots(&board, loose) };
    let (mut scorer, mut changes) = (Scorer::new(&slots).unwrap(), Vec::new());
    for (along, sum) in slots.axes.iter().zip(&sums) {
        changes.extend_from_slice(scorer.score(&slots, along, &tiles, sum, grids.len()));
    }
    let of_board = |lane| changes.iter().map(move |change: &Field| change.0[lane] as i8 as i64);
    (0..grids.len()).flat_map(of_board).collect()
}

fn plain_scores(grids: &[Grid], measure: Measure, loose: usize) -> Vec<i64> {
    let sum = |grid: &Grid, axis| {
        homes(&board(grid, measure), loose).sum(axis, &mut Meter::default()).unwrap() as i64
    };
    let (first, mut changes) = (board(&grids[0], measure), Vec::new());
    let axes = slots(&first, loose).axes;
    let drags = axes.iter().flat_map(|along| along.moves.iter().map(|&number| along.drag(number)));
    for (grid, drag) in grids.iter().flat_map(|grid| drags.clone().map(move |drag| (grid, drag))) {
        let mut child = grid.clone();
        play(&mut child, drag);
        let [own, other] =
            [drag.axis, Axis::other(drag.axis)].map(|axis| sum(&child, axis) - sum(grid, axis));
        assert_eq!(other, 0);
        changes.push(own);
    }
    changes
}
