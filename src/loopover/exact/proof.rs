//! One board's exact search: chooses its means, and shares the work between walking and the tables.

use super::deepening::{Deepening, Parity};
use super::distance::Distance;
use super::meeting::{Meeting, Pause};
use super::packing::{Key, Packing};
use super::repeated::Repeated;
use super::slots::{Homes, MOST_LINES, Slots};
use super::table::Table;
use crate::loopover::model::{Board, Goal, Length};
use crate::loopover::search::{Meter, Search, Step};
use crate::memory::Fallible;

/// The most memory for a search's tables: up to the default effort of a solve, and in any call.
pub(crate) const TABLE_BYTES: [usize; 2] = [30 << 20, 240 << 20];

/// The least work, for each tile, that repays copying the board and summing its keys.
const SETUP_WORK_PER_TILE: u64 = 100;

/// The bound for repeated tiles has an entry for each kind, line and step, and allows this many.
const MAX_KINDS_ON_LINES: usize = 1 << 22;

/// With moves that go further than this, one step of a search would take too long.
const MAX_REACH: usize = 64;

/// The slot bound passes over tiles that repeat. It serves if so many others are there for each.
const OTHERS_PER_REPEAT: usize = 3;

/// With tables, a proof takes about the square root of the pictures that it rules out. So it takes seconds
/// at most with this many arrangements, or with this many lists of moves to rule out.
const MAX_ARRANGEMENTS_WITHIN_REACH: u64 = 10_000_000_000;
const MAX_LISTS_WITHIN_REACH: u64 = 40_000_000_000_000;

/// Under a strong bound, few boards come near to a small table, though a large one would pay. So besides
/// the work just outside it, this percentage of all a walk's work counts towards growing it.
const SPECULATION_PERCENT: u64 = 8;

/// A walk gets at least this much work between two looks at whether to grow the table.
const MIN_SLICE_WORK: u64 = 20_000;

/// Parallel lines move in one order only, so about this percentage of the moves can follow another.
const FOLLOWING_PERCENT: u64 = 70;

pub(crate) struct Proof<'a> {
    board: &'a Board,
    has_slots: bool,
    /// `None` unless the search has tables.
    packing: Option<Packing>,
    /// Each of these is set up when it is first needed.
    walk: Option<Walk<'a>>,
    meeting: Option<Meeting>,
    /// A search for another board of the same target may take this over, if it numbers the kinds alike.
    pub(crate) around_target: Option<Table>,
}

