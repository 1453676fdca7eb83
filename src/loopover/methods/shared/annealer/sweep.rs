//! One sweep along a list of drags, and the edits that it tries at each point.
//!
//! A *parallel run* is a stretch of the list whose drags are all parallel, and so commute.

use super::gap::{Gap, Metric};
use super::list::List;
use super::metropolis::{threshold, tie_breaks};
use super::schedule::{Stage, happens};
use crate::loopover::model::{Axis, Drag, Length, Measure, Path, Place, Random, Shape, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::Fallible;

/// The work of stepping over a drag, of trying an insertion or a deletion, of examining a crossing
/// line, and of evaluating one amount for that line. The gap adds its own work.
const STEP_WORK: u64 = 35;
const EDIT_WORK: u64 = 25;
const CROSSING_WORK: u64 = 15;
const AMOUNT_WORK: u64 = 5;

/// However short the list, a sweep gets one try at an insertion for every `LINES_PER_TRY` lines of
/// the board.
const LINES_PER_TRY: usize = 3;

/// How many random drags compete for each position in a greedy list.
const GREEDY_CANDIDATES: usize = 64;

/// A greedy drag is judged by its gain for each move. Its moves are counted with a fixed overhead,
/// which is this percentage of the longest candidate's moves. That favours long drags, which mix
/// better.
const GREEDY_OVERHEAD_PERCENT: i64 = 42;

pub(crate) struct Annealer<M> {
    pub(super) shape: Shape,
    pub(super) gap: Gap<M>,
    pub(super) list: List,
    pub(super) stage: Stage,
    random: Random,
    /// The work that has yet to be charged to the meter.
    work: u64,
}

/// The cheapest crossing drag so far to let pass, and the cost that the next candidate must beat.
struct BestPassing {
    passing: Option<Drag>,
    limit: i32,
}

impl<M: Metric> Annealer<M> {
    /// Starts with an empty list. `gap` must be the gap of an empty list.
    pub(crate) fn new(shape: Shape, gap: Gap<M>, seed: u64) -> Fallible<Self> {
        let stage = Stage::new(shape)?;
        Ok(Self { shape, gap, list: List::default(), stage, random: Random::new(seed), work: 0 })
    }

    /// The list as it stands between sweeps.
    pub(crate) fn path(&self) -> Fallible<Path> {
        self.list.path(self.shape)
    }

    /// Adds drags to the end of the list, before the first sweep.
    pub(crate) fn append(
        &mut self,
        drags: impl IntoIterator<Item = Drag>,
        meter: &mut Meter<'_>,
    ) -> Step {
        drags.into_iter().try_for_each(|drag| {
            self.insert(drag)?;
            meter.spend(std::mem::take(&mut self.work))
        })
    }

    /// Appends drags that carry the tiles towards home, until they add up to `length` moves.
    /// `longest` is the most cells of a drag, for each axis.
    pub(crate) fn append_greedily(
        &mut self,
        measure: Measure,
        Length(mut length): Length,
        longest: [usize; 2],
        meter: &mut Meter<'_>,
    ) -> Step {
        while length > 0 {
            let candidates = (0..GREEDY_CANDIDATES).map(|_| {
                let axis = Axis::BOTH[usize::from(self.random.coin())];
                let line = self.random.below_small(self.shape.lines(axis)) as u16;
                let cells = 1 + self.random.below_small(longest[axis as usize]) as i32;
                let drag =
                    Drag { axis, line, amount: if self.random.coin() { cells } else { -cells } };
                let change = self.gap.insertion_cost(drag, &self.stage, i32::MAX, &mut self.work);
                let percent =
                    100 * measure.cost(cells) / measure.cost(longest[axis as usize] as i32);
                let with_overhead = i64::from(percent) + GREEDY_OVERHEAD_PERCENT;
                (1000 * i64::from(change) / with_overhead, drag)
            });
            let (_, drag) = candidates.min_by_key(|&(cost, _)| cost).expect("there are candidates");
            length = length.saturating_sub(measure.cost(drag.amount) as usize);
            self.work += EDIT_WORK * GREEDY_CANDIDATES as u64;
            self.append([drag], meter)?;
        }
        Ok(())
    }

    /// Turns the list round, and tries edits at every point of it from front to back.
    pub(super) fn sweep(&mut self, meter: &mut Meter<'_>) -> Step {
        self.list.turn_round();
        self.gap.invert(&mut self.work);
        let points = self.list.after.drags.len() + 1;
        let tries = points.max((self.shape.rows + self.shape.columns) / LINES_PER_TRY);
        // Spreads the tries evenly over the points.
        let mut owed = self.random.below_small(points);
        loop {
            owed += tries;
            while owed >= points {
                owed -= points;
                self.try_inserting()?;
                meter.spend(std::mem::take(&mut self.work))?;
            }
            let Some(drag) = self.step() else {
                return Ok(());
            };
            let drag = self.try_deleting(drag);
            if drag.amount != 0 {
                self.try_passing(drag)?;
            }
            meter.spend(std::mem::take(&mut self.work))?;
        }
    }

    /// Moves the point past the next drag or a part of it. Gives the drag that was stepped over,
    /// which the caller must put back in the list.
    #[inline]
    fn step(&mut self) -> Option<Drag> {
        let next = self.list.after.drags.last_mut()?;
        let mut cells = next.amount.abs();
        if cells > 1 && happens(self.stage.edits[next.axis as usize].splits, &mut self.random) {
            cells = 1 + self.random.below_small(cells as usize) as i32;
        }
        let drag = Drag { amount: cells * next.amount.signum(), ..*next };
        next.amount -= drag.amount;
        self.list.after.drags.pop_if(|next| next.amount == 0);
        self.work += STEP_WORK;
        self.gap.step_over(drag, &mut self.work);
        Some(drag)
    }

    /// Tries a new drag of a random line.
    #[inline]
    fn try_inserting(&mut self) -> Fallible<()> {
        let line = self.random.below_small(self.shape.rows + self.shape.columns);
        let (axis, line) = match line.checked_sub(self.shape.rows) {
            None => (Axis::Row, line as u16),
            Some(column) => (Axis::Column, column as u16),
        };
        let (edits, random) = (&self.stage.edits[axis as usize], &mut self.random);
        if !happens(edits.insertions, random) {
            return Ok(());
        }
        self.work += EDIT_WORK;
        let amount = if happens(edits.votes, random) {
            self.gap.vote(axis, line, edits.voters as usize, random, &mut self.work)
        } else {
            edits.guess_amount(self.shape.length(axis), random)
        };
        if amount == 0 {
            return Ok(());
        }
        let drag = Drag { axis, line, amount };
        let existing = self.list.before.amount(axis, line, &mut self.work);
        if self.accepts_insertion(drag, existing) { self.insert(drag) } else { Ok(()) }
    }

    /// Tries taking back the drag that was just stepped over, or one cell of it. Gives what is
    /// left.
    #[inline]
    fn try_deleting(&mut self, drag: Drag) -> Drag {
        let edits = &self.stage.edits[drag.axis as usize];
        if !happens(edits.deletions, &mut self.random) {
            return drag;
        }
        let is_part = happens(edits.partial_drags, &mut self.random);
        let undo =
            Drag { amount: if is_part { -drag.amount.signum() } else { -drag.amount }, ..drag };
        if !self.accepts_insertion(undo, drag.amount) {
            return drag;
        }
        self.gap.insert(undo, &mut self.work);
        Drag { amount: drag.amount + undo.amount, ..drag }
    }

    /// Whether the Metropolis rule accepts `drag`. `existing` is how far the drag's line moves
    /// already, in the parallel run that the drag would join.
    #[inline]
    fn accepts_insertion(&mut self, drag: Drag, existing: i32) -> bool {
        let cost = |amount| self.stage.drag_cost(drag.axis, amount);
        let added_drag_cost = cost(existing + drag.amount) - cost(existing);
        let limit = threshold(&mut self.random) - added_drag_cost;
        self.work += EDIT_WORK;
        self.gap.insertion_cost(drag, &self.stage, limit, &mut self.work) < limit
    }

    fn insert(&mut self, drag: Drag) -> Fallible<()> {
        self.gap.insert(drag, &mut self.work);
        self.push(drag)
    }

    /// Puts `drag` before the point, and tries moving a crossing drag from before `drag` to after
    /// it. The crossing drag comes from the parallel run before, or is new. A new one leaves its
    /// inverse behind, which makes a *wrap*. Passings the other way are left to the next sweep,
    /// which goes backwards.
    #[inline]
    fn try_passing(&mut self, drag: Drag) -> Fallible<()> {
        let axis = drag.axis.other();
        let (random, work) = (&mut self.random, &mut self.work);
        let mut best = BestPassing { passing: None, limit: threshold(random) };
        let context = PassingContext {
            shape: self.shape,
            gap: &self.gap,
            list: &self.list,
            stage: &self.stage,
        };
        for &crossing in self.list.before.parallel_run(axis) {
            context.evaluate(drag, crossing, &mut best, random, work);
        }
        if best.passing.is_none()
            && happens(self.stage.edits[axis as usize].wraps, random)
            && let Some(wrap) = self.gap.propose_wrap(drag, &self.stage, random, work)
        {
            context.evaluate(drag, wrap, &mut best, random, work);
        }
        let Some(passing) = best.passing else {
            return self.push(drag);
        };
        let junction = Place::on(axis, passing.line, drag.line);
        let [beside, ahead] = [passing, drag].map(|drag| carried(self.shape, junction, drag));
        self.gap.cycle([junction, beside, ahead]);
        self.work += 2 * EDIT_WORK;
        self.push(passing.inverse())?;
        self.push(drag)?;
        if self.list.after.amount(axis, passing.line, &mut self.work) == 0 {
            return self.push(passing);
        }
        // Two drags of one line must merge at once, before a later edit comes between them.
        self.gap.step_over(passing.inverse(), &mut self.work);
        self.list.after.push(self.shape, passing, &mut self.random, &mut self.work)
    }

    #[inline]
    fn push(&mut self, drag: Drag) -> Fallible<()> {
        self.list.before.push(self.shape, drag, &mut self.random, &mut self.work)
    }
}

/// The parts of an annealer that are read to evaluate a passing.
struct PassingContext<'a, M> {
    shape: Shape,
    gap: &'a Gap<M>,
    list: &'a List,
    stage: &'a Stage,
}

