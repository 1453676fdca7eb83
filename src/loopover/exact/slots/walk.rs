//! A walk through the tree of the slot bound, by blocks of boards.
//!
//! Each depth has one block. Once it is full it is scored, and then it fills the next depth's with
//! the boards that its allowed moves lead to. The deepest block that has any to give goes first.

use super::block::Block;
use super::field::BLOCK;
use super::score::Scorer;
use super::stage::Stage;
use super::tables::Slots;
use crate::loopover::exact::tree::{Pass, Perimeter, Tree};
use crate::loopover::model::{Axis, Drag, carried};
use crate::memory::{Fallible, TryGrow};

/// Few boards come near to solved, so a block is scored before it is full if it has waited for
/// this many others, and for one in so many of those before it, up to a limit.
const LEAST_WAIT: u64 = 4;
const WAIT_PARTS: u64 = 64;
const MOST_WAIT: u64 = 512;

/// The work of a board, in about nanoseconds: making it, and one for this many pairs of slots.
const BOARD_WORK: u64 = 25;
const PAIRS_PER_WORK: u64 = 75;

pub(crate) struct Walker {
    blocks: Vec<Block>,
    scorer: Scorer,
    /// How many blocks it has scored in this pass.
    scored: u64,
    /// The depth of the last block that was scored, and a bit for each of its boards that may be solved
    /// and is still to be looked at.
    unchecked: (usize, u64),
    path: Vec<Drag>,
    is_home: bool,
}

impl Walker {
    /// Makes the blocks down to this depth.
    fn reach(&mut self, stage: Stage<'_>) -> Fallible<()> {
        for depth in self.blocks.len()..=stage.depth {
            self.blocks.try_push(Block::new(Stage { depth, ..stage })?)?;
        }
        Ok(())
    }

    /// Readies a block to take boards.
    fn open(&mut self, stage: Stage<'_>) -> Fallible<()> {
        self.reach(stage)?;
        let block = &mut self.blocks[stage.depth];
        if block.count == 0 {
            block.due = self.scored + (LEAST_WAIT + self.scored / WAIT_PARTS).min(MOST_WAIT);
        }
        Ok(())
    }

    /// Looks through the unchecked boards, and keeps the moves to the first that is solved.
    fn check(&mut self, slots: &Slots<'_>, pass: &Pass) -> Fallible<()> {
        let ((depth, lanes), board) = (&mut self.unchecked, slots.board);
        while *lanes != 0 && !self.is_home {
            let stage = Stage { slots, pass, depth: *depth };
            let (block, lane) = (&self.blocks[*depth], lanes.trailing_zeros() as usize);
            block.path(stage, lane, &mut self.path)?;
            *lanes &= *lanes - 1;
            if block.is_far(lane) && stage.is_for_near_end(&self.path) {
                continue;
            }
            self.is_home = slots.repeated.iter().all(|&start| {
                let carry = |place, &drag| carried(board.shape, place, drag);
                let end = self.path.iter().fold(board.shape.place(start as u32), carry);
                board.may_end(start, board.shape.index(end))
            });
        }
        Ok(())
    }
}

impl Tree for Slots<'_> {
    type Walker = Walker;

    fn needs(&self) -> Fallible<[u32; 2]> {
        Ok([0, 1].map(|axis| self.sums[axis].div_ceil(self.axes[axis].per_move)))
    }

    fn work_per_board(&self) -> u64 {
        let pairs = |axis: Axis| {
            let along = &self.axes[axis as usize];
            along.lines.len().pow(2)
                * (along.lines.len() + 4)
                * along.positions.len()
                * along.amounts.len()
        };
        BOARD_WORK + (pairs(Axis::Row) + pairs(Axis::Column)) as u64 / PAIRS_PER_WORK
    }

    fn bytes_per_walker(&self, pass: &Pass) -> usize {
        let bytes = |depth| Stage { slots: self, pass, depth }.bytes();
        (0..=pass.length as usize).map(bytes).fold(0, usize::saturating_add)
    }

    fn leeway(&self, length: u32, tries: u32) -> Option<u32> {
        self.leeway_after(length, tries)
    }

    fn walker(&self) -> Fallible<Walker> {
        let scorer = Scorer::new(self)?;
        Ok(Walker {
            blocks: Vec::new(),
            scorer,
            scored: 0,
            unchecked: (0, 0),
            path: Vec::new(),
            is_home: false,
        })
    }

    fn reserve(&self, walker: &mut Walker, pass: &Pass) -> Fallible<()> {
        walker.path.clear();
        walker.path.try_reserve(pass.length as usize)?;
        walker.reach(Stage { slots: self, pass, depth: pass.length as usize })
    }

    fn start(&self, walker: &mut Walker, pass: &Pass) -> Fallible<()> {
        let stage = Stage { slots: self, pass, depth: 0 };
        walker.scored = 0;
        walker.open(stage)?;
        walker.blocks[0].start(stage);
        Ok(())
    }

    fn is_idle(walker: &Walker) -> bool {
        walker.unchecked.1 == 0
            && walker.blocks.iter().all(|block| block.count + block.left.len() == 0)
    }

    fn part_left(walker: &Walker) -> u64 {
        walker.blocks.iter().map(|block| block.part).sum()
    }

    fn spare_depth(walker: &Walker) -> Option<u32> {
        walker.blocks.iter().position(|block| block.left.len() > 1).map(|depth| depth as u32)
    }

    fn share(&self, pass: &Pass, giver: &mut Walker, taker: &mut Walker) -> Fallible<()> {
        if let Some(depth) = Self::spare_depth(giver).map(|depth| depth as usize + 1) {
            let (stage, block) = (Stage { slots: self, pass, depth }, &mut giver.blocks[depth - 1]);
            taker.scored = giver.scored;
            taker.open(stage)?;
            taker.blocks[depth].fill_from(stage, block, block.left.len() / 2);
        }
        Ok(())
    }

    fn walk(
        &self,
        walker: &mut Walker,
        pass: &Pass,
        _: Option<Perimeter<'_>>,
        boards: u64,
    ) -> Fallible<u64> {
        walker.is_home = false;
        walker.check(self, pass)?;
        let mut seen = 0;
        while seen < boards && !walker.is_home {
            let giver = walker.blocks.iter().rposition(|block| !block.left.is_empty());
            let next = Stage { slots: self, pass, depth: giver.map_or(0, |depth| depth + 1) };
            let is_due = |block: &Block| {
                block.count == BLOCK
                    || block.count > 0 && (giver.is_none() || block.due <= walker.scored)
            };
            if let Some(depth) =
                (next.depth..walker.blocks.len()).find(|&depth| is_due(&walker.blocks[depth]))
            {
                let stage = Stage { depth, ..next };
                // A block that is not full takes nearly as long.
                seen += walker.blocks[depth].count.next_multiple_of(BLOCK / 2) as u64;
                walker.unchecked = (depth, walker.blocks[depth].score(stage, &mut walker.scorer));
                walker.scored += 1;
                walker.check(self, pass)?;
            } else if giver.is_some() {
                walker.open(next)?;
                let (givers, takers) = walker.blocks.split_at_mut(next.depth);
                takers[0].fill_from(next, &mut givers[next.depth - 1], BLOCK);
            } else {
                break;
            }
        }
        Ok(seen)
    }

    fn solution(walker: &Walker) -> Option<&[Drag]> {
        walker.is_home.then_some(&walker.path)
    }
}
