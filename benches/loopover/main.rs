//! Moves, time and memory on seeded Loopover boards. `docs/performance.md` explains the method.
//!
//! Each argument is a table from `TABLES` or `rows_of`, or one row: `ROWSxCOLUMNS` followed by any
//! of `,effort=`, `,boards=`, `,threads=`, `,seed=`, `,ms=` (a time limit), `,in-drags`, and the
//! steps that `boards::step` names, such as `,shifts=40`. `,known` tells the solver those steps. A
//! `Look` such as `,stripes=4` makes tiles repeat, a `Mask` such as `,corner=3` frees the other
//! cells, and `,below=` asks whether fewer moves will do. `,without=` switches off one method.
//!
//! With the argument `ablate`, each row is solved without each method in turn.

mod boards;
#[path = "../../tests/support/families.rs"]
mod families;
mod row;
#[allow(dead_code)]
#[path = "../../tests/support/simulator.rs"]
mod simulator;

use std::process::Command;

use puzzles::loopover::METHOD_NAMES;
use row::Row;

/// The first two are run if no argument is given.
const TABLES: &[(&str, &str)] = &[
    (
        "small",
        "4x4,effort=100,boards=200 4x4,boards=200 5x5,boards=200 5x5,effort=9,boards=10 \
         6x6,boards=60 6x6,effort=9,boards=5 7x7 8x8 9x9 10x10 4x6 5x8",
    ),
    (
        "large",
        "14x14 20x20 50x50 100x100 100x100,effort=1,boards=100 1000x1000,boards=5 \
         1000x1000,effort=1,boards=5 10x100,effort=1 100x10,effort=1 2x1000,effort=1 \
         4096x4096,effort=1,boards=1",
    ),
    ("thin", "2x17 17x2 4x17 17x4 8x17 17x8 2x25 25x2 3x21 21x3 2x60 4x60"),
    (
        "middle",
        "15x15 16x16 18x18 17x17,effort=9,boards=4 20x20,effort=9,boards=4 24x24,effort=9,boards=4",
    ),
    (
        "proofs",
        "3x4,effort=100,boards=1000 3x4,effort=100,boards=1000,in-drags 4x4,effort=100,boards=1000 \
         4x4,effort=100,boards=1000,in-drags 4x5,effort=100,boards=7 5x5,effort=100,boards=7,below=20",
    ),
    (
        "exact",
        "5x5,speckles=2 5x5,stripes=2 56x56,first=2,boards=10 6x6,speckles=2,effort=100,boards=10 \
         6x6,stripes=2,effort=100,boards=10 7x7,speckles=3,shifts=10,effort=100,boards=10 \
         7x7,speckles=3,drags=7,effort=100,boards=10,in-drags",
    ),
    (
        "scrambled",
        "5x5,shifts=8,boards=200 10x10,shifts=40 16x16,shifts=64 20x20,shifts=80 50x50,shifts=100 \
         100x100,shifts=100 50x50,shifts=200,effort=7,boards=10 \
         100x100,shifts=300,effort=7,boards=10 30x80,shifts=150,boards=10 \
         300x300,shifts=2,effort=2 300x300,shifts=30 1000x1000,shifts=10,boards=5 \
         4096x4096,drags=5,effort=2,boards=1 10x10,drags=20 20x20,drags=40 50x50,drags=50 \
         20x60,drags=40,boards=10 100x100,drags=100,boards=10 \
         16x16,shifts=200,boards=10 30x30,shifts=300,boards=10 50x50,shifts=500,boards=10",
    ),
    (
        "lines",
        "20x20,slide 100x100,slide 100x100,sweeps=1 20x20,sweeps=2 100x100,sweeps=2 \
         50x50,parity 31x64,parity",
    ),
    (
        "parts",
        "100x100,strays=3 1000x1000,strays=3,boards=10 100x100,strays=300,boards=10 \
         100x100,rows=1 1000x1000,rows=1,boards=5 50x50,rows=3 100x100,rows=3 100x100,cross=1 \
         100x100,block=20 100x100,rows=50,boards=10 100x100,shifts=20,strays=5,boards=10 \
         100x100,rows=1,shifts=20,boards=10 100x100,slide,strays=5,boards=10",
    ),
    (
        "known",
        "10x10,shifts=300,known 20x20,shifts=300,known 20x20,shifts=300,boards=10 \
         10x10,wander=300,known 20x20,wander=300,known 20x20,wander=300,known,effort=1",
    ),
    (
        "repeats",
        "4x4,stripes=4 5x5,stripes=5 10x10,stripes=2 10x10,stripes=10 20x20,stripes=4 \
         10x10,speckles=4 4x4,stripes=4,effort=100 4x4,speckles=8,effort=100 \
         4x4,speckles=15,effort=100,boards=10 100x100,stripes=4,effort=1 \
         100x100,speckles=4,effort=1 1000x1000,speckles=4,effort=1,boards=5 \
         50x50,speckles=4,shifts=10",
    ),
    (
        "pictures",
        "100x100,stripes=2,shifts=2 300x300,rings=4,shifts=2 100x100,rings=4,shifts=10 \
         32x32,checks=2,shifts=10 20x20,speckles=4,shifts=30 20x20,speckles=2,shifts=30 \
         50x50,speckles=4,shifts=50 20x20,patches=4,shifts=30 50x50,patches=4,shifts=50 \
         30x70,rings=3,shifts=30 40x40,disc=60,nudged,boards=1 100x100,disc=60,nudged,boards=1",
    ),
    (
        "shuffled",
        "14x14,quadrants 20x20,quadrants 30x30,quadrants 40x40,quadrants 40x40,stripes=2 \
         40x40,disc=70 40x40,stripes=4 20x20,speckles=4",
    ),
    (
        "colours",
        "10x10,quadrants 10x10,speckles=4 14x14,speckles=4 20x20,stripes=2 20x20,disc=70 \
         30x30,disc=70 20x20,speckles=2 30x30,speckles=2 \
         16x16,square=8,scatter=8 20x20,square=10,scatter=10",
    ),
    (
        "murals",
        "100x100,quadrants,boards=3 240x240,quadrants,boards=3 300x300,disc=70,boards=3 \
         300x300,rings=4,boards=3 500x500,uprights=3,boards=3 1000x1000,quadrants,boards=1 \
         1000x1000,patches=4,boards=1",
    ),
    (
        "neighbours",
        "300x300,shifts=3,first=45000 100x100,shifts=3,first=5000 40x40,shifts=3,first=800 \
         50x50,shifts=50,first=1250 30x30,patches=2,first=450,in-drags 700x3,speckles=2,sweep=1 \
         3x1000,speckles=2,sweep=0,in-drags 2x4096,speckles=2,drags=5,in-drags \
         22x22,mirror=0,boards=1,in-drags 6x6,mirror=2,boards=1 5x5,mirror=2,boards=1 \
         5x5,mirror=0,boards=1,in-drags",
    ),
    (
        "free",
        "30x30,first=1 4x4,first=8,effort=100,boards=200 5x5,corner=3 10x10,corner=5 \
         20x20,first=20 50x50,first=50 50x50,corner=5 20x30,scattered=20",
    ),
    (
        "efforts",
        "5x5,effort=1 5x5,effort=3 5x5,effort=4 5x5,effort=7 \
         6x6,effort=1 6x6,effort=3 6x6,effort=4 6x6,effort=7 \
         10x10,effort=1 20x20,effort=1 50x50,effort=1",
    ),
    (
        "threads",
        "5x5,effort=9,boards=4,threads=1 5x5,effort=9,boards=4,threads=2 \
         5x5,effort=100,boards=5,ms=3000",
    ),
];

