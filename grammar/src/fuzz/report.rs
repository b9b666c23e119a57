//! What a run comes to, as it is stored. `docs/grammar.md` describes the fields.

use std::path::Path;

use gqlconform_process::signal_name;
use serde::Serialize;

use super::program::{Ending, Program};
use super::search::Sample;
use crate::{Grammar, Obstacle, Options};

pub const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    pub format: u32,
    pub grammar: String,
    pub entry_rule: String,
    pub seed: u64,
    pub max_depth: u32,
    pub programs: Vec<String>,
    pub iterations: u64,
    pub partial: bool,
    pub warnings: Vec<String>,
    pub coverage: Coverage,
    pub failures: Vec<Failure>,
    pub folder: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Vec<String>>,
}

#[derive(Serialize)]
pub struct Failure {
    pub kind: FailureKind,
    pub count: u64,
    pub cut_short: u64,
    pub input: String,
    pub reduction: Reduction,
    pub outcomes: Vec<OutcomeWithOutput>,
    pub folder: String,
    pub samples: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailureKind {
    Failure,
    Disagreement,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reduction {
    Finished,
    Unfinished,
    NotRepeated,
}

#[derive(Serialize)]
pub struct Outcome {
    pub program: String,
    #[serde(flatten)]
    pub status: Status,
    pub message: String,
    pub stdout_left_out: u64,
    pub stderr_left_out: u64,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
pub enum Status {
    Exited { code: i32 },
    Signalled { signal: String },
    TimedOut,
}

#[derive(Serialize)]
pub struct OutcomeWithOutput {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Default, Serialize)]
pub struct Coverage {
    pub rules: usize,
    pub rules_taken: usize,
    pub alternatives: usize,
    pub alternatives_taken: usize,
    pub missed: Vec<Missed>,
}

#[derive(Serialize)]
pub struct Missed {
    pub file: String,
    pub line: u32,
    pub rule: String,
    pub alternative: u32,
    pub reason: &'static str,
}

impl Report {
    /// The report of a run that has not begun.
    pub fn new(
        path: &Path,
        grammar: &Grammar,
        entry_rule: &str,
        options: &Options,
        programs: &[Program],
    ) -> Self {
        Self {
            format: FORMAT,
            grammar: path.display().to_string(),
            entry_rule: entry_rule.to_owned(),
            seed: options.seed,
            max_depth: options.max_depth,
            programs: programs.iter().map(|it| it.line.clone()).collect(),
            iterations: 0,
            partial: false,
            warnings: grammar.warnings().iter().map(ToString::to_string).collect(),
            coverage: Coverage::default(),
            failures: Vec::new(),
            folder: None,
            inputs: None,
        }
    }
}

impl Failure {
    pub(super) fn new(
        folder: String,
        seen: &Sample,
        reduction: Reduction,
        programs: &[Program],
    ) -> Self {
        let outcomes = Outcome::all_of(seen, programs).zip(&seen.runs);
        Self {
            kind: if seen.cause.is_disagreement() {
                FailureKind::Disagreement
            } else {
                FailureKind::Failure
            },
            count: 0,
            cut_short: 0,
            input: seen.text.clone(),
            reduction,
            outcomes: outcomes
                .map(|(outcome, run)| OutcomeWithOutput {
                    outcome,
                    stdout: run.stdout.text(),
                    stderr: run.stderr.text(),
                })
                .collect(),
            folder,
            samples: Vec::new(),
        }
    }
}

impl Outcome {
    pub(super) fn all_of(seen: &Sample, programs: &[Program]) -> impl Iterator<Item = Self> {
        let runs = seen.runs.iter().zip(programs).zip(seen.cause.messages());
        runs.map(|((run, program), message)| Self {
            program: program.line.clone(),
            status: match run.ending {
                Ending::Exited(code) => Status::Exited { code },
                Ending::Signalled(number) => Status::Signalled {
                    signal: signal_name(number)
                        .map_or_else(|| format!("signal {number}"), str::to_owned),
                },
                Ending::TimedOut => Status::TimedOut,
            },
            message: message.to_owned(),
            stdout_left_out: run.stdout.left_out,
            stderr_left_out: run.stderr.left_out,
        })
    }
}

impl From<crate::Coverage> for Coverage {
    fn from(coverage: crate::Coverage) -> Self {
        let alternatives_taken = coverage.alternatives_taken();
        let missed = coverage.missed.into_iter().map(|missed| Missed {
            file: missed.file,
            line: missed.line,
            rule: missed.rule,
            alternative: missed.alternative,
            reason: match missed.obstacle {
                Obstacle::TooFewInputs => "needs more --iterations",
                Obstacle::TooDeep => "needs a greater --max-depth",
                Obstacle::NotLexed => "does not lex back",
            },
        });
        Self {
            rules: coverage.rules,
            rules_taken: coverage.rules_taken,
            alternatives: coverage.alternatives,
            alternatives_taken,
            missed: missed.collect(),
        }
    }
}
