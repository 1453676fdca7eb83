//! Looks for a level among random walks from the target.
//!
//! A walk is lengthened, shortened by a quick solve, and cut to the par. Then it is put to solves of
//! rising effort. If one finds a shorter way home, the walk goes on from that. On a picture that
//! tables can prove, the exact search has the last word, with one table around the target for all walks.

use super::client::Client;
use super::lengthen::lengthened;
use super::outcome::Outcome;
use super::target::Target;
use crate::loopover::exact::{Proof, TABLE_BYTES, Table};
use crate::loopover::model::{Board, Goal, Length, Orientation, Path, PathBuilder, Point, Random};
use crate::loopover::options::Effort;
use crate::loopover::search::{Poll, Step};
use crate::loopover::strategy::{self, Plan};

const QUICK: Effort = Effort(3);
const FIRST_CHECK: Effort = Effort(4);

/// Once the default effort has beaten a walk that less could not, one that holds may only have been
/// lucky. So it must hold at this effort too.
const WARY: Effort = Effort(7);

/// The search gives up after this much work at the default effort, and after `MORE_WORK` times that at a
/// higher one.
const WORK: u64 = 1_800_000_000;
const MORE_WORK: u64 = 8;

/// A quick solve counts as this much work, and a check as this many times the work of its last round.
const QUICK_WORK: u64 = 3_000_000;
const CHECK_ROUNDS: u64 = 2;

/// The exact search gets this many times the budget besides, for all walks together, in slices.
const PROOF_BUDGETS: u64 = 4;
const PROOF_SLICE_WORK: u64 = 20_000_000;

/// After the first try, a walk goes up to this many moves past the par, as a solve takes some back.
const MOST_EXTRA_MOVES: usize = 3;

/// If a quick solve takes back one part in this many of the first walk, random moves are too weak.
const WEAK_PARTS: usize = 5;

/// The work after which a search at this effort gives up.
pub(super) fn usual_work(effort: Effort) -> u64 {
    if effort > Effort::DEFAULT { MORE_WORK * WORK } else { WORK }
}

/// Solves get about `budget` work in all. The exact search uses and grows `around_target`.
pub(super) fn search(
    target: &Target,
    mut effort: Effort,
    budget: u64,
    around_target: &mut Option<Table>,
    random: &mut Random,
    client: &mut Client<'_>,
) -> Step<Outcome> {
    let (measure, par) = (target.measure, client.par);
    let work_of = |effort: Effort| {
        CHECK_ROUNDS * strategy::round_work(effort.min(WARY).0.into(), target.shape.tiles())
    };
    let (mut walk, mut work, mut is_choosy) = (Path::default(), 0, false);
    let mut prover = Prover { around_target, work_left: PROOF_BUDGETS * budget };
    while work < budget {
        let is_first = work == 0;
        let extra = if is_first { 0 } else { random.below(MOST_EXTRA_MOVES + 1) };
        walk = lengthened(target, walk, Length(par.0 + extra), is_choosy, random, client)?;
        let (shorter, Length(least)) = solved(target, &walk, QUICK, Length(0), client)?;
        let Length(reached) = measure.of(&shorter);
        let shortfall = par.0.saturating_sub(reached);
        // A par that is far out of reach is soon given up.
        work += QUICK_WORK
            + work_of(Effort::DEFAULT) * shortfall.saturating_sub(1) as u64 / par.0 as u64;
        if is_first && WEAK_PARTS * shortfall >= par.0 {
            (walk, is_choosy) = (Path::default(), true);
            continue;
        }
        let end = measure.advance(&shorter, Point::default(), par);
        walk = PathBuilder::of(target.shape, shorter.between(Point::default(), end))?;
        // Each move that is cut off brings the board at most one nearer to the target.
        let mut bound = Length(least.saturating_sub(reached.saturating_sub(par.0)));
        let last = (effort > Effort::DEFAULT).then_some(effort);
        for check in [FIRST_CHECK, Effort::DEFAULT].into_iter().chain(last) {
            if measure.of(&walk) == par && bound < par {
                let (checked, its_bound) = solved(target, &walk, check, par, client)?;
                (walk, bound) = (checked, bound.max(its_bound));
                work += work_of(check);
                if check == Effort::DEFAULT && measure.of(&walk) < par {
                    effort = effort.max(WARY);
                }
            }
            if check == FIRST_CHECK && measure.of(&walk) == par && bound < par {
                (walk, bound) = prover.checked(target, walk, bound, client)?;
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
    /// A shorter walk to the same board, or else the same walk, with a bound that is the par if that is
    /// proven. A board that is out of the tables' reach keeps the bound that it has.
    fn checked(
        &mut self,
        target: &Target,
        walk: Path,
        bound: Length,
        client: &mut Client<'_>,
    ) -> Step<(Path, Length)> {
        let board = Board::new(Goal::of(target.picture_after(&walk)?)?, target.measure);
        let mut proof = Proof::new(&board)?;
        if !proof.tables_can_prove(client.par) {
            return Ok((walk, bound));
        }
        proof.around_target = self.around_target.take();
        let (way_back, bound) = client.search(&board, client.par, |search| {
            search.offer(walk.inverse())?;
            search.raise_bound(bound)?;
            let slice = PROOF_SLICE_WORK.max(proof.least_work());
            while let Some(left) = self.work_left.checked_sub(slice) {
                self.work_left = left;
                proof.advance(slice, TABLE_BYTES[1], search)?;
                search.poll()?;
            }
            // The solves that take over make tables of their own.
            proof.around_target = None;
            Ok(())
        })?;
        *self.around_target = proof.around_target;
        Ok((way_back.inverse(), bound))
    }
}

/// The shortest walk to the same board that a solve with this effort finds, or the first that is
/// shorter than `to_beat`, and its lower bound.
fn solved(
    target: &Target,
    walk: &Path,
    effort: Effort,
    to_beat: Length,
    client: &mut Client<'_>,
) -> Step<(Path, Length)> {
    let board = target.after(walk, client)?;
    client.poll()?;
    let (orientation, board) = Orientation::of(board)?;
    client.poll()?;
    let known = orientation.turn(walk.copy()?.inverse());
    let (way_back, bound) = client.search(&board, to_beat, |search| {
        let task = strategy::first_solution(&board, Some(known), search)?;
        strategy::improve(&task, Plan::of(effort), &mut None, search)
    })?;
    Ok((orientation.turn(way_back).inverse(), bound))
}