const DRAGS: &str = "4x4,effort=100,boards=200 5x5,boards=100 6x6 8x8 10x10 14x14 20x20 50x50,boards=10 \
    100x100,boards=10 1000x1000,effort=1,boards=3 4096x4096,effort=1,boards=1 \
    10x10,drags=15 20x20,drags=30 50x50,drags=50 20x20,speckles=4,drags=20 \
    1000x1000,drags=10,boards=3 100x100,slide 100x100,sweeps=2 100x100,strays=3 100x100,rows=1";

/// Each of the first list with each of the next, and so on. It is for memory and silence.
const EXTREMES: [&[&str]; 5] = [
    &["2x4096", "4096x3", "32x4096", "1000x1000", "4096x4096"],
    &["", ",stripes=4", ",uprights=2", ",speckles=500"],
    &["", ",in-drags", ",corner=2", ",scattered=50,in-drags"],
    &["", ",shifts=6", ",shifts=6,known"],
    &[",effort=1,boards=1", ",effort=5,boards=1", ",effort=8,boards=1"],
];

fn crossed(lists: &[&[&str]]) -> Vec<String> {
    lists.iter().fold(vec![String::new()], |rows, list| {
        rows.iter().flat_map(|row| list.iter().map(move |more| format!("{row}{more}"))).collect()
    })
}

