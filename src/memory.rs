//! Allocation that reports failure. The usual methods of `Vec` abort the host process instead.

use alloc::collections::TryReserveError;
use alloc::string::String;
use alloc::vec::Vec;

pub(crate) type Fallible<T> = Result<T, TryReserveError>;

/// An empty vector with room for `capacity` items.
pub(crate) fn reserved<T>(capacity: usize) -> Fallible<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

pub(crate) fn filled<T: Copy>(value: T, count: usize) -> Fallible<Vec<T>> {
    let mut items = reserved(count)?;
    items.resize(count, value);
    Ok(items)
}

pub(crate) fn copied<T: Copy>(source: &[T]) -> Fallible<Vec<T>> {
    let mut items = reserved(source.len())?;
    items.extend_from_slice(source);
    Ok(items)
}

pub(crate) fn collected<T>(source: impl IntoIterator<Item = T>) -> Fallible<Vec<T>> {
    let mut items = Vec::new();
    items.try_extend(source)?;
    Ok(items)
}

/// An empty string with room for `capacity` bytes.
pub(crate) fn reserved_string(capacity: usize) -> Fallible<String> {
    let mut text = String::new();
    text.try_reserve_exact(capacity)?;
    Ok(text)
}

/// `push` and `extend` that report a failed allocation.
pub(crate) trait TryGrow<T> {
    fn try_push(&mut self, item: T) -> Fallible<()>;
    fn try_extend(&mut self, source: impl IntoIterator<Item = T>) -> Fallible<()>;
}

impl<T> TryGrow<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Fallible<()> {
        if self.len() == self.capacity() {
            self.try_reserve(1)?;
        }
        self.push(item);
        Ok(())
    }

    fn try_extend(&mut self, source: impl IntoIterator<Item = T>) -> Fallible<()> {
        let mut source = source.into_iter();
        self.try_reserve(source.size_hint().0)?;
        source.try_for_each(|item| self.try_push(item))
    }
}
