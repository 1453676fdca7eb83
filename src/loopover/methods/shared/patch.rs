//! A belt that visits only the misplaced tiles, so its moves grow with their number and not with
//! the board.
//!
//! While the belt stands still, a queue can slide past it and change nothing. So each queue stops
//! only at its misplaced tiles, and slides back at the end. The first belt pass puts each misplaced
//! tile in its home line, in any cell there that held a misplaced tile. The second fills the
//! crossing lines in order. Neither can jam, for the same reasons as in `belt::run`. If only one
//! line is out of order, just the sort of the second belt pass is needed.

use super::belt::sort::{self, Parity, modulo};
use super::belt::timetable::{Stop, Timetable};
use super::remainder::Remainder;
use crate::loopover::model::{
    Axis, Drag, Measure, Path, PathBuilder, Place, Point, Shape, carried, ring_distance, short_way,
};
use crate::loopover::search::{Meter, Step};
use crate::memory::{Fallible, TryGrow, collected, copied, filled};

/// The work of one step for one misplaced tile, and how many steps a whole patch takes for each
/// tile.
const STEP_WORK: u64 = 15;
const STEPS_PER_TILE: u64 = 16;

/// About how many lines are tried as the belt.
const BELTS_TRIED: usize = 32;

/// The number of plans. The three bits of a plan's number choose the first belt's axis,
/// `Patch::is_forward` and `Patch::reverses`.
const PLANS: u64 = 8;

/// Where a tile is, and where it belongs.
#[derive(Clone, Copy, Default)]
struct Tile {
    place: Place,
    home: Place,
}

/// The work of one patch of `misplaced` tiles.
pub(crate) fn patch_work(misplaced: usize) -> u64 {
    STEPS_PER_TILE * STEP_WORK * misplaced as u64
}

/// The shortest solution found in about `work`, by patching an even remainder near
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
        + (shape.rows + shape.columns + path.drags().len()) / STEPS_PER_TILE as usize;
    let mut best: Option<Path> = None;
    let (point, misplaced) = near_the_end(remainder, meter)?;
    let usual = usual_axis(shape, &misplaced)?;
    for plan in 0..(work / patch_work(size + 1)).clamp(1, PLANS) {
        let [is_unusual, is_forward, reverses] = [0, 1, 2].map(|bit| plan >> bit & 1 == 1);
        let mut patch = Patch {
            shape,
            misplaced: copied(&misplaced)?,
            moves: PathBuilder::new(shape, path.drags().len())?,
            is_forward,
            reverses,
        };
        let axis = if is_unusual { usual.other() } else { usual };
        path.between(Point::default(), point).try_for_each(|drag| patch.drag(drag, meter))?;
        patch.belt_pass(axis, false, meter)?;
        patch.belt_pass(axis.other(), true, meter)?;
        debug_assert!(patch.misplaced.iter().all(|tile| tile.place == tile.home));
        path.between(point, path.end()).try_for_each(|drag| patch.drag(drag, meter))?;
        let moves = patch.moves.finish();
        if best.as_ref().is_none_or(|best| measure.of(&moves) < measure.of(best)) {
            best = Some(moves);
        }
    }
    Ok(best.unwrap_or_default())
}

/// Patches tend to be shorter when the first belt has the fewer queues to serve.
fn usual_axis(shape: Shape, misplaced: &[Tile]) -> Fallible<Axis> {
    let [rows, columns] = busy_lines(shape, misplaced)?;
    Ok(if rows < columns { Axis::Column } else { Axis::Row })
}

