//! Lines that look like a title or a size, and the start of a game ID.

use super::cells::{SEPARATORS, unquoted};
use super::numbers::is_number;
use super::spaces::{is_margin, is_space};

/// What a line is, if it is not a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Title,
    Size { rows: usize, columns: Option<usize> },
}

impl Heading {
    /// The heading that `line` looks like, if any. The line may still turn out to be a row.
    pub(super) fn of(line: &str) -> Option<Self> {
        // A spreadsheet pads a heading with empty cells, and may quote it.
        let mut unpadded = line;
        loop {
            unpadded = unpadded.trim_end_matches(|c| is_margin(c) || SEPARATORS.contains(&c));
            match unpadded.strip_suffix("\"\"").filter(|rest| rest.ends_with(SEPARATORS)) {
                Some(rest) => unpadded = rest,
                None => break,
            }
        }
        let title = unquoted(unpadded);
        if line.starts_with("# ") || title.starts_with("# ") || title.ends_with(':') {
            return Some(Self::Title);
        }
        // Between spaces, a comma or a semicolon is a tile.
        if line.split(is_space).any(|word| matches!(word, "," | ";")) {
            return None;
        }
        let words = unpadded.split(|c| is_margin(c) || SEPARATORS.contains(&c));
        let mut numbers = words.filter(|word| !word.is_empty()).map(|word| {
            let word = word.trim_matches('"');
            is_number(word).then(|| word.parse().unwrap_or(usize::MAX))
        });
        // A size line is one or two numbers, and nothing else.
        let rows = numbers.next()??;
        let columns = match numbers.next() {
            Some(number) => Some(number?),
            None => None,
        };
        numbers.next().is_none().then_some(Self::Size { rows, columns })
    }
}

/// The rows and columns in `WxH` or `WxHmN`, which starts a game ID of Simon Tatham's Sixteen.
pub(super) fn game_size(start: &str) -> Option<(usize, usize)> {
    let (size, shuffles) = start.split_once('m').unwrap_or((start, "0"));
    let (width, height) = size.split_once('x')?;
    let side = |digits: &str| digits.parse().unwrap_or(usize::MAX);
    [width, height, shuffles].into_iter().all(is_number).then(|| (side(height), side(width)))
}
