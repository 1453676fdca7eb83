//! Counts and reviews, beside the loops of solves that would answer the same questions.
//!
//! The arguments are any of `counts` and `reviews`, and `seed=` (the first) and `seeds=`.

use std::time::Instant;

use puzzles::loopover::Notation::Lrud;
use puzzles::loopover::{
    Effort, Options, all_shortest, apply, format_moves, invert, random_moves, review, scramble,
    solve,
};

/// Adds the call's milliseconds to `total`.
fn timed<T>(total: &mut f64, call: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = call();
    *total += start.elapsed().as_secs_f64() * 1000.0;
    result
}

fn counts(seeds: std::ops::Range<u64>) {
    let mut shortest = Options::default();
    shortest.effort = Effort::SHORTEST;
    let ([mut proving, mut by_hand, mut counting], mut solutions) = ([0.0; 3], 0);
    for seed in seeds.clone() {
        let board = scramble(4, 4, seed).unwrap();
        let length = timed(&mut proving, || solve(&board, None, &shortest).unwrap().moves.len());
        let mut asking = shortest.clone();
        asking.shorter_than = Some(length);
        let is_nearer = |single: &String| {
            solve(apply(&board, single, Lrud).unwrap(), None, &asking).unwrap().moves.len() < length
        };
        let singles = "LRUD".chars().flat_map(|way| (0..4).map(move |line| format!("{way}{line}")));
        let first_moves = timed(&mut by_hand, || singles.filter(is_nearer).count());
        let all = timed(&mut counting, || all_shortest(&board, None, 10, &shortest).unwrap());
        assert_eq!((all.length, all.first_moves.len()), (length, first_moves));
        solutions += all.count;
    }
    let means = [proving, proving + by_hand, counting, solutions as f64]
        .map(|sum| sum / seeds.clone().count() as f64);
    println!(
        "| Board | Proof, ms | With first moves by solves | all_shortest | Solutions |\n|---|---|---|---|---|"
    );
    println!("| 4x4 | {:.2} | {:.2} | {:.2} | {:.1} |", means[0], means[1], means[2], means[3]);
}

/// A game is a solution from the lowest effort, which goes by stages as a player does, or random moves undone.
fn reviews(seeds: std::ops::Range<u64>) {
    println!(
        "| Board | Moves | Way | ms | Mean best | Proven | Jumps |\n|---|---|---|---|---|---|---|"
    );
    let (options, mut fastest) = (Options::default(), Options::default());
    fastest.effort = Effort::FASTEST;
    for (side, is_by_stages) in [(4, false), (4, true), (5, false), (5, true)] {
        let ([mut alone_ms, mut review_ms], [mut alone, mut together]) =
            ([0.0; 2], [Vec::new(), Vec::new()]);
        for seed in seeds.clone() {
            let mut board = scramble(side, side, seed).unwrap();
            let mut game = solve(&board, None, &fastest).unwrap().text(Lrud).unwrap();
            if !is_by_stages {
                let made = format_moves(
                    &random_moves(side, side, if side == 4 { 40 } else { 68 }, seed).unwrap(),
                    Lrud,
                )
                .unwrap();
                board = apply(apply(&board, &game, Lrud).unwrap(), &made, Lrud).unwrap();
                game = invert(made).unwrap();
            }
            let positions =
                timed(&mut review_ms, || review(&board, None, &game, &options).unwrap().positions);
            together.push(Vec::from_iter(
                positions.iter().map(|position| (position.best, position.lower_bound)),
            ));
            let solve_after = |single| {
                board = apply(&board, single, Lrud).unwrap();
                let found = timed(&mut alone_ms, || solve(&board, None, &options).unwrap());
                (found.moves.len(), found.lower_bound)
            };
            alone.push(Vec::from_iter([""].into_iter().chain(game.split(' ')).map(solve_after)));
        }
        for (way, ms, games) in
            [("a solve of each", alone_ms, alone), ("review", review_ms, together)]
        {
            let (positions, count) = (games.concat(), games.len() as f64);
            let best = positions.iter().map(|&(best, _)| best).sum::<usize>() as f64
                / positions.len() as f64;
            let proven = 100 * positions.iter().filter(|(best, bound)| best == bound).count()
                / positions.len();
            let jumps = games
                .iter()
                .flat_map(|game| game.windows(2))
                .filter(|pair| pair[0].0.abs_diff(pair[1].0) > 1);
            let (moves, jumps) =
                (positions.len() as f64 / count - 1.0, jumps.count() as f64 / count);
            println!(
                "| {side}x{side} | {moves:.0} | {way} | {:.0} | {best:.2} | {proven}% | {jumps:.1} |",
                ms / count
            );
        }
    }
}

fn main() {
    let has = |word| std::env::args().any(|argument| argument == word);
    // Only `cargo bench` passes this flag. `cargo test --all-targets` runs this program too.
    if !has("--bench") {
        return;
    }
    let setting = |name, default: u64| {
        std::env::args().find_map(|word| word.strip_prefix(name)?.parse().ok()).unwrap_or(default)
    };
    let seeds = |default| setting("seed=", 1)..setting("seed=", 1) + setting("seeds=", default);
    if has("counts") || !has("reviews") {
        counts(seeds(200));
    }
    if has("reviews") || !has("counts") {
        reviews(seeds(5));
    }
}
