//! Makes levels whose par the solver cannot beat.
//!
//! A walk leads away from the target. It is lengthened at random, shortened by a quick solve, and
//! cut to the par. Then it is put to the very solve that a player's hint would run, from the same
//! texts. If that finds a shorter way home, the walk goes on from there.

use std::ops::ControlFlow;
use std::time::Duration;

use super::clock;
use super::model::{Axis, Drag, Length, Measure, Move, Path, Point, Random, Rings, Tidy};
use super::options::{Effort, Options, Progress};
use super::search::REPORT_EVERY;
use super::solve::solve_with_progress;
use super::text::{Notation, Tiles, format_moves, write_moves};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::collected;

const MAX_PAR: usize = 10_000;

/// The effort of a quick solve.
const QUICK: Effort = Effort(3);

/// The search gives up after this many quick solves. A check that runs long counts as several, and
/// so does a walk that ends far short of the par.
const TRIES: usize = 2048;
const TRIES_PER_CHECK: usize = 32;

/// Each time that it has tried this many times as long, it secures a level below the par.
const FIRST_FALLBACK: usize = 128;
const FALLBACK_GROWTH: usize = 4;

/// After the first try, a walk goes up to this many moves past the par, as a solve takes some back.
const MOST_EXTRA_MOVES: usize = 3;

/// A board, and the moves that make it from the target. Undone, they solve it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// As [`apply`](super::apply) writes it.
    pub board: String,
    /// There are as many as the par, unless no level that deep was found.
    pub moves: Vec<Move>,
    /// No solution is shorter than this. If it equals the number of moves, they are the fewest.
    pub lower_bound: usize,
    /// Whether the time limit, the callback or a lack of memory ended the search below the par.
    pub stopped: bool,
}

impl Level {
    /// The moves, as [`format_moves`] writes them.
    pub fn text(&self, notation: Notation) -> Result<String> {
        format_moves(&self.moves, notation)
    }
}

/// A level that is `par` moves from the target: [`solve`](super::solve), with the same options and
/// the level's moves as known, finds nothing shorter. If no level that deep is found, the result is
/// the deepest that was, and has fewer moves.
///
/// One version gives the same level for the same arguments. A later one may not, so store the board
/// and not the seed.
///
/// Fails with [`ErrorKind::TooLarge`] for a par above 10,000, and with [`ErrorKind::Argument`] if
/// the options have known moves, a wildcard or `shorter_than`.
///
/// ```
/// use puzzles::loopover::{Options, level};
///
/// let level = level("ABC\nDEF\nGHI", 5, 1, &Options::default())?;
/// assert_eq!((level.moves.len(), level.lower_bound), (5, 5));
/// # Ok::<(), puzzles::Error>(())
/// ```
pub fn level(target: impl AsRef<[u8]>, par: usize, seed: u64, options: &Options) -> Result<Level> {
    level_with_progress(target, par, seed, options, |_| ControlFlow::Continue(()))
}

