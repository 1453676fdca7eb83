//! Classes of characters. Spaces, margins and blanks each include the class before.

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}' | '\u{202f}' | '\u{2007}')
}

pub(super) fn is_margin(character: char) -> bool {
    is_space(character) || character == '\t'
}

pub(super) fn is_blank(character: char) -> bool {
    is_margin(character) || matches!(character, '\n' | '\r')
}

/// `|`, or any character for drawing boxes.
pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '\u{2500}'..='\u{257f}')
}

/// Whether some form marks out rows or cells with `character`.
pub(crate) fn is_delimiter(character: char) -> bool {
    is_bar(character) || ",;/\\\"'[]{}".contains(character)
}