/// How many rows, and how many columns, hold any of these tiles.
fn busy_lines(shape: Shape, misplaced: &[Tile]) -> Fallible<[usize; 2]> {
    let busy = |axis| used_lines(misplaced.iter().map(|tile| tile.place), axis, shape.lines(axis));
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

/// The point at which to patch, and the misplaced tiles there. The point is the end of the path, or
/// the start of its last parallel run if the tiles are then on fewer lines.
fn near_the_end(remainder: &Remainder, meter: &mut Meter<'_>) -> Step<(Point, Vec<Tile>)> {
    let (shape, path) = (remainder.shape, &remainder.path);
    let at_the_end =
        collected(remainder.fates.iter().map(|fate| Tile { place: fate.end, home: fate.home }))?;
    let axis = path.drags().next_back().map_or(Axis::Row, |drag| drag.axis);
    let mut amounts = filled(0, shape.lines(axis))?;
    let mut earlier_drags = path.drags().len();
    for drag in path.drags().rev().take_while(|drag| drag.axis == axis) {
        amounts[usize::from(drag.line)] = drag.amount;
        earlier_drags -= 1;
    }
    let back = |place: Place| {
        let line = place.line(axis);
        carried(shape, place, Drag { axis, line, amount: -amounts[usize::from(line)] })
    };
    meter.spend(STEP_WORK * at_the_end.len() as u64)?;
    let before_last_run = collected(
        at_the_end.iter().map(|tile| Tile { place: back(tile.place), home: back(tile.home) }),
    )?;
    let lines = |misplaced| busy_lines(shape, misplaced).map(|[rows, columns]| rows + columns);
    Ok(if lines(&before_last_run)? < lines(&at_the_end)? {
        (Point::after_drags(earlier_drags), before_last_run)
    } else {
        (path.end(), at_the_end)
    })
}

struct Patch {
    shape: Shape,
    /// Every misplaced tile, and perhaps some tiles that have come home.
    misplaced: Vec<Tile>,
    moves: PathBuilder,
    /// Which way the belt turns at first.
    is_forward: bool,
    /// Whether the belt keeps to the new direction once it has turned back.
    reverses: bool,
}

/// A line that crosses the belt, as a range of the `cells` of one belt pass.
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

    /// Brings every misplaced tile to its home queue, with a line along `axis` as the belt. If
    /// `in_order`, each tile also reaches its home cell.
    fn belt_pass(&mut self, axis: Axis, in_order: bool, meter: &mut Meter<'_>) -> Step {
        let shape = self.shape;
        let across = axis.other();
        let depth = shape.lines(axis);
        let queue_of = |place: Place| usize::from(place.along(axis));
        let mut cells = Vec::new();
        for tile in
            self.misplaced.extract_if(.., |tile| queue_of(tile.place) != queue_of(tile.home))
        {
            meter.spend(STEP_WORK)?;
            cells.try_push(tile)?;
        }
        if cells.is_empty() {
            return Ok(());
        }
        let origin = first_line_to_visit(&cells, axis, depth)?;
        let rank = |place: Place| modulo(usize::from(place.line(axis)) + depth - origin, depth);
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

        // For each slot, the home of its tile. The tile from a queue with nothing to do just rides
        // along.
        let mut slots =
            collected((0..queues.len() as u16).map(|slot| Place::on(axis, line, slot)))?;
        let busy =
            collected((0..queues.len()).filter(|&queue| queues[queue].front < queues[queue].end))?;
        for &queue in &busy {
            let Tile { place, home } = cells[queues[queue].front];
            self.drag(slide(&mut queues, queue, shape.offset(across, place, slots[queue])), meter)?;
            slots[queue] = home;
        }
        let mut timetable = Timetable::new(slots.len(), self.is_forward)?;
        // For each cell, the slot where the tile that belongs there waits until the queue is ready.
        let mut waiting = filled(None, if in_order { cells.len() } else { 0 })?;
        let mut arrivals = collected(busy.iter().copied())?;
        for _ in 0..cells.len() - busy.len() {
            for slot in arrivals.drain(..) {
                let home = slots[slot];
                let Queue { front, end, .. } = queues[queue_of(home)];
                if in_order && cells[front].place != home {
                    let behind =
                        cells[front..end].partition_point(|cell| rank(cell.place) < rank(home));
                    waiting[front + behind] = Some(slot as u16);
                } else {
                    timetable.schedule(slot, queue_of(home));
                }
            }
            let Stop { amount, slot, queue } =
                timetable.next(|queue| queues[queue].front + 1 < queues[queue].end);
            if self.reverses && amount != 0 {
                timetable.turns_forward = amount > 0;
            }
            self.drag(turn(amount), meter)?;
            let front = queues[queue].front;
            let to_next = shape.offset(across, cells[front + 1].place, cells[front].place);
            self.drag(slide(&mut queues, queue, to_next), meter)?;
            cells[front].home = slots[slot];
            slots[slot] = cells[front + 1].home;
            queues[queue].front += 1;
            let ready = waiting.get(front + 1).copied().flatten().map(usize::from);
            arrivals.try_extend(ready.into_iter().chain([slot]))?;
        }

        // Sort the tiles that are left on the belt, and slide each queue back.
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
            cells[queues[queue_of(slots[slot])].front].home = slots[slot];
        }
        self.misplaced.try_extend(cells)?;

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

    /// Records that the tiles at `a` and `b` have changed places.
    fn exchange(&mut self, a: Place, b: Place) -> Fallible<()> {
        for place in [a, b] {
            if self.misplaced.iter().all(|tile| tile.place != place) {
                self.misplaced.try_push(Tile { place, home: place })?;
            }
        }
        for tile in self.misplaced.iter_mut().filter(|tile| tile.place == a || tile.place == b) {
            tile.place = if tile.place == a { b } else { a };
        }
        Ok(())
    }
}

