//! Shows a long search on the terminal, and lets a signal end it.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

use crate::signals::Stoppable;

/// A search that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(500);

pub struct Watch {
    /// Draws nothing unless standard error is a terminal.
    spinner: ProgressBar,
    stop: Stoppable,
}

impl Watch {
    pub fn start() -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        Self { spinner, stop: Stoppable::start() }
    }

    pub fn update(&self, state: impl Fn() -> String) -> ControlFlow<()> {
        let elapsed = self.spinner.elapsed();
        if elapsed >= QUIET {
            self.spinner.set_message(format!(
                "{} ({} s; Ctrl-C prints the best so far)",
                state(),
                elapsed.as_secs()
            ));
            self.spinner.tick();
        }
        self.stop.flow()
    }

    /// Whether a signal asked the search to stop.
    pub fn finish(self) -> bool {
        self.stop.is_requested()
    }
}
