//! What one line of a batch asks for.
//!
//! A line may be as large as memory allows, so its JSON is never built into a tree. Its values are
//! borrowed from the line, and any copy can fail without ending the batch.

use std::borrow::Cow;
use std::fmt;

use puzzles::ErrorKind;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::failure::Refusal;

/// The bytes in a JSON escape: a short one such as `\n`, a `\uXXXX`, or a surrogate pair of those.
const ESCAPE_LENGTHS: [usize; 3] = [2, 6, 12];

/// Limits nesting. The parser allocates a byte for each open bracket, and aborts if that fails.
const MAX_OPEN_BRACKETS: usize = 1 << 20;

pub struct Job<'a> {
    pub board: Cow<'a, [u8]>,
    pub target: Option<Cow<'a, [u8]>>,
    pub known_moves: Option<Cow<'a, [u8]>>,
}

/// The values of the keys that a line's object may have, as JSON text.
#[derive(Default)]
struct Values<'a> {
    id: Option<&'a str>,
    board: Option<&'a str>,
    target: Option<&'a str>,
    known_moves: Option<&'a str>,
}

impl<'a> Visitor<'a> for Values<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let key = unquoted(key.get()).unwrap_or_default();
            match &*key {
                b"id" => self.id = Some(value.get()),
                b"board" => self.board = Some(value.get()),
                b"target" => self.target = Some(value.get()),
                b"known_moves" => self.known_moves = Some(value.get()),
                _ => {}
            }
        }
        Ok(self)
    }
}

fn values(line: &str) -> serde_json::Result<Values<'_>> {
    let open = line.bytes().try_fold(0_usize, |open, byte| match byte {
        b'[' | b'{' => (open < MAX_OPEN_BRACKETS).then_some(open + 1),
        b']' | b'}' => Some(open.saturating_sub(1)),
        _ => Some(open),
    });
    open.ok_or_else(|| <serde_json::Error as serde::de::Error>::custom("it nests too deep"))?;
    let mut json = serde_json::Deserializer::from_str(line);
    let values = json.deserialize_map(Values::default())?;
    json.end().map(|()| values)
}

/// Gives the line's `id`, if it has one, and what `answer` makes of its job.
pub fn run<T>(
    line: &str,
    answer: impl Fn(Job<'_>) -> Result<T, Refusal>,
) -> (Option<&str>, Result<T, Refusal>) {
    let as_board =
        || answer(Job { board: line.as_bytes().into(), target: None, known_moves: None });
    let object = line.trim_start().starts_with('{').then(|| values(line));
    // An id is a number or a string.
    let is_id = |id: &&str| id.starts_with(|c: char| c.is_ascii_digit() || "\"-".contains(c));
    let id = object.iter().flatten().find_map(|values| values.id).filter(is_id);
    let outcome = match object {
        Some(Ok(values)) => job(values).and_then(&answer),
        // A board may start with a brace too. Blame the JSON only if the line is no board either.
        Some(Err(cause)) if line.trim_start().starts_with("{\"") && line.contains("\":") => {
            as_board().map_err(|refusal| match refusal.kind {
                ErrorKind::Board | ErrorKind::TooLarge => broken_json(&cause),
                _ => refusal,
            })
        }
        _ => as_board(),
    };
    (id, outcome)
}

fn broken_json(cause: &dyn fmt::Display) -> Refusal {
    Refusal::bad_input(ErrorKind::Board, format!("the line is broken JSON: {cause}"))
}

fn job(values: Values<'_>) -> Result<Job<'_>, Refusal> {
    let board = text_of("board", values.board);
    let target = text_of("target", values.target);
    let known_moves = text_of("known_moves", values.known_moves);
    let board = board?.ok_or_else(|| Refusal::usage("the object has no \"board\""))?;
    Ok(Job { board, target: target?, known_moves: known_moves? })
}

/// The text that the library gets for the JSON `value` of `key`, unless that is missing or null.
fn text_of<'a>(key: &str, value: Option<&'a str>) -> Result<Option<Cow<'a, [u8]>>, Refusal> {
    match value {
        None | Some("null") => Ok(None),
        Some(string) if string.starts_with('"') => unquoted(string).map(Some),
        // An array is a literal, which the library reads.
        Some(array) if array.starts_with('[') => Ok(Some(array.as_bytes().into())),
        Some(_) => Err(Refusal::usage(format!("\"{key}\" must be a string or an array"))),
    }
}

/// Decodes a JSON string whose syntax has been checked. The parser is given one escape at a time,
/// as it would abort if it had no memory for the whole string.
fn unquoted(string: &str) -> Result<Cow<'_, [u8]>, Refusal> {
    let mut rest = &string[1..string.len() - 1];
    if !rest.contains('\\') {
        return Ok(rest.as_bytes().into());
    }
    let mut text = String::new();
    text.try_reserve_exact(rest.len())?;
    while let Some(start) = rest.find('\\') {
        let decode = |length: usize| {
            let escape = rest.get(start..start + length)?;
            Some((serde_json::from_str::<char>(&format!("\"{escape}\"")).ok()?, length))
        };
        let (character, length) = ESCAPE_LENGTHS
            .into_iter()
            .find_map(decode)
            .ok_or_else(|| broken_json(&"an escape is half of a surrogate pair"))?;
        text.push_str(&rest[..start]);
        text.push(character);
        rest = &rest[start + length..];
    }
    text.push_str(rest);
    Ok(text.into_bytes().into())
}
