//! A walk through the tree of the slot bound, by blocks of boards.
//!
//! Each depth has one block. Once it is full it is scored, and then it fills the next depth's with
//! the boards that its allowed moves lead to. The deepest block that has any to give goes first.

use super::score::{BLOCK, Bytes, Scorer, Verdicts};
use super::tables::{Slots, at};
use crate::loopover::methods::proof::tree::{Pass, Tree, WHOLE};
use crate::loopover::model::{Axis, Drag, carried};
use crate::memory::{Fallible, TryGrow, filled};

/// Few boards come near to solved, so a block is scored before it is full if it has waited for
/// this many others, and for one in so many of those before it, up to a limit.
const LEAST_WAIT: u64 = 4;
const WAIT_PARTS: u64 = 64;
const MOST_WAIT: u64 = 512;

/// In sixteenths of a move: the leeway of the first hurried pass, and what each next one adds, which
/// makes it about four times as large. The last is this far below half of the bound's slack. On 5x5
/// it then takes about a thirtieth as long as a full pass, and finds most solutions.
const FIRST_LEEWAY: u32 = 16;
const MORE_LEEWAY: u32 = 5;
const LEEWAY_MARGIN: u32 = 10;

/// A move, in the fixed point in which the sums of the two axes are added.
const MOVE: i64 = 1 << 24;

/// The work of a board, in about nanoseconds: making it, and one for this many pairs of slots.
const BOARD_WORK: u64 = 25;
const PAIRS_PER_WORK: u64 = 75;

/// Records are a whole number of these, which are copied at once.
const PIECE: usize = 16;

pub(crate) struct Walker {
    depths: Vec<Depth>,
    scorer: Scorer,
    /// How many blocks it has scored in this pass.
    scored: u64,
    solution: Option<Vec<Drag>>,
    path: Vec<Drag>,
}

#[derive(Default)]
struct Depth {
    records: Vec<u8>,
    /// While the block fills: its boards, and when it is to be scored at the latest.
    count: usize,
    due: u64,
    /// Once it is scored: the verdicts, how many boards they still lead to, and the move in hand.
    verdicts: Verdicts,
    left: usize,
    single: usize,
    /// The part of the pass that lies behind those boards.
    part: u64,
}

impl Slots<'_> {
    fn stride(&self, pass: &Pass) -> usize {
        self.root.len() + (2 * pass.length as usize).next_multiple_of(PIECE)
    }

    /// The two sums together, in moves.
    fn height(&self) -> i64 {
        let along =
            |axis: usize| MOVE * i64::from(self.sums[axis]) / i64::from(self.axes[axis].per_move);
        along(0) + along(1)
    }
}

/// What the moves from a board at some depth must keep within.
struct Limits {
    /// The moves that are left after them, and the most that the two sums may then come to.
    moves: i64,
    height: i64,
    per_move: [i64; 2],
    /// Rounded up.
    per_unit: [i64; 2],
    parities: [i64; 2],
}

impl Limits {
    fn new(slots: &Slots<'_>, pass: &Pass, depth: usize) -> Self {
        let moves = i64::from(pass.length) - depth as i64 - 1;
        let pace = slots.height() * moves / i64::from(pass.length);
        let per_move = slots.axes.each_ref().map(|along| i64::from(along.per_move));
        Self {
            moves,
            height: pass
                .leeway
                .map_or(i32::MAX.into(), |leeway| (pace + MOVE * i64::from(leeway) / 16) >> 8),
            per_move,
            per_unit: per_move.map(|per_move| (MOVE + per_move - 1) / per_move),
            parities: pass.parities.map(i64::from),
        }
    }

    #[inline(always)]
    fn write(&self, record: &mut [u8; at::TILES], sums: [i64; 2]) {
        let is_odd = i64::from(record[at::IS_ODD]);
        for (own, other) in [(0, 1), (1, 0)] {
            let needed =
                ((sums[other] + self.per_move[other] - 1) * self.per_unit[other]) >> MOVE.ilog2();
            let moves = self.moves - needed - ((needed ^ is_odd) & self.parities[other]);
            // One more move flips the parity of those that are left.
            let moves = moves - ((moves ^ is_odd ^ 1) & self.parities[own]);
            let height = self.height - ((sums[other] * self.per_unit[other]) >> 8);
            let most = (moves * self.per_move[own])
                .min((height * self.per_move[own]) >> (MOVE.ilog2() - 8));
            record[at::ROOM + own] = (most - sums[own]).clamp(i8::MIN.into(), i8::MAX.into()) as u8;
            [record[at::SUM[0] + own], record[at::SUM[1] + own]] = (sums[own] as u16).to_le_bytes();
        }
    }
}

