//! The hot loop: each case is shown to the engines, and each divergence goes into a bucket.

use std::collections::{BTreeMap, BTreeSet};

use gqlconform_process::Stop;
use graphql_fuzz::Status;
use serde::{Deserialize, Serialize};

use super::panel::{Expected, Outcome, Panel};
use super::{Answer, BLOCK, Case, Divergence, mishaps};
use crate::results::format::SuiteTally;

/// A bucket keeps this many of its smallest cases, and as many of its earliest, which vary more.
const SAMPLES: usize = 2;
/// An engine that is sampled sees one block in this many.
const BLOCKS_PER_SAMPLE: u64 = 8;
const MOST_HARNESS_FAULTS: usize = 20;

/// A case with its index. A fixed one has none.
pub type Numbered = (Option<u64>, Case);

/// What some cases showed. The sum of several does not depend on how the cases were shared out.
#[derive(Default, Serialize, Deserialize)]
pub struct Harvest {
    pub cases: u64,
    pub generated: u64,
    pub excluded: u64,
    /// By the engine's place in the line-up.
    pub ledgers: BTreeMap<usize, Ledger>,
    pub harness_faults: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    pub statuses: BTreeMap<Status, u64>,
    pub tally: SuiteTally,
    /// A list, as JSON has no map with such keys. There are few.
    pub buckets: Vec<(Divergence, Bucket)>,
}

impl Ledger {
    fn bucket(&mut self, divergence: Divergence) -> &mut Bucket {
        let place = self
            .buckets
            .binary_search_by(|(own, _)| own.cmp(&divergence));
        let at = place.unwrap_or_else(|at| {
            self.buckets.insert(at, (divergence, Bucket::default()));
            at
        });
        &mut self.buckets[at].1
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Bucket {
    pub count: u64,
    smallest: BTreeSet<(usize, Case)>,
    earliest: BTreeSet<(u64, Case)>,
    /// Fixed cases, each of which is there to show something of its own.
    fixed: BTreeSet<Case>,
}

impl Bucket {
    /// The smallest first.
    pub fn samples(&self) -> Vec<&Case> {
        let mut samples: Vec<_> = (self.smallest.iter().map(|(_, case)| case))
            .chain(self.earliest.iter().map(|(_, case)| case))
            .chain(&self.fixed)
            .collect();
        samples.sort_by_key(|&case| (case.size(), case));
        samples.dedup();
        samples
    }

    fn add(&mut self, case: &Case, index: Option<u64>) {
        self.count += 1;
        match index {
            Some(index) => {
                self.smallest.insert((case.size(), case.clone()));
                self.earliest.insert((index, case.clone()));
                self.trim();
            }
            None => drop(self.fixed.insert(case.clone())),
        }
    }

    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.smallest.extend(other.smallest);
        self.earliest.extend(other.earliest);
        self.fixed.extend(other.fixed);
        self.trim();
    }

    fn trim(&mut self) {
        while self.smallest.len() > SAMPLES {
            self.smallest.pop_last();
        }
        while self.earliest.len() > SAMPLES {
            self.earliest.pop_last();
        }
    }
}

impl Harvest {
    /// Shows cases to the engines, each engine all of them in turn. They should share a schema.
    pub fn examine(&mut self, panel: &mut Panel<'_>, cases: &[Numbered], interrupt: &Stop) {
        let line_up = panel.line_up;
        let all: Vec<_> = cases.iter().map(|(_, case)| case).collect();
        let must_stop = || interrupt.is_signalled();
        let references = line_up
            .reference
            .map(|at| panel.ask_all(at, &all, &must_stop));
        // Ctrl-C reaches the engines too, and such a death is not theirs.
        if must_stop() {
            return;
        }
        let failures = references.iter().flatten();
        for failure in failures.filter(|answer| answer.status == Status::Skipped) {
            let name = line_up.reference_name().unwrap_or_default();
            self.note_harness_fault(format!("{name}: {}", failure.message));
        }
        let mut references = references.into_iter().flatten();
        let expected = (cases.iter()).filter_map(|(index, case)| {
            Some((*index, panel.expect_given(case, references.next())?))
        });
        let expected: Vec<_> = expected.collect();
        self.cases += cases.len() as u64;
        self.generated += cases.iter().filter(|(index, _)| index.is_some()).count() as u64;
        self.excluded += (cases.len() - expected.len()) as u64;
        for engine in 0..line_up.judged {
            let is_shown = |index: u64| {
                !line_up.is_sampled(engine) || (index / BLOCK).is_multiple_of(BLOCKS_PER_SAMPLE)
            };
            let shown = expected
                .iter()
                .filter(|(index, _)| index.is_none_or(is_shown));
            let shown: Vec<_> = shown.collect();
            let heard = hear(panel, engine, &shown, &must_stop);
            if must_stop() {
                return;
            }
            for ((index, expected), (answer, outcome)) in shown.into_iter().zip(heard) {
                let ledger = self.ledgers.entry(engine).or_default();
                let rule = expected.expectation.topic().rule;
                *ledger.statuses.entry(answer.status).or_default() += 1;
                match outcome {
                    Outcome::Excluded => ledger.tally.excluded += 1,
                    Outcome::Unasked => {
                        let name = &line_up.engines[engine].name;
                        self.note_harness_fault(format!("{name}: {}", answer.message));
                    }
                    Outcome::Right => ledger.tally.count(rule, 1, 1),
                    Outcome::Wrong(divergence) => {
                        ledger.tally.count(rule, 0, 1);
                        ledger.bucket(divergence).add(expected.case, *index);
                    }
                }
            }
        }
    }

