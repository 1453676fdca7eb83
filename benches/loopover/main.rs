//! Moves, time and memory on seeded Loopover boards. `docs/performance.md` explains the method.
//!
//! Each argument is a table from `TABLES`, or one row: `ROWSxCOLUMNS` followed by any of
//! `,effort=`, `,boards=`, `,threads=`, `,seed=`, `,ms=` (a time limit), `,shifts=` and `,strays=`.

mod row;

use std::process::Command;

use row::Row;

/// The first two are run if no argument is given.
const TABLES: [(&str, &str); 5] = [
    (
        "small",
        "4x4,effort=100,boards=200 4x4,boards=200 5x5,boards=200 5x5,effort=9,boards=30 \
         6x6,boards=60 6x6,effort=9,boards=20 7x7 8x8 9x9 10x10 4x6 5x8",
    ),
    (
        "large",
        "14x14 20x20 50x50 100x100 100x100,effort=1,boards=100 1000x1000,boards=5 \
         1000x1000,effort=1,boards=5 10x100,effort=1 100x10,effort=1 2x1000,effort=1 \
         4096x4096,effort=1,boards=1",
    ),
    (
        "easy",
        "5x5,shifts=8,boards=200 10x10,shifts=8,boards=200 50x50,shifts=8,boards=200 \
         100x100,strays=3",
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

fn main() {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, row] = &arguments[..]
        && flag == "--row"
    {
        return Row::parse(row).measure();
    }
    // Only `cargo bench` passes this flag. `cargo test --all-targets` runs this program too.
    if arguments.extract_if(.., |argument| argument == "--bench").count() == 0 {
        return;
    }
    if arguments.is_empty() {
        arguments.extend(TABLES[..2].iter().map(|(name, _)| name.to_string()));
    }
    println!("{}", row::HEADING);
    for argument in &arguments {
        let table = TABLES.iter().find(|(name, _)| name == argument);
        for row in table.map_or(&argument[..], |(_, rows)| rows).split(' ') {
            // A process for each row, so that its peak memory is its own.
            let status =
                Command::new(std::env::current_exe().unwrap()).args(["--row", row]).status();
            assert!(status.unwrap().success(), "row {row} failed");
        }
    }
}
