//! A *deal* is one belt pass, for a board with few kinds of tile.
//!
//! A belt run needs two belt passes, because a queue must wait for one particular tile. Here any
//! tile of the right kind will do, and the belt nearly always holds some. So the queues are filled
//! in order at once, for little more than a move a tile. What is left on the belt is finished like
//! any partial solution.
//!
//! If all the queues want the same kind at once, as at the edge of a disc, the belt fills up with
//! the others and jams. So in a *staggered* deal each queue starts at a random cell of its line,
//! and is turned into place at the end. The queues then keep pace, so that at any time they want a
//! fair sample of the picture.

use super::shared::finish::finish;
use super::shared::method::{Budget, History, Method};
use super::shared::task::Task;
use crate::loopover::model::{
    Axis, Drag, Length, Measure, Path, PathBuilder, Picture, Place, Random,
};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::{collected, filled};

/// With more kinds, or fewer tiles of each, the belt fills up with tiles that no queue wants.
const MAX_KINDS: usize = 32;
const MIN_TILES_PER_KIND: usize = 8;

/// A *step* turns the belt by one cell. A deal has jammed, and gives up, once it has made more than
/// `MAX_STEPS_PER_PUSH` steps for each push, plus `SPARE_TURNS` whole turns of the belt.
const MAX_STEPS_PER_PUSH: usize = 3;
const SPARE_TURNS: usize = 6;

/// Each step probes every queue. So that a long belt on a thin board stays quick, a deal also gives
/// up once its probes for each push exceed both this limit and a queue's length.
const MAX_PROBES_PER_PUSH: usize = 512;

/// In a staggered deal, a queue waits once its pushes are ahead of the mean by its length divided
/// by `LEAD_DIVISOR`.
const LEAD_DIVISOR: usize = 8;

/// The number of queues that are probed together, by vector instructions.
const QUEUES_AT_ONCE: usize = 16;

/// After `MIN_PATIENCE` steps with no push, or a quarter turn if that is more, the belt is *stuck*.
const MIN_PATIENCE: usize = 10;

/// The moves that a misplaced tile counts for when deals are compared. A tile that was pushed into
/// the wrong cell also counts the moves to a random cell.
const MOVES_PER_MISPLACED: usize = 4;

/// The staggers to try: the furthest that a queue may start from the belt, in percent of a half
/// turn. Each is tried only if the deals before it were rated above `GOOD_PERCENT` of a move for
/// each tile.
const STAGGERS: [usize; 3] = [0, 50, 100];
const GOOD_PERCENT: usize = 120;

/// The percentages of a budget for dealing, and for finishing the best deal.
const WORK_PERCENT: u64 = 15;
const FINISHING_PERCENT: u64 = 15;

/// The thousandths of the length that each doubling of the work saves.
const GAIN: u64 = 30;

/// The work of one push. Probing a group of `QUEUES_AT_ONCE` queues counts as 1.
const PUSH_WORK: u64 = 30;

/// What a queue wants when it is full, or must wait.
const NOTHING: u8 = u8::MAX;

/// The kind of a blank, which matches any kind that has cells to spare.
const BLANK: u8 = NOTHING - 1;

/// An optimistic estimate of a deal's length: a shift for each tile, or a drag for every two
/// misplaced tiles. `None` if the board does not suit a deal.
pub(crate) fn optimistic_length(task: &Task<'_>) -> Option<Length> {
    let max_kinds = MAX_KINDS.min(task.tiles() / MIN_TILES_PER_KIND);
    let least =
        if task.board.measure == Measure::Drags { task.misplaced / 2 } else { task.tiles() };
    (task.board.picture()?.kinds <= max_kinds).then_some(Length(least))
}

/// Offers `search` a solution, unless every deal jams. The board must have a `optimistic_length`.
pub(crate) fn first_solution(task: &Task<'_>, search: &mut Search<'_>) -> Step {
    offer_best(task, Budget { work: 0, round: 1 }, search).map(drop)
}

#[derive(Default)]
pub(crate) struct Deals(History);

impl Method for Deals {
    fn estimate(&self, task: &Task<'_>, budget: Budget, _: &Search<'_>) -> Option<Length> {
        let is_affordable = 2 * PUSH_WORK * task.tiles() as u64 <= budget.work;
        let least = optimistic_length(task).filter(|_| is_affordable)?;
        Some(self.0.extrapolate(budget, GAIN).unwrap_or(least))
    }

