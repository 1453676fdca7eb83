//! What programs write around a list.

use super::spaces::is_blank;

/// Whether the text holds `new`, `array(`, or a digit followed by a point.
pub(super) fn may_be_code(source: &str) -> bool {
    let bytes = source.as_bytes();
    let has = |word: &str| memchr::memmem::find(bytes, word.as_bytes()).is_some();
    has("new")
        || has("array(")
        || bytes.windows(2).any(|two| two[1] == b'.' && two[0].is_ascii_digit())
}

/// What follows `array(` or `np.array(`.
pub(super) fn after_call(source: &str) -> Option<&str> {
    let call = ["np.", "numpy.", ""].iter().find_map(|module| source.strip_prefix(module))?;
    Some(call.strip_prefix("array(")?.trim_start_matches(is_blank))
}

/// What follows the `)` or `, dtype=uint8)` that ends a call of `array`.
pub(super) fn after_arguments(source: &str) -> Option<&str> {
    let rest = source.trim_start_matches(is_blank);
    let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(is_blank);
    let is_type = |c: char| c.is_ascii_alphanumeric() || is_blank(c) || "=._<>|'\"".contains(c);
    rest.strip_prefix("dtype")
        .map_or(rest, |dtype| dtype.trim_start_matches(is_type))
        .strip_prefix(')')
}

/// The text from the brace after `new []`, `new char[]`, `new int[2, 3]` or `new List<int>`.
pub(super) fn after_new(source: &str) -> Option<&str> {
    let type_name = source.strip_prefix("new").filter(|rest| rest.starts_with(['[', ' ']))?;
    let mut rest =
        type_name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || " ._<>".contains(c));
    while let Some(sizes) = rest.strip_prefix('[') {
        let is_size = |c: char| c.is_ascii_digit() || ", ".contains(c);
        rest = sizes.trim_start_matches(is_size).strip_prefix(']')?.trim_start_matches(' ');
    }
    Some(rest.trim_start_matches(is_blank)).filter(|rest| rest.starts_with('{'))
}
