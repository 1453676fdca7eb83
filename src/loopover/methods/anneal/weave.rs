//! The edits that one sweep tries on a list of drags.

use super::gap::{Gap, MOVE_WORK};
use super::prices::Prices;
use crate::loopover::methods::cooling::{BIT, List, luck};
use crate::loopover::model::{Axis, Drag, Place, Random, Shape, carried};
use crate::loopover::search::{Meter, Step};
use crate::memory::Fallible;

/// The work of trying an edit, in about nanoseconds.
const EDIT_WORK: u64 = 25;

/// How many insertions a sweep tries: one for each point, or one for every so many lines.
const LINES_PER_INSERTION: usize = 3;

/// How often, in parts of `BIT`, a drag is tried for deletion, and for being wrapped in a new
/// crossing drag and its inverse. Both are dear and seldom right, and passing matters far more.
const DELETIONS: i32 = 35;
const WRAPS: i32 = 80;

pub(super) struct Weave<G> {
    shape: Shape,
    prices: Prices,
    gap: G,
    pub(super) list: List,
    random: Random,
    temperature: i32,
    /// The work since the meter last heard of it.
    work: u64,
}

impl<G: Gap> Weave<G> {
    pub(super) fn new(
        shape: Shape,
        gap: G,
        prices: Prices,
        start: impl Iterator<Item = Drag>,
        seed: u64,
        meter: &mut Meter<'_>,
    ) -> Step<Self> {
        let (list, random) = (List::default(), Random::new(seed));
        let mut weave = Self { shape, prices, gap, list, random, temperature: 0, work: 0 };
        for drag in start {
            weave.insert(drag)?;
            meter.spend(std::mem::take(&mut weave.work))?;
        }
        Ok(weave)
    }

    pub(super) fn strays(&self) -> usize {
        self.gap.strays().count
    }

    /// Turns the list round, and tries edits at every point of it from front to back.
    pub(super) fn sweep(&mut self, temperature: i32, meter: &mut Meter<'_>) -> Step {
        self.list.turn_round();
        self.gap.invert();
        self.temperature = temperature;

        let (lines, points) =
            (self.shape.rows + self.shape.columns, self.list.after.drags.len() + 1);
        let tries = points.max(lines / LINES_PER_INSERTION);
        let mut owed = self.random.small(points);
        loop {
            owed += tries;
            while owed >= points {
                owed -= points;
                self.try_inserting()?;
                meter.spend(std::mem::take(&mut self.work))?;
            }
            let Some(drag) = self.list.after.drags.pop() else {
                return Ok(());
            };
            self.work += EDIT_WORK;
            self.gap.step_over(drag, &mut self.work);
            let drag = self.try_deleting(drag);
            if drag.amount != 0 {
                self.try_passing(drag)?;
            }
            meter.spend(std::mem::take(&mut self.work))?;
        }
    }

    /// How much the strays' price may rise in an edit that adds `cost` in drags.
    #[inline]
    fn allowance(&mut self, cost: i32) -> i32 {
        self.work += EDIT_WORK;
        (luck(&mut self.random) - cost) * self.temperature / BIT
    }

    #[inline]
    fn happens(&mut self, chance: i32) -> bool {
        (self.random.small(BIT as usize) as i32) < chance
    }

    /// One cell of the amount, or all of it.
    #[inline]
    fn part(&mut self, axis: Axis, amount: i32) -> i32 {
        let is_single = amount.abs() > 1 && self.happens(self.prices.single_edits(axis));
        if is_single { amount.signum() } else { amount }
    }

    fn random_stray(&mut self, axis: Axis, line: u16) -> Option<Place> {
        let along = self.random.small(self.shape.length(axis));
        self.gap.strays().first_from(axis, line, along)
    }

    /// Tries the drag that takes a stray of some line towards its goal.
    fn try_inserting(&mut self) -> Fallible<()> {
        self.work += EDIT_WORK;
        let line = self.random.small(self.shape.rows + self.shape.columns);
        let (axis, line) = match line.checked_sub(self.shape.rows) {
            None => (Axis::Row, line as u16),
            Some(column) => (Axis::Column, column as u16),
        };
        let Some(stray) = self.random_stray(axis, line) else {
            return Ok(());
        };
        let amount = self.gap.aim_line(axis, stray, &mut self.random, &mut self.work);
        let amount = self.part(axis, amount);
        if amount == 0 {
            return Ok(());
        }
        let known = self.list.before.amount(axis, line, &mut self.work);
        let drag = Drag { axis, line, amount };
        if self.is_worth(drag, self.prices.longer_drag(axis, known, amount)) {
            self.insert(drag)
        } else {
            Ok(())
        }
    }

