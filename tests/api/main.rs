//! The safe interface and the command, checked against plain models of both puzzles.

mod block;
mod board_text;
#[cfg(feature = "cli")]
mod command;
mod forms;
mod imports;
mod loopover;
mod moves;
mod proofs;
mod search;

#[path = "../support/roller.rs"]
mod roller;
#[path = "../support/simulator.rs"]
mod simulator;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// Seeded choices, for boards that need no shrinking.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
