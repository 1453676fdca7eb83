//! The spellings of a whole number.

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `07` as `7`, and `00` as `0`. Anything but a number stays as it is.
pub(crate) fn without_leading_zeros(word: &str) -> &str {
    if !word.starts_with('0') || !is_number(word) {
        return word;
    }
    let zeros = word.bytes().take_while(|&digit| digit == b'0').count();
    &word[zeros.min(word.len() - 1)..]
}

/// `2.` and `2.0` as `2`. Anything else stays as it is.
#[inline]
pub(super) fn without_point(cell: &str) -> &str {
    cell.trim_end_matches('0').strip_suffix('.').filter(|whole| is_number(whole)).unwrap_or(cell)
}
