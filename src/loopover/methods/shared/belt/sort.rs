//! Sorts the tiles on a belt, using full queues as buffers.
//!
//! Shifting a queue one way and back again, in turns, swaps the belt's tile each time with one tile
//! that the queue holds. After an even number of swaps that end with its own tile, the queue is as
//! it was. One buffer can follow the permutation's cycles, in about n²/4 moves for n tiles. Many
//! buffers at once take about 5n.

use alloc::vec::Vec;

use crate::loopover::model::{is_odd, ring_distance, short_way};
use crate::memory::{Fallible, TryGrow, collected, filled, reserved};

/// On a belt of up to `FEW_SLOTS` slots, every final offset is tried, which takes quadratic time.
const FEW_SLOTS: usize = 48;

/// A sort with many buffers never takes much less than this number of moves for each tile, so it
/// is tried only if one buffer would take more.
const MIN_MOVES_PER_TILE: usize = 4;

/// What the sort must do about parity.
#[derive(Clone, Copy)]
pub(crate) enum Parity {
    /// A queue may be left with its own tiles in another order.
    Any,
    /// As `Any`, but the belt's shifts in the whole belt pass must be odd in number if `true`, and
    /// even if `false`.
    OddTurns(bool),
    /// Every queue must be left as it was.
    EvenPermutation,
    /// The belt must end at offset 0. If that takes an odd permutation, one queue makes an odd
    /// number of swaps.
    BackToStart,
}

/// Swap the buffer of `queue` with the tile over it, when the belt is at `offset`.
#[derive(Clone, Copy)]
pub(crate) struct Swap {
    pub(crate) offset: usize,
    pub(crate) queue: usize,
}

pub(crate) struct Plan {
    pub(crate) swaps: Vec<Swap>,
    /// The offset at which every tile is then over its queue.
    pub(crate) end: usize,
}

/// `index % length`, for an index below twice the length.
#[inline]
pub(crate) fn modulo(index: usize, length: usize) -> usize {
    debug_assert!(index < 2 * length);
    if index >= length { index - length } else { index }
}

/// The signed distance from one position on the belt to another, the short way round.
#[inline]
fn signed_distance(from: usize, to: usize, length: usize) -> i32 {
    short_way(to as i32 - from as i32, length)
}

impl Plan {
    fn moves(&self, start: usize, length: usize) -> usize {
        let stops = self.swaps.iter().map(|swap| swap.offset).chain([self.end]);
        let (turns, _) = stops
            .fold((0, start), |(turns, at), stop| (turns + ring_distance(at, stop, length), stop));
        turns + self.swaps.len()
    }
}

/// Plans the sort of a belt at offset `start`, whose slot `s` holds the tile for `queues[s]`.
pub(crate) fn plan(queues: &[usize], start: usize, parity: Parity) -> Fallible<Plan> {
    let length = queues.len();
    let odd_end = match parity {
        Parity::OddTurns(odd) => Some(odd),
        Parity::EvenPermutation if length.is_multiple_of(2) => {
            let permutation = collected(queues.iter().map(|&queue| queue as u32))?;
            Some(is_odd(permutation, &mut |_| Fallible::Ok(()))?)
        }
        _ => None,
    };
    let is_allowed = |end: usize| match parity {
        Parity::BackToStart => end == 0,
        _ => odd_end.is_none_or(|odd| odd == (end % 2 == 1)),
    };
    let nearest =
        [start, modulo(start + 1, length)].into_iter().find(|&end| is_allowed(end)).unwrap_or(0);
    // The slot that each tile must reach, if the belt ends at offset `end`.
    let destinations =
        |end: usize| queues.iter().map(move |&queue| modulo(queue + length - end, length));

    // For each final offset, how many tiles are in the right slot already.
    let mut in_place = filled(0, length)?;
    for (slot, &queue) in queues.iter().enumerate() {
        in_place[modulo(queue + length - slot, length)] += 1;
    }
    let fullest = (0..length)
        .filter(|&end| is_allowed(end))
        .max_by_key(|&end| in_place[end])
        .unwrap_or(nearest);
    let one_buffer_estimate = |end: usize| {
        let turns: usize =
            destinations(end).enumerate().map(|(slot, to)| ring_distance(slot, to, length)).sum();
        let swaps = length - in_place[end];
        (turns + swaps + ring_distance(start, end, length), end)
    };
    let ends = (0..length).filter(|&end| {
        is_allowed(end) && (length <= FEW_SLOTS || end == nearest || end == fullest)
    });
    let (estimate, end) = ends.map(one_buffer_estimate).min().unwrap_or((0, nearest));

    let is_patch = matches!(parity, Parity::BackToStart);
    let tiles_to_sort = if is_patch { length - in_place[end] } else { length };
    if estimate > MIN_MOVES_PER_TILE * tiles_to_sort {
        let swaps = many_buffers(&collected(destinations(nearest))?, start, is_patch)?;
        let plan = Plan { swaps, end: nearest };
        if plan.moves(start, length) < estimate {
            return Ok(plan);
        }
    }
    Ok(Plan { swaps: one_buffer(&collected(destinations(end))?, start)?, end })
}

