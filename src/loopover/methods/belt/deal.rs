//! One pass of a belt, for a board with few kinds of tile.
//!
//! A `run` needs two passes, because a queue must wait for one particular tile. Here any tile of
//! the right kind will do, and the belt nearly always holds some. So the queues are filled in order
//! at once, for little more than a move a tile. What is left on the belt is for a `patch` or
//! insertions.

use crate::loopover::methods::method::{Heat, Method, Outcome, Outlook};
use crate::loopover::methods::question::Question;
use crate::loopover::model::{Axis, Drag, Measure, Path, Picture, Place, Random, Tidy};
use crate::loopover::search::{Meter, Step};
use crate::memory::collected;

/// With more kinds, or fewer tiles of each, the belt fills up with those that no queue wants.
const MOST_KINDS: usize = 32;
const LEAST_TILES_PER_KIND: usize = 8;

/// A deal has jammed, and is given up, once its belt has made more steps than this for each push,
/// plus a few whole turns. The limit keeps a deal's time linear on any picture.
const MAX_STEPS_PER_PUSH: usize = 3;
const SPARE_TURNS: usize = 6;

/// Each step of the belt looks for the queues that can push, among this many at once.
const QUEUES_AT_ONCE: usize = 16;

/// After this many turns with no push, a stray costs less than waiting does.
const PATIENCE: usize = 10;

/// What a stray counts as, in moves, when deals are compared.
const MOVES_PER_STRAY: usize = 4;

/// Twice the work saves so many thousandths of a deal, and so many of what a patch for it costs.
const GAIN: u64 = 10;
const PATCH_GAIN: u64 = 200;

/// The work of one push, in about nanoseconds. A look at a group of queues is one.
const PUSH_WORK: u64 = 30;

/// What a full queue wants.
const NOTHING: u8 = u8::MAX;

/// A blank, which goes with any kind that has cells to spare.
const WILD: u8 = NOTHING - 1;

/// It takes about a shift for each tile, and a drag for each that is wrong.
pub(crate) const DEALS: Method = Method {
    name: "deals",
    floor: |question, heat| {
        let (tiles, measure) = (question.tiles(), question.board.measure);
        let floor = if measure == Measure::Drags { question.strays / 2 } else { tiles };
        let is_possible =
            question.board.picture()?.kinds <= MOST_KINDS.min(tiles / LEAST_TILES_PER_KIND);
        heat.floor(2 * PUSH_WORK * tiles as u64, floor).filter(|_| is_possible)
    },
    run: |Question { board, .. }, heat, search| {
        let meter = &mut search.meter();
        board.picture().map_or(Ok(Outcome::NOTHING), |it| best_deal(it, board.measure, heat, meter))
    },
    is_instant: true,
    shares: [5, 15],
    ..Method::PLAIN
};

/// The best of the deals that the heat pays for, and of two at least, if any ends.
fn best_deal(
    picture: &Picture,
    measure: Measure,
    heat: &Heat,
    meter: &mut Meter<'_>,
) -> Step<Outcome> {
    let (mut random, mut best) = (Random::new(heat.seed), (usize::MAX, 0, None));
    let end = meter.spent() + heat.work;
    let wild = |&kind: &u32| if picture.is_blank(kind) { WILD } else { kind as u8 };
    let held = collected(picture.held.iter().map(wild))?;
    let wanted = collected(picture.wanted.iter().map(|&kind| kind as u8))?;
    // The belt jams less if the side that it takes tiles from is the better mixed.
    let changes = |kinds: &[u8]| {
        let below = kinds.iter().zip(&kinds[picture.shape.columns..]);
        below.filter(|&(&a, &b)| a != b && a.max(b) != WILD).count()
    };
    let is_backward = changes(&wanted) > changes(&held);
    let sides = if is_backward { [&wanted[..], &held] } else { [&held[..], &wanted] };
    loop {
        for axis in Axis::BOTH {
            let line = random.below(picture.shape.lines(axis));
            let Some((moves, strays)) = deal(picture, sides, axis, line, &mut random, meter)?
            else {
                continue;
            };
            let rating = measure.of(&moves).0 + MOVES_PER_STRAY * strays;
            if rating < best.0 {
                best = (rating, strays, Some(if is_backward { moves.inverse() } else { moves }));
            }
        }
        if meter.spent() >= end {
            let (rating, strays, moves) = best;
            let far = measure.cost((picture.shape.rows + picture.shape.columns) as i32 / 4);
            let patch = strays as u64 * far as u64;
            let gain = GAIN + PATCH_GAIN * patch / patch.saturating_add(rating as u64).max(1);
            let outlook = Some(Outlook::Gains(gain as u32));
            return Ok(Outcome { outlook, ..Outcome::drafted(moves)? });
        }
    }
}

