//! The block solver against a brute force.

use std::collections::{BTreeSet, HashMap, VecDeque};

use puzzles::ErrorKind;
use puzzles::block::{Cell, find_holes, find_route, min_holes};

use crate::roller::{Floor, Place};
use crate::{Dice, cases};

fn count(board: &str) -> i32 {
    match min_holes(board) {
        Err(error) if error.kind() == ErrorKind::Impossible => -1,
        count => count.unwrap() as i32,
    }
}

fn place(cell: &Cell) -> Place {
    (cell.row as i32, cell.column as i32)
}

fn random_board(
    dice: &mut Dice,
    rows: usize,
    columns: usize,
    holes: usize,
    starts: usize,
) -> String {
    let mut cells = vec![b'.'; rows * columns];
    cells.iter_mut().filter(|_| dice.below(100) < holes).for_each(|cell| *cell = b'H');
    let mut middling = |side: usize| (dice.below(side) + dice.below(side)) / 2;
    let (row, column) = (middling(rows), middling(columns));
    // Only starts where the block can stand on its way to the goal can win.
    for _ in 0..starts {
        let (down, right) =
            (row % 3 + 3 * dice.below(rows / 3 + 1), 3 * dice.below(columns / 3 + 1));
        if down < rows && column % 3 + right < columns {
            cells[down * columns + column % 3 + right] = b'b';
        }
    }
    let goal = row * columns + column;
    cells[(goal + 1 + dice.below(rows * columns - 1)) % (rows * columns)] = b'b';
    cells[goal] = b'$';
    String::from_utf8(cells.chunks(columns).collect::<Vec<_>>().join(&b'\n')).unwrap()
}

fn check_holes(board: &str, expected: i32) {
    assert_eq!(count(board), expected, "\n{board}");
    if expected < 0 {
        return assert_eq!(find_holes(board).unwrap_err().kind(), ErrorKind::Impossible);
    }
    let (holes, mut floor) = (find_holes(board).unwrap(), Floor::parse(board));
    assert!(holes.is_sorted() && holes.len() == expected as usize, "{holes:?}\n{board}");
    for hole in holes.iter().map(place) {
        assert_eq!(floor.at(hole), b'.', "{hole:?}\n{board}");
        floor.set(hole, b'H');
    }
    assert!(floor.shortest_win().is_none(), "{holes:?} do not block\n{board}");
}

fn check_route(board: &str) {
    let floor = Floor::parse(board);
    let Some(win) = floor.shortest_win() else {
        return assert_eq!(find_route(board).unwrap_err().kind(), ErrorKind::Impossible);
    };
    let route: Vec<_> = find_route(board).unwrap().iter().map(place).collect();
    assert_eq!(2 * route.len() - 1, win.len(), "\n{board}");
    assert_eq!((floor.at(route[0]), floor.at(route[route.len() - 1])), (b'b', b'$'));
    for pair in route.windows(2) {
        let mut next = floor.rolls([pair[0]; 2]).into_iter().flat_map(|lying| floor.rolls(lying));
        assert!(next.any(|stance| stance == [pair[1]; 2]), "{pair:?}\n{board}");
    }
}

