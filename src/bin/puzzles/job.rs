//! What one line of a batch asks for.
//!
//! A line may be as large as memory allows, so its JSON is never built into a tree. Its values are
//! used where they lie, and any copy can fail without ending the run.

use std::borrow::Cow;
use std::fmt;

use puzzles::ErrorKind;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::failure::Refusal;

const KEYS: [&str; 4] = ["id", "board", "target", "known_moves"];

/// The parser keeps a byte for each open bracket, in memory that it cannot do without.
const MAX_OPEN_BRACKETS: usize = 1 << 20;

pub struct Job<'a> {
    pub board: Cow<'a, [u8]>,
    pub target: Option<Cow<'a, [u8]>>,
    pub known_moves: Option<Cow<'a, [u8]>>,
}

/// The values of an object's `KEYS`, as they were written.
#[derive(Default)]
struct Values<'a>([Option<&'a str>; KEYS.len()]);

impl<'a> Visitor<'a> for Values<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let key = unquoted(key.get()).unwrap_or_default();
            if let Some(index) = KEYS.iter().position(|known| known.as_bytes() == &*key) {
                self.0[index] = Some(value.get());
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
    let is_id = |id: &&str| id.starts_with(|c: char| c.is_ascii_digit() || "\"-".contains(c));
    let id = object.iter().flatten().find_map(|values| values.0[0]).filter(is_id);
    let outcome = match object {
        Some(Ok(values)) => job(values).and_then(&answer),
        Some(Err(cause)) if line.trim_start().starts_with("{\"") && line.contains("\":") => {
            as_board().map_err(|refusal| match refusal.kind {
                ErrorKind::Board | ErrorKind::TooLarge => broken(&cause),
                _ => refusal,
            })
        }
        _ => as_board(),
    };
    (id, outcome)
}

fn broken(cause: &dyn fmt::Display) -> Refusal {
    Refusal::bad_input(ErrorKind::Board, format!("the line is broken JSON: {cause}"))
}

fn job(values: Values<'_>) -> Result<Job<'_>, Refusal> {
    let [board, target, known_moves] = [1, 2, 3].map(|index| match values.0[index] {
        None | Some("null") => Ok(None),
        Some(string) if string.starts_with('"') => unquoted(string).map(Some),
        // An array is a literal, which the library reads.
        Some(array) if array.starts_with('[') => Ok(Some(array.as_bytes().into())),
        Some(_) => Err(Refusal::usage(format!("\"{}\" must be a string or an array", KEYS[index]))),
    });
    let board = board?.ok_or_else(|| Refusal::usage("the object has no \"board\""))?;
    Ok(Job { board, target: target?, known_moves: known_moves? })
}

/// The text of a string that has been parsed. The parser decodes only one escape at a time, as it
/// would abort if it had no room for the whole.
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
        let (character, length) = ([2, 6, 12].into_iter().find_map(decode))
            .ok_or_else(|| broken(&"an escape is half of a surrogate pair"))?;
        text.push_str(&rest[..start]);
        text.push(character);
        rest = &rest[start + length..];
    }
    text.push_str(rest);
    Ok(text.into_bytes().into())
}
