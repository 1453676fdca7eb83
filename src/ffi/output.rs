//! Results that C owns until it passes them to a free function.

use std::mem::ManuallyDrop;

use libc::c_char;

use crate::error::{Error, Result};

/// C sees only the header, which points into the items.
#[repr(C)]
struct List<Header, Item> {
    header: Header,
    items: Vec<Item>,
}

/// Gives C a list without copying it. `header` gets the count and the items, NULL if there are
/// none.
pub(super) fn give_list<Header, Item>(
    items: Vec<Item>,
    header: impl FnOnce(usize, *const Item) -> Header,
) -> Result<*mut Header> {
    let first = if items.is_empty() { std::ptr::null() } else { items.as_ptr() };
    let list = allocate::<List<Header, Item>>(1)?;
    // SAFETY: `list` is a fresh allocation with room and alignment for one value.
    unsafe { list.write(List { header: header(items.len(), first), items }) };
    Ok(list.cast())
}

/// # Safety
/// `header` is NULL, or came from [`give_list`] with the same types and has not been freed.
pub(super) unsafe fn free_list<Header, Item>(header: *mut Header) {
    let list = header.cast::<ManuallyDrop<List<Header, Item>>>();
    // SAFETY: the header is the first field of a `List` from `malloc`, which is ours again.
    unsafe {
        if let Some(list) = list.as_mut() {
            ManuallyDrop::drop(list);
        }
        libc::free(list.cast());
    }
}

/// A NUL-terminated copy from `malloc`, so that freeing it does not depend on its contents.
pub(super) fn give_string(text: &str) -> Result<*mut c_char> {
    let copy = allocate::<u8>(text.len() + 1)?;
    // SAFETY: `copy` is a fresh allocation, one byte longer than the text.
    unsafe {
        copy.copy_from_nonoverlapping(text.as_ptr(), text.len());
        copy.add(text.len()).write(0);
    }
    Ok(copy.cast())
}

fn allocate<T>(count: usize) -> Result<*mut T> {
    const { assert!(align_of::<T>() <= align_of::<usize>()) };
    // SAFETY: `malloc` accepts any size.
    let memory = unsafe { libc::malloc(count * size_of::<T>()) };
    if memory.is_null() { Err(Error::OUT_OF_MEMORY) } else { Ok(memory.cast()) }
}
