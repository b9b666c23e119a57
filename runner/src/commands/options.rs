//! Flags that several commands share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Edition, Gates, Goal};

use crate::documents::parse_bytes;
use crate::results::Store;
use crate::suites::Selection;
use crate::terminal::shell_quoted;

#[derive(Clone, Debug, clap::Args)]
pub struct ResultsFolder {
    /// The results folder
    #[arg(long, value_name = "DIR", default_value = "results")]
    pub out: PathBuf,
}

impl ResultsFolder {
    pub fn store(&self) -> Store {
        Store::at(&self.out)
    }

    /// The folder, unless it is the default.
    pub fn given(&self) -> Option<&Path> {
        Some(&*self.out).filter(|out| *out != Path::new("results"))
    }

    /// The flag as it was given, for a command that we suggest.
    pub fn flag(&self) -> String {
        let flag = |out: &Path| format!(" --out {}", shell_quoted(&out.to_string_lossy()));
        self.given().map(flag).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct EditionChoice {
    /// The edition of the spec: September2025, October2021 or draft
    #[arg(long, value_name = "E", default_value_t, value_parser = parse_edition)]
    pub edition: Edition,
}

fn parse_edition(text: &str) -> Result<Edition, String> {
    text.parse()
        .map_err(|_| "the editions are September2025, October2021 and draft".to_owned())
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct GoalChoice {
    /// What kind of document the input is
    #[arg(long, value_enum, default_value = "auto")]
    goal: GoalName,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum GoalName {
    Auto,
    Executable,
    Schema,
    Document,
}

impl GoalChoice {
    /// `None` to go by the input.
    pub fn chosen(self) -> Option<Goal> {
        match self.goal {
            GoalName::Auto => None,
            GoalName::Executable => Some(Goal::Executable),
            GoalName::Schema => Some(Goal::Schema),
            GoalName::Document => Some(Goal::Document),
        }
    }
}

/// What a subject may use before it counts as hung or out of memory.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct WorkerLimits {
    /// The time for one call, and as much again for each megabyte of input
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    pub timeout: Duration,
    /// The memory for one worker, and 64 bytes more for each byte of input
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_memory)]
    memory: u64,
}

/// A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    const A_YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = text
        .parse()
        .map(Duration::from_secs)
        .or_else(|_| humantime::parse_duration(text));
    time.ok()
        .filter(|time| !time.is_zero() && *time <= A_YEAR)
        .ok_or_else(|| "expected a time above zero, such as 500ms, 60s or 5m".to_owned())
}

fn parse_memory(text: &str) -> Result<u64, String> {
    Some(parse_bytes(text)?)
        .filter(|&bytes| bytes >= 32 << 20)
        .ok_or_else(|| "a worker needs 32MiB at least".to_owned())
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

impl WorkerLimits {
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// What `--adapters` names, held to our reference under every gate.
    pub fn selection(self, suite: SuiteName, adapters: &[String], edition: Edition) -> Selection {
        Selection {
            suite,
            words: adapters.to_vec(),
            subjects: adapters.to_vec(),
            reference: None,
            edition,
            gates: Gates::ALL,
            timeout: self.timeout,
            first_wait: self.timeout,
            memory: self.memory,
        }
    }
}
