//! Watches the race.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::strategy::METHODS;
use super::{
    Effort, Notation, Options, Solution, apply_with, check, format_moves, random_moves, scramble,
    solve, solve_into,
};

/// The methods that take the lead on a board of the table, made as `c_tests/seeded.c` makes it.
fn methods(numbers: &[usize]) -> String {
    let &[rows, columns, colours, reversed, slid, shifts, is_known, drags, wanted] = numbers else {
        panic!("the table has other columns");
    };
    let text = |reversed: usize, slid: usize, wanted: usize| {
        let flipped = |cell| if cell < reversed { reversed - 1 - cell } else { cell };
        let tile = |cell| flipped((cell + slid * columns) % (rows * columns));
        let colour = |tile: usize| if colours == 0 { tile } else { tile * tile / 7 % colours };
        let end = |cell| if (cell + 1) % columns == 0 { '\n' } else { ',' };
        let spelt = |cell| {
            if wanted > 0 && cell >= wanted { "?".into() } else { colour(tile(cell)).to_string() }
        };
        String::from_iter((0..rows * columns).map(|at| format!("{}{}", spelt(at), end(at))))
    };
    let moves = random_moves(rows as u32, columns as u32, shifts, 1).unwrap();
    let moves = format_moves(&moves, Notation::Lrud).unwrap();
    let mut options = Options { repeats: colours > 0, drags: drags == 1, ..Options::default() };
    let board = apply_with(text(reversed, slid, 0), &moves, &options).unwrap();
    options.known_moves = (is_known == 1).then(|| moves.into());
    options.wildcard = (wanted > 0).then(|| "?".into());
    let mut leaders = Vec::new();
    let watch = &mut |name, is_better| {
        leaders.extend((is_better && leaders.last() != Some(&name)).then_some(name));
    };
    let go_on = &mut |_| ControlFlow::Continue(());
    solve_into::<Solution>(
        board.as_bytes(),
        Some(text(0, 0, wanted).as_bytes()),
        &options,
        go_on,
        watch,
    )
    .unwrap();
    leaders.join(", ")
}

#[test]
fn the_plan_is_as_its_table_says_and_every_method_wins_somewhere() {
    let table = include_str!("../../c_tests/plan.h");
    let change = |line: &&str| {
        let numbers = &line[1..line.find('"').unwrap()];
        let values =
            numbers.trim().split_terminator(',').map(|value| value.trim().parse().unwrap());
        let now = format!("{{{numbers}\"{}\"}},\n", methods(&Vec::from_iter(values)));
        if now.trim() == *line { String::new() } else { now }
    };
    let lines = Vec::from_iter(table.lines().filter(|line| line.starts_with('{')));
    let changed: String = std::thread::scope(|scope| {
        let jobs = Vec::from_iter(lines.iter().map(|line| scope.spawn(move || change(line))));
        jobs.into_iter().map(|job| job.join().unwrap()).collect()
    });
    assert!(changed.is_empty(), "these lines have changed:\n{changed}");
    let names = METHODS.iter().map(|row| row.name);
    let idle = Vec::from_iter(names.filter(|name| {
        !["\"", ", "].iter().any(|before| table.contains(&format!("{before}{name}\"")))
    }));
    assert!(idle.is_empty(), "no board in the table is won by {idle:?}");
}

/// Past the last effort, a search for the shortest goes on with rounds of the same work.
#[test]
#[ignore = "takes a minute"]
fn the_late_rounds_of_a_search_for_the_shortest_keep_a_true_solution() {
    let board = scramble(2, 13, 1).unwrap();
    let at = |effort| Options { effort, threads: 2, ..Options::default() };
    let proofs = Cell::new(0);
    let watch = &mut |name, _| proofs.set(proofs.get() + u32::from(name == "proof"));
    // The proof has its first turn in round 4, so its seventh ends round 10.
    let go_on =
        &mut |_| if proofs.get() < 7 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let late = solve_into::<Solution>(board.as_bytes(), None, &at(Effort::SHORTEST), go_on, watch)
        .unwrap();
    let early = solve(&board, None, &at(Effort::DEFAULT)).unwrap();
    assert!(late.stopped && proofs.get() >= 7);
    assert!(late.moves.len() <= early.moves.len() && late.lower_bound >= early.lower_bound);
    let moves = late.text(Notation::Lrud).unwrap();
    assert_eq!(check(&board, None, moves, Notation::Lrud), Ok(late.moves.len() as u64));
}
