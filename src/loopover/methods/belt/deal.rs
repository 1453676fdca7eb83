//! One pass of a belt, for a board with few kinds of tile.
//!
//! A `run` needs two passes, because a queue must wait for one particular tile. Here any tile of
//! the right kind will do, and the belt nearly always holds some. So the queues are filled in order
//! at once, for little more than a move a tile. What is left on the belt is for a `patch` or
//! insertions.

use crate::loopover::methods::method::{Method, Outcome, Outlook};
use crate::loopover::methods::question::Question;
use crate::loopover::model::{Axis, Drag, Measure, Path, Picture, Place, Random, Tidy};
use crate::loopover::search::{Meter, Step};
use crate::memory::collected;

/// With more kinds, or fewer tiles of each, the belt fills up with those that no queue wants.
const MOST_KINDS: usize = 32;
const LEAST_TILES_PER_KIND: usize = 8;

/// Each turn looks at every queue. A deal that needs more looks than this is given up.
const MOST_LOOKS_PER_TILE: usize = 64;

/// After this many turns with no push, a stray costs less than waiting does.
const PATIENCE: usize = 10;

/// What a stray counts as, in moves, when deals are compared.
const MOVES_PER_STRAY: usize = 4;

/// The work of one push, in about nanoseconds. A look at a queue is one.
const PUSH_WORK: u64 = 30;

/// What a full queue wants.
const NOTHING: u8 = u8::MAX;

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
        let path =
            board.picture().map(|it| best_deal(it, board.measure, heat.work, heat.seed, meter));
        Outcome::drafted(path.transpose()?.flatten())
    },
    is_instant: true,
    shares: [5, 15],
    outlook: Outlook::Gains(10),
    ..Method::PLAIN
};

/// The best of the deals that about `work` nanoseconds try, and of two at least, if any ends.
fn best_deal(
    picture: &Picture,
    measure: Measure,
    work: u64,
    seed: u64,
    meter: &mut Meter<'_>,
) -> Step<Option<Path>> {
    let (mut random, mut best) = (Random::new(seed), (usize::MAX, None));
    let end = meter.spent() + work;
    let filled_in = picture.has_surplus.then(|| picture.without_blanks()).transpose()?;
    let held = filled_in.as_ref().unwrap_or(&picture.held);
    loop {
        for axis in Axis::BOTH {
            let line = random.below(picture.shape.lines(axis));
            let Some((moves, strays)) = deal(picture, held, axis, line, &mut random, meter)? else {
                continue;
            };
            let rating = measure.of(&moves).0 + MOVES_PER_STRAY * strays;
            if rating < best.0 {
                best = (rating, Some(moves));
            }
        }
        if meter.spent() >= end {
            return Ok(best.1);
        }
    }
}

/// The moves that fill the queues across this line, and about how many strays they leave.
fn deal(
    picture: &Picture,
    held: &[u32],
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
    let held = |place| held[shape.index(place)] as u8;
    let wanted = |place| picture.wanted[shape.index(place)] as u8;
    let mut slots = collected((0..length).map(|queue| held(front(queue, lines - 1))))?;
    let mut wants = collected((0..length).map(|queue| wanted(front(queue, 0))))?;
    let mut pushes = collected((0..length).map(|_| 0))?;
    let mut moves = Tidy::new(shape, shape.tiles() * 5 / 4)?;
    let (mut left, mut strays, mut idle) = (shape.tiles() - length, 0, 0);
    let mut turns_left = MOST_LOOKS_PER_TILE * lines + PATIENCE * length;
    while left > 0 {
        meter.spend(length as u64)?;
        if turns_left == 0 {
            return Ok(None);
        }
        let behind = || (0..length).min_by_key(|&queue| pushes[queue]);
        let mut forced = if idle >= PATIENCE { behind() } else { None };
        (idle, turns_left) = (idle + 1, turns_left - 1);
        for queue in 0..length {
            while slots[queue] == wants[queue] || forced == Some(queue) {
                meter.spend(PUSH_WORK)?;
                let amount = if is_forward[queue] { -1 } else { 1 };
                moves.push(Drag { axis: axis.other(), line: queue as u16, amount })?;
                strays += usize::from(slots[queue] != wants[queue]);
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
    let on_belt = (0..length).filter(|&queue| slots[queue] != wanted(front(queue, lines - 1)));
    Ok(Some((moves.finish(), strays + on_belt.count())))
}
