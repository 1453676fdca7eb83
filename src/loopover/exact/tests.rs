//! What a whole call seldom shows: that the searches agree with each other and with a plain
//! breadth-first search, however little room their tables get, and what symmetry spares.

#[allow(dead_code)]
#[path = "../../../tests/support/distances.rs"]
mod distances;
#[allow(dead_code)]
#[path = "../../../tests/support/simulator.rs"]
pub(super) mod simulator;
#[path = "../../../tests/support/size.rs"]
pub(super) mod size;

use super::deepening::Deepening;
use super::distance::Distance;
use super::packing::Key;
use super::proof::offering;
use super::repeated::Repeated;
use super::slots::{Homes, Slots};
use super::tree::Tree;
use super::{Packing, Proof, Table};
use crate::loopover::methods::belts;
use crate::loopover::methods::shared::matching;
use crate::loopover::model::{
    Board, Drag, Goal, Length, Matched, Measure, Path, Picture, Random, Shape,
};
use crate::loopover::search::{Halt, Meter, Search, Step};
use simulator::Grid;
use size::sample_or_whole;

pub(super) fn play(grid: &mut Grid, drag: Drag) {
    let way = [['L', 'R'], ['U', 'D']][drag.axis as usize][usize::from(drag.amount > 0)];
    grid.drag(way, drag.line.into(), drag.amount.unsigned_abs() as usize);
}

fn slots(board: &Board) -> Slots<'_> {
    Slots::new(&Homes::new(board).unwrap(), &mut Meter::default()).unwrap()
}

/// The shortest length, and how many boards the search saw.
fn proven<T: Tree>(board: &Board, mut proof: Deepening<T>) -> (Length, u64) {
    let tiles = matching::along(board, &Path::default(), &mut Meter::default()).unwrap();
    let first =
        if tiles.misplaced_count() == 0 { Path::default() } else { belts::solve(&tiles).unwrap() };
    Search::unwatched(board, first, |mut search| {
        let outcome = search
            .report()
            .and_then(|()| proof.advance(u64::MAX, None, &mut offering(board), &mut search));
        assert!(matches!(outcome, Err(Halt::Finished)) && search.best() == search.lower_bound());
        (search.best(), proof.seen)
    })
}

fn length(board: &Board, tree: impl Tree) -> Length {
    proven(board, Deepening::new(board, tree).unwrap()).0
}

#[test]
fn the_slot_bound_proves_what_plain_distances_do() {
    for (seed, measure) in (0..24).zip([Measure::Shifts, Measure::Drags].into_iter().cycle()) {
        let (rows, columns) = [(3, 4), (5, 2), (4, 3)][seed as usize % 3];
        let tiles = Matched::shuffled(Shape { rows, columns }, seed);
        let board = Board::new(Goal::Distinct(tiles.clone()), measure);
        let distance = Distance::new(&tiles, measure).unwrap();
        assert_eq!(length(&board, slots(&board)), length(&board, distance), "{seed}");
    }
}