impl<M: Metric> PassingContext<'_, M> {
    /// Evaluates letting `crossing`, or other amounts of its line, pass `drag`, and updates `best`.
    /// Swapping two crossing drags cycles three tiles: the one at the *junction* of their lines,
    /// and those in the cells to which each drag carries the junction.
    #[inline(always)]
    fn evaluate(
        &self,
        drag: Drag,
        crossing: Drag,
        best: &mut BestPassing,
        random: &mut Random,
        work: &mut u64,
    ) {
        let &Self { shape, gap, list, stage } = self;
        let Drag { axis, line, amount } = crossing;
        let tile_cost = |from, to| stage.tile_cost(gap.distance(from, to));
        let drag_cost = |amount| stage.drag_cost(axis, amount);
        let (before, after) =
            (list.before.amount(axis, line, work), list.after.amount(axis, line, work));
        let junction = Place::on(axis, line, drag.line);
        let ahead = carried(shape, junction, drag);
        let shared_cost = tile_cost(ahead, junction)
            - tile_cost(junction, junction)
            - tile_cost(ahead, ahead)
            - drag_cost(before)
            - drag_cost(after);

        let edits = &stage.edits[axis as usize];
        // Another amount leaves a drag on both sides, and can put at most one more tile right.
        let min_cost_of_others = shared_cost + 2 * drag_cost(1) - stage.tile_cost(u8::MAX);
        let (first, last) =
            if min_cost_of_others < best.limit && happens(edits.other_amounts, random) {
                let cells = edits.guess_cells(random).min(shape.length(axis) as i32 / 2);
                (amount.min(-cells), amount.max(cells))
            } else if amount.abs() > 1 && happens(edits.partial_drags, random) {
                (amount.min(1), amount.max(-1))
            } else {
                (amount, amount)
            };
        *work += CROSSING_WORK + AMOUNT_WORK * (last - first + 1) as u64;
        let tie_break = tie_breaks(random);
        for amount in (first..last + 1).filter(|&amount| amount != 0) {
            let passing = Drag { amount, ..crossing };
            let beside = carried(shape, junction, passing);
            let cost = shared_cost + tile_cost(junction, beside) + tile_cost(beside, ahead)
                - tile_cost(beside, beside)
                + drag_cost(before - amount)
                + drag_cost(after + amount)
                + tie_break(amount);
            if cost < best.limit {
                *best = BestPassing { passing: Some(passing), limit: cost };
            }
        }
    }
}
