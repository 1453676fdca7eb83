//! The safe interface and the command, checked against plain models of both puzzles.

mod ablation;
mod all_shortest;
#[cfg(feature = "cli")]
mod batch;
mod block;
mod board_text;
#[cfg(feature = "cli")]
mod command;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod container;
mod disorder;
mod drags;
mod forms;
mod free;
mod idle;
mod imports;
mod known;
mod levels;
mod loopover;
mod moves;
mod neighbours;
mod parts;
mod pasted;
mod pictures;
mod proofs;
mod questions;
mod repeats;
mod review;
mod search;
mod tiles;

#[path = "../support/distances.rs"]
mod distances;
#[path = "../support/families.rs"]
mod families;
#[path = "../support/puzzle.rs"]
mod puzzle;
#[path = "../support/roller.rs"]
mod roller;
#[path = "../support/simulator.rs"]
mod simulator;
#[path = "../support/size.rs"]
mod size;

use families::Dice;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    let cases = size::sample_or_whole(cases / 4, cases);
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}
