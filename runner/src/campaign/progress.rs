//! The progress bar. It draws on standard error, and only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

pub struct Progress(ProgressBar);

/// The closing table, or an error, starts on a clean line.
impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

impl Progress {
    pub fn new() -> Self {
        let template = "{prefix:<19} {bar:30.cyan/dim} {percent:>3}%  {elapsed:>3}  {wide_msg}";
        let style = ProgressStyle::with_template(template)
            .expect("the template is well-formed")
            .progress_chars("━━─");
        let bar = ProgressBar::new(1).with_style(style);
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