    pub fn note_harness_fault(&mut self, fault: String) {
        self.harness_faults.insert(fault);
        if self.harness_faults.len() > MOST_HARNESS_FAULTS {
            self.harness_faults.pop_last();
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.cases += other.cases;
        self.generated += other.generated;
        self.excluded += other.excluded;
        for (engine, theirs) in other.ledgers {
            let ours = self.ledgers.entry(engine).or_default();
            for (status, count) in theirs.statuses {
                *ours.statuses.entry(status).or_default() += count;
            }
            ours.tally.absorb(&theirs.tally);
            for (divergence, bucket) in theirs.buckets {
                ours.bucket(divergence).absorb(bucket);
            }
        }
        for fault in other.harness_faults {
            self.note_harness_fault(fault);
        }
    }
}

/// One engine's answers, judged. The determinism gate asks again about some that are right.
fn hear(
    panel: &mut Panel<'_>,
    engine: usize,
    shown: &[&(Option<u64>, Expected<'_>)],
    must_stop: &dyn Fn() -> bool,
) -> Vec<(Answer, Outcome)> {
    let suite = panel.line_up.suite;
    let cases: Vec<_> = shown.iter().map(|(_, expected)| expected.case).collect();
    let answers = if panel.line_up.reference == Some(engine) {
        (shown.iter().filter_map(|(_, it)| it.reference.clone())).collect()
    } else {
        panel.ask_all(engine, &cases, must_stop)
    };
    let judged = answers
        .into_iter()
        .zip(shown)
        .map(|(answer, (_, expected))| {
            let outcome = panel.judge(engine, expected, &answer);
            (answer, outcome)
        });
    let mut heard: Vec<_> = judged.collect();
    let is_repeated = |&at: &usize| {
        let is_due = |index: u64| index.is_multiple_of(suite.cases_per_repeat());
        heard[at].1 == Outcome::Right && shown[at].0.is_none_or(is_due)
    };
    let repeated: Vec<_> = (0..heard.len()).filter(is_repeated).collect();
    let again: Vec<_> = repeated.iter().map(|&at| cases[at]).collect();
    for (at, second) in repeated
        .into_iter()
        .zip(panel.ask_all(engine, &again, must_stop))
    {
        let (first, outcome) = &mut heard[at];
        if second.is_a_verdict() && !suite.are_alike(first, &second) {
            *outcome = Outcome::Wrong(mishaps::inconstancy());
        }
    }
    heard
}