/// Iterative deepening, under one of the bounds.
#[expect(clippy::large_enum_variant, reason = "a call has only one")]
enum Walk<'a> {
    Slots(Deepening<Slots<'a>>),
    Distance(Deepening<Distance<'a>>),
    Repeated(Deepening<Repeated<'a>>),
}

impl<'a> Proof<'a> {
    pub(crate) fn new(board: &'a Board) -> Fallible<Self> {
        // With a surplus, more than one picture counts as solved.
        let picture = board.picture().filter(|picture| !picture.has_surplus);
        let packing =
            picture.and_then(|picture| Packing::new(board.shape, board.measure, &picture.wanted));
        let fits_slots = board.shape.rows.max(board.shape.columns) <= MOST_LINES;
        let has_slots = fits_slots && packing.is_none_or(|packing| !packing.is_mostly_alike) && {
            let homes = Homes::new(board)?;
            OTHERS_PER_REPEAT * homes.repeated().count() <= homes.count()
        };
        let packing = packing.filter(|_| !has_slots);
        Ok(Self { board, has_slots, packing, walk: None, meeting: None, around_target: None })
    }

    /// The work of `slot_bound`, in about nanoseconds.
    pub(crate) fn slot_bound_work(&self) -> u64 {
        Homes::work(self.board.shape)
    }

    /// The slot bound of the board itself, whatever its size.
    pub(crate) fn slot_bound(&self, meter: &mut Meter<'_>) -> Step<Length> {
        let homes = Homes::new(self.board)?;
        Ok(if homes.count() == 0 {
            Length(0)
        } else {
            Parity::of(self.board).total(homes.bound(meter)?)
        })
    }

    /// Whether the walk goes by the slot bound, which is by far the quickest.
    pub(crate) fn has_slots(&self) -> bool {
        self.has_slots
    }

    /// The number of the picture's arrangements, if the search has tables.
    pub(crate) fn arrangements(&self) -> Option<u64> {
        self.packing.map(|packing| packing.arrangements)
    }

    /// Whether tables are likely to rule out every solution below this length in seconds at most.
    pub(crate) fn tables_can_prove(&self, Length(length): Length) -> bool {
        self.packing.is_some_and(|packing| {
            let branching = packing.max_moves() * FOLLOWING_PERCENT / 100;
            let depth = length.saturating_sub(1).try_into().unwrap_or(u32::MAX);
            packing.arrangements <= MAX_ARRANGEMENTS_WITHIN_REACH
                || branching.saturating_pow(depth) <= MAX_LISTS_WITHIN_REACH
        })
    }

    /// Goes on for about `work` nanoseconds. The tables may grow to `max_bytes` together.
    pub(crate) fn advance(
        &mut self,
        work: u64,
        mut max_bytes: usize,
        search: &mut Search<'_>,
    ) -> Step {
        let Board { shape, .. } = *self.board;
        if work < SETUP_WORK_PER_TILE * shape.tiles() as u64 {
            return Ok(());
        }
        let mut perimeter = None;
        if let Some((packing, picture)) = self.packing.zip(self.board.picture()) {
            let [start, target] = [&picture.held, &picture.wanted].map(|tiles| packing.key(tiles));
            let table =
                self.around_target.take().map_or_else(|| Table::new(packing, target), Ok)?;
            let table = self.around_target.insert(table);
            // Where most tiles are alike, a walk would come to each picture by many lists of moves.
            if packing.is_mostly_alike && packing.arrangements <= MAX_ARRANGEMENTS_WITHIN_REACH {
                let meeting =
                    self.meeting.take().map_or_else(|| Meeting::new(shape, start, table), Ok)?;
                if self.meeting.insert(meeting).advance(table, work, max_bytes, search)?
                    == Pause::OutOfWork
                {
                    return Ok(());
                }
                // A walk takes over, but must leave the table as it is.
                max_bytes = 0;
            }
            perimeter = Some((table, start));
        }
        if self.walk.is_none() && Walk::least_work(self.board).is_some_and(|least| least <= work) {
            self.walk = Some(Walk::new(self.board, self.has_slots, &mut search.meter())?);
        }
        match (&mut self.walk, perimeter) {
            (None, _) => Ok(()),
            (Some(walk), None) => walk.advance(work, None, search).map(drop),
            (Some(walk), Some((table, start))) => {
                walk.advance_and_grow(table, start, work, max_bytes, search)
            }
        }
    }
}

impl<'a> Walk<'a> {
    /// Less work than this would not repay setting up. `None` if the board is too large for a walk.
    fn least_work(board: &Board) -> Option<u64> {
        let (shape, kinds) = (board.shape, board.picture().map_or(0, |picture| picture.kinds));
        let reach = board.measure.reach(shape.rows.max(shape.columns));
        let entries = kinds
            .checked_mul(reach * (shape.rows + shape.columns))
            .filter(|&entries| entries <= MAX_KINDS_ON_LINES && reach <= MAX_REACH)?;
        Some(SETUP_WORK_PER_TILE * (shape.tiles() + entries) as u64)
    }

    fn new(board: &'a Board, has_slots: bool, meter: &mut Meter<'_>) -> Step<Self> {
        Ok(match &board.goal {
            _ if has_slots => {
                Self::Slots(Deepening::new(board, Slots::new(&Homes::new(board)?, meter)?)?)
            }
            Goal::Distinct(tiles) => {
                Self::Distance(Deepening::new(board, Distance::new(tiles, board.measure)?)?)
            }
            Goal::Kinds(picture) => Self::Repeated(Deepening::new(
                board,
                Repeated::new(picture, board.measure, meter)?,
            )?),
        })
    }

    fn advance(
        &mut self,
        work: u64,
        perimeter: Option<(&Table, Key)>,
        search: &mut Search<'_>,
    ) -> Step<u64> {
        match self {
            Self::Slots(deepening) => deepening.advance(work, perimeter, search),
            Self::Distance(deepening) => deepening.advance(work, perimeter, search),
            Self::Repeated(deepening) => deepening.advance(work, perimeter, search),
        }
    }

    /// The table gains a layer once that could have spared the walks as much work as it takes.
    fn advance_and_grow(
        &mut self,
        table: &mut Table,
        start: Key,
        mut work: u64,
        max_bytes: usize,
        search: &mut Search<'_>,
    ) -> Step {
        while work > 0 {
            let (may_grow, layer_work) = (table.may_grow_within(max_bytes), table.growth_work());
            if may_grow && layer_work <= table.credit {
                table.grow(max_bytes, &mut search.meter())?;
                work = work.saturating_sub(layer_work);
            } else {
                let slice = if may_grow { work.min(MIN_SLICE_WORK + layer_work / 2) } else { work };
                let just_outside = self.advance(slice, Some((table, start)), search)?;
                table.credit += just_outside + slice / 100 * SPECULATION_PERCENT;
                work -= slice;
            }
        }
        Ok(())
    }
}
