//! Looks for a level among random walks from the target.
//!
//! A walk is lengthened, shortened by a quick solve, and cut to the par. Then it gets *checks*:
//! solves of rising effort. If a check finds a shorter solution, that solution, undone, is the next
//! walk to lengthen. On a picture that tables can prove, the exact search checks the walk too, with
//! one table around the target for all walks.

use super::caller::LevelCaller;
use super::lengthen::lengthened;
use super::outcome::Outcome;
use super::target::Target;
use crate::loopover::exact::{MAX_TABLE_BYTES, Proof, Table};
use crate::loopover::model::{Board, Goal, Length, Orientation, Path, PathBuilder, Point, Random};
use crate::loopover::options::Effort;
use crate::loopover::search::{Poll, Step};
use crate::loopover::strategy::{self, Plan};

const QUICK_EFFORT: Effort = Effort(3);
const FIRST_CHECK_EFFORT: Effort = Effort(4);

/// Once the default effort has shortened a walk that passed the first check, a later walk may pass
/// both only by chance. So later walks are checked at this effort too, or at a higher one if that
/// was asked for.
const STRICT_EFFORT: Effort = Effort(7);

/// The work after which the search gives up: at the default effort, and at any higher one.
const DEFAULT_BUDGET: u64 = 1_800_000_000;
const HIGH_EFFORT_BUDGET: u64 = 8 * DEFAULT_BUDGET;

/// The work that a quick solve is charged to the budget.
const QUICK_WORK: u64 = 3_000_000;

/// A check is charged this multiple of its last round's work, but no more than a check at
/// `STRICT_EFFORT` is.
const CHECK_WORK_FACTOR: u64 = 2;

/// The exact search has a budget of its own for all walks together, which is this multiple of the
/// solves' budget.
const PROOF_BUDGET_FACTOR: u64 = 4;

/// The exact search spends its budget in slices of at least this work.
const PROOF_SLICE_WORK: u64 = 20_000_000;

/// Each walk but the first goes up to `MAX_EXTRA_MOVES` past the par, as a solve takes some moves
/// back.
const MAX_EXTRA_MOVES: usize = 3;

/// If a quick solve takes back at least `par / GREEDY_SHORTFALL_DIVISOR` moves of the first walk,
/// plain random moves are too weak, and the search starts again with greedy walks.
const GREEDY_SHORTFALL_DIVISOR: usize = 5;

/// The work after which a search at `effort` gives up.
pub(super) fn usual_work(effort: Effort) -> u64 {
    if effort > Effort::DEFAULT { HIGH_EFFORT_BUDGET } else { DEFAULT_BUDGET }
}

