//! A breadth-first search from both ends, for a picture with few arrangements.
//!
//! There is a table around the target, and one around the board. While they have no picture in
//! common, no solution is as short as their two radii together. Each step first looks up the moves
//! from one table's frontier in the other, which finds any solution that is one move longer. Only if
//! there is none does a table grow, so the last and largest layer is never stored.
//!
//! Unlike a depth-first search, a meeting sees each picture once, however many lists of moves lead
//! there. That matters most where most tiles are alike.

use super::packing::Key;
use super::table::Table;
use crate::loopover::model::{Drag, Length, PathBuilder, Shape};
use crate::loopover::search::{Halt, Meter, Search, Step};
use crate::memory::{TryGrow, collected};

/// About how many times larger each layer is than the last. If the lookups must start from the
/// board's frontier, a layer there makes the next lookups slower by this factor.
const LAYER_RATIO: u64 = 8;

pub(super) struct Meeting {
    shape: Shape,
    start: Key,
    around_board: Table,
    /// Work that has been given, but was too little for the next step.
    saved_work: u64,
}

/// Why a meeting has paused without an answer.
#[derive(PartialEq, Eq)]
pub(super) enum Pause {
    OutOfWork,
    OutOfRoom,
}

/// A solution, as the moves to each end from some picture along it.
struct Halves {
    to_board: Vec<Drag>,
    to_target: Vec<Drag>,
}

impl Meeting {
    pub(super) fn new(shape: Shape, start: Key, around_target: &Table) -> Step<Self> {
        let around_board = Table::new(around_target.packing, start)?;
        Ok(Self { shape, start, around_board, saved_work: 0 })
    }

    /// Goes on for about `work` nanoseconds, while the two tables together fit `max_bytes`. Between
    /// calls, nothing else may grow the target's table, or the two might overlap unseen.
    pub(super) fn advance(
        &mut self,
        around_target: &mut Table,
        work: u64,
        max_bytes: usize,
        search: &mut Search<'_>,
    ) -> Step<Pause> {
        // An earlier search may have grown the target's table past the board.
        if around_target.is_within(self.start, around_target.radius()) {
            let to_target = around_target.path_to_centre(self.start)?;
            return self.offer_shortest(Halves { to_board: Vec::new(), to_target }, search);
        }
        self.saved_work = self.saved_work.saturating_add(work);
        loop {
            let around_board = &mut self.around_board;
            let one_longer = Length(around_board.radius().0 + around_target.radius().0 + 1);
            if search.lower_bound() <= one_longer {
                let crossing = Crossing::new(around_board, around_target);
                let Some(left) = self.saved_work.checked_sub(crossing.work()) else {
                    return Ok(Pause::OutOfWork);
                };
                self.saved_work = left;
                if let Some(halves) = crossing.solution(&mut search.meter())? {
                    return self.offer_shortest(halves, search);
                }
                search.raise_bound(Length(one_longer.0 + 1))?;
            }

            let room_for_target = max_bytes.saturating_sub(around_board.bytes());
            let room_for_board = max_bytes.saturating_sub(around_target.bytes());
            let may_grow_target = around_target.may_grow_within(room_for_target);
            let may_grow_board = around_board.may_grow_within(room_for_board);
            if !may_grow_target && !may_grow_board {
                return Ok(Pause::OutOfRoom);
            }
            // The target's table may serve later searches too, so its credit can tip the choice.
            let board_work = around_board.growth_work();
            let penalty = if around_target.has_whole_frontier() { 1 } else { LAYER_RATIO };
            let prefers_target =
                around_target.growth_work() <= (penalty * board_work).max(around_target.credit);
            let (table, room) = if may_grow_target && (!may_grow_board || prefers_target) {
                (&mut *around_target, room_for_target)
            } else {
                if board_work <= self.saved_work {
                    around_target.credit += board_work;
                }
                (around_board, room_for_board)
            };
            let Some(left) = self.saved_work.checked_sub(table.growth_work()) else {
                return Ok(Pause::OutOfWork);
            };
            self.saved_work = left;
            table.grow(room, &mut search.meter())?;
        }
    }

    /// Offers a solution that is known to be shortest, and so ends the search.
    fn offer_shortest(
        &self,
        Halves { to_board, to_target }: Halves,
        search: &mut Search<'_>,
    ) -> Step<Pause> {
        let out = to_board.iter().rev().map(|drag| drag.inverse());
        let length = search.offer(PathBuilder::of(self.shape, out.chain(to_target))?)?;
        search.raise_bound(length)?;
        Err(Halt::Finished)
    }
}

/// The lookups, in the `far` table, of every move from the `near` table's frontier.
struct Crossing<'a> {
    near: &'a Table,
    far: &'a Table,
    is_from_target: bool,
}

impl<'a> Crossing<'a> {
    /// Starts from the smaller frontier, which is quicker, provided that it is whole.
    fn new(around_board: &'a Table, around_target: &'a Table) -> Self {
        let is_from_target = around_target.has_whole_frontier()
            && around_target.frontier_size() < around_board.frontier_size();
        let (near, far) = if is_from_target {
            (around_target, around_board)
        } else {
            (around_board, around_target)
        };
        Self { near, far, is_from_target }
    }

    /// The most work that `solution` takes.
    fn work(&self) -> u64 {
        self.far.lookup_work() * self.near.packing.max_moves() * self.near.frontier_size() as u64
    }

    /// A solution through a picture on the near frontier that is one move from the far table, if
    /// there is such a picture.
    fn solution(&self, meter: &mut Meter<'_>) -> Step<Option<Halves>> {
        let Self { near, far, is_from_target } = *self;
        let mut moves = Vec::new();
        for key in (0..near.frontier_size()).map(|number| near.frontier_key(number)) {
            near.packing.list_moves(key, &mut moves)?;
            meter.spend(far.lookup_work() * moves.len() as u64)?;
            if let Some(&(drag, child)) =
                moves.iter().find(|&&(_, child)| far.is_within(child, far.radius()))
            {
                let to_near = near.path_to_centre(key)?;
                let mut to_far = collected([drag])?;
                to_far.try_extend(far.path_to_centre(child)?)?;
                let (to_board, to_target) =
                    if is_from_target { (to_far, to_near) } else { (to_near, to_far) };
                return Ok(Some(Halves { to_board, to_target }));
            }
        }
        Ok(None)
    }
}
