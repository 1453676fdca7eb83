//! The vector code against the plain definition, and each instruction set against the others.

use super::geometry::Geometry;
use super::pairs::Pairs;
use super::weights::{PAIR_BIAS, Weights};
use super::{CostModel, Run};
use crate::instruction_sets::levels;
use crate::loopover::methods::belts;
use crate::loopover::model::{Axis, Board, Drag, Goal, Matched, Measure, Place, Shape};
use crate::loopover::search::Search;

/// Each tile's place and home.
type Tiles = Vec<(Place, Place)>;

fn tiles_of(shape: Shape, board: &[u8]) -> Tiles {
    shape.places().zip(board.iter().map(|&tile| shape.place(tile.into()))).collect()
}

fn twist(shape: Shape, axis: Axis, a: (Place, Place), b: (Place, Place)) -> i32 {
    shape.offset(axis, a.1, a.0) - shape.offset(axis, b.1, b.0)
}

/// The score as `weights` describes it, tile by tile and pair by pair.
fn plain_score(shape: Shape, measure: Measure, tiles: &Tiles) -> i32 {
    let by_axis = Axis::BOTH.map(|axis| Weights::new(shape, measure, axis));
    let mut score = 0;
    for (index, &(place, home)) in tiles.iter().enumerate() {
        score += by_axis[0].misplaced * i32::from(place != home);
        for axis in Axis::BOTH {
            let ring = shape.length(axis);
            let weights = &by_axis[axis as usize];
            score += weights.away.at(shape.offset(axis, home, place), ring);
            for &(other_place, other_home) in &tiles[..index] {
                let twist = || twist(shape, axis, (place, home), (other_place, other_home));
                let is_crossed = home.along(axis) == other_home.along(axis);
                let shares = |a: Place, b: Place| a.line(axis) == b.line(axis);
                score += match (shares(place, other_place), shares(home, other_home)) {
                    (true, true) => weights.both.at(twist(), ring) - weights.together,
                    (true, false) => {
                        weights.now.at(twist(), ring) - weights.crossed * i32::from(is_crossed)
                    }
                    (false, true) => weights.target.at(twist(), ring),
                    (false, false) => 0,
                };
            }
        }
    }
    score
}

/// What a move's change in score loses by being worked out in bytes. Three things saturate: a
/// tile's own change, its changes against its home line as they are added up from the first tile
/// to the last, and what a pair pays to share a crossing line.
fn lost_to_saturation(
    shape: Shape,
    measure: Measure,
    before: &Tiles,
    after: &Tiles,
    drag: Drag,
) -> i32 {
    let (axis, step) = (drag.axis, drag.amount);
    let (ring, across) = (shape.length(axis), axis.other());
    let [weights, crossing] = [axis, across].map(|axis| Weights::new(shape, measure, axis));
    let byte = |change: i32| change.clamp(-128, 127);
    let is_moved = |tile: &&(Place, Place)| tile.0.line(axis) == drag.line;
    let mut lost = 0;
    for &(place, home) in before.iter().filter(is_moved) {
        let own = |displacement: i32| {
            let is_home = place.line(axis) == home.line(axis) && displacement % ring as i32 == 0;
            weights.away.at(displacement, ring) + weights.misplaced * i32::from(!is_home)
        };
        let displacement = shape.offset(axis, home, place);
        let change = own(displacement + step) - own(displacement);
        lost += change - byte(change);

        let is_mate =
            |tile: &&(Place, Place)| tile.1.line(axis) == home.line(axis) && !is_moved(tile);
        let mut mates: Vec<_> = before.iter().filter(is_mate).collect();
        mates.sort_by_key(|mate| mate.1);
        let changes = mates.iter().map(|&&mate| {
            let twist = twist(shape, axis, (place, home), mate);
            weights.target.at(twist + step, ring) - weights.target.at(twist, ring)
        });
        lost += changes.clone().sum::<i32>() - changes.fold(0, |sum, one| byte(sum + byte(one)));
    }
    let excess = |a: (Place, Place), b: (Place, Place)| {
        let (twist, ring) = (twist(shape, across, a, b), shape.length(across));
        let cost = match a.1.line(across) == b.1.line(across) {
            true => {
                crossing.both.at(twist, ring) - crossing.together - crossing.target.at(twist, ring)
            }
            false => crossing.now.at(twist, ring),
        };
        (cost + PAIR_BIAS - 255).max(0)
    };
    for (tiles, sign) in [(after, 1), (before, -1)] {
        for a in tiles.iter().filter(is_moved) {
            let others = tiles.iter().filter(|b| b.0.line(across) == a.0.line(across));
            lost += sign * others.map(|&b| excess(*a, b)).sum::<i32>();
        }
    }
    lost
}

