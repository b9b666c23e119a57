//! Running a parser in a child process, so that its stack overflow does not end the caller.

#[cfg(unix)]
mod child;
#[cfg(not(unix))]
#[path = "no_child.rs"]
mod child;
mod isolated;

use std::time::Duration;

pub(crate) use child::{Child, Parent};
pub(crate) use gqlconform_subject::STACK_BYTES;
pub(crate) use isolated::Isolated;

use crate::Manner;

/// The CPU time of one call.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(10);
/// How long to wait for a child that uses no CPU time, or gets little of it.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

/// Why a child gave no answer.
pub(crate) enum Silence {
    Died(Manner),
    /// It may hang, or wait for a lock that another thread held when it was forked.
    Stalled,
}