/// The rows that an argument stands for. Two long tables are there to be plotted. Settings after a
/// table's name, as in `free,in-drags`, go to each of its rows.
fn rows_of(argument: &str) -> Vec<String> {
    if let Some((name, settings)) = argument.split_once(',') {
        return rows_of(name).iter().map(|row| format!("{row},{settings}")).collect();
    }
    let sides = |side| {
        let kinds = [(2, ""), (4, ""), (8, ""), (side, ""), (side, ",in-drags")];
        kinds.map(|(rows, more)| format!("{rows}x{side},boards=4{more}"))
    };
    let shifts = |side: usize| {
        [1, 2, 4, 6, 8, 10, 12, 16, 32, 64]
            .map(|halves| format!("{side}x{side},shifts={},boards=4", side * halves / 2))
    };
    let table = TABLES.iter().find(|(name, _)| *name == argument);
    match argument {
        "sides" => (2..=32).flat_map(sides).collect(),
        "shifts" => [10, 20, 50].into_iter().flat_map(shifts).collect(),
        "extremes" => crossed(&EXTREMES),
        "drags" => crossed(&[&Vec::from_iter(DRAGS.split(' ')), &[",in-drags"]]),
        _ => table.map_or(argument, |(_, rows)| rows).split(' ').map(String::from).collect(),
    }
}

/// Prints each row's mean length, and that without each method whose absence changes it.
fn ablate(rows: impl Iterator<Item = String>) {
    println!("| Row | Mean moves | Without a method |\n|---|---|---|");
    for row in rows {
        let with_all = Row::parse(&row).measure().mean_length;
        let changes = METHOD_NAMES.iter().filter_map(|method| {
            let without = Row::parse(&format!("{row},without={method}")).measure().mean_length;
            let percent = 100.0 * (without / with_all - 1.0);
            (without != with_all).then(|| format!("{method} {without:.1} ({percent:+.1}%)"))
        });
        println!("| {row} | {with_all:.1} | {} |", Vec::from_iter(changes).join(", "));
    }
}

fn main() {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, row] = &arguments[..]
        && flag == "--row"
    {
        return println!("{}", Row::parse(row).measure().line);
    }
    // Only `cargo bench` passes this flag. `cargo test --all-targets` runs this program too.
    if arguments.extract_if(.., |argument| argument == "--bench").count() == 0 {
        return;
    }
    if arguments.extract_if(.., |argument| argument == "ablate").count() > 0 {
        return ablate(arguments.iter().flat_map(|argument| rows_of(argument)));
    }
    if arguments.is_empty() {
        arguments.extend(TABLES[..2].iter().map(|(name, _)| name.to_string()));
    }
    println!("{}", row::HEADING);
    for argument in &arguments {
        for row in rows_of(argument) {
            // A process for each row, so that its peak memory is its own.
            let status =
                Command::new(std::env::current_exe().unwrap()).args(["--row", &row]).status();
            assert!(status.unwrap().success(), "row {row} failed");
        }
    }
}