#[test]
fn loose_tiles_are_proven_as_by_the_bound_for_repeats() {
    let shape = Shape { rows: 3, columns: 4 };
    let mut random = Random::new(1);
    for (seed, measure) in
        (0..sample_or_whole(8, 40)).zip([Measure::Shifts, Measure::Drags].into_iter().cycle())
    {
        // Kind 0 is the blank, if there is one. It may stand in for one tile of the last kind.
        let kinds = 8 + random.below(4);
        let blank = (seed % 4 < 2).then_some(0);
        let mut kind = |cell| if cell < kinds { cell } else { random.below(kinds) } as u32;
        let wanted = Vec::from_iter((0..shape.tiles()).map(&mut kind));
        let homes = Matched::shuffled(shape, seed).homes;
        let mut held = Vec::from_iter(homes.iter().map(|&home| wanted[shape.index(home)]));
        let has_surplus = seed % 8 < 2;
        if has_surplus {
            *held.iter_mut().find(|kind| **kind as usize == kinds - 1).unwrap() = 0;
        }
        let picture = Picture { shape, held, wanted, kinds, blank, has_surplus };
        let board = Board::new(Goal::Kinds(picture), measure);
        let repeated = Repeated::new(board.picture().unwrap(), measure, &mut Meter::default());
        assert_eq!(length(&board, slots(&board)), length(&board, repeated.unwrap()), "{seed}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn symmetry_spares_most_of_the_work() {
    fn check<T: Tree>(board: &Board, tree: impl Fn() -> T) {
        let [with, without] = [true, false].map(|is_used| {
            let mut proof = Deepening::new(board, tree()).unwrap();
            proof.pass.first_moves.take_if(|_| !is_used);
            proven(board, proof)
        });
        assert!(with.0 == without.0 && 2 * with.1 < without.1, "{with:?}, {without:?}");
    }
    let [(tiles, small), (_, large)] = [3, 5].map(|rows| {
        // Each row is mirrored.
        let shape = Shape { rows, columns: 4 };
        let homes = (0..shape.tiles() as u32).map(|cell| shape.place(cell ^ 3));
        let tiles = Matched::new(shape, homes.collect()).unwrap();
        (tiles.clone(), Board::new(Goal::Distinct(tiles), Measure::Shifts))
    });
    check(&small, || Distance::new(&tiles, Measure::Shifts).unwrap());
    check(&large, || slots(&large));
}

/// Rows, columns, a target's first tiles as hex digits, and how deep to search around the target.
/// Its other tiles are 0. A depth of `usize::MAX` reaches every arrangement.
const TARGETS: [(usize, usize, &str, usize); 17] = [
    (2, 2, "1", usize::MAX),
    (2, 3, "12344", usize::MAX),
    (3, 3, "111222", usize::MAX),
    (4, 4, "1011001110001010", usize::MAX),
    (2, 7, "1111111", usize::MAX),
    (4, 4, "11111111", usize::MAX),
    (4, 4, "1010010110100101", usize::MAX),
    (3, 5, "001001111100100", usize::MAX),
    (4, 3, "1021122", usize::MAX),
    (8, 8, "11", usize::MAX),
    (9, 10, "102", usize::MAX),
    (2, 33, "101", usize::MAX),
    (4, 4, "1234567812345678", 4),
    (5, 5, "0112020122011202201012101", 3),
    (8, 8, "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", 2),
    (2, 32, "1122331122331122330011223311223311223300112233", 2),
    (11, 12, "1102200033", 2),
];

/// Each target in each measure, with the boards at each distance from it.
fn plain_layers() -> impl Iterator<Item = (Shape, Measure, Vec<Vec<Grid>>)> {
    let cases = TARGETS
        .into_iter()
        .step_by(sample_or_whole(2, 1))
        .flat_map(|target| [(target, Measure::Shifts), (target, Measure::Drags)]);
    cases.map(|((rows, columns, digits, deepest), measure)| {
        let mut tiles =
            Vec::from_iter(digits.chars().map(|digit| digit.to_digit(16).unwrap() as usize));
        tiles.resize(rows * columns, 0);
        let layers =
            distances::layers(vec![Grid { columns, tiles }], deepest, measure == Measure::Drags);
        (Shape { rows, columns }, measure, layers)
    })
}

fn kinds(grid: &Grid) -> Vec<u32> {
    grid.tiles.iter().map(|&tile| tile as u32).collect()
}

#[test]
fn a_table_has_every_picture_at_its_distance_and_no_other() {
    for (shape, measure, layers) in plain_layers() {
        let packing = Packing::new(shape, measure, &kinds(&layers[0][0])).unwrap();
        let mut table = Table::new(packing, packing.key(&kinds(&layers[0][0]))).unwrap();
        for (distance, grids) in layers.iter().enumerate().skip(1) {
            // A layer that was cut short must still be completed later.
            table.grow(table.bytes() + 100, &mut Meter::default()).unwrap();
            if table.radius().0 < distance {
                table.grow(usize::MAX, &mut Meter::default()).unwrap();
            }
            assert_eq!(
                (table.radius().0, table.frontier_size()),
                (distance, grids.len()),
                "{shape:?}"
            );
            for grid in grids {
                let key = packing.key(&kinds(grid));
                let mut grid = grid.clone();
                assert!(
                    table.is_within(key, Length(distance))
                        && !table.is_within(key, Length(distance - 1))
                );
                let way = table.path_to_centre(key).unwrap();
                way.iter().for_each(|&drag| play(&mut grid, drag));
                assert_eq!((way.len(), &grid), (distance, &layers[0][0]));
            }
        }
        let count = layers.iter().map(Vec::len).sum::<usize>() as u64;
        assert!(count == packing.arrangements || layers.len() <= 5, "{shape:?}");
    }
}

#[test]
fn a_table_up_to_symmetry_is_smaller_and_knows_the_same_distances() {
    let mut smaller_tables = 0;
    for (shape, measure, layers) in plain_layers() {
        let packing = Packing::new(shape, measure, &kinds(&layers[0][0])).unwrap();
        let mut table = Table::up_to_symmetry(packing, packing.key(&kinds(&layers[0][0]))).unwrap();
        let mut stored = 1;
        for (distance, grids) in layers.iter().enumerate().skip(1) {
            table.grow(usize::MAX, &mut Meter::default()).unwrap();
            stored += table.frontier_size();
            for key in grids.iter().map(|grid| packing.key(&kinds(grid))) {
                assert!(table.is_within(key, Length(distance)), "{shape:?}");
                assert!(!table.is_within(key, Length(distance - 1)), "{shape:?}");
            }
        }
        let is_smaller = stored < layers.iter().map(Vec::len).sum::<usize>();
        assert_eq!(is_smaller, !table.has_whole_frontier(), "{shape:?}");
        smaller_tables += usize::from(is_smaller);
    }
    assert!(smaller_tables >= sample_or_whole(6, 12));
}

/// With little room, a search from both ends gives way to iterative deepening, and a perimeter
/// stays small. One table serves all the boards of a target, as it does for a level.
#[test]
fn tables_of_any_size_prove_the_true_distance() {
    for (shape, measure, layers) in plain_layers() {
        let wanted = kinds(&layers[0][0]);
        let mut shared_table = None;
        for (distance, grids) in layers.iter().enumerate().skip(1) {
            for (case, grid) in grids.iter().step_by(grids.len().div_ceil(12)).enumerate() {
                let held = kinds(grid);
                let kinds = *wanted.iter().max().unwrap() as usize + 1;
                let blank = (case % 3 == 0).then_some(0);
                let picture = Picture {
                    shape,
                    held,
                    wanted: wanted.clone(),
                    kinds,
                    blank,
                    has_surplus: false,
                };
                let board = Board::new(Goal::Kinds(picture), measure);
                let tiles =
                    matching::along(&board, &Path::default(), &mut Meter::default()).unwrap();
                let is_shared = case % 2 == 0;
                let max_bytes =
                    if distance > 5 { usize::MAX } else { [0, 2000, 50_000, usize::MAX][case % 4] };
                let mut proof = Proof::new(&board).unwrap();
                proof.around_target = shared_table.take_if(|_| is_shared);
                Search::unwatched(&board, belts::solve(&tiles).unwrap(), |mut search| {
                    let mut outcome = search.report();
                    while outcome.is_ok() {
                        outcome = proof.advance(5_000_000, max_bytes, &mut search);
                    }
                    assert_eq!(
                        [search.best().0, search.lower_bound().0],
                        [distance; 2],
                        "{grid:?}"
                    );
                });
                shared_table = shared_table.or(proof.around_target);
            }
        }
    }
}

/// The searches above seldom last long enough to grow a perimeter, so this test supplies one.
#[test]
fn deepening_to_a_perimeter_of_any_radius_proves_the_true_distance() {
    check_perimeters(Table::new);
    check_perimeters(Table::up_to_symmetry);
}

fn check_perimeters(new_table: fn(Packing, Key) -> Step<Table>) {
    for (shape, measure, layers) in plain_layers() {
        let wanted = kinds(&layers[0][0]);
        let packing = Packing::new(shape, measure, &wanted).unwrap();
        let mut table = new_table(packing, packing.key(&wanted)).unwrap();
        for radius in 0..layers.len() {
            for (distance, grids) in layers.iter().enumerate().take(radius + 4).skip(1) {
                let held = kinds(&grids[radius % grids.len()]);
                let kinds = *wanted.iter().max().unwrap() as usize + 1;
                let start = packing.key(&held);
                let picture = Picture {
                    shape,
                    held,
                    wanted: wanted.clone(),
                    kinds,
                    blank: None,
                    has_surplus: false,
                };
                let board = Board::new(Goal::Kinds(picture), measure);
                let tiles =
                    matching::along(&board, &Path::default(), &mut Meter::default()).unwrap();
                let bound = Repeated::new(board.picture().unwrap(), measure, &mut Meter::default());
                let mut deepening = Deepening::new(&board, bound.unwrap()).unwrap();
                Search::unwatched(&board, belts::solve(&tiles).unwrap(), |mut search| {
                    let outcome = search.report().and_then(|()| {
                        deepening.advance(
                            u64::MAX,
                            Some((&table, start)),
                            &mut offering(&board),
                            &mut search,
                        )
                    });
                    assert!(
                        matches!(outcome, Err(Halt::Finished)) && search.best() == Length(distance)
                    );
                });
            }
            table.grow(usize::MAX, &mut Meter::default()).unwrap();
        }
    }
}
