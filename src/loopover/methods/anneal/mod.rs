//! Undoes a scramble by annealing the whole list of moves, at every point of it.
//!
//! A search from one end fails once the scramble's moves cross, as no single move then looks right.
//! Here a list of drags is always whole, and leaves some strays, each with a price. Sweeps run
//! along it and try edits: insert a drag, delete one, or let two crossing drags change places,
//! which changes the fate of just three tiles. Metropolis's rule accepts them, at a falling
//! temperature. The right drags gather first, and then find their order. All arithmetic is in
//! integers.

mod gap;
mod homes;
mod looks;
mod prices;
mod schedule;
mod weave;

use super::method::{Heat, Method, Outcome, Outlook};
use super::order::by_looks;
use super::question::{Origin, Question};
use super::remainder::solved_by;
use crate::loopover::model::{Board, Goal, Length, Point, Random, Tidy};
use crate::loopover::search::{Search, Step};
use crate::memory::collected;
use schedule::{Anneal, Annealed};

/// It passes over the board, so it also gets this for each tile, and no size of board starves it.
const WORK_PER_TILE: u64 = 60;

/// Annealing that is getting somewhere may go on: for its work again for every so many tiles, up to
/// this many times.
const TILES_PER_OVERTIME: u64 = 10_001;
const MOST_OVERTIME: u64 = 6;

/// With less work than this, annealing cannot tell that a scramble is too deep.
const TELLING_WORK: u64 = 8_000_000;

/// The thousandths that it may still gain with each doubling of the work: once it has a solution, and
/// on a picture that seemed random.
const GAIN_ONCE_FOUND: u32 = 150;
const GAIN_WITHOUT_ORDER: u32 = 50;

/// A window needs this much work for each of its moves, and for each tile to set it up.
const WORK_PER_WINDOW_MOVE: u64 = 10_000;
const WINDOW_WORK_PER_TILE: u64 = 30;

/// Looks for the moves that scrambled the board. By homes, it finds the same in both measures.
pub(crate) const SCRAMBLE: Method = Method {
    name: "anneal",
    floor: |question, _| {
        (question.origin != Origin::OtherMeasure || by_looks(question.board).is_some())
            .then_some(Length(0))
    },
    run: scramble,
    edits: true,
    shares: [110, 15],
    patience: 2,
    ..Method::PLAIN
};

/// Known moves may be more than annealing can hold together, so each piece is a puzzle of its own.
pub(crate) const WINDOWS: Method = Method {
    name: "windows",
    floor: |question, _| (question.origin == Origin::CallerWithMoves).then_some(Length(0)),
    run: windows,
    shares: [60, 10],
    outlook: Outlook::Follows,
    patience: 4,
    ..Method::PLAIN
};

fn annealing(question: &Question<'_>, heat: &Heat) -> Anneal {
    let work = question.topped_up(heat.work.max(1)) + WORK_PER_TILE * question.tiles() as u64;
    Anneal { work, overtime: 0, seed: heat.seed, measure: question.board.measure }
}

fn outcome(found: Annealed, outlook: Option<Outlook>) -> Step<Outcome> {
    Ok(Outcome { solutions: collected(found.solution)?, drafts: collected(found.draft)?, outlook })
}

fn scramble(question: &Question<'_>, heat: &Heat, search: &mut Search<'_>) -> Step<Outcome> {
    let overtime = heat.work * (question.tiles() as u64 / TILES_PER_OVERTIME).min(MOST_OVERTIME);
    let anneal = Anneal { overtime, ..annealing(question, heat) };
    // A picture may hide its order from a glance, so it gets a try if that is cheap.
    let is_cheap = WORK_PER_TILE * question.tiles() as u64 <= heat.work;
    if !(question.is_orderly || is_cheap && question.board.picture().is_some()) {
        return Ok(Outcome::NOTHING);
    }
    let found =
        anneal.improve(question.whole, question.opening, heat.lower_bound, &mut search.meter())?;
    let is_hopeless = found.is_barren || found.is_too_deep && heat.work >= TELLING_WORK;
    let outlook = match found.solution {
        _ if is_hopeless => Outlook::SPENT,
        _ if !question.is_orderly => Outlook::Gains(GAIN_WITHOUT_ORDER),
        Some(_) => Outlook::Gains(GAIN_ONCE_FOUND),
        None => Outlook::OPEN,
    };
    outcome(found, Some(outlook))
}

fn windows(question: &Question<'_>, heat: &Heat, search: &mut Search<'_>) -> Step<Outcome> {
    let Board { shape, measure, .. } = *question.whole;
    let (window, anneal) = (shape.rows + shape.columns, annealing(question, heat));
    if search.best().0 <= window {
        let best = search.best_path().copy()?;
        return outcome(
            anneal.improve(question.whole, &best, heat.lower_bound, &mut search.meter())?,
            None,
        );
    }
    // Windows overlap by half. If the work does not pay for all, they are spread over the list.
    let least = WORK_PER_WINDOW_MOVE * window as u64 + WINDOW_WORK_PER_TILE * shape.tiles() as u64;
    let count = (2 * search.best().0 / window).min((anneal.work / least) as usize).max(1);
    let (mut random, anneal) =
        (Random::new(heat.seed), Anneal { work: anneal.work / count as u64, ..anneal });
    for index in 0..count {
        let (best, Length(length)) = (search.best_path(), search.best());
        let start = (index * (length / count) + random.below(length / count + 1))
            .saturating_sub(window / 2);
        let from = measure.advance(
            best,
            Point::default(),
            Length(start.min(length.saturating_sub(window))),
        );
        let to = measure.advance(best, from, Length(window));
        let (piece, meter) = (Tidy::of(shape, best.between(from, to))?, &mut search.meter());
        let board = Board::new(Goal::Distinct(solved_by(shape, &piece, meter)?), measure);
        let found = anneal.improve(&board, &piece, Length(0), meter)?.solution;
        if let Some(shorter) = found.filter(|found| measure.of(found) < measure.of(&piece)) {
            let best = search.best_path();
            let drags = best.between(Point::default(), from).chain(shorter.drags());
            search.offer(Tidy::of(shape, drags.chain(best.between(to, best.end())))?)?;
        }
    }
    Outcome::solved([search.best_path().copy()?])
}
