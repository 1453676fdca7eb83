//! Whole lines that were moved together, whose amounts can be read off the board.

mod slide;
mod sweep;
mod turns;

use super::method::{Heat, Leaves, Method, Outcome, Outlook};
use super::question::Question;
use crate::loopover::model::{Length, Path, Picture};
use crate::loopover::search::{Meter, Search, Step};

/// Sweeps are a draft if they leave at most one in this many of the strays.
const STRAY_PARTS: usize = 4;

/// Up to this many tiles, a glance cannot tell whether a board is orderly.
const TOO_FEW_TO_TELL: usize = 100;

/// The work of looking at a picture, for each tile: at least, and besides a method's share.
const WORK_PER_TILE: u64 = 60;

const OPENING: Method = Method {
    floor: |question, heat| {
        let floor = heat.floor(WORK_PER_TILE * question.tiles() as u64, 0);
        floor.filter(|_| question.board.picture().is_some() && question.is_the_callers())
    },
    shares: [500, 100],
    leaves: Leaves::Question,
    outlook: Outlook::OPEN,
    patience: 1,
    ..Method::PLAIN
};

pub(crate) const SWEEPS: Method = Method {
    name: "sweeps",
    floor: |question, _| question.is_the_callers().then_some(Length(0)),
    run: sweeps,
    is_instant: true,
    ..OPENING
};

pub(crate) const SLIDE: Method = Method {
    name: "slide",
    run: |question, heat, search| look(slide::best, question, heat, search),
    ..OPENING
};

pub(crate) const TURNS: Method = Method {
    name: "turns",
    run: |question, heat, search| look(turns::best, question, heat, search),
    ..OPENING
};

/// The work is ample, as a picture is looked at only once unless it shows something.
fn look(
    best: fn(&Picture, u64, &mut Meter<'_>) -> Step<Path>,
    question: &Question<'_>,
    heat: &Heat,
    search: &mut Search<'_>,
) -> Step<Outcome> {
    let work = heat.work + WORK_PER_TILE * question.tiles() as u64;
    Outcome::opened(
        question
            .board
            .picture()
            .map(|picture| best(picture, work, &mut search.meter()))
            .transpose()?,
    )
}

fn sweeps(question: &Question<'_>, _: &Heat, search: &mut Search<'_>) -> Step<Outcome> {
    if !question.is_orderly && question.tiles() > TOO_FEW_TO_TELL {
        return Ok(Outcome::NOTHING);
    }
    let (Question { board, matched, .. }, mut meter) = (question, search.meter());
    let go_on = || meter.spend(WORK_PER_TILE * board.shape.columns as u64);
    let sweep::Sweeps { path, strays } = sweep::best(matched, |cell| board.is_blank(cell), go_on)?;
    match strays {
        0 => Outcome::solved([path]),
        _ => Outcome::opened((STRAY_PARTS * strays <= question.strays).then_some(path)),
    }
}
