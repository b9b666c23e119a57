//! One call that holds a JSON reader to every gate that it unlocks.

mod cases;
mod cause;
mod isolated;
mod report;
mod shrink;

use std::collections::BTreeMap;
use std::time::Duration;
use std::{env, io};

use super::judge::{Case, Fault, Subject, Symptom};
use super::{Candidate, Gate, Target};
use crate::isolation::TIME_LIMIT;
use crate::suite::seed_from;
use crate::{Class, SEED_VARIABLE};
pub use cause::Cause;
use isolated::Isolated;
pub use report::{GateOutcome, Report, SuiteFailure};

/// Runs the seeds, the awkward paths, deep nesting, and generated and mutated cases through every
/// unlocked gate, shrinks what they find, and lists each cause once.
///
/// On Unix the target runs in a forked process, on a 2 MiB stack, so an overflow, a hang or an
/// abort is a failure like any other. Elsewhere it runs in the caller's process, and the depth
/// gate is skipped.
#[must_use = "a suite does nothing until it is run"]
pub struct Suite {
    subject: Box<dyn Subject>,
    seed: u64,
    cases: u64,
    inputs: Vec<Vec<u8>>,
    known_failures: Vec<String>,
    allows_extensions: bool,
    time_limit: Duration,
}

/// What the cases showed, before any is reduced.
#[derive(Default)]
struct Tally {
    cases: u64,
    exercised: BTreeMap<Gate, u64>,
    faults: Vec<Fault>,
    has_hung: bool,
}

impl Suite {
    /// The defaults are 2,000 generated cases and seed 0.
    pub fn new(candidate: Candidate<impl Target + Sync + 'static>) -> Self {
        Self {
            subject: Box::new(candidate),
            seed: 0,
            cases: 2000,
            inputs: Vec::new(),
            known_failures: Vec::new(),
            allows_extensions: false,
            time_limit: TIME_LIMIT,
        }
    }

    /// The environment variable `GRAPHQL_FUZZ_SEED` overrides this.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of generated cases, which come on top of the fixed ones.
    pub fn with_cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// Adds inputs of your own.
    pub fn with_inputs(mut self, inputs: impl IntoIterator<Item: Into<Vec<u8>>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(Into::into));
        self
    }

    /// Excuses each bug that has one of these as its id, or as a part of its title.
    pub fn with_known_failures(mut self, known: impl IntoIterator<Item: Into<String>>) -> Self {
        self.known_failures
            .extend(known.into_iter().map(Into::into));
        self
    }

    /// For a reader that means to accept more than JSON, as section 9 of the RFC lets it. Without
    /// this a reader is taken to be strict, and accepting an invalid text is a bug.
    pub fn allowing_extensions(self) -> Self {
        Self {
            allows_extensions: true,
            ..self
        }
    }

    /// The CPU time after which one case is a hang: 10 s by default, and up to a second more.
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Fails if a bug is found that is not known. Either way the result displays every gate's
    /// outcome, every cause, and the seed that replays it.
    pub fn run(mut self) -> Result<Report, SuiteFailure> {
        self.seed = seed_from(env::var(SEED_VARIABLE))?.unwrap_or(self.seed);
        let report = self.report().map_err(crate::SuiteFailure::NoChildProcess)?;
        if report.failures.is_empty() {
            Ok(report)
        } else {
            Err(SuiteFailure::Found(Box::new(report)))
        }
    }

    fn tally(&self, judge: &mut Isolated) -> io::Result<Tally> {
        let (has_edits, can_fork) = (
            self.subject.lacks(Gate::Sequences).is_none(),
            judge.can_fork,
        );
        let cases = cases::seed_cases()
            .chain(self.inputs.iter().cloned().map(Case::of))
            .chain(cases::path_cases().filter(|_| has_edits))
            .chain(cases::deep_cases())
            .chain(cases::generated(self.seed, self.cases, has_edits));
        let mut tally = Tally::default();
        for case in cases.filter(|case| can_fork || !case.is_deep()) {
            let mut judgement = judge.judge(&case)?;
            if judgement.faults.iter().any(Fault::is_hang) {
                judgement = judge.judge(&case)?;
                tally.has_hung = judgement.faults.iter().any(Fault::is_hang);
            }
            tally.cases += 1;
            for gate in judgement.exercised {
                *tally.exercised.entry(gate).or_default() += 1;
            }
            tally
                .faults
                .extend(judgement.faults.into_iter().filter(|fault| {
                    !self.allows_extensions
                        || !matches!(
                            fault.symptom,
                            Symptom::Accepts(_) | Symptom::StreamAccepts(_)
                        )
                }));
            if tally.has_hung {
                break;
            }
        }
        Ok(tally)
    }

    fn report(&self) -> io::Result<Report> {
        let mut judge = Isolated::start(&*self.subject, self.time_limit)?;
        let tally = self.tally(&mut judge)?;
        let mut causes = cause::causes(&mut judge, tally.faults)?;
        causes.sort_by(|a, b| (a.kind, &a.title).cmp(&(b.kind, &b.title)));
        let (bugs, limits): (Vec<_>, _) = causes
            .into_iter()
            .partition(|cause| cause.class == Class::Bug);
        let outcome = |gate| match (self.subject.lacks(gate), tally.exercised.get(&gate)) {
            _ if bugs.iter().any(|bug| bug.gate == gate) => GateOutcome::Failed,
            (Some(part), _) => GateOutcome::Skipped(format!("it needs {part}")),
            _ if tally.has_hung => GateOutcome::Skipped("a hang ended the run".into()),
            (None, None) => GateOutcome::Skipped("no case reached it".into()),
            (None, Some(&cases)) => GateOutcome::Passed { cases },
        };
        let gates = Gate::ALL
            .iter()
            .map(|&gate| (gate, outcome(gate)))
            .collect();
        // An empty entry is a part of every title.
        let names = |entry: &str, bug: &Cause| {
            !entry.trim().is_empty() && (bug.id() == entry || bug.title.contains(entry))
        };
        let mut not_seen = self.known_failures.clone();
        not_seen.retain(|entry| !bugs.iter().any(|bug| names(entry, bug)));
        let (known, failures) = bugs
            .into_iter()
            .partition(|bug| self.known_failures.iter().any(|entry| names(entry, bug)));
        Ok(Report {
            seed: self.seed,
            cases: tally.cases,
            gates,
            failures,
            known,
            limits,
            not_seen,
        })
    }
}
