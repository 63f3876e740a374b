//! A progress bar on standard error. It shows only on a terminal.

use crate::pipeline::{Progress, Stage};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

/// Reading, the three stages, and writing.
const STEPS: u64 = 5;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{spinner} [{bar:25}] {elapsed:>3} {msg}");
        let bar = ProgressBar::new(STEPS)
            .with_style(style.expect("a valid template").progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear)
            .with_message(t!("cli-reading"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    pub fn show(&self, Progress { stage, .. }: Progress) {
        self.0.set_position(stage as u64);
        self.0.set_message(match stage {
            Stage::Allocate => t!("cli-allocating"),
            Stage::Merge => t!("cli-merging"),
            Stage::Emit => t!("cli-emitting"),
        });
    }

    pub fn writing(&self) {
        self.0.set_position(STEPS - 1);
        self.0.set_message(t!("cli-writing"));
    }
}
