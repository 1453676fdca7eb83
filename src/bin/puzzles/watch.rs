//! Shows a long search on the terminal, and lets a signal end it.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use puzzles::loopover::Progress;

use crate::signals::Stoppable;

/// A search that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(500);

pub struct Watch {
    /// Draws nothing unless standard error is a terminal.
    spinner: ProgressBar,
    stop: Stoppable,
    /// What Ctrl-C does.
    ending: &'static str,
}

impl Watch {
    pub fn start(ending: &'static str) -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        Self { spinner, stop: Stoppable::start(), ending }
    }

    pub fn update(&self, state: impl Fn() -> String) -> ControlFlow<()> {
        let elapsed = self.spinner.elapsed();
        if elapsed >= QUIET {
            self.spinner.set_message(format!(
                "{} ({} s; Ctrl-C {})",
                state(),
                elapsed.as_secs(),
                self.ending
            ));
            self.spinner.tick();
        }
        self.stop.flow()
    }

    /// Shows a search's best length, its lower bound, and how far the pass that would raise that has come.
    pub fn show_search(&self, now: Progress) -> ControlFlow<()> {
        self.update(|| {
            let pass = now.pass_percent.map(|percent| format!(", {percent}% through this pass"));
            format!(
                "{} moves, at least {} needed{}",
                now.best,
                now.lower_bound,
                pass.unwrap_or_default()
            )
        })
    }

    /// Whether a signal asked the search to stop.
    pub fn finish(self) -> bool {
        self.stop.is_requested()
    }
}
