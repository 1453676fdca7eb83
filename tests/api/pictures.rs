//! Pictures are undone at about the length of the moves that made them, and shuffled ones in far
//! fewer moves than distinct tiles take.

use crate::drags::counting;
use crate::families::Look::{
    self, Checks, Disc, Patches, Quadrants, Rings, Speckles, Stripes, Uprights,
};
use crate::families::Maker;
use crate::loopover::level;
use crate::repeats::solved;
use crate::simulator::Grid;

fn length(maker: &Maker, look: Look, drags: bool) -> usize {
    let target = look.of(&Grid::solved(maker.grid.rows(), maker.grid.columns));
    solved(&look.of(&maker.grid), &target, counting(drags, level(5))).moves.len()
}

#[test]
fn a_few_shifts_of_stripes_are_found() {
    for side in [34, 48, 100] {
        let mut maker = Maker::new(side, side, 1);
        [('D', 0), ('R', 0), ('U', 5)].into_iter().for_each(|(way, line)| maker.drag(way, line, 1));
        assert!(length(&maker, Stripes(2), false) <= 3);
    }
}

#[test]
fn scrambles_are_found_by_looks() {
    for (rows, columns, look, shifts) in [
        (60, 70, Rings(4), 10),
        (32, 32, Checks(2), 10),
        (20, 20, Speckles(2), 30),
        (50, 40, Patches(4), 50),
    ] {
        let maker = Maker::new(rows, columns, 1).shifts(shifts);
        assert!(length(&maker, look, false) <= shifts * 6 / 5, "{rows}x{columns}");
    }
    // At a glance the first seems random, and in the second a rougher method takes an early lead.
    for (side, colours, shifts, seed) in [(20, 2, 30, 2), (50, 4, 50, 8)] {
        let maker = Maker::new(side, side, seed).shifts(shifts);
        assert!(length(&maker, Speckles(colours), false) <= shifts);
    }
    assert!(length(&Maker::new(20, 20, 1).drags(20, usize::MAX), Speckles(4), true) <= 24);
}

#[test]
fn a_slid_picture_is_slid_back() {
    let mut maker = Maker::new(40, 40, 1);
    ['R', 'D'].into_iter().for_each(|way| (0..40).for_each(|line| maker.drag(way, line, 1)));
    assert!(length(&maker, Disc(60), false) <= 80);
}

#[test]
fn a_shuffled_picture_takes_about_a_shift_for_each_misplaced_tile() {
    for (rows, columns, look, most) in
        [(20, 20, Disc(70), 220), (14, 14, Quadrants, 175), (16, 25, Speckles(2), 210)]
    {
        let found = length(&Maker::new(rows, columns, 1).shuffle(|_, _| true), look, false);
        assert!(found <= most, "{look:?}: {found}");
    }
}

#[test]
fn a_large_shuffled_picture_is_dealt_in_one_pass() {
    let (rows, columns) = (250, 310);
    let maker = Maker::new(rows, columns, 1).shuffle(|_, _| true);
    for look in [Quadrants, Disc(70), Rings(4), Uprights(3), Patches(4)] {
        let (board, target) = (look.of(&maker.grid), look.of(&Grid::solved(rows, columns)));
        for (drags, tenths_per_tile) in [(false, 16), (true, 12)] {
            let found = solved(&board, &target, counting(drags, level(1))).moves.len();
            assert!(10 * found <= tenths_per_tile * rows * columns, "{look:?}: {found}");
        }
    }
}
