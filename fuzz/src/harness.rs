//! Holding parsers to the gates, one input at a time, and telling new bugs from known ones.

use std::collections::{HashMap, HashSet};
use std::fmt;

use graphql_fuzz::{
    Buckets, Cause, Class, Divergence, Edition, FindingKind, Gates, Goal, Judge, Status, Subject,
    Symptom, bracket_depth, goal_of, goals_for, visible,
};

use crate::stack::with_room_for;
use crate::{KnownIssues, gates_for};

/// Deeper inputs are left out: they are slow to print and to reduce, and reach no further code.
pub const MOST_DEPTH: usize = 200;

/// A bug that no known issue covers.
#[derive(Debug)]
pub struct Finding {
    /// The id that `gqlconform run` gives it.
    pub id: String,
    pub cause: Cause,
    /// A file on which `gqlconform run` finds it.
    pub reproducer: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, input) = (&self.cause.title, visible(&self.cause.input));
        write!(f, "new bug {}: {title}: {input}", self.id)
    }
}

/// What a harness has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub accepted: u64,
    pub rejected: u64,
    pub divergences: u64,
    pub reductions: u64,
}

pub struct Harness {
    gates: Gates,
    parsers: Vec<Parser>,
    /// The ids of the known issues, and of the findings given so far.
    told: HashSet<String>,
    is_reducing: bool,
    tally: Tally,
}

struct Parser {
    name: &'static str,
    subject: Box<dyn Subject>,
    /// Panics at one site are one cause, so these need no reduction to be recognised.
    told_panics: HashSet<Symptom>,
    bucket_sizes: HashMap<u64, u64>,
}

impl Harness {
    pub fn new(
        parsers: impl IntoIterator<Item = (&'static str, Box<dyn Subject>)>,
        gates: Gates,
        known: KnownIssues,
    ) -> Self {
        let parser = |(name, subject): (_, Box<dyn Subject>)| Parser {
            name,
            told_panics: known_panic_sites(name, &*subject, &known),
            subject,
            bucket_sizes: HashMap::new(),
        };
        Self {
            gates,
            parsers: parsers.into_iter().map(parser).collect(),
            told: known.findings,
            is_reducing: true,
            tally: Tally::default(),
        }
    }

    /// It then finds nothing, and a parser sees no input but the one given and what the gates
    /// make of it. So the coverage of a call is that input's own.
    #[must_use]
    pub fn without_reducing(self) -> Self {
        Self {
            is_reducing: false,
            ..self
        }
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The new bugs that `bytes` show, each only the first time. `None` if they are too deep.
    pub fn examine(&mut self, bytes: &[u8]) -> Option<Vec<Finding>> {
        if bracket_depth(bytes) > MOST_DEPTH {
            return None;
        }
        let judge = Judge::new(Edition::default()).with_gates(gates_for(bytes, self.gates));
        let input = String::from_utf8_lossy(bytes);
        Some(with_room_for(bytes, || self.findings(judge, &input)))
    }

    fn findings(&mut self, judge: Judge<'_>, input: &str) -> Vec<Finding> {
        let written_for = goal_of(input);
        let mut expectations = HashMap::new();
        let mut findings = Vec::new();
        for parser in &mut self.parsers {
            for goal in goals_for(parser.subject.goals(), written_for).to_vec() {
                let Some(expected) = expectations
                    .entry(goal)
                    .or_insert_with(|| judge.expect(input, goal))
                else {
                    continue;
                };
                let judgement = judge.judge(&*parser.subject, expected);
                self.tally.accepted += u64::from(judgement.seen.status() == Status::Accepted);
                self.tally.rejected += u64::from(judgement.seen.status() == Status::Rejected);
                for divergence in &judgement.divergences {
                    self.tally.divergences += 1;
                    if self.is_reducing && parser.is_worth_reducing(input, divergence) {
                        self.tally.reductions += 1;
                        let finding = parser.reduce(judge, input, goal, divergence);
                        findings.extend(finding.filter(|new| self.told.insert(new.id.clone())));
                    }
                }
            }
        }
        findings
    }
}

impl Parser {
    /// The 1st, 2nd, 4th, 8th… of each bucket. A common fault then costs next to nothing, and a
    /// rare one that shares its bucket still gets further chances.
    fn is_worth_reducing(&mut self, input: &str, divergence: &Divergence) -> bool {
        if self.told_panics.contains(&divergence.fault.symptom()) {
            return false;
        }
        let input = divergence.derived_input.as_deref().unwrap_or(input);
        let buckets = Buckets::of(&divergence.fault, input);
        let mut is_wanted = false;
        for bucket in buckets.by_quirk.into_iter().chain([buckets.main]) {
            let size = self.bucket_sizes.entry(bucket).or_default();
            *size += 1;
            is_wanted |= size.is_power_of_two();
        }
        is_wanted
    }

    fn reduce(
        &mut self,
        judge: Judge<'_>,
        input: &str,
        goal: Goal,
        divergence: &Divergence,
    ) -> Option<Finding> {
        let cause = judge.triage(&*self.subject, input, goal, divergence)?;
        if cause.kind() == FindingKind::Panic {
            self.told_panics.insert(cause.fault.symptom());
        }
        // A file does not say which entry point it is for, and reduction may leave no hint.
        let entry_points = goals_for(self.subject.goals(), goal_of(&cause.input));
        let reproducer = if entry_points.contains(&cause.goal) {
            &cause.input
        } else {
            divergence.derived_input.as_deref().unwrap_or(input)
        }
        .to_owned();
        (cause.class == Class::Bug).then(|| Finding {
            id: cause.finding_id(self.name),
            reproducer,
            cause,
        })
    }
}

fn known_panic_sites(name: &str, subject: &dyn Subject, known: &KnownIssues) -> HashSet<Symptom> {
    let judge = Judge::new(Edition::default());
    (known.panics.iter())
        .filter(|panic| panic.parser == name)
        .filter_map(|panic| {
            with_room_for(panic.input.as_bytes(), || {
                judge.examine(subject, &panic.input, panic.goal)
            })
        })
        .flat_map(|judgement| judgement.divergences)
        .filter(|divergence| divergence.fault.kind() == FindingKind::Panic)
        .map(|divergence| divergence.fault.symptom())
        .collect()
}
