//! The one place that picks among the methods, and shares out the work.
//!
//! Effort `n` runs the rounds from 1 to `n` in turn and keeps the best solution of any, so a higher
//! effort never does worse. A round is a heat for each method that is still in the `race`, and then
//! some work on a proof.

mod plan;
mod proving;
mod race;
mod standing;

#[cfg(test)]
pub(super) use plan::METHODS;
pub(super) use plan::round_work;
pub(super) use race::Watch;

use super::methods::question::{Origin, Question};
use super::model::{Board, Length, Path};
use super::options::Effort;
use super::search::{Search, Step};
use proving::Proving;
use race::Race;

/// Runs round 1, which has no work, and so takes linear time. Only a lack of memory stops it.
pub(super) fn start<'a>(
    board: &'a Board,
    known: Option<Path>,
    search: &mut Search<'_>,
    watch: Watch<'_>,
) -> Step<Race<'a>> {
    static NONE: Path = Path::EMPTY;
    let origin = if known.is_some() { Origin::CallerWithMoves } else { Origin::Caller };
    let mut race = Race::new(Question::new([board; 2], &NONE, origin, &mut search.meter())?, &NONE);
    if let Some(known) = known.or((search.lower_bound() == Length(0)).then(Path::default)) {
        search.offer(known)?;
        watch("known", true);
    }
    race.round(0, 1, search, watch)?;
    Ok(race)
}

/// Improves the search's solution for as long as the effort allows.
pub(super) fn improve(
    mut race: Race<'_>,
    effort: Effort,
    search: &mut Search<'_>,
    watch: Watch<'_>,
) -> Step {
    search.report()?;
    let board = race.question.board;
    if effort == Effort::FASTEST {
        return Ok(());
    }
    let mut proving = Proving::new(board, effort)?;
    proving.open(search, watch)?;
    for round in 2..=if effort == Effort::SHORTEST { u64::MAX } else { effort.0.into() } {
        let work = round_work(round, board.shape.tiles());
        race.round(work, round, search, watch)?;
        proving.round(work, round, search, watch)?;
    }
    Ok(())
}
