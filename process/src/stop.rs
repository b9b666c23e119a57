//! When to give up on work that is not finished.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fmt, io};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

/// Says when work must end: on a signal, or at a deadline. The default is due only
/// once it is raised. Clones, and the stops that are derived from one, share its signal.
#[derive(Clone, Default)]
pub struct Stop {
    is_signalled: Arc<AtomicBool>,
    /// A handler cannot note the time, so the first to see the signal does.
    signalled_at: Arc<OnceLock<Instant>>,
    grace: Duration,
    deadline: Option<Instant>,
}

/// The error of work that a [`Stop`] cut short. It is nobody's fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it was stopped before it had finished")]
pub struct Stopped;

impl Stop {
    /// The shell's code for a process that Ctrl-C ended.
    pub const EXIT_CODE: u8 = 130;

    /// Due on SIGINT, SIGTERM or SIGHUP. A second Ctrl-C ends the process at once.
    pub fn on_signals() -> io::Result<Self> {
        let stop = Self::default();
        let flag = || Arc::clone(&stop.is_signalled);
        // `make` and shells pass on a signal that their whole group got, so only SIGINT counts twice.
        flag::register_conditional_shutdown(SIGINT, Self::EXIT_CODE.into(), flag())?;
        flag::register(SIGINT, flag())?;
        flag::register(SIGTERM, flag())?;
        if !is_hangup_ignored() {
            flag::register(SIGHUP, flag())?;
        }
        Ok(stop)
    }

    /// Also due at `deadline`.
    #[must_use]
    pub fn until(&self, deadline: Instant) -> Self {
        Self {
            deadline: Some(self.deadline.map_or(deadline, |own| own.min(deadline))),
            ..self.clone()
        }
    }

    /// Due `grace` after the signal, in place of at once. A deadline still holds.
    #[must_use]
    pub fn after_signal(&self, grace: Duration) -> Self {
        Self {
            grace,
            ..self.clone()
        }
    }

    /// Acts as a signal does.
    pub fn raise(&self) {
        self.signalled_at.get_or_init(Instant::now);
        self.is_signalled.store(true, Relaxed);
    }

    /// Whether a signal has come, even if its grace is not over.
    pub fn is_signalled(&self) -> bool {
        self.since_signal().is_some()
    }

    /// Whether work must end now.
    pub fn is_due(&self) -> bool {
        self.since_signal().is_some_and(|time| time >= self.grace)
            || self.deadline.is_some_and(|it| Instant::now() >= it)
    }

    fn since_signal(&self) -> Option<Duration> {
        let since = || self.signalled_at.get_or_init(Instant::now).elapsed();
        self.is_signalled.load(Relaxed).then(since)
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Stop {{ is_due: {} }}", self.is_due())
    }
}

/// Under `nohup` a hangup must go on being ignored. Reading the disposition needs `unsafe`, but a
/// child inherits it.
fn is_hangup_ignored() -> bool {
    let probe = crate::output(Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]));
    probe.is_ok_and(|probe| probe.status.signal().is_none())
}
