//! The progress bar. It draws on standard error, and only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let template = "{prefix:<16} {bar:30.cyan/dim} {percent:>3}%  {elapsed:>3}  {wide_msg}";
        let style = ProgressStyle::with_template(template)
            .expect("the template is well-formed")
            .progress_chars("━━─");
        let bar = ProgressBar::new(1)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(200));
        Self(bar)
    }

    pub fn begin(&self, phase: &'static str, steps: usize) {
        self.0.set_prefix(phase);
        self.0.set_position(0);
        self.0.set_length(steps as u64);
        self.0.set_message("");
    }

    pub fn step(&self) {
        self.0.inc(1);
    }

    pub fn show(&self, position: u64, message: String) {
        self.0.set_position(position);
        self.0.set_message(message);
    }
}
