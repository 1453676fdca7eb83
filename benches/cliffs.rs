//! Looks for cliffs: answers that a neighbouring question beats. `docs/performance.md` explains.
//!
//! The arguments are any of `seed=` (the first case), `cases=`, `threads=`, and `all`, which prints
//! every case and not only the beaten ones.

#[path = "../tests/support/families.rs"]
mod families;
#[allow(dead_code)]
#[path = "../tests/support/simulator.rs"]
mod simulator;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use families::{Dice, Look, Maker};
use puzzles::loopover::{Notation, Options, solve};
use simulator::Grid;

/// The tile of a free cell.
const FREE: usize = usize::MAX;

const MIRROR: &str = "a mirror";

type Drag = (char, usize, usize);

struct Examined {
    length: usize,
    /// The least length that any way of asking gave.
    best: usize,
    is_mirror: bool,
}

#[derive(Clone)]
struct Case {
    board: Grid,
    target: Grid,
    in_drags: bool,
}

impl Case {
    /// The moves, which are replayed, and the lower bound.
    fn solve(&self) -> (Vec<Drag>, usize) {
        let mut options = Options::default();
        (options.repeats, options.drags, options.wildcard) =
            (true, self.in_drags, Some("?".into()));
        let text = |grid: &Grid| grid.text().replace(&FREE.to_string(), "?").replace(' ', ",");
        let found =
            solve(text(&self.board), Some(text(&self.target).as_bytes()), &options).unwrap();
        let read = |word: &str| {
            let (line, amount) = word[1..].split_once('x').unwrap_or((&word[1..], "1"));
            (word.chars().next().unwrap(), line.parse().unwrap(), amount.parse().unwrap())
        };
        let moves =
            Vec::from_iter(found.text(Notation::Lrud).unwrap().split_whitespace().map(read));
        let mut cells = self.after(&moves).board.tiles.into_iter().zip(&self.target.tiles);
        assert!(cells.all(|(tile, &wanted)| tile == wanted || wanted == FREE), "not solved");
        (moves, found.lower_bound)
    }

    fn after(&self, moves: &[Drag]) -> Self {
        let mut case = self.clone();
        moves.iter().for_each(|&(way, line, amount)| case.board.drag(way, line, amount));
        case
    }

    /// The length of some moves, and then a fresh solve.
    fn by_way_of(&self, moves: &[Drag]) -> usize {
        moves.len() + self.after(moves).solve().0.len()
    }
}

fn transposed(grid: &Grid) -> Grid {
    let (rows, columns) = (grid.rows(), grid.columns);
    let tile = |cell: usize| grid.tiles[cell % rows * columns + cell / rows];
    Grid { columns: rows, tiles: (0..rows * columns).map(tile).collect() }
}

fn shape(dice: &mut Dice) -> (usize, usize) {
    let side =
        dice.pick(&[5, 6, 7, 8, 10, 12, 14, 17, 20, 22, 26, 30, 40, 50, 64, 80, 130, 200, 300]);
    let (rows, columns) = match dice.below(6) {
        0 => dice.pick(&[(3, 60), (2, 150), (3, 700), (2, 20), (4, 30), (5, 100)]),
        1 | 2 => (side, 5 + dice.below(side - 4)),
        _ => (side, side),
    };
    dice.pick(&[(rows, columns), (columns, rows)])
}

/// A board of distinct tiles, and the name of what made it.
fn scrambled(maker: Maker, dice: &mut Dice) -> (Maker, &'static str) {
    let (rows, columns, few) = (maker.grid.rows(), maker.grid.columns, 1 + dice.below(6));
    match dice.below(6) {
        0 => (maker.shifts(few), "a few shifts"),
        1 => (maker.drags(few, usize::MAX), "a few drags"),
        2 => (maker.shifts(rows.min(columns)), "a shift for each line"),
        3 => (maker.sweep(dice.below(2) == 0), "a drag of each line"),
        4 => (maker.shuffle(|_, _| true), "a shuffle"),
        _ => (maker.mirror(dice.below(3)), MIRROR),
    }
}

