//! What a run comes to, as JSON and as text.

use gqlconform_grammar::{Grammar, Obstacle};
use serde::Serialize;

use super::Args;
use super::cause::signal_name;
use super::child::Ending;
use super::hunt::Sighting;
use crate::terminal::{counted, excerpt, message_excerpt};

pub const FORMAT: u32 = 1;
const MOST_MISSES_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Report {
    format: u32,
    grammar: String,
    entry_rule: String,
    pub seed: u64,
    max_depth: u32,
    programs: Vec<String>,
    pub iterations: u64,
    pub partial: bool,
    warnings: Vec<String>,
    pub coverage: Coverage,
    pub failures: Vec<Failure>,
    pub folder: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Vec<String>>,
}

#[derive(Serialize)]
pub struct Failure {
    kind: FailureKind,
    pub count: u64,
    pub cut_short: u64,
    pub input: String,
    reduction: Reduction,
    outcomes: Vec<OutcomeWithOutput>,
    folder: String,
    pub samples: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum FailureKind {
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
    program: String,
    #[serde(flatten)]
    status: Status,
    message: String,
    stdout_left_out: u64,
    stderr_left_out: u64,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
enum Status {
    Exited { code: i32 },
    Signalled { signal: String },
    TimedOut,
}

#[derive(Serialize)]
struct OutcomeWithOutput {
    #[serde(flatten)]
    outcome: Outcome,
    stdout: String,
    stderr: String,
}

#[derive(Default, Serialize)]
pub struct Coverage {
    rules: usize,
    rules_taken: usize,
    alternatives: usize,
    alternatives_taken: usize,
    missed: Vec<Missed>,
}

#[derive(Serialize)]
struct Missed {
    file: String,
    line: u32,
    rule: String,
    alternative: u32,
    reason: &'static str,
}

impl Report {
    pub fn new(args: &Args, seed: u64, grammar: &Grammar) -> Self {
        Self {
            format: FORMAT,
            grammar: args.grammar.display().to_string(),
            entry_rule: args.generation.entry_rule().to_owned(),
            seed,
            max_depth: args.max_depth,
            programs: args.exec.clone(),
            iterations: 0,
            partial: false,
            warnings: grammar.warnings().iter().map(ToString::to_string).collect(),
            coverage: Coverage::default(),
            failures: Vec::new(),
            folder: None,
            inputs: None,
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for failure in &self.failures {
            lines.extend(failure.lines());
            lines.push(String::new());
        }
        let count_of = |kind| -> u64 {
            let failures = self.failures.iter().filter(|failure| failure.kind == kind);
            failures.map(|failure| failure.count).sum()
        };
        let mut tally = counted(count_of(FailureKind::Failure), "failure");
        if self.programs.len() > 1 {
            let disagreements = counted(count_of(FailureKind::Disagreement), "disagreement");
            tally = format!("{disagreements}, {tally} of all programs");
        }
        lines.push(format!(
            "{} {}, seed {}: {tally}.",
            if self.partial { "Stopped after" } else { "Ran" },
            counted(self.iterations, "input"),
            self.seed
        ));
        lines.extend(self.coverage.lines());
        if let Some(folder) = &self.folder {
            let causes = counted(self.failures.len(), "cause");
            lines.push(format!("Kept {causes} in {folder}"));
        }
        lines
    }
}

impl Failure {
    pub fn new(folder: String, seen: &Sighting, reduction: Reduction, programs: &[String]) -> Self {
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

    fn lines(&self) -> Vec<String> {
        let title = match (self.kind, &self.outcomes[..]) {
            (_, [only]) => only.summary(),
            (FailureKind::Disagreement, _) => "the programs disagree".to_owned(),
            (FailureKind::Failure, _) => "all programs fail".to_owned(),
        };
        let input = match self.input.as_str() {
            "" => "(empty)".to_owned(),
            input => excerpt(input),
        };
        let mut lines = vec![
            format!(
                "{} ({}): {title}",
                self.folder,
                counted(self.count, "input")
            ),
            format!("  input: {input}"),
        ];
        if self.outcomes.len() > 1 {
            lines.extend(
                self.outcomes.iter().map(|each| {
                    format!("  {}: {}", excerpt(&each.outcome.program), each.summary())
                }),
            );
        }
        match self.reduction {
            Reduction::Finished => {}
            Reduction::Unfinished => lines.push("  Its reduction was stopped early.".to_owned()),
            Reduction::NotRepeated => {
                lines.push("  It did not fail so a second time, and is not reduced.".to_owned());
            }
        }
        if self.cut_short > 0 {
            lines.push(format!(
                "  {} got less than the whole --timeout, as the program had hung before.",
                counted(self.cut_short, "input")
            ));
        }
        lines
    }
}

impl Outcome {
    pub fn all_of(seen: &Sighting, programs: &[String]) -> impl Iterator<Item = Self> {
        let runs = seen.runs.iter().zip(programs).zip(seen.cause.messages());
        runs.map(|((run, program), message)| Self {
            program: program.clone(),
            status: match run.ending {
                Ending::Exited(code) => Status::Exited { code },
                Ending::Signalled(number) => Status::Signalled {
                    signal: signal_name(number),
                },
                Ending::TimedOut => Status::TimedOut,
            },
            message: message.to_owned(),
            stdout_left_out: run.stdout.left_out,
            stderr_left_out: run.stderr.left_out,
        })
    }
}

impl OutcomeWithOutput {
    fn summary(&self) -> String {
        let message = &self.outcome.message;
        let (status, detail) = match &self.outcome.status {
            Status::Exited { code: 0 } => ("exit 0".to_owned(), &self.stdout),
            Status::Exited { code } => (format!("exit {code}"), message),
            Status::Signalled { signal } => (signal.clone(), message),
            Status::TimedOut => ("timed out".to_owned(), message),
        };
        match message_excerpt(detail).as_str() {
            "" => status,
            detail => format!("{status}: {detail}"),
        }
    }
}

impl From<gqlconform_grammar::Coverage> for Coverage {
    fn from(coverage: gqlconform_grammar::Coverage) -> Self {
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

impl Coverage {
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!(
            "Coverage: {} of {}, {} of {}.",
            indicatif::HumanCount(self.rules_taken as u64),
            counted(self.rules, "rule"),
            indicatif::HumanCount(self.alternatives_taken as u64),
            counted(self.alternatives, "alternative")
        )];
        lines.extend(self.missed.iter().take(MOST_MISSES_SHOWN).map(|missed| {
            format!(
                "  {}:{}: alternative {} in `{}` {}",
                missed.file, missed.line, missed.alternative, missed.rule, missed.reason
            )
        }));
        if let more @ 1.. = self.missed.len().saturating_sub(MOST_MISSES_SHOWN) {
            lines.push(format!("  and {more} more, which --json lists"));
        }
        lines
    }
}
