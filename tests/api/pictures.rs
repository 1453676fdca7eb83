//! Pictures are undone at about the length of the moves that made them.

use crate::drags::counting;
use crate::families::Look::{self, Checks, Disc, Patches, Rings, Speckles, Stripes};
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
