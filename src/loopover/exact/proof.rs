//! One board's exact search: chooses a bound and tables, and shares the work between iterative
//! deepening and growing the tables.

use super::deepening::{Deepening, OnSolution, Parity, Purpose};
use super::distance::Distance;
use super::meeting::{Meeting, Pause};
use super::packing::{Key, MAX_PLANE_CELLS, Packing};
use super::part::{FOLLOWING_PERCENT, Part};
use super::repeated::Repeated;
use super::slots::{Homes, MAX_LINES, Slots};
use super::table::Table;
use crate::error::{Error, ErrorKind, Result};
use crate::loopover::model::{Board, Drag, Goal, Length, PathBuilder, Shape};
use crate::loopover::search::{Halt, Meter, Search, Step};
use crate::memory::Fallible;

/// The most bytes for a search's tables: in a solve up to the default effort, and in any call.
/// Making a level may use both amounts at once.
pub(crate) const DEFAULT_TABLE_BYTES: usize = 30 << 20;
pub(crate) const MAX_TABLE_BYTES: usize = 220 << 20;

/// The least work, for each tile, that repays copying the board and working out its bound.
const SETUP_WORK_PER_TILE: u64 = 100;

/// The most entries in the bound for repeated tiles, which has one for each kind, line and distance
/// that a move can go.
const MAX_KINDS_ON_LINES: usize = 1 << 22;

/// The most cells that one move may take a line. Beyond that, expanding one board takes too long.
const MAX_REACH: usize = 64;

/// The slot bound ignores tiles that repeat, so it is used only if the tiles with one home
/// outnumber them by this factor.
const MIN_UNIQUE_PER_REPEATED: usize = 3;

/// With tables, a proof visits about the square root of the pictures that it rules out. So it takes
/// seconds at most if the arrangements, or the lists of moves to rule out, are within these limits.
const MAX_ARRANGEMENTS_WITHIN_REACH: u64 = 10_000_000_000;
const MAX_LISTS_WITHIN_REACH: u64 = 40_000_000_000_000;

/// Under a strong bound, few boards come near to a small table, though a large table would pay. So
/// besides the work on boards just outside the perimeter, this percentage of all the deepening's
/// work is credited towards growing the table.
const SPECULATION_PERCENT: u64 = 8;

/// The least work that the deepening gets between two decisions on whether to grow the table.
const MIN_SLICE_WORK: u64 = 20_000;

pub(crate) struct Proof<'a> {
    board: &'a Board,
    has_slots: bool,
    /// `None` unless the search has tables.
    packing: Option<Packing>,
    /// The deepening and the meeting are each set up when first needed.
    deepening: Option<AnyDeepening<'a>>,
    meeting: Option<Meeting>,
    /// A search for another board of the same target may take this table over, if both number the
    /// kinds alike.
    pub(crate) around_target: Option<Table>,
}