/// Carries each tile to its slot, with one queue as the buffer. If the belt reaches an untouched
/// cycle of the permutation on the way, that cycle is done there and then.
fn one_buffer(destinations: &[usize], start: usize) -> Fallible<Vec<Swap>> {
    let length = destinations.len();
    let mut is_untouched = collected((0..length).map(|slot| destinations[slot] != slot))?;
    let mut swaps = reserved(2 * length)?;
    let Some(mut slot) = is_untouched.iter().position(|&untouched| untouched) else {
        return Ok(swaps);
    };
    let queue = modulo(slot + start, length);
    let mut swap_at =
        |slot: usize| swaps.push(Swap { offset: modulo(queue + length - slot, length), queue });
    // Where the tile in each slot is bound. `None` is the queue's own tile.
    let mut bound_for = collected(destinations.iter().copied().map(Some))?;
    let mut carried = None;
    loop {
        if is_untouched[slot] || carried == Some(slot) {
            let mut member = slot;
            while core::mem::take(&mut is_untouched[member]) {
                member = destinations[member];
            }
            swap_at(slot);
            core::mem::swap(&mut carried, &mut bound_for[slot]);
        }
        let untouched = || (0..length).filter(|&other| is_untouched[other]);
        let Some(heading) =
            carried.or_else(|| untouched().min_by_key(|&other| ring_distance(slot, other, length)))
        else {
            return Ok(swaps);
        };
        slot = if carried.is_none() {
            heading
        } else {
            let step = if signed_distance(slot, heading, length) > 0 { 1 } else { length - 1 };
            modulo(slot + step, length)
        };
    }
}

/// Writes the permutation as two rounds of disjoint exchanges, and gives each exchange a queue.
///
/// A cycle is a rotation, which is two reflections. An exchange of slots `a` and `b` is three swaps
/// on one queue: `a`, `b`, `a`. Both rounds use the same queues, so each queue makes six swaps.
///
/// If `may_be_local`, a permutation that moves no tile far takes less than a whole turn of the belt
/// for each round.
fn many_buffers(destinations: &[usize], start: usize, may_be_local: bool) -> Fallible<Vec<Swap>> {
    let length = destinations.len();
    let mut rounds = exchanges(destinations)?;
    for round in &mut rounds {
        // Once `a` has been over the queue, `b` comes within half a turn.
        for (a, b) in
            round.iter_mut().filter(|(a, b)| may_be_local && signed_distance(*b, *a, length) < 0)
        {
            core::mem::swap(a, b);
        }
        round.sort_unstable();
    }
    // An odd permutation has one more exchange in the first round, never in the second.
    let queues = collected(rounds[0].iter().map(|&(a, _)| modulo(a + start, length)))?;
    let mut swaps = reserved(3 * length)?;
    for round in rounds {
        // `round` and `queues` are both in order of slot, so each `a` is near its queue, and one
        // turn of the belt serves every exchange.
        let leads = round.iter().zip(&queues).map(|(&(a, _), &queue)| {
            signed_distance(start, modulo(queue + length - a, length), length)
        });
        let first = (start as i32 + leads.min().unwrap_or(0)).rem_euclid(length as i32) as usize;
        // The shifts from offset `first` until `a`, and then `b`, is over the queue.
        let times = |(&(a, b), &queue): (&(usize, usize), &usize)| {
            let time = modulo(modulo(queue + length - a, length) + length - first, length);
            (time, time + modulo(a + length - b, length), queue)
        };
        let times = || round.iter().zip(&queues).map(times);
        // If all the partners are near, going back is shorter than going on round.
        let furthest = times().map(|(_, second, _)| second).max().unwrap_or(0);
        let goes_back = may_be_local && 2 * furthest < length;
        // Each entry is a swap's time, and then its offset from `first` and its queue in one
        // number. The entries are pairs like the exchanges, so that `judge/` needs the code of only
        // one sort.
        let mut timed = reserved(3 * round.len())?;
        for (time, second, queue) in times() {
            let third = if goes_back { 2 * furthest - time } else { time + length };
            timed.extend(
                [(time, time), (second, second), (third, time)]
                    .map(|(order, time)| (order, time * length + queue)),
            );
        }
        timed.sort_unstable();
        swaps.extend(timed.iter().map(|&(_, swap)| Swap {
            offset: (first + swap / length) % length,
            queue: swap % length,
        }));
    }
    Ok(swaps)
}

/// Two rounds of disjoint exchanges of slots, which together make the permutation.
fn exchanges(destinations: &[usize]) -> Fallible<[Vec<(usize, usize)>; 2]> {
    let mut rounds = [Vec::new(), Vec::new()];
    let mut is_done = filled(false, destinations.len())?;
    let mut cycle = reserved(destinations.len())?;
    for mut slot in 0..destinations.len() {
        cycle.clear();
        while !core::mem::replace(&mut is_done[slot], true) {
            cycle.push(slot);
            slot = destinations[slot];
        }
        // Each round reflects the cycle, taking `index` to `mirror - index`. A cycle of even length
        // gives one round an exchange more than the other, and `first_mirror` picks which.
        let first_mirror = usize::from(rounds[0].len() == rounds[1].len());
        for (round, mirror) in rounds.iter_mut().zip([first_mirror, first_mirror + 1]) {
            let pairs =
                (0..cycle.len()).map(|index| (index, (mirror + cycle.len() - index) % cycle.len()));
            round.try_extend(pairs.filter(|(a, b)| a < b).map(|(a, b)| (cycle[a], cycle[b])))?;
        }
    }
    Ok(rounds)
}