/// The line along `axis` from which the queues reach all of `cells` soonest: the first after the
/// longest stretch of lines that hold none.
fn first_line_to_visit(cells: &[Tile], axis: Axis, lines: usize) -> Fallible<usize> {
    let used = used_lines(cells.iter().map(|cell| cell.place), axis, lines)?;
    let neighbours = used.iter().zip(used.iter().cycle().skip(1));
    Ok(neighbours
        .max_by_key(|&(from, to)| modulo(to + lines - from, lines))
        .map_or(0, |(_, &to)| to))
}

/// The line that is nearest to where the queues start and end.
fn best_belt(cells: &[Tile], queues: &[Queue], axis: Axis, lines: usize) -> Fallible<u16> {
    let busy = queues.iter().filter(|queue| queue.front < queue.end);
    let stops = collected(
        busy.flat_map(|queue| [queue.front, queue.end - 1])
            .map(|cell| cells[cell].place.line(axis)),
    )?;
    let travel = |&belt: &u16| -> usize {
        stops.iter().map(|&stop| ring_distance(stop.into(), belt.into(), lines)).sum()
    };
    // `stops` alternates starts and ends, so an odd stride samples both.
    let stride = (stops.len() / BELTS_TRIED) | 1;
    Ok(stops.iter().copied().step_by(stride).min_by_key(travel).unwrap_or(0))
}

/// A stable counting sort that polls as it goes. Every key must be below `keys`. Gives the index at
/// which each key's cells end.
fn sort_by_counting(
    cells: &mut Vec<Tile>,
    keys: usize,
    key: impl Fn(Place) -> usize,
    meter: &mut Meter<'_>,
) -> Step<Vec<usize>> {
    let mut next = filled(0, keys + 1)?;
    cells.iter().for_each(|cell| next[key(cell.place) + 1] += 1);
    (1..keys).for_each(|key| next[key] += next[key - 1]);
    let mut sorted = filled(Tile::default(), cells.len())?;
    for &cell in &*cells {
        meter.spend(STEP_WORK)?;
        sorted[next[key(cell.place)]] = cell;
        next[key(cell.place)] += 1;
    }
    *cells = sorted;
    next.pop();
    Ok(next)
}