/// Iterative deepening, under one of the bounds.
#[expect(clippy::large_enum_variant, reason = "a call has only one")]
enum AnyDeepening<'a> {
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
        let fits_slots = board.shape.rows.max(board.shape.columns) <= MAX_LINES;
        let is_mostly_alike = packing.is_some_and(|packing| packing.is_mostly_alike);
        let has_slots = fits_slots && !is_mostly_alike && has_few_repeats(board)?;
        let packing = packing.filter(|_| !has_slots);
        Ok(Self { board, has_slots, packing, deepening: None, meeting: None, around_target: None })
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

    /// Whether the deepening uses the slot bound, which is by far the quickest.
    pub(crate) fn has_slots(&self) -> bool {
        self.has_slots
    }

    /// The number of the picture's arrangements, if the search has tables.
    pub(crate) fn arrangements(&self) -> Option<u64> {
        self.packing.map(|packing| packing.arrangements)
    }

    /// Whether tables are likely to rule out every solution shorter than `length` in seconds at
    /// most.
    pub(crate) fn tables_can_prove(&self, Length(length): Length) -> bool {
        self.packing.is_some_and(|packing| {
            let branching = packing.max_moves() * FOLLOWING_PERCENT / 100;
            let depth = length.saturating_sub(1).try_into().unwrap_or(u32::MAX);
            packing.arrangements <= MAX_ARRANGEMENTS_WITHIN_REACH
                || branching.saturating_pow(depth) <= MAX_LISTS_WITHIN_REACH
        })
    }

    /// Refuses a board that is too large for `search_part` and `each_shortest`.
    pub(crate) fn check_size(&self) -> Result<()> {
        let message = "the board is too large for an exact search; \
                       expected fewer kinds of tile, or with drags no side above 129";
        AnyDeepening::min_work(self.board)
            .map(drop)
            .ok_or_else(|| Error::new(ErrorKind::TooLarge, message))
    }

    /// The least work for which `advance` does anything.
    pub(crate) fn min_work(&self) -> u64 {
        SETUP_WORK_PER_TILE * self.board.shape.tiles() as u64
    }

    /// Goes on for about `work` nanoseconds. The tables may grow to `max_bytes` together.
    pub(crate) fn advance(
        &mut self,
        work: u64,
        mut max_bytes: usize,
        search: &mut Search<'_>,
    ) -> Step {
        let shape = self.board.shape;
        if work < self.min_work() {
            return Ok(());
        }
        let mut perimeter = perimeter(self.board, self.packing, &mut self.around_target)?;
        if let Some((table, start)) =
            perimeter.as_mut().filter(|(table, _)| suits_meeting(&table.packing, shape))
        {
            let meeting =
                self.meeting.take().map_or_else(|| Meeting::new(shape, *start, table), Ok)?;
            let pause = self.meeting.insert(meeting).advance(table, work, max_bytes, search)?;
            if pause == Pause::OutOfWork {
                return Ok(());
            }
            // The meeting is out of room, so the deepening takes over. The table must not grow, as
            // the meeting may resume in a later call with more room.
            max_bytes = 0;
        }
        let repays_setup = || AnyDeepening::min_work(self.board).is_some_and(|least| least <= work);
        if self.deepening.is_none() && repays_setup() {
            self.deepening =
                Some(AnyDeepening::new(self.board, self.has_slots, &mut search.meter())?);
        }
        let Some(deepening) = &mut self.deepening else {
            return Ok(());
        };
        deepening.advance_and_grow(work, perimeter, max_bytes, &mut offering(self.board), search)
    }

    /// Searches part `number`, from 0, of the lists of up to `length` moves, and offers its first
    /// solution. Which lists are in a part depends only on the board, the length and the `count` of
    /// parts.
    pub(crate) fn search_part(
        &mut self,
        length: Length,
        number: u32,
        count: u32,
        search: &mut Search<'_>,
    ) -> Step {
        let bound = self.slot_bound(&mut search.meter())?;
        search.raise_bound(bound)?;
        let purpose = Purpose::AnyInPart(Part::new(self.board, number, count));
        self.make_only_pass(length, purpose, &mut offering(self.board), search)
    }

    /// Shows `visit` each list of single moves that is as long as the search's proven solution, and
    /// solves the board. In a list, parallel lines move in order, the short way round, and half a
    /// turn goes forward.
    pub(crate) fn each_shortest(
        &mut self,
        visit: &mut dyn FnMut(&[Drag]) -> Step,
        search: &mut Search<'_>,
    ) -> Step {
        self.make_only_pass(
            search.lower_bound(),
            Purpose::EverySolution,
            &mut |list, _| visit(list),
            search,
        )
    }

    fn make_only_pass(
        &mut self,
        length: Length,
        purpose: Purpose,
        on_solution: OnSolution<'_>,
        search: &mut Search<'_>,
    ) -> Step {
        let perimeter = perimeter(self.board, self.packing, &mut self.around_target)?;
        let mut deepening = AnyDeepening::new(self.board, self.has_slots, &mut search.meter())?;
        let outcome = deepening.start_only_pass(length, purpose).and_then(|()| {
            deepening.advance_and_grow(u64::MAX, perimeter, MAX_TABLE_BYTES, on_solution, search)
        });
        if matches!(outcome, Err(Halt::Finished)) { Ok(()) } else { outcome }
    }
}

