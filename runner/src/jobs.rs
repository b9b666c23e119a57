//! Spreading work over jobs, each a thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Result;
use gqlconform_process::{Stop, Stopped};

/// Reducers and built-in parsers recurse, and cases can be deep.
const STACK_BYTES: usize = 256 << 20;

/// A panic in another job ends the command anyway, so poisoning needs no handling.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `None` for work that was cut short.
pub fn unless_stopped<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Stopped>() => Ok(None),
        result => result.map(Some),
    }
}

/// Gives each item to the next free job, until `stop` is due. The results are those of the work
/// that came to its end, in the order of the items.
pub fn map<I: Send, R: Send>(
    jobs: usize,
    stop: &Stop,
    items: impl IntoIterator<Item = I, IntoIter: Send>,
    work: impl Fn(I) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let items = Mutex::new(items.into_iter().enumerate());
    let (results, is_over) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    let job = || {
        while !stop.is_due() && !is_over.load(Relaxed) {
            let Some((position, item)) = locked(&items).next() else {
                return;
            };
            let result = work(item);
            is_over.fetch_or(result.is_err(), Relaxed);
            locked(&results).push((position, result));
        }
    };
    thread::scope(|scope| {
        (0..jobs).try_for_each(|_| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, job).map(drop)
        })
    })?;
    let mut results = std::mem::take(&mut *locked(&results));
    results.sort_by_key(|(position, _)| *position);
    (results.into_iter())
        .filter_map(|(_, result)| unless_stopped(result).transpose())
        .collect()
}

/// What jobs keep running between tasks, such as workers. There are as many as were busy at once.
pub struct Idle<T>(Mutex<Vec<T>>);

impl<T> Default for Idle<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Idle<T> {
    pub fn with<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = locked(&self.0).pop();
        let mut own = idle.unwrap_or_else(make);
        let result = work(&mut own);
        locked(&self.0).push(own);
        result
    }
}
