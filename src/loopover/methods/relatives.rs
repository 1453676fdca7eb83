//! Other questions, whose answers answer this one too. On a random board of distinct tiles they are
//! no easier than it is.

use super::method::{Heat, Leaves, Method, Outcome, Outlook};
use super::question::Question;
use crate::loopover::model::{Axis, Board, Drag, Length, Path, Point, Random, Tidy};
use crate::loopover::search::Search;
use crate::memory::Fallible;

/// The least work of a race of its own, for each tile.
const WORK_PER_TILE: u64 = 400;

/// On a board with more tiles, one shift changes too little.
const MOST_TILES_TO_STIR: usize = 64;

/// Shifts are drags too, and the other way round. Annealing finds other scrambles in each measure.
pub(crate) const OTHER_MEASURE: Method = Method {
    name: "other measure",
    floor,
    run: |question, _, _| match question.is_orderly {
        true => Outcome::drafted([Path::default()]),
        false => Ok(Outcome::NOTHING),
    },
    shares: [0, 60],
    leaves: Leaves::OtherMeasure,
    outlook: Outlook::OPEN,
    patience: 1,
    ..Method::PLAIN
};

/// A pattern such as a mirror image misleads the scores, and a few moves may break it up.
pub(crate) const FRESH_START: Method = Method {
    name: "fresh start",
    // It is for patterns that take about as long as a shuffle does.
    floor: |question, heat| floor(question, heat).map(|_| Length(question.tiles() * 2 / 3)),
    run: |question, heat, search| {
        let is_of_use = question.is_orderly || question.board.picture().is_some();
        Outcome::opened(is_of_use.then(|| first_moves(question.board, heat, search)).transpose()?)
    },
    leaves: Leaves::FreshStart,
    ..OTHER_MEASURE
};

/// A symmetric board fills a beam with copies of each idea, and any one move ends that. A large
/// board gets the first third of the best solution, or in turn a little over half.
fn first_moves(board: &Board, heat: &Heat, search: &Search<'_>) -> Fallible<Path> {
    let (Board { shape, measure, .. }, best, start) = (board, search.best_path(), Point::default());
    if shape.tiles() > MOST_TILES_TO_STIR {
        let ninths = if heat.seed.is_multiple_of(2) { 5 } else { 3 };
        let cut =
            measure.advance(best, start, Length((search.best().0 as u64 * ninths / 9) as usize));
        return Tidy::of(*shape, best.between(start, cut));
    }
    let (mut random, mut amounts) = (Random::new(heat.seed), measure.amounts(shape.columns));
    let amount = amounts.nth(random.below(amounts.len())).unwrap_or(1);
    let drag = Drag { axis: Axis::Row, line: random.below(shape.rows) as u16, amount };
    Tidy::of(*shape, [drag].into_iter())
}

fn floor(question: &Question<'_>, heat: &Heat) -> Option<Length> {
    heat.floor(WORK_PER_TILE * question.tiles() as u64, 0).filter(|_| question.is_the_callers())
}
