//! The board as chains see it. It is told as if the belt were row 0, and the rings the columns.
//!
//! Each ring has one *slot* open on the belt. A slot is named by the tile that it wants, so a tile
//! and its slot are both a `Place`: a row, and a column that is its ring. The only moves are to
//! turn the belt, and to *reopen* a ring at another slot, which leaves the belt's tile in the old.

use super::groups::Groups;
use crate::loopover::model::{Axis, Drag, Matched, Place, Shape, short_way};
use crate::loopover::search::{Meter, Step};
use crate::memory::{collected, filled, reserved};

/// Bins are ranked by their size, up to this.
const FULLEST: u16 = 7;

/// The work of setting up one tile, in about nanoseconds.
const SETUP_WORK: u64 = 10;

/// A tile on the belt is said to be in this row, and in the column of its place there.
pub(super) const BELT: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The tile in it, if it is closed.
    pub(super) holds: Place,
    /// Where its own tile is.
    pub(super) tile_is: Place,
}

pub(super) struct Slots {
    pub(super) shape: Shape,
    /// The real kind of line of the belt, and the real line that row 0 stands for.
    axis: Axis,
    line: u16,
    /// Ring by ring.
    slots: Vec<Slot>,
    open: Vec<u16>,
    /// The tile at each place of the belt. Place 0 is over ring `turn`.
    pub(super) belt: Vec<Place>,
    pub(super) turn: u16,
    /// For each ring, and in all: the closed slots with a wrong tile.
    pub(super) wrong: Vec<u16>,
    pub(super) all_wrong: usize,
    /// A ring is *ready* if its open slot's tile is on the belt, and it has a wrong slot to open
    /// next. Such rings are in the *bin* of the turn that brings the tile, and bins go by size.
    pub(super) bins: Groups,
    sizes: Groups,
    /// By ring, the ends of chains: each place's tile's slot, and where each open slot's tile is.
    ends: Groups,
}

impl Slots {
    pub(super) fn new(board: &Matched, axis: Axis, line: u16, meter: &mut Meter<'_>) -> Step<Self> {
        let shape = Shape { rows: board.shape.lines(axis), columns: board.shape.length(axis) };
        let (rows, rings) = (shape.rows as u16, shape.columns);
        let below = |row: u16, top: u16| if row >= top { row - top } else { row + rows - top };
        let seen =
            |place: Place| Place { row: below(place.line(axis), line), column: place.along(axis) };
        // A ring is turned home at the end anyway, so it starts where most of its tiles are right.
        let mut votes = filled((0, 0), rings)?;
        for (place, home) in board.tiles().filter(|tile| tile.0.along(axis) == tile.1.along(axis)) {
            let (winner, lead) = &mut votes[usize::from(place.along(axis))];
            let vote = below(home.line(axis), place.line(axis));
            *winner = if *lead == 0 { vote } else { *winner };
            *lead = if *winner == vote { *lead + 1 } else { *lead - 1 };
        }
        // If turning the belt cannot make the board even, then one ring must.
        let turned = votes.iter().filter(|vote| vote.0 % 2 == 1 && rows % 2 == 0).count();
        if rings % 2 == 1 && board.is_odd != (turned % 2 == 1) {
            let weakest = votes.iter_mut().min_by_key(|vote| vote.1);
            weakest.into_iter().for_each(|vote| vote.0 = (vote.0 + 1) % rows);
        }
        let mut slots = Self {
            shape,
            axis,
            line,
            slots: reserved(shape.tiles())?,
            open: collected(votes.iter().map(|vote| vote.0))?,
            belt: filled(Place::default(), rings)?,
            turn: 0,
            wrong: filled(0, rings)?,
            all_wrong: 0,
            bins: Groups::new(rings, rings)?,
            sizes: Groups::new(rings, usize::from(FULLEST) + 1)?,
            ends: Groups::new(2 * rings, rings)?,
        };
        for _ in 0..rings {
            meter.spend(rows.into())?;
            slots.slots.extend(
                (0..rows).map(|_| Slot { holds: Place::default(), tile_is: Place::default() }),
            );
        }
        for (place, home) in board.tiles() {
            meter.spend(SETUP_WORK)?;
            let (Place { row, column }, tile) = (seen(place), seen(home));
            let row =
                if row == 0 { BELT } else { below(row, rows - slots.open[usize::from(column)]) };
            slots.place(tile, Place { row, column });
        }
        for ring in 0..rings as u16 {
            slots.review_ring(ring);
            slots.review_place(ring);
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

    /// The turn that puts a place over a ring. With a turn for the place, it gives the place.
    #[inline(always)]
    pub(super) fn turn_for(&self, ring: u16, place: u16) -> u16 {
        if ring >= place { ring - place } else { ring + self.shape.columns as u16 - place }
    }

    #[inline(always)]
    fn place(&mut self, tile: Place, at: Place) {
        self.slot_mut(tile).tile_is = at;
        if at.row == BELT {
            self.belt[usize::from(at.column)] = tile;
        } else {
            self.slot_mut(at).holds = tile;
            self.wrong[usize::from(at.column)] += u16::from(tile != at);
            self.all_wrong += usize::from(tile != at);
        }
    }

    /// Opens a closed slot, and gives the one that it closes. Opening that one again undoes it.
    #[inline]
    pub(super) fn reopen(&mut self, slot: Place) -> Place {
        let (ring, place) = (slot.column, self.turn_for(slot.column, self.turn));
        let (old, dropped, taken) =
            (self.open_slot(ring), self.belt[usize::from(place)], self.slot(slot).holds);
        self.wrong[usize::from(ring)] -= u16::from(taken != slot);
        self.all_wrong -= usize::from(taken != slot);
        self.place(dropped, old);
        self.place(taken, Place { row: BELT, column: place });
        self.open[usize::from(ring)] = slot.row;
        self.review_ring(ring);
        self.review_place(place);
        for tile in [dropped, taken] {
            if tile.column != ring && self.is_open(tile) {
                self.review_ring(tile.column);
            }
        }
        old
    }

    #[inline(always)]
    fn review_place(&mut self, place: u16) {
        self.ends.put(place.into(), Some(self.belt[usize::from(place)].column));
    }

    #[inline]
    fn review_ring(&mut self, ring: u16) {
        let at = self.slot(self.open_slot(ring)).tile_is;
        self.ends
            .put(self.shape.columns + usize::from(ring), (at.row != BELT).then_some(at.column));
        let is_ready = at.row == BELT && self.wrong[usize::from(ring)] > 0;
        let bin = is_ready.then(|| self.turn_for(ring, at.column));
        for bin in [self.bins.put(ring.into(), bin), bin].into_iter().flatten() {
            self.sizes
                .put(bin.into(), Some(self.bins.size(bin).min(FULLEST)).filter(|&size| size > 0));
        }
    }

    /// The turn at which the most rings are ready, if any are.
    #[inline]
    pub(super) fn fullest_bin(&self) -> Option<u16> {
        (1..=FULLEST).rev().find_map(|size| self.sizes.of(size).next()).map(|bin| bin as u16)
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
    pub(super) fn turning(&self, from: u16, to: u16) -> Drag {
        let amount = short_way(i32::from(to) - i32::from(from), self.shape.columns);
        Drag { axis: self.axis, line: self.line, amount }
    }

    /// The real drag that closes one slot and opens another of its ring.
    pub(super) fn reopening(&self, closed: Place, opened: u16) -> Drag {
        let amount = short_way(i32::from(closed.row) - i32::from(opened), self.shape.rows);
        Drag { axis: self.axis.other(), line: closed.column, amount }
    }
}