/// Whether a tile is right for a cell. If either is wild, that uses up a spare cell.
fn takes(spare: &mut [u32], held: u8, wanted: u8) -> bool {
    let left = spare.get_mut(usize::from(held.min(wanted))).filter(|left| **left > 0);
    held == wanted || left.filter(|_| held.max(wanted) == WILD).map(|left| *left -= 1).is_some()
}

/// The first queue from `first` on that may take the tile over it.
fn next_ready(slots: &[u8], wants: &[u8], first: usize) -> Option<usize> {
    let may_take = |(&held, &wanted): (&u8, &u8)| (held == wanted) | (held.max(wanted) == WILD);
    let (slots, wants) = (&slots[first..], &wants[first..]);
    // With no branch for each queue, a group is compared by vector instructions.
    let groups =
        slots.as_chunks::<QUEUES_AT_ONCE>().0.iter().zip(wants.as_chunks::<QUEUES_AT_ONCE>().0);
    let idle_groups = groups.take_while(|(slots, wants)| {
        !slots.iter().zip(*wants).fold(false, |any, pair| any | may_take(pair))
    });
    let skipped = QUEUES_AT_ONCE * idle_groups.count();
    let found = slots[skipped..].iter().zip(&wants[skipped..]).position(may_take)?;
    Some(first + skipped + found)
}

/// The moves that fill the queues across this line, and about how many strays they leave.
fn deal(
    picture: &Picture,
    [held, wanted]: [&[u8]; 2],
    axis: Axis,
    belt: usize,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Step<Option<(Path, usize)>> {
    let (shape, turns_forward) = (picture.shape, random.coin());
    let (length, lines) = (shape.length(axis), shape.lines(axis));
    let is_forward = collected((0..length).map(|_| random.coin()))?;
    // The cell that a queue's next push empties. Once the queue is full, the pushed tile is in it.
    let front = |queue: usize, pushes: usize| {
        let line = if is_forward[queue] { belt + 1 + pushes } else { belt + lines - 1 - pushes };
        Place::on(axis, (line % lines) as u16, queue as u16)
    };
    let held = |place| held[shape.index(place)];
    let wanted = |place| wanted[shape.index(place)];
    let mut spare = picture.spare()?;
    let mut slots = collected((0..length).map(|queue| held(front(queue, lines - 1))))?;
    let mut wants = collected((0..length).map(|queue| wanted(front(queue, 0))))?;
    let mut pushes = collected((0..length).map(|_| 0))?;
    let mut moves = Tidy::new(shape, shape.tiles() * 5 / 4)?;
    let all_pushes = shape.tiles() - length;
    let (mut left, mut strays, mut idle, mut steps) = (all_pushes, 0, 0, 0);
    while left > 0 {
        meter.spend(length.div_ceil(QUEUES_AT_ONCE) as u64)?;
        if steps > MAX_STEPS_PER_PUSH * (all_pushes - left) + SPARE_TURNS * length {
            return Ok(None);
        }
        let behind = || (0..length).min_by_key(|&queue| pushes[queue]);
        let mut forced = if idle >= PATIENCE { behind() } else { None };
        (idle, steps) = (idle + 1, steps + 1);
        let mut first = 0;
        while let Some(queue) = forced.or_else(|| next_ready(&slots, &wants, first)) {
            first = if forced.is_some() { 0 } else { queue + 1 };
            while let is_right = takes(&mut spare, slots[queue], wants[queue])
                && (is_right || forced == Some(queue))
            {
                meter.spend(PUSH_WORK)?;
                let amount = if is_forward[queue] { -1 } else { 1 };
                moves.push(Drag { axis: axis.other(), line: queue as u16, amount })?;
                strays += usize::from(!is_right);
                slots[queue] = held(front(queue, pushes[queue]));
                pushes[queue] += 1;
                let is_full = pushes[queue] == lines - 1;
                wants[queue] = if is_full { NOTHING } else { wanted(front(queue, pushes[queue])) };
                forced.take_if(|forced| *forced == queue);
                (left, idle) = (left - 1, 0);
            }
        }
        if left > 0 {
            moves.push(Drag {
                axis,
                line: belt as u16,
                amount: if turns_forward { 1 } else { -1 },
            })?;
            slots.rotate_right(if turns_forward { 1 } else { length - 1 });
        }
    }
    let on_belt = (0..length)
        .filter(|&queue| !takes(&mut spare, slots[queue], wanted(front(queue, lines - 1))));
    Ok(Some((moves.finish(), strays + on_belt.count())))
}
