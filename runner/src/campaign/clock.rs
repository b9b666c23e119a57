//! When each stage of a run must end.
//!
//! A run with `--time T` ends within 1.2 T and two seconds, and after a signal any run ends within
//! two seconds. Each deadline leaves the later stages their share.

use std::time::{Duration, Instant};

use gqlconform_process::Stop;

use super::Amount;

pub struct Clock {
    pub started: Instant,
    pub started_at: jiff::Timestamp,
    time: Option<Duration>,
    signals: Stop,
}

impl Clock {
    pub fn start(amount: Amount, signals: &Stop) -> Self {
        Self {
            started: Instant::now(),
            started_at: jiff::Timestamp::now(),
            time: match amount {
                Amount::Time(time) => Some(time),
                Amount::Cases(_) => None,
            },
            signals: signals.clone(),
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.signals.is_signalled()
    }

    /// Due so long after a signal, or at the time that `end` makes of `--time`.
    fn stop(&self, after_signal_ms: u64, end: impl Fn(Duration) -> Duration) -> Stop {
        let stop = (self.signals).after_signal(Duration::from_millis(after_signal_ms));
        match self.time {
            Some(time) => stop.until(self.started + end(time)),
            None => stop,
        }
    }

    /// The user's files are what the run is for, so they may take all its time.
    pub fn for_files(&self) -> Stop {
        self.stop(0, |time| time)
    }

    /// Known issues, the corpus and the probes.
    pub fn for_fixed_work(&self) -> Stop {
        self.stop(0, |time| time / 2)
    }

    /// Keeps back what reducing is thought to need, up to a third of the time. However short the
    /// run, it gets a moment.
    pub fn for_exploring(&self, needed_to_reduce: Duration) -> Stop {
        self.stop(0, |time| {
            (time - needed_to_reduce.min(time / 3)).max(time / 2 + Duration::from_millis(700))
        })
    }

    pub fn for_reducing(&self) -> Stop {
        self.stop(700, |time| time.mul_f64(1.1) + Duration::from_millis(800))
    }

    /// With `extra` for waiting out a hang.
    pub fn for_confirming(&self, extra: Duration) -> Stop {
        self.stop(1300, |time| {
            time.mul_f64(1.2) + Duration::from_millis(1300) + extra
        })
    }
}
