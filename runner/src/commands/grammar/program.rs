//! A program under test: its command line, and how long it is waited for.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use gqlconform_process::Stop;

use super::child::{self, Ending, Run};
use crate::isolation::locked;

const SHELL_OPERATORS: [&str; 9] = ["|", "||", "&&", ";", "<", ">", ">>", "2>", "2>&1"];
const LEAST_PATIENCE: Duration = Duration::from_millis(100);

pub struct Program {
    words: Vec<String>,
    pace: Mutex<Pace>,
}

#[derive(Default)]
struct Pace {
    slowest: Duration,
    has_hung: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Whole,
    /// Once a program has hung, ten times its slowest run, or its hangs would use up the day.
    Learned,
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
            words,
            pace: Mutex::default(),
        })
    }

    /// `None` if the user interrupts it.
    pub fn run(
        &self,
        input: &str,
        timeout: Duration,
        patience: Patience,
        interrupt: &Stop,
    ) -> Result<Option<Run>> {
        let limit = match &*locked(&self.pace) {
            pace if pace.has_hung && patience == Patience::Learned => {
                (10 * pace.slowest).max(LEAST_PATIENCE).min(timeout)
            }
            _ => timeout,
        };
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        let start = Instant::now();
        let child = child::spawn(&mut command).map_err(|error| self.why_not_started(&error))?;
        let run = child.feed(input.as_bytes(), start + limit, interrupt);
        let mut run = run.with_context(|| format!("lost touch with `{}`", self.words[0]))?;
        let mut pace = locked(&self.pace);
        match &mut run {
            Some(run) if run.ending == Ending::TimedOut => {
                pace.has_hung = true;
                run.is_cut_short = limit < timeout;
            }
            _ => pace.slowest = pace.slowest.max(start.elapsed()),
        }
        Ok(run)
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
