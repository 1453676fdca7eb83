//! Lists and strings, as programs write them.

use super::code::{after_arguments, after_call, after_new};
use super::source::Text;
use super::spaces::is_blank;
use super::strings;
use crate::error::{Quoted, Result};

/// How deep lists may nest: rows, then cells.
const MAX_DEPTH: usize = 2;

/// One item of a list. Each holds its inside, without quotes or brackets.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    String(&'a str),
    Bare(&'a str),
    List(&'a str),
}

/// The text from its list's first bracket, if it starts with a list.
fn opening<'a>(text: Text<'_>, source: &'a str) -> Option<&'a str> {
    let unwrapped = text.is_code.then(|| after_call(source).or_else(|| after_new(source)));
    Some(unwrapped.flatten().unwrap_or(source)).filter(|list| list.starts_with(['[', '{']))
}

pub(super) fn starts_list(text: Text<'_>, source: &str) -> bool {
    opening(text, source).is_some()
}

/// Whether the text starts with a list whose first item is a string.
pub(super) fn starts_list_of_strings(text: Text<'_>, source: &str) -> bool {
    opening(text, source)
        .is_some_and(|list| list[1..].trim_start_matches(is_blank).starts_with(['"', '\'']))
}

/// Splits a text that starts with a list into the inside of that list and what follows it.
fn split_list<'a>(text: Text<'a>, source: &'a str) -> Result<(&'a str, &'a str)> {
    let (inside, rest) = split_brackets(text, opening(text, source).unwrap_or(source))?;
    if after_call(source).is_none() {
        return Ok((inside, rest));
    }
    let cause = "expected ')' after the array's list, or a dtype and then ')'";
    Ok((inside, after_arguments(rest).ok_or_else(|| text.fault(text.offset(rest), cause))?))
}

/// Splits a text that starts with a bracket into what the brackets enclose and what follows them.
fn split_brackets<'a>(text: Text<'a>, source: &'a str) -> Result<(&'a str, &'a str)> {
    // The bracket that will close each open list.
    let mut closers = [0; MAX_DEPTH];
    let mut depth = 0;
    let mut at = 0;
    let mut starts_item = true;
    while let Some(character) = source[at..].chars().next() {
        let here = text.offset(source) + at;
        match character {
            '[' | '{' if depth == closers.len() => {
                return Err(text.fault(here, "lists nest two deep at most: rows, then cells"));
            }
            '[' | '{' => {
                closers[depth] = if character == '[' { b']' } else { b'}' };
                depth += 1;
            }
            ']' | '}' => {
                depth -= 1;
                if closers[depth] != character as u8 {
                    let expected = char::from(closers[depth]);
                    return Err(text
                        .fault(here, format_args!("found '{character}'; expected '{expected}'")));
                }
                if depth == 0 {
                    return Ok((&source[1..at], &source[at + 1..]));
                }
            }
            '"' | '\'' if starts_item => at += split_string(text, &source[at..])?.0.len() + 1,
            _ => {}
        }
        starts_item = matches!(character, '[' | '{' | ',')
            || is_blank(character) && (starts_item || !text.has_commas);
        at += character.len_utf8();
    }
    Err(text.fault(text.offset(source), "this list is never closed; expected a closing bracket"))
}

pub(super) fn split_string<'a>(text: Text<'a>, source: &'a str) -> Result<(&'a str, &'a str)> {
    strings::split_string(source).ok_or_else(|| {
        text.fault(text.offset(source), "this string is never closed; expected a closing quote")
    })
}

/// The inside of the list that makes up all of `source`.
pub(super) fn whole_list<'a>(text: Text<'a>, source: &'a str) -> Result<&'a str> {
    let (inside, rest) = split_list(text, source)?;
    let rest = rest.trim_matches(is_blank);
    if rest.is_empty() {
        return Ok(inside);
    }
    let cause = format_args!("found {} after the list; expected nothing more", Quoted(rest));
    Err(text.fault(text.offset(rest), cause))
}

/// The items of a list's inside. A comma may follow the last.
pub(super) fn items<'a>(
    text: Text<'a>,
    mut rest: &'a str,
) -> impl Iterator<Item = Result<Item<'a>>> {
    std::iter::from_fn(move || {
        let source = std::mem::take(&mut rest).trim_start_matches(is_blank);
        (!source.is_empty()).then(|| {
            let item;
            (item, rest) = split_item(text, source)?;
            Ok(item)
        })
    })
}

fn split_item<'a>(text: Text<'a>, source: &'a str) -> Result<(Item<'a>, &'a str)> {
    let (item, rest) = if starts_list(text, source) {
        split_list(text, source).map(|(inside, rest)| (Item::List(inside), rest))?
    } else if source.starts_with(['"', '\'']) {
        split_string(text, source).map(|(inside, rest)| (Item::String(inside), rest))?
    } else {
        let end = source.find(|c| c == ',' || is_blank(c)).unwrap_or(source.len());
        if end == 0 {
            return Err(
                text.fault(text.offset(source), "empty item; expected one before the comma")
            );
        }
        (Item::Bare(&source[..end]), &source[end..])
    };
    let next = rest.trim_start_matches(is_blank);
    match (next.strip_prefix(','), text.has_commas) {
        (Some(rest), true) => Ok((item, rest)),
        (None, false) if next.len() < rest.len() => Ok((item, next)),
        _ if next.is_empty() => Ok((item, next)),
        _ => {
            let separator = if text.has_commas { "comma" } else { "space" };
            let cause =
                format_args!("found {}; expected a {separator} between items", Quoted(next));
            Err(text.fault(text.offset(next), cause))
        }
    }
}