impl Depth {
    /// Makes up to `most` of the boards that a scored block leads to. Gives the last if it may be solved.
    fn fill_from(
        &mut self,
        slots: &Slots<'_>,
        pass: &Pass,
        giver: &mut Self,
        depth: usize,
        most: usize,
    ) -> bool {
        let (stride, limits) = (slots.stride(pass), Limits::new(slots, pass, depth));
        let (path_at, mut is_home) = (slots.root.len() + 2 * (depth - 1), false);
        let (before, end) = (self.count, BLOCK.min(self.count + most.min(giver.left)));
        while self.count < end && !is_home {
            let allowed = &mut giver.verdicts.allowed[giver.single];
            if *allowed == 0 {
                giver.single += 1;
                continue;
            }
            let (lane, single) = (allowed.trailing_zeros() as usize, &slots.singles[giver.single]);
            *allowed &= *allowed - 1;
            let parent = &giver.records[lane * stride..][..stride];
            let child = &mut self.records[self.count * stride..][..stride];
            self.count += 1;
            child.copy_from_slice(parent);
            for carry in &single.carries {
                let tile = parent[usize::from(carry.from)];
                child[usize::from(carry.to)] = tile;
                child[usize::from(slots.places[usize::from(tile)])] = carry.place;
            }
            child[path_at..][..2].copy_from_slice(&(giver.single as u16).to_le_bytes());

            let (own, old) = (single.drag.axis as usize & 1, header(parent));
            let new = child.first_chunk_mut().expect("a record has a header");
            let sum = |axis| {
                i64::from(u16::from_le_bytes([old[at::SUM[0] + axis], old[at::SUM[1] + axis]]))
            };
            let change = i64::from(giver.verdicts.changes[giver.single].0[lane % BLOCK] as i8);
            let sums = [sum(0) + change * (1 - own as i64), sum(1) + change * own as i64];
            let repeats = 1 + old[at::REPEATS] * u8::from(old[at::AGAIN + own] == single.number);
            (new[at::FIRST + 1 - own], new[at::AGAIN + 1 - own]) = (0, u8::MAX);
            // A first move that stands for its mirror images may come from anywhere in the first run.
            if depth > 1 || pass.first_moves.is_none() {
                new[at::FIRST + own] = single.next_line;
                new[at::AGAIN + own] =
                    if repeats < single.most_repeats { single.number } else { u8::MAX };
            }
            new[at::REPEATS] = repeats;
            new[at::IS_ODD] = old[at::IS_ODD] ^ pass.parities[own] as u8;
            limits.write(new, sums);
            is_home = sums == [0, 0];
        }
        let part = giver.part * (self.count - before) as u64 / giver.left as u64;
        (giver.left, giver.part) = (giver.left - (self.count - before), giver.part - part);
        self.part += part;
        is_home
    }
}

#[inline(always)]
fn header(record: &[u8]) -> &[u8; at::TILES] {
    record.first_chunk().expect("a record has a header")
}

impl Walker {
    /// Makes room for a block at this depth.
    fn prepare(&mut self, slots: &Slots<'_>, pass: &Pass, depth: usize) -> Fallible<()> {
        while self.depths.len() <= depth {
            let count = slots.singles.len();
            let verdicts =
                Verdicts { changes: filled(Bytes::ZERO, count)?, allowed: filled(0, count)? };
            self.depths.try_push(Depth { verdicts, ..Depth::default() })?;
        }
        let (block, bytes) = (&mut self.depths[depth], BLOCK * slots.stride(pass));
        if block.records.len() < bytes {
            block.records = filled(0, bytes)?;
        }
        if block.count == 0 {
            block.due = self.scored + (LEAST_WAIT + self.scored / WAIT_PARTS).min(MOST_WAIT);
        }
        Ok(())
    }

    /// Keeps the moves to the last board of this depth if they solve the board.
    fn check(&mut self, slots: &Slots<'_>, pass: &Pass, depth: usize) {
        let (Depth { records, count, .. }, shape) = (&self.depths[depth], slots.board.shape);
        let numbers = records[(count - 1) * slots.stride(pass) + slots.root.len()..].as_chunks().0;
        let drags = numbers[..depth]
            .iter()
            .map(|&number| slots.singles[usize::from(u16::from_le_bytes(number))].drag);
        let is_solved = slots.repeated.iter().all(|&start| {
            let end = drags
                .clone()
                .fold(shape.place(start as u32), |place, drag| carried(shape, place, drag));
            slots.board.may_end(start, shape.index(end))
        });
        if is_solved {
            self.path.extend(drags);
            self.solution = Some(std::mem::take(&mut self.path));
        }
    }

