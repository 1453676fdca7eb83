//! What a whole call seldom shows: the search under the large tables, and what symmetry spares.

#[path = "../../../../tests/support/distances.rs"]
mod distances;
#[allow(dead_code)]
#[path = "../../../../tests/support/simulator.rs"]
mod simulator;

use super::deepening::Deepening;
use super::distance::Distance;
use super::walking::Walking;
use crate::loopover::methods::belt;
use crate::loopover::model::{Board, Goal, Length, Matched, Measure, Path, Random, Shape};
use crate::loopover::search::{Halt, Meter, Search, Step};
use distances::Near;
use simulator::Grid;

fn matched(grid: &Grid) -> Matched {
    let shape = Shape { rows: grid.rows(), columns: grid.columns };
    Matched::new(shape, grid.tiles.iter().map(|&tile| shape.place(tile as u32)).collect()).unwrap()
}

fn proven(tiles: &Matched, prove: impl FnOnce(&mut Search<'_>) -> Step) -> Length {
    let board = Board::new(Goal::Distinct(tiles.clone()), Measure::Shifts);
    let is_solved = tiles.tiles().all(|(place, home)| place == home);
    let first = if is_solved { Path::default() } else { belt::solve(tiles).unwrap() };
    Search::unwatched(&board, first, |mut search| {
        assert!(matches!(search.report().and_then(|()| prove(&mut search)), Err(Halt::Proven)));
        assert_eq!(search.best(), search.lower_bound());
        search.best()
    })
}

#[test]
fn proofs_match_a_search_from_both_ends() {
    for (rows, columns) in [(4, 5), (5, 4), (5, 5)] {
        let near = Near::new(rows, columns, 5);
        let (mut random, mut tables) = (Random::new(1), None::<Walking<false>>);
        for count in (0..90).map(|case| 1 + case % 15) {
            let mut grid = Grid::solved(rows, columns);
            for _ in 0..count {
                let ways = [('L', rows), ('R', rows), ('U', columns), ('D', columns)];
                let (direction, lines) = ways[random.below(4)];
                grid.shift(direction, random.below(lines));
            }
            let tiles = matched(&grid);
            let bound = match tables.take() {
                Some(tables) => tables.on(&tiles),
                None => Walking::new(&tiles, &mut Meter::default()).unwrap(),
            };
            let mut proof = Deepening::new(tiles.shape, Some(&tiles), bound).unwrap();
            let Length(length) = proven(&tiles, |search| proof.advance(u64::MAX, search));
            assert!(length <= count);
            // One board in three is compared, as each takes a look at every board near to solved.
            if (7..=10).contains(&count) && random.below(3) == 0 {
                assert_eq!(Some(length), near.distance(&grid), "{grid:?}");
            }
            tables = Some(proof.rules.bound);
        }
    }
}

#[test]
fn symmetry_spares_most_of_the_work() {
    // Each row is mirrored.
    let tiles = matched(&Grid { columns: 4, tiles: (0..12).map(|cell| cell ^ 3).collect() });
    let [with, without] = [true, false].map(|is_used| {
        let bound = Distance::new(&tiles, Measure::Shifts).unwrap();
        let mut proof = Deepening::new(tiles.shape, Some(&tiles), bound).unwrap();
        proof.first_moves.take_if(|_| !is_used);
        (proven(&tiles, |search| proof.advance(u64::MAX, search)), proof.seen)
    });
    assert!(with.0 == without.0 && 2 * with.1 < without.1, "{with:?}, {without:?}");
}
