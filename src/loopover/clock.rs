//! The time since a call began.

use std::time::Duration;

use crate::error::Result;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) fn start(_: Option<Duration>) -> Result<impl Fn() -> Duration> {
    let start = std::time::Instant::now();
    Ok(move || start.elapsed())
}

/// Bare WebAssembly has no clock. So each reading is one second after the last, which makes every
/// poll call the progress callback, and the caller must keep the time there.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) fn start(time_limit: Option<Duration>) -> Result<impl Fn() -> Duration> {
    if time_limit.is_some_and(|limit| !limit.is_zero()) {
        let message =
            "this target has no clock for a time limit; stop the search from its callback";
        return Err(crate::error::Error::new(crate::error::ErrorKind::Argument, message));
    }
    let readings = std::cell::Cell::new(0);
    Ok(move || Duration::from_secs(readings.replace(readings.get() + 1)))
}
