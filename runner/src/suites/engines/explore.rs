//! The hot loop: each case is shown to the engines, and each divergence goes into a bucket.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use graphql_fuzz::{FindingKind, Gate, Status};
use xxhash_rust::xxh3::Xxh3;

use super::job::{Expected, Job, Outcome};
use super::robustness;
use crate::campaign::{Answers, Explored, Sample};
use crate::results::format::Role;
use crate::suites::{Answer, BLOCK, Case, Divergence};

/// graphql-js is far slower than the rest, so unless it is named it sees one block in this many.
const WITNESS_TURN: u64 = 32;

/// A case with its index. A fixed one has none.
type Indexed<T> = (Option<u64>, T);

impl Job<'_> {
    /// Shows cases to the engines, each engine all of them in turn.
    pub fn explore(&mut self, subjects: &[&str], cases: &[Indexed<Case>]) -> Explored {
        let (all, mut explored) = (self.all, Explored::default());
        let texts: Vec<_> = cases.iter().map(|(_, case)| case).collect();
        let references = all.reference.map(|at| self.ask_all(at, &texts));
        if self.stop.is_due() {
            return explored;
        }
        let mut references = references.into_iter().flatten();
        let expected: Vec<_> = (cases.iter())
            .filter_map(|(index, case)| {
                let mut expected = self.expect_given(case, references.next()).ok()?;
                if index.is_some() {
                    expected.expectation.spare_effort();
                }
                Some((*index, expected))
            })
            .collect();
        let (mut most_answered, mut is_whole) = (0, true);
        for &name in subjects {
            let engine = all.place_of(name);
            let is_sampled = all.programs[engine].info.role == Role::Witness
                && all.selection.subjects.is_empty()
                && all.reference != Some(engine);
            let is_shown = |index: u64| !is_sampled || (index / BLOCK).is_multiple_of(WITNESS_TURN);
            let shown: Vec<_> = expected
                .iter()
                .filter(|it| it.0.is_none_or(is_shown))
                .collect();
            let judged = self.judge_all(engine, &shown);
            most_answered = most_answered.max(judged.len());
            is_whole &= judged.len() == shown.len();
            let answers = explored.subjects.entry(name.to_owned()).or_default();
            for ((index, expected), (answer, outcome)) in shown.into_iter().zip(judged) {
                let rule = expected.expectation.topic().rule;
                *answers.statuses.entry(answer.status).or_default() += 1;
                match outcome {
                    Outcome::Excused(_) | Outcome::Earlier(..) => answers.tally.excluded += 1,
                    Outcome::Unasked => {
                        (all.participants)
                            .note_harness_fault(format!("{name}: {}", answer.message));
                    }
                    Outcome::Right => answers.tally.count(rule, 1, 1),
                    Outcome::Wrong(divergence) => {
                        answers.tally.count(rule, 0, 1);
                        record(answers, &divergence, expected, *index);
                    }
                }
            }
        }
        explored.excluded = (cases.len() - expected.len()) as u64;
        explored.cases = explored.excluded
            + if is_whole {
                expected.len()
            } else {
                most_answered
            } as u64;
        explored
    }

    /// One engine's answers, judged. The determinism gate asks again about some that are not wrong.
    fn judge_all(
        &mut self,
        engine: usize,
        shown: &[&Indexed<Expected<'_>>],
    ) -> Vec<(Answer, Outcome)> {
        let all = self.all;
        let cases: Vec<_> = shown.iter().map(|(_, expected)| expected.case).collect();
        let answers = match all.reference == Some(engine) {
            true => (shown.iter().filter_map(|(_, it)| it.reference.clone())).collect(),
            false => self.ask_all(engine, &cases),
        };
        let judge = |(answer, (_, expected)): (Answer, &&Indexed<Expected<'_>>)| {
            let outcome = self.judge(engine, expected, &answer);
            (answer, outcome)
        };
        let mut judged: Vec<_> = answers.into_iter().zip(shown).map(judge).collect();
        let is_due = |index: u64| index.is_multiple_of(all.suite.cases_per_repeat());
        let is_repeatable = |(answer, outcome): &(Answer, Outcome)| match outcome {
            Outcome::Excused(_) => answer.status == Status::Accepted,
            outcome => *outcome == Outcome::Right,
        };
        let repeated: Vec<_> = (0..judged.len())
            .filter(|&at| is_repeatable(&judged[at]) && shown[at].0.is_none_or(is_due))
            .filter(|_| all.selection.gates.has(Gate::Determinism))
            .collect();
        let again: Vec<_> = repeated.iter().map(|&at| cases[at]).collect();
        for (at, second) in repeated.into_iter().zip(self.ask_all(engine, &again)) {
            let (first, outcome) = &mut judged[at];
            if second.is_a_verdict() && !all.suite.are_alike(first, &second) {
                *outcome = Outcome::Wrong(robustness::inconstancy());
            }
        }
        judged
    }
}

/// The same in every shard.
fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn symptom_of(divergence: &Divergence) -> u64 {
    let kind = match divergence.kind {
        FindingKind::OutOfMemory => FindingKind::Timeout,
        kind => kind,
    };
    hash_of((kind.to_string(), &divergence.symptom))
}

/// A divergence keeps its two smallest cases, its two earliest, which vary more, and every fixed
/// one, as each is there to show something of its own. Where the suite tells what a case has that a
/// fault may need, it keeps the shortest operation for each such set of traits, and not the earliest.
fn record(
    answers: &mut Answers,
    divergence: &Divergence,
    expected: &Expected<'_>,
    index: Option<u64>,
) {
    let case = expected.case;
    let (kind, symptom) = (divergence.kind, symptom_of(divergence));
    let mut sample = Sample {
        rank: u64::from(index.is_none()),
        bytes: case.size(),
        case: Arc::new(case.clone().into()),
        kind,
        symptom,
        index: index.unwrap_or(0),
        need: None,
    };
    answers.count(symptom, &sample);
    if robustness::has_one_cause(divergence) && kind != FindingKind::Crash {
        return;
    }
    if let Some(need) = index.and_then(|_| expected.expectation.needs(divergence)) {
        (sample.need, sample.bytes) = (Some(need), case.operation.len());
        answers.keep(hash_of((symptom, need)), 1, &sample);
        return;
    }
    sample.rank = index.unwrap_or(sample.rank);
    match index {
        Some(_) => answers.keep(hash_of((symptom, "earliest")), 2, &sample),
        None => answers.keep(hash_of((symptom, case)), 1, &sample),
    };
}