    fn run(&mut self, task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step {
        let best = search.best();
        let reached = offer_best(task, budget, search)?;
        self.0.record(budget, best, reached);
        Ok(())
    }
}

fn offer_best(task: &Task<'_>, budget: Budget, search: &mut Search<'_>) -> Step<Option<Length>> {
    let picture = task.board.picture().expect("only a picture is dealt");
    let work = budget.percent(WORK_PERCENT);
    let path = best_deal(picture, task.board.measure, work, budget.round, &mut search.meter())?;
    finish(task, path.as_slice(), budget.percent(FINISHING_PERCENT), work, search)
}

/// The free choices of one deal.
#[derive(Clone, Copy)]
struct Plan {
    /// The belt's axis.
    axis: Axis,
    stagger_percent: usize,
}

struct Dealt {
    path: Path,
    wrong_pushes: usize,
    /// The tiles that are left on the belt where they are not wanted.
    wrong_on_belt: usize,
}

/// The best of the deals that `work` pays for. At least one is tried along each axis. `None` if
/// they all jam.
fn best_deal(
    picture: &Picture,
    measure: Measure,
    work: u64,
    seed: u64,
    meter: &mut Meter<'_>,
) -> Step<Option<Path>> {
    let shape = picture.shape;
    let mut random = Random::new(seed);
    let work_limit = meter.spent() + work;
    let kind_byte = |&kind: &u32| if picture.is_blank(kind) { BLANK } else { kind as u8 };
    let held = collected(picture.held.iter().map(kind_byte))?;
    let wanted = collected(picture.wanted.iter().map(|&kind| kind as u8))?;
    // The belt jams less if it takes its tiles from the better mixed of the two pictures. If that
    // is the target, the deal runs backward and its path is inverted.
    let vertical_changes = |kinds: &[u8]| {
        let below = kinds.iter().zip(&kinds[shape.columns..]);
        below.filter(|&(&a, &b)| a != b && a.max(b) != BLANK).count()
    };
    let is_backward = vertical_changes(&wanted) > vertical_changes(&held);
    let sides = if is_backward { [&wanted[..], &held] } else { [&held[..], &wanted] };
    let moves_to_random_cell = measure.cost((shape.rows + shape.columns) as i32 / 4) as usize;
    let (mut best, mut best_rating) = (None, usize::MAX);
    loop {
        let mut has_good_deal = false;
        for stagger_percent in STAGGERS {
            for axis in Axis::BOTH {
                let plan = Plan { axis, stagger_percent };
                let Some(dealt) = deal(picture, sides, plan, &mut random, meter)? else {
                    continue;
                };
                let rating = measure.of(&dealt.path).0
                    + MOVES_PER_MISPLACED * (dealt.wrong_pushes + dealt.wrong_on_belt)
                    + moves_to_random_cell * dealt.wrong_pushes;
                has_good_deal |= rating <= shape.tiles() * GOOD_PERCENT / 100;
                if rating < best_rating {
                    (best, best_rating) = (Some(dealt.path), rating);
                }
            }
            if has_good_deal {
                break;
            }
        }
        if meter.spent() >= work_limit {
            return Ok(if is_backward { best.map(Path::inverse) } else { best });
        }
    }
}

/// Whether a tile of kind `held` is right for a cell that wants `wanted`. Matching a blank with
/// another kind uses up one of that kind's `spare` cells.
fn try_take(spare: &mut [u32], held: u8, wanted: u8) -> bool {
    if held == wanted {
        return true;
    }
    match spare.get_mut(usize::from(held.min(wanted))) {
        Some(left) if *left > 0 && held.max(wanted) == BLANK => {
            *left -= 1;
            true
        }
        _ => false,
    }
}

/// The first queue from `first` on that may take the tile over it.
fn next_ready(on_belt: &[u8], wants: &[u8], first: usize) -> Option<usize> {
    let may_take = |(&held, &wanted): (&u8, &u8)| (held == wanted) | (held.max(wanted) == BLANK);
    let (on_belt, wants) = (&on_belt[first..], &wants[first..]);
    // With no branch for each queue, a group is compared by vector instructions.
    let groups =
        on_belt.as_chunks::<QUEUES_AT_ONCE>().0.iter().zip(wants.as_chunks::<QUEUES_AT_ONCE>().0);
    let idle_groups = groups.take_while(|(on_belt, wants)| {
        !on_belt.iter().zip(*wants).fold(false, |any, pair| any | may_take(pair))
    });
    let skipped = QUEUES_AT_ONCE * idle_groups.count();
    let found = on_belt[skipped..].iter().zip(&wants[skipped..]).position(may_take)?;
    Some(first + skipped + found)
}

/// Fills the queues across a random belt, to turn the kinds of `from` into those of `to`. `None` if
/// the belt jams.
fn deal(
    picture: &Picture,
    [from, to]: [&[u8]; 2],
    Plan { axis, stagger_percent }: Plan,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Step<Option<Dealt>> {
    let shape = picture.shape;
    let turns_forward = random.coin();
    let (length, lines) = (shape.length(axis), shape.lines(axis));
    let belt = random.below(lines);
    let max_stagger = lines / 2 * stagger_percent / 100;
    let is_forward = collected((0..length).map(|_| random.coin()))?;
    // How far each queue is turned forward at the end, to put its tiles in place.
    let staggers = collected(
        (0..length)
            .map(|_| (lines - max_stagger + random.below_small(2 * max_stagger + 1)) % lines),
    )?;
    // The line whose tile a queue's next push brings onto the belt. The tile that this push takes
    // in will lie on that line once the queue is full.
    let front = |queue: usize, pushes: usize| {
        if is_forward[queue] { belt + 1 + pushes } else { belt + lines - 1 - pushes }
    };
    let cell = |queue: usize, line: usize| {
        shape.index(Place::on(axis, (line % lines) as u16, queue as u16))
    };
    let held = |queue, pushes| from[cell(queue, front(queue, pushes))];
    let wanted = |queue, pushes| to[cell(queue, front(queue, pushes) + staggers[queue])];
    let mut spare = picture.spare_cells()?;
    let mut on_belt = collected((0..length).map(|queue| held(queue, lines - 1)))?;
    let mut pushes = filled(0, length)?;
    let mut max_lead = if stagger_percent == 0 { lines } else { lines.div_ceil(LEAD_DIVISOR) };
    // A queue that has made `max_pushes` pushes waits for the others.
    let mut max_pushes = 0;
    let next_want = |queue, pushes, max_pushes| {
        if pushes < max_pushes { wanted(queue, pushes) } else { NOTHING }
    };
    let mut wants = filled(NOTHING, length)?;
    let mut moves = PathBuilder::new(shape, shape.tiles() * 5 / 4)?;
    let (mut total_pushes, mut wrong_pushes) = (0, 0);
    let (mut steps, mut idle_steps) = (0, 0);
    loop {
        // A stuck belt first lets the waiting queues go further. Failing that, the queue that is
        // furthest behind is forced to push whatever tile is over it.
        let mut is_stuck = idle_steps >= MIN_PATIENCE.max(length / 4);
        if is_stuck && max_pushes < lines - 1 {
            max_lead *= 2;
            is_stuck = false;
            idle_steps = 0;
        }
        let allowed = (total_pushes / length + max_lead).min(lines - 1);
        if max_pushes != allowed {
            max_pushes = allowed;
            for queue in 0..length {
                wants[queue] = next_want(queue, pushes[queue], max_pushes);
            }
        }
        let mut forced = is_stuck.then(|| (0..length).min_by_key(|&queue| pushes[queue])).flatten();
        // The forced push comes first. Then the queues push from left to right, each for as long as
        // it can.
        let mut first = 0;
        while let Some(queue) = forced.or_else(|| next_ready(&on_belt, &wants, first)) {
            let is_right = try_take(&mut spare, on_belt[queue], wants[queue]);
            if forced.take().is_none() {
                // A queue that pushes is probed again, with its next tile.
                first = queue + usize::from(!is_right);
                if !is_right {
                    continue;
                }
            }
            meter.spend(PUSH_WORK)?;
            let amount = if is_forward[queue] { -1 } else { 1 };
            moves.push(Drag { axis: axis.other(), line: queue as u16, amount })?;
            on_belt[queue] = held(queue, pushes[queue]);
            pushes[queue] += 1;
            wants[queue] = next_want(queue, pushes[queue], max_pushes);
            wrong_pushes += usize::from(!is_right);
            total_pushes += 1;
            idle_steps = 0;
        }
        if total_pushes == shape.tiles() - length {
            break;
        }
        let max_probes = MAX_PROBES_PER_PUSH.max(lines) as u64 * (total_pushes + length) as u64;
        if steps > MAX_STEPS_PER_PUSH * total_pushes + SPARE_TURNS * length
            || steps as u64 * length as u64 > max_probes
        {
            return Ok(None);
        }
        meter.spend(length.div_ceil(QUEUES_AT_ONCE) as u64)?;
        moves.push(Drag { axis, line: belt as u16, amount: if turns_forward { 1 } else { -1 } })?;
        on_belt.rotate_right(if turns_forward { 1 } else { length - 1 });
        steps += 1;
        idle_steps += 1;
    }
    let is_wrong = |&queue: &usize| !try_take(&mut spare, on_belt[queue], wanted(queue, lines - 1));
    let wrong_on_belt = (0..length).filter(is_wrong).count();
    for (&stagger, line) in staggers.iter().zip(0..) {
        moves.push(Drag { axis: axis.other(), line, amount: stagger as i32 })?;
    }
    Ok(Some(Dealt { path: moves.finish(), wrong_pushes, wrong_on_belt }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loopover::model::Shape;

    /// On mirrored stripes the long belt jams or crawls, which must be found out in linear time.
    #[test]
    fn the_work_on_a_long_picture_follows_its_tiles() {
        let work_per_tile = |columns| {
            let shape = Shape { rows: 32, columns };
            let stripe = |row: u16| u32::from(row) * 3 / 32;
            let held = shape.places().map(|place| stripe(31 - place.row)).collect();
            let wanted = shape.places().map(|place| stripe(place.row)).collect();
            let picture =
                Picture { shape, held, wanted, kinds: 3, blank: None, has_surplus: false };
            let meter = &mut Meter::default();
            best_deal(&picture, Measure::Shifts, 0, 1, meter).unwrap();
            meter.spent() / shape.tiles() as u64
        };
        let (short, long) = (work_per_tile(409), work_per_tile(4096));
        assert!(long <= 3 * short, "{short} and {long}");
    }
}
