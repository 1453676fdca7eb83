//! No move of a solution or a level leaves the board looking as it did. `replayed` checks that.

use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{self, Options, solve};

use crate::drags::counting;
use crate::families::Look::{Checks, Disc, Rings, Stripes, Uprights};
use crate::families::{Dice, Maker};
use crate::loopover::{letter, level, replayed};
use crate::repeats::{solved, text};
use crate::simulator::Grid;

#[test]
fn solutions_have_none_with_or_without_known_moves_or_free_cells() {
    let dice = &mut Dice(1);
    for seed in 0..600 {
        let (rows, columns) = (2 + dice.below(11), 2 + dice.below(11));
        let look = dice.pick(&[Stripes(3), Uprights(2), Checks(2), Checks(3), Rings(2), Disc(50)]);
        let maker = Maker::new(rows, columns, seed).drags(dice.below(40), usize::MAX);
        let (grid, target) = (look.of(&maker.grid), look.of(&Grid::solved(rows, columns)));
        let mut options = counting(dice.below(2) == 0, level(1 + dice.below(2) as u32));
        options.known_moves = (dice.below(2) == 0).then(|| maker.history().into());
        solved(&grid, &target, options.clone());

        let whole = text(&target);
        let (top, last) = whole.rsplit_once('\n').unwrap();
        let part = format!("{top}\n{}", last.replace(char::is_numeric, "?"));
        (options.repeats, options.wildcard) = (true, Some("?".into()));
        let after = replayed(&grid, &solve(text(&grid), Some(part.as_bytes()), &options).unwrap());
        assert_eq!(after.tiles[..(rows - 1) * columns], target.tiles[..(rows - 1) * columns]);
    }
}

#[test]
fn a_line_that_repeats_turns_no_further_than_it_must() {
    let mut options = level(1);
    (options.repeats, options.known_moves) = (true, Some("L1 R0x3 D0 U0 L2x2".into()));
    let found = solve("BABABA/CCCCCC/DEDEDE", Some(b"ABABAB/CCCCCC/DEDEDE"), &options).unwrap();
    assert_eq!(found.text(Lrud).unwrap(), "R0");
}

#[test]
fn a_level_of_stripes_has_none() {
    let mut options = Options::default();
    (options.repeats, options.effort) = (true, level(3).effort);
    let mut grid = Stripes(3).of(&Grid::solved(20, 20));
    let made = loopover::level(text(&grid), 80, 1, &options).unwrap();
    assert_eq!(made.moves.len(), 80);
    for each in &made.moves {
        let before = grid.clone();
        grid.shift(letter(each), each.index.into());
        assert_ne!(before, grid, "{each} is idle");
    }
}
