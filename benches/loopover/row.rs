//! One row of the table: boards of one kind, solved one way.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{Effort, Options, apply, format_moves, scramble, solve};

pub const HEADING: &str = "\
| Board | Effort | Boards | Mean moves | Standard error | 90th percentile | Proven | Mean ms | Most ms | Peak MB |
|---|---|---|---|---|---|---|---|---|---|";

pub struct Row {
    label: String,
    rows: u32,
    columns: u32,
    effort: u64,
    boards: u64,
    /// The first board's. Tuning uses seeds from 1,000,000, so these tables must not.
    seed: u64,
    options: Options,
    /// If above zero, boards are this many random shifts from solved.
    shifts: u64,
    /// If above zero, boards are solved but for a cycle of this many tiles.
    strays: u64,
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
            shifts: 0,
            strays: 0,
        };
        for setting in settings.split_terminator(',') {
            let (name, value) = setting.split_once('=').expect("a setting like effort=9");
            let value = value.parse().unwrap();
            match name {
                "effort" => row.effort = value,
                "boards" => row.boards = value,
                "seed" => row.seed = value,
                "threads" => row.options.threads = value as usize,
                "ms" => row.options.time_limit = Some(Duration::from_millis(value)),
                "shifts" => row.shifts = value,
                "strays" => row.strays = value,
                _ => panic!("unknown setting {name}"),
            }
            if !matches!(name, "effort" | "boards" | "seed") {
                row.label += &format!(", {setting}");
            }
        }
        row.options.effort = Effort::level(row.effort as u32).unwrap_or(Effort::SHORTEST);
        row
    }

    /// Each cell's tile as `scramble` spells it, where `tile` gives its number from 0.
    fn text(&self, tile: impl Fn(u32) -> u32) -> String {
        let (mut text, count) = (String::new(), self.rows * self.columns);
        for cell in 0..count {
            if cell > 0 && cell % self.columns == 0 {
                text.push('\n');
            } else if cell > 0 && count > 26 {
                text.push(' ');
            }
            match count {
                ..=26 => text.push(char::from(b'A' + tile(cell) as u8)),
                _ => text += &(tile(cell) + 1).to_string(),
            }
        }
        text
    }

    fn board(&self, solved: &str, seed: u64) -> String {
        let draw = |index: u64, bound: u32| {
            let mut hasher = DefaultHasher::new();
            (seed, index).hash(&mut hasher);
            (hasher.finish() % u64::from(bound)) as u32
        };
        if self.shifts > 0 {
            let shift = |index| {
                let way = draw(2 * index, 4) as usize;
                let line = draw(2 * index + 1, [self.rows, self.columns][way / 2]);
                format!("{}{line} ", ['L', 'R', 'U', 'D'][way])
            };
            return apply(solved, (0..self.shifts).map(shift).collect::<String>(), Lrud).unwrap();
        }
        if self.strays > 0 {
            let mut tiles: Vec<_> = (0..self.rows * self.columns).collect();
            let cell = |index| draw(index, self.rows * self.columns) as usize;
            (1..self.strays).for_each(|index| tiles.swap(cell(0), cell(index)));
            return self.text(|cell| tiles[cell as usize]);
        }
        scramble(self.rows, self.columns, seed).unwrap()
    }

    pub fn measure(&self) {
        let solved = self.text(|cell| cell);
        let (mut lengths, mut times, mut proven) = (Vec::new(), Vec::new(), 0);
        for seed in self.seed..self.seed + self.boards {
            let board = self.board(&solved, seed);
            let start = Instant::now();
            let solution = solve(&board, None, &self.options).unwrap();
            let moves = format_moves(&solution.moves, Lrud).unwrap();
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            proven += usize::from(solution.moves.len() == solution.lower_bound);
            lengths.push(solution.moves.len() as f64);
            drop(solution);
            assert!(apply(&board, &moves, Lrud).unwrap() == solved, "seed {seed} is not solved");
        }
        let count = self.boards as f64;
        let mean = lengths.iter().sum::<f64>() / count;
        let squares: f64 = lengths.iter().map(|length| (length - mean).powi(2)).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        lengths.sort_by(f64::total_cmp);
        println!(
            "| {} | {} | {count} | {mean:.2} | {error:.2} | {} | {proven} | {:.2} | {:.2} | {:.0} |",
            self.label,
            self.effort,
            lengths[(9 * lengths.len()).div_ceil(10) - 1],
            times.iter().sum::<f64>() / count,
            times.iter().copied().fold(0.0, f64::max),
            peak_megabytes().unwrap_or(f64::NAN),
        );
    }
}

/// The most memory that this process has had resident, texts and replays included. Linux only.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}
