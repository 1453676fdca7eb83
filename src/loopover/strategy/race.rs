//! The methods race, and work goes to those that are doing best on this board.
//!
//! A method gets its first heat as soon as a round pays for one, unless its floor shows that it
//! cannot win. From then on, its hope is the length that it reached, less what it expects of more
//! work. Each round runs the methods in order of hope, and passes over those whose hope the best
//! solution has overtaken. Each heat that shortens the solution halves the work for the next.

use super::plan::METHODS;
use super::standing::Standing;
use crate::loopover::methods::insertion::Budget;
use crate::loopover::methods::method::{Heat, Leaves, Method, Outlook};
use crate::loopover::methods::question::{Origin, Question};
use crate::loopover::methods::{mend, remainder};
use crate::loopover::model::{Board, Length, Measure, Path, Shape, Tidy};
use crate::loopover::search::{Poll, Search, Step};

/// Hears of each method that has run, and whether it found a better solution.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&'static str, bool);

/// A first heat may take this much work, and this much more for each tile, whatever the round has.
const DEBUT_WORK: u64 = 1_000_000;
const DEBUT_WORK_PER_TILE: u64 = 300;

/// A path is worth measuring until it is longer than the best by one part in this many.
const MARGIN_PARTS: usize = 4;

/// A race for what a draft leaves has two rounds with work, and the first has this part of it.
const PROBE_PARTS: u64 = 10;

const UNSOLVED: Length = Length(usize::MAX);

pub(crate) struct Race<'a> {
    pub(super) question: Question<'a>,
    /// Moves that were played for good. The question is about the board that they leave.
    played: &'a Path,
    standings: [Option<Standing>; METHODS.len()],
    /// The shortest answer to the question, and the shortest of the heat in hand.
    best: Length,
    reached: Length,
    /// The shortest solution for the caller that any answer has made.
    offered: Length,
}

impl<'a> Race<'a> {
    pub(super) fn new(question: Question<'a>, played: &'a Path) -> Self {
        let [best, reached, offered] = [UNSOLVED; 3];
        Self { question, played, standings: [None; METHODS.len()], best, reached, offered }
    }

    /// With no work, only the instant methods run, and their results count for no standing.
    pub(super) fn round(
        &mut self,
        work: u64,
        seed: u64,
        search: &mut Search<'_>,
        watch: Watch<'_>,
    ) -> Step {
        let (mut has_run, mut share) = ([false; METHODS.len()], work);
        loop {
            search.poll()?;
            if self.question.is_the_callers() {
                self.best = search.best();
            }
            let hopes = (0..METHODS.len()).filter(|&index| !has_run[index]).filter_map(|index| {
                let is_measured =
                    self.standings[index].is_some_and(|it| it.outlook != Outlook::Follows);
                let work = if is_measured { share } else { work };
                Some((self.hope(index, work, seed, search)?, index, work))
            });
            let Some((_, index, work)) = hopes.min() else {
                return Ok(());
            };
            has_run[index] = true;
            let (before, own_before) = (search.best(), self.best);
            let outcome = self.heat(index, work, seed, search);
            watch(METHODS[index].name, search.best() < before);
            outcome?;
            if self.reached < own_before && METHODS[index].leaves != Leaves::FreshStart {
                share = share.div_ceil(2);
            }
        }
    }

    /// `None` if the method is out of this round.
    fn hope(&self, index: usize, work: u64, seed: u64, search: &Search<'_>) -> Option<Length> {
        let (method, standing) = (&METHODS[index], self.standings[index]);
        if work == 0 && !method.is_instant || standing.is_some_and(|it| it.ties >= method.patience)
        {
            return None;
        }
        if standing.is_some_and(|it| it.outlook == Outlook::Follows) && self.is_settled() {
            return None;
        }
        let heat = self.terms(index, work, seed, search);
        let floor = Length((method.floor)(&self.question, &heat)?.0 + self.head_start(method));
        let hope = standing.map_or(floor, |standing| standing.hope(work, self.best).max(floor));
        (hope.max(heat.lower_bound) < self.best.min(self.ceiling(search))).then_some(hope)
    }

    /// Whether a method that starts from nothing keeps arriving at the best length.
    fn is_settled(&self) -> bool {
        let mut standings = self.standings.iter().flatten();
        standings.any(|it| it.ties > 1 && it.reached == self.best && it.outlook != Outlook::Follows)
    }

    /// The length of an answer before the method's own path begins.
    fn head_start(&self, method: &Method) -> usize {
        if method.edits { 0 } else { self.question.board.measure.of(self.question.opening).0 }
    }

    /// An answer this long is too far behind, in this race or for the caller, to be worth measuring.
    fn ceiling(&self, search: &Search<'_>) -> Length {
        let Question { origin, board, .. } = self.question;
        let above = |Length(best), parts| best.saturating_add(best / parts);
        // Many shifts may make one drag.
        let merges = origin == Origin::OtherMeasure && board.measure == Measure::Shifts;
        let callers = above(search.best(), if merges { 1 } else { MARGIN_PARTS });
        Length(
            callers
                .saturating_sub(board.measure.of(self.played).0)
                .min(above(self.best, MARGIN_PARTS)),
        )
    }

