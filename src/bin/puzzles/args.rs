//! The command line. The comments here are the help text.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use puzzles::loopover::{Effort, Notation, Options};

const EXIT_STATUS: &str = "\
Exit status:
  0  An answer
  1  The answer is no: none exists, none is short enough, or the moves do not solve the board
  2  Bad input, or an interrupted batch
  3  Still open: --shorter-than is undecided; --part, all-shortest or level was stopped; no level
     was found but one may exist; or a batch's output was closed early";

const LEVEL_STATUS: &str = "\
Exit status: 0 for a level, 1 if it is proven that none exists, 2 for bad input, 3 if the search \
was stopped or found no level although one may exist.";

/// Solves Loopover and the rolling-block puzzle
#[derive(Parser)]
#[command(version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub puzzle: Puzzle,
    /// Print one JSON object, errors included
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Puzzle {
    /// Print the fewest holes that stop the block, or -1 if it cannot be stopped
    Block(Block),
    /// Solve, replay or make Loopover boards
    #[command(subcommand)]
    Loopover(Loopover),
}

#[derive(Args)]
pub struct Block {
    /// The board: '.' floor, 'H' hole, 'b' start, '$' goal [default: standard input]
    pub file: Option<PathBuf>,
    /// List the cells to remove: row and column, from 0
    #[arg(long)]
    pub holes: bool,
    /// List the cells where the block stands on a shortest win
    #[arg(long, conflicts_with = "holes")]
    pub route: bool,
    /// Also draw the board, with the holes as X or the route as *
    #[arg(long)]
    pub show: bool,
    /// Read one board a line, and print one JSON result a line
    #[arg(long, conflicts_with = "show")]
    pub batch: bool,
    /// How many boards of a batch to solve at once
    #[arg(long, default_value_t = 1)]
    pub threads: usize,
}

#[derive(Subcommand)]
pub enum Loopover {
    /// Print moves that unscramble the board
    Solve(Solve),
    /// Count the shortest solutions, and print their length, their first moves and some examples
    AllShortest(AllShortest),
    /// Print the best known length after each move of a game, and mark the wasted moves
    Review(Review),
    /// Print the board after some moves
    Apply {
        #[command(flatten)]
        play: Play,
        #[command(flatten)]
        moves: Moves,
        /// Has no effect here: a drag always moves its line by its amount
        #[arg(long)]
        drags: bool,
    },
    /// Print the moves that undo some moves
    Invert {
        #[command(flatten)]
        writing: Writing,
        #[command(flatten)]
        moves: Moves,
        /// Has no effect here: a drag always keeps its amount
        #[arg(long)]
        drags: bool,
    },
    /// Print some moves in another notation
    Convert {
        #[command(flatten)]
        writing: Writing,
        /// The notation to print the moves in
        #[arg(long, value_enum, ignore_case = true, value_name = "NOTATION")]
        to: NotationName,
        #[command(flatten)]
        moves: Moves,
        /// Has no effect here: a drag always keeps its amount
        #[arg(long)]
        drags: bool,
    },
    /// Print the length of some moves if they solve the board
    Check {
        #[command(flatten)]
        play: Play,
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        moves: Moves,
    },
    /// Print a board that takes a given number of moves to solve
    #[command(after_help = LEVEL_STATUS)]
    Level(Level),
    /// Print a random solvable board
    Scramble {
        /// The number of rows, from 2 to 4096
        rows: u32,
        /// The number of columns [default: as many as rows]
        columns: Option<u32>,
        /// The same seed always gives the same board [default: a random seed]
        #[arg(long)]
        seed: Option<u64>,
        /// Make the board by COUNT random shifts, which --json also gives [default: shuffle it]
        #[arg(long, value_name = "COUNT")]
        shifts: Option<usize>,
    },
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub play: Play,
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    pub known: Known,
    /// Ask only whether some solution has fewer than N moves, and exit with 0 for yes, 1 for no and
    /// 3 for undecided
    #[arg(long, value_name = "N")]
    pub shorter_than: Option<usize>,
    /// Split the search for --shorter-than into M parts, and run only part K. The answer is no only
    /// if all M parts say no
    #[arg(
        long,
        value_name = "K/M",
        value_parser = part,
        requires = "shorter_than",
        conflicts_with = "batch"
    )]
    pub part: Option<Part>,
    /// Read one board a line, and print one JSON result a line. A line may be a JSON object
    /// with "board", "target" and "known_moves", and an "id" for the result to repeat
    #[arg(long, conflicts_with = "show")]
    pub batch: bool,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub number: u32,
    pub count: u32,
}

#[derive(Args)]
#[command(mut_arg("effort", |effort| effort.help("Has no effect here: the search is exact")))]
pub struct AllShortest {
    /// The board [default: standard input]
    pub file: Option<PathBuf>,
    /// The most solutions to print; all are counted
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub most: usize,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    pub known: Known,
    /// Read one board a line, and print one JSON result a line, as solve does
    #[arg(long)]
    pub batch: bool,
}

#[derive(Args)]
pub struct Review {
    /// The board that the game began with [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub moves: Moves,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Play {
    /// The board [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    /// Also draw the board after each move
    #[arg(long)]
    pub show: bool,
}

