//! A program under test: its command line, and how long it is waited for.

use std::io::ErrorKind;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use gqlconform_process::{Output, Process, Stop, Wait};

const SHELL_OPERATORS: [&str; 9] = ["|", "||", "&&", ";", "<", ">", ">>", "2>", "2>&1"];
const LEAST_LIMIT: Duration = Duration::from_millis(100);

/// A program under test, with its arguments.
pub struct Program {
    /// As the user wrote it.
    pub(super) line: String,
    words: Vec<String>,
    pace: Mutex<Pace>,
}

#[derive(Default)]
struct Pace {
    slowest: Duration,
    has_hung: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HangLimit {
    Full,
    /// Once a program has hung, ten times its slowest run, or its hangs would use up the day.
    Short,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    TimedOut,
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    /// Whether it timed out at less than the whole limit.
    pub is_cut_short: bool,
    pub stdout: Output,
    pub stderr: Output,
}

impl Run {
    pub fn has_passed(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

impl Program {
    /// Words are split and quoted as by a shell, but no shell runs.
    pub fn parse(line: &str) -> Result<Self> {
        let words = if line.contains('/') && Path::new(line).is_file() {
            vec![line.to_owned()]
        } else {
            shlex::split(line).with_context(|| format!("--exec `{line}` has an open quote"))?
        };
        if words.is_empty() {
            bail!("--exec needs a program");
        }
        // Only a bare operator vanishes when it is taken out of the line; a quoted one stays a word.
        let is_bare = |operator: &&str| {
            let without = shlex::split(&line.replace(&format!(" {operator}"), " "));
            words.iter().any(|word| word == operator)
                && without.is_some_and(|without| without.len() < words.len())
        };
        if let Some(operator) = SHELL_OPERATORS.into_iter().find(is_bare) {
            bail!("--exec runs no shell, so `{operator}` would be an argument; use sh -c '...'");
        }
        Ok(Self {
            line: line.to_owned(),
            words,
            pace: Mutex::default(),
        })
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if the stop comes first.
    pub(super) fn run(
        &self,
        input: &str,
        timeout: Duration,
        hang_limit: HangLimit,
        stop: &Stop,
    ) -> Result<Option<Run>> {
        let limit = match &*self.pace() {
            pace if pace.has_hung && hang_limit == HangLimit::Short => {
                (10 * pace.slowest).max(LEAST_LIMIT).min(timeout)
            }
            _ => timeout,
        };
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        let start = Instant::now();
        let process = Process::start(&mut command).map_err(|error| self.why_not_started(&error))?;
        let Ok(finished) = process.finish(input.as_bytes(), Wait::new(limit, stop)) else {
            return Ok(None);
        };
        let ending = finished.status.map_or(Ending::TimedOut, |status| {
            let signalled = || Ending::Signalled(status.signal().unwrap_or_default());
            status.code().map_or_else(signalled, Ending::Exited)
        });
        let mut pace = self.pace();
        match ending {
            Ending::TimedOut => pace.has_hung = true,
            _ => pace.slowest = pace.slowest.max(start.elapsed()),
        }
        Ok(Some(Run {
            ending,
            is_cut_short: ending == Ending::TimedOut && limit < timeout,
            stdout: finished.stdout,
            stderr: finished.stderr,
        }))
    }

    fn why_not_started(&self, error: &std::io::Error) -> anyhow::Error {
        let name = &self.words[0];
        let (path, is_bare) = (Path::new(name), !name.contains('/'));
        let cause = match error.kind() {
            ErrorKind::NotFound if is_bare && path.is_file() => {
                format!("it is not on PATH; for the file in this folder, write ./{name}")
            }
            ErrorKind::NotFound if is_bare => "it is not on PATH".to_owned(),
            ErrorKind::NotFound if path.is_file() => {
                "the interpreter on its first line is missing, or that line ends in CRLF".to_owned()
            }
            ErrorKind::NotFound => "there is no such file".to_owned(),
            ErrorKind::PermissionDenied if path.is_dir() => "it is a folder".to_owned(),
            ErrorKind::PermissionDenied => "it is not executable".to_owned(),
            _ => error.to_string(),
        };
        anyhow!("cannot run `{name}`: {cause}")
    }
}
