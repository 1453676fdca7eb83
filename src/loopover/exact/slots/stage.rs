//! The limits on the boards at each depth of a pass.
//!
//! A *return* moves a line back the way it came, when just one line has crossed it in between. All
//! but two of its `n` tiles then come back to the slots that they left. Strike those steps out. One
//! slot may now hold a clash that no tile there pays for, but the tile that started at the crossing
//! has paid for a turn that is in no slot. So the slot bound holds without those `2(n - 2)` steps.
//! On lines of four or more, a list with a return is thus longer than the bound by a move at least.
//!
//! About half the boards of a long pass are reached by way of a return. So a full pass takes the
//! lists with no return in their first half, from the board itself, the *near end*. It looks for
//! the others from the *far end*, with each tile's place and home exchanged, where the return is
//! still to come until half way. With one move less to spare, that tree is about twenty times
//! smaller. Its board is also turned by half a turn, which reverses the order of parallel lines, so
//! that a list that is in order from one end is in order from the other.

use super::tables::{MIN_RETURNING_LINE, Slots};
use crate::loopover::exact::tree::Pass;
use crate::loopover::model::{Drag, short_way};

/// One move, in the units of slack.
const SIXTEENTHS: u32 = 16;

/// The slack of the first pruned pass of each length, in sixteenths of a move.
const FIRST_SLACK: u32 = 16;

/// The slack that each further pruned pass adds, which makes it about four times as large.
const SLACK_INCREMENT: u32 = 5;

/// A pruned pass is made only if its slack plus this margin is at most half of what its length
/// exceeds the bound by. On 5x5 the last pruned pass then takes about a twentieth as long as a full
/// pass, and finds most solutions.
const SLACK_MARGIN: u32 = 12;

/// Division is by multiplying, in fixed point. These fraction bits make it exact for the sums of a
/// small board.
const FRACTION_BITS: u32 = 20;

impl Slots<'_> {
    /// One move, in the units of `joint_sum`.
    fn joint_per_move(&self) -> u32 {
        self.axes[0].per_move * self.axes[1].per_move
    }

    /// The board's two sums, brought to a common unit and added.
    fn joint_sum(&self) -> u32 {
        self.sums[0] * self.axes[1].per_move + self.sums[1] * self.axes[0].per_move
    }

    /// See `Tree::slack`.
    pub(super) fn next_slack(&self, length: u32, passes_done: u32) -> Option<u32> {
        let bound = SIXTEENTHS * self.joint_sum() / self.joint_per_move();
        let above_bound = (SIXTEENTHS * length).saturating_sub(bound);
        let slack = FIRST_SLACK + SLACK_INCREMENT * passes_done;
        (slack + SLACK_MARGIN <= above_bound / 2).then_some(slack)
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
    /// How many ends the pass starts from. The first moves of a symmetric board hold for the near
    /// end only. For a pruned pass, the far end is just a second chance.
    pub(super) fn ends(self) -> usize {
        1 + usize::from(self.pass.first_moves.is_none())
    }

    /// How many moves at the start of a list from the near end may not be returns. Lists with a
    /// return there are left to the far end.
    fn return_free_moves(self) -> usize {
        if self.ends() == 2 && self.pass.is_full() { self.pass.length as usize / 2 } else { 0 }
    }

    /// Whether the next move from the near end may not be a return.
    pub(super) fn bars_returns(self) -> bool {
        self.depth < self.return_free_moves()
    }

    /// Whether the near end of a full pass reaches `list`. If so, the far end must not report the
    /// list too.
    pub(super) fn is_for_near_end(self, list: &[Drag]) -> bool {
        let shape = self.slots.board.shape;
        let is_return = |index: usize| {
            let Drag { axis, line, amount } = list[index];
            let earlier = &list[..index];
            let Some(out) = earlier.iter().rposition(|drag| (drag.axis, drag.line) == (axis, line))
            else {
                return false;
            };
            let mut crossing =
                earlier[out..].iter().filter(|drag| drag.axis != axis).map(|drag| drag.line);
            let first_crossing = crossing.next();
            shape.length(axis) >= MIN_RETURNING_LINE
                && short_way(earlier[out].amount + amount, shape.length(axis)) == 0
                && crossing.all(|line| Some(line) == first_crossing)
        };
        self.pass.is_full() && !(0..self.return_free_moves().min(list.len())).any(is_return)
    }

    pub(super) fn limits(self) -> Limits {
        let Self { slots, pass, depth } = self;
        let return_free = self.return_free_moves();
        let moves_left = pass.length as i32 - depth as i32 - 1;
        let pace = |slack| {
            let at_even_pace = slots.joint_sum() as i32 * moves_left / pass.length as i32;
            at_even_pace + (slots.joint_per_move() * slack / SIXTEENTHS) as i32
        };
        let per_move = slots.axes.each_ref().map(|along| along.per_move);
        Limits {
            moves_left,
            has_return: (return_free > 0 && return_free as i32 <= moves_left).into(),
            max_joint_sum: pass.slack.map_or(i32::MAX / 2, pace),
            per_move: per_move.map(|per_move| per_move as i32),
            reciprocals: per_move
                .map(|per_move| (1_u32 << FRACTION_BITS).div_ceil(per_move) as i32),
            parities: pass.parities.map(|parity| parity as i32),
        }
    }
}

/// The limits on the moves from the boards at one depth.
pub(super) struct Limits {
    /// The moves that are left after such a move.
    moves_left: i32,
    /// 1 if a list from the far end must have a return among the moves that are left, or else 0.
    has_return: i32,
    /// The largest joint sum that a pruned pass allows after the move. A full pass has no limit.
    max_joint_sum: i32,
    per_move: [i32; 2],
    /// 1 divided by `per_move`, in fixed point and rounded up.
    reciprocals: [i32; 2],
    parities: [i32; 2],
}

impl Limits {
    /// The most that a move along axis `own` may add to that axis's sum. `is_odd` and `is_far` are
    /// 0 or 1. For a lane that holds no board, the result is meaningless.
    #[inline(always)]
    pub(super) fn max_change(&self, own: usize, sums: [i32; 2], is_odd: i32, is_far: i32) -> i8 {
        let Self { per_move, reciprocals, parities, .. } = self;
        let other = 1 - own;
        let wasted = self.has_return & is_far;
        // Divides by `per_move[other]`.
        let divided = |sum: i32| sum.wrapping_mul(reciprocals[other]) >> FRACTION_BITS;
        let other_moves = divided(sums[other] + per_move[other] - 1);
        // The move that a return wastes may be the very one that parity asks for.
        let other_parity_move = (other_moves ^ is_odd) & parities[other] & !wasted;
        let own_moves = self.moves_left - wasted - other_moves - other_parity_move;
        // One more move flips the parity of the moves that are left along this axis.
        let own_moves = own_moves - ((own_moves ^ is_odd ^ 1) & parities[own] & !wasted);
        let within_length = own_moves * per_move[own] - sums[own];

        let headroom = self.max_joint_sum - sums[0] * per_move[1] - sums[1] * per_move[0];
        // The quotient is kept within an `i8`, and raised by 128 so that no negative is divided.
        let raised = (headroom + 128 * per_move[other]).max(0).min(255 * per_move[other]);
        let within_pace = divided(raised) - 128;
        within_length.min(within_pace).max(i8::MIN.into()) as i8
    }
}
