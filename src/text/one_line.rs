//! A whole board on one line: rows as words, or the cells of a square in reading order.

use super::cells::{SEPARATORS, Split, has_separator, is_number};
use super::forms::are_distinct;
use super::grid::Shape;
use super::rows::{self, Row, is_margin};
use super::{Cells, Grid, Rules, Text};
use crate::error::Result;
use crate::memory::collected;

pub(super) fn read<'a>(text: Text<'a>, rules: Rules, line: &Row<'a>) -> Result<Grid<'a>> {
    let source: &str = &line.text;
    let by_slashes = source.contains('/').then(|| {
        as_rows(text, rules, line, source.split('/').map(|row| row.trim_matches(is_margin)))
    });
    let slash_error = match by_slashes {
        Some(Ok(grid)) => return Ok(grid),
        // A slash that comes only once may be a tile.
        Some(Err(error)) if source.matches('/').nth(1).is_some() => return Err(error),
        other => other.and_then(Result::err),
    };
    let words = || source.split(is_margin).filter(|word| !word.is_empty());
    let are_rows = words().nth(1).is_some()
        && words().all(|word| word.chars().nth(1).is_some())
        && !words().all(is_number);
    let result = match are_rows.then(|| as_rows(text, rules, line, words())) {
        Some(Ok(grid)) => Ok(grid),
        // The words of `1, 2, 3, 4` and of `"A" "B" "C" "D"` are cells.
        Some(Err(error)) if !source.contains([',', ';', '"']) => Err(error),
        _ => as_cells(text, rules, line),
    };
    result.map_err(|error| slash_error.unwrap_or(error))
}

fn as_rows<'a, 'w>(
    text: Text<'a>,
    rules: Rules,
    line: &Row<'a>,
    words: impl Iterator<Item = &'w str>,
) -> Result<Grid<'a>> {
    let rows = rows::collect(text, rules, words.map(|word| line.part(text, word)))?;
    super::forms::table(text, Rules { min_side: 2, ..rules }, &rows)
}

fn as_cells<'a>(text: Text<'a>, rules: Rules, line: &Row<'a>) -> Result<Grid<'a>> {
    if rules.cells != Cells::Distinct {
        return super::forms::table(text, rules, std::slice::from_ref(line));
    }
    let source: &str = &line.text;
    let square = |split| Shape::of_square(text, rules, line, split);
    // A separator that comes only once may be a tile, so a later one gets its turn.
    let mut splits =
        SEPARATORS.into_iter().filter(|&c| has_separator(source, c)).map(Split::Separator);
    let first = if are_distinct(source.chars())? { None } else { splits.next() };
    let shape = match first {
        Some(split) => {
            square(split).or_else(|error| splits.find_map(|split| square(split).ok()).ok_or(error))
        }
        None => square(Split::Characters),
    }?;
    Ok(Grid::new(text, collected([line.part(text, source)?])?, shape))
}
