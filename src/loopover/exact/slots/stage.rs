//! What the boards at each depth of a pass must keep within.
//!
//! A *return* moves a line back the way it came, when just one line has crossed it in between. All
//! but two of its `n` tiles then come back to the slots that they left. Strike those steps out. One
//! slot may now hold a clash that no tile there pays for, but the tile that started at the crossing has
//! paid for a turn that is in no slot. So the slot bound holds without those `2(n - 2)` steps. On
//! lines of four or more, a list with a return is thus longer than the bound by a move at least.
//!
//! About half the boards of a long pass are reached by way of a return. So a full pass takes the lists
//! with none in their first half. It looks for the others from the *far end*, with each tile's place
//! and home exchanged, where the return is still to come until half way. With one move less to spare,
//! that tree is about twenty times smaller. Its board is also turned by half a turn, which reverses the
//! order of parallel lines, so that a list that is in order from one end is in order from the other.

use super::tables::{RETURNING_LINE, Slots};
use crate::loopover::exact::tree::Pass;
use crate::loopover::model::{Drag, short_way};

/// In sixteenths of a move: the leeway of the first hurried pass, and what each next one adds, which
/// makes it about four times as large. The last is this far below half of the bound's slack. On 5x5
/// it then takes about a twentieth as long as a full pass, and finds most solutions.
const FIRST_LEEWAY: u32 = 16;
const MORE_LEEWAY: u32 = 5;
const LEEWAY_MARGIN: u32 = 12;

/// Division is by multiplying, in a fixed point that is exact for the sums of a small board.
const POINT: u32 = 20;

impl Slots<'_> {
    /// A move, in the units of `height`.
    fn unit(&self) -> u32 {
        self.axes[0].per_move * self.axes[1].per_move
    }

    /// The two sums together.
    fn height(&self) -> u32 {
        self.sums[0] * self.axes[1].per_move + self.sums[1] * self.axes[0].per_move
    }

    pub(super) fn leeway_after(&self, length: u32, tries: u32) -> Option<u32> {
        let slack = (16 * length).saturating_sub(16 * self.height() / self.unit());
        let leeway = FIRST_LEEWAY + MORE_LEEWAY * tries;
        (leeway + LEEWAY_MARGIN <= slack / 2).then_some(leeway)
    }
}

/// A depth of a pass.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub(super) slots: &'a Slots<'a>,
    pub(super) pass: &'a Pass,
    pub(super) depth: usize,
}

impl Stage<'_> {
    /// How many ends the pass starts from. The first moves of a symmetric board hold for one only. A
    /// hurried pass just has a second chance from the far end.
    pub(super) fn ends(self) -> usize {
        1 + usize::from(self.pass.first_moves.is_none())
    }

    /// The first moves, among which a return is left to the far end.
    fn half(self) -> usize {
        if self.ends() == 2 && self.pass.leeway.is_none() {
            self.pass.length as usize / 2
        } else {
            0
        }
    }

    /// Whether the next move from the near end may not be a return.
    pub(super) fn bars_returns(self) -> bool {
        self.depth < self.half()
    }

    /// Whether the near end of a full pass comes to this list. If so, the far end must not report it too.
    pub(super) fn is_for_near_end(self, list: &[Drag]) -> bool {
        let shape = self.slots.board.shape;
        let is_return = |index: usize| {
            let (Drag { axis, line, amount }, earlier) = (list[index], &list[..index]);
            let Some(out) = earlier.iter().rposition(|drag| (drag.axis, drag.line) == (axis, line))
            else {
                return false;
            };
            let mut crossing =
                earlier[out..].iter().filter(|drag| drag.axis != axis).map(|drag| drag.line);
            let first_crossing = crossing.next();
            shape.length(axis) >= RETURNING_LINE
                && short_way(earlier[out].amount + amount, shape.length(axis)) == 0
                && crossing.all(|line| Some(line) == first_crossing)
        };
        self.pass.leeway.is_none() && !(0..self.half().min(list.len())).any(is_return)
    }

    pub(super) fn limits(self) -> Limits {
        let (Self { slots, pass, depth }, half) = (self, self.half());
        let moves = pass.length as i32 - depth as i32 - 1;
        let pace = |leeway| {
            slots.height() as i32 * moves / pass.length as i32 + (slots.unit() * leeway / 16) as i32
        };
        let per_move = slots.axes.each_ref().map(|along| along.per_move);
        Limits {
            moves,
            has_return: (half > 0 && half as i32 <= moves).into(),
            height: pass.leeway.map_or(i32::MAX / 2, pace),
            per_move: per_move.map(|per_move| per_move as i32),
            per_unit: per_move.map(|per_move| (1_u32 << POINT).div_ceil(per_move) as i32),
            parities: pass.parities.map(|parity| parity as i32),
        }
    }
}

/// For the moves from the boards at one depth.
pub(super) struct Limits {
    /// The moves that are left after them, and 1 if those from the far end hold a return.
    moves: i32,
    has_return: i32,
    /// The most that the height may then be.
    height: i32,
    per_move: [i32; 2],
    /// Rounded up.
    per_unit: [i32; 2],
    parities: [i32; 2],
}

impl Limits {
    /// The most that a move along an axis may add to its sum. For numbers that are no board's, it gives
    /// anything.
    #[inline(always)]
    pub(super) fn room(&self, own: usize, sums: [i32; 2], is_odd: i32, is_far: i32) -> i8 {
        let Self { per_move, per_unit, parities, .. } = self;
        let (other, spent) = (1 - own, self.has_return & is_far);
        let divided = |sum: i32| sum.wrapping_mul(per_unit[other]) >> POINT;
        let needed = divided(sums[other] + per_move[other] - 1);
        // The move that a return wastes may be the very one that parity asks for.
        let moves = self.moves - spent - needed - ((needed ^ is_odd) & parities[other] & !spent);
        // One more move flips the parity of those that are left.
        let moves = moves - ((moves ^ is_odd ^ 1) & parities[own] & !spent);
        let below = self.height - sums[0] * per_move[1] - sums[1] * per_move[0];
        let in_pace =
            divided((below + 128 * per_move[other]).max(0).min(255 * per_move[other])) - 128;
        (moves * per_move[own] - sums[own]).min(in_pace).max(i8::MIN.into()) as i8
    }
}
