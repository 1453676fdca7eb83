//! A question is answered about as well as its neighbours are.

use puzzles::loopover::Options;

use crate::drags::counting;
use crate::families::Look::{self, Patches, Quadrants, Speckles};
use crate::families::{Dice, Maker};
use crate::free::{solved, wanting};
use crate::loopover::level;
use crate::simulator::Grid;

/// The board and the target, in any colours.
fn drawn(maker: &Maker, look: Option<Look>) -> [Grid; 2] {
    [maker.grid.clone(), Grid::solved(maker.grid.rows(), maker.grid.columns)]
        .map(|grid| look.map_or(grid.clone(), |look| look.of(&grid)))
}

/// The length for so many hundredths of the target, from its top.
fn length(maker: &Maker, look: Option<Look>, percent: usize, options: Options) -> usize {
    let [board, target] = drawn(maker, look);
    let wanted = wanting(&target, |cell| 100 * cell < percent * target.tiles.len());
    solved(&board, &wanted, options).moves.len()
}

#[test]
fn a_board_and_its_transpose_get_the_same_answer() {
    let mut dice = Dice(1);
    for seed in 0..60 {
        let [rows, columns] = [(); 2].map(|()| dice.pick(&[2, 5, 6, 6, 6, 17]));
        let maker = Maker::new(rows, columns, seed).drags(dice.pick(&[9, 999]), usize::MAX);
        let [board, target] = drawn(&maker, dice.pick(&[None, Some(Patches(3))]));
        let (percent, drags) = (dice.pick(&[40, 100]), dice.pick(&[true, false]));
        let wanted = wanting(&target, |_| dice.below(100) < percent);
        let cells = || (0..rows * columns).map(|cell| cell % rows * columns + cell / rows);
        let turned = Grid { columns: rows, tiles: cells().map(|at| board.tiles[at]).collect() };
        let [one, other] =
            [(&board, wanted.clone()), (&turned, cells().map(|at| wanted[at]).collect())]
                .map(|(board, wanted)| solved(board, &wanted, counting(drags, level(3))));
        assert_eq!((one.moves.len(), one.lower_bound), (other.moves.len(), other.lower_bound));
    }
}

#[test]
fn half_a_target_takes_no_more_than_the_moves_that_made_the_board() {
    for (side, shifts) in [
        (300, [('U', 0), ('U', 259), ('D', 58)]),
        (100, [('R', 0), ('U', 0), ('L', 0)]),
        (40, [('D', 39), ('R', 19), ('U', 0)]),
    ] {
        let mut maker = Maker::new(side, side, 1);
        shifts.into_iter().for_each(|(way, line)| maker.drag(way, line, 1));
        assert!(length(&maker, None, 50, level(2)) <= 3, "{side}");
    }
    assert!(length(&Maker::new(50, 50, 1).shifts(50), None, 50, level(4)) <= 60);
    let maker = Maker::new(40, 30, 1).sweep(true).sweep(false);
    assert!(length(&maker, None, 50, level(1)) <= maker.known());
}

#[test]
fn long_lines_of_noise_are_turned_back() {
    let noise = Some(Speckles(2));
    let maker = Maker::new(700, 3, 1).sweep(false);
    assert!(length(&maker, noise, 100, level(2)) <= maker.known());
    assert!(length(&Maker::new(3, 1000, 1).sweep(true), noise, 100, counting(true, level(2))) <= 3);
    for seed in 1..4 {
        let maker = Maker::new(2, 4096, seed).drags(5, usize::MAX);
        assert!(length(&maker, noise, 100, counting(true, level(3))) <= 6);
    }
}

#[test]
fn a_shuffled_picture_takes_under_half_a_drag_a_tile() {
    for (rows, columns, look, percent) in
        [(20, 20, Quadrants, 100), (14, 31, Speckles(3), 100), (30, 30, Patches(2), 50)]
    {
        let maker = Maker::new(rows, columns, 1).shuffle(|_, _| true);
        let found = length(&maker, Some(look), percent, counting(true, level(4)));
        assert!(200 * found < percent * rows * columns, "{rows}x{columns}: {found}");
    }
}

#[test]
fn a_mirror_image_is_no_trap() {
    assert!(length(&Maker::new(6, 6, 1).mirror(2), None, 100, level(5)) <= 48);
    assert!(length(&Maker::new(5, 5, 1).mirror(0), None, 100, counting(true, level(5))) <= 23);
}