    fn insert(&mut self, drag: Drag) -> Fallible<()> {
        self.work += MOVE_WORK * self.shape.length(drag.axis) as u64;
        self.gap.insert(drag);
        self.push(drag)
    }

    /// Tries taking back the drag that was just stepped over, and gives what is left of it.
    fn try_deleting(&mut self, drag: Drag) -> Drag {
        if !self.happens(DELETIONS) {
            return drag;
        }
        let undo = Drag { amount: -self.part(drag.axis, drag.amount), ..drag };
        if !self.is_worth(undo, self.prices.longer_drag(drag.axis, drag.amount, undo.amount)) {
            return drag;
        }
        self.work += MOVE_WORK * self.shape.length(drag.axis) as u64;
        self.gap.insert(undo);
        Drag { amount: drag.amount + undo.amount, ..drag }
    }

    fn is_worth(&mut self, drag: Drag, cost: i32) -> bool {
        let allowance = self.allowance(cost);
        self.gap.allows(&self.prices, drag, allowance, &mut self.work)
    }

    /// Puts `drag` before the point, and tries letting a crossing drag pass it: one of the run
    /// before it, or a new one, whose inverse then stays behind.
    fn try_passing(&mut self, drag: Drag) -> Fallible<()> {
        for index in (0..self.list.before.drags.len()).rev() {
            let other = self.list.before.drags[index];
            if other.axis == drag.axis {
                break;
            }
            let passing = Drag { amount: self.part(other.axis, other.amount), ..other };
            if self.lets_pass(drag, passing, other.amount) {
                self.list.before.drags[index].amount -= passing.amount;
                if passing == other {
                    self.list.before.drags.swap_remove(index);
                }
                return self.push(drag).and_then(|()| self.push(passing));
            }
        }
        if self.happens(WRAPS)
            && let Some(passing) = self.aim_across(drag)
        {
            let known = self.list.before.amount(passing.axis, passing.line, &mut self.work);
            if self.lets_pass(drag, passing, known) {
                return [passing.inverse(), drag, passing]
                    .into_iter()
                    .try_for_each(|one| self.push(one));
            }
        }
        self.push(drag)
    }

    /// A crossing drag whose passing would help a stray on the line of `drag`.
    fn aim_across(&mut self, drag: Drag) -> Option<Drag> {
        let (shape, axis) = (self.shape, drag.axis.other());
        let stray = self.random_stray(drag.axis, drag.line)?;
        let backward = !self.random.coin();
        let crossing = if backward { carried(shape, stray, drag.inverse()) } else { stray };
        let amount = self.gap.aim(axis, stray, backward, &mut self.random);
        (amount != 0).then(|| Drag {
            axis,
            line: crossing.line(axis),
            amount: self.part(axis, amount),
        })
    }

    /// Two crossing drags in the other order differ by a 3-cycle. This makes it if it is worth it.
    /// The passing line moves by `known` in the run that it leaves.
    #[inline]
    fn lets_pass(&mut self, drag: Drag, passing: Drag, known: i32) -> bool {
        let Drag { axis, line, amount } = passing;
        let next = self.list.after.amount(axis, line, &mut self.work);
        let cost = self.prices.longer_drag(axis, known, -amount)
            + self.prices.longer_drag(axis, next, amount);
        let crossing = Place::on(axis, line, drag.line);
        let cycle =
            [crossing, carried(self.shape, crossing, passing), carried(self.shape, crossing, drag)];
        let change = |from: usize, to: usize| self.gap.change(&self.prices, cycle[from], cycle[to]);
        let is_worth = change(0, 1) + change(1, 2) + change(2, 0) < self.allowance(cost);
        if is_worth {
            self.gap.cycle(cycle);
        }
        is_worth
    }

    fn push(&mut self, drag: Drag) -> Fallible<()> {
        self.list.before.push(self.shape, drag, &mut self.random, &mut self.work)
    }
}
