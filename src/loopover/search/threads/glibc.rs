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
    min_stack(settings).unwrap_or_else(executable_tls_bytes)
}

/// glibc's own figure for the least stack, which counts every library's thread-local storage and
/// the reserve that `GLIBC_TUNABLES` can enlarge. The function is private, and packaging tools
/// refuse a library that links to it, so it is looked up at run time. That gives `None` in a
/// statically linked program, which has no symbols to search.
fn min_stack(settings: &pthread_attr_t) -> Option<usize> {
    type Function = unsafe extern "C" fn(*const pthread_attr_t) -> usize;
    // SAFETY: the name ends in NUL. The symbol is NULL, which becomes `None`, or a function that
    // has had this type in every version of glibc, and that only reads `settings`.
    unsafe {
        let symbol = libc::dlsym(RTLD_DEFAULT, c"__pthread_get_minstack".as_ptr());
        let function: Option<Function> = std::mem::transmute(symbol);
        Some(function?(settings))
    }
}

/// The size of the executable's thread-local segment, which is a statically linked program's only
/// one.
fn executable_tls_bytes() -> usize {
    // SAFETY: every Linux process is given the address and the count of its executable's segment
    // headers, which stay mapped and unchanged.
    let segments = unsafe {
        let first = libc::getauxval(AT_PHDR) as *const Segment;
        std::slice::from_raw_parts(first, libc::getauxval(AT_PHNUM) as usize)
    };
    let storage = segments.iter().find(|segment| segment.p_type == PT_TLS);
    storage.map_or(0, |segment| segment.p_memsz as usize)
}
