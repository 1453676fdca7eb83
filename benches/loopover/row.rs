//! One row of the table: boards of one kind, solved one way.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{Effort, METHOD_NAMES, Options, apply_with, solve_with_progress};

use crate::boards::{self, Level, Mask, cells};
use crate::families::Look;

pub const HEADING: &str = "\
| Board | Effort | Boards | Known | Mean moves | Standard error | Most moves | Proven | Mean ms | Most ms | Silent ms | Peak MB | Mean bound |
|---|---|---|---|---|---|---|---|---|---|---|---|---|";

pub struct Row {
    label: String,
    rows: usize,
    columns: usize,
    effort: u64,
    boards: u64,
    /// The first board's. Tuning uses seeds from 1,000,000, so these tables must not.
    seed: u64,
    options: Options,
    /// How the boards are made from a solved one.
    steps: Vec<(String, usize)>,
    look: Option<Look>,
    mask: Option<Mask>,
    /// Whether the solver is told the moves that made the board.
    is_told: bool,
}

pub struct Measured {
    pub mean_length: f64,
    /// The row's line of the table under `HEADING`.
    pub line: String,
}

impl Row {
    pub fn parse(text: &str) -> Self {
        let (shape, settings) = text.split_once(',').unwrap_or((text, ""));
        let (rows, columns) = shape.split_once('x').expect("a table's name, or a shape like 5x5");
        let mut row = Self {
            label: shape.into(),
            rows: rows.parse().unwrap(),
            columns: columns.parse().unwrap(),
            effort: 5,
            boards: 30,
            seed: 1,
            options: Options::default(),
            steps: Vec::new(),
            look: None,
            mask: None,
            is_told: false,
        };
        for setting in settings.split_terminator(',') {
            let (name, value) = setting.split_once('=').unwrap_or((setting, "1"));
            if name == "without" {
                let method = METHOD_NAMES.iter().copied().find(|&method| method == value);
                row.options.without_method = Some(method.expect("one of METHOD_NAMES"));
                row.label += &format!(", without {value}");
                continue;
            }
            let value = value.parse().unwrap();
            match name {
                "effort" => row.effort = value,
                "boards" => row.boards = value,
                "seed" => row.seed = value,
                "threads" => row.options.threads = value as usize,
                "ms" => row.options.time_limit = Some(Duration::from_millis(value)),
                "stripes" => row.look = Some(Look::Stripes(value as usize)),
                "uprights" => row.look = Some(Look::Uprights(value as usize)),
                "speckles" => row.look = Some(Look::Speckles(value as usize)),
                "rings" => row.look = Some(Look::Rings(value as usize)),
                "checks" => row.look = Some(Look::Checks(value as usize)),
                "patches" => row.look = Some(Look::Patches(value as usize)),
                "quadrants" => row.look = Some(Look::Quadrants),
                "disc" => row.look = Some(Look::Disc(value as usize)),
                "square" => row.look = Some(Look::Square(value as usize)),
                "first" => row.mask = Some(Mask::First(value as usize)),
                "corner" => row.mask = Some(Mask::Corner(value as usize)),
                "scattered" => row.mask = Some(Mask::Scattered(value as usize)),
                "in-drags" => row.options.drags = true,
                "below" => row.options.shorter_than = Some(value as usize),
                "known" => row.is_told = true,
                _ => row.steps.push((name.into(), value as usize)),
            }
            if !matches!(name, "effort" | "boards" | "seed") {
                row.label += &format!(", {setting}");
            }
        }
        row.options.effort = Effort::level(row.effort as u32).unwrap_or(Effort::SHORTEST);
        row.options.repeats = row.look.is_some();
        row.options.wildcard = row.mask.map(|_| "?".into());
        row
    }

    /// Solves the row's boards, and replays each solution.
    pub fn measure(&self) -> Measured {
        let (mut lengths, mut times, mut proven) = (Vec::new(), Vec::new(), 0);
        let (mut known, mut silence) = (Some(0), Duration::ZERO);
        let (mut peak, mut bounds) = (f64::NAN, 0);
        for seed in self.seed..self.seed + self.boards {
            let Level { board, target, history } =
                boards::make(self.rows, self.columns, &self.steps, self.look, seed);
            known = known
                .zip(history.as_ref())
                .map(|(sum, history)| sum + history.1[usize::from(self.options.drags)]);
            let mut options = self.options.clone();
            options.known_moves = history.filter(|_| self.is_told).map(|history| history.0.into());
            let target = self.mask.map_or(target.clone(), |mask| mask.on(&target, seed));
            let given = (options.repeats || self.mask.is_some()).then_some(target.as_bytes());
            let mut heard = None;
            let mut listen = || {
                let last = heard.replace(Instant::now());
                silence = silence.max(last.map_or(Duration::ZERO, |last| last.elapsed()));
                ControlFlow::Continue(())
            };
            forget_peak();
            let start = Instant::now();
            let solution = solve_with_progress(&board, given, &options, |_| listen()).unwrap();
            let _ = listen();
            peak = peak.max(peak_megabytes().unwrap_or(f64::NAN));
            let moves = solution.text(Lrud).unwrap();
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            proven += usize::from(solution.moves.len() == solution.lower_bound);
            lengths.push(solution.moves.len() as f64);
            bounds += solution.lower_bound;
            drop(solution);
            let after = apply_with(&board, &moves, &options).unwrap();
            let mut pairs = cells(&after).zip(cells(&target));
            assert!(
                pairs.all(|(tile, wanted)| wanted == tile || wanted == "?"),
                "seed {seed} is not solved"
            );
        }
        let count = self.boards as f64;
        let mean = lengths.iter().sum::<f64>() / count;
        let squares: f64 = lengths.iter().map(|length| (length - mean).powi(2)).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        lengths.sort_by(f64::total_cmp);
        let line = format!(
            "| {} | {} | {count} | {} | {mean:.2} | {error:.2} | {} | {proven} | {:.2} | {:.2} | {} | {peak:.0} | {:.2} |",
            self.label,
            self.effort,
            known.map_or(String::new(), |sum| format!("{:.2}", sum as f64 / count)),
            lengths[lengths.len() - 1],
            times.iter().sum::<f64>() / count,
            times.iter().copied().fold(0.0, f64::max),
            silence.as_millis(),
            bounds as f64 / count,
        );
        Measured { mean_length: mean, line }
    }
}

/// Leaves the making of a board out of the peak.
fn forget_peak() {
    let _ = std::fs::write("/proc/self/clear_refs", "5");
}

/// The most memory that this process has had resident since then, texts included. Linux only.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}
