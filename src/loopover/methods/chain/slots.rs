//! The board as chains see it, in coordinates that make the belt row 0 and the rings the columns.
//!
//! Each ring has one *slot* open on the belt. A slot is named by the tile that it wants, so a tile
//! and its slot are both a `Place`: a row, and a column that is its ring. The only moves are to
//! turn the belt, and to *reopen* a ring at another slot, which leaves the belt's tile in the slot
//! that closes.
//!
//! A *position* is a place on the belt, which keeps its tile as the belt turns. A *turn* is how far
//! round the belt is, in cells.

use super::groups::Groups;
use crate::loopover::model::{Axis, Drag, Matched, Place, Shape, short_way};
use crate::loopover::search::{Meter, Step};
use crate::memory::{collected, filled, reserved};

/// Bins are ranked by size, and larger bins than this rank as equal.
const MAX_RANKED_SIZE: u16 = 7;

/// The work of setting up one tile.
const WORK_PER_TILE: u64 = 10;

/// The row of a tile that is on the belt. Its column is then its position.
pub(super) const BELT: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The tile in the slot, if the slot is closed.
    pub(super) holds: Place,
    /// Where the tile that the slot wants is.
    pub(super) tile_is: Place,
}

/// A majority vote (Boyer-Moore) of a ring's tiles on which of its slots starts open.
#[derive(Clone, Copy, Default)]
struct Vote {
    winner: u16,
    lead: i32,
}

pub(super) struct Slots {
    pub(super) shape: Shape,
    /// The belt's axis and line on the real board.
    axis: Axis,
    line: u16,
    /// Ring by ring.
    slots: Vec<Slot>,
    /// The row of each ring's open slot.
    open: Vec<u16>,
    /// The tile at each position of the belt. Position 0 is over ring `turn`.
    pub(super) belt: Vec<Place>,
    pub(super) turn: u16,
    /// The number of closed slots with a wrong tile: in each ring, and in all.
    pub(super) wrong: Vec<u16>,
    pub(super) total_wrong: usize,
    /// A ring is *ready* if its open slot's tile is on the belt, and it has a wrong slot to open
    /// next. Each ready ring is in the *bin* of the turn that brings that tile over it.
    pub(super) bins: Groups,
    /// The bins that are not empty, grouped by their size.
    bins_by_size: Groups,
    /// The ends of chains, grouped by the ring that they lie in. The first items, one for each
    /// position, stand for the slot that the position's tile wants. The rest, one for each ring,
    /// stand for the slot that holds the tile which that ring's open slot wants.
    ends: Groups,
}

impl Slots {
    pub(super) fn new(board: &Matched, axis: Axis, line: u16, meter: &mut Meter<'_>) -> Step<Self> {
        let shape = Shape { rows: board.shape.lines(axis), columns: board.shape.length(axis) };
        let (rows, rings) = (shape.rows as u16, shape.columns);
        let rows_below = |row: u16, top: u16| if row >= top { row - top } else { row + rows - top };
        let to_local = |place: Place| Place {
            row: rows_below(place.line(axis), line),
            column: place.along(axis),
        };
        // A ring is turned home at the end anyway, so it starts where most of its tiles are right.
        let mut votes = filled(Vote::default(), rings)?;
        let is_in_home_ring =
            |(place, home): &(Place, Place)| place.along(axis) == home.along(axis);
        for (place, home) in board.tiles().filter(is_in_home_ring) {
            let vote = &mut votes[usize::from(place.along(axis))];
            let offset = rows_below(home.line(axis), place.line(axis));
            if vote.lead == 0 {
                vote.winner = offset;
            }
            vote.lead += if vote.winner == offset { 1 } else { -1 };
        }
        // Turning a belt of odd length cannot make the board even, so the ring with the weakest
        // vote must.
        let odd_rings = votes.iter().filter(|vote| vote.winner % 2 == 1 && rows % 2 == 0).count();
        let is_odd = board.is_odd != (odd_rings % 2 == 1);
        if rings % 2 == 1
            && is_odd
            && let Some(weakest) = votes.iter_mut().min_by_key(|vote| vote.lead)
        {
            weakest.winner = (weakest.winner + 1) % rows;
        }
        let mut slots = Self {
            shape,
            axis,
            line,
            slots: reserved(shape.tiles())?,
            open: collected(votes.iter().map(|vote| vote.winner))?,
            belt: filled(Place::default(), rings)?,
            turn: 0,
            wrong: filled(0, rings)?,
            total_wrong: 0,
            bins: Groups::new(rings, rings)?,
            bins_by_size: Groups::new(rings, usize::from(MAX_RANKED_SIZE) + 1)?,
            ends: Groups::new(2 * rings, rings)?,
        };
        for _ in 0..rings {
            meter.spend(rows.into())?;
            slots.slots.extend(
                (0..rows).map(|_| Slot { holds: Place::default(), tile_is: Place::default() }),
            );
        }
        for (place, home) in board.tiles() {
            meter.spend(WORK_PER_TILE)?;
            let Place { row, column } = to_local(place);
            let tile = to_local(home);
            let row = if row == 0 {
                BELT
            } else {
                rows_below(row, rows - slots.open[usize::from(column)])
            };
            slots.put(tile, Place { row, column });
        }
        for ring in 0..rings as u16 {
            slots.update_ring(ring);
            slots.update_position(ring);
        }
        Ok(slots)
    }

