//! A first solution for any board, in linear time.

use super::finish::patched;
use super::order::is_orderly;
use super::round::{Memory, Round};
use crate::loopover::methods::{belt, chain, gather, matching, sweep};
use crate::loopover::model::{Board, Length, Matched, Measure, Path, quick_bound};
use crate::loopover::options::Effort;
use crate::loopover::search::{Caller, Candidate, Meter, Search, Step};

/// Annealing starts from sweeps that leave at most one tile in this many astray.
const OPENING_STRAY_PARTS: usize = 4;

/// A full run takes at least this many moves a tile, and more than this many tenths on a random
/// board.
const LEAST_MOVES_PER_TILE: usize = 2;
const USUAL_TENTHS_PER_TILE: usize = 27;

/// Gathering is not linear, so it runs here only if it takes at most this much work, and this much
/// more for each tile.
const LEAST_GATHER_WORK: u64 = 1_000_000;
const GATHER_WORK_PER_TILE: u64 = 200;

/// The shortest solution so far, and the name of its method.
struct Shortest<'a> {
    board: &'a Board,
    found: Option<(Candidate, &'static str)>,
}

impl Shortest<'_> {
    fn length(&self) -> Length {
        self.found.as_ref().map_or(Length(usize::MAX), |(found, _)| found.length)
    }

    fn offer(&mut self, name: &'static str, path: Option<Path>) -> Step {
        let found = path.map(|path| Candidate::new(self.board, path, &mut Meter::default()));
        if let Some(found) = found.transpose()?.filter(|found| found.length < self.length()) {
            self.found = Some((found, name));
        }
        Ok(())
    }

    /// Each method runs only if it could beat what is known.
    fn try_all(&mut self, matched: &Matched, meter: &mut Meter<'_>) -> Step {
        let (board, tiles) = (self.board, self.board.shape.tiles());
        let picture = board.picture();
        let is_cheap = |work: u64| work <= LEAST_GATHER_WORK + GATHER_WORK_PER_TILE * tiles as u64;
        if let Some(picture) =
            picture.filter(|&picture| gather::least_work(picture).is_some_and(is_cheap))
        {
            self.offer("gather", gather::best(picture, board.measure, 0, 1, meter)?)?;
        }
        if let Some(picture) = picture.filter(|&picture| belt::least_deal_work(picture).is_some())
            && self.length().0 > tiles
            && let Some(path) = belt::best_deal(picture, board.measure, 0, 1, meter)?
        {
            self.offer("deals", patched(board, &path, meter)?)?;
        }
        if board.measure == Measure::Drags {
            if self.length().0 > matched.strays() {
                self.offer("chains", Some(chain::path(matched, 0, false, 1, meter)?))?;
            }
            return Ok(());
        }
        if self.length().0 > LEAST_MOVES_PER_TILE * tiles {
            self.offer("belts", Some(belt::solve(matched)?))?;
        }
        if let Some(picture) =
            picture.filter(|_| self.length().0 > USUAL_TENTHS_PER_TILE * tiles / 10)
        {
            self.offer("belts", Some(belt::solve(&matching::scattered(picture, meter)?)?))?;
        }
        Ok(())
    }
}

/// The search, ready for round 2. Only a lack of memory stops this.
pub(crate) fn start<'a>(
    board: &'a Board,
    known: Option<Path>,
    effort: Effort,
    caller: Caller<'a>,
) -> Step<Round<'a>> {
    let (lower_bound, meter) = (quick_bound(board)?, &mut Meter::default());
    let matched = matching::along(board, &Path::default(), meter)?;
    let (is_orderly, has_known_moves) = (is_orderly(board, &matched)?, known.is_some());
    let (mut shortest, mut memory) = (Shortest { board, found: None }, Memory::default());
    shortest.offer("known", known)?;
    shortest.offer("known", (lower_bound == Length(0)).then(Path::default))?;
    let mut is_swept = false;
    if is_orderly && shortest.length() > lower_bound {
        let sweeps = sweep::best(&matched)?;
        is_swept = sweeps.strays == 0;
        if is_swept {
            shortest.offer("sweeps", Some(sweeps.path))?;
        } else if sweeps.strays <= board.shape.tiles() / OPENING_STRAY_PARTS {
            memory.opening = sweeps.path;
        }
    }
    if !is_swept {
        shortest.try_all(&matched, meter)?;
    }
    let (first, leader) = shortest.found.expect("belts and chains solve any board");
    let search = Search::new(board, first, lower_bound, caller);
    let (number, work, finishing) = (1, 0, 0);
    Ok(Round {
        search,
        board,
        matched,
        effort,
        is_orderly,
        has_known_moves,
        number,
        work,
        finishing,
        leader,
        memory,
    })
}
