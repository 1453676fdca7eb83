//! A belt that visits only the strays, so its moves follow the part that is out of order.
//!
//! While the belt stands still, a queue can slide past it and change nothing. So each queue stops
//! only at its strays, and slides back at the end. The first pass puts each stray in its home line,
//! in any of that line's stray cells. The second fills the crossing lines in order. Neither can
//! jam, for the same reasons as in a full `run`. A single line needs only the sort of the second
//! pass.

use super::belt::sort::{self, Parity, ring};
use super::belt::timetable::Timetable;
use super::remainder::Remainder;
use crate::loopover::model::{
    Axis, Drag, Measure, Path, PathBuilder, Place, Point, Shape, carried, ring_distance, short_way,
};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow, collected, copied, filled};

/// The work of one step for one stray, in about nanoseconds, and the steps of a whole patch.
const STEP_WORK: u64 = 15;
const STEPS: u64 = 16;

/// How many lines are weighed as the belt.
const BELTS_TRIED: usize = 32;

/// There are this many plans. The first two try both kinds of belt.
const PLANS: u64 = 8;

/// A cell, and the home of the tile in it.
type Stray = (Place, Place);

/// The work of patching so many strays once.
pub(crate) fn patch_work(strays: usize) -> u64 {
    STEPS * STEP_WORK * strays as u64
}

/// The shortest solution that about `work` nanoseconds find, by patching an even remainder near
/// the end of its path. At least one plan is tried.
pub(crate) fn patch(
    remainder: &Remainder,
    measure: Measure,
    work: u64,
    meter: &mut Meter<'_>,
) -> Step<Path> {
    debug_assert!(!remainder.is_odd);
    let (shape, path) = (remainder.shape, &remainder.path);
    // Each line and each drag of the path takes about one step.
    let size = remainder.misplaced_count()
        + (shape.rows + shape.columns + path.drags().len()) / STEPS as usize;
    let mut best: Option<Path> = None;
    let (point, strays) = near_the_end(remainder, meter)?;
    let usual = usual_axis(shape, &strays)?;
    for plan in 0..(work / patch_work(size + 1)).clamp(1, PLANS) {
        let [is_unusual, is_forward, reverses] = [0, 1, 2].map(|bit| plan >> bit & 1 == 1);
        let mut patch = Patch {
            shape,
            strays: copied(&strays)?,
            moves: PathBuilder::new(shape, path.drags().len())?,
            is_forward,
            reverses,
        };
        let axis = if is_unusual { usual.other() } else { usual };
        path.between(Point::default(), point).try_for_each(|drag| patch.drag(drag, meter))?;
        patch.pass(axis, false, meter)?;
        patch.pass(axis.other(), true, meter)?;
        debug_assert!(patch.strays.iter().all(|(place, home)| place == home));
        path.between(point, path.end()).try_for_each(|drag| patch.drag(drag, meter))?;
        let moves = patch.moves.finish();
        if best.as_ref().is_none_or(|best| measure.of(&moves) < measure.of(best)) {
            best = Some(moves);
        }
    }
    Ok(best.unwrap_or_default())
}

/// Patches tend to be shorter when the first belt has the fewer queues to serve.
fn usual_axis(shape: Shape, strays: &[Stray]) -> Fallible<Axis> {
    let [rows, columns] = busy_lines(shape, strays)?;
    Ok(if rows < columns { Axis::Column } else { Axis::Row })
}

/// How many rows, and how many columns, hold any of these tiles.
fn busy_lines(shape: Shape, strays: &[Stray]) -> Fallible<[usize; 2]> {
    let busy = |axis| used_lines(strays.iter().map(|stray| stray.0), axis, shape.lines(axis));
    Ok([busy(Axis::Row)?.len(), busy(Axis::Column)?.len()])
}

fn used_lines(
    places: impl Iterator<Item = Place>,
    axis: Axis,
    lines: usize,
) -> Fallible<Vec<usize>> {
    let mut is_used = filled(false, lines)?;
    places.for_each(|place| is_used[usize::from(place.line(axis))] = true);
    collected((0..lines).filter(|&line| is_used[line]))
}