    #[inline(always)]
    pub(super) fn slot(&self, slot: Place) -> &Slot {
        &self.slots[usize::from(slot.column) * self.shape.rows + usize::from(slot.row)]
    }

    #[inline(always)]
    fn slot_mut(&mut self, slot: Place) -> &mut Slot {
        &mut self.slots[usize::from(slot.column) * self.shape.rows + usize::from(slot.row)]
    }

    #[inline(always)]
    pub(super) fn open_slot(&self, ring: u16) -> Place {
        Place { row: self.open[usize::from(ring)], column: ring }
    }

    #[inline(always)]
    pub(super) fn is_open(&self, slot: Place) -> bool {
        self.open[usize::from(slot.column)] == slot.row
    }

    /// The turn that puts `position` over `ring`. Given a turn in place of `position`, it gives the
    /// position that is over `ring` at that turn.
    #[inline(always)]
    pub(super) fn turn_for(&self, ring: u16, position: u16) -> u16 {
        if ring >= position { ring - position } else { ring + self.shape.columns as u16 - position }
    }

    #[inline(always)]
    fn put(&mut self, tile: Place, at: Place) {
        self.slot_mut(tile).tile_is = at;
        if at.row == BELT {
            self.belt[usize::from(at.column)] = tile;
        } else {
            self.slot_mut(at).holds = tile;
            self.wrong[usize::from(at.column)] += u16::from(tile != at);
            self.total_wrong += usize::from(tile != at);
        }
    }

    /// Opens a closed slot, and gives the slot that closes. Opening that slot again undoes the
    /// change.
    #[inline]
    pub(super) fn reopen(&mut self, slot: Place) -> Place {
        let ring = slot.column;
        let position = self.turn_for(ring, self.turn);
        let closed = self.open_slot(ring);
        let dropped = self.belt[usize::from(position)];
        let taken = self.slot(slot).holds;
        self.wrong[usize::from(ring)] -= u16::from(taken != slot);
        self.total_wrong -= usize::from(taken != slot);
        self.put(dropped, closed);
        self.put(taken, Place { row: BELT, column: position });
        self.open[usize::from(ring)] = slot.row;
        self.update_ring(ring);
        self.update_position(position);
        for tile in [dropped, taken] {
            if tile.column != ring && self.is_open(tile) {
                self.update_ring(tile.column);
            }
        }
        closed
    }

    /// Brings a position's item in `ends` up to date.
    #[inline(always)]
    fn update_position(&mut self, position: u16) {
        self.ends.put(position.into(), Some(self.belt[usize::from(position)].column));
    }

    /// Brings a ring's item in `ends`, and its bin, up to date.
    #[inline]
    fn update_ring(&mut self, ring: u16) {
        let at = self.slot(self.open_slot(ring)).tile_is;
        let end = self.shape.columns + usize::from(ring);
        self.ends.put(end, (at.row != BELT).then_some(at.column));
        let is_ready = at.row == BELT && self.wrong[usize::from(ring)] > 0;
        let new_bin = is_ready.then(|| self.turn_for(ring, at.column));
        let old_bin = self.bins.put(ring.into(), new_bin);
        for bin in [old_bin, new_bin].into_iter().flatten() {
            let size = self.bins.size(bin).min(MAX_RANKED_SIZE);
            self.bins_by_size.put(bin.into(), (size > 0).then_some(size));
        }
    }

    /// The turn at which the most rings are ready, if any are.
    #[inline]
    pub(super) fn fullest_bin(&self) -> Option<u16> {
        (1..=MAX_RANKED_SIZE)
            .rev()
            .find_map(|size| self.bins_by_size.of(size).next())
            .map(|bin| bin as u16)
    }

    /// The closed slots of a ring that end a chain or begin one.
    #[inline]
    pub(super) fn ends_in(&self, ring: u16) -> impl Iterator<Item = Place> {
        let slots = self.ends.of(ring).map(|end| match end.checked_sub(self.shape.columns) {
            Some(other) => self.slot(self.open_slot(other as u16)).tile_is,
            None => self.belt[end],
        });
        slots.filter(|&slot| !self.is_open(slot))
    }

    /// The real drag that turns the belt from one turn to another.
    pub(super) fn belt_drag(&self, from: u16, to: u16) -> Drag {
        let amount = short_way(i32::from(to) - i32::from(from), self.shape.columns);
        Drag { axis: self.axis, line: self.line, amount }
    }

    /// The real drag that closes one slot and opens another of its ring.
    pub(super) fn ring_drag(&self, closed: Place, opened: u16) -> Drag {
        let amount = short_way(i32::from(closed.row) - i32::from(opened), self.shape.rows);
        Drag { axis: self.axis.other(), line: closed.column, amount }
    }
}