#[test]
fn every_instruction_set_gives_the_plain_scores_changes() {
    let squares = (2..=16).map(|side| (side, side));
    let in_drags =
        [(2, 2), (3, 4), (5, 5), (6, 7), (2, 11), (10, 9)].map(|sides| (sides, Measure::Drags));
    let in_shifts = squares.chain([
        (2, 7),
        (6, 3),
        (8, 7),
        (2, 16),
        (16, 5),
        (11, 15),
        (2, 62),
        (35, 3),
        (9, 17),
        (15, 17),
    ]);
    for ((rows, columns), measure) in
        in_shifts.map(|sides| (sides, Measure::Shifts)).chain(in_drags)
    {
        let shape = Shape { rows, columns };
        let bytes = shape.tiles();
        let geometry = Geometry::new(shape, measure, 0).unwrap();
        // Small shapes fill more than one block of the widest vectors.
        let count = if shape.tiles() <= 56 { 70 } else { 2 };
        let tiles = |seed| {
            Vec::from_iter(
                Matched::shuffled(shape, seed).homes.into_iter().map(|home| shape.index(home)),
            )
        };
        let boards = Vec::from_iter((0..count).flat_map(tiles).map(|tile| tile as u8));
        let changes = levels().into_iter().map(|level| {
            Pairs::new(shape, measure, level).unwrap().changes(&boards, geometry.moves.len())
        });
        let changes: Vec<_> = changes.map(Result::unwrap).collect();
        for (index, board) in boards.chunks(bytes).enumerate() {
            let mut child = board.to_vec();
            let before = tiles_of(shape, board);
            let score = plain_score(shape, measure, &before);
            for (move_index, &drag) in geometry.moves.iter().enumerate() {
                geometry.build_child(board, move_index, &mut child);
                let after = tiles_of(shape, &child);
                let lost = lost_to_saturation(shape, measure, &before, &after, drag);
                let expected = plain_score(shape, measure, &after) - score - lost;
                for all in &changes {
                    let change = i32::from(all.of_move(move_index)[index]);
                    assert_eq!(change, expected, "{rows}x{columns}, {drag:?}");
                }
            }
        }
    }
}

#[test]
fn every_instruction_set_takes_the_same_paths() {
    for (rows, columns, width) in
        [(4, 4, 5000), (5, 6, 700), (3, 16, 100), (12, 13, 20), (2, 40, 40)]
    {
        let tiles = Matched::shuffled(Shape { rows, columns }, 1);
        let board = Board::new(Goal::Distinct(tiles.clone()), Measure::Shifts);
        let paths = |level| {
            let measure = board.measure;
            let opening = Drag { axis: Axis::Row, line: 0, amount: 0 };
            let cost = CostModel::new(board.shape, measure).unwrap();
            let run = Run { measure, cost, opening, width, seed: 1, level };
            Search::unwatched(&board, belts::solve(&tiles).unwrap(), |mut search| {
                run.paths(&tiles, search.best(), &mut search).unwrap()
            })
        };
        let all: Vec<_> = levels().into_iter().map(paths).collect();
        assert!(!all[0].is_empty() && all.iter().all(|paths| *paths == all[0]));
    }
}