/// Prints the case if it is beaten or `is_wanted`.
fn examine(seed: u64, is_wanted: bool) -> Examined {
    let dice = &mut Dice(seed);
    let ((rows, columns), colours) = (shape(dice), 2 + dice.below(8));
    let looks = [Look::Speckles, Look::Patches, Look::Stripes, Look::Rings].map(|of| of(colours));
    let look = Some(dice.pick(&looks)).filter(|_| dice.below(2) == 0);
    let (maker, making) = scrambled(Maker::new(rows, columns, seed), dice);
    let draw = |grid: &Grid| look.map_or(grid.clone(), |look| look.of(grid));
    let (board, target) = (draw(&maker.grid), draw(&Grid::solved(rows, columns)));
    let whole = Case { board, target, in_drags: dice.below(2) == 0 };
    let (part, percent) = (dice.pick(&["all", "all", "half", "some"]), 10 + dice.below(81));
    let mut case = whole.clone();
    for (cell, tile) in case.target.tiles.iter_mut().enumerate() {
        let is_free = part == "half" && 2 * (cell / columns) >= rows
            || part == "some" && dice.below(100) >= percent;
        *tile = if is_free { FREE } else { *tile };
    }

    let start = Instant::now();
    let ((moves, lower_bound), ms) = (case.solve(), start.elapsed().as_millis());
    let mut ways = vec![(moves.len(), "itself")];
    if is_beaten((moves.len(), lower_bound)) {
        let known = if case.in_drags { merged(&maker.drags) } else { maker.known() };
        ways.extend((!maker.drags.is_empty()).then_some((known, "the known moves")));
        ways.extend((part != "all").then(|| (whole.by_way_of(&[]), "the whole target")));
        let in_shifts = Case { in_drags: false, ..case.clone() };
        ways.extend(case.in_drags.then(|| (merged(&in_shifts.solve().0), "shifts")));
        let (board, target) = (transposed(&case.board), transposed(&case.target));
        ways.push((Case { board, target, ..case }.by_way_of(&[]), "the transpose"));
        let shift = Maker::new(rows, columns, !seed).shifts(1).drags;
        ways.push((case.by_way_of(&shift), "a shift first"));
        ways.push((case.by_way_of(&moves[..moves.len() / 3]), "its first third"));
    }
    let (length, (best, way)) = (moves.len(), *ways.iter().min_by_key(|way| way.0).unwrap());
    if is_wanted || is_beaten((length, best)) {
        let look = look.map_or("distinct".into(), |look| format!("{look:?}"));
        let part = if part == "some" { format!("{percent}%") } else { part.into() };
        let measure = if case.in_drags { "drags" } else { "shifts" };
        println!(
            "| {seed} | {rows}x{columns}, {look} | {making} | {part}, in {measure} \
             | {length} | {ms} | {best} | {way} |"
        );
    }
    Examined { length, best, is_mirror: making == MIRROR }
}

/// The number of drags, if neighbouring moves of one line count as one.
fn merged(moves: &[Drag]) -> usize {
    let lines = moves.iter().filter(|drag| drag.2 > 0).map(|drag| ("LR".contains(drag.0), drag.1));
    Vec::from_iter(lines).chunk_by(PartialEq::eq).count()
}

fn is_beaten((length, other): (usize, usize)) -> bool {
    10 * length > 11 * other + 20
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
    let (next, count) = (AtomicU64::new(setting("seed=", 1)), setting("cases=", 1000));
    let end = setting("seed=", 1) + count;
    println!("| Seed | Board | Made by | Asked | Moves | ms | Best | By |\n{}|", "|---".repeat(8));
    let work = || {
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(seeds.take_while(|&seed| seed < end).map(|seed| examine(seed, has("all"))))
    };
    let mut beaten: Vec<_> = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..setting("threads=", 2)).map(|_| scope.spawn(work)));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    beaten.retain(|case| is_beaten((case.length, case.best)));
    println!("\nOf {count} cases:");
    for (is_mirror, kind) in [(true, "mirror images"), (false, "others")] {
        let cases = Vec::from_iter(beaten.iter().filter(|case| case.is_mirror == is_mirror));
        let twice = cases.iter().filter(|case| case.length > 2 * case.best).count();
        println!("{} {kind} are beaten, {twice} of them by over twice.", cases.len());
    }
}
