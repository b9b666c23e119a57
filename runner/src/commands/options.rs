//! Flags that several commands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use gqlconform_process::Stop;
use graphql_fuzz::{Edition, Gates, Goal};

use crate::documents::parse_bytes;
use crate::pool::Pool;
use crate::results::Store;
use crate::roster::Roster;
use crate::worker::Setup;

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

const DEFAULT_MEMORY: &str = "2GiB";

/// What a parser may use before it counts as hung or out of memory.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct WorkerLimits {
    /// The time for one call, and as much again for each megabyte of input
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    pub timeout: Duration,
    /// The memory for one worker, and 64 bytes more for each byte of input
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY, value_parser = parse_memory)]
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
    pub fn has_default_memory(self) -> bool {
        parse_memory(DEFAULT_MEMORY) == Ok(self.memory)
    }

    /// The reference as the judge, with every gate.
    pub fn setup(self, roster: &Roster, edition: Edition) -> Setup {
        Setup {
            parsers: roster.names(),
            guests: roster.guests(),
            authority: None,
            edition,
            gates: Gates::ALL,
            memory_bytes: self.memory,
        }
    }

    /// Workers for a command that takes its inputs as they are.
    pub fn pool(self, roster: &Roster, edition: Edition) -> Pool {
        let setup = self.setup(roster, edition);
        Pool::new(setup, all_cores().min(4), self.timeout, Stop::default())
    }
}
