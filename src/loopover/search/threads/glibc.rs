//! How much of a new thread's stack glibc keeps for itself.
//!
//! glibc carves the static thread-local storage of the whole process out of the stack size that a
//! thread asks for. The other C libraries that Rust runs on allocate that storage separately.

use libc::{AT_PHDR, AT_PHNUM, PT_TLS, RTLD_DEFAULT, pthread_attr_t};

#[cfg(target_pointer_width = "32")]
type Segment = libc::Elf32_Phdr;
#[cfg(target_pointer_width = "64")]
type Segment = libc::Elf64_Phdr;

/// The bytes to add to a stack size, so that a thread gets about the whole of that size.
pub(super) fn stack_overhead(settings: &pthread_attr_t) -> usize {
    least_stack(settings).unwrap_or_else(executables_storage)
}

/// glibc's own figure, which counts every library and the reserve that `GLIBC_TUNABLES` can enlarge.
/// The function is private, so packaging tools refuse a library that links to it. A statically
/// linked host has no symbols to look it up in.
fn least_stack(settings: &pthread_attr_t) -> Option<usize> {
    type Function = unsafe extern "C" fn(*const pthread_attr_t) -> usize;
    // SAFETY: the name ends in NUL. The symbol is NULL, which becomes `None`, or a function that
    // has had this type in every version of glibc, and that only reads `settings`.
    unsafe {
        let symbol = libc::dlsym(RTLD_DEFAULT, c"__pthread_get_minstack".as_ptr());
        let function: Option<Function> = std::mem::transmute(symbol);
        Some(function?(settings))
    }
}

/// The size of the executable's thread-local segment, which is a statically linked host's only one.
fn executables_storage() -> usize {
    // SAFETY: every Linux process is given the address and the count of its executable's segment
    // headers, which stay mapped and unchanged.
    let segments = unsafe {
        let first = libc::getauxval(AT_PHDR) as *const Segment;
        std::slice::from_raw_parts(first, libc::getauxval(AT_PHNUM) as usize)
    };
    let storage = segments.iter().find(|segment| segment.p_type == PT_TLS);
    storage.map_or(0, |segment| segment.p_memsz as usize)
}
