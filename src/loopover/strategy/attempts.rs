//! Runs each method with the work that it is given, and joins it to what finishes that work.

use fearless_simd::Level;

use super::finish::{self, by_insertions, improve_path, improve_windows};
use super::round::Round;
use crate::loopover::methods::anneal::Anneal;
use crate::loopover::methods::beam::{Beam, Cost};
use crate::loopover::methods::belt::{self, Leftovers};
use crate::loopover::methods::insertion::Budget;
use crate::loopover::methods::{chain, gather, route, slide};
use crate::loopover::model::{Board, Goal, Length, Measure, Path};
use crate::loopover::options::Effort;
use crate::loopover::search::{Search, Step};

/// What a method for orderly boards gets besides its share, so that round 2 undoes a few drags.
const LEAST_ORDERLY_WORK: u64 = 500_000;

/// A method that must pass over the board also gets this for each tile, so that no size of board
/// starves it.
const WORK_PER_TILE: u64 = 60;

/// Annealing that is getting somewhere may go on: for one round's work for every so many tiles, up
/// to this many rounds' work.
const TILES_PER_OVERTIME: u64 = 10_001;
const MOST_OVERTIME: u64 = 6;

/// Before this round, annealing has too little work to tell that a scramble is too deep.
const TELLING_ROUND: u64 = 4;

/// Up to this many tiles, annealing adds nothing to beams on a picture that seems random.
const BEAMS_SUFFICE: usize = 49;

/// The most memory for a beam, up to the default effort and above it.
const DEFAULT_BEAM_BYTES: usize = 40 << 20;
const MOST_BEAM_BYTES: usize = 300 << 20;

/// The first round insists on a patch, as it is far shorter than belts on an orderly board.
fn mending(round: &Round<'_>, work: u64) -> Budget {
    Budget { work: work + LEAST_ORDERLY_WORK, insists: round.is_first() }
}

fn annealing(round: &Round<'_>, work_per_tile: u64) -> Anneal {
    let work = round.work + LEAST_ORDERLY_WORK + work_per_tile * round.tiles() as u64;
    Anneal { work, overtime: 0, seed: round.number, measure: round.board.measure }
}

/// Brings home the strays of the board as it stands.
pub(super) fn mend(round: &mut Round<'_>) -> Step {
    finish::mend(round.board, &Path::default(), mending(round, round.work), &mut round.search)
}

/// Moves a whole picture to where it looks best, for annealing to start from.
pub(super) fn slide(round: &mut Round<'_>) -> Step {
    let Some(picture) = round.board.picture() else {
        return Ok(());
    };
    let work = annealing(round, WORK_PER_TILE).work;
    round.memory.opening = slide::best(picture, work, &mut round.search.meter())?;
    if round.memory.opening.is_empty() {
        return Ok(());
    }
    round.is_orderly = true;
    let budget = mending(round, round.finishing);
    finish::mend(round.board, &round.memory.opening, budget, &mut round.search)
}

/// Looks for the moves that scrambled the board.
pub(super) fn anneal(round: &mut Round<'_>) -> Step {
    let rounds = (round.tiles() as u64 / TILES_PER_OVERTIME).min(MOST_OVERTIME);
    let anneal = Anneal { overtime: round.share(100) * rounds, ..annealing(round, WORK_PER_TILE) };
    let (budget, before) = (mending(round, round.finishing), round.search.best());
    let Round { board, search, memory, .. } = round;
    let found = improve_path(board, &memory.opening, anneal, budget, search)?;
    // Equal tiles are matched better for a better path.
    if let Some(draft) = found.draft.filter(|_| board.picture().is_some()) {
        memory.opening = draft;
    }
    let agrees = found.solution.is_some_and(|path| board.measure.of(&path) == before)
        && search.best() == before;
    memory.agreements = if agrees { memory.agreements + 1 } else { 0 };
    memory.is_too_deep = found.is_too_deep && round.number >= TELLING_ROUND;
    // A picture that seemed random is not, if so brief a look has halved its solution.
    round.is_orderly |= 2 * search.best().0 < before.0 && board.shape.tiles() > BEAMS_SUFFICE;
    Ok(())
}

pub(super) fn anneal_shifts(round: &mut Round<'_>) -> Step {
    let anneal = Anneal { measure: Measure::Shifts, ..annealing(round, WORK_PER_TILE) };
    let budget = mending(round, round.finishing);
    improve_path(round.board, &Path::default(), anneal, budget, &mut round.search).map(drop)
}

