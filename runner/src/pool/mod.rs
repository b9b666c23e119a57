//! The workers of a command: one supervisor for each job, and spreading work over them.

mod supervisor;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use gqlconform_process::{Stop, Stopped};

use supervisor::Shared;
pub use supervisor::{Attempt, HangLimit, Supervisor};

use crate::isolation::locked;
use crate::worker::Setup;

/// Takes a task that was cut short for no failure.
pub trait UnlessStopped<T> {
    fn unless_stopped(self) -> Result<Option<T>>;
}

impl<T> UnlessStopped<T> for Result<T> {
    fn unless_stopped(self) -> Result<Option<T>> {
        match self {
            Err(error) if error.is::<Stopped>() => Ok(None),
            result => result.map(Some),
        }
    }
}

/// Workers start on first use, and end when the pool is dropped.
pub struct Pool {
    shared: Arc<Shared>,
    supervisors: Vec<Supervisor>,
}

impl Pool {
    pub fn new(setup: Setup, jobs: usize, time_limit: Duration, stop: Stop) -> Self {
        let shared = Arc::new(Shared {
            setup,
            time_limit,
            seen_to_hang: Mutex::default(),
            harness_faults: Mutex::default(),
            time_in_parsers: Mutex::default(),
        });
        let supervisors = (0..jobs.max(1))
            .map(|_| Supervisor::new(Arc::clone(&shared), stop.clone()))
            .collect();
        Self {
            shared,
            supervisors,
        }
    }

    pub fn set_stop(&mut self, stop: Stop) {
        for supervisor in &mut self.supervisors {
            supervisor.set_stop(stop.clone());
        }
    }

    pub fn jobs(&self) -> usize {
        self.supervisors.len()
    }

    pub fn any(&mut self) -> &mut Supervisor {
        &mut self.supervisors[0]
    }

    /// Gives each item to the next free job. The results are in the order of the items. Those that
    /// the stop cuts short are left out, and no more are taken then.
    pub fn map<I: Send, R: Send>(
        &mut self,
        items: impl Iterator<Item = I> + Send,
        work: impl Fn(&mut Supervisor, I) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let items = Mutex::new(items.enumerate());
        let results = Mutex::new(Vec::new());
        let has_failed = AtomicBool::new(false);
        let next = || locked(&items).next().filter(|_| !has_failed.load(Relaxed));
        std::thread::scope(|scope| {
            for supervisor in &mut self.supervisors {
                scope.spawn(|| {
                    while let Some((position, item)) = next() {
                        let result = work(supervisor, item);
                        has_failed.fetch_or(result.is_err(), Relaxed);
                        locked(&results).push((position, result));
                    }
                });
            }
        });
        let mut results = std::mem::take(&mut *locked(&results));
        results.sort_by_key(|(position, _)| *position);
        let results = results.into_iter().map(|(_, it)| it.unless_stopped());
        results.filter_map(Result::transpose).collect()
    }

    /// Less that of the tasks in which a worker died.
    pub fn time_in_parsers(&self) -> Duration {
        *locked(&self.shared.time_in_parsers)
    }

    /// The first few faults of our own adapters and drivers.
    pub fn harness_faults(&self) -> Vec<String> {
        locked(&self.shared.harness_faults)
            .iter()
            .take(20)
            .cloned()
            .collect()
    }
}
