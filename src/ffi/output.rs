//! Results that C owns until it passes them to a free function.

use std::mem::ManuallyDrop;

use libc::c_char;

use crate::error::{Error, Result};
use crate::memory::reserved;

/// A result on the heap. C sees only `header`, which points into the heap memory of `owner`.
#[repr(C)]
struct List<Header, Owner> {
    header: Header,
    owner: Owner,
    /// The capacity of the vector that holds this `List`, for freeing it. It may be more than 1.
    capacity: usize,
}

/// Gives C a result without copying it. `make` computes the result, and `header` builds the struct
/// through which C reads it.
///
/// The header's memory is reserved first, so that a finished answer is never lost to a failed
/// allocation.
pub(super) fn give_list<Header, Owner>(
    make: impl FnOnce() -> Result<Owner>,
    header: impl FnOnce(&Owner) -> Header,
) -> Result<*mut Header> {
    let mut list = reserved::<List<Header, Owner>>(1)?;
    let owner = make()?;
    list.push(List { header: header(&owner), owner, capacity: list.capacity() });
    Ok(ManuallyDrop::new(list).as_mut_ptr().cast())
}

/// The start of a list, or NULL if it is empty.
pub(super) fn start_of<Item>(items: &[Item]) -> *const Item {
    if items.is_empty() { std::ptr::null() } else { items.as_ptr() }
}

/// # Safety
/// `header` is NULL, or came from [`give_list`] with the same types and has not been freed.
pub(super) unsafe fn free_list<Header, Owner>(header: *mut Header) {
    let list = header.cast::<List<Header, Owner>>();
    if !list.is_null() {
        // SAFETY: the header is the first field of the only `List` in a vector of that capacity.
        drop(unsafe { Vec::from_raw_parts(list, 1, (*list).capacity) });
    }
}

/// A NUL-terminated copy from `malloc`, so that freeing it does not depend on its contents.
pub(super) fn give_string(text: &str) -> Result<*mut c_char> {
    // SAFETY: `malloc` accepts any size.
    let copy = unsafe { libc::malloc(text.len() + 1) }.cast::<u8>();
    if copy.is_null() {
        return Err(Error::OUT_OF_MEMORY);
    }
    // SAFETY: `copy` is a fresh allocation, one byte longer than the text.
    unsafe {
        copy.copy_from_nonoverlapping(text.as_ptr(), text.len());
        copy.add(text.len()).write(0);
    }
    Ok(copy.cast())
}
