//! What a whole call seldom shows: that the three searches agree, and what symmetry spares.

use super::deepening::Deepening;
use super::distance::Distance;
use super::repeated::Repeated;
use super::slots::{Homes, Slots};
use super::tree::Tree;
use crate::loopover::methods::belts;
use crate::loopover::methods::shared::matching;
use crate::loopover::model::{Board, Goal, Length, Matched, Measure, Path, Picture, Random, Shape};
use crate::loopover::search::{Halt, Meter, Search};

fn slots(board: &Board) -> Slots<'_> {
    Slots::new(&Homes::new(board).unwrap(), &mut Meter::default()).unwrap()
}

/// The shortest length, and how many boards the search saw.
fn proven<T: Tree>(board: &Board, mut proof: Deepening<T>) -> (Length, u64) {
    let tiles = matching::along(board, &Path::default(), &mut Meter::default()).unwrap();
    let first = if tiles.strays() == 0 { Path::default() } else { belts::solve(&tiles).unwrap() };
    Search::unwatched(board, first, |mut search| {
        let outcome = search.report().and_then(|()| proof.advance(u64::MAX, &mut search));
        assert!(matches!(outcome, Err(Halt::Proven)) && search.best() == search.lower_bound());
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
    let (shape, mut random) = (Shape { rows: 3, columns: 4 }, Random::new(1));
    for (seed, measure) in (0..40).zip([Measure::Shifts, Measure::Drags].into_iter().cycle()) {
        // Kind 0 is the blank, if there is one. It may stand in for one tile of the last kind.
        let (kinds, blank) = (8 + random.below(4), (seed % 4 < 2).then_some(0));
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
