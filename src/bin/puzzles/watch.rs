//! Shows a long search on the terminal, and lets a signal end it.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use puzzles::loopover::Progress;

use crate::signals::Stoppable;

/// A search that ends sooner than this shows nothing.
const SPINNER_DELAY: Duration = Duration::from_millis(500);

pub struct Watch {
    /// Draws nothing unless standard error is a terminal.
    spinner: ProgressBar,
    stop: Stoppable,
    /// What Ctrl-C does, in the words that the spinner shows, such as "gives up".
    on_interrupt: &'static str,
}

impl Watch {
    pub fn start(on_interrupt: &'static str) -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        Self { spinner, stop: Stoppable::start(), on_interrupt }
    }

    /// Shows the text from `state`, and returns whether the search should go on.
    pub fn update(&self, state: impl Fn() -> String) -> ControlFlow<()> {
        let elapsed = self.spinner.elapsed();
        if elapsed >= SPINNER_DELAY {
            self.spinner.set_message(format!(
                "{} ({} s; Ctrl-C {})",
                state(),
                elapsed.as_secs(),
                self.on_interrupt
            ));
            self.spinner.tick();
        }
        self.stop.flow()
    }

    /// Shows a search's best length, its lower bound, and the progress of the pass of iterative
    /// deepening that would raise the bound.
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

    /// Clears the spinner, and returns whether a signal asked the search to stop.
    pub fn finish(self) -> bool {
        self.stop.is_requested()
    }
}