/// Solves get about `budget` work in all. The exact search uses and grows `around_target`.
pub(super) fn search(
    target: &Target,
    mut effort: Effort,
    budget: u64,
    around_target: &mut Option<Table>,
    random: &mut Random,
    caller: &mut LevelCaller<'_>,
) -> Step<Outcome> {
    let measure = target.measure;
    let par = caller.par;
    let check_work = |effort: Effort| {
        CHECK_WORK_FACTOR
            * strategy::round_work(effort.min(STRICT_EFFORT).0.into(), target.shape.tiles())
    };
    let mut walk = Path::default();
    let mut work = 0;
    let mut is_greedy = false;
    let mut prover = Prover { around_target, work_left: PROOF_BUDGET_FACTOR * budget };
    while work < budget {
        let is_first = work == 0;
        let extra = if is_first { 0 } else { random.below(MAX_EXTRA_MOVES + 1) };
        walk = lengthened(target, walk, Length(par.0 + extra), is_greedy, random, caller)?;
        let (shorter, Length(quick_bound)) =
            shortened(target, &walk, QUICK_EFFORT, Length(0), caller)?;
        let Length(reached) = measure.of(&shorter);
        let shortfall = par.0.saturating_sub(reached);
        // A shortfall of more than one move is charged extra, so that a par that is far out of
        // reach is soon given up.
        let penalty =
            check_work(Effort::DEFAULT) * shortfall.saturating_sub(1) as u64 / par.0 as u64;
        work += QUICK_WORK + penalty;
        if is_first && GREEDY_SHORTFALL_DIVISOR * shortfall >= par.0 {
            walk = Path::default();
            is_greedy = true;
            continue;
        }
        let end = measure.advance(&shorter, Point::default(), par);
        walk = PathBuilder::of(target.shape, shorter.between(Point::default(), end))?;
        // Each move that is cut off brings the board at most one nearer to the target.
        let cut_off = reached.saturating_sub(par.0);
        let mut bound = Length(quick_bound.saturating_sub(cut_off));
        let last_check = (effort > Effort::DEFAULT).then_some(effort);
        for check in [FIRST_CHECK_EFFORT, Effort::DEFAULT].into_iter().chain(last_check) {
            if measure.of(&walk) == par && bound < par {
                let (checked, checked_bound) = shortened(target, &walk, check, par, caller)?;
                walk = checked;
                bound = bound.max(checked_bound);
                work += check_work(check);
                if check == Effort::DEFAULT && measure.of(&walk) < par {
                    effort = effort.max(STRICT_EFFORT);
                }
            }
            if check == FIRST_CHECK_EFFORT && measure.of(&walk) == par && bound < par {
                (walk, bound) = prover.checked(target, walk, bound, caller)?;
            }
        }
        if measure.of(&walk) == par {
            return Ok(Outcome::Found { walk, lower_bound: bound });
        }
    }
    Ok(Outcome::GaveUp)
}

/// What the exact searches for one level share.
struct Prover<'a> {
    around_target: &'a mut Option<Table>,
    work_left: u64,
}

impl Prover<'_> {
    /// Checks a walk with the exact search. Gives a shorter walk to the same board, or else the
    /// same walk, and a lower bound, which is the par if that is proven. If the board is out of the
    /// tables' reach, `walk` and `bound` come back unchanged.
    fn checked(
        &mut self,
        target: &Target,
        walk: Path,
        bound: Length,
        caller: &mut LevelCaller<'_>,
    ) -> Step<(Path, Length)> {
        let board = Board::new(Goal::of(target.picture_after(&walk)?)?, target.measure);
        let mut proof = Proof::new(&board)?;
        if !proof.tables_can_prove(caller.par) {
            return Ok((walk, bound));
        }
        proof.around_target = self.around_target.take();
        let (solution, bound) = caller.search(&board, caller.par, |search| {
            search.offer(walk.inverse())?;
            search.raise_bound(bound)?;
            let slice = PROOF_SLICE_WORK.max(proof.min_work());
            while let Some(left) = self.work_left.checked_sub(slice) {
                self.work_left = left;
                proof.advance(slice, MAX_TABLE_BYTES, search)?;
                search.poll()?;
            }
            // The budget is spent. Free the table, as the solves that take over make their own.
            proof.around_target = None;
            Ok(())
        })?;
        *self.around_target = proof.around_target;
        Ok((solution.inverse(), bound))
    }
}

/// Solves the board at the end of `walk`, with `effort`. Gives the shortest walk to that board that
/// the solve finds, or the first that is shorter than `to_beat`, and a lower bound on any such
/// walk.
fn shortened(
    target: &Target,
    walk: &Path,
    effort: Effort,
    to_beat: Length,
    caller: &mut LevelCaller<'_>,
) -> Step<(Path, Length)> {
    let board = target.board_after(walk, caller)?;
    caller.poll()?;
    let (orientation, board) = Orientation::of(board)?;
    caller.poll()?;
    let known = orientation.convert(walk.copy()?.inverse());
    let (solution, bound) = caller.search(&board, to_beat, |search| {
        let task = strategy::first_solution(&board, Some(known), search)?;
        strategy::improve(&task, Plan::of(effort), &mut None, search)
    })?;
    Ok((orientation.convert(solution).inverse(), bound))
}
