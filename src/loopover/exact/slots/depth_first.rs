//! A depth-first search under the slot bound, by blocks of boards.
//!
//! Each depth has one block. A full block is scored, and then fills the next depth's block with its
//! children: the boards that its allowed moves lead to. The deepest block that has children to give
//! goes first.

use super::block::Block;
use super::field::BLOCK;
use super::score::Scorer;
use super::stage::Stage;
use super::tables::Slots;
use crate::loopover::exact::tree::{Pass, Perimeter, Tree};
use crate::loopover::model::{Axis, Drag, carried};
use crate::memory::{Fallible, TryGrow};

/// Few boards come near to solved, so a deep block may be slow to fill. It is scored anyway once it
/// has waited for `MIN_WAIT` other blocks, plus one for every `WAIT_DIVISOR` that were scored
/// before it opened, up to `MAX_WAIT`. A shorter wait finds a solution sooner, but wastes more
/// lanes.
const MIN_WAIT: u64 = 4;
const WAIT_DIVISOR: u64 = 64;
const MAX_WAIT: u64 = 512;

/// The work of making a board, in about nanoseconds.
const BOARD_WORK: u64 = 25;

/// The pairs of slots that scoring compares in one unit of work.
const PAIRS_PER_WORK: u64 = 75;

pub(crate) struct Worker {
    blocks: Vec<Block>,
    scorer: Scorer,
    /// How many blocks the worker has scored in this pass.
    scored: u64,
    /// The depth of the last block that was scored.
    unchecked_depth: usize,
    /// A bit for each board of that block whose sums are 0, and that `check` has yet to examine.
    unchecked_lanes: u64,
    path: Vec<Drag>,
    /// Whether `path` is a solution.
    is_solved: bool,
}

impl Worker {
    /// Makes any missing blocks, down to the stage's depth.
    fn make_blocks(&mut self, stage: Stage<'_>) -> Fallible<()> {
        for depth in self.blocks.len()..=stage.depth {
            self.blocks.try_push(Block::new(Stage { depth, ..stage })?)?;
        }
        Ok(())
    }

    /// Readies the stage's block to take boards.
    fn open(&mut self, stage: Stage<'_>) -> Fallible<()> {
        self.make_blocks(stage)?;
        let block = &mut self.blocks[stage.depth];
        if block.count == 0 {
            block.due = self.scored + (MIN_WAIT + self.scored / WAIT_DIVISOR).min(MAX_WAIT);
        }
        Ok(())
    }

    /// Examines the unchecked boards until one is solved, and leaves the moves to that board in
    /// `path`. Sums of 0 are not enough, as the bound ignores repeated tiles.
    fn check(&mut self, slots: &Slots<'_>, pass: &Pass) -> Fallible<()> {
        let board = slots.board;
        while self.unchecked_lanes != 0 && !self.is_solved {
            let stage = Stage { slots, pass, depth: self.unchecked_depth };
            let block = &self.blocks[stage.depth];
            let lane = self.unchecked_lanes.trailing_zeros() as usize;
            block.path(stage, lane, &mut self.path)?;
            self.unchecked_lanes &= self.unchecked_lanes - 1;
            if block.is_far(lane) && stage.is_for_near_end(&self.path) {
                continue;
            }
            self.is_solved = slots.repeated.iter().all(|&start| {
                let carry = |place, &drag| carried(board.shape, place, drag);
                let end = self.path.iter().fold(board.shape.place(start as u32), carry);
                board.may_end(start, board.shape.index(end))
            });
        }
        Ok(())
    }
}

impl Tree for Slots<'_> {
    type Worker = Worker;

    fn root_bounds(&self) -> Fallible<[u32; 2]> {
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

    fn bytes_per_worker(&self, pass: &Pass) -> usize {
        let bytes = |depth| Stage { slots: self, pass, depth }.bytes();
        (0..=pass.length as usize).map(bytes).fold(0, usize::saturating_add)
    }

    fn slack(&self, length: u32, passes_done: u32) -> Option<u32> {
        self.next_slack(length, passes_done)
    }

    fn worker(&self) -> Fallible<Worker> {
        let scorer = Scorer::new(self)?;
        Ok(Worker {
            blocks: Vec::new(),
            scorer,
            scored: 0,
            unchecked_depth: 0,
            unchecked_lanes: 0,
            path: Vec::new(),
            is_solved: false,
        })
    }

    fn reserve(&self, worker: &mut Worker, pass: &Pass) -> Fallible<()> {
        worker.path.clear();
        worker.path.try_reserve(pass.length as usize)?;
        worker.make_blocks(Stage { slots: self, pass, depth: pass.length as usize })
    }

    fn start(&self, worker: &mut Worker, pass: &Pass) -> Fallible<()> {
        let stage = Stage { slots: self, pass, depth: 0 };
        worker.scored = 0;
        worker.open(stage)?;
        worker.blocks[0].start(stage);
        Ok(())
    }

    fn is_idle(worker: &Worker) -> bool {
        worker.unchecked_lanes == 0
            && worker.blocks.iter().all(|block| block.count + block.pending.len() == 0)
    }

    fn weight_left(worker: &Worker) -> u64 {
        worker.blocks.iter().map(|block| block.weight).sum()
    }

    fn spare_depth(worker: &Worker) -> Option<u32> {
        worker.blocks.iter().position(|block| block.pending.len() > 1).map(|depth| depth as u32)
    }

    fn share(&self, pass: &Pass, giver: &mut Worker, taker: &mut Worker) -> Fallible<()> {
        if let Some(depth) = Self::spare_depth(giver).map(|depth| depth as usize + 1) {
            let stage = Stage { slots: self, pass, depth };
            let block = &mut giver.blocks[depth - 1];
            taker.scored = giver.scored;
            taker.open(stage)?;
            taker.blocks[depth].fill_from(stage, block, block.pending.len() / 2);
        }
        Ok(())
    }

    fn traverse(
        &self,
        worker: &mut Worker,
        pass: &Pass,
        _: Option<Perimeter<'_>>,
        boards: u64,
    ) -> Fallible<u64> {
        worker.is_solved = false;
        worker.check(self, pass)?;
        let mut seen = 0;
        while seen < boards && !worker.is_solved {
            let giver = worker.blocks.iter().rposition(|block| !block.pending.is_empty());
            let next = Stage { slots: self, pass, depth: giver.map_or(0, |depth| depth + 1) };
            let is_due = |block: &Block| {
                block.count == BLOCK
                    || block.count > 0 && (giver.is_none() || block.due <= worker.scored)
            };
            if let Some(depth) =
                (next.depth..worker.blocks.len()).find(|&depth| is_due(&worker.blocks[depth]))
            {
                let stage = Stage { depth, ..next };
                // A block that is not full takes nearly as long as a full one.
                seen += worker.blocks[depth].count.next_multiple_of(BLOCK / 2) as u64;
                worker.unchecked_depth = depth;
                worker.unchecked_lanes = worker.blocks[depth].score(stage, &mut worker.scorer);
                worker.scored += 1;
                worker.check(self, pass)?;
            } else if giver.is_some() {
                worker.open(next)?;
                let (givers, takers) = worker.blocks.split_at_mut(next.depth);
                takers[0].fill_from(next, &mut givers[next.depth - 1], BLOCK);
            } else {
                break;
            }
        }
        Ok(seen)
    }

    fn solution(worker: &Worker) -> Option<&[Drag]> {
        worker.is_solved.then_some(&worker.path)
    }
}
