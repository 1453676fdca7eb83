//! The search under the large tables, which a whole call builds only for boards far from solved.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use super::deepening::Deepening;
use super::walking::Walking;
use crate::loopover::methods::belt;
use crate::loopover::model::{Board, Random, Shape};
use crate::loopover::search::{Caller, Halt, Meter, Search};

type Tiles = [u8; 25];

/// Each shift, as the cell that every cell gets its tile from.
fn shifts(Shape { rows, columns }: Shape) -> Vec<Tiles> {
    let shift = |line: usize, back: bool| {
        std::array::from_fn(|cell| {
            let (row, column) = (cell / columns, cell % columns);
            let step = |at, length| (at + if back { 1 } else { length - 1 }) % length;
            (match line.checked_sub(rows) {
                None if row == line => row * columns + step(column, columns),
                Some(line) if column == line && row < rows => step(row, rows) * columns + column,
                _ => cell,
            }) as u8
        })
    };
    (0..rows + columns).flat_map(|line| [shift(line, false), shift(line, true)]).collect()
}

fn after(tiles: &Tiles, sources: &Tiles) -> Tiles {
    sources.map(|source| tiles[usize::from(source)])
}

#[test]
fn proofs_match_a_search_from_both_ends() {
    for (rows, columns) in [(4, 5), (5, 4), (5, 5)] {
        let shape = Shape { rows, columns };
        let (shifts, solved) = (shifts(shape), std::array::from_fn(|cell| cell as u8));
        let mut near = HashMap::<Tiles, usize>::from([(solved, 0)]);
        for distance in 1..=5 {
            let level = Vec::from_iter(
                near.iter().filter(|entry| *entry.1 == distance - 1).map(|entry| *entry.0),
            );
            for tiles in level {
                shifts
                    .iter()
                    .for_each(|shift| _ = near.entry(after(&tiles, shift)).or_insert(distance));
            }
        }
        let (mut random, mut tables) = (Random::new(1), None::<Walking>);
        for count in (0..90).map(|case| 1 + case % 15) {
            let tiles = (0..count)
                .fold(solved, |tiles, _| after(&tiles, &shifts[random.below(shifts.len())]));
            let homes = tiles[..shape.tiles()].iter().map(|&tile| shape.place(tile.into()));
            let board = Board::new(shape, homes.collect()).unwrap();
            let bound = match tables.take() {
                Some(tables) => tables.on(&board),
                None => Walking::new(&board, &mut Meter::new(&mut || Ok(()))).unwrap(),
            };
            let mut proof = Deepening::new(&board, bound).unwrap();
            let (clock, progress) = (&|| Duration::ZERO, &mut |_| ControlFlow::Continue(()));
            let caller = Caller { clock, time_limit: None, progress, threads: 2 };
            let least = usize::from(tiles != solved);
            let mut search = Search::new(&board, belt::solve(&board).unwrap(), least, caller);
            if least > 0 {
                assert!(matches!(proof.advance(u64::MAX, &mut search), Err(Halt::Proven)));
                assert!(search.best() == search.lower_bound() && search.best() <= count);
            }
            // One board in three is compared, as each takes a look at every board near to solved.
            if (7..=10).contains(&count) && random.below(3) == 0 {
                let through = near
                    .iter()
                    .filter_map(|(moves, half)| Some(half + near.get(&after(&tiles, moves))?));
                assert_eq!(Some(search.lower_bound()), through.min(), "{tiles:?}");
            }
            tables = Some(proof.rules.bound);
        }
    }
}