/// The end of the path and the strays there, or the point before its last run of parallel drags if the
/// strays are then on fewer lines.
fn near_the_end(remainder: &Remainder, meter: &mut Meter<'_>) -> Step<(Point, Vec<Stray>)> {
    let (shape, path) = (remainder.shape, &remainder.path);
    let at_the_end = collected(remainder.fates.iter().map(|fate| (fate.end, fate.home)))?;
    let axis = path.drags().next_back().map_or(Axis::Row, |drag| drag.axis);
    let (mut amounts, mut earlier_drags) = (filled(0, shape.lines(axis))?, path.drags().len());
    for drag in path.drags().rev().take_while(|drag| drag.axis == axis) {
        (amounts[usize::from(drag.line)], earlier_drags) = (drag.amount, earlier_drags - 1);
    }
    let back = |place: Place| {
        let line = place.line(axis);
        carried(shape, place, Drag { axis, line, amount: -amounts[usize::from(line)] })
    };
    meter.spend(STEP_WORK * at_the_end.len() as u64)?;
    let before_last_run = collected(at_the_end.iter().map(|&(end, home)| (back(end), back(home))))?;
    let lines = |strays| busy_lines(shape, strays).map(|[rows, columns]| rows + columns);
    Ok(if lines(&before_last_run)? < lines(&at_the_end)? {
        (Point::after_drags(earlier_drags), before_last_run)
    } else {
        (path.end(), at_the_end)
    })
}

struct Patch {
    shape: Shape,
    /// Every stray, and perhaps some tiles that have come home.
    strays: Vec<Stray>,
    moves: PathBuilder,
    /// Which way the belt turns at first, and whether it keeps to a new way once it has turned
    /// back.
    is_forward: bool,
    reverses: bool,
}

/// A line that crosses the belt, as a range of a pass's cells.
#[derive(Clone, Copy)]
struct Queue {
    /// The cell that is on the belt.
    front: usize,
    end: usize,
    /// How far the line has been shifted.
    shifted: i32,
}

impl Patch {
    fn drag(&mut self, drag: Drag, meter: &mut Meter<'_>) -> Step {
        self.moves.push(drag)?;
        meter.spend(STEP_WORK)
    }

    /// Brings every stray to its home queue, with a line of kind `axis` as the belt.
    fn pass(&mut self, axis: Axis, in_order: bool, meter: &mut Meter<'_>) -> Step {
        let (shape, across, depth) = (self.shape, axis.other(), self.shape.lines(axis));
        let queue_of = |place: Place| usize::from(place.along(axis));
        let mut cells = Vec::new();
        for stray in self.strays.extract_if(.., |(place, home)| queue_of(*place) != queue_of(*home))
        {
            meter.spend(STEP_WORK)?;
            cells.try_push(stray)?;
        }
        if cells.is_empty() {
            return Ok(());
        }
        let origin = after_widest_gap(&cells, axis, depth)?;
        let rank = |place: Place| ring(usize::from(place.line(axis)) + depth - origin, depth);
        sort_by_counting(&mut cells, depth, rank, meter)?;
        let ends = sort_by_counting(&mut cells, shape.length(axis), queue_of, meter)?;
        let starts = [0].into_iter().chain(ends.iter().copied());
        let mut queues =
            collected(starts.zip(&ends).map(|(front, &end)| Queue { front, end, shifted: 0 }))?;
        let line = best_belt(&cells, &queues, axis, depth)?;
        let turn = |amount| Drag { axis, line, amount };
        let slide = |queues: &mut [Queue], queue: usize, amount: i32| {
            queues[queue].shifted += amount;
            Drag { axis: across, line: queue as u16, amount }
        };

        // For each slot, the home of its tile. A clean queue's tile just rides along.
        let mut slots =
            collected((0..queues.len() as u16).map(|slot| Place::on(axis, line, slot)))?;
        let busy =
            collected((0..queues.len()).filter(|&queue| queues[queue].front < queues[queue].end))?;
        for &queue in &busy {
            let (place, home) = cells[queues[queue].front];
            self.drag(slide(&mut queues, queue, shape.gap(across, place, slots[queue])), meter)?;
            slots[queue] = home;
        }
        let mut timetable = Timetable::new(slots.len(), self.is_forward)?;
        // For each cell, the slot where its tile waits for its turn.
        let mut waiting = filled(None, if in_order { cells.len() } else { 0 })?;
        let mut arrivals = collected(busy.iter().copied())?;
        for _ in 0..cells.len() - busy.len() {
            for slot in arrivals.drain(..) {
                let (home, Queue { front, end, .. }) = (slots[slot], queues[queue_of(slots[slot])]);
                if in_order && cells[front].0 != home {
                    let behind =
                        cells[front..end].partition_point(|cell| rank(cell.0) < rank(home));
                    waiting[front + behind] = Some(slot as u16);
                } else {
                    timetable.schedule(slot, queue_of(home));
                }
            }
            let (amount, slot, queue) =
                timetable.next(|queue| queues[queue].front + 1 < queues[queue].end);
            if self.reverses && amount != 0 {
                timetable.turns_forward = amount > 0;
            }
            self.drag(turn(amount), meter)?;
            let front = queues[queue].front;
            self.drag(
                slide(&mut queues, queue, shape.gap(across, cells[front + 1].0, cells[front].0)),
                meter,
            )?;
            (cells[front].1, slots[slot]) = (slots[slot], cells[front + 1].1);
            queues[queue].front += 1;
            let ready = waiting.get(front + 1).copied().flatten().map(usize::from);
            arrivals.try_extend(ready.into_iter().chain([slot]))?;
        }

        let plan = sort::plan(
            &collected(slots.iter().map(|&home| queue_of(home)))?,
            timetable.offset(),
            Parity::BackToStart,
        )?;
        let mut is_odd = filled(false, queues.len())?;
        for swap in &plan.swaps {
            self.drag(turn(timetable.turn_to(swap.offset)), meter)?;
            is_odd[swap.queue] ^= true;
            self.drag(
                slide(&mut queues, swap.queue, if is_odd[swap.queue] { 1 } else { -1 }),
                meter,
            )?;
        }
        self.drag(turn(timetable.turn_to(plan.end)), meter)?;
        for (queue, line) in queues.iter().zip(0..) {
            self.drag(
                Drag { axis: across, line, amount: short_way(-queue.shifted, depth) },
                meter,
            )?;
        }
        for &slot in &busy {
            cells[queues[queue_of(slots[slot])].front].1 = slots[slot];
        }
        self.strays.try_extend(cells)?;

        // An odd number of swaps leaves two tiles of that queue exchanged.
        for queue in (0..queues.len()).filter(|&queue| is_odd[queue]) {
            debug_assert!(!in_order, "an even board has an even last sort");
            let back = |amount| Drag {
                axis: across,
                line: queue as u16,
                amount: short_way(amount, depth),
            };
            let last =
                carried(shape, Place::on(axis, line, queue as u16), back(-queues[queue].shifted));
            self.exchange(last, carried(shape, last, back(1)))?;
        }
        Ok(())
    }

