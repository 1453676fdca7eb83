//! Shows a long search on the terminal, and lets Ctrl-C end it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use puzzles::loopover::Progress;

/// A search that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(500);

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// While this is set, Ctrl-C only clears it. At any other time it ends the command.
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

pub struct Watch {
    /// Draws nothing unless standard error is a terminal.
    spinner: ProgressBar,
}

impl Watch {
    pub fn start() -> Self {
        IS_SEARCHING.store(true, Ordering::Relaxed);
        // Without a handler the search still works, and Ctrl-C ends the command.
        let _ = ctrlc::set_handler(|| {
            if !IS_SEARCHING.swap(false, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED);
            }
        });
        Self { spinner: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear) }
    }

    pub fn update(&self, Progress { best, lower_bound, .. }: Progress) -> ControlFlow<()> {
        let elapsed = self.spinner.elapsed();
        if elapsed >= QUIET {
            self.spinner.set_message(format!(
                "{best} moves, at least {lower_bound} needed ({} s; Ctrl-C prints the best so far)",
                elapsed.as_secs()
            ));
            self.spinner.tick();
        }
        match IS_SEARCHING.load(Ordering::Relaxed) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    /// Whether Ctrl-C was pressed.
    pub fn finish(self) -> bool {
        !IS_SEARCHING.swap(false, Ordering::Relaxed)
    }
}
