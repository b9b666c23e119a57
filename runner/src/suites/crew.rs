//! Sharing work among jobs, each a thread with engines of its own.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::Plan;
use super::panel::{Engines, Panel};

/// The built-in parsers and the reducer recurse, and cases can be deep.
const STACK_BYTES: usize = 256 << 20;

/// The jobs. Each keeps its engines running from one phase to the next.
pub struct Crew<'c> {
    plan: &'c Plan,
    known_sites: &'c BTreeSet<String>,
    idle: Mutex<Vec<Engines>>,
}

impl<'c> Crew<'c> {
    pub fn new(plan: &'c Plan, known_sites: &'c BTreeSet<String>) -> Self {
        Self {
            plan,
            known_sites,
            idle: Mutex::default(),
        }
    }

    /// Runs `job` once in each of so many jobs.
    pub fn each<T: Send>(&self, jobs: usize, job: impl Fn(&mut Panel<'_>) -> T + Sync) -> Vec<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let mut panel = Panel::new(&self.plan.line_up, self.plan.time_limit, self.known_sites);
            if let Some(engines) = idle().pop() {
                panel.engines = engines;
            }
            let result = job(&mut panel);
            idle().push(panel.engines);
            result
        };
        thread::scope(|scope| {
            let start = |_| {
                let thread = thread::Builder::new().stack_size(STACK_BYTES);
                thread.spawn_scoped(scope, work).expect("a thread starts")
            };
            let threads: Vec<_> = (0..jobs).map(start).collect();
            let ends = threads.into_iter().map(|thread| thread.join());
            ends.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    /// Gives the results in the order of the items.
    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        task: impl Fn(&mut Panel<'_>, &I) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicU64::new(0);
        let shares = self.each(self.plan.jobs.min(items.len()), |panel| {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed) as usize);
            let turns = turns.take_while(|&at| at < items.len());
            turns
                .map(|at| (at, task(panel, &items[at])))
                .collect::<Vec<_>>()
        });
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
