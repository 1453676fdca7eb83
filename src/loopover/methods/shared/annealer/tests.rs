//! The sweeps never replay their list, so these tests do, one tile at a time.

use super::*;
use crate::loopover::model::{Axis, Board, Goal, Matched, Picture, Shape, carried};

/// Warm enough that every edit is often made.
struct Warm;

impl Schedule for Warm {
    fn tile_cost(&self, _: i32, distance: u8) -> i32 {
        BIT + i32::from(distance)
    }

    fn drag_cost(&self, _: i32, _: Axis, cells: i32) -> i32 {
        2 * BIT + cells
    }

    fn edits(&self, _: i32, _: Axis) -> Edits {
        let half = ALWAYS / 2;
        Edits {
            insertions: half,
            votes: half,
            deletions: half,
            splits: half,
            wraps: half,
            partial_drags: half,
            other_amounts: half,
            voters: 5,
            guessed_cells: BIT,
        }
    }
}

fn assert_gap_follows_list(board: &Board, gap: Gap<impl Metric>) {
    let (shape, meter) = (board.shape, &mut Meter::default());
    let mut annealer = Annealer::new(shape, gap, 1).unwrap();
    annealer.append_greedily(Measure::Shifts, Length(9), [1, 1], meter).unwrap();
    annealer.stage.set(&Warm, 0);
    for _ in 0..6 {
        annealer.sweep(meter).unwrap();
        let path = annealer.path().unwrap();
        let end = |start| path.drags().fold(start, |place, drag| carried(shape, place, drag));
        let ends_well = |&start: &_| board.may_end(shape.index(start), shape.index(end(start)));
        let misplaced = shape.tiles() - shape.places().filter(ends_well).count();
        assert_eq!(annealer.gap.misplaced(), misplaced, "{shape:?}");
    }
}

#[test]
fn every_gap_counts_the_tiles_that_its_list_misplaces() {
    for (rows, columns) in [(2, 2), (2, 9), (9, 2), (3, 3), (4, 7), (8, 8), (13, 6), (2, 70)] {
        let (shape, meter) = (Shape { rows, columns }, &mut Meter::default());
        let tiles = Matched::shuffled(shape, 1);
        let board = Board::new(Goal::Distinct(tiles.clone()), Measure::Shifts);
        assert_gap_follows_list(&board, by_home(&board, &tiles, straight_line, meter).unwrap());

        for blank in [None, Some(0)] {
            let colour = |place| shape.index(place) as u32 % 3;
            let held = tiles.homes.iter().copied().map(colour).collect();
            let wanted = shape.places().map(colour).collect();
            let picture = Picture { shape, held, wanted, kinds: 3, blank, has_surplus: false };
            let board = Board::new(Goal::Kinds(picture), Measure::Shifts);
            let picture = board.picture().unwrap();
            assert_gap_follows_list(&board, by_colour(picture, meter).unwrap());
            assert_gap_follows_list(&board, by_nearest_home(picture, meter).unwrap());
        }
    }
}