#[test]
fn known_boards_have_their_known_answers() {
    for case in cases(include_str!("../cases/block.jsonl")) {
        let board = case["board"].as_str().unwrap();
        check_holes(board, case["holes"].as_i64().unwrap() as i32);
        check_route(board);
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    let (mut dice, mut answers) = (Dice(1), BTreeSet::new());
    for _ in 0..4000 {
        let (rows, columns) = (1 + dice.below(11), 2 + dice.below(10));
        let (holes, starts) = (dice.pick(&[0, 5, 20, 40]), dice.pick(&[1, 3, 8, 40]));
        let board = random_board(&mut dice, rows, columns, holes, starts);
        let expected = Floor::parse(&board).min_holes();
        check_holes(&board, expected);
        check_route(&board);
        answers.insert(expected);
    }
    assert!(answers.into_iter().eq(-1..=8));
}

/// Here paths are long and cross, so that earlier ones must be rerouted.
#[test]
fn boards_with_far_starts_agree_with_brute_force() {
    let mut dice = Dice(2);
    for _ in 0..500 {
        let (rows, columns) = (12 + dice.below(10), 12 + dice.below(10));
        let (holes, starts) = (dice.pick(&[10, 20, 25, 30]), 2 + dice.below(4));
        let board = random_board(&mut dice, rows, columns, holes, starts);
        check_holes(&board, Floor::parse(&board).min_holes());
    }
}

/// Too large for brute force, but the holes must block, and a mirror image must need as many.
#[test]
fn large_boards_are_blocked_and_agree_with_their_mirror_images() {
    let mut dice = Dice(3);
    for _ in 0..150 {
        let (rows, columns) = (30 + dice.below(200), 30 + dice.below(200));
        let (holes, starts) = (dice.pick(&[0, 15, 25, 30]), 1 + dice.below(8));
        let board = random_board(&mut dice, rows, columns, holes, starts);
        check_holes(&board, count(&board.chars().rev().collect::<String>()));
        check_route(&board);
    }
}

#[test]
fn a_side_may_reach_the_limit_but_not_pass_it() {
    let row = |width: usize| format!("b{}$", ".".repeat(width - 2));
    let column = |height| row(height).chars().flat_map(|cell| [cell, '\n']).collect::<String>();
    for board in [row(16_384), column(16_384)] {
        assert_eq!(min_holes(&board), Ok(1));
        assert_eq!(find_route(&board).unwrap().len(), 5462);
    }
    for board in [row(16_385), column(16_385)] {
        assert_eq!(min_holes(board).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

/// A plain maximum flow, in which each cell is an entry and an exit, and every roll is an edge.
fn max_flow(board: &str) -> i32 {
    const UNCUTTABLE: i32 = 100;
    let floor = Floor::parse(board);
    let columns = board.find('\n').unwrap() as i32 + 1;
    let place = |index: usize| (index as i32 / columns, index as i32 % columns);
    let cost = |place| match floor.at(place) {
        b'.' => 1,
        b'H' => 0,
        _ => UNCUTTABLE,
    };
    let (source, mut used, mut flow) = ((place(board.find('$').unwrap()), true), HashMap::new(), 0);
    while flow < UNCUTTABLE {
        let (mut queue, mut came_from) =
            (VecDeque::from([source]), HashMap::from([(source, source)]));
        let mut end = loop {
            let Some(from @ ((row, column), is_exit)) = queue.pop_front() else { return flow };
            if floor.at(from.0) == b'b' {
                break from;
            }
            let rolls = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(down, right)| {
                let [near, far, next] = [1, 2, 3].map(|n| (row + n * down, column + n * right));
                (next, if is_exit { cost(near) + cost(far) } else { 0 })
            });
            for (cell, room) in rolls.into_iter().chain([(from.0, if is_exit { 0 } else { 1 })]) {
                let to = (cell, !is_exit);
                if cost(cell) > 0
                    && room > *used.get(&(from, to)).unwrap_or(&0)
                    && !came_from.contains_key(&to)
                {
                    came_from.insert(to, from);
                    queue.push_back(to);
                }
            }
        };
        while end != source {
            *used.entry((came_from[&end], end)).or_insert(0) += 1;
            *used.entry((end, came_from[&end])).or_insert(0) -= 1;
            end = came_from[&end];
        }
        flow += 1;
    }
    -1
}

/// Only on boards this large does a search go on long enough to look from the starts' side.
#[test]
fn large_boards_with_few_starts_match_a_maximum_flow() {
    let mut dice = Dice(1);
    for _ in 0..200 {
        let (rows, columns) = (110 + dice.below(60), 110 + dice.below(60));
        let (holes, starts) = (15 + dice.below(15), 1 + dice.below(3));
        let board = random_board(&mut dice, rows, columns, holes, starts);
        check_holes(&board, max_flow(&board));
    }
}