#[derive(Args)]
pub struct Writing {
    /// How moves are written
    #[arg(long, value_enum, ignore_case = true, default_value = "lrud")]
    pub notation: NotationName,
}

impl Writing {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.notation = self.notation.into();
        options
    }
}

#[derive(Args)]
pub struct Reading {
    #[command(flatten)]
    writing: Writing,
    /// Let tiles repeat, as in colours and pictures; solve and check then need a target
    #[arg(long)]
    repeats: bool,
}

impl Reading {
    pub fn options(&self) -> Options {
        let mut options = self.writing.options();
        options.repeats = self.repeats;
        options
    }
}

#[derive(Args)]
pub struct Level {
    /// The solved board [default: standard input]
    pub file: Option<PathBuf>,
    /// The fewest moves that solve the level
    #[arg(long)]
    pub par: usize,
    /// In one version of this program, a seed always gives the same board [default: a random seed]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Count a line moved by any distance as one move
    #[arg(long)]
    pub drags: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NotationName {
    /// L0 L0 U2, or L0x2 U2
    Lrud,
    /// L1 L1 U3: as lrud, but the top row and the left column are 1
    #[value(name = "lrud-from-1")]
    LrudFrom1,
    /// -2R0 -1C2: an amount, R or C, and an index
    RowColumn,
    /// -2R0 1C2: as row-column, but a positive column move is up
    Programmer,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Self {
        match name {
            NotationName::Lrud => Self::Lrud,
            NotationName::LrudFrom1 => Self::LrudFrom1,
            NotationName::RowColumn => Self::RowColumn,
            NotationName::Programmer => Self::Programmer,
        }
    }
}

#[derive(Args)]
pub struct Target {
    /// A file that holds the solved board [default: the tiles in reading order]
    #[arg(long, value_name = "FILE")]
    pub target: Option<PathBuf>,
    /// The text, such as '?', that marks the cells of the target that take any tile
    #[arg(long, value_name = "TILE", allow_hyphen_values = true)]
    wildcard: Option<String>,
    /// Count a line moved by any distance as one move
    #[arg(long)]
    drags: bool,
}

impl Target {
    pub fn options(&self, reading: &Reading) -> Options {
        let mut options = reading.options();
        options.wildcard = self.wildcard.clone().map(String::into_bytes);
        options.drags = self.drags;
        options
    }
}

#[derive(Args)]
pub struct Moves {
    /// The moves, such as "L0 L0 U2"
    #[arg(long, allow_hyphen_values = true, conflicts_with = "moves_file")]
    pub moves: Option<String>,
    /// A file that holds the moves [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub moves_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Search {
    /// From 1 (fastest) to 9 (best), or "shortest" to search until proven
    #[arg(long, default_value = "5", value_parser = effort)]
    effort: Effort,
    /// Stop improving after this long: 2, 0.5, 2s or 500ms; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = duration)]
    time_limit: Duration,
    /// The most threads to use; the moves are the same with any number
    #[arg(long, default_value_t = 1)]
    pub threads: usize,
}

impl Search {
    pub fn added_to(&self, mut options: Options) -> Options {
        options.effort = self.effort;
        options.time_limit = Some(self.time_limit).filter(|limit| !limit.is_zero());
        options.threads = self.threads;
        options
    }
}

#[derive(Args)]
pub struct Known {
    /// Moves that solve the board, or that made it; the solution is never longer than these
    #[arg(
        long,
        value_name = "MOVES",
        allow_hyphen_values = true,
        conflicts_with = "known_moves_file"
    )]
    pub known_moves: Option<String>,
    /// A file that holds the known moves
    #[arg(long, value_name = "FILE")]
    pub known_moves_file: Option<PathBuf>,
}

fn effort(word: &str) -> Result<Effort, &'static str> {
    match word.to_ascii_lowercase().as_str() {
        "fastest" => Some(Effort::FASTEST),
        "default" | "0" => Some(Effort::DEFAULT),
        "best" => Some(Effort::BEST),
        "shortest" | "100" => Some(Effort::SHORTEST),
        level => level.parse().ok().and_then(Effort::level),
    }
    .ok_or("expected 1 to 9, fastest, default, best or shortest")
}

/// Parses `K/M`. The library checks the ranges, but would take an M of 0 to mean an unsplit search.
fn part(word: &str) -> Result<Part, &'static str> {
    let numbers = word
        .split_once('/')
        .and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
    let (number, count) = numbers
        .filter(|&(_, count)| count > 0)
        .ok_or("expected a part from 1 and the number of parts, such as 3/64")?;
    Ok(Part { number, count })
}

fn duration(word: &str) -> Result<Duration, &'static str> {
    let (number, seconds_per_unit) = match word.strip_suffix("ms") {
        Some(number) => (number, 0.001),
        None => (word.strip_suffix('s').unwrap_or(word), 1.0),
    };
    let seconds = number.parse::<f64>().ok().map(|number| number * seconds_per_unit);
    let limit = seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 2 or 0.5, or milliseconds, such as 500ms")?;
    // Zero means no limit, so nothing else may be rounded to it.
    let mut mantissa = number.chars().take_while(|c| !"eE".contains(*c));
    let is_zero = !mantissa.any(|c| ('1'..='9').contains(&c));
    Ok(if is_zero { limit } else { limit.max(Duration::from_nanos(1)) })
}
