//! Every method earns its place: some board gets a longer solution without it. One board at a low effort
//! shows less than the benchmark's rows do, so the margin here is smaller than the rule in `docs/code.md`.

use puzzles::loopover::{METHOD_NAMES, Options};

use crate::drags::counting;
use crate::families::Look::{self, Disc, Patches, Speckles};
use crate::families::Maker;
use crate::free::{solved, wanting};
use crate::loopover::level;
use crate::simulator::Grid;

struct Case {
    maker: Maker,
    look: Option<Look>,
    /// Only the square of this side in the corner is wanted.
    corner: usize,
    options: Options,
}

impl Case {
    fn length(&self, without_method: Option<&'static str>) -> usize {
        let (rows, columns) = (self.maker.grid.rows(), self.maker.grid.columns);
        let draw = |grid: &Grid| self.look.map_or(grid.clone(), |look| look.of(grid));
        let is_wanted = |cell: usize| (cell / columns).max(cell % columns) < self.corner;
        let wanted = wanting(&draw(&Grid::solved(rows, columns)), is_wanted);
        let mut options = self.options.clone();
        options.without_method = without_method;
        solved(&draw(&self.maker.grid), &wanted, options).moves.len()
    }
}

fn case_for(method: &str) -> Case {
    let square = |side| Maker::new(side, side, 1);
    let shuffled = |side| square(side).shuffle(|_, _| true);
    let plain = |maker| Case { maker, look: None, corner: usize::MAX, options: level(4) };
    let in_drags = |case: Case| Case { options: counting(true, case.options), ..case };
    let picture = |look, maker| Case { look: Some(look), ..plain(maker) };
    match method {
        "scramble" => plain(square(20).shifts(40)),
        "whole-lines" => picture(Patches(4), square(60).slide()),
        "other-measure" => picture(Speckles(4), square(20).drags(30, usize::MAX)),
        "gathering" => in_drags(Case { corner: 5, ..plain(shuffled(50)) }),
        "route-colours" => picture(Disc(70), shuffled(20)),
        "beam" => plain(shuffled(7)),
        "repair" => plain(square(60).shuffle(|row, _| row < 2)),
        "deals" => picture(Speckles(12), shuffled(40)),
        "chains" => in_drags(plain(shuffled(40))),
        "route-tiles" => plain(square(20).shifts(300)),
        "belts" => plain(shuffled(24)),
        "windows" => {
            let mut case = plain(square(12).wander(200));
            case.options.known_moves = Some(case.maker.history().into());
            case
        }
        "proof" => Case { options: level(2), ..plain(Maker::new(2, 6, 1).shuffle(|_, _| true)) },
        _ => panic!("no board is known to need {method}"),
    }
}

#[test]
fn each_method_shortens_some_board_by_over_two_percent() {
    let lengths = METHOD_NAMES.iter().map(|&method| {
        let case = case_for(method);
        (method, case.length(None), case.length(Some(method)))
    });
    let idle = Vec::from_iter(lengths.filter(|(_, with, without)| 50 * without <= 51 * with));
    assert!(idle.is_empty(), "with and without: {idle:?}");
}