    fn exchange(&mut self, a: Place, b: Place) -> Fallible<()> {
        for place in [a, b] {
            if self.strays.iter().all(|stray| stray.0 != place) {
                self.strays.try_push((place, place))?;
            }
        }
        for (place, _) in self.strays.iter_mut().filter(|stray| stray.0 == a || stray.0 == b) {
            *place = if *place == a { b } else { a };
        }
        Ok(())
    }
}

/// The line of kind `axis` from which the queues reach all these cells soonest.
fn after_widest_gap(cells: &[Stray], axis: Axis, lines: usize) -> Fallible<usize> {
    let used = used_lines(cells.iter().map(|cell| cell.0), axis, lines)?;
    let gaps = used.iter().zip(used.iter().cycle().skip(1));
    Ok(gaps.max_by_key(|&(from, to)| ring(to + lines - from, lines)).map_or(0, |(_, &to)| to))
}

/// The line that is nearest to where the queues start and end.
fn best_belt(cells: &[Stray], queues: &[Queue], axis: Axis, lines: usize) -> Fallible<u16> {
    let busy = queues.iter().filter(|queue| queue.front < queue.end);
    let stops = collected(
        busy.flat_map(|queue| [queue.front, queue.end - 1]).map(|cell| cells[cell].0.line(axis)),
    )?;
    let travel = |&belt: &u16| -> usize {
        stops.iter().map(|&stop| ring_distance(stop.into(), belt.into(), lines)).sum()
    };
    // An odd step takes starts and ends in turn.
    Ok(stops
        .iter()
        .copied()
        .step_by((stops.len() / BELTS_TRIED) | 1)
        .min_by_key(travel)
        .unwrap_or(0))
}

/// A stable sort by a key below `keys`, which polls. Gives where each key's cells end.
fn sort_by_counting(
    cells: &mut Vec<Stray>,
    keys: usize,
    key: impl Fn(Place) -> usize,
    meter: &mut Meter<'_>,
) -> Step<Vec<usize>> {
    let mut next = filled(0, keys + 1)?;
    cells.iter().for_each(|cell| next[key(cell.0) + 1] += 1);
    (1..keys).for_each(|key| next[key] += next[key - 1]);
    let mut sorted = filled(Stray::default(), cells.len())?;
    for &cell in &*cells {
        meter.spend(STEP_WORK)?;
        sorted[next[key(cell.0)]] = cell;
        next[key(cell.0)] += 1;
    }
    *cells = sorted;
    next.pop();
    Ok(next)
}
