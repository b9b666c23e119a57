//! What a suite found.

use std::collections::BTreeMap;
use std::fmt;

use super::Cause;
use crate::gates::shown;
use crate::json::Gate;
use crate::triage::excerpt;
use crate::{SEED_VARIABLE, visible};

/// How a target did in one gate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GateOutcome {
    /// No bug showed in this many cases, of which there was at least one. It may have limits.
    Passed {
        /// How many cases the gate saw.
        cases: u64,
    },
    /// A bug showed, known or not.
    Failed,
    /// It was not judged, for this reason. This is never a pass.
    Skipped(String),
}

impl fmt::Display for GateOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passed { cases } => write!(f, "passed {cases} cases"),
            Self::Failed => f.write_str("FAILED"),
            Self::Skipped(reason) => write!(f, "skipped: {reason}"),
        }
    }
}

/// Every gate's outcome, and each cause once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The seed that repeats this run.
    pub seed: u64,
    /// How many cases were judged, apart from those of shrinking. A hang ends a run early.
    pub cases: u64,
    /// How each gate fared.
    pub gates: BTreeMap<Gate, GateOutcome>,
    /// The bugs that fail the suite.
    pub failures: Vec<Cause>,
    /// The bugs that the list of known failures excuses.
    pub known: Vec<Cause>,
    /// What the RFC leaves open, and the target refuses or approximates.
    pub limits: Vec<Cause>,
    /// The known failures that matched no bug, and may have been mended.
    pub not_seen: Vec<String>,
}

impl Cause {
    /// The input on one line, as a Rust literal or expression, and its edits.
    pub fn shown_input(&self) -> String {
        let mut text = match str::from_utf8(&self.input) {
            Ok(text) => shown(text),
            Err(_) => format!("b\"{}\"", self.input.escape_ascii()),
        };
        for edit in &self.edits {
            text += &format!(", then {}", visible(&edit.to_string()));
        }
        text
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} {} ({}, {} gate)",
            self.id(),
            excerpt(&self.title),
            self.class,
            self.gate
        )?;
        writeln!(f, "  input:    {}", self.shown_input())?;
        writeln!(f, "  expected: {}", excerpt(&self.expected))?;
        write!(f, "  seen:     {}", excerpt(&self.seen))?;
        self.rule_url()
            .map_or(Ok(()), |url| write!(f, "\n  rule:     {url}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            cases,
            failures,
            known,
            limits,
            ..
        } = self;
        writeln!(
            f,
            "{cases} cases; causes: {} failing, {} known, {} limits\n",
            failures.len(),
            known.len(),
            limits.len()
        )?;
        for (gate, outcome) in &self.gates {
            writeln!(f, "  {gate:<11} {outcome}")?;
        }
        for (heading, causes) in [("Failing", failures), ("Known", known), ("Limits", limits)] {
            if !causes.is_empty() {
                writeln!(f, "\n{heading}:")?;
            }
            causes.iter().try_for_each(|cause| writeln!(f, "{cause}"))?;
        }
        for entry in &self.not_seen {
            writeln!(f, "\nListed as known, but not seen: {}", visible(entry))?;
        }
        write!(f, "\nReplay with {SEED_VARIABLE}={}", self.seed)
    }
}

/// Why a [`Suite`](super::Suite) failed. `Debug` shows the same as `Display`, so `unwrap` reads well.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum SuiteFailure {
    /// The reader has a bug that no known failure excuses.
    #[error("{0}")]
    Found(Box<Report>),
    /// The seed is bad, or no child process could be started.
    #[error(transparent)]
    NotRun(#[from] crate::SuiteFailure),
}

impl fmt::Debug for SuiteFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