/// Anneals known moves, piece by piece if they are more than it can hold together.
pub(super) fn shorten(round: &mut Round<'_>) -> Step {
    let (shape, anneal) = (round.board.shape, annealing(round, WORK_PER_TILE));
    let window = Length(shape.rows + shape.columns);
    if round.search.best() > window {
        return improve_windows(shape, window, anneal, &mut round.search);
    }
    anneal_the_best(round, anneal)
}

pub(super) fn polish(round: &mut Round<'_>) -> Step {
    anneal_the_best(round, annealing(round, 0))
}

fn anneal_the_best(round: &mut Round<'_>, anneal: Anneal) -> Step {
    let (best, budget) = (round.search.best_path().copy()?, mending(round, round.finishing));
    improve_path(round.board, &best, anneal, budget, &mut round.search).map(drop)
}

pub(super) fn gather(round: &mut Round<'_>) -> Step {
    let Round { board, work, number, .. } = *round;
    let Some(picture) = board.picture() else {
        return Ok(());
    };
    let path = gather::best(picture, board.measure, work, number, &mut round.search.meter())?;
    round.search.offer(path)
}

pub(super) fn chains(round: &mut Round<'_>) -> Step {
    let Round { board, ref matched, work, finishing, number: seed, .. } = *round;
    let path = chain::path(matched, work, true, seed, &mut round.search.meter())?;
    finish::mend(board, &path, Budget { work: finishing, insists: true }, &mut round.search)
}

pub(super) fn deals(round: &mut Round<'_>) -> Step {
    let Round { board, work, number, .. } = *round;
    let Some(picture) = board.picture() else {
        return Ok(());
    };
    let path = belt::best_deal(picture, board.measure, work, number, &mut round.search.meter())?;
    let budget = Budget { work: round.finishing, insists: round.is_first() };
    path.map_or(Ok(()), |path| finish::mend(board, &path, budget, &mut round.search))
}

pub(super) fn looks_beam(round: &mut Round<'_>) -> Step {
    round.memory.has_beam_by_looks = true;
    let cost = round
        .board
        .picture()
        .and_then(|picture| Cost::for_repeated_tiles(picture, round.board.measure));
    let path = beam_and_finish(round, cost, round.board, round.board)?;
    round.search.offer(path)
}

/// Every other round solves the inverse board, which to a beam is a fresh puzzle.
pub(super) fn beam(round: &mut Round<'_>) -> Step {
    let (is_inverse, cost) = (
        round.number.is_multiple_of(2),
        Cost::for_distinct_tiles(round.board.shape, round.board.measure),
    );
    let tiles = if is_inverse { round.matched.inverse()? } else { round.matched.copy()? };
    let board = Board::new(Goal::Distinct(tiles), round.board.measure);
    let path = beam_and_finish(round, cost, &board, if is_inverse { &board } else { round.board })?;
    round.search.offer(path.map(|path| if is_inverse { path.inverse() } else { path }))
}

/// The beam's paths for one board are finished on another, which may have more freedom.
fn beam_and_finish(
    round: &mut Round<'_>,
    cost: Option<Cost>,
    searched: &Board,
    finished: &Board,
) -> Step<Option<Path>> {
    let (Round { work, finishing, number: seed, .. }, Some(cost)) = (&*round, cost) else {
        return Ok(None);
    };
    let bytes = if *seed > Effort::DEFAULT.0.into() { MOST_BEAM_BYTES } else { DEFAULT_BEAM_BYTES };
    let beam = Beam { cost, width: cost.width(*work, bytes), seed: *seed, level: Level::new() };
    let budget = Budget::of(*finishing);
    round.search.alone_if_starved(|search| {
        by_insertions(finished, &beam.paths(searched, search)?, budget, search)
    })
}

pub(super) fn route(round: &mut Round<'_>) -> Step {
    let paths = [route::path(&round.matched, round.work, round.number, &mut round.search.meter())?];
    let (board, budget) = (round.board, Budget { work: round.finishing, insists: true });
    let path =
        round.search.alone_if_starved(|search| by_insertions(board, &paths, budget, search))?;
    round.search.offer(path)
}

pub(super) fn mended_belts(round: &mut Round<'_>) -> Step {
    let Round { board, ref matched, work, finishing, number, .. } = *round;
    let path = round.search.alone_if_starved(|search| {
        let paths = belt::best_runs(matched, Leftovers::Ignore, work, number, search)?;
        by_insertions(board, &paths, Budget::of(finishing), search)
    })?;
    round.search.offer(path)
}

pub(super) fn belts(round: &mut Round<'_>) -> Step {
    let Round { ref matched, work, number, .. } = *round;
    let runs =
        |search: &mut Search<'_>| belt::best_runs(matched, Leftovers::Sort, work, number, search);
    let paths = round.search.alone_if_starved(runs)?;
    round.search.offer(paths)
}