    fn score(&mut self, slots: &Slots<'_>, pass: &Pass, depth: usize) {
        let (block, stride) = (&mut self.depths[depth], slots.stride(pass));
        self.scorer.score(
            slots,
            &block.records[..block.count * stride],
            stride,
            &mut block.verdicts,
        );
        if let Some(first_moves) = pass.first_moves.as_ref().filter(|_| depth == 0) {
            for (allowed, single) in block.verdicts.allowed.iter_mut().zip(&slots.singles) {
                *allowed &= u64::from(first_moves.contains(&single.drag));
            }
        }
        block.left = block.verdicts.allowed.iter().map(|bits| bits.count_ones() as usize).sum();
        (block.count, block.single) = (0, 0);
        block.part *= u64::from(block.left > 0);
        self.scored += 1;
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
        (pass.length as usize + 1) * BLOCK * (self.stride(pass) + self.singles.len())
    }

    fn leeway(&self, length: u32, tries: u32) -> Option<u32> {
        let slack = 16 * i64::from(length) - 16 * self.height() / MOVE;
        let leeway = FIRST_LEEWAY + MORE_LEEWAY * tries;
        (i64::from(leeway + LEEWAY_MARGIN) <= slack / 2).then_some(leeway)
    }

    fn walker(&self) -> Fallible<Walker> {
        Ok(Walker {
            depths: Vec::new(),
            scorer: Scorer::new(self)?,
            scored: 0,
            solution: None,
            path: Vec::new(),
        })
    }

    fn reserve(&self, walker: &mut Walker, pass: &Pass) -> Fallible<()> {
        walker.path.try_reserve(pass.length as usize)?;
        let depths = 0..=pass.length as usize;
        let bytes = BLOCK * self.stride(pass);
        for depth in depths {
            if walker.depths.get(depth).is_none_or(|block| block.records.len() < bytes) {
                walker.prepare(self, pass, depth)?;
            }
        }
        Ok(())
    }

    fn start(&self, walker: &mut Walker, pass: &Pass) -> Fallible<()> {
        walker.scored = 0;
        walker.prepare(self, pass, 0)?;
        let block = &mut walker.depths[0];
        block.records[..self.root.len()].copy_from_slice(&self.root);
        let record = block.records.first_chunk_mut().expect("a record has a header");
        record[at::FIRST..][..2].fill(0);
        (record[at::REPEATS], record[at::IS_ODD]) = (0, pass.is_odd.into());
        Limits::new(self, pass, 0).write(record, self.sums.map(i64::from));
        (block.count, block.part) = (1, WHOLE);
        Ok(())
    }

    fn is_idle(walker: &Walker) -> bool {
        walker.depths.iter().all(|block| block.count + block.left == 0)
    }

    fn part_left(walker: &Walker) -> u64 {
        walker.depths.iter().map(|block| block.part).sum()
    }

    fn spare_depth(walker: &Walker) -> Option<u32> {
        walker.depths.iter().position(|block| block.left > 1).map(|depth| depth as u32)
    }

    fn share(&self, pass: &Pass, giver: &mut Walker, taker: &mut Walker) -> Fallible<()> {
        let Some(depth) = Self::spare_depth(giver).map(|depth| depth as usize + 1) else {
            return Ok(());
        };
        self.reserve(taker, pass)?;
        taker.scored = giver.scored;
        taker.prepare(self, pass, depth)?;
        let block = &mut giver.depths[depth - 1];
        if taker.depths[depth].fill_from(self, pass, block, depth, block.left / 2) {
            taker.check(self, pass, depth);
        }
        Ok(())
    }

    fn walk(&self, walker: &mut Walker, pass: &Pass, boards: u64) -> Fallible<u64> {
        let mut seen = 0;
        walker.path.try_reserve(pass.length as usize)?;
        while seen < boards && walker.solution.is_none() {
            let giver = walker.depths.iter().rposition(|block| block.left > 0);
            let next = giver.map_or(0, |depth| depth + 1);
            let is_due = |block: &Depth| {
                block.count == BLOCK
                    || block.count > 0 && (giver.is_none() || block.due <= walker.scored)
            };
            if let Some(depth) =
                (next..walker.depths.len()).find(|&depth| is_due(&walker.depths[depth]))
            {
                // A block that is not full takes nearly as long.
                seen += walker.depths[depth].count.next_multiple_of(BLOCK / 2) as u64;
                walker.score(self, pass, depth);
            } else if giver.is_some() {
                walker.prepare(self, pass, next)?;
                let (givers, takers) = walker.depths.split_at_mut(next);
                if takers[0].fill_from(self, pass, &mut givers[next - 1], next, BLOCK) {
                    walker.check(self, pass, next);
                }
            } else {
                break;
            }
        }
        Ok(seen)
    }

    fn solution(walker: &Walker) -> Option<&[Drag]> {
        walker.solution.as_deref()
    }
}
