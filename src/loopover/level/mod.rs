//! Makes levels: boards that the solver cannot solve in fewer moves than their par.
//!
//! A board's *depth* is the length of its shortest solution. A target with few arrangements has its
//! boards listed by depth. For any other target, or if listing would be slow, random walks away
//! from the target are given to the solver, until it fails to shorten one.

mod caller;
mod lengthen;
mod list;
mod outcome;
mod target;
mod walks;

use std::ops::ControlFlow;

use super::clock;
use super::model::{Length, Move, Path, Random, Rings};
use super::options::{Effort, Options, Progress};
use super::search::{Poll, SharedCaller, Step};
use super::solution::Solution;
use super::text::{Notation, Tiles, format_moves};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::collected;
use caller::LevelCaller;
use outcome::Outcome;
use target::Target;

const MAX_PAR: usize = 10_000;

/// Before a full listing, two quicker ways are tried: a listing in which no layer takes more than
/// `QUICK_LAYER_WORK`, and then walks that take `QUICK_WALKS_WORK` in all.
const QUICK_LAYER_WORK: u64 = 50_000_000;
const QUICK_WALKS_WORK: u64 = 300_000_000;

/// A board that is `par` moves from its target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The board, as [`apply`](super::apply) writes it.
    pub board: String,
    /// The length of `moves`, and of `solution`.
    pub par: usize,
    /// The moves that make the board from the target.
    pub moves: Vec<Move>,
    /// `moves` undone, which solve the board. If this solution's lower bound is the par, the par is
    /// proven.
    pub solution: Solution,
}

impl Level {
    /// The moves that make the board, as [`format_moves`] writes them.
    pub fn text(&self, notation: Notation) -> Result<String> {
        format_moves(&self.moves, notation)
    }
}

/// A level that is `par` moves from the target. If its solution's lower bound is the par, the par
/// is proven. Otherwise the par is the best that the solver knows, and a player may beat it.
/// "Levels", in `docs/loopover.md`, says which levels are proven, and which are always found.
///
/// One version gives the same level for the same arguments. A later one may not, so store the level
/// and not the seed. Levels of one seed and different pars have nothing in common.
///
/// Fails with [`ErrorKind::NotFound`] if the search ends without a level. If none exists, the
/// message gives the greatest par that the target has. If the error [is
/// undecided](Error::is_undecided), try other seeds, and then lower pars. Fails with
/// [`ErrorKind::Stopped`] if the time runs out. Fails with [`ErrorKind::TooLarge`] for a par above
/// 10,000, and with [`ErrorKind::Argument`] if the options have known moves, a wildcard,
/// `shorter_than` or `parts`.
///
/// ```
/// use puzzles::loopover::{Options, level};
///
/// let level = level("ABC\nDEF\nGHI", 5, 1, &Options::default())?;
/// assert_eq!((level.solution.moves.len(), level.solution.lower_bound), (5, 5));
/// # Ok::<(), puzzles::Error>(())
/// ```
pub fn level(target: impl AsRef<[u8]>, par: usize, seed: u64, options: &Options) -> Result<Level> {
    level_with_progress(target, par, seed, options, |_| ControlFlow::Continue(()))
}

/// As [`level`]. At the start and about every 100 ms, `progress` gets, as `best`, a depth that the
/// search has reached. That is only a sign of progress: deeper levels may exist. If `progress`
/// breaks, the call fails with [`ErrorKind::Stopped`].
pub fn level_with_progress(
    target: impl AsRef<[u8]>,
    par: usize,
    seed: u64,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Level> {
    make(target.as_ref(), par, seed, options, &mut progress)
}

fn make(
    target: &[u8],
    par: usize,
    seed: u64,
    options: &Options,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Level> {
    let clock = &clock::start(options.time_limit)?;
    options.refuse_length_and_parts("a level")?;
    if options.known_moves.is_some() || options.wildcard.is_some() {
        let message =
            "a level takes no known moves and no wildcard; expected neither in the options";
        return Err(Error::new(ErrorKind::Argument, message));
    }
    if par > MAX_PAR {
        let message = format_args!("cannot make a level with a par of {par}; the limit is 10,000");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let tiles = Tiles::read_target(target, options.repeats, None)?;
    let measure = options.measure();
    let mut caller =
        LevelCaller { par: Length(par), shared: SharedCaller::new(options, clock, progress) };
    let outcome = search(&tiles, seed, options, &mut caller)
        .map_err(|halt| halt.into_error(format_args!("it found a level with a par of {par}")))?;
    let (walk, Length(lower_bound)) = match outcome {
        Outcome::Found { walk, lower_bound } => (walk, lower_bound),
        Outcome::TooDeep { greatest_par: Length(greatest) } => {
            let message = format_args!(
                "no level has a par of {par}; the greatest par of this target is {greatest}"
            );
            return Err(Error::new(ErrorKind::NotFound, message));
        }
        Outcome::GaveUp => {
            let message = format_args!(
                "no level with a par of {par} turned up, although one may exist; \
                 try other seeds, and then lower pars"
            );
            return Err(Error::undecided(ErrorKind::NotFound, message));
        }
    };
    let rings = Rings::new(tiles.shape)?.after(&walk);
    let board = tiles.write(|| rings.tiles())?;
    let moves = collected(measure.moves(&walk))?;
    let back = collected(measure.moves(&walk.inverse()))?;
    Ok(Level { board, par, moves, solution: Solution { moves: back, lower_bound, stopped: false } })
}

fn search(
    tiles: &Tiles<'_>,
    seed: u64,
    options: &Options,
    caller: &mut LevelCaller<'_>,
) -> Step<Outcome> {
    if caller.par == Length(0) {
        return Ok(Outcome::Found { walk: Path::default(), lower_bound: Length(0) });
    }
    caller.poll()?;
    let target = Target::new(tiles, options.measure(), caller)?;
    let random = &mut Random::new(Random::new(seed).next() ^ caller.par.0 as u64);
    let effort = options.effort.max(Effort::DEFAULT);
    let Some(mut table) = list::table(&target)? else {
        let budget = walks::usual_work(effort);
        return walks::search(&target, effort, budget, &mut None, random, caller);
    };

    // A listing always decides, but may take seconds. A walk is often proven sooner.
    let outcome = list::draw(&target, &mut table, QUICK_LAYER_WORK, random, caller)?;
    if !matches!(outcome, Outcome::GaveUp) {
        return Ok(outcome);
    }
    let mut table = Some(table);
    match walks::search(&target, Effort::DEFAULT, QUICK_WALKS_WORK, &mut table, random, caller)? {
        Outcome::Found { walk, lower_bound } if lower_bound == caller.par => {
            Ok(Outcome::Found { walk, lower_bound })
        }
        _ => {
            // The walks may have dropped the table, or grown it past the last layer that a listing
            // needs. Then the listing starts again.
            let table = match table.filter(|table| table.radius() < caller.par) {
                Some(table) => Some(table),
                None => list::table(&target)?,
            };
            match table {
                Some(mut table) => list::draw(&target, &mut table, u64::MAX, random, caller),
                None => Ok(Outcome::GaveUp),
            }
        }
    }
}
