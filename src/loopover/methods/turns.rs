//! Guesses the drags that scrambled a board of repeated tiles, by looks alone.
//!
//! Annealing needs to know which tile is which, and a matching made on the scrambled board gets
//! that wrong. So first the whole picture, and then each line, is turned to where it looks most
//! like the target, the clearest gains first. A matching made for those drags is then right for
//! most tiles.

use crate::loopover::model::{Axis, Drag, Path, Picture, Place, Random, Tidy, short_way};
use crate::loopover::search::{Meter, Step};
use crate::memory::{copied, filled, reserved};

/// How many of a line's wrong cells vote on its turn.
const VOTERS: usize = 48;

/// The least gain, in cells, that is not put down to luck.
const LEAST_GAIN: usize = 3;

/// Drags that each leave fewer cells wrong, from about `work` nanoseconds.
pub(crate) fn greedy(board: &Picture, work: u64, meter: &mut Meter<'_>) -> Step<Path> {
    let shape = board.shape;
    let mut held = copied(&board.held)?;
    let side = shape.rows.max(shape.columns);
    let mut line = Line { held: reserved(side)?, wanted: reserved(side)?, votes: filled(0, side)? };
    let (mut moves, mut least) = (Tidy::new(shape, 0)?, side);
    let slide = best_slide(board, &held, work / 2, meter)?;
    let (down, right) = (usize::from(slide.row), usize::from(slide.column));
    held.rotate_right(down * shape.columns);
    held.chunks_mut(shape.columns).for_each(|row| row.rotate_right(right));
    for axis in Axis::BOTH {
        let amount = slide.along(axis).into();
        (0..shape.lines(axis) as u16)
            .try_for_each(|line| moves.push(Drag { axis, line, amount }))?;
    }
    while least >= LEAST_GAIN && meter.spent() < work {
        let mut has_turned = false;
        for (axis, index) in Axis::BOTH
            .into_iter()
            .flat_map(|axis| (0..shape.lines(axis) as u16).map(move |index| (axis, index)))
        {
            let places =
                || (0..shape.length(axis) as u16).map(|along| Place::on(axis, index, along));
            line.held.clear();
            line.held.extend(places().map(|place| held[shape.index(place)]));
            line.wanted.clear();
            line.wanted.extend(places().map(|place| board.wanted[shape.index(place)]));
            let (gain, turn) = line.best_turn(least, meter)?;
            if gain >= least {
                line.held.rotate_right(turn);
                places().zip(&line.held).for_each(|(place, &kind)| held[shape.index(place)] = kind);
                moves.push(Drag {
                    axis,
                    line: index,
                    amount: short_way(turn as i32, line.held.len()),
                })?;
                has_turned = true;
            }
        }
        if !has_turned {
            least = least * 3 / 4;
        }
    }
    Ok(moves.finish())
}

/// How far down and right the whole picture should move. That is nowhere, unless it clearly helps.
fn best_slide(board: &Picture, held: &[u32], work: u64, meter: &mut Meter<'_>) -> Step<Place> {
    let (shape, mut random) = (board.shape, Random::new(1));
    let voters = [(); VOTERS].map(|()| shape.place(random.below(shape.tiles()) as u32));
    let (mut best, end) = ((usize::MAX, Place::default()), meter.spent() + work);
    for slide in shape.places() {
        let is_wrong = |voter: &&Place| {
            let (row, column) = (
                (voter.row + slide.row) % shape.rows as u16,
                (voter.column + slide.column) % shape.columns as u16,
            );
            held[shape.index(**voter)] != board.wanted[shape.index(Place { row, column })]
        };
        // Most slides are out after a few voters.
        let most = if slide == Place::default() { VOTERS } else { (best.0 / 2).min(VOTERS / 4) };
        let wrong = voters.iter().filter(is_wrong).take(most).count();
        if wrong < most || slide == Place::default() {
            best = (wrong, slide);
        }
        meter.spend(4 * most as u64)?;
        if best.0 < 2 || meter.spent() >= end {
            break;
        }
    }
    Ok(best.1)
}

struct Line {
    held: Vec<u32>,
    wanted: Vec<u32>,
    votes: Vec<u32>,
}

impl Line {
    /// How many more cells are right after the best turn forward, and that turn. A line that cannot
    /// gain `least` is not looked into.
    fn best_turn(&mut self, least: usize, meter: &mut Meter<'_>) -> Step<(usize, usize)> {
        let Self { held, wanted, votes } = self;
        let length = held.len();
        let wrong = || (0..length).filter(|&along| held[along] != wanted[along]);
        let count = wrong().count();
        meter.spend(4 * length as u64)?;
        if count < least {
            return Ok((0, 0));
        }
        votes.fill(0);
        let voters = wrong().step_by(count.div_ceil(VOTERS));
        for along in voters {
            meter.spend(length as u64 / 2)?;
            let goals = wanted[along..].iter().chain(&wanted[..along]);
            votes
                .iter_mut()
                .zip(goals)
                .for_each(|(vote, &goal)| *vote += u32::from(goal == held[along]));
        }
        // Of turns that look alike, the shortest is the likeliest.
        let rank = |&turn: &usize| (votes[turn], usize::MAX - turn.min(length - turn));
        let turn = (1..length).max_by_key(rank).unwrap_or(0);
        let goals = wanted[turn..].iter().chain(&wanted[..turn]);
        let still_wrong = held.iter().zip(goals).filter(|(held, goal)| held != goal).count();
        Ok((count.saturating_sub(still_wrong), turn))
    }
}
