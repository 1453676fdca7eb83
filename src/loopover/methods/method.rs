//! All that the plan knows of a method.

use super::question::Question;
use crate::loopover::model::{Length, Path};
use crate::loopover::search::{Search, Step};
use crate::memory::collected;

pub(crate) struct Method {
    /// For tests and people. No choice depends on it.
    pub(crate) name: &'static str,
    /// A length that it will not beat in this heat, or `None` if it cannot work at all.
    pub(crate) floor: fn(&Question<'_>, &Heat) -> Option<Length>,
    /// Its paths follow the question's opening, unless it `edits` that.
    pub(crate) run: fn(&Question<'_>, &Heat, &mut Search<'_>) -> Step<Outcome>,
    pub(crate) edits: bool,
    /// Whether it takes linear time when it is given no work, and so can find the first solution.
    pub(crate) is_instant: bool,
    /// The percentage of its work that the run gets, and that finishing its drafts gets.
    pub(crate) shares: [u64; 2],
    pub(crate) leaves: Leaves,
    /// What it usually hopes for from more work.
    pub(crate) outlook: Outlook,
    /// It retires once this many heats running have only confirmed the best solution.
    pub(crate) patience: u32,
}

impl Method {
    pub(super) const PLAIN: Self = Self {
        name: "",
        floor: |_, _| Some(Length(0)),
        run: |_, _, _| Ok(Outcome::NOTHING),
        edits: false,
        is_instant: false,
        shares: [100, 0],
        leaves: Leaves::Strays,
        outlook: Outlook::SPENT,
        patience: u32::MAX,
    };
}

/// What is left after one of a method's drafts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaves {
    /// Some tiles, for patches and insertions to bring home.
    Strays,
    /// A question like any other, for a race of its own. Methods may still edit the draft.
    Question,
    /// The same, but the draft is played for good.
    FreshStart,
    /// The same, in the other measure.
    OtherMeasure,
}

/// One run of one method.
#[derive(Clone, Copy)]
pub(crate) struct Heat {
    /// In about nanoseconds. It is counted, never timed.
    pub(crate) work: u64,
    /// The most that a method may take if it cannot do with less.
    pub(crate) most_work: u64,
    pub(crate) seed: u64,
    /// No solution is shorter, or none is asked for.
    pub(crate) lower_bound: Length,
    /// A path this long is too far behind to be worth measuring.
    pub(crate) ceiling: Length,
}

impl Heat {
    /// The floor, if the heat pays for this much work.
    pub(super) fn floor(&self, least_work: u64, floor: usize) -> Option<Length> {
        (least_work <= self.most_work).then_some(Length(floor))
    }
}

pub(crate) struct Outcome {
    pub(crate) solutions: Vec<Path>,
    /// Paths that may leave something undone.
    pub(crate) drafts: Vec<Path>,
    /// If it is not the usual one.
    pub(crate) outlook: Option<Outlook>,
}

/// What a method hopes for from more work on the same board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outlook {
    /// Its solution may shorten by this many thousandths each time that the work is doubled.
    Gains(u32),
    /// It may shorten whichever solution is the best by then.
    Follows,
}

impl Outlook {
    pub(crate) const SPENT: Self = Self::Gains(0);
    /// A scramble is found all at once, or not at all.
    pub(crate) const OPEN: Self = Self::Gains(450);
}

impl Outcome {
    pub(super) const NOTHING: Self =
        Self { solutions: Vec::new(), drafts: Vec::new(), outlook: Some(Outlook::SPENT) };

    pub(super) fn solved(paths: impl IntoIterator<Item = Path>) -> Step<Self> {
        Ok(Self { solutions: collected(paths)?, drafts: Vec::new(), outlook: None })
    }

    pub(super) fn drafted(paths: impl IntoIterator<Item = Path>) -> Step<Self> {
        Ok(Self { solutions: Vec::new(), drafts: collected(paths)?, outlook: None })
    }

    /// One draft, if there is one that moves anything.
    pub(super) fn opened(path: Option<Path>) -> Step<Self> {
        path.filter(|path| !path.is_empty()).map_or(Ok(Self::NOTHING), |path| Self::drafted([path]))
    }
}
