//! Another Rust static library, with a standard library and an unwinder of its own.

/// Whether a panic was caught.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err()
}
