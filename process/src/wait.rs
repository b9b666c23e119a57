//! The limits of one wait on a child, and the ways in which it can come to nothing.

use std::time::{Duration, Instant};

use crate::{Ending, Stop, Stopped};

const STEP: Duration = Duration::from_millis(10);
/// A step that takes longer was held up on our side: by Ctrl-Z, or a machine that stalled as a
/// whole. The rest of it does not count, so that it makes no child late.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// A time limit that is running, and a [`Stop`]. Several calls may share one.
#[derive(Debug)]
pub struct Wait<'s> {
    left: Duration,
    stepped_at: Instant,
    pub(crate) stop: &'s Stop,
}

/// Why a wait gave nothing.
#[derive(Debug, thiserror::Error)]
pub enum Silence {
    /// The stop came first, so nothing is known of the child.
    #[error("{Stopped}")]
    Stopped,
    /// The time limit is over.
    #[error("it wrote no line in time")]
    TimedOut,
    /// The child has died, or has hung up.
    #[error("{0}")]
    Ended(Ending),
    /// The line has passed the longest length that was allowed.
    #[error("the driver wrote a line far longer than any answer")]
    EndlessLine,
}

impl<'s> Wait<'s> {
    /// The time starts now. `Duration::MAX` is no limit.
    pub fn new(limit: Duration, stop: &'s Stop) -> Self {
        Self {
            left: limit,
            stepped_at: Instant::now(),
            stop,
        }
    }

    /// How long the caller may block before it asks again, or why it must give up.
    pub fn next_step(&mut self) -> Result<Duration, Silence> {
        let now = Instant::now();
        let taken = now - std::mem::replace(&mut self.stepped_at, now);
        self.left = self.left.saturating_sub(taken.min(LONGEST_STEP));
        if self.stop.is_due() {
            Err(Silence::Stopped)
        } else if self.left.is_zero() {
            Err(Silence::TimedOut)
        } else {
            Ok(self.left.min(STEP))
        }
    }
}
