//! The hot loop: each case is shown to the engines, and each divergence goes into a bucket.

use std::collections::{BTreeMap, BTreeSet};

use graphql_fuzz::Status;
use serde::{Deserialize, Serialize};

use super::panel::{Outcome, Panel};
use super::{BLOCK, Case, Divergence, mishaps};
use crate::isolation::Interrupt;
use crate::results::format::SuiteTally;

/// A bucket keeps this many of its smallest cases, and as many of its earliest, which vary more.
const SAMPLES: usize = 2;
/// An engine that is sampled sees one block in this many.
const BLOCKS_PER_SAMPLE: u64 = 8;
const MOST_HARNESS_FAULTS: usize = 20;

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
    /// Shows a case to the engines. `index` is `None` for a fixed one.
    pub fn examine(
        &mut self,
        panel: &mut Panel<'_>,
        case: &Case,
        index: Option<u64>,
        interrupt: &Interrupt,
    ) {
        let line_up = panel.line_up;
        self.cases += 1;
        self.generated += u64::from(index.is_some());
        let Some(expected) = panel.expect(case) else {
            self.excluded += 1;
            return;
        };
        let rule = expected.expectation.topic().rule;
        let is_a_sample = index.is_none_or(|it| (it / BLOCK).is_multiple_of(BLOCKS_PER_SAMPLE));
        let repeats = index.is_none_or(|it| it.is_multiple_of(line_up.suite.cases_per_repeat()));
        for engine in (0..line_up.judged).filter(|&it| is_a_sample || !line_up.is_sampled(it)) {
            let answer = panel.answer(engine, &expected);
            // Ctrl-C reaches the engines too, and such a death is not theirs.
            if interrupt.is_raised() {
                return;
            }
            let mut outcome = panel.judge(engine, &expected, &answer);
            if outcome == Outcome::Right
                && repeats
                && (panel.other_answer(engine, case, &answer, Some(1))).is_some()
            {
                outcome = Outcome::Wrong(mishaps::inconstancy());
            }
            let ledger = self.ledgers.entry(engine).or_default();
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
                    ledger.bucket(divergence).add(case, index);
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
