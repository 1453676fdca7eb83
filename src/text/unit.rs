//! What counts as one character.

use unicode_segmentation::UnicodeSegmentation;

use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    CodePoint,
    /// A grapheme cluster: one character to a reader, such as a flag, or a letter with its accent.
    Cluster,
}

impl Unit {
    #[inline]
    pub(super) fn visit(self, text: &str, visit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        match self {
            Self::CodePoint => text.split_inclusive(|_| true).try_for_each(visit),
            Self::Cluster => text.graphemes(true).try_for_each(visit),
        }
    }

    /// Whether the text is more than one character.
    #[inline]
    pub(crate) fn has_several_characters(self, text: &str) -> bool {
        text.chars().nth(1).is_some()
            && (self == Self::CodePoint || text.is_ascii() || text.graphemes(true).nth(1).is_some())
    }
}

/// The code point that each cluster starts with.
pub(crate) fn base_characters(text: &str) -> impl Iterator<Item = char> {
    text.graphemes(true).filter_map(|cluster| cluster.chars().next())
}

/// Whether the code points of `text` could make a cluster in some order. Most boards have none that
/// could, and are spared the slower search for clusters.
pub(crate) fn may_form_clusters(text: &str) -> bool {
    // Two copies of a code point between two `a`s make four clusters, unless some of them join.
    let joins = |point: char| {
        let mut bytes = [b'a'; 10];
        let length = point.encode_utf8(&mut bytes[1..]).len();
        point.encode_utf8(&mut bytes[1 + length..]);
        let trial = str::from_utf8(&bytes[..2 * length + 2]);
        trial.is_ok_and(|trial| trial.graphemes(true).count() < 4)
    };
    // A cache of the code points that have been tried, indexed by their low byte.
    let mut tried = ['\0'; 256];
    let is_new =
        |&point: &char| std::mem::replace(&mut tried[point as usize % 256], point) != point;
    !text.is_ascii() && text.chars().filter(|point| !point.is_ascii()).filter(is_new).any(joins)
}
