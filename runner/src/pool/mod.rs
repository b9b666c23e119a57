//! The workers of a command: a supervisor for each job that is busy with parsers.

mod supervisor;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gqlconform_process::Stop;

use supervisor::Shared;
pub use supervisor::{Attempt, HangLimit, Supervisor};

use crate::jobs::{Idle, locked};
use crate::worker::Setup;

/// Workers start on first use, and end when the pool is dropped.
pub struct Pool {
    shared: Arc<Shared>,
    idle: Idle<Supervisor>,
}

impl Pool {
    /// A call is taken for a hang after `first_wait`, and confirmed as one after `time_limit`.
    pub fn new(setup: Setup, time_limit: Duration, first_wait: Duration) -> Self {
        let shared = Shared {
            setup,
            time_limit,
            first_wait,
            seen_to_hang: Mutex::default(),
            harness_faults: Mutex::default(),
            time_in_parsers: Mutex::default(),
        };
        Self {
            shared: Arc::new(shared),
            idle: Idle::default(),
        }
    }

    /// Lends `work` a supervisor, whose tasks end once `stop` is due.
    pub fn with<T>(&self, stop: &Stop, work: impl FnOnce(&mut Supervisor) -> T) -> T {
        let start = || Supervisor::new(Arc::clone(&self.shared), stop.clone());
        self.idle.with(start, |supervisor| {
            supervisor.set_stop(stop.clone());
            work(supervisor)
        })
    }

    /// Less that of the tasks in which a worker died.
    pub fn time_in_parsers(&self) -> Duration {
        *locked(&self.shared.time_in_parsers)
    }

    /// The faults of our own adapters and drivers since the last call.
    pub fn take_harness_faults(&self) -> BTreeSet<String> {
        std::mem::take(&mut locked(&self.shared.harness_faults))
    }
}
