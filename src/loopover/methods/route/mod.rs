//! Routes the tiles through a list of drags, for boards whose scramble cannot be found.
//!
//! Where a row's drag meets a column's, their order decides the fate of three tiles, and costs
//! nothing. So a list of drags is a network full of free switches. `network` lays one that carries
//! the tiles roughly homeward. Annealing then sets its switches, and buys more of them for two
//! moves each, by wrapping a drag in a crossing shift and its inverse. Each tile pays for how far
//! from home it ends, and more as the cooling goes on, until only a few are left for `insertion`.

mod network;
mod prices;
mod traffic;

use super::cooling::{BIT, log};
use super::method::{Heat, Method, Outcome, Outlook};
use super::question::Question;
use crate::loopover::model::{Length, Matched, Measure, Path, Random, Tidy};
use crate::loopover::search::{Meter, Step};
use prices::{MOST_TILES, STAGES};
use traffic::{Traffic, work_per_step};

/// Routing is of no use with fewer steps than this for each tile.
const LEAST_STEPS_PER_TILE: u64 = 100;

/// Insertions need about this much work for each pair of tiles, to finish what routing leaves.
const FINISHING_WORK_PER_PAIR: u64 = 16;

/// On a square board, a tile takes the root of its distance in moves, times this many thousandths,
/// and so many fewer for each doubling of the steps for each tile.
const THOUSANDTHS: i32 = 1395;
const THOUSANDTHS_PER_DOUBLING: i32 = 30;

pub(crate) const METHOD: Method = Method {
    name: "route",
    floor,
    run: |question, &Heat { work, seed, .. }, search| {
        Outcome::drafted([path(&question.matched, work, seed, &mut search.meter())?])
    },
    shares: [80, 20],
    outlook: Outlook::Gains(70),
    ..Method::PLAIN
};

fn floor(question: &Question<'_>, &Heat { work, .. }: &Heat) -> Option<Length> {
    let (shape, tiles) = (question.board.shape, question.tiles() as u64);
    let steps = work / work_per_step(shape) / tiles;
    let is_paid = steps >= LEAST_STEPS_PER_TILE && work >= FINISHING_WORK_PER_PAIR * tiles * tiles;
    (is_paid && question.board.measure == Measure::Shifts && shape.tiles() <= MOST_TILES).then(
        || {
            let ways =
                question.matched.tiles().map(|(at, home)| shape.steps_between(at, home) as u64);
            let mean_square = ways.map(|steps| steps * steps).sum::<u64>() * 1000 / tiles;
            // This is 1000 on a square board.
            let plumpness = (4_000_000 * tiles).isqrt() / (shape.rows + shape.columns) as u64;
            let plumpness = plumpness * (1000 + plumpness) / 2000;
            let root = (mean_square * plumpness * 1_000_000).isqrt().isqrt();
            let thousandths = THOUSANDTHS - THOUSANDTHS_PER_DOUBLING * log(steps) / BIT;
            Length((tiles * root * thousandths as u64 / 1_000_000) as usize)
        },
    )
}

/// A path that leaves an even permutation with few strays, after about `work` nanoseconds.
fn path(board: &Matched, work: u64, seed: u64, meter: &mut Meter<'_>) -> Step<Path> {
    let (start, mut random) = (meter.spent(), Random::new(seed));
    let (mut drags, homes) = network::lay(board, &mut random, meter)?;
    let mut traffic = Traffic::new(board.shape, &drags, &homes, random)?;
    for stage in 0..STAGES {
        traffic.prices.set(stage, meter)?;
        while meter.spent() - start < work / STAGES as u64 * (stage as u64 + 1) {
            traffic.sweep(meter)?;
        }
    }
    traffic.list.copy_to(&mut drags)?;
    Ok(Tidy::of(board.shape, drags.into_iter())?)
}
