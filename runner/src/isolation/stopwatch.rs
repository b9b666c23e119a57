//! How much CPU time goes to the parsers' own code.

use std::cell::Cell;
use std::time::Duration;

use graphql_fuzz::{Stage, thread_cpu_time};

/// Reading the clock is a system call, so only one short input in this many is timed.
const ONE_IN: u32 = 32;
const LONG_INPUT_BYTES: usize = 1000;

#[derive(Default)]
pub struct Stopwatch {
    /// How many calls the current one stands for.
    weight: Cell<u32>,
    running_since: Cell<Option<Duration>>,
    total: Cell<Duration>,
}

impl Stopwatch {
    pub fn begin_call(&self, hash: u64, input_bytes: usize) {
        self.weight.set(match input_bytes {
            LONG_INPUT_BYTES.. => 1,
            _ if hash.is_multiple_of(ONE_IN.into()) => ONE_IN,
            _ => 0,
        });
    }

    /// Reading a tree is mostly the adapter's work, so it does not count.
    pub fn switch_to(&self, stage: Option<Stage>) {
        let is_parsers = stage.is_some_and(|stage| stage != Stage::Read);
        if self.weight.get() == 0 || is_parsers == self.running_since.get().is_some() {
            return;
        }
        let now = thread_cpu_time();
        if let Some(start) = self.running_since.replace(is_parsers.then_some(now)) {
            self.total
                .update(|total| total + now.saturating_sub(start) * self.weight.get());
        }
    }

    pub fn take(&self) -> Duration {
        self.total.take()
    }
}