fn has_few_repeats(board: &Board) -> Fallible<bool> {
    let homes = Homes::new(board)?;
    Ok(MIN_UNIQUE_PER_REPEATED * homes.repeated().count() <= homes.count())
}

/// Where most tiles are alike, a depth-first search would reach each picture by many lists of
/// moves. On a large board, it would also take far longer over each board than a table does.
fn suits_meeting(packing: &Packing, shape: Shape) -> bool {
    packing.is_mostly_alike
        && (packing.arrangements <= MAX_ARRANGEMENTS_WITHIN_REACH
            || shape.tiles() > MAX_PLANE_CELLS)
}

/// If there is a packing: the table around the target, made on first use, and the board's key.
fn perimeter<'t>(
    board: &Board,
    packing: Option<Packing>,
    around_target: &'t mut Option<Table>,
) -> Step<Option<(&'t mut Table, Key)>> {
    let Some((packing, picture)) = packing.zip(board.picture()) else {
        return Ok(None);
    };
    let centre = packing.key(&picture.wanted);
    let table = match around_target.take() {
        Some(table) => table,
        None if suits_meeting(&packing, board.shape) => Table::up_to_symmetry(packing, centre)?,
        None => Table::new(packing, centre)?,
    };
    Ok(Some((around_target.insert(table), packing.key(&picture.held))))
}

/// Offers each solution to the search. The deepening finds only solutions that answer the caller's
/// question, so an offer ends the search.
pub(super) fn offering(
    &Board { shape, .. }: &Board,
) -> impl FnMut(&[Drag], &mut Search<'_>) -> Step {
    move |solution, search| {
        search.offer(PathBuilder::of(shape, solution.iter().copied())?).map(drop)
    }
}

impl<'a> AnyDeepening<'a> {
    /// The least work that repays setting up. `None` if the board is too large for iterative
    /// deepening.
    fn min_work(board: &Board) -> Option<u64> {
        let shape = board.shape;
        let kinds = board.picture().map_or(0, |picture| picture.kinds);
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

    fn start_only_pass(&mut self, length: Length, purpose: Purpose) -> Step {
        match self {
            Self::Slots(deepening) => deepening.start_only_pass(length, purpose),
            Self::Distance(deepening) => deepening.start_only_pass(length, purpose),
            Self::Repeated(deepening) => deepening.start_only_pass(length, purpose),
        }
    }

    fn advance(
        &mut self,
        work: u64,
        perimeter: Option<(&Table, Key)>,
        on_solution: OnSolution<'_>,
        search: &mut Search<'_>,
    ) -> Step<u64> {
        match self {
            Self::Slots(deepening) => deepening.advance(work, perimeter, on_solution, search),
            Self::Distance(deepening) => deepening.advance(work, perimeter, on_solution, search),
            Self::Repeated(deepening) => deepening.advance(work, perimeter, on_solution, search),
        }
    }

    /// Goes on for about `work` nanoseconds. The perimeter's table, if any, gains a layer once that
    /// layer could have spared the deepening as much work as it takes to build.
    fn advance_and_grow(
        &mut self,
        mut work: u64,
        perimeter: Option<(&mut Table, Key)>,
        max_bytes: usize,
        on_solution: OnSolution<'_>,
        search: &mut Search<'_>,
    ) -> Step {
        let Some((table, start)) = perimeter else {
            return self.advance(work, None, on_solution, search).map(drop);
        };
        while work > 0 {
            let may_grow = table.may_grow_within(max_bytes);
            let layer_work = table.growth_work();
            if may_grow && layer_work <= table.credit {
                table.grow(max_bytes, &mut search.meter())?;
                work = work.saturating_sub(layer_work);
            } else {
                let slice = if may_grow { work.min(MIN_SLICE_WORK + layer_work / 2) } else { work };
                let work_just_outside =
                    self.advance(slice, Some((table, start)), on_solution, search)?;
                let speculation = slice / 100 * SPECULATION_PERCENT;
                table.credit = table.credit.saturating_add(work_just_outside + speculation);
                work -= slice;
            }
        }
        Ok(())
    }
}