/// As [`level`]. At the start and about every 100 ms, `progress` gets the depth reached so far as
/// `best`. If it breaks, the call succeeds with that level.
pub fn level_with_progress(
    target: impl AsRef<[u8]>,
    par: usize,
    seed: u64,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Level> {
    run(target.as_ref(), Length(par), seed, options, &mut progress)
}

fn run(
    target: &[u8],
    par: Length,
    seed: u64,
    options: &Options,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Level> {
    let clock = &clock::start(options.time_limit)?;
    if options.known_moves.is_some() || options.wildcard.is_some() || options.shorter_than.is_some()
    {
        let message = "a level takes no known moves, no wildcard and no length to be shorter than; \
                       expected none of them in the options";
        return Err(Error::new(ErrorKind::Argument, message));
    }
    if par.0 > MAX_PAR {
        let message =
            format_args!("cannot make a level with a par of {}; the limit is 10,000", par.0);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let (tiles, measure) = (Tiles::read_target(target, options.repeats, None)?, options.measure());
    let board = tiles.write(|| 0..tiles.shape.tiles())?;
    let deepest = Level { board, moves: Vec::new(), lower_bound: 0, stopped: false };
    let mut maker = Maker {
        target,
        tiles,
        options,
        measure,
        par,
        deepest,
        tries: 0,
        clock,
        progress,
        reported_at: None,
    };
    maker.search(&mut Random::new(seed))?;
    let stopped = maker.deepest.stopped && maker.depth() < par;
    Ok(Level { stopped, ..maker.deepest })
}

struct Maker<'a> {
    target: &'a [u8],
    tiles: Tiles<'a>,
    options: &'a Options,
    measure: Measure,
    par: Length,
    /// Of those that no solve could beat.
    deepest: Level,
    tries: usize,
    clock: &'a dyn Fn() -> Duration,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    reported_at: Option<Duration>,
}

impl Maker<'_> {
    fn depth(&self) -> Length {
        Length(self.deepest.moves.len())
    }

    fn search(&mut self, random: &mut Random) -> Result<()> {
        let (measure, par) = (self.measure, self.par);
        let (mut walk, mut fallback) = (Path::default(), FIRST_FALLBACK);
        while self.goes_on() && self.depth() < par && fallback <= TRIES {
            let extra = if self.tries == 0 { 0 } else { random.below(MOST_EXTRA_MOVES + 1) };
            walk = self.lengthen(walk, Length(par.0 + extra), random)?;
            walk = self.solve(&walk, self.options.effort.min(QUICK), false)?;
            self.tries += if 2 * measure.of(&walk).0 < par.0 { TRIES_PER_CHECK } else { 1 };
            let is_due = self.tries >= fallback;
            fallback *= if is_due { FALLBACK_GROWTH } else { 1 };
            walk = self.cut(&walk)?;
            let least = if is_due { self.depth().0 + 1 } else { par.0 };
            while self.goes_on() && measure.of(&walk).0 >= least.max(self.depth().0 + 1) {
                walk = self.solve(&walk, self.options.effort, !is_due)?;
            }
        }
        Ok(())
    }

    /// Tells the caller how it is going, if it is time to.
    fn goes_on(&mut self) -> bool {
        let now = (self.clock)();
        if !self.deepest.stopped
            && self.reported_at.is_none_or(|then| now >= then + REPORT_EVERY / 2)
        {
            let depth = Progress { best: self.depth().0, lower_bound: 0, pass_percent: None };
            self.deepest.stopped = (self.progress)(depth).is_break();
            self.reported_at = Some(now);
        }
        self.deepest.stopped |= self.options.time_limit.is_some_and(|limit| now >= limit);
        !self.deepest.stopped
    }

    fn lengthen(&self, mut walk: Path, length: Length, random: &mut Random) -> Result<Path> {
        let shape = self.tiles.shape;
        while let Some(lacking @ 1..) = length.0.checked_sub(self.measure.of(&walk).0) {
            let more = (0..lacking).map(|_| {
                let is_row = random.below(shape.rows + shape.columns) < shape.rows;
                let axis = if is_row { Axis::Row } else { Axis::Column };
                let mut amounts = self.measure.amounts(shape.length(axis));
                let amount = amounts.nth(random.below(amounts.len())).unwrap_or(1);
                Drag { axis, line: random.below(shape.lines(axis)) as u16, amount }
            });
            walk = Tidy::of(shape, walk.drags().chain(more))?;
        }
        Ok(walk)
    }

    /// The walk, up to the par.
    fn cut(&self, walk: &Path) -> Result<Path> {
        let end = self.measure.advance(walk, Point::default(), self.par);
        Ok(Tidy::of(self.tiles.shape, walk.between(Point::default(), end))?)
    }

    /// The shortest walk to the same board that this effort finds, or the first that is shorter if
    /// it is `hasty`. If the result is a level, and the deepest yet, it is kept.
    fn solve(&mut self, walk: &Path, effort: Effort, is_hasty: bool) -> Result<Path> {
        let (level, length) = (self.level_of(walk)?, self.measure.of(walk));
        // On a picture, the walk itself may be a way home too, and would be taken for one.
        let way_home = write_moves(self.measure.moves(&walk.copy()?.inverse()), Notation::Lrud)?;
        let options = Options {
            effort,
            time_limit: self.options.time_limit.map(|limit| limit.saturating_sub((self.clock)())),
            known_moves: Some(way_home.into_bytes()),
            notation: Notation::Lrud,
            wildcard: None,
            ..*self.options
        };
        let is_beaten = |best| is_hasty && best < length.0;
        let found = solve_with_progress(&level.board, Some(self.target), &options, |now| {
            if self.goes_on() && !is_beaten(now.best) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        let (count, lower_bound) = (found.moves.len(), found.lower_bound);
        self.deepest.stopped |= found.stopped && !is_beaten(count);
        self.tries += if effort > QUICK && count > lower_bound { TRIES_PER_CHECK } else { 0 };
        let shorter =
            Tidy::of(self.tiles.shape, found.moves.iter().map(|&each| each.into()))?.inverse();
        // The start of a shortest walk is a shortest walk too.
        let proven = (count == lower_bound).then(|| self.cut(&shorter)).transpose()?;
        let holds = effort == self.options.effort && !found.stopped && count == length.0;
        let level = match proven {
            Some(proven) => {
                Level { lower_bound: self.measure.of(&proven).0, ..self.level_of(&proven)? }
            }
            None if holds && length <= self.par => Level { lower_bound, ..level },
            None => return Ok(shorter),
        };
        if level.moves.len() > self.depth().0 {
            self.deepest = Level { stopped: self.deepest.stopped, ..level };
        }
        Ok(shorter)
    }

    fn level_of(&self, walk: &Path) -> Result<Level> {
        let mut rings = Rings::new(self.tiles.shape)?;
        walk.drags().for_each(|drag| rings.drag(drag));
        let moves = collected(self.measure.moves(walk))?;
        Ok(Level {
            board: self.tiles.write(|| rings.tiles())?,
            moves,
            lower_bound: 0,
            stopped: false,
        })
    }
}