    fn terms(&self, index: usize, work: u64, seed: u64, search: &Search<'_>) -> Heat {
        let (method, Question { origin, board, .. }) = (&METHODS[index], &self.question);
        let is_debut = self.standings[index].is_none() && method.is_instant == (work == 0);
        let allowance = DEBUT_WORK + DEBUT_WORK_PER_TILE * self.question.tiles() as u64;
        let bound = if *origin == Origin::OtherMeasure { 0 } else { search.enough().0 };
        Heat {
            work: work * method.shares[0] / 100,
            most_work: work.max(if is_debut { allowance } else { 0 }),
            seed,
            lower_bound: Length(bound.saturating_sub(board.measure.of(self.played).0)),
            ceiling: Length(self.ceiling(search).0.saturating_sub(self.head_start(method))),
        }
    }

    /// Runs a method, finishes what it leaves, and notes how it did.
    fn heat(&mut self, index: usize, work: u64, seed: u64, search: &mut Search<'_>) -> Step {
        let (method, heat) = (&METHODS[index], self.terms(index, work, seed, search));
        let Question { whole, opening, strays, .. } = self.question;
        let (before, ceiling) = (self.best, self.ceiling(search));
        let mut outcome =
            search.alone_if_starved(|search| (method.run)(&self.question, &heat, search))?;
        for path in
            outcome.solutions.iter_mut().chain(&mut outcome.drafts).filter(|_| !method.edits)
        {
            *path = joined(whole.shape, opening, std::mem::take(path))?;
        }
        self.reached = UNSOLVED;
        outcome.solutions.into_iter().try_for_each(|path| self.offer(path, search))?;
        let finishing = work * method.shares[1] / 100;
        let mut outlook = outcome.outlook.unwrap_or(method.outlook);
        if method.leaves == Leaves::Strays {
            let work = self.question.topped_up(finishing);
            let budget = Budget { work, spent: heat.work, ceiling: self.ceiling(search) };
            mend::mend(whole, &outcome.drafts, budget, search, &mut |path, search| {
                self.offer(path, search)
            })?;
        } else if let Some(draft) = outcome.drafts.first().filter(|_| work > 0) {
            outlook = outlook.min(self.race_for_the_rest(
                draft,
                method.leaves,
                finishing,
                seed,
                search,
            )?);
        }

        // Once a scramble has been found, another way of asking has nothing left to find.
        let is_late =
            method.leaves != Leaves::Strays && self.reached > before && before.0 <= strays / 2;
        // Where no pattern shows, a fresh start that ends far behind has none to break up.
        let is_lost = method.leaves == Leaves::FreshStart
            && !self.question.is_orderly
            && self.reached >= ceiling
            && self.standings[index].is_some();
        let ties = self.standings[index].map_or(0, |standing| standing.ties);
        let ties = if self.reached == before || is_late || is_lost { ties + 1 } else { 0 };
        // A first heat that comes to nothing tells little, so it earns a second.
        if self.reached == UNSOLVED && self.standings[index].is_none() && outlook != Outlook::SPENT
        {
            outlook = Outlook::Follows;
        }
        let reached = self.reached.min(ceiling);
        self.standings[index] = (work > 0).then_some(Standing { reached, work, outlook, ties });
        Ok(())
    }

    fn offer(&mut self, path: Path, search: &mut Search<'_>) -> Step {
        let Board { shape, measure, .. } = *self.question.board;
        let (own, offered) = (measure.of(&path), search.offer(joined(shape, self.played, path)?)?);
        self.note(if self.question.is_the_callers() { offered } else { own });
        self.offered = self.offered.min(offered);
        Ok(())
    }

    fn note(&mut self, length: Length) {
        (self.reached, self.best) = (self.reached.min(length), self.best.min(length));
    }

    /// Gives the outlook of that race's most hopeful method.
    fn race_for_the_rest(
        &mut self,
        draft: &Path,
        leaves: Leaves,
        work: u64,
        seed: u64,
        search: &mut Search<'_>,
    ) -> Step<Outlook> {
        debug_assert!(self.question.is_the_callers(), "races nest only once");
        let (whole, none, meter) = (self.question.whole, &Path::EMPTY, &mut search.meter());
        let (measure, origin) = match (leaves, whole.measure) {
            (Leaves::OtherMeasure, Measure::Shifts) => (Measure::Drags, Origin::OtherMeasure),
            (Leaves::OtherMeasure, Measure::Drags) => (Measure::Shifts, Origin::OtherMeasure),
            (_, measure) => (measure, Origin::Draft),
        };
        let rest = remainder::after(whole, draft, measure, meter)?;
        let (whole, opening, played) =
            if leaves == Leaves::Question { (whole, draft, none) } else { (&rest, none, draft) };
        let mut race = Race::new(Question::new([whole, &rest], opening, origin, meter)?, played);
        for work in [0, work / PROBE_PARTS, work] {
            race.round(work, seed, search, &mut |_, _| ())?;
        }
        self.note(race.offered);
        let standings = race.standings.into_iter().flatten();
        let leader = standings.min_by_key(|standing| standing.hope(PROBE_PARTS * work, race.best));
        Ok(leader.map_or(Outlook::SPENT, |leader| leader.outlook))
    }
}

fn joined(shape: Shape, first: &Path, second: Path) -> Step<Path> {
    Ok(if first.is_empty() {
        second
    } else {
        Tidy::of(shape, first.drags().chain(second.drags()))?
    })
}
