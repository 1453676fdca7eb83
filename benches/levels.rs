//! How often a level is found, proven and beaten. `docs/performance.md` explains.
//!
//! Each argument is a row: a side, followed by any of `,par=`, `,stripes=`, `,speckles=`,
//! `,disc=`, `,in-drags`, `,seed=` (the first), `,seeds=`, and `,rival=`, the effort that tries to beat each
//! level. A value such as `2/3/6` stands for a row with each.

#[path = "../tests/support/families.rs"]
mod families;
#[allow(dead_code)]
#[path = "../tests/support/simulator.rs"]
mod simulator;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use families::Look;
use puzzles::ErrorKind;
use puzzles::loopover::{Effort, Notation, Options, level_with_progress, solve};
use simulator::Grid;

fn measure(row: &str) {
    let value = |name: &str| {
        let setting = row.split(',').find_map(|setting| setting.strip_prefix(name));
        setting.map(|digits| digits.parse::<usize>().unwrap())
    };
    let side = value("").unwrap();
    let look = value("stripes=").map(Look::Stripes).or(value("speckles=").map(Look::Speckles));
    let look = look.or(value("disc=").map(Look::Disc));
    let (par, first) = (value("par=").unwrap_or(2 * side), value("seed=").unwrap_or(1));
    let (seeds, solved) = (value("seeds=").unwrap_or(10), Grid::solved(side, side));
    let target = look.map_or(solved.clone(), |look| look.of(&solved)).text().replace(' ', ",");
    let mut options = Options::default();
    (options.repeats, options.drags) = (look.is_some(), row.contains("in-drags"));
    let [mut found, mut proven, mut beaten] = [0; 3];
    let [mut total, mut most, mut silence] = [Duration::ZERO; 3];
    for seed in first..first + seeds {
        let (start, mut heard) = (Instant::now(), None);
        let made = level_with_progress(&target, par, seed as u64, &options, |_| {
            let last = heard.replace(Instant::now());
            silence = silence.max(last.map_or(Duration::ZERO, |last| last.elapsed()));
            ControlFlow::Continue(())
        });
        (total, most) = (total + start.elapsed(), most.max(start.elapsed()));
        let Ok(made) = made.map_err(|error| assert_eq!(error.kind(), ErrorKind::NotFound)) else {
            continue;
        };
        let is_proven = made.solution.lower_bound == par;
        (found, proven) = (found + 1, proven + usize::from(is_proven));
        if let Some(effort) = value("rival=").filter(|_| !is_proven) {
            let mut options = options.clone();
            options.effort = Effort::level(effort as u32).unwrap();
            options.known_moves = Some(made.solution.text(Notation::Lrud).unwrap().into());
            let rival = solve(&made.board, Some(target.as_bytes()), &options).unwrap();
            beaten += usize::from(rival.moves.len() < par);
        }
    }
    let [mean, most, silence] = [total / seeds as u32, most, silence].map(|time| time.as_millis());
    println!("| {row} | {seeds} | {found} | {proven} | {beaten} | {mean} | {most} | {silence} |");
}

fn rows_of(argument: &str) -> Vec<String> {
    argument.split(',').fold(vec![String::new()], |rows, setting| {
        let (name, values) = setting.split_at(setting.find('=').map_or(0, |at| at + 1));
        let with_each = |row: &String| {
            let comma = if row.is_empty() { "" } else { "," };
            Vec::from_iter(values.split('/').map(|value| format!("{row}{comma}{name}{value}")))
        };
        rows.iter().flat_map(with_each).collect()
    })
}

fn main() {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    // Only `cargo bench` passes this flag. `cargo test --all-targets` runs this program too.
    if arguments.extract_if(.., |argument| argument == "--bench").count() == 0 {
        return;
    }
    if arguments.is_empty() {
        arguments.push("4/5/7/10,stripes=2/4,in-shifts/in-drags,rival=7".into());
    }
    println!("| Row | Seeds | Found | Proven | Beaten | Mean ms | Most ms | Silent ms |");
    println!("|---|---|---|---|---|---|---|---|");
    arguments.iter().flat_map(|argument| rows_of(argument)).for_each(|row| measure(&row));
}
