//! What a suite found.

use std::{fmt, io};

use gqlconform_reference::Edition;

use super::{SEED_VARIABLE, Settings};
use crate::gates::shown;
use crate::{Cause, visible};

/// The causes that a [`Suite`](super::Suite) found, each once, the gravest kind first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The seed that repeats this run.
    pub seed: u64,
    /// The edition that the parser was judged by.
    pub edition: Edition,
    /// How many inputs the parser answered or died on, apart from those of shrinking.
    pub answered: u64,
    /// The causes that fail the suite.
    pub failures: Vec<Cause>,
    /// The causes that the list of known failures excuses.
    pub known: Vec<Cause>,
    /// The causes of a class that does not fail the suite.
    pub tolerated: Vec<Cause>,
    /// The known failures that matched no cause, and may have been mended.
    pub not_seen: Vec<String>,
}

impl Report {
    pub(super) fn new(settings: &Settings, answered: u64, mut causes: Vec<Cause>) -> Self {
        // An empty entry is a part of every title.
        let names = |entry: &str, cause: &Cause| {
            !entry.trim().is_empty() && (cause.is_known_as(entry) || cause.title.contains(entry))
        };
        let entries = settings.known_failures.iter();
        let not_seen = entries
            .clone()
            .filter(|entry| {
                let mut seen = causes.iter().flat_map(|it| it.forms.iter().chain([it]));
                !seen.any(|cause| names(entry, cause))
            })
            .cloned()
            .collect();
        causes.sort_by(|a, b| (a.kind(), &a.title).cmp(&(b.kind(), &b.title)));
        let (known, new): (Vec<_>, Vec<_>) = causes
            .into_iter()
            .partition(|cause| entries.clone().any(|entry| names(entry, cause)));
        let (failures, tolerated) = new
            .into_iter()
            .partition(|cause| settings.failing_classes.contains(&cause.class));
        Self {
            seed: settings.seed,
            edition: settings.options.edition,
            answered,
            failures,
            known,
            tolerated,
            not_seen,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} inputs; causes: {} failing, {} known, {} tolerated",
            self.answered,
            self.failures.len(),
            self.known.len(),
            self.tolerated.len()
        )?;
        for cause in &self.failures {
            writeln!(
                f,
                "\n{} {} ({}, {})",
                cause.id(),
                cause.title,
                cause.class,
                cause.kind()
            )?;
            writeln!(f, "  input:    {}", shown(&cause.input))?;
            writeln!(
                f,
                "  expected: {}\n  seen:     {}",
                cause.expected(),
                cause.seen()
            )?;
            writeln!(f, "  rule:     {}", cause.rule.url(self.edition))?;
            for form in cause.forms.iter().take(3) {
                writeln!(f, "  also:     {}", shown(&form.input))?;
            }
        }
        for (heading, causes) in [("Known", &self.known), ("Tolerated", &self.tolerated)] {
            if !causes.is_empty() {
                writeln!(f, "\n{heading}:")?;
            }
            for cause in causes {
                writeln!(
                    f,
                    "  {} {} ({}): {}",
                    cause.id(),
                    cause.title,
                    cause.class,
                    shown(&cause.input)
                )?;
            }
        }
        if !self.not_seen.is_empty() {
            writeln!(f, "\nListed as known, but not seen:")?;
        }
        for entry in &self.not_seen {
            writeln!(f, "  {}", visible(entry))?;
        }
        write!(f, "\nReplay with {SEED_VARIABLE}={}", self.seed)
    }
}

/// Why a [`Suite`](super::Suite) failed. `Debug` shows the same as `Display`, so `unwrap` reads well.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum SuiteFailure {
    /// The parser has a fault that no known failure excuses.
    #[error("{0}")]
    Found(Box<Report>),
    /// The parser answered no input, so nothing was checked.
    #[error(
        "nothing was exercised: the parser has no entry point or gave no answer, or the suite has no input"
    )]
    NothingExercised,
    /// [`SEED_VARIABLE`] holds this text, which is no seed.
    #[error("{SEED_VARIABLE} must be a whole number from 0 to 2^64 - 1, not {0:?}")]
    BadSeed(String),
    /// The process to run the parser in could not be started.
    #[error("could not start a child process for the parser: {0}")]
    NoChildProcess(io::Error),
}

impl fmt::Debug for SuiteFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
